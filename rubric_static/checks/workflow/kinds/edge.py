from collections.abc import Iterator
from typing import Annotated

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.finding import Finding
from rubric_static.checks.options import AT_LEAST_ONE, Count, doc, listing
from rubric_static.checks.outcome import Outcome
from rubric_static.checks.registry import kind
from rubric_static.checks.workflow.examples import REVIEW, strategy
from rubric_static.checks.workflow.node_filter import ANY_NODE, NodeFilter, all_hold
from rubric_static.checks.workflow.search import (
    candidate,
    cite_edges,
    condition_from,
    is_taken_when,
    leading,
    may_be,
    unclear_condition,
    when_in_words,
    workflow_search,
)
from rubric_static.frameworks import WORKFLOW_LANGUAGES
from rubric_static.graphs.routes import Route, routes_from
from rubric_static.graphs.workflow import (
    UNKNOWN_TRANSFORM,
    Workflow,
    WorkflowEdge,
    WorkflowNode,
)
from rubric_static.workspace import Workspace

_FINISHES = "{from: {kind: verify}, to: finish, when: successful}"


@kind("edge")
class EdgeExists(Check, frozen=True):
    """A workflow has an edge. In Koog the first match wins, so an earlier edge can hide one."""

    from_: Annotated[NodeFilter, doc("Where it starts.")] = ANY_NODE
    to: Annotated[NodeFilter, doc("Where it ends.")] = ANY_NODE
    when: Annotated[
        str | None, doc("Its condition: a flag or a router's value, `not` that, or `always`.")
    ] = None
    whenever: Annotated[
        str | None, doc("A condition that is enough for it, even if there are others.")
    ] = None
    transform: Annotated[
        tuple[str, ...],
        doc('What it passes on, such as `it.input`. `?: ""` reads as `.orEmpty()`.'),
    ] = ()
    via: Annotated[
        NodeFilter | None,
        doc("Nodes that may stand in it, such as a counter. The edges around them count as one."),
    ] = None
    count: Annotated[Count, doc("How many such edges.")] = AT_LEAST_ONE

    capability = "values"
    only_languages = WORKFLOW_LANGUAGES
    examples = (
        passes(
            _FINISHES,
            strategy(
                REVIEW,
                "edge(review forwardTo review onCondition { !it.successful })",
                "edge(review forwardTo nodeFinish)",
            ),
        ),
        fails(_FINISHES, strategy(REVIEW, "review then nodeFinish")),
        abstains(
            _FINISHES,
            strategy(REVIEW, "edge(review forwardTo nodeFinish onCondition { fine(it) })"),
        ),
    )

    def run(self, workspace: Workspace) -> Outcome:
        search = workflow_search(workspace)
        found = [
            max(outcomes, key=lambda outcome: (outcome.low, outcome.high))
            for workflow in search.workflows
            for edge in workflow.live_edges
            if (outcomes := list(self._readings(workspace, workflow, edge)))
        ]
        return search.quantify(self._sought, found, self.count)

    def _readings(
        self, workspace: Workspace, workflow: Workflow, edge: WorkflowEdge
    ) -> Iterator[Outcome]:
        """The edge alone, and each way in which it goes on through nodes that may be passed."""
        starts = self.from_.test(workspace, workflow, edge.source)
        if starts is False:
            return

        def between(node: WorkflowNode) -> bool | None:
            if node.is_boundary:
                return True
            return self.via is not None and self.via.test(workspace, workflow, node)

        for route in routes_from(workflow, edge, lambda node: between(node) is not False):
            source, target = route.source, route.target
            ends = self.to.test(workspace, workflow, target)
            is_counted_apart = source.is_copy and (target.is_copy or target.is_end)
            if ends is False or is_counted_apart or (target.is_end and self.to != ANY_NODE):
                continue
            finding = leading(source, target, route.conditions)
            if self.transform and route.transform != UNKNOWN_TRANSFORM:
                finding = Finding(finding.subject, f"{finding.observed} with `{route.transform}`")
            answers = {
                may_be(source, self.from_): starts,
                may_be(target, self.to): ends,
                unclear_condition(route): self._is_taken(route),
                f"what the edge at {edge.span} passes on was not understood": self._passes(route),
                **{may_be(e.source, self.via): between(e.source) for e in route.edges[1:]},
            }
            yield candidate(finding, cite_edges(route.edges), answers)

    def _is_taken(self, route: Route) -> bool | None:
        is_enough = not self.whenever or route.is_taken_whenever(condition_from(self.whenever))
        return all_hold(is_taken_when(route, self.when), is_enough)

    def _passes(self, route: Route) -> bool | None:
        if not self.transform:
            return True
        return None if route.transform == UNKNOWN_TRANSFORM else route.transform in self.transform

    @property
    def _sought(self) -> str:
        whenever = f" whenever `{self.whenever}`" if self.whenever else ""
        passing = listing([f"`{one}`" for one in self.transform])
        passing = f" that passes on {passing}" if self.transform else ""
        condition = when_in_words(self.when) + whenever
        return f"an edge from {self.from_} to {self.to}{condition}{passing}"

    def describe(self) -> str:
        times = "" if self.count == AT_LEAST_ONE else f", {self.count} times"
        via = f", directly or through {self.via}" if self.via else ""
        return f"a workflow has {self._sought}{via}{times}"

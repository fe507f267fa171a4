from collections.abc import Iterator
from typing import Annotated

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.options import doc
from rubric_static.checks.outcome import Outcome
from rubric_static.checks.registry import kind
from rubric_static.checks.workflow.examples import DRAFT, REVIEW, strategy
from rubric_static.checks.workflow.node_filter import ANY_NODE, NodeFilter
from rubric_static.checks.workflow.search import (
    candidate,
    cite_edges,
    is_taken_when,
    leading,
    may_be,
    unclear_condition,
    when_in_words,
    workflow_search,
)
from rubric_static.frameworks import WORKFLOW_LANGUAGES
from rubric_static.graphs.routes import Route, routes_from, shortest_route
from rubric_static.graphs.workflow import (
    Workflow,
    WorkflowNode,
)
from rubric_static.workspace import Workspace

_REACHES = "{from: start, to: {kind: verify}}"


@kind("path")
class PathExists(Check, frozen=True):
    """A workflow leads from one node to another, along one edge or more."""

    from_: Annotated[NodeFilter, doc("Where it starts.")]
    to: Annotated[NodeFilter, doc("Where it ends.")]
    when: Annotated[str | None, doc("The condition on which it leaves, as for `edge`.")] = None
    via: Annotated[NodeFilter, doc("The only nodes that it may pass through.")] = ANY_NODE

    capability = "values"
    only_languages = WORKFLOW_LANGUAGES
    examples = (
        passes(_REACHES, strategy(DRAFT, REVIEW, "nodeStart then draft then review")),
        fails(_REACHES, strategy(DRAFT, REVIEW, "nodeStart then draft then nodeFinish")),
        abstains(_REACHES, strategy(DRAFT, REVIEW, "nodeStart then draft", "...")),
    )

    def run(self, workspace: Workspace) -> Outcome:
        search = workflow_search(workspace)
        found = (one for workflow in search.workflows for one in self._paths(workspace, workflow))
        return search.quantify(self._sought, found)

    def _paths(self, workspace: Workspace, workflow: Workflow) -> Iterator[Outcome]:
        """A sure path if there is one, and else the possible ones."""
        between = {
            node: node.is_boundary or self.via.test(workspace, workflow, node)
            for node in workflow.nodes
        }
        goals = {node: self.to.test(workspace, workflow, node) for node in workflow.nodes}
        for route in self._beginnings(workspace, workflow, between):
            for allowed in ((True,), (True, None)):
                ends = {node for node in goals if goals[node] in allowed}
                passable = {node for node in between if between[node] in allowed}
                rest = shortest_route(workflow, route.edges[-1], ends, passable.__contains__)
                if not rest:
                    continue
                steps, source, goal = [*route.edges[:-1], *rest], route.source, rest[-1].target
                answers = {
                    may_be(source, self.from_): self.from_.test(workspace, workflow, source),
                    may_be(goal, self.to): goals[goal],
                    unclear_condition(route): is_taken_when(route, self.when),
                    **{may_be(e.source, self.via): between[e.source] for e in steps[1:]},
                }
                finding = leading(source, goal, route.conditions if self.when else ())
                yield candidate(finding, cite_edges(steps), answers)
                if all(answers.values()):
                    return
                break

    def _beginnings(
        self, workspace: Workspace, workflow: Workflow, between: dict[WorkflowNode, bool | None]
    ) -> Iterator[Route]:
        def may_branch(node: WorkflowNode) -> bool:
            """The condition may also come after a node that passes the value on."""
            is_asked = self.when not in (None, "always")
            return is_asked and node.transform is not None and between[node] is not False

        for first in workflow.live_edges:
            if self.from_.test(workspace, workflow, first.source) is not False:
                for route in routes_from(workflow, first, may_branch):
                    if is_taken_when(route, self.when) is not False:
                        yield route

    @property
    def _sought(self) -> str:
        via = "" if self.via == ANY_NODE else f" through nothing but {self.via}"
        return f"a path from {self.from_} to {self.to}{when_in_words(self.when)}{via}"

    def describe(self) -> str:
        return f"a workflow has {self._sought}"

from collections.abc import Iterator
from typing import Annotated

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.options import doc
from rubric_static.checks.outcome import Outcome
from rubric_static.checks.registry import kind
from rubric_static.checks.workflow.examples import DRAFT, REVIEW, strategy
from rubric_static.checks.workflow.workflows import (
    ANY_NODE,
    NodeFilter,
    answered,
    both,
    cite_edge,
    route,
    taken_when,
    workflow_search,
)
from rubric_static.graphs.workflow import Workflow
from rubric_static.workspace import Workspace

_REACHES = "{from: start, to: {kind: verify}}"


@kind("path")
class PathExists(Check, frozen=True):
    """A workflow leads from one node to another, along one edge or more."""

    from_: Annotated[NodeFilter, doc("Where it starts.")]
    to: Annotated[NodeFilter, doc("Where it ends.")]
    when: Annotated[str | None, doc("The condition on its first edge, as for `edge`.")] = None
    via: Annotated[NodeFilter, doc("The only nodes that it may pass through.")] = ANY_NODE

    examples = (
        passes(_REACHES, strategy(DRAFT, REVIEW, "nodeStart then draft then review")),
        fails(_REACHES, strategy(DRAFT, REVIEW, "nodeStart then draft then nodeFinish")),
        abstains(_REACHES, strategy(DRAFT, REVIEW, "nodeStart then draft", "...")),
    )

    def run(self, workspace: Workspace) -> Outcome:
        search = workflow_search(workspace)
        outcomes = [found for flow in search.workflows for found in self._paths(workspace, flow)]
        return search.counted(outcomes, self._what)

    def _paths(self, workspace: Workspace, workflow: Workflow) -> Iterator[Outcome]:
        passable = {node: self.via.test(workspace, workflow, node) for node in workflow.nodes}
        goals = {node: self.to.test(workspace, workflow, node) for node in workflow.nodes}
        for first in workflow.live_edges:
            starts = both(
                self.from_.test(workspace, workflow, first.source), taken_when(first, self.when)
            )
            for goal in (node for node in goals if both(starts, goals[node]) is not False):
                steps = route(
                    workflow, first, goal, (n for n in passable if passable[n] is not False)
                )
                if steps:
                    answer = both(starts, goals[goal], *(passable[e.source] for e in steps[1:]))
                    finding = f"{first.source.name} leads to {goal.name}"
                    yield answered(answer, finding, [cite_edge(edge) for edge in steps])
                    if answer:
                        return

    @property
    def _what(self) -> str:
        when = f" when {self.when}" if self.when else ""
        via = "" if self.via == ANY_NODE else f" with no more than {self.via} between"
        return f"path from {self.from_} to {self.to}{when}{via}"

    def describe(self) -> str:
        return f"a workflow has a {self._what}"

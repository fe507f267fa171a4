from typing import Annotated

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.options import AT_LEAST_ONE, Count, doc, listing
from rubric_static.checks.outcome import Outcome
from rubric_static.checks.registry import kind
from rubric_static.checks.workflow.examples import REVIEW, strategy
from rubric_static.checks.workflow.workflows import (
    ANY_NODE,
    Answer,
    NodeFilter,
    answered,
    both,
    cite_edge,
    taken_when,
    workflow_search,
)
from rubric_static.graphs.workflow import WorkflowEdge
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
    transform: Annotated[
        tuple[str, ...],
        doc('What it passes on, such as `it.input`. `?: ""` reads as `.orEmpty()`.'),
    ] = ()
    count: Annotated[Count, doc("How many such edges.")] = AT_LEAST_ONE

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
        outcomes = []
        for workflow in search.workflows:
            for edge in workflow.live_edges:
                answer = both(
                    self.from_.test(workspace, workflow, edge.source),
                    self.to.test(workspace, workflow, edge.target),
                    taken_when(edge, self.when),
                    self._passes_on(edge),
                )
                if answer is not False:
                    evidence = cite_edge(edge)
                    outcomes.append(answered(answer, evidence.message, [evidence]))
        return search.counted(outcomes, self._what, self.count)

    def _passes_on(self, edge: WorkflowEdge) -> Answer:
        if not self.transform:
            return True
        return None if edge.transform == "?" else (edge.transform or "it") in self.transform

    @property
    def _what(self) -> str:
        when = f" when {self.when}" if self.when else ""
        passing = f" that passes on {listing(self.transform)}" if self.transform else ""
        return f"edge from {self.from_} to {self.to}{when}{passing}"

    def describe(self) -> str:
        return f"a workflow has {self.count} {self._what}"

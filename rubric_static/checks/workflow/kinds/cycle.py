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
    cite_edge,
    route,
    workflow_search,
)
from rubric_static.graphs.workflow import Workflow
from rubric_static.workspace import Workspace

_LOOPS = "{through: {kind: verify}}"


@kind("cycle")
class CycleExists(Check, frozen=True):
    """A workflow can come back to a node that it has left."""

    through: Annotated[NodeFilter, doc("A node on the cycle.")] = ANY_NODE

    shorthand = "through"
    examples = (
        passes(_LOOPS, strategy(DRAFT, REVIEW, "draft then review then draft")),
        fails(
            _LOOPS,
            strategy(DRAFT, REVIEW, "draft then review then nodeFinish", "review then draft"),
        ),
        abstains(_LOOPS, strategy(DRAFT, REVIEW, "draft then review", "edge(retry(review))")),
    )

    def run(self, workspace: Workspace) -> Outcome:
        search = workflow_search(workspace)
        outcomes = [found for flow in search.workflows for found in self._cycles(workspace, flow)]
        return search.counted(outcomes, f"cycle through {self.through}")

    def _cycles(self, workspace: Workspace, workflow: Workflow) -> Iterator[Outcome]:
        for first in workflow.live_edges:
            answer = self.through.test(workspace, workflow, first.source)
            steps = answer is not False and route(workflow, first, first.source, workflow.nodes)
            if steps:
                names = " \u2192 ".join([*(edge.source.name for edge in steps), first.source.name])
                yield answered(answer, f"{names} is a cycle", [cite_edge(edge) for edge in steps])
                if answer:
                    return

    def describe(self) -> str:
        return f"a workflow has a cycle through {self.through}"

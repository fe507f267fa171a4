from collections.abc import Iterator
from typing import Annotated

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.finding import Finding
from rubric_static.checks.options import doc
from rubric_static.checks.outcome import Outcome
from rubric_static.checks.registry import kind
from rubric_static.checks.workflow.examples import DRAFT, REVIEW, strategy
from rubric_static.checks.workflow.node_filter import ANY_NODE, NodeFilter
from rubric_static.checks.workflow.search import (
    candidate,
    cite_edges,
    may_be,
    workflow_search,
)
from rubric_static.frameworks import WORKFLOW_LANGUAGES
from rubric_static.graphs.routes import shortest_route
from rubric_static.graphs.workflow import (
    Workflow,
)
from rubric_static.workspace import Workspace

_LOOPS = "{through: {kind: verify}}"


@kind("cycle")
class CycleExists(Check, frozen=True):
    """A workflow can come back to a node that it has left."""

    through: Annotated[NodeFilter, doc("A node on the cycle.")] = ANY_NODE

    shorthand = "through"
    capability = "values"
    only_languages = WORKFLOW_LANGUAGES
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
        found = (one for workflow in search.workflows for one in self._cycles(workspace, workflow))
        return search.quantify(self._sought, found)

    def _cycles(self, workspace: Workspace, workflow: Workflow) -> Iterator[Outcome]:
        for first in workflow.live_edges:
            node = first.source
            answer = self.through.test(workspace, workflow, node)
            if answer is False:
                continue
            if steps := shortest_route(workflow, first, {node}, lambda _: True):
                names = " \u2192 ".join([*(edge.source.name for edge in steps), node.name])
                answers = {may_be(node, self.through): answer}
                yield candidate(
                    Finding("the workflow", f"has the cycle `{names}`"), cite_edges(steps), answers
                )
                if answer:
                    return

    @property
    def _sought(self) -> str:
        return "a cycle" if self.through == ANY_NODE else f"a cycle through {self.through}"

    def describe(self) -> str:
        return f"a workflow has {self._sought}"

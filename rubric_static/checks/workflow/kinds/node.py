from collections.abc import Iterator
from typing import Annotated

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.finding import Finding
from rubric_static.checks.options import AT_LEAST_ONE, Count, doc, listing
from rubric_static.checks.outcome import Outcome
from rubric_static.checks.registry import kind
from rubric_static.checks.workflow.examples import DRAFT, strategy
from rubric_static.checks.workflow.node_filter import ANY_NODE, KIND_NOUNS, NodeFilter
from rubric_static.checks.workflow.search import (
    candidate,
    may_be,
    named,
    workflow_search,
)
from rubric_static.frameworks import WORKFLOW_LANGUAGES
from rubric_static.graphs.workflow import (
    FINISH,
    START,
    Workflow,
)
from rubric_static.workspace import Workspace


@kind("node")
class NodeExists(Check, frozen=True):
    """A Koog strategy or a LangGraph graph has a node."""

    is_: Annotated[NodeFilter, doc("Which nodes count.")] = ANY_NODE
    count: Annotated[Count, doc("How many such nodes.")] = AT_LEAST_ONE

    shorthand = "is"
    capability = "values"
    only_languages = WORKFLOW_LANGUAGES
    examples = (
        passes("{is: {kind: task, output: Plan}}", strategy(DRAFT)),
        fails("{is: {kind: verify}}", strategy(DRAFT)),
        abstains("{is: {kind: verify}}", strategy(DRAFT, "// ... the other phases")),
    )

    def run(self, workspace: Workspace) -> Outcome:
        search = workflow_search(workspace)
        found = (one for workflow in search.workflows for one in self._nodes(workspace, workflow))
        is_by_kind = self.is_.kind and not self.is_.role
        sought = f"a workflow node that is {self.is_}" if is_by_kind else self._sought
        return search.quantify(sought, found, self.count)

    def _nodes(self, workspace: Workspace, workflow: Workflow) -> Iterator[Outcome]:
        for node in workflow.nodes:
            if node.kind in (START, FINISH) or node.is_end or node.is_copy:
                continue
            answer = self.is_.test(workspace, workflow, node)
            if answer is not False:
                finding = Finding(named(node), f"is {KIND_NOUNS[node.kind]} in `{workflow.name}`")
                cited = [node.span.cite(node.span.excerpt())]
                yield candidate(finding, cited, {may_be(node, self.is_): answer})

    @property
    def _sought(self) -> str:
        is_bare_name = self.is_ == NodeFilter(name=self.is_.name) and self.is_.name
        return f"a node named {listing(self.is_.name)}" if is_bare_name else str(self.is_)

    def describe(self) -> str:
        times = "" if self.count == AT_LEAST_ONE else f", {self.count} times"
        return f"a workflow has {self._sought}{times}"

from typing import Annotated

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.options import AT_LEAST_ONE, Count, doc
from rubric_static.checks.outcome import Outcome
from rubric_static.checks.registry import kind
from rubric_static.checks.workflow.examples import DRAFT, strategy
from rubric_static.checks.workflow.workflows import ANY_NODE, NodeFilter, answered, workflow_search
from rubric_static.workspace import Workspace


@kind("node")
class NodeExists(Check, frozen=True):
    """A Koog strategy or a LangGraph graph has a node."""

    is_: Annotated[NodeFilter, doc("Which nodes count.")] = ANY_NODE
    count: Annotated[Count, doc("How many such nodes.")] = AT_LEAST_ONE

    shorthand = "is"
    examples = (
        passes("{is: {kind: task, output: Plan}}", strategy(DRAFT)),
        fails("{is: {kind: verify}}", strategy(DRAFT)),
        abstains("{is: {kind: verify}}", strategy(DRAFT, "// ... the other phases")),
    )

    def run(self, workspace: Workspace) -> Outcome:
        search = workflow_search(workspace)
        outcomes = [
            answered(answer, f"{node.name} is {self.is_}", [node.span.cite(node.span.excerpt())])
            for workflow in search.workflows
            for node in workflow.nodes
            if node.kind not in ("start", "finish")
            if (answer := self.is_.test(workspace, workflow, node)) is not False
        ]
        return search.counted(outcomes, f"workflow with {self.is_}", self.count)

    def describe(self) -> str:
        times = "" if self.count == AT_LEAST_ONE else f", {self.count} times"
        return f"a workflow has {self.is_}{times}"

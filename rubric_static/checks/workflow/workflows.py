"""What the kinds about workflows share: picking nodes, reading conditions, and doubts."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Struct

from rubric_static.checks.code.absence import CodeSearch, tally
from rubric_static.checks.options import AT_LEAST_ONE, Count, NameGlob, doc, listing, matches_name
from rubric_static.checks.outcome import Outcome, passed, undecided
from rubric_static.facts.source import Evidence
from rubric_static.frameworks import workflows
from rubric_static.graphs.roles import Role, roles_by_shape, routes
from rubric_static.graphs.workflow import Condition, Workflow, WorkflowEdge, WorkflowNode
from rubric_static.languages.catalog import is_test
from rubric_static.workspace import Workspace, per_workspace

NodeKind = Literal["start", "finish", "task", "verify", "judge", "subgraph", "llm", "node"]
Answer = bool | None
_WORKFLOW_WORDS = ("forwardTo", "subgraphWithTask", "subgraphWithVerification", "StateGraph")


def both(*answers: Answer) -> Answer:
    return False if False in answers else None if None in answers else True


class NodeFilter(Struct, frozen=True, kw_only=True):
    """Picks workflow nodes. A bare name stands for `name`; the ends are `start` and `finish`."""

    name: Annotated[tuple[NameGlob, ...], doc("The node's name; any one will do.")] = ()
    kind: Annotated[tuple[NodeKind, ...], doc("What builds it; any one will do.")] = ()
    input: Annotated[tuple[NameGlob, ...], doc("The type it takes.")] = ()
    output: Annotated[tuple[NameGlob, ...], doc("The type it gives.")] = ()
    role: Annotated[Role | None, doc("Its place in a work, check and repair loop.")] = None

    shorthand = "name"

    def test(self, workspace: Workspace, workflow: Workflow, node: WorkflowNode) -> Answer:
        answers: list[Answer] = []
        if self.name:
            answers.append(matches_name(self.name, node.name))
        if self.kind:
            answers.append(None if node.kind == "unknown" else node.kind in self.kind)
        for wanted, written in ((self.input, node.input), (self.output, node.output)):
            if wanted:
                answers.append(None if written is None else matches_name(wanted, written))
        if self.role:
            answers.append(_roles(workspace, workflow).get(self.role) is node)
        return both(*answers)

    def __str__(self) -> str:
        if self.name and not (self.kind or self.input or self.output or self.role):
            return listing(self.name)
        noun = f"{self.role or ''} {listing(self.kind) if self.kind else ''} node".split()
        details = (("named", self.name), ("taking", self.input), ("giving", self.output))
        return " ".join(["a", *noun, *(f"{lead} {listing(v)}" for lead, v in details if v)])


ANY_NODE = NodeFilter()


@per_workspace
def _roles(workspace: Workspace, workflow: Workflow) -> dict[Role, WorkflowNode]:
    return roles_by_shape(workflow)


def taken_when(edge: WorkflowEdge, when: str | None) -> Answer:
    """Whether an edge is taken only when `successful`, `not successful` or `always`."""
    if when is None:
        return True
    if when == "always":
        return not edge.conditions
    if Condition(when.removeprefix("not "), not when.startswith("not ")) in edge.conditions:
        return True
    subjects = {condition.subject for condition in edge.conditions}
    return None if None in subjects and when.removeprefix("not ") not in subjects else False


def cite_edge(edge: WorkflowEdge) -> Evidence:
    when = f" when {listing(edge.conditions, 'and')}" if edge.conditions else ""
    return edge.span.cite(f"{edge.source.name} leads to {edge.target.name}{when}")


def route(
    workflow: Workflow, first: WorkflowEdge, goal: WorkflowNode, passable: Iterable[WorkflowNode]
) -> list[WorkflowEdge]:
    """The shortest way to the goal that starts with an edge. Empty if there is none."""
    reached = routes(workflow, [first], set(passable).__contains__)
    steps = [reached[goal]] if goal in reached else []
    while steps and steps[-1] is not first:
        steps.append(reached[steps[-1].source])
    return steps[::-1]


def answered(answer: Answer, finding: str, evidence: Sequence[Evidence]) -> Outcome:
    if answer:
        return passed(finding, evidence)
    return undecided(f"{finding}, but not all of that could be read", evidence)


class WorkflowSearch:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        changed = [one for one in workflows(workspace) if not one.span.source.unchanged]
        self.workflows = [one for one in changed if not is_test(one.span.source.name)] or changed

    @cached_property
    def doubt(self) -> str | None:
        """Why there may be more nodes or edges than were read."""
        search = CodeSearch(self._workspace)
        if not self.workflows:
            inherited = "the only workflow is in a file that the task started with"
            is_inherited = bool(workflows(self._workspace))
            return inherited if is_inherited else search.doubt(_WORKFLOW_WORDS)
        known = (doubt for workflow in self.workflows for doubt in workflow.doubts)
        return next(known, None) or search.doubt(_WORKFLOW_WORDS, hidden_in=(), found=True)

    @cached_property
    def read(self) -> list[Evidence]:
        return [workflow.span.cite(f"the workflow {workflow.name}") for workflow in self.workflows]

    def counted(
        self, outcomes: Sequence[Outcome], what: str, count: Count = AT_LEAST_ONE
    ) -> Outcome:
        return tally(outcomes, count, what, self.doubt, self.read)


@per_workspace
def workflow_search(workspace: Workspace) -> WorkflowSearch:
    return WorkflowSearch(workspace)

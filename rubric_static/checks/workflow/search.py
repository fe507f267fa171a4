"""The workflows that a check reads, and what it says of the ways through them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from rubric_static.answers.catalog import is_test
from rubric_static.checks.code.search import CodeSearch
from rubric_static.checks.finding import Finding
from rubric_static.checks.options import AT_LEAST_ONE, Count, listing
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.checks.quantifier import quantify
from rubric_static.facts.source import Evidence
from rubric_static.frameworks import (
    WORKFLOW_LANGUAGES,
    WORKFLOW_WORDS,
    elisions_outside_tools,
    unread_workflows,
    workflows,
)
from rubric_static.graphs.routes import Route
from rubric_static.graphs.workflow import FINISH, START, Condition, WorkflowEdge, WorkflowNode
from rubric_static.workspace import Workspace, per_workspace


class WorkflowSearch:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        changed = [one for one in workflows(workspace) if not one.span.source.unchanged]
        self.workflows = [one for one in changed if not is_test(one.span.source.name)] or changed
        self.read = [one.span.cite(f"the workflow {one.name}") for one in self.workflows]

    def gaps(self) -> Iterator[str]:
        """Why there may be more nodes or edges than were read."""
        yield from (doubt for workflow in self.workflows for doubt in workflow.doubts)
        yield from _gaps_outside(self._workspace, bool(self.workflows))

    def quantify(
        self, sought: str, candidates: Iterable[Outcome], count: Count = AT_LEAST_ONE
    ) -> Outcome:
        within = None if self.workflows else "in any workflow, since none is built"
        return quantify(
            sought, candidates, gaps=self.gaps(), searched=self.read, count=count, within=within
        )


@per_workspace
def workflow_search(workspace: Workspace) -> WorkflowSearch:
    return WorkflowSearch(workspace)


@per_workspace
def _gaps_outside(workspace: Workspace, is_found: bool) -> list[str]:
    search = CodeSearch(workspace, languages=WORKFLOW_LANGUAGES, capability="values")
    gaps = list(search.gaps(WORKFLOW_WORDS, hidden_in=(), found=is_found))
    if not is_found:
        if workflows(workspace):
            gaps.append("the only workflow is in a file that the task started with")
        gaps += unread_workflows(workspace)
        left_out = filter(search.covers, elisions_outside_tools(workspace))
        gaps += [f"code is left out at {span}" for span in left_out]
    return gaps


def condition_from(written: str) -> Condition:
    return Condition(written.removeprefix("not "), not written.startswith("not "))


def is_taken_when(route: Route, when: str | None) -> bool | None:
    """Whether it is taken only when `successful`, `not successful` or `always`."""
    if when is None:
        return True
    if when == "always":
        return route.is_always_taken()
    return route.is_taken_only_when(condition_from(when))


def when_in_words(when: str | None) -> str:
    if when is None:
        return ""
    return " with no condition" if when == "always" else f" on the condition `{when}`"


def named(node: WorkflowNode) -> str:
    """Nodes have names such as `check`, which would read as words of the sentence."""
    return f"the {node.name}" if node.name in (START, FINISH) else f"the node `{node.name}`"


def leading(source: WorkflowNode, target: WorkflowNode, asked: Sequence[Condition]) -> Finding:
    known = [condition for condition in asked if condition.subject]
    when = f" when {listing(known, 'and')}" if known else " on some condition" if asked else ""
    observed = f"leads to {named(target).removeprefix('the node ')}{when}"
    return Finding(named(source), observed, is_minor=source.kind == START and not asked)


def cite_edges(edges: Iterable[WorkflowEdge]) -> list[Evidence]:
    said = ((edge, leading(edge.source, edge.target, edge.conditions)) for edge in edges)
    return [edge.span.cite(f"{one.subject} {one.observed}") for edge, one in said]


def candidate(
    finding: Finding, evidence: Sequence[Evidence], answers: Mapping[str, bool | None]
) -> Outcome:
    """A match if every answer is yes. Each answer is under what would keep it open."""
    if False in answers.values():
        return failed(finding, evidence)
    for obstacle, answer in answers.items():
        if answer is None:
            return undecided(Finding(obstacle=obstacle, background=(finding,)), evidence)
    return passed(finding, evidence)


def may_be(node: WorkflowNode, wanted: object) -> str:
    return f"it is not known whether {named(node)} is {wanted}"


def unclear_condition(route: Route) -> str:
    edge = next((edge for edge in route.edges if edge.conditions), route.edges[0])
    return f"the condition of the edge at {edge.span} was not understood"

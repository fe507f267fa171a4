"""Finds the phase that has a role: by the workflow's shape first, and by its name second."""

import re
from collections.abc import Callable

from rubric_static.checks.finding import Finding
from rubric_static.checks.options import Pattern
from rubric_static.checks.outcome import Outcome, failed, merge, undecided
from rubric_static.checks.workflow.search import workflow_search
from rubric_static.graphs.roles import PhaseRole, leads_to, phases_of, roles_by_shape
from rubric_static.graphs.workflow import Workflow, WorkflowNode
from rubric_static.workspace import Workspace, per_workspace

RoleNames = tuple[tuple[str, Pattern], ...]
TYPED_PHASES = ("task", "verify")
NO_PHASES = "no phase is built with subgraphWithTask, so there is none to look at"
_WORD_START = r"(?<=[a-z0-9])(?=[A-Z])|_"


def the_phase(node: WorkflowNode) -> str:
    return f"the phase `{node.name}`"


def for_each_pipeline(workspace: Workspace, test: Callable[[Workflow], Outcome]) -> Outcome:
    """The test's outcome on the workflows that have Koog phases, if they all agree."""
    pipelines = [
        workflow
        for workflow in workflow_search(workspace).workflows
        if any(node.kind in TYPED_PHASES for node in workflow.nodes)
    ]
    if not pipelines:
        return undecided(NO_PHASES)
    outcomes = [test(workflow) for workflow in pipelines]
    if len({(outcome.low, outcome.high) for outcome in outcomes}) > 1:
        return undecided("the submission has several strategies, which differ in this")
    result = merge(outcomes[0].low, outcomes[0].high, outcomes)
    if len(pipelines) > 1 and result.high < 1:
        return result.but("the work is spread over several strategies")
    return result


@per_workspace
def phase_in_role(
    workspace: Workspace, workflow: Workflow, role: PhaseRole, names: RoleNames
) -> WorkflowNode | Outcome:
    """The phase, or the outcome that its absence or doubtfulness gives."""
    hints, shape = _signs(workspace, workflow, names)
    where = [workflow.span.cite(f"the workflow {workflow.name}")]

    def unsettled(obstacle: str) -> Outcome:
        return undecided(Finding(f"the {role} phase", obstacle=obstacle), where)

    if node := shape.get(role):
        if "check" not in shape and _loops(workflow):
            return unsettled(f"`{workflow.name}` has a loop but no verifier")
        if not _name_allows(node, role, hints, shape):
            return unsettled(f"the name of `{node.name}` suggests another role than its place does")
        return node
    free = [node for node in hints if node not in shape.values()]
    possible = [node for node in free if len(hints[node]) != 1 or role in hints[node]]
    named = [node for node in possible if role in hints[node]]
    if len(named) == 1 and hints[named[0]] == [role]:
        return named[0]
    if gap := next(workflow_search(workspace).gaps(), None):
        return unsettled(gap)
    if possible:
        return unsettled(f"neither the place nor the name of `{possible[0].name}` gives its role")
    if role == "repair" and _loops(workflow):
        return unsettled(f"`{workflow.name}` loops back to an earlier phase")
    return failed(Finding(f"the strategy `{workflow.name}`", f"has no {role} phase"), where)


def _name_allows(
    node: WorkflowNode,
    role: PhaseRole,
    hints: dict[WorkflowNode, list[str]],
    shape: dict[PhaseRole, WorkflowNode],
) -> bool:
    suggested = hints.get(node, [])
    # A verifier is one by its builder, and repairing is a kind of work.
    is_work = {role, *suggested} <= {"work", "repair"} <= shape.keys()
    if role in suggested or node.kind == "verify" or is_work:
        return True
    # The name is no claim to a role that another phase has by both its place and its name.
    held = {one for one, by in shape.items() if one in hints.get(by, ()) or by.kind == "verify"}
    return held.issuperset(suggested)


@per_workspace
def _signs(
    workspace: Workspace, workflow: Workflow, names: RoleNames
) -> tuple[dict[WorkflowNode, list[str]], dict[PhaseRole, WorkflowNode]]:
    """The roles that each phase's name suggests, and those that the shape gives."""
    hints = {}
    for node in phases_of(workflow):
        words = re.sub(_WORD_START, " ", node.name).casefold()
        hints[node] = [role for role, pattern in names if pattern.search(words)]
    checkers = [node for node in hints if hints[node] == ["check"]]
    return hints, roles_by_shape(workflow, checkers[0] if len(checkers) == 1 else None)


def _loops(workflow: Workflow) -> bool:
    return any(leads_to(workflow, n, n) for n in workflow.nodes if n.kind in TYPED_PHASES)

"""Finds the phase that has a role: by the workflow's shape first, and by its name second."""

import re
from collections.abc import Callable

from rubric_static.checks.options import Pattern
from rubric_static.checks.outcome import Outcome, failed, merge, undecided
from rubric_static.checks.workflow.workflows import workflow_search
from rubric_static.graphs.roles import Role, edges_from, is_phase, roles_by_shape, routes
from rubric_static.graphs.workflow import Workflow, WorkflowNode
from rubric_static.workspace import Workspace, per_workspace

RoleNames = tuple[tuple[str, Pattern], ...]
_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|_")


def for_each_pipeline(workspace: Workspace, test: Callable[[Workflow], Outcome]) -> Outcome:
    """The test's outcome on the workflows that have Koog phases, if they all agree."""
    pipelines = [
        workflow
        for workflow in workflow_search(workspace).workflows
        if any(node.kind in ("task", "verify") for node in workflow.nodes)
    ]
    if not pipelines:
        return undecided("there are no subgraphWithTask phases to look at")
    outcomes = [test(workflow) for workflow in pipelines]
    if len({(outcome.low, outcome.high) for outcome in outcomes}) > 1:
        return undecided("the submission has several strategies, which differ in this")
    result = merge(outcomes[0].low, outcomes[0].high, outcomes)
    if len(pipelines) > 1 and result.high < 1:
        return undecided(f"{result.reason}, but the work is spread over several strategies")
    return result


@per_workspace
def phase_in_role(
    workspace: Workspace, workflow: Workflow, role: Role, names: RoleNames
) -> WorkflowNode | Outcome:
    """The phase, or the outcome that its absence or doubtfulness gives."""
    hints = _suggested_roles(workspace, workflow, names)
    checkers = [node for node in hints if hints[node] == ["check"]]
    shape = roles_by_shape(workflow, checkers[0] if len(checkers) == 1 else None)
    where = [workflow.span.cite(f"the workflow {workflow.name}")]
    if node := shape.get(role):
        # A verifier is one by its builder, and repairing is a kind of work.
        is_work = {role, *hints[node]} <= {"work", "repair"} <= shape.keys()
        agrees = not hints[node] or role in hints[node] or node.kind == "verify" or is_work
        if agrees and ("check" in shape or not _loops(workflow)):
            return node
        return undecided(f"the place and the name of {node.name} leave its role unclear", where)
    free = [node for node in hints if node not in shape.values()]
    possible = [node for node in free if len(hints[node]) != 1 or role in hints[node]]
    named = [node for node in possible if role in hints[node]]
    if len(named) == 1 and hints[named[0]] == [role]:
        return named[0]
    doubt = workflow_search(workspace).doubt
    if doubt or possible or (role == "repair" and _loops(workflow)):
        cause = doubt or "another phase may serve as it"
        return undecided(f"no phase is plainly the {role} phase, but {cause}", where)
    return failed(f"{workflow.name} has no {role} phase", where)


@per_workspace
def _suggested_roles(
    workspace: Workspace, workflow: Workflow, names: RoleNames
) -> dict[WorkflowNode, list[str]]:
    """For each phase, the roles that its name suggests."""
    words = {n: _WORD_START.sub(" ", n.name).casefold() for n in workflow.nodes if is_phase(n)}
    return {n: [role for role, pattern in names if pattern.search(words[n])] for n in words}


def _loops(workflow: Workflow) -> bool:
    return any(
        node in routes(workflow, edges_from(workflow, node), lambda _: True)
        for node in workflow.nodes
        if node.kind in ("task", "verify")
    )

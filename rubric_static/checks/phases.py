"""Finds the phase that has a role: by the workflow's shape first, and by its name second."""

import re
from collections.abc import Callable, Mapping

from rubric_static.checks.combinators import merge
from rubric_static.checks.options import Pattern
from rubric_static.checks.outcome import Outcome, failed, undecided
from rubric_static.checks.workflows import WorkflowSearch
from rubric_static.graphs.roles import Role, edges_from, is_phase, roles_by_shape, routes
from rubric_static.graphs.workflow import Workflow, WorkflowNode
from rubric_static.workspace import Workspace

_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|_")


def for_each_pipeline(workspace: Workspace, test: Callable[[Workflow], Outcome]) -> Outcome:
    """The test's outcome on the workflows that have Koog phases, if they all agree."""
    pipelines = [
        workflow
        for workflow in WorkflowSearch(workspace).workflows
        if any(node.kind in ("task", "verify") for node in workflow.nodes)
    ]
    if not pipelines:
        return undecided("there are no subgraphWithTask phases to look at")
    outcomes = [test(workflow) for workflow in pipelines]
    if len({outcome.verdict for outcome in outcomes}) > 1:
        return undecided("the submission has several strategies, which differ in this")
    result = merge(outcomes[0].low, outcomes[0].high, outcomes)
    if len(pipelines) > 1 and result.verdict == "fail":
        return undecided(f"{result.reason}, but the work is spread over several strategies")
    return result


def phase_in_role(
    workspace: Workspace, workflow: Workflow, role: Role, names: Mapping[str, Pattern]
) -> WorkflowNode | Outcome:
    """The phase, or the outcome that its absence or doubtfulness gives."""

    def suggested(node: WorkflowNode) -> list[str]:
        words = _WORD_START.sub(" ", node.name).casefold()
        return [name for name, pattern in names.items() if pattern.search(words)]

    def named(wanted: str, among: list[WorkflowNode]) -> list[WorkflowNode]:
        return [node for node in among if wanted in suggested(node)]

    phases = [node for node in workflow.nodes if is_phase(node)]
    checkers = [node for node in named("check", phases) if suggested(node) == ["check"]]
    shape = roles_by_shape(workflow, checkers[0] if len(checkers) == 1 else None)
    where = [workflow.span.cite(f"the workflow {workflow.name}")]
    if node := shape.get(role):
        hints = suggested(node)
        # A verifier is one by its builder, and repairing is a kind of work.
        is_work = {role, *hints} <= {"work", "repair"} <= shape.keys()
        agrees = not hints or role in hints or node.kind == "verify" or is_work
        if agrees and (role == "check" or "check" in shape or not _loops(workflow)):
            return node
        return undecided(f"the place and the name of {node.name} leave its role unclear", where)
    free = [node for node in phases if node not in shape.values()]
    if len(candidates := named(role, free)) == 1 and suggested(candidates[0]) == [role]:
        return candidates[0]
    doubt = WorkflowSearch(workspace).doubt()
    unexplained = [node for node in free if len(suggested(node)) != 1 or node in candidates]
    if doubt or unexplained or (role == "repair" and _loops(workflow)):
        cause = doubt or "another phase may serve as it"
        return undecided(f"no phase is plainly the {role} phase, but {cause}", where)
    return failed(f"{workflow.name} has no {role} phase", where)


def _loops(workflow: Workflow) -> bool:
    return any(
        node in routes(workflow, edges_from(workflow, node), lambda _: True)
        for node in workflow.nodes
        if node.kind in ("task", "verify")
    )

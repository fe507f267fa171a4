"""The roles in a workflow that understands, works, checks and repairs, told from its shape."""

from typing import Literal, get_args

from rubric_static.graphs.routes import reached
from rubric_static.graphs.workflow import CRITICS, Workflow, WorkflowNode

PhaseRole = Literal["first", "work", "check", "repair"]
ROLES: tuple[PhaseRole, ...] = get_args(PhaseRole)
_WHOLE_PHASES = ("task", *CRITICS)


def phases_of(workflow: Workflow) -> list[WorkflowNode]:
    """The nodes that put a model to work. A subgraph is one, unless it wraps whole phases."""
    wrappers: set[WorkflowNode | None] = {None}
    for node in workflow.nodes:
        outer = node.parent if node.kind in _WHOLE_PHASES else None
        while outer is not None:
            wrappers.add(outer)
            outer = outer.parent
    return [
        node
        for node in workflow.nodes
        if node.kind in (*_WHOLE_PHASES, "subgraph", "llm", "unknown")
        if node.parent in wrappers and node not in wrappers
    ]


def roles_by_shape(
    workflow: Workflow, check: WorkflowNode | None = None
) -> dict[PhaseRole, WorkflowNode]:
    """The roles that the edges settle. `check` names the checker, if no node's kind does."""
    critics = [node for node in workflow.nodes if node.kind in CRITICS]
    if len(critics) > 1:
        return {}
    check = critics[0] if critics else check
    found: dict[PhaseRole, WorkflowNode] = {"check": check} if check else {}
    others = set(phases_of(workflow)) - {check}
    ahead = reached(workflow, workflow.leaving[workflow.start], lambda node: node is not check)
    forward = [node for node in ahead if node in others]
    # With more than two, one may be a greeting or a summary, and only names can tell.
    if len(forward) == 2:
        found["first"] = forward[0]
        found["work"] = forward[-1]
    if check:
        # An edge that never matches still shows what its target is meant for.
        leaving = [edge for edge in workflow.edges if edge.source is check]
        behind = reached(workflow, leaving, lambda node: node not in others and node is not check)
        after = [node for node in behind if node in others and node not in forward]
        # A summary or an escalation may follow too, but only the repair leads back.
        repairs = [node for node in after if leads_to(workflow, node, check)] or after
        if len(repairs) == 1:
            found["repair"] = repairs[0]
    return found


def leads_to(workflow: Workflow, source: WorkflowNode, target: WorkflowNode) -> bool:
    return target in reached(workflow, workflow.leaving[source], lambda _: True)

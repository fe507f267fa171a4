"""The roles in a workflow that understands, works, checks and repairs, told from its shape."""

from collections.abc import Callable, Iterable
from typing import Literal, get_args

from rubric_static.graphs.workflow import START, Workflow, WorkflowEdge, WorkflowNode

Role = Literal["first", "work", "check", "repair"]
ROLES: tuple[Role, ...] = get_args(Role)
PHASE_KINDS = ("task", "verify", "judge", "subgraph", "llm", "unknown")


def routes(
    workflow: Workflow,
    first_edges: Iterable[WorkflowEdge],
    passable: Callable[[WorkflowNode], bool],
) -> dict[WorkflowNode, WorkflowEdge]:
    """Each node that is reached, nearest first, with the edge that it is reached by."""
    leaving: dict[WorkflowNode, list[WorkflowEdge]] = {}
    for edge in workflow.live_edges:
        leaving.setdefault(edge.source, []).append(edge)
    reached: dict[WorkflowNode, WorkflowEdge] = {}
    pending = list(first_edges)
    for edge in pending:
        if edge.target not in reached:
            reached[edge.target] = edge
            pending += leaving.get(edge.target, ()) if passable(edge.target) else ()
    return reached


def edges_from(workflow: Workflow, node: WorkflowNode) -> list[WorkflowEdge]:
    return [edge for edge in workflow.live_edges if edge.source is node]


def is_phase(node: WorkflowNode) -> bool:
    return node.kind in PHASE_KINDS


def roles_by_shape(
    workflow: Workflow, check: WorkflowNode | None = None
) -> dict[Role, WorkflowNode]:
    """The roles that the edges settle. `check` names the checker, if no node's kind does."""
    critics = [node for node in workflow.nodes if node.kind in ("verify", "judge")]
    if len(critics) > 1:
        return {}
    check = critics[0] if critics else check
    found: dict[Role, WorkflowNode] = {"check": check} if check else {}
    start = next(node for node in workflow.nodes if node.kind == START)
    ahead = routes(workflow, edges_from(workflow, start), lambda node: node is not check)
    forward = [node for node in ahead if is_phase(node) and node is not check]
    # With more than two, one may be a greeting or a summary, and only names can tell.
    if len(forward) == 2:
        found["first"] = forward[0]
        found["work"] = forward[-1]
    if check:
        # An edge that never matches still shows what its target is meant for.
        leaving = [edge for edge in workflow.edges if edge.source is check]
        behind = routes(workflow, leaving, lambda node: not is_phase(node))
        repairs = [node for node in behind if is_phase(node) and node not in (*forward, check)]
        if len(repairs) == 1:
            found["repair"] = repairs[0]
    return found

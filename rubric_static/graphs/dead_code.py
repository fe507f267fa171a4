"""Code that its own function can never reach."""

from rubric_static.facts.code import Lambda, Node
from rubric_static.graphs.control_flow import place_of
from rubric_static.workspace import Workspace


def is_dead(workspace: Workspace, node: Node) -> bool:
    """A function that nobody calls is still behaviour; a lambda in dead code is not."""
    while True:
        scope, flow, step = place_of(workspace, node)
        if step not in flow.reachable:
            return True
        if not isinstance(scope.node, Lambda):
            return False
        node = scope.node

"""Whether a variable can be read before it has a value, where that is no error."""

from collections.abc import Sequence

from rubric_static.facts.code import Assign, Attribute, Class, Expr
from rubric_static.graphs.control_flow import EXIT, control_flow, place_of
from rubric_static.graphs.scopes import Definition, scopes
from rubric_static.workspace import Workspace


def may_be_unset(workspace: Workspace, definitions: Sequence[Definition], at: Expr) -> bool:
    declared = next((one for one in definitions if one.declares), None)
    if declared is None or not declared.scope.language.semantics.undefined:
        return False
    index, scope, node = scopes(workspace), declared.scope, declared.node
    if not isinstance(node, Assign) or isinstance(scope.node, Class):
        return False
    if node.value and (not node.hoisted or index.parent.get(node) is scope.node):
        return False
    user = index.parent.get(at)
    if isinstance(user, Attribute) and not user.null_safe:
        return False  # Reading a member of it would raise.
    flow = control_flow(workspace, scope)
    reader, _, step = place_of(workspace, at)
    setters = {place_of(workspace, one.node)[2] for one in definitions if one.value}
    # An inner function is taken to run once the body around it has.
    latest = flow.last_before(step if reader is scope else EXIT, {node, *setters})
    return not latest <= setters

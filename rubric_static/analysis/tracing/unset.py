"""Whether a variable can be read before it has a value, where that is no error."""

from collections.abc import Sequence

from rubric_static.facts.code import Assign, Attribute, Class, Expr, Function
from rubric_static.graphs.control_flow import EXIT, control_flow, place_of
from rubric_static.graphs.scopes import Definition, scopes
from rubric_static.workspace import Workspace


def may_be_unset(workspace: Workspace, definitions: Sequence[Definition], at: Expr) -> bool:
    declared = next((one for one in definitions if one.declares), None)
    if declared is None or not isinstance(node := declared.node, Assign):
        return False
    index, scope = scopes(workspace), declared.scope
    if node.value and (not node.hoisted or index.parent.get(node) is scope.node):
        return False
    user = index.parent.get(at)
    if isinstance(user, Attribute) and not user.null_safe:
        return False  # Reading a member of it would raise.
    if not _starts_empty(workspace, declared, definitions):
        return False
    setters = {place_of(workspace, one.node)[2] for one in definitions if one.value}
    reader, flow, step = place_of(workspace, at)
    if flow.last_before(step, {node, *setters}) <= setters:
        return False
    if reader is scope or isinstance(scope.node, Class):
        return True
    # An inner function is taken to run once the body around it has.
    return not control_flow(workspace, scope).last_before(EXIT, {node, *setters}) <= setters


def _starts_empty(workspace: Workspace, declared: Definition, every: Sequence[Definition]) -> bool:
    """A variable that is `undefined` at first, or a field that only methods set."""
    language = declared.scope.language
    if not isinstance(declared.scope.node, Class):
        return bool(language.semantics.undefined)
    builders = {language.classes.constructor, *language.semantics.special_methods.values()}
    methods = [scopes(workspace).enclosing(one.node, Function) for one in every if one.value]
    are_ordinary = all(method and method.name not in builders for method in methods)
    return language.scoping.functions_apart and bool(methods) and are_ordinary

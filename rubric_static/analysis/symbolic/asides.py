"""Passes over code whose running cannot matter, where an unknown value decides whether it runs.

A test on an unknown value forks the path, and a few such tests in a loop make too many paths.
Most only guard a line of logging or the layout of some output.
"""

from collections.abc import Sequence

from rubric_static.analysis.symbolic.assignment import assign
from rubric_static.analysis.symbolic.state import State
from rubric_static.analysis.symbolic.values import (
    Closure,
    Frame,
    Lost,
    Native,
    Table,
    Unknown,
    Value,
)
from rubric_static.facts import code
from rubric_static.graphs.symbols import External, LocalModule

_NEVER_ASIDE = (code.Return, code.Raise, code.Jump, code.Function, code.Class, code.Import)
_EFFECTS = ("assert", "del", "yield", "yield from", "await")
_WITH_EFFECT = ("exit", "_exit", "quit", "eval", "exec", "globals", "next", "setattr", "delattr")


def is_unknown(value: Value) -> bool:
    return type(value) is Unknown or (type(value) is External and "." in value.name)


def passed_over(m: State, roots: Sequence[code.Node], frame: Frame, cause: Value) -> bool:
    """Whether the code can only print and set variables. If so, those are unknown from here on."""
    if frame.scope.module.source.language != "python":
        return False
    nodes = list(code.walk(*roots))
    m.spend(len(nodes))
    if any(isinstance(node, _NEVER_ASIDE) for node in nodes):
        return False
    targets = [target for node in nodes for target in _targets(node)]
    if not all(isinstance(target, code.Name) for target in targets):
        return False
    own = {target.span.text for target in targets}
    at = m.at
    try:
        if not all(_is_idle(m, node, frame, own) for node in nodes):
            return False
    except Lost:
        return False
    finally:
        m.at = at
    for target in targets:
        if m.symbols.scopes.around[target] is frame.scope:
            assign(m, target, m.unknown(cause), frame)
    m.path.risks += [("doubt", node.span) for node in nodes if isinstance(node, code.Call)]
    return True


def _targets(node: code.Node) -> Sequence[code.Expr]:
    if isinstance(node, code.Handler):
        return [node.target] if node.target else []
    if isinstance(node, code.For | code.Clause):
        return node.target.items if isinstance(node.target, code.Collection) else [node.target]
    return node.targets if isinstance(node, code.Assign) else ()


def _is_idle(m: State, node: code.Node, frame: Frame, own: set[str]) -> bool:
    def value_of(expr: code.Expr | None) -> Value:
        while isinstance(expr, code.Attribute | code.Index | code.Call):
            expr = expr.callee if isinstance(expr, code.Call) else expr.target
        if not isinstance(expr, code.Name):
            return None
        try:
            return m.named(expr.name, expr, frame)
        except Lost:
            if expr.name not in own:
                raise
            return m.unknown()

    match node:
        case code.Name():
            return not isinstance(value_of(node), Closure | Native | LocalModule)
        case code.Operation():
            return node.operator not in _EFFECTS
        case code.Assign() if isinstance(value_of(node.targets[0]), list | Table):
            return False
        case code.Assign(value=code.Expr() as value) | code.Conditional(then=value):
            # Outside a script, a choice between constants may be the very thing asked about.
            is_choice = isinstance(value, code.Constant) or code.dotted(value)
            return not is_choice or node.span.source is m.script
        case code.Call():
            if node.name in _WITH_EFFECT:
                return False
            if node.receiver and hasattr(str, node.name) and not m.is_method_name(node.name):
                return True
            is_handed = (isinstance(value_of(a.value), list | Table) for a in node.arguments)
            is_library = isinstance(value_of(node.callee), External | Unknown)
            return is_library and not (node.receiver and any(is_handed))
    return True

"""Conditions, and the operators that decide which of their operands are worked out."""

from collections.abc import Sequence

from rubric_static.analysis import comparisons, inputs, operators
from rubric_static.analysis.comparisons import decided, is_null, iterate, truth
from rubric_static.analysis.driver import Unmodelled
from rubric_static.analysis.library.effects import call_method
from rubric_static.analysis.paths import names, subtypes
from rubric_static.analysis.paths.assignment import assign
from rubric_static.analysis.paths.functions import YIELD
from rubric_static.analysis.paths.state import State
from rubric_static.analysis.values import Choice, Frame, Input, Known, Native, Symbol, Value
from rubric_static.facts import code
from rubric_static.graphs.scopes import scopes
from rubric_static.workspace import Workspace, per_workspace


def test(state: State, expr: code.Expr, frame: Frame, negated: bool = False) -> bool:
    """Whether a condition holds. Its guesses are those of the statement that it belongs to."""
    if type(expr) is code.Operation:
        if expr.operator == "not":
            return not test(state, expr.operands[0], frame, not negated)
        if expr.operator in ("and", "or"):
            combine = all if expr.operator == "and" else any
            return combine(test(state, operand, frame, negated) for operand in expr.operands)
        value = operation(state, expr, frame)
    else:
        value = state.evaluate(expr, frame)
    state.at = expr.span
    answer = comparisons.holds(state, value, negated)
    is_negation = getattr(expr, "operator", "") in operators.NEGATIONS
    state.mark(answer != is_negation)
    return answer


def operation(state: State, expr: code.Operation, frame: Frame) -> Value:
    symbol, operands = state.semantics.operators.get(expr.operator, expr.operator), expr.operands
    if symbol in ("and", "or", "??"):
        return _short_circuit(state, symbol, expr, frame)
    if symbol == "assert":
        value = state.evaluate(operands[0], frame)
        answer = None if type(value) is Choice else truth(state, value)
        state.may_fail(*["assertion"] if answer is None else [])
        return state.fail("assertion") if answer is False else state.absent()
    if symbol == "del":
        return _delete(state, operands, frame)
    values = [state.evaluate(operand, frame) for operand in operands]
    state.at = expr.span
    if symbol in _SPECIAL:
        return _special(state, symbol, values, frame)
    given, is_key = (
        values[-1] if values else None,
        symbol in ("in", "not in") and type(values[0]) is Known,
    )
    if (
        is_key
        and type(given) is Input
        and operands[-1].span.text in _mapping_names(state.workspace)
    ):
        part = inputs.part_or_default(state, given, values[0], None)
        return Known(expr.span, truth(state, part, symbol != "in") == (symbol == "in"))
    result = operators.operate(state, symbol, values)
    if symbol in operators.COMPARISONS and isinstance(result, Known):
        state.mark(result.value != (symbol in operators.NEGATIONS))
    return result


_SPECIAL = frozenset({"instanceof", "typeof", "regex", "yield", "yield from"})


def _special(state: State, symbol: str, values: list[Value], frame: Frame) -> Value:
    if symbol == "instanceof":
        return state.boolean(subtypes.is_instance(state, values[0], values[1]), *values)
    if symbol == "regex":
        try:
            return state.models["regex"](state, *values)
        except Unmodelled:
            return Native(state.at, "pattern")
    if symbol == "typeof":
        cls = subtypes.class_of(state, values[0])
        return (
            Known(state.at, cls.name)
            if isinstance(cls, Symbol)
            else cls
            if isinstance(cls, Input)
            else state.unknown(cls)
        )
    receive = names.variable(state, YIELD, code.Elided(state.at), frame)
    for item in iterate(state, values[0]) if symbol == "yield from" else values or [state.absent()]:
        state.call(receive, [item])
    return state.absent()


@per_workspace
def _mapping_names(workspace: Workspace) -> set[str]:
    """Where an input goes by such a name, `in` asks for a key and not for a piece of text."""
    index = scopes(workspace)
    keyed = [n.target for n in index.all(code.Index) if not isinstance(n.index, code.Operation)]
    keyed += [
        call.receiver for call in index.all(code.Call) if call.receiver and call.name == "get"
    ]
    hints = ((p.name, p.type.name.lower()) for p in index.all(code.Parameter) if p.type)
    hinted = {name for name, hint in hints if hint.endswith(("dict", "mapping"))}
    return hinted | {code.dotted(expr) or "" for expr in keyed}


def _short_circuit(state: State, symbol: str, expr: code.Operation, frame: Frame) -> Value:
    for at, operand in enumerate(expr.operands[:-1]):
        value = state.settle(state.evaluate(operand, frame))
        state.at = operand.span
        if isinstance(value, Input) and symbol != "and":
            rest = expr.operands[at + 1 :]
            if all(map(_is_blank, rest)):
                return value
        if symbol == "??":
            is_given = not decided(state, is_null(state, value), value)
        else:
            is_given = comparisons.holds(state, value)
        if is_given != (symbol == "and"):
            return value
    return state.evaluate(expr.operands[-1], frame)


def _is_blank(expr: code.Expr) -> bool:
    """A default that adds nothing to what the input can be by itself."""
    if isinstance(expr, code.Constant):
        return not expr.value
    return isinstance(expr, code.Collection | code.Dictionary) and not code.children(expr)


def _delete(state: State, targets: Sequence[code.Expr], frame: Frame) -> Value:
    for target in targets:
        if isinstance(target, code.Collection):
            _delete(state, target.items, frame)
        elif isinstance(target, code.Index):
            container, key = (state.evaluate(one, frame) for one in (target.target, target.index))
            call_method(state, container, "pop", [key], {})
        else:
            assign(state, target, state.unknown(), frame)
    return state.absent()

"""The value of an operator applied to its operands."""

from itertools import pairwise

from rubric_static.analysis.symbolic import matching, methods
from rubric_static.analysis.symbolic.asides import is_unknown, passed_over
from rubric_static.analysis.symbolic.matching import equal, iterate, truth
from rubric_static.analysis.symbolic.operators import combine
from rubric_static.analysis.symbolic.state import State
from rubric_static.analysis.symbolic.subtypes import is_instance
from rubric_static.analysis.symbolic.texts import formatted
from rubric_static.analysis.symbolic.values import (
    Frame,
    Input,
    Object,
    Table,
    Unknown,
    Value,
    plain,
)
from rubric_static.facts import code

_NEGATIONS = ("!=", "!==", "is not", "not in")
_COMPARISONS = frozenset({*matching.ORDERS, *_NEGATIONS, "==", "===", "is", "in"})


def operation(m: State, expr: code.Operation, frame: Frame) -> Value:
    symbol, operands = expr.operator, expr.operands
    if symbol in ("and", "or", "?:"):
        return _short_circuit(m, expr, frame)
    if symbol == "assert":
        value = m.evaluate(operands[0], frame)
        m.at = operands[0].span
        holds = type(value) is Unknown or m.mark(truth(m, value))
        return None if holds else m.throw("AssertionError")
    if symbol == "del":
        return _delete(m, operands[0], frame)
    values = [m.evaluate(operand, frame) for operand in operands]
    m.at = expr.span
    symbols = symbol.split(",")
    if symbols[0] in _COMPARISONS and len(symbols) == len(values) - 1:
        return _comparison(m, expr, symbols, values)
    match symbol, values:
        case "not", [value]:
            return m.unknown(value) if is_unknown(value) else not truth(m, value, negated=True)
        case "format", [value, conversion, layout]:
            return formatted(m, value, conversion, layout)
        case "-", [value]:
            return combine(m, "-", 0, value)
        case "await" | "!!", [value]:
            return value
        case "instanceof", [value, cls]:
            return is_instance(m, value, cls)
        case ":", _:
            is_known = all(isinstance(plain(bound), int | None) for bound in values)
            return slice(*map(plain, values)) if is_known and values[2] != 0 else m.unknown()
        case "yield" | "yield from", _ if frame.yielded is not None:
            frame.yielded += values or [None] if symbol == "yield" else iterate(m, values[0])
            return None
        case _, [result, second, *rest]:
            for value in (second, *rest):
                result = combine(m, symbol, result, value)
            return result
    return m.give_up()


def _short_circuit(m: State, expr: code.Operation, frame: Frame) -> Value:
    symbol, operands = expr.operator, expr.operands
    for at, operand in enumerate(operands[:-1]):
        value = m.evaluate(operand, frame)
        m.at = operand.span
        is_layout = type(value) is Unknown and expr.span.source is m.script
        if is_layout and passed_over(m, operands[at + 1 :], frame, value):
            return m.unknown(value)
        is_set = not equal(m, value, None, negated=True) if symbol == "?:" else truth(m, value)
        if is_set != (symbol == "and"):
            return value
    return m.evaluate(operands[-1], frame)


def _delete(m: State, target: code.Expr, frame: Frame) -> None:
    if isinstance(target, code.Name) and target.name in frame.fields:
        del m.changing(frame.fields)[target.name]
        return
    if not isinstance(target, code.Index):
        m.give_up()
    table = m.evaluate(target.target, frame)
    if not isinstance(table, Table):
        m.give_up()
    methods.method(m, table, "pop", [m.evaluate(target.index, frame)], {})


def _comparison(m: State, expr: code.Operation, symbols: list[str], values: list[Value]) -> Value:
    if Unknown in map(type, values):
        # Only a test on this forks the path, and that may be passed over.
        return Unknown(m.unknown(*values).span)
    symbol = expr.operator
    if symbol in ("in", "not in") and type(values[1]) is Input and m.is_mapping(expr.operands[1]):
        part = methods.part_or_default(m, values[1], values[0])
        return truth(m, part, negated=symbol == "not in") == (symbol == "in")
    if len(symbols) == 1:
        result = _compare(m, symbol, *values)
    else:
        pairs = zip(symbols, pairwise(values), strict=True)
        result = all(_compare(m, one, left, right) for one, (left, right) in pairs)
    m.at = expr.span
    m.mark(result != (symbol in _NEGATIONS))
    return result


def _compare(m: State, symbol: str, left: Value, right: Value) -> bool:
    if symbol in matching.ORDERS:
        return matching.ordered(m, symbol, left, right)
    if symbol in ("in", "not in"):
        return matching.contains(m, right, left) == (symbol == "in")
    negated = symbol in _NEGATIONS
    if symbol.startswith("is") and Input not in (type(left), type(right)):
        if isinstance(left, Object) and isinstance(right, Object):
            return (left.fields is right.fields) != negated
        if any(isinstance(side, Object | bool) for side in (left, right)):
            return (left is right) != negated
    return equal(m, left, right, negated=negated) != negated

"""Operators on traced values."""

import operator
from collections.abc import Callable
from typing import Any

from rubric_static.analysis.tracing.values import (
    Choice,
    Instance,
    Items,
    Known,
    Symbol,
    Table,
    Unknown,
    Value,
    elements,
    equal,
    for_each,
    items,
    lost,
    options,
    truth,
)
from rubric_static.facts.source import Span

_LARGEST_NUMBER = 10**30
_LONGEST_TEXT = 100_000
_MOST_COMBINATIONS = 400
_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": operator.pow,
    "<<": operator.lshift,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_EQUALITY = {"==": True, "===": True, "is": True, "!=": False, "!==": False, "is not": False}


def unary(symbol: str, operand: Value, span: Span) -> Value:
    def apply(value: Value) -> Value:
        if symbol in ("!!", "await", "as"):
            return value
        if symbol == "not" and truth(value) is not None:
            return Known(span, not truth(value))
        if symbol in "+-" and isinstance(value, Known) and isinstance(value.value, int | float):
            return Known(span, -value.value if symbol == "-" else +value.value)
        return lost(value, span)

    return for_each(operand, apply)


def binary(symbol: str, left: Value, right: Value, span: Span) -> Value:
    are_choices = isinstance(left, Choice) and isinstance(right, Choice)
    if are_choices and len(options(left)) * len(options(right)) > _MOST_COMBINATIONS:
        return Unknown(span, "it has too many values")
    result = for_each(left, lambda a: for_each(right, lambda b: _binary(symbol, a, b, span)))
    # The two sides may vary together, so not every combination is really taken.
    return Choice(span, result.options) if are_choices and isinstance(result, Choice) else result


def _binary(symbol: str, left: Value, right: Value, span: Span) -> Value:
    if symbol in ("and", "or"):
        if truth(left) is not None:
            return left if truth(left) == (symbol == "or") else right
        is_settled = isinstance(right, Known) and right.value is (symbol == "or")
        return right if is_settled and span.source.language == "kotlin" else lost(left, span)
    if symbol == "?:":
        return right if left == Known(span, None) else left
    if symbol in _EQUALITY:
        same = equal(left, right)
        return lost(left, span) if same is None else Known(span, same == _EQUALITY[symbol])
    if symbol in ("in", "not in"):
        inside = contains(right, left)
        return lost(left, span) if inside is None else Known(span, inside == (symbol == "in"))
    if isinstance(left, Known) and isinstance(right, Known):
        return _arithmetic(symbol, left.value, right.value, span)
    if symbol == "|" and isinstance(left, Table) and isinstance(right, Table):
        return Table(span, left.entries + right.entries)
    if symbol in ("+", "-") and (isinstance(left, Items) or isinstance(right, Items)):
        return _combined(symbol, left, right, span)
    return lost(right if isinstance(right, Unknown) else left, span)


def _combined(symbol: str, left: Value, right: Value, span: Span) -> Value:
    # Kotlin adds a single element with the same operator as a list.
    others = elements(right) if isinstance(right, Items | Unknown) else (right,)
    if symbol == "+":
        return items(span, elements(left) + others)
    if any(isinstance(item, Unknown | Choice) for item in others):
        return lost(right, span)
    return items(span, (item for item in elements(left) if item not in others))


def _arithmetic(symbol: str, left: Any, right: Any, span: Span) -> Value:
    too_large = Unknown(span, "it grows too large")
    if span.source.language == "kotlin" and symbol in ("/", "%"):
        return Unknown(span, "Kotlin's division is not evaluated")
    try:
        if symbol in ("**", "<<") and abs(right) > 128:
            return too_large
        if isinstance(left, str) or isinstance(right, str):
            count, text = (right, left) if isinstance(left, str) else (left, right)
            if symbol == "%" or (symbol == "*" and count * len(text) > _LONGEST_TEXT):
                return too_large
        result = _ARITHMETIC[symbol](left, right)
    except (KeyError, TypeError, ArithmeticError, ValueError):
        return Unknown(span, f"`{span.excerpt(40)}` at {span} was not evaluated")
    if isinstance(result, str):
        return Known(span, result) if len(result) <= _LONGEST_TEXT else too_large
    is_small = isinstance(result, int | float) and abs(result) < _LARGEST_NUMBER
    return Known(span, result) if is_small else too_large


def contains(container: Value, item: Value) -> bool | None:
    if isinstance(container, Known) and isinstance(item, Known):
        texts = isinstance(container.value, str) and isinstance(item.value, str)
        return str(item.value) in str(container.value) if texts else None
    answers = {equal(item, candidate) for candidate in elements(container)}
    return True if True in answers else None if None in answers else False


def subscript(container: Value, key: Value, span: Span) -> Value:
    if isinstance(container, Table):
        for candidate, value in reversed(container.entries):
            same = equal(key, candidate)
            if same is not False:
                return value if same else lost(key, span)
    elif isinstance(container, Items) and isinstance(key, Known) and type(key.value) is int:
        before = container.items[: key.value] if key.value >= 0 else container.items[key.value :]
        is_placed = not any(isinstance(item, Unknown) and item.spread for item in before)
        if is_placed and -len(container.items) <= key.value < len(container.items):
            return container.items[key.value]
    elif isinstance(container, Instance) and isinstance(key, Known) and type(key.value) is int:
        fields = [field.name for field in container.cls.fields]
        if 0 <= key.value < len(fields) and fields[key.value] in container.arguments:
            return container.arguments[fields[key.value]]
    return lost(container, span)


def label(value: Value) -> str | None:
    """How a constant, an enum entry or a library's symbol is written."""
    if isinstance(value, Known):
        return str(value.value)
    if isinstance(value, Instance) and (value.entry or value.cls.kind == "object"):
        return ".".join(filter(None, (value.cls.name, value.entry)))
    return value.name if isinstance(value, Symbol) else None

"""Operators and subscripts, on operands that have been worked out."""

import math
import operator
import posixpath
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from rubric_static.analysis import comparisons, inputs, texts
from rubric_static.analysis.comparisons import contains, equal, find, iterate, opposite
from rubric_static.analysis.driver import LONGEST_TEXT, Driver
from rubric_static.analysis.tables import collection, key_of, put, table_of
from rubric_static.analysis.values import (
    Code,
    Input,
    Instance,
    Items,
    Known,
    Native,
    Symbol,
    Table,
    Unknown,
    Value,
    any_number_of,
    contents,
    is_spread,
    plain,
)
from rubric_static.languages.semantics import ANY_ERROR

_LARGEST_NUMBER = 10**30
_INT = 2**31 - 1
_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": operator.pow,
    "<<": operator.lshift,
    "&": operator.and_,
    "|": operator.or_,
}
NEGATIONS = {"!=": "==", "is not": "is", "not in": "in", "loosely !=": "loosely =="}
COMPARISONS = frozenset({*comparisons.ORDERS, *NEGATIONS, *NEGATIONS.values()})


def operate(driver: Driver, symbol: str, values: Sequence[Value]) -> Value:
    """Any operator that works out all its operands. A chain is written as in `<=,<`."""
    if len(values) == 1:
        return _unary(driver, symbol, values[0])
    if len(values) == 2 and symbol in COMPARISONS:
        return driver.boolean(compare(driver, symbol, *values), *values)
    symbols = symbol.split(",") if "," in symbol else [symbol] * (len(values) - 1)
    if symbols and symbols[0] in COMPARISONS and len(symbols) == len(values) - 1:
        pairs = zip(symbols, pairwise(values), strict=True)
        answer = comparisons.every(compare(driver, one, *pair) for one, pair in pairs)
        return driver.boolean(answer, *values)
    if symbol == "format":
        return texts.formatted(driver, values[0], *map(texts.text_of, values[1:]))
    if symbol == ":":
        bounds = [getattr(plain(driver.settle(bound)), "value", "") for bound in values]
        is_known = all(isinstance(bound, int | None) for bound in bounds) and bounds[2] != 0
        return Native(driver.at, "slice", slice(*bounds) if is_known else None)
    result = values[0] if values else driver.unknown()
    for value in values[1:]:
        result = _binary(driver, symbol, result, value)
    return result


def compare(driver: Driver, symbol: str, left: Value, right: Value) -> bool | None:
    if symbol in NEGATIONS:
        return opposite(compare(driver, NEGATIONS[symbol], left, right))
    if symbol == "in":
        return contains(driver, right, left)
    if symbol == "==":
        return equal(driver, left, right)
    if symbol in comparisons.ORDERS:
        return comparisons.ordered(driver, symbol, left, right)
    left, right = driver.settle(left), driver.settle(right)
    if symbol == "loosely ==" and isinstance(left, Known) and isinstance(right, Known):
        is_alike = None in (left.value, right.value) or type(left.value) is type(right.value)
        return left.value == right.value if is_alike else None
    return comparisons.identical(driver, left, right)


def _unary(driver: Driver, symbol: str, value: Value) -> Value:
    if symbol in ("await", "as"):
        return value
    if symbol == "not":
        return driver.boolean(opposite(comparisons.truth(driver, value, negated=True)), value)
    value = driver.settle(value)
    if symbol == "keys" and (isinstance(value, Input) or getattr(value, "kind", "") == "record"):
        return value
    if symbol == "!!":
        return driver.fail("null") if value == Known(driver.at, None) else value
    if symbol in ("+", "-") and not isinstance(value, Items | Table):
        return _binary(driver, symbol, Known(driver.at, 0), value)
    return driver.unknown(value)


def _binary(driver: Driver, symbol: str, left: Value, right: Value) -> Value:
    left, right = driver.settle(left), driver.settle(right)
    if method := driver.special(left, symbol):
        return driver.call(method, [right])
    left, right, semantics = plain(left), plain(right), driver.semantics
    text = texts.text_of(left)
    if symbol == "%" and text is not None and not semantics.plus_converts:
        return texts.with_percent(driver, text, right)
    if symbol == "+" and (text is not None or texts.text_of(right) is not None):
        is_text = all(isinstance(v, Unknown) or texts.text_of(v) is not None for v in (left, right))
        if is_text or (semantics.plus_converts and not isinstance(left, Items)):
            return texts.concatenated(driver, [left, right])
    if isinstance(left, Known) and isinstance(right, Known):
        return _arithmetic(driver, symbol, left.value, right.value)
    if isinstance(left, Items | Table) or isinstance(right, Items):
        return _combined(driver, symbol, left, right)
    if isinstance(left, Native) and left.kind == "path" and (name := texts.text_of(right)):
        return Native(driver.at, "path", posixpath.join(left.data, name))
    if symbol == "|" and all(isinstance(side, Symbol | Code) for side in (left, right)):
        return Items(driver.at, [left, right], "tuple")
    given = next((side for side in (left, right) if isinstance(side, Input)), None)
    if given and all(isinstance(side, Input | Known) for side in (left, right)):
        how = (symbol, key_of(driver, left), key_of(driver, right))
        driver.may_fail("type", given=given)
        return inputs.part(driver, given, given.name, how)
    driver.may_fail("type", "zero")
    return driver.unknown(left, right)


def _arithmetic(driver: Driver, symbol: str, left: Any, right: Any) -> Value:
    division, are_whole = driver.semantics.division, type(left) is type(right) is int
    try:
        if symbol not in _ARITHMETIC or (symbol in ("**", "<<") and abs(right) > 128):
            return driver.unknown()
        if isinstance(left, str) or isinstance(right, str):
            if division == "real":
                return driver.unknown()  # The text is read as a number.
            count, text = (right, left) if isinstance(left, str) else (left, right)
            if symbol != "*" or count * len(text) > LONGEST_TEXT:
                return driver.unknown() if symbol == "*" else driver.fail("type")
        result = _ARITHMETIC[symbol](left, right)
        if symbol == "%" and division != "floored":
            result = type(result)(math.copysign(abs(left) % abs(right), left))
        if division == "by_type" and are_whole and max(abs(left), abs(right)) <= _INT < abs(result):
            return driver.unknown()  # Unless one is declared wider, it overflows.
        if symbol == "/" and division == "by_type" and are_whole and left % right:
            return driver.unknown()
        if symbol == "/" and division in ("by_type", "truncated") and are_whole:
            result = abs(left) // abs(right) * (1 if result >= 0 else -1)
    except ZeroDivisionError:
        return driver.fail("zero") if are_whole or division == "floored" else driver.unknown()
    except TypeError:
        return driver.fail("type")
    except (ArithmeticError, ValueError):
        return driver.unknown()
    if not isinstance(result, str) and (type(result) is complex or abs(result) >= _LARGEST_NUMBER):
        return driver.unknown()
    if division == "real" and symbol in ("<<", "&", "|") and abs(result) >= 2**31:
        return driver.unknown()
    is_whole = division == "real" and isinstance(result, float) and result.is_integer()
    return Known(driver.at, int(result) if is_whole else result)


def _combined(driver: Driver, symbol: str, left: Value, right: Value) -> Value:
    if isinstance(left, Table):
        is_union = isinstance(right, Table) and symbol in ("|", "+") and left.kind != "counter"
        if isinstance(right, Table) and is_union and not right.loose:
            return table_of(driver, [*left.entries, *right.entries])
        return driver.unknown(left, right)
    kind = left.kind if isinstance(left, Items) else getattr(right, "kind", "list")
    if driver.semantics.plus_converts and not isinstance(right, Items | Unknown):
        held = left.items if isinstance(left, Items) and symbol == "-" else ()
        if sum(equal(driver, item, right) is True for item in held) > 1:
            return driver.unknown(left, right)  # Only the first of them goes.
        right = Items(right.span, [right])
    if symbol in ("+", "|"):
        return collection(driver, [*iterate(driver, left), *iterate(driver, right)], kind)
    if symbol not in ("&", "-"):
        return driver.unknown(left, right)
    if symbol == "&" and isinstance(left, Input):
        left, right = right, left
    kept: list[Value] = []
    for item in iterate(driver, left):
        is_in = None if is_spread(item) else contains(driver, right, item)
        if is_in is None:
            kept.append(any_number_of(driver.unknown(item, right)))
        elif driver.mark(is_in) == (symbol == "&"):
            kept.append(item)
    return collection(driver, kept, kind)


def subscript(driver: Driver, container: Value, key: Value) -> Value:
    container, key = driver.settle(container), driver.settle(key)
    if method := driver.special(container, "getitem"):
        return driver.call(method, [key])
    container = plain(container)
    if (entries := driver.entries_of(container)) is not None:
        named = ((Known(one.span, getattr(one, "entry", "")), one) for one in entries)
        container = table_of(driver, named)
    if isinstance(container, Table):
        return _entry(driver, container, key)
    key = plain(key)
    is_slice = isinstance(key, Native) and key.kind == "slice"
    if isinstance(container, Input) and is_slice:
        return inputs.view(driver, container, str(getattr(key, "data", "")))
    if isinstance(container, Input) and type(key) is not Unknown:
        found = inputs.part_or_default(driver, container, key, None)
        assert isinstance(found, Input)
        driver.may_fail("key" if texts.text_of(key) else "index", given=found)
        return found
    position = getattr(key, "data" if is_slice else "value", None)
    if isinstance(position, int | slice) and (item := _item(driver, container, position)):
        return item
    if container == Known(driver.at, None):
        return driver.fail("type" if "type" in driver.semantics.errors else "null")
    if isinstance(container, Code) or (
        type(container) is Symbol and isinstance(key, Symbol | Code)
    ):
        return container  # A generic class with its arguments.
    driver.may_raise(*(() if is_slice else (ANY_ERROR,)))
    return driver.unknown(container, key)


def _entry(driver: Driver, table: Table, key: Value) -> Value:
    if type(key) is Unknown and len(table.fields) > 2 and key_of(driver, key) not in table.fields:
        driver.may_fail("key")
        return driver.unknown(key, *filter(driver.is_shared, contents(table)))
    if entry := find(driver, table, key):
        return entry[1]
    if table.kind == "counter":
        return Known(driver.at, 0)
    if table.default is None:
        if type(key) is Unknown or table.loose:
            driver.may_fail("key")
            return driver.unknown(key, *(stored for stored, _ in table.entries))
        return driver.fail("key")
    put(driver, table, key, made := driver.call(table.default, []))
    return made


def _item(driver: Driver, container: Value, position: int | slice) -> Value | None:
    held: Sequence[Any] | None = texts.text_of(container)
    if isinstance(container, Items) and container.kind != "set":
        held = container.items
        is_early = isinstance(position, int) and position >= 0
        if any(map(is_spread, held[: position + 1] if is_early else held)):  # type: ignore[operator]
            return None
    elif isinstance(container, Instance) and isinstance(position, int) and container.call:
        names = [field.name for field in container.cls.fields[position:]]
        return container.fields.get(names[0]) if names else None
    if held is None:
        return None
    if isinstance(position, int):
        lowest = -len(held) if driver.semantics.negative_indexes else 0
        if not lowest <= position < len(held):
            return driver.fail("index")
    found = held[position]
    if isinstance(found, str):
        return Known(driver.at, found)
    kind = getattr(container, "kind", "list")
    return found if isinstance(found, Value) else Items(driver.at, list(found), kind)


def store_item(driver: Driver, container: Value, key: Value, value: Value) -> None:
    container, key = driver.settle(container), driver.settle(key)
    position = getattr(key, "value", None)
    if method := driver.special(container, "setitem"):
        driver.call(method, [key, value])
    elif isinstance(container, Table):
        marks = len(driver.path.marks)
        entry = find(driver, container, key)
        del driver.path.marks[marks:]
        put(driver, container, entry[0] if entry and not is_spread(entry[0]) else key, value)
    elif isinstance(container, Items) and isinstance(position, int) and position >= 0:
        tail = container.items[position:]
        if tail and not any(map(is_spread, container.items)):
            driver.splice(container, position, [value, *tail[1:]])
        else:
            driver.clobber(container)
    else:
        driver.write_through(container, [value])

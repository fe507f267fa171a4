"""Tests on values. One that constants do not settle forks the path."""

import operator
from collections.abc import Callable, Iterator
from typing import Any

from rubric_static.analysis.symbolic.state import State
from rubric_static.analysis.symbolic.tables import is_definite, key_of
from rubric_static.analysis.symbolic.values import (
    MISSING,
    Input,
    Object,
    Table,
    Type,
    Unknown,
    Value,
    builtin_class,
    first_of,
    is_scalar,
    plain,
)
from rubric_static.graphs.symbols import External

ORDERS: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_NEGATED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_METHODS = {"<": "__lt__", "<=": "__le__", ">": "__gt__", ">=": "__ge__"}


def special(m: State, value: Value, name: str) -> Value:
    """A method such as `__lt__`, where the submission defines it for the value."""
    is_defined = isinstance(value, Object) and isinstance(value.cls, Type)
    return m.attribute(value, name) if is_defined and value.cls.find(name) is not MISSING else None


def truth(m: State, value: Value, *, negated: bool = False) -> bool:
    if value is True or value is False:
        return value
    if isinstance(value, Unknown):
        return m.guess(value)
    if isinstance(value, Input):
        return _is_set(m, value, negated)
    if isinstance(value, External) and "." in value.name:
        return m.guess(m.unknown())
    if method := special(m, value, "__bool__") or special(m, value, "__len__"):
        return truth(m, m.call(method, []))
    return bool(value.entries if isinstance(value, Table) else plain(value))


def _is_set(m: State, value: Input, negated: bool) -> bool:
    is_flag = value.is_flag and not negated and value not in m.path.compared
    return m.ask(
        "flag" if is_flag and not mentions_doubt(m, value.name) else "open", ("set", value), value
    )


def is_catch_all(m: State, value: Value) -> bool:
    name = value.entry if isinstance(value, Object) else value
    if isinstance(value, External):
        return value.name in ("Exception", "BaseException", "object")
    # `unknown_error` is one, and `unknown column` is a known error like any other.
    word = name.lower().removesuffix("error").strip(" _-") if isinstance(name, str) else ""
    return word.isalpha() and mentions_doubt(m, word)


def mentions_doubt(m: State, name: str) -> bool:
    return bool(m.catch_all and m.catch_all.search(name.lower()))


def matches(m: State, value: Input, how: str, wanted: Value, *, is_broad: bool = False) -> bool:
    """Whether the input is like a constant. A broad test may hold for any input."""
    if m.path.answers.get(("set", value)) is False:
        return False
    m.path.compared.add(value)
    question = (value, how, key_of(m, wanted))
    if question not in m.is_open:
        m.is_open[question] = is_broad or is_catch_all(m, wanted) or mentions_doubt(m, value.name)
    answer = m.ask("open" if m.is_open[question] else "match", question, wanted)
    if answer and how != "==" and not is_broad:
        m.path.answers.setdefault(("set", value), True)
    return answer


def equal(m: State, left: Value, right: Value, *, negated: bool = False) -> bool:
    m.spend()
    if is_scalar(left) and is_scalar(right):
        return bool(left == right)
    left, right = m.pinned(left), m.pinned(right)
    if left is right:
        return True
    if unknown := first_of(Unknown, (left, right)):
        other = right if unknown is left else left
        return m.ask("doubt", (unknown, "==", key_of(m, other)), unknown)
    if given := first_of(Input, (left, right)):
        return _input_equals(m, given, right if given is left else left, negated)
    if method := special(m, left, "__eq__"):
        return truth(m, m.call(method, [right]))
    left, right = plain(left), plain(right)
    if isinstance(left, Object) and isinstance(right, Object):
        if left.fields is right.fields or left.entry or left.cls != right.cls:
            return left.fields is right.fields
        return m.guess(m.unknown())
    if isinstance(left, (tuple, list)) and type(left) is type(right):
        return len(left) == len(right) and all(
            equal(m, *pair) for pair in zip(left, right, strict=True)
        )
    if isinstance(left, Table) and isinstance(right, Table):
        if left.is_set and right.is_set and left.is_definite and right.is_definite:
            return left.entries.keys() == right.entries.keys()
        are_filled = left.entries and right.entries
        return m.guess(m.unknown()) if are_filled else left.entries == right.entries
    if isinstance(left, External) != isinstance(right, External) and None not in (left, right):
        is_class = builtin_class(left) or builtin_class(right) or first_of(Type, (left, right))
        return False if is_class else m.guess(m.unknown())
    return bool(left == right)


def _input_equals(m: State, value: Input, other: Value, negated: bool) -> bool:
    if isinstance(other, Input):
        return value == other or m.guess(m.unknown())
    if other is None or (
        other is not False and plain(other) in (0, "", [], ()) and not isinstance(other, Object)
    ):
        return not _is_set(m, value, not negated)
    if is_equal := matches(m, value, "==", other):
        m.path.equals[value] = other
    return is_equal


def ordered(m: State, symbol: str, left: Value, right: Value) -> bool:
    m.spend()
    if unknown := first_of(Unknown, (left, right)):
        return m.guess(m.unknown(unknown))
    if isinstance(right, Input) and not isinstance(left, Input):
        return ordered(m, _MIRRORED[symbol], right, left)
    if isinstance(left, Input):
        return _input_exceeds(m, symbol, left, right)
    if isinstance(left, External) or isinstance(right, External):
        return m.guess(m.unknown())
    for candidate in (symbol, _NEGATED[symbol]):
        for name, a, b in ((candidate, left, right), (_MIRRORED[candidate], right, left)):
            if method := special(m, a, _METHODS[name]):
                return truth(m, m.call(method, [b])) == (candidate == symbol)
    left, right = plain(left), plain(right)
    if isinstance(left, tuple | list) and type(left) is type(right):
        differing = (pair for pair in zip(left, right, strict=False) if not equal(m, *pair))
        return ordered(m, symbol, *next(differing, (len(left), len(right))))
    if isinstance(left, Object) and isinstance(right, Object) and "ordinal" in left.fields:
        left, right = left.fields["ordinal"], right.fields.get("ordinal")
    if not (is_scalar(left) and is_scalar(right)):
        m.give_up()
    try:
        return bool(ORDERS[symbol](left, right))
    except TypeError:
        m.throw("TypeError")


def _input_exceeds(m: State, symbol: str, value: Input, bound: Value) -> bool:
    """Passing a threshold is a match. Staying under one is what an unremarkable input does."""
    is_above = symbol[0] == ">"
    question = (value, symbol if is_above else _NEGATED[symbol], key_of(m, bound))
    is_threshold = isinstance(bound, int | float) and (bound > 0 or (symbol, bound) == (">", 0))
    is_match = (
        is_above and is_threshold and value.name != "len" and not mentions_doubt(m, value.name)
    )
    return m.ask("match" if is_match else "open", question, bound) == is_above


def contains(m: State, container: Value, item: Value) -> bool:
    if isinstance(container, str) and isinstance(item, str):
        return item in container
    if method := special(m, container, "__contains__"):
        return truth(m, m.call(method, [item]))
    container = plain(container)
    if isinstance(container, Table):
        return find(m, container, item) is not MISSING
    if isinstance(container, Input) and not isinstance(item, Input | Unknown):
        is_blank = isinstance(item, str) and len(item.strip()) < 2 and not item.isupper()
        return matches(m, container, "has", item, is_broad=is_blank)
    if isinstance(container, str) and isinstance(plain(item), str):
        return plain(item) in container
    if isinstance(container, str) and isinstance(item, Input):
        return matches(m, item, "within", container)
    if isinstance(container, str | Input | Unknown | External):
        return m.guess(m.unknown(container, item))
    return any(equal(m, item, candidate) for candidate in iterate(m, container))


def find(m: State, table: Table, key: Value) -> Value:
    """The value under a key, or `MISSING`."""
    entry = table.entries.get(key_of(m, key))
    is_open = entry is None and not (table.is_definite and is_definite(key))
    if is_open:
        entry = next((pair for pair in table.entries.values() if equal(m, key, pair[0])), None)
    # A constant that is missing, as from a tally that is still empty, says nothing of the input.
    if is_open or entry:
        m.mark(entry is not None)
    return entry[1] if entry else MISSING


def iterate(m: State, value: Value) -> Iterator[Value]:
    """The items of a value. One item stands for all those of an input or an unknown."""
    if method := special(m, value, "__iter__"):
        value = m.call(method, [])
    value = plain(value)
    if isinstance(value, Input):
        value = [m.item_of(value)]
    elif isinstance(value, Unknown | External):
        whole = value if isinstance(value, Unknown) else m.unknown()
        value = [m.unknown(whole)] if m.guess(whole) else []
    elif isinstance(value, Table):
        value = value.keys()
    elif isinstance(value, Type) and value.members:
        value = [member for name, member in value.members.items() if member.entry == name]
    elif value is None:
        m.throw("TypeError")
    elif not isinstance(value, str | tuple | list | Iterator):
        m.give_up()
    for item in value:
        m.spend()
        yield item

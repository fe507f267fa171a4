"""Tests on values. Each gives None where an opaque value hides the answer."""

import operator
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from rubric_static.analysis import inputs
from rubric_static.analysis.driver import Driver
from rubric_static.analysis.tables import is_definite, key_of
from rubric_static.analysis.values import (
    ORDINAL,
    Code,
    Input,
    Instance,
    Items,
    Known,
    Mutable,
    Native,
    Symbol,
    Table,
    Unknown,
    Value,
    any_number_of,
    is_spread,
    looped_entries,
    plain,
)

ORDERS: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_NEGATED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_UNDERSTOOD = (Known, Mutable, Code)


def some(answers: Iterable[bool | None]) -> bool | None:
    found: bool | None = False
    for answer in answers:
        if answer:
            return True
        found = None if answer is None else found
    return found


def opposite(answer: bool | None) -> bool | None:
    return None if answer is None else not answer


def every(answers: Iterable[bool | None]) -> bool | None:
    return opposite(some(map(opposite, answers)))


def truth(driver: Driver, value: Value, negated: bool = False) -> bool | None:
    if type(value) is Known and type(value.value) is bool:
        return value.value
    value = driver.settle(value)
    if type(value) is Input:
        return inputs.is_set(driver, value, negated)
    if method := driver.special(value, "bool") or driver.special(value, "len"):
        return truth(driver, driver.call(method, []))
    value, emptiable = plain(value), driver.semantics.false_when_empty
    if isinstance(value, Known):
        kind = "text" if isinstance(value.value, str) else "number"
        is_plain = value.value is None or isinstance(value.value, bool) or kind in emptiable
        return bool(value.value) if is_plain else None
    if isinstance(value, Items | Table) and "collection" in emptiable:
        held = value.items if isinstance(value, Items) else (k for k, _ in value.fields.values())
        return some(None if is_spread(item) else True for item in held)
    if isinstance(value, Symbol):
        return value.name in driver.semantics.ancestors or None
    is_traced = isinstance(value, Instance) and "built" not in value.traits
    return True if isinstance(value, _UNDERSTOOD) and not is_traced else None


def holds(driver: Driver, value: Value, negated: bool = False) -> bool:
    answer = truth(driver, value, negated)
    return driver.guess(value, "truth") if answer is None else answer


def decided(driver: Driver, answer: bool | None, *parts: Value) -> bool:
    return driver.guess(driver.boolean(None, *parts)) if answer is None else answer


def is_null(driver: Driver, value: Value) -> bool | None:
    return equal(driver, value, Known(driver.at, None))


def equal(driver: Driver, left: Value, right: Value) -> bool | None:
    driver.spend()
    left, right = driver.settle(left), driver.settle(right)
    if isinstance(left, Known) and isinstance(right, Known):
        return left.value == right.value
    if left is right:
        return None if is_spread(left) else True
    if isinstance(right, Input) and not isinstance(left, Input):
        left, right = right, left
    if isinstance(left, Input):
        if type(right) is Unknown:
            return None
        is_empty = isinstance(right, Items | Table) and truth(driver, right) is False
        return inputs.equals(driver, left, Known(driver.at, "") if is_empty else right)
    if method := driver.special(left, "=="):
        return truth(driver, driver.call(method, [right]))
    return _equal_contents(driver, plain(left), plain(right))


def _equal_contents(driver: Driver, left: Value, right: Value) -> bool | None:
    if isinstance(left, Known) and isinstance(right, Known):
        return left.value == right.value
    if is_definite(driver, left) and is_definite(driver, right) and type(left) is not Items:
        return left == right
    if isinstance(left, Symbol) and left == right:
        return True
    if not (isinstance(left, _UNDERSTOOD) and isinstance(right, _UNDERSTOOD)):
        return None
    if isinstance(left, Items) and isinstance(right, Items):
        is_by_identity = driver.semantics.dictionaries_are_objects
        if is_by_identity or any(map(is_spread, (*left.items, *right.items))):
            return None
        if left.kind != right.kind or len(left.items) != len(right.items):
            return False
        if left.kind == "set":
            return every(contains(driver, right, item) for item in left.items)
        return every(equal(driver, *pair) for pair in zip(left.items, right.items, strict=True))
    if isinstance(left, Table) and isinstance(right, Table):
        is_open = (left.fields and right.fields) or left.loose or right.loose
        return None if is_open else not left.fields and not right.fields
    if isinstance(left, Instance) and isinstance(right, Instance) and "built" in left.traits:
        if left.cls is not right.cls or left.fields is right.fields:
            return left.cls is right.cls
        if "record" in left.traits and left.fields.keys() == right.fields.keys():
            return every(equal(driver, left.fields[key], right.fields[key]) for key in left.fields)
    return None if type(left) is type(right) else False


def identical(driver: Driver, left: Value, right: Value) -> bool | None:
    left, right = driver.settle(left), driver.settle(right)
    if isinstance(left, Known) and isinstance(right, Known):
        return left == right
    if any(isinstance(s, Instance) and {"scalar", "ordinal"} <= s.traits for s in (left, right)):
        return equal(driver, left, right)  # Such an entry is nothing but its value.
    if isinstance(left, _UNDERSTOOD) and isinstance(right, _UNDERSTOOD):
        if type(left) is not type(right):
            return False
        if "built" in getattr(left, "traits", ()):
            return left == right
        if isinstance(left, Items | Table | Native):
            return left is right or None
    return equal(driver, left, right)


def ordered(driver: Driver, symbol: str, left: Value, right: Value) -> bool | None:
    driver.spend()
    left, right = driver.settle(left), driver.settle(right)
    if Unknown in (type(left), type(right)):
        return None
    if isinstance(left, Input):
        driver.may_fail("type", given=left)
        return inputs.exceeds(driver, symbol, left, right)
    if isinstance(right, Input):
        return inputs.exceeds(driver, _MIRRORED[symbol], right, left)
    for written in (symbol, _NEGATED[symbol]) if type(left) is Instance else ():
        for role, one, other in ((written, left, right), (_MIRRORED[written], right, left)):
            if method := driver.special(one, role):
                answer = truth(driver, driver.call(method, [other]))
                return answer if written == symbol else opposite(answer)
    left, right = plain(left), plain(right)
    if isinstance(left, Items) and isinstance(right, Items):
        return _ordered_items(driver, symbol, left, right)
    if isinstance(left, Instance) and isinstance(right, Instance) and "ordinal" in left.traits:
        left, right = left.fields[ORDINAL], right.fields.get(ORDINAL, right)
    if not (isinstance(left, Known) and isinstance(right, Known)):
        return None
    try:
        return bool(ORDERS[symbol](left.value, right.value))
    except TypeError:
        driver.fail("type")
        return None


def _ordered_items(driver: Driver, symbol: str, left: Items, right: Items) -> bool | None:
    if left.kind == "set":
        inner, outer = (left, right) if symbol[0] == "<" else (right, left)
        inside = every(contains(driver, outer, item) for item in inner.items)
        return inside and ("=" in symbol or opposite(equal(driver, left, right)))
    for pair in zip(left.items, right.items, strict=False):
        if not (same := equal(driver, *pair)):
            return same if same is None else ordered(driver, symbol, *pair)
    return bool(ORDERS[symbol](len(left.items), len(right.items)))


def contains(driver: Driver, container: Value, item: Value) -> bool | None:
    container, item = driver.settle(container), driver.settle(item)
    if method := driver.special(container, "contains"):
        return truth(driver, driver.call(method, [item]))
    container, text = plain(container), getattr(plain(item), "value", None)
    if isinstance(container, Known) and isinstance(container.value, str):
        if isinstance(item, Input):
            return inputs.matches(driver, item, "within", container)
        return text in container.value if isinstance(text, str) else None
    if isinstance(container, Input):
        if isinstance(item, Unknown):
            return None
        if isinstance(text, str) and any(text in fixed for fixed in inputs.fixed_texts(container)):
            return True
        is_broad = isinstance(text, str) and len(text.strip()) < 2 and not text.isupper()
        return inputs.matches(driver, container, "has", item, is_broad=is_broad)
    if isinstance(container, Table):
        return some(None if is_spread(k) else same for same, k, _ in _rows(driver, container, item))
    if isinstance(container, Items | Native | Code):
        return some(equal(driver, item, one) for one in iterate(driver, container))
    return None


def _rows(driver: Driver, table: Table, key: Value) -> Iterator[tuple[bool | None, Value, Value]]:
    """The entries that a key may be equal to."""
    if table.kind == "record" and isinstance(key, Known) and type(key.value) is int:
        key = Known(key.span, str(key.value))
    if entry := table.fields.get(key_of(driver, key)):
        yield (None if is_spread(entry[0]) else True), *entry
        return
    is_narrow = is_definite(driver, key)
    if is_narrow and not table.loose:
        return
    for hashed, entry in list(table.fields.items()):
        if not is_narrow or hashed in table.loose:
            same = equal(driver, key, entry[0])
            if same is not False:
                yield same, *entry


def find(driver: Driver, table: Table, key: Value) -> tuple[Value, Value] | None:
    """The entry under a key."""
    key = driver.settle(key)
    for same, stored, value in _rows(driver, table, key):
        if decided(driver, same, key, stored):
            driver.mark(True)
            return stored, value
    # A constant that is missing, as from a tally that is still empty, says nothing of the input.
    if type(key) is Input and table.fields:
        driver.mark(False)
    return None


def iterate(driver: Driver, value: Value) -> Iterator[Value]:
    """The items of a value. One item stands for all those of an input."""
    value = driver.settle(value)
    if method := driver.special(value, "iter"):
        value = driver.settle(driver.call(method, []))
    value = plain(value)
    found: Iterable[Value] | None
    if isinstance(value, Items):
        found = value.items
    elif isinstance(value, Table):
        found = looped_entries(value)
    elif isinstance(value, Input):
        found = [] if inputs.is_blank(driver, value) else [inputs.view(driver, value, "item")]
    elif isinstance(value, Known) and isinstance(value.value, str):
        found = (Known(value.span, letter) for letter in value.value)
    elif isinstance(value, Native) and value.kind == "lazy" and not value.fields:
        driver.write(value, "<started>", Known(value.span, True))
        found = value.data()
    elif (found := driver.entries_of(value)) is None:
        if isinstance(value, Known):
            driver.fail("type")
        found = [any_number_of(driver.unknown(value))]
    for item in found:
        driver.spend()
        yield item

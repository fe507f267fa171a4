"""Models of the functions on lists, tuples and sets."""

from collections.abc import Callable, Iterator
from functools import partial

from rubric_static.analysis import inputs
from rubric_static.analysis.comparisons import (
    contains,
    decided,
    equal,
    every,
    is_null,
    iterate,
    opposite,
    ordered,
    some,
    truth,
)
from rubric_static.analysis.driver import Driver, Model, Unmodelled
from rubric_static.analysis.library.constants import NotFound, typed
from rubric_static.analysis.operators import operate
from rubric_static.analysis.tables import collection, is_definite, key_of, table_of
from rubric_static.analysis.texts import text_of
from rubric_static.analysis.values import (
    Input,
    Items,
    Known,
    Table,
    Value,
    any_number_of,
    is_spread,
)

_LONGEST_RANGE = 25_000


def each(driver: Driver, items: Value, entries: bool = False) -> Iterator[Value]:
    if entries and isinstance(items, Table):
        return (Items(key.span, [key, value], "tuple") for key, value in items.entries)
    return iterate(driver, items)


def known(driver: Driver, items: Value) -> Iterator[Value]:
    for item in iterate(driver, items):
        if is_spread(item):
            raise Unmodelled
        yield item


def applied(driver: Driver, step: Value | None, item: Value) -> Value:
    if step is None or step == Known(driver.at, None):
        return item
    if not is_spread(item):
        at = driver.at
        result = driver.call(step, [item])
        driver.at = at
        return result
    driver.repeatedly(lambda: driver.call(step, [driver.unknown(item)]), item)
    return item


def _test(driver: Driver, step: Value | None, item: Value) -> bool | None:
    answer = truth(driver, applied(driver, step, item))
    return answer if answer is None or step is None else driver.mark(answer)


def _literal(
    driver: Driver, *values: Value, kind: str = "list", without_null: bool = False
) -> Value:
    kept = []
    for value in values:
        is_dropped = without_null and not is_spread(value) and is_null(driver, value)
        kept += [] if is_dropped else [value if is_dropped is False else any_number_of(value)]
    return collection(driver, kept, kind)


def _collect(driver: Driver, items: Value | None = None, kind: str = "list") -> Value:
    if isinstance(items, Input):
        return inputs.view(driver, items, kind)
    return collection(driver, iterate(driver, items) if items else (), kind)


def _length(driver: Driver, value: Value) -> Value:
    value = driver.settle(value)
    if method := driver.special(value, "len"):
        return driver.call(method, [])
    if isinstance(value, Input):
        return inputs.view(driver, value, inputs.LENGTH, name=inputs.LENGTH)
    if (text := text_of(value)) is not None:
        return Known(driver.at, len(text))
    held = list(known(driver, value))
    is_keyed = getattr(value, "kind", "list") not in ("list", "tuple") and len(held) > 1
    if is_keyed and not all(is_definite(driver, item) for item in held):
        raise Unmodelled
    return Known(driver.at, len(held))


def _is_empty(driver: Driver, value: Value, no: bool = False, blank: bool = False) -> Value:
    value = driver.settle(value)
    if isinstance(value, Input):
        return Known(driver.at, inputs.is_set(driver, value, negated=not no) == no)
    if isinstance(value, Known):
        text = str(value.value or "")
        return Known(driver.at, bool(text.strip() if blank else text) == no)
    return Known(driver.at, any(known(driver, value)) == no)


def _map(driver: Driver, items: Value, step: Value, entries: bool = False) -> Value:
    return collection(driver, [applied(driver, step, i) for i in each(driver, items, entries)])


def _flatten(driver: Driver, items: Value, step: Value | None = None) -> Value:
    lists = [applied(driver, step, item) for item in iterate(driver, items)]
    return collection(driver, [item for one in lists for item in iterate(driver, one)])


def _filter(
    driver: Driver, items: Value, step: Value, entries: bool = False, keep: bool = True
) -> Value:
    kept: list[Value] = []
    for item in each(driver, items, entries):
        if (answer := _test(driver, step, item)) is None:
            kept.append(item if is_spread(item) else any_number_of(driver.unknown(item)))
        elif answer == keep:
            kept.append(item)
    if not (entries and isinstance(items, Table)):
        return collection(driver, kept)
    pairs = (list(known(driver, pair)) for pair in kept)
    return table_of(driver, ((key, value) for key, value in pairs))


def _quantified(
    combine: Callable[[Iterator[bool | None]], bool | None],
    driver: Driver,
    items: Value,
    step: Value | None = None,
    entries: bool = False,
) -> Value:
    if step is None and not driver.semantics.false_when_empty:
        raise Unmodelled
    answers = (_test(driver, step, item) for item in each(driver, items, entries))
    return driver.boolean(combine(answers), items)


def _first(
    driver: Driver, items: Value, step: Value | None = None, default: Value | None = None
) -> Value:
    for item in known(driver, items):
        if step is None or decided(driver, _test(driver, step, item), item):
            return item
    if default is None:
        raise NotFound
    return default


def _distinct(driver: Driver, items: Value, key: Value | None = None) -> Value:
    kept: dict[object, Value] = {}
    for item in iterate(driver, items):
        kept.setdefault(key_of(driver, applied(driver, key, item)), item)
    return collection(driver, kept.values())


def _reduce(driver: Driver, items: Value, step: Value, start: Value | None = None) -> Value:
    for item in list(known(driver, items)):
        start = driver.call(step, [start, item]) if start else item
    if start is None:
        raise NotFound
    return start


def _sum(driver: Driver, items: Value, start: Value | None = None) -> Value:
    return operate(
        driver, "+", [Known(driver.at, 0) if start is None else start, *known(driver, items)]
    )


def _range(driver: Driver, *bounds: Value) -> Value:
    numbers = [typed(driver, bound, int) for bound in bounds]
    if not 1 <= len(numbers) <= 3 or numbers[2:] == [0] or range(*numbers)[_LONGEST_RANGE:]:
        raise Unmodelled
    driver.spend(len(range(*numbers)) // 10)
    return Items(driver.at, [Known(driver.at, number) for number in range(*numbers)])


def _enumerate(driver: Driver, items: Value, start: Value | None = None) -> Value:
    numbered = enumerate(known(driver, items), typed(driver, start, int) if start else 0)
    pairs = (Items(item.span, [Known(item.span, at), item], "tuple") for at, item in numbered)
    return collection(driver, pairs)


def _zip(driver: Driver, *lists: Value, strict: Value | None = None) -> Value:
    driver.may_fail(*["value"] if strict else [])
    rows = zip(*(known(driver, one) for one in lists), strict=False)
    return collection(driver, (Items(driver.at, list(row), "tuple") for row in rows))


def index_of(driver: Driver, items: Value, wanted: Value, missing: int | None = None) -> Value:
    for position, item in enumerate(known(driver, items)):
        if decided(driver, equal(driver, item, wanted), item, wanted):
            return Known(driver.at, position)
    if missing is None:
        raise NotFound
    return Known(driver.at, missing)


def _counted(driver: Driver, answers: list[bool | None]) -> Value:
    return driver.unknown() if None in answers else Known(driver.at, sum(map(bool, answers)))


def _set_operator(driver: Driver, left: Value, right: Value, symbol: str) -> Value:
    other = right if isinstance(right, Input) else _collect(driver, right, "set")
    return operate(driver, symbol, [left, other])


MODELS: dict[str, Model] = {
    "all": partial(_quantified, every),
    "any": partial(_quantified, some),
    "none": partial(_quantified, lambda answers: opposite(some(answers))),
    "bisect": lambda driver, items, value, order: _counted(
        driver, [ordered(driver, order, value, bound) for bound in known(driver, items)]
    ),
    "chain": lambda driver, *lists: _flatten(driver, Items(driver.at, lists)),
    "collect": _collect,
    "contains": lambda driver, items, item: driver.boolean(contains(driver, items, item), item),
    "count": lambda driver, items, wanted: _counted(
        driver, [equal(driver, item, wanted) for item in known(driver, items)]
    ),
    "disjoint": lambda driver, left, right: operate(
        driver, "not", [_set_operator(driver, left, right, "&")]
    ),
    "distinct": _distinct,
    "enumerate": _enumerate,
    "filter": _filter,
    "first": _first,
    "flatten": _flatten,
    "for_each": _map,
    "index": index_of,
    "is_empty": _is_empty,
    "length": _length,
    "literal": _literal,
    "map": _map,
    "range": _range,
    "reduce": _reduce,
    "reversed": lambda driver, items: collection(driver, list(iterate(driver, items))[::-1]),
    "set_operator": _set_operator,
    "sum": _sum,
    "zip": _zip,
}

"""Models of the functions on lists, tuples and sets."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from rubric_static.analysis import inputs
from rubric_static.analysis.comparisons import (
    contains,
    decided,
    equal,
    every,
    holds,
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
    Unknown,
    Value,
    any_number_of,
    is_spread,
    plain,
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


def _applied(driver: Driver, step: Value | None, item: Value) -> Value:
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
    answer = truth(driver, _applied(driver, step, item))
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
    return collection(driver, [_applied(driver, step, i) for i in each(driver, items, entries)])


def _flatten(driver: Driver, items: Value, step: Value | None = None) -> Value:
    lists = [_applied(driver, step, item) for item in iterate(driver, items)]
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


def _best(
    driver: Driver,
    items: Value,
    key: Value | None = None,
    default: Value | None = None,
    *,
    order: str,
) -> Value:
    ranked = [(_applied(driver, key, item), item) for item in known(driver, items)]
    if key is None and any(isinstance(rank, Unknown) for rank, _ in ranked):
        return _bounded(driver, [item for _, item in ranked])
    best = None
    for rank, item in ranked:
        if best is None or decided(driver, ordered(driver, order, rank, best[0]), rank, best[0]):
            best = rank, item
    if best is None and default is None:
        raise NotFound
    return best[1] if best else default or driver.absent()


def _bounded(driver: Driver, values: list[Value]) -> Value:
    """A number from the input is still that when it is kept within limits."""
    given = [value for value in values if not isinstance(value, Known)]
    if len(values) == 1:
        return values[0]
    if len(given) == 1 and isinstance(given[0], Input):
        return inputs.part(driver, given[0], given[0].name, driver.at)
    return driver.unknown(*values)


def _extreme(driver: Driver, *values: Value, order: str, **named: Value) -> Value:
    if not named.keys() <= {"key", "default"}:
        raise Unmodelled
    items = values[0] if len(values) == 1 else Items(driver.at, values)
    return _best(driver, items, named.get("key"), named.get("default"), order=order)


def in_order(
    driver: Driver, items: Value, key: Value | None = None, reverse: Value | None = None
) -> list[Value]:
    """A stable merge by bisection, since any comparison may fork the path."""
    symbol = ">" if reverse and holds(driver, reverse) else "<"
    done: list[tuple[Value, Value]] = []
    for item in list(known(driver, items)):
        rank, low, high = _applied(driver, key, item), 0, len(done)
        while low < high:
            middle = (low + high) // 2
            if (is_before := ordered(driver, symbol, rank, done[middle][0])) is None:
                raise Unmodelled
            low, high = (low, middle) if is_before else (middle + 1, high)
        done.insert(low, (rank, item))
    return [item for _, item in done]


def _sorted(
    driver: Driver, items: Value, key: Value | None = None, reverse: Value | None = None
) -> Value:
    return collection(driver, in_order(driver, items, key, reverse))


def _distinct(driver: Driver, items: Value, key: Value | None = None) -> Value:
    kept: dict[object, Value] = {}
    for item in iterate(driver, items):
        kept.setdefault(key_of(driver, _applied(driver, key, item)), item)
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
    rows = zip(*(known(driver, one) for one in lists), strict=False)
    return collection(driver, (Items(driver.at, list(row), "tuple") for row in rows))


def _index(driver: Driver, items: Value, wanted: Value) -> Value:
    for position, item in enumerate(known(driver, items)):
        if decided(driver, equal(driver, item, wanted), item, wanted):
            return Known(driver.at, position)
    raise NotFound


def _counted(driver: Driver, answers: list[bool | None]) -> Value:
    return driver.unknown() if None in answers else Known(driver.at, sum(map(bool, answers)))


def _own(driver: Driver, items: Value) -> Items:
    items = plain(driver.settle(items))
    if not isinstance(items, Items):
        raise Unmodelled
    return items


def _extend(driver: Driver, items: Value, more: Value) -> Value:
    whole, added = _own(driver, items), list(iterate(driver, more))
    if whole.kind == "set":
        driver.spend(len(whole.items) // 10)
        held = {key_of(driver, item) for item in whole.items}
        added = [v for k, v in {key_of(driver, v): v for v in added}.items() if k not in held]
    driver.splice(whole, len(whole.items), added)
    return _changed(driver)


def _changed(driver: Driver) -> Value:
    return driver.absent() if driver.semantics.changes_give_null else driver.unknown()


def _edit(driver: Driver, items: Value, *arguments: Value, host: Callable[..., Any]) -> Value:
    whole = _own(driver, items)
    edited = list(known(driver, whole))
    if whole.kind == "set" and len(edited) > 1:
        raise Unmodelled
    try:
        result = host(edited, *(typed(driver, a, int) for a in arguments[:1]), *arguments[1:])
    except IndexError:
        raise NotFound from None
    except (TypeError, OverflowError):
        raise Unmodelled from None
    driver.splice(whole, 0, edited)
    return result or _changed(driver)


def _remove(driver: Driver, items: Value, wanted: Value) -> Value:
    whole = _own(driver, items)
    position = typed(driver, _index(driver, whole, wanted), int)
    driver.splice(whole, position, list(whole.items[position + 1 :]))
    return _changed(driver)


def _sort(
    driver: Driver,
    items: Value,
    *more: Value,
    key: Value | None = None,
    reverse: Value | None = None,
) -> Value:
    """Sorts in place, with any further items put in."""
    whole = _own(driver, items)
    driver.splice(whole, 0, in_order(driver, Items(driver.at, [*whole.items, *more]), key, reverse))
    return _changed(driver)


def _set_operator(driver: Driver, left: Value, right: Value, symbol: str) -> Value:
    other = right if isinstance(right, Input) else _collect(driver, right, "set")
    return operate(driver, symbol, [left, other])


MODELS: dict[str, Model] = {
    "all": partial(_quantified, every),
    "any": partial(_quantified, some),
    "none": partial(_quantified, lambda answers: opposite(some(answers))),
    "append": lambda driver, items, *more: _extend(driver, items, Items(driver.at, more)),
    "best": _best,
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
    "edit": _edit,
    "enumerate": _enumerate,
    "extend": _extend,
    "extreme": _extreme,
    "filter": _filter,
    "first": _first,
    "flatten": _flatten,
    "for_each": _map,
    "index": _index,
    "is_empty": _is_empty,
    "length": _length,
    "literal": _literal,
    "map": _map,
    "range": _range,
    "reduce": _reduce,
    "remove": _remove,
    "reversed": lambda driver, items: collection(driver, list(iterate(driver, items))[::-1]),
    "set_operator": _set_operator,
    "sort": _sort,
    "sorted": _sorted,
    "sum": _sum,
    "zip": _zip,
}

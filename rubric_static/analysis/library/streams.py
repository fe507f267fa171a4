"""Models of Java's streams, optionals and collection factories."""

from collections.abc import Callable, Iterator

from rubric_static.analysis.comparisons import decided, holds, is_null, iterate
from rubric_static.analysis.driver import Driver, Model, Thrown, Unmodelled
from rubric_static.analysis.library import edits, mappings, regexes, strings
from rubric_static.analysis.library.constants import NotFound
from rubric_static.analysis.library.sequences import applied, each, known
from rubric_static.analysis.tables import collection
from rubric_static.analysis.values import (
    Input,
    Items,
    Known,
    Native,
    Table,
    Unknown,
    Value,
    any_number_of,
    is_spread,
)

_COLLECTORS = {"toList": "list", "toSet": "set"}


def _kept(driver: Driver, items: Value, step: Value) -> Value:
    """An item is tested only when the next one is asked for, so a first match ends the search."""

    def passing() -> Iterator[Value]:
        for item in iterate(driver, items):
            answer = applied(driver, step, item)
            if type(answer) is Unknown:
                yield item if is_spread(item) else any_number_of(driver.unknown(item, answer))
            elif driver.mark(holds(driver, answer)):
                yield item

    return _stream(driver, items, passing)


def _mapped(driver: Driver, items: Value, step: Value) -> Value:
    return _stream(
        driver, items, lambda: (applied(driver, step, i) for i in iterate(driver, items))
    )


def _stream(driver: Driver, source: Value, produce: Callable[[], Iterator[Value]]) -> Value:
    if type(driver.settle(source)) is Unknown:
        raise Unmodelled
    return Native(driver.at, "lazy", produce)


def _gathered(driver: Driver, items: Value, collector: Value) -> Value:
    name = getattr(collector, "origin", "") or getattr(collector, "name", "")
    found = list(iterate(driver, items))
    if kind := _COLLECTORS.get(name.rpartition("Collectors.")[2]):
        return collection(driver, found, kind)
    return driver.unknown(*found, collector)


def _matcher(driver: Driver, matcher: Items, how: str) -> Value:
    """Of a pattern and a text. Only its first search starts at the start."""
    held = list(known(driver, matcher))
    if len(held) != 2:
        raise Unmodelled
    driver.splice(matcher, 0, [])
    return regexes.MODELS["search"](driver, *held, how=how, boolean=True)


def _equals_any_case(driver: Driver, left: Value, right: Value) -> Value:
    if isinstance(right, Input):
        left, right = right, left
    if right == Known(driver.at, None):
        return driver.boolean(False)
    return strings.MODELS["equals"](driver, left, right, Known(driver.at, True))


def _optional(driver: Driver, value: Value | None = None) -> Value:
    is_empty = value is None or decided(driver, is_null(driver, value), value)
    return Items(driver.at, [] if is_empty or value is None else [value], "optional")


def _head(driver: Driver, items: Value) -> Value:
    first = next(known(driver, items), None)
    return Items(driver.at, [first] if first else [], "optional")


def _or_else(
    driver: Driver, held: Value, default: Value | None = None, otherwise: Value | None = None
) -> Value:
    if first := next(known(driver, held), default):
        return first
    if otherwise is None:
        raise NotFound
    return driver.call(otherwise, [])


def _or_throw(driver: Driver, held: Value, error: Value | None = None) -> Value:
    if first := next(known(driver, held), None):
        return first
    if error is None:
        raise NotFound
    raise Thrown(driver.call(error, []), driver.at)


def _then(driver: Driver, held: Value, step: Value, how: str) -> Value:
    first = next(known(driver, held), None)
    if how == "or":
        return held if first else driver.call(step, [])
    if first is None:
        return held
    result = driver.call(step, [first])
    if how == "filter":
        return held if driver.mark(holds(driver, result)) else _optional(driver)
    return _optional(driver, result) if how == "map" else result


def _listed(driver: Driver, *values: Value, kind: str = "list") -> Value:
    """One argument alone may be an array, which stands for its items."""
    if len(values) == 1 and isinstance(driver.settle(values[0]), Items | Unknown):
        raise Unmodelled
    return collection(driver, values, kind)


def _copied(driver: Driver, source: Value | None = None, *, kind: str) -> Value:
    """A constructor, which takes either what to copy or a capacity."""
    given = [] if source is None or isinstance(source, Known) else [source]
    if kind == "table":
        return mappings.MODELS["mapping"](driver, *given)
    return collection(driver, iterate(driver, given[0]) if given else (), kind)


def _alternating(driver: Driver, *values: Value) -> Value:
    pairs = zip(values[::2], values[1::2], strict=False)
    return mappings.MODELS["pairs"](driver, *(Items(driver.at, pair, "tuple") for pair in pairs))


def _for_each_entry(driver: Driver, table: Value, step: Value) -> Value:
    if not isinstance(table, Table) or table.loose:
        raise Unmodelled
    for pair in list(each(driver, table, entries=True)):
        driver.call(step, list(iterate(driver, pair)))
    return driver.absent()


MODELS: dict[str, Model] = {
    "add": lambda driver, items, item: edits.MODELS["append"](driver, items, item),
    "alternating": _alternating,
    "apply": lambda driver, step, *given: driver.call(step, given),
    "copied": _copied,
    "equals_any_case": _equals_any_case,
    "for_each_entry": _for_each_entry,
    "gathered": _gathered,
    "head": _head,
    "kept": _kept,
    "listed": _listed,
    "mapped": _mapped,
    "matcher": _matcher,
    "optional": _optional,
    "or_else": _or_else,
    "or_throw": _or_throw,
    "then": _then,
}

"""Models of the functions on mappings."""

from collections.abc import Iterator

from rubric_static.analysis import inputs
from rubric_static.analysis.comparisons import find, iterate
from rubric_static.analysis.driver import Driver, Model, Unmodelled
from rubric_static.analysis.library.constants import NotFound, typed
from rubric_static.analysis.library.ordering import in_order
from rubric_static.analysis.library.sequences import each, known
from rubric_static.analysis.operators import operate, store_item, subscript
from rubric_static.analysis.tables import collection, copied, key_of, table_of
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
    plain,
)

_DEEPEST_COPY = 8


def _own(driver: Driver, table: Value) -> Table:
    table = plain(driver.settle(table))
    if not isinstance(table, Table):
        raise Unmodelled
    return table


def pairs_of(driver: Driver, source: Value) -> Iterator[tuple[Value, Value]]:
    """The entries of a mapping or of a list of pairs. An opaque run of them has a spread key."""
    source = driver.settle(source)
    for pair in [source] if isinstance(source, Unknown) else each(driver, source, entries=True):
        both = [] if isinstance(pair, Unknown) else list(iterate(driver, pair))
        if len(both) == 2:
            yield both[0], both[1]
        else:
            yield any_number_of(driver.unknown(pair)), driver.unknown(pair)


def fill(driver: Driver, table: Table, source: Value) -> None:
    for key, value in pairs_of(driver, source):
        if is_spread(key):
            # It may replace any entry.
            for hashed, (stored, _) in list(table.fields.items()):
                driver.write(table, hashed, (stored, value))
            driver.write(table, key_of(driver, key), (key, value))
            table.loose.add(key_of(driver, key))
        else:
            store_item(driver, table, key, value)


def _update(driver: Driver, table: Value, /, *sources: Value, **named: Value) -> Value:
    extra = table_of(driver, ((Known(driver.at, name), value) for name, value in named.items()))
    for source in (*sources, extra):
        fill(driver, _own(driver, table), source)
    return driver.absent()


def _mapping(driver: Driver, /, *sources: Value, **named: Value) -> Value:
    if sources and isinstance(sources[0], Input) and not named:
        return sources[0]
    _update(driver, table := Table(driver.at), *sources, **named)
    return table


def _paired_mapping(driver: Driver, source: Value | None = None) -> Value:
    _update(driver, table := Table(driver.at, kind="pairs"), *filter(None, [source]))
    return table


def _default_mapping(
    driver: Driver, default: Value | None = None, /, *sources: Value, **named: Value
) -> Value:
    _update(driver, table := Table(driver.at, default=default), *sources, **named)
    return table


def _counter(driver: Driver, items: Value | None = None) -> Value:
    counts = Table(driver.at, kind="counter")
    if isinstance(items, Table):
        fill(driver, counts, items)
    elif items:
        for item in list(known(driver, items)):
            more = operate(driver, "+", [subscript(driver, counts, item), Known(driver.at, 1)])
            store_item(driver, counts, item, more)
    return counts


def _most_common(driver: Driver, counts: Value, most: Value | None = None) -> Value:
    by_count = Native(driver.at, "function", lambda given, _: given[0].items[1])
    ranked = in_order(driver, _entries(driver, counts), by_count, Known(driver.at, True))
    return collection(driver, ranked[: typed(driver, most, int)] if most else ranked)


def _get(
    driver: Driver,
    table: Value,
    key: Value,
    default: Value | None = None,
    otherwise: Value | None = None,
) -> Value:
    if isinstance(table, Input) and type(key) is not Unknown and otherwise is None:
        return inputs.part_or_default(driver, table, key, default)
    if entry := find(driver, _own(driver, table), key):
        return entry[1]
    if otherwise:
        return driver.call(otherwise, [])
    if default is None:
        raise NotFound
    return default


def _take(driver: Driver, table: Value, key: Value, default: Value | None = None) -> Value:
    own = _own(driver, table)
    if entry := find(driver, own, key):
        if is_spread(entry[0]):
            raise Unmodelled
        driver.write(own, key_of(driver, entry[0]), None)
        return entry[1]
    if default is None:
        raise NotFound
    return default


def _get_or_put(driver: Driver, table: Value, key: Value, default: Value | None = None) -> Value:
    found = _get(driver, table, key, default or driver.absent())
    store_item(driver, table, key, found)
    return found


def _put(driver: Driver, table: Value, key: Value, value: Value) -> Value:
    store_item(driver, _own(driver, table), key, value)
    return driver.unknown(table)


def _entries(driver: Driver, table: Value) -> Value:
    pairs = (
        key if is_spread(key) else Items(key.span, [key, value], "tuple")
        for key, value in _own(driver, table).entries
    )
    return collection(driver, pairs)


def _values(driver: Driver, table: Value) -> Value:
    entries = _own(driver, table).entries
    return collection(driver, (key if is_spread(key) else value for key, value in entries))


def _from_keys(driver: Driver, keys: Value, value: Value | None = None) -> Value:
    return table_of(driver, ((key, value or driver.absent()) for key in known(driver, keys)))


def _copy(driver: Driver, value: Value, deep: bool = False) -> Value:
    return copied(driver, driver.settle(value), _DEEPEST_COPY if deep else 1)


MODELS: dict[str, Model] = {
    "component": lambda driver, items, position: subscript(
        driver, items, Known(driver.at, position)
    ),
    "copy": _copy,
    "counter": _counter,
    "default_mapping": _default_mapping,
    "entries": _entries,
    "from_keys": _from_keys,
    "get": _get,
    "get_or_put": _get_or_put,
    "item": subscript,
    "keys": lambda driver, table: collection(
        driver, (k for k, _ in _own(driver, table).entries), "set"
    ),
    "mapping": _mapping,
    "most_common": _most_common,
    "operator": lambda driver, left, right, symbol: operate(driver, symbol, [left, right]),
    "paired_mapping": _paired_mapping,
    "pairs": lambda driver, *pairs: _mapping(driver, Items(driver.at, pairs)),
    "put": _put,
    "take": _take,
    "update": _update,
    "values": _values,
}

"""Builds mappings and sets, whose keys may be any value."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from types import MethodType

from rubric_static.analysis.driver import Driver
from rubric_static.analysis.values import (
    Choice,
    Code,
    Input,
    Instance,
    Items,
    Known,
    Symbol,
    Table,
    Unknown,
    Value,
    items,
    plain,
    tick,
)
from rubric_static.facts.code import Parameter


def key_of(driver: Driver, value: Value) -> Hashable:
    """Something hashable that is equal for values that are known to be equal."""
    value = plain(value)
    if isinstance(value, Known):
        return value.value
    if type(value) is Items:
        driver.spend(len(value.items))
        return tuple(key_of(driver, item) for item in value.items)
    # A bound method hashes and compares by the identity of its receiver, and does so quickly.
    return MethodType(id, value) if type(value) in (Unknown, Choice) else value


def is_definite(driver: Driver, value: Value) -> bool:
    """Whether it differs from every definite value that has another key."""
    value = plain(value)
    if isinstance(value, Known | Code) or getattr(value, "kind", "") == "identity":
        return True
    if isinstance(value, Instance):
        is_unique = "built" in value.traits and value.traits.isdisjoint(("record", "equality"))
        return is_unique or value.entry is not None or value.cls.kind == "object"
    if isinstance(value, Symbol):
        return value.name in driver.semantics.ancestors and "." not in value.name
    driver.spend()
    return isinstance(value, Items) and all(is_definite(driver, item) for item in value.items)


def put(driver: Driver, table: Table, key: Value, value: Value) -> None:
    """Sets an entry whose key is equal to no other, or is the same as one."""
    if table.kind == "record" and isinstance(key, Known) and type(key.value) is int:
        key = Known(key.span, str(key.value))
    hashed = key_of(driver, key)
    driver.write(table, hashed, (key, value))
    if type(key) is not Known and not is_definite(driver, key):
        table.loose.add(hashed)


def table_of(
    driver: Driver,
    pairs: Iterable[tuple[Value, Value]],
    kind: str = "table",
    default: Value | None = None,
) -> Table:
    table = Table(driver.at, kind=kind, default=default)
    for key, value in pairs:
        put(driver, table, key, value)
    return table


def collection(driver: Driver, values: Iterable[Value], kind: str = "list") -> Value:
    if kind != "set":
        return items(driver.at, values, kind)
    distinct = {key_of(driver, value): value for value in values}
    return items(driver.at, distinct.values(), kind)


def gathered(
    driver: Driver, parameter: Parameter, values: Iterable[Value], kind: str = "list"
) -> Value:
    """What a variadic parameter holds."""
    given = list(values)
    is_one = len(given) == 1 and parameter.type and driver.semantics.arrays_spread
    if is_one and isinstance(given[0], Items | Unknown):
        return driver.unknown(*given)
    return items(parameter.span, given, kind)


def copied(driver: Driver, value: Value, depth: int = 1) -> Value:
    """A copy that shares nothing down to the depth."""
    if not depth or type(value) not in (Items, Table, Instance):
        return driver.path.pinned.get(value, value) if type(value) is Input else value
    if isinstance(value, Items):
        driver.spend(len(value.items) // 4)
        return Items(value.span, [copied(driver, i, depth - 1) for i in value.items], value.kind)
    if isinstance(value, Table):
        driver.spend(len(value.fields) // 4)
        entries = {at: (key, copied(driver, v, depth - 1)) for at, (key, v) in value.fields.items()}
        return Table(value.span, entries, value.kind, value.default, set(value.loose))
    assert isinstance(value, Instance)
    if value.entry or value.cls.kind == "object":
        return value
    driver.spend()
    fields = {name: copied(driver, part, depth - 1) for name, part in value.fields.items()}
    return replace(value, fields=fields, born=tick())

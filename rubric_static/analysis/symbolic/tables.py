"""Builds mappings and sets, whose keys may be any value on a path."""

from collections.abc import Hashable
from typing import Any, cast

from rubric_static.analysis.symbolic.state import State
from rubric_static.analysis.symbolic.values import (
    Closure,
    Object,
    Table,
    Type,
    Value,
    builtin_class,
    is_scalar,
    plain,
)
from rubric_static.graphs.symbols import External


def key_of(m: State, value: Value) -> Hashable:
    """Something hashable that is equal for equal values."""
    if is_scalar(value):
        return cast(Hashable, value)
    m.spend()
    value = plain(value)
    if isinstance(value, (tuple, list)):
        return tuple(key_of(m, item) for item in value)
    if isinstance(value, Object):
        return (value.cls, value.entry) if value.entry else value
    return cast(Hashable, value)


def is_definite(value: Value) -> bool:
    value = plain(value)
    if isinstance(value, tuple):
        return all(map(is_definite, value))
    if isinstance(value, External):
        return builtin_class(value) is not None
    return (
        is_scalar(value) or isinstance(value, Type | Closure) or bool(getattr(value, "entry", ""))
    )


def put(m: State, table: Table, key: Value, value: Value = None) -> None:
    m.changing(table.entries)[key_of(m, key)] = (key, value)
    table.is_definite &= is_definite(key)


def table_of(m: State, pairs: Any, *, is_set: bool = False) -> Table:
    table = Table(is_set=is_set)
    for key, value in pairs:
        put(m, table, key, value)
    return table


def set_of(m: State, items: Any) -> Table:
    return table_of(m, ((item, None) for item in items), is_set=True)

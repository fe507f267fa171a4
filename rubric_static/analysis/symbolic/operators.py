"""Arithmetic and subscripts."""

from rubric_static.analysis.symbolic.matching import contains, find, iterate, special
from rubric_static.analysis.symbolic.state import State
from rubric_static.analysis.symbolic.tables import key_of, put, set_of, table_of
from rubric_static.analysis.symbolic.texts import with_percent
from rubric_static.analysis.symbolic.values import (
    MISSING,
    Input,
    Table,
    Type,
    Unknown,
    Value,
    first_of,
    is_scalar,
    plain,
)
from rubric_static.analysis.tracing import operators
from rubric_static.analysis.tracing.values import Known
from rubric_static.graphs.symbols import External


def combine(m: State, symbol: str, left: Value, right: Value) -> Value:
    if symbol == "%" and isinstance(left, str):
        return with_percent(m, left, right)
    left, right = plain(left), plain(right)
    if first_of(Unknown, (left, right)):
        return m.unknown(left, right)
    if symbol in ("&", "-", "|") and (table := first_of(Table, (left, right))):
        return _combined_tables(m, symbol, left, right, table.is_set)
    if given := first_of(Input, (left, right)):
        return m.part_of(given, given.name, symbol, key_of(m, (left, right)))
    if symbol == "+" and isinstance(left, list | tuple) and type(left) is type(right):
        return m.sized(type(left)([*left, *right]))
    if symbol == "|" and all(isinstance(side, Type | External | tuple) for side in (left, right)):
        return (left, right)
    if is_scalar(left) and is_scalar(right):
        folded = operators.binary(symbol, Known(m.at, left), Known(m.at, right), m.at)
        if isinstance(folded, Known):
            return m.sized(folded.value)
    is_mixed = isinstance(left, str) != isinstance(right, str)
    is_error = symbol == "+" and is_mixed and not first_of(External, (left, right))
    if is_error and m.at.source.language == "python":
        m.give_up()
    return m.unknown(left, right)


def _combined_tables(m: State, symbol: str, left: Value, right: Value, is_set: bool) -> Value:
    if symbol == "&":
        listed, other = (right, left) if isinstance(left, Input) else (left, right)
        return set_of(m, [key for key in iterate(m, listed) if m.mark(contains(m, other, key))])
    if not (isinstance(left, Table) and isinstance(right, Table)):
        return m.unknown(left, right)
    if symbol == "-":
        return set_of(m, [key for key in iterate(m, left) if not contains(m, right, key)])
    return table_of(m, [*left.entries.values(), *right.entries.values()], is_set=is_set)


def subscript(m: State, container: Value, key: Value) -> Value:
    if method := special(m, container, "__getitem__"):
        return m.call(method, [key])
    container = plain(container)
    if isinstance(container, Type) and container.members:
        container = table_of(m, container.members.items())
    if isinstance(container, Table):
        if (found := find(m, container, key)) is not MISSING:
            return found
        if container.default is None:
            m.throw("KeyError")
        put(m, container, key, made := m.call(container.default, []))
        return made
    key = plain(key)
    if isinstance(container, Input) and not isinstance(key, Unknown):
        m.path.risks.append(("open", m.at))
        if isinstance(key, slice):
            return m.part_of(container, container.name, repr(key))
        return m.part_of(container, key if isinstance(key, str) else "item", key_of(m, key))
    if isinstance(container, str | list | tuple) and isinstance(key, int | slice):
        try:
            return m.sized(container[key])
        except IndexError:
            m.throw("IndexError")
    if container is None:
        m.throw("TypeError")
    m.path.risks.append(("doubt", m.at))
    return container if isinstance(container, External | Type) else m.unknown(container, key)

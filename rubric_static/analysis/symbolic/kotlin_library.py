"""What Kotlin's collection, text and scope functions give, in terms of Python's."""

from rubric_static.analysis.symbolic import methods, regexes
from rubric_static.analysis.symbolic.matching import contains, equal, find, iterate, truth
from rubric_static.analysis.symbolic.state import State
from rubric_static.analysis.symbolic.tables import set_of, table_of
from rubric_static.analysis.symbolic.texts import as_text
from rubric_static.analysis.symbolic.values import (
    MISSING,
    Arguments,
    Closure,
    Object,
    Table,
    Value,
)
from rubric_static.graphs.symbols import External

_RENAMED = {
    "lowercase": "lower",
    "uppercase": "upper",
    "trim": "strip",
    "startsWith": "startswith",
    "endsWith": "endswith",
}


def call(m: State, name: str, arguments: Arguments) -> Value:
    match name:
        case "listOf" | "arrayOf" | "emptyList":
            return list(arguments)
        case "setOf":
            return set_of(m, arguments)
        case "mapOf" | "emptyMap":
            return table_of(m, arguments)
        case "Pair" | "Triple":
            return tuple(arguments)
        case "Regex":
            return regexes.compiled(m, *arguments)
        case "error" | "TODO":
            m.throw("IllegalStateException" if name == "error" else "NotImplementedError")
        case "run":
            return m.call(arguments[0], [])
    if name.endswith(("Exception", "Error")):
        return Object(External(name), m.at)
    # A lambda handed to an unknown function may return from the function around it.
    return m.give_up() if _has_lambda(arguments) else m.unknown(*arguments)


def method(m: State, owner: Value, name: str, arguments: Arguments) -> Value:
    match name, arguments:
        case "to", [second]:
            return (owner, second)
        case "let", [block]:
            return m.call(block, [owner])
        case "toString", []:
            return as_text(m, owner)
        case "contains" | "containsKey", [item, *_] if not isinstance(item, regexes.Regex):
            return contains(m, owner, item)
        case "equals", [other]:
            return equal(m, owner, other)
        case "containsMatchIn" | "matches", [text] if isinstance(owner, regexes.Regex):
            return truth(
                m, regexes.search(m, owner, "fullmatch" if name == "matches" else "search", text)
            )
        case "get" | "getOrDefault" | "getOrElse" | "getValue", [key, *default] if isinstance(
            owner, Table
        ):
            if (found := find(m, owner, key)) is not MISSING:
                return found
            if name == "getValue":
                m.throw("NoSuchElementException")
            return m.call(default[0], []) if name == "getOrElse" else next(iter(default), None)
        case "any" | "none" | "find" | "firstOrNull" | "first" | "filter", [Closure() as test]:
            items = (
                owner.entries.values()
                if isinstance(owner, Table) and not owner.is_set
                else iterate(m, owner)
            )
            kept = (item for item in items if m.mark(truth(m, m.call(test, [item]))))
            if name == "filter":
                return list(kept)
            first = next(kept, MISSING)
            if name in ("any", "none"):
                return (first is MISSING) == (name == "none")
            if first is MISSING and name == "first":
                m.throw("NoSuchElementException")
            return None if first is MISSING else first
    if name in _RENAMED:
        return methods.method(m, owner, _RENAMED[name], arguments[:1], {})
    m.spoil(owner)
    return m.give_up() if _has_lambda(arguments) else m.unknown(owner, *arguments)


def property_of(m: State, owner: Value, name: str) -> Value:
    if isinstance(owner, Table) and name == "entries":
        return list(owner.entries.values())
    position = {"first": 0, "key": 0, "second": 1, "value": 1, "third": 2}.get(name)
    if isinstance(owner, tuple) and position is not None and position < len(owner):
        return owner[position]
    return m.unknown(owner)


def _has_lambda(arguments: Arguments) -> bool:
    return any(isinstance(argument, Closure) for argument in arguments)

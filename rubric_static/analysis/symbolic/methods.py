"""The methods of text, lists, mappings, sets and patterns, and of an input that may be any."""

from rubric_static.analysis.symbolic import regexes
from rubric_static.analysis.symbolic.matching import (
    contains,
    equal,
    find,
    iterate,
    matches,
    ordered,
    truth,
)
from rubric_static.analysis.symbolic.operators import combine
from rubric_static.analysis.symbolic.state import State
from rubric_static.analysis.symbolic.tables import is_definite, key_of, put, set_of, table_of
from rubric_static.analysis.symbolic.texts import joined, with_braces
from rubric_static.analysis.symbolic.values import (
    MISSING,
    Arguments,
    Input,
    Keywords,
    Native,
    Table,
    Text,
    Unknown,
    Value,
    is_scalar,
    plain,
)

_NORMALISING = frozenset(
    {"lower", "upper", "casefold", "strip", "lstrip", "rstrip", "title", "capitalize"}
)
_PURE_TEXT = _NORMALISING | frozenset(
    {"startswith", "endswith", "split", "rsplit", "splitlines", "partition", "rpartition"}
    | {"removeprefix", "removesuffix", "find", "count", "isdigit", "isalpha", "isspace", "replace"}
)
_PADDING = frozenset({"ljust", "rjust", "center", "zfill"})
_SET_OPERATORS = {"intersection": "&", "union": "|", "difference": "-"}


def method(m: State, owner: Value, name: str, arguments: Arguments, keywords: Keywords) -> Value:
    if isinstance(owner, Input):
        return _of_input(m, owner, name, arguments)
    if isinstance(owner, str) and name == "format":
        return with_braces(m, owner, arguments, keywords)
    if isinstance(owner, str):
        return _of_text(m, owner, name, [plain(value) for value in arguments], keywords)
    if isinstance(owner, regexes.Regex):
        return regexes.method(m, owner, name, arguments, keywords)
    result = MISSING
    if isinstance(owner, Table):
        result = _of_table(m, owner, name, arguments, keywords)
    elif isinstance(owner, list | tuple):
        result = _of_sequence(m, owner, name, arguments, keywords)
    if result is MISSING:
        m.spoil(owner)
        return m.unknown(owner, *arguments)
    return result


def _of_input(m: State, owner: Input, name: str, arguments: Arguments) -> Value:
    if any(isinstance(argument, Unknown) for argument in arguments):
        return m.unknown(owner, *arguments)
    match name, arguments:
        case _ if name in _NORMALISING or name in ("copy", "translate"):
            return owner
        case "startswith" | "endswith", [wanted]:
            options = wanted if isinstance(wanted, tuple) else (wanted,)
            return m.mark(any(matches(m, owner, name, one, is_broad=one == "") for one in options))
        case "find" | "count", [str(wanted)]:
            return int(matches(m, owner, "has", wanted)) - (name == "find")
        case "intersection" | "isdisjoint", [other]:
            common = combine(m, "&", owner, set_of(m, iterate(m, other)))
            return common if name == "intersection" else not common.entries
        case "get", [key, *default]:
            return part_or_default(m, owner, key, *default)
    return m.part_of(owner, name, key_of(m, arguments))


def part_or_default(m: State, owner: Input, key: Value, default: Value = None) -> Value:
    part = m.part_of(owner, key if isinstance(key, str) else "item", key_of(m, key))
    is_blank = not default.entries if isinstance(default, Table) else not default
    if is_blank or isinstance(default, Input) or truth(m, part):
        return part
    return default


def _of_text(m: State, text: str, name: str, arguments: Arguments, keywords: Keywords) -> Value:
    if name == "join":
        items = arguments if isinstance(arguments[0], Input | Unknown) else iterate(m, arguments[0])
        return joined(m, [piece for item in items for piece in (text, plain(item))][1:])
    if name == "translate" and isinstance(arguments[0], Table):
        letters = dict(arguments[0].entries.values())
        if all(isinstance(letter, int | None) for letter in letters.values()):
            return m.sized(text.translate(letters))
    flat = [one for given in arguments for one in (given if isinstance(given, tuple) else (given,))]
    is_pure = name in _PURE_TEXT or (name in _PADDING and arguments[0] in range(1000))
    if not is_pure or not all(map(is_scalar, [*flat, *keywords.values()])):
        return m.unknown(text, *arguments, *keywords.values())
    m.spend(len(text) * (1 + len(arguments[1]) if name == "replace" else 1) // 50)
    result = m.sized(getattr(text, name)(*arguments, **keywords))
    if name in ("startswith", "endswith"):
        m.mark(result)
    return Text.at(result, text.span) if name in _NORMALISING and isinstance(text, Text) else result


def _of_table(m: State, table: Table, name: str, arguments: Arguments, keywords: Keywords) -> Value:
    m.spend(len(table.entries) // 10)
    match name, arguments:
        case "get" | "setdefault" | "pop", [key, *default] if not table.is_set:
            found = find(m, table, key)
            if found is MISSING and name == "pop" and not default:
                m.throw("KeyError")
            if found is MISSING:
                found = default[0] if default else None
                if name == "setdefault":
                    put(m, table, key, found)
            elif name == "pop":
                m.changing(table.entries).pop(key_of(m, key), None)
            return found
        case "keys", []:
            return set_of(m, table.keys())
        case "values", []:
            return [value for _, value in table.entries.values()]
        case "items", []:
            return list(table.entries.values())
        case "copy", []:
            return Table(dict(table.entries), table.is_set, table.default, table.is_definite)
        case "most_common", [] | [int()]:
            by_count = Native(lambda given, _: given[0][1])
            ranked = in_order(m, list(table.entries.values()), by_count, reverse=True)
            return ranked[: arguments[0]] if arguments else ranked
        case "pop", [] if len(table.entries) == 1:
            return m.changing(table.entries).popitem()[1][0]
        case "discard", [item] if table.is_definite and is_definite(item):
            m.changing(table.entries).pop(key_of(m, item), None)
            return None
        case "issubset", [other]:
            return all(contains(m, other, key) for key in iterate(m, table))
        case "add", [item]:
            return put(m, table, item)
        case "update", _ if not any(isinstance(given, Input | Unknown) for given in arguments):
            more = (
                set_of(m, iterate(m, arguments[0]))
                if table.is_set
                else mapping(m, arguments, keywords)
            )
            for key, value in more.entries.values():
                put(m, table, key, value)
            return None
        case "intersection" | "union" | "difference" | "isdisjoint", [other]:
            other = other if isinstance(other, Input | Unknown) else set_of(m, iterate(m, other))
            result = combine(m, _SET_OPERATORS.get(name, "&"), table, other)
            return not truth(m, result) if name == "isdisjoint" else result
    return MISSING


def mapping(m: State, arguments: Arguments, keywords: Keywords) -> Value:
    """What `dict(...)` gives."""
    pairs: list[Value] = []
    for given in arguments:
        if isinstance(given, Input | Unknown):
            return m.unknown(given) if keywords else given
        is_mapping = isinstance(given, Table) and not given.is_set
        pairs += given.entries.values() if is_mapping else map(plain, iterate(m, given))
    return table_of(m, [*pairs, *keywords.items()])


def _of_sequence(
    m: State, items: Value, name: str, arguments: Arguments, keywords: Keywords
) -> Value:
    match name, arguments:
        case "index", [wanted]:
            found = (at for at, item in enumerate(items) if equal(m, item, wanted))
            position = next(found, None)
            return m.throw("ValueError") if position is None else position
        case "count", [wanted]:
            return sum(equal(m, item, wanted) for item in items)
        case "copy", []:
            return m.sized(list(items))
        case "append" | "insert" | "reverse" | "clear" | "pop", _:
            return getattr(m.changing(items), name)(*arguments)
        case "extend", [more]:
            return m.changing(items).extend(list(iterate(m, more)))
        case "sort", []:
            m.changing(items)[:] = in_order(m, items, **keywords)
            return None
    return MISSING


def in_order(m: State, items: Value, key: Value = None, reverse: Value = False) -> list[Value]:
    """A stable insertion sort, since any comparison may fork the path."""
    symbol = ">" if truth(m, reverse) else "<"
    done: list[tuple[Value, Value]] = []
    for item in list(iterate(m, items)):
        rank, position = m.call(key, [item]) if key else item, len(done)
        while position and ordered(m, symbol, rank, done[position - 1][0]):
            position -= 1
        done.insert(position, (rank, item))
    return [item for _, item in done]

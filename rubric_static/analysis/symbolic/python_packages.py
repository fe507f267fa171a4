"""What a few functions of Python's standard library give."""

import re
import string
from collections.abc import Callable
from dataclasses import replace

from rubric_static.analysis.symbolic import matching, methods, regexes, tables
from rubric_static.analysis.symbolic.matching import iterate, ordered
from rubric_static.analysis.symbolic.operators import subscript
from rubric_static.analysis.symbolic.state import State
from rubric_static.analysis.symbolic.subtypes import is_instance, is_subclass
from rubric_static.analysis.symbolic.tables import table_of
from rubric_static.analysis.symbolic.values import (
    Arguments,
    Closure,
    Input,
    Keywords,
    Native,
    Object,
    Table,
    Type,
    Unknown,
    Value,
    is_scalar,
    plain,
)
from rubric_static.graphs.symbols import External

AUTO = External("enum.auto()")
CONSTANTS: dict[str, Value] = {
    "typing.TYPE_CHECKING": False,
    "string.punctuation": string.punctuation,
    "logging.DEBUG": 10,
    "logging.INFO": 20,
    "logging.WARNING": 30,
    "logging.ERROR": 40,
    "logging.CRITICAL": 50,
}


def _reduce(m: State, function: Value, items: Value, *start: Value) -> Value:
    result, *rest = [*start, *iterate(m, items)]
    for item in rest:
        result = m.call(function, [result, item])
    return result


def _counter(m: State, items: Value = ()) -> Value:
    if isinstance(items, Table | Input | Unknown):
        return m.unknown(items)
    counts = Table(default=External("int"))
    for item in iterate(m, items):
        tables.put(m, counts, item, subscript(m, counts, item) + 1)
    return counts


def _replace(m: State, original: Value, /, **changes: Value) -> Value:
    if not isinstance(original, Object):
        return m.unknown(original)
    copy = replace(original, fields=original.fields | changes)
    if finish := matching.special(m, copy, "__post_init__"):
        m.call(finish, [])
    return copy


def as_mapping(m: State, record: Value) -> Value:
    return table_of(m, record.fields.items()) if isinstance(record, Object) else m.unknown(record)


def _fields(m: State, record: Value) -> Value:
    cls = record.cls if isinstance(record, Object) else record
    if not isinstance(cls, Type):
        return m.unknown(record)
    return tuple(Object(External("dataclasses.Field"), m.at, {"name": n}) for n in cls.declared)


def _json(m: State, value: Value, default: Value = None, cls: Value = None, **_: Value) -> Value:
    pending = [] if default or cls else [value]
    while pending:
        m.spend()
        item = plain(pending.pop())
        if isinstance(item, Object):
            m.throw("TypeError")
        if isinstance(item, Table | list | tuple):
            pending += item.entries.values() if isinstance(item, Table) else item
    return m.unknown(value)


def _defaultdict(m: State, default: Value = None, /, *given: Value, **named: Value) -> Value:
    table = methods.mapping(m, list(given), named)
    return replace(table, default=default) if isinstance(table, Table) else m.unknown(table)


def _partial(m: State, function: Value, /, *given: Value, **named: Value) -> Value:
    return Native(lambda more, keywords: m.call(function, [*given, *more], named | keywords))


def _insort(m: State, items: Value, item: Value, key: Value = None) -> None:
    m.changing(items)[:] = methods.in_order(m, [*items, item], key)


def _bisect(symbol: str) -> Callable[..., Value]:
    def position(m: State, bounds: Value, item: Value) -> int:
        return sum(ordered(m, symbol, item, bound) for bound in iterate(m, bounds))

    return position


def _argument_parser(m: State, *_: Value, **settings: Value) -> Value:
    """A parser that is given no arguments, so that each option has its default."""
    options = Object(External("argparse.Namespace"), m.at)

    def add(names: Arguments, given: Keywords) -> None:
        name = next((name for name in names if name.startswith("--")), names[0])
        if given.get("required") or (name[0] != "-" and given.get("nargs") not in ("*", "?")):
            m.give_up()
        unset: Value = [] if name[0] != "-" and given["nargs"] == "*" else None
        value = given.get(
            "default",
            {"store_true": False, "store_false": True}.get(given.get("action", ""), unset),
        )
        if isinstance(value, str) and "type" in given:
            value = m.call(given["type"], [value])
        m.changing(options.fields)[given.get("dest", name.lstrip("-").replace("-", "_"))] = value

    parser = {
        "add_argument": Native(add),
        "parse_args": Native(lambda given, _: m.unknown() if any(given) else options),
    }
    made = Object(External("argparse.ArgumentParser"), m.at, dict(parser))
    group = Native(lambda _, given: m.give_up() if "required" in given else made)
    made.fields |= {"add_argument_group": group, "add_mutually_exclusive_group": group}
    return made


def _single_dispatch(m: State, default: Value) -> Value:
    variants: list[tuple[Value, Value]] = []

    def register(given: Arguments, _: Keywords) -> Value:
        if not isinstance(given[0], Closure):
            return Native(
                lambda more, _: m.changing(variants).append((given[0], more[0])) or more[0]
            )
        hint = given[0].node.parameters[0].type or m.give_up()
        return m.call(register([m.named(hint.name, hint, given[0].frame)], {}), given)

    def dispatch(given: Arguments, keywords: Keywords) -> Value:
        chosen, function = None, default
        for cls, variant in variants:
            is_closer = chosen is None or is_subclass(m, cls, chosen)
            if is_closer and m.mark(is_instance(m, given[0], cls)):
                chosen, function = cls, variant
        return m.call(function, given, keywords)

    return Native(dispatch, {"register": Native(register)})


def _unchanged(m: State, value: Value = None, /, *_: Value, **options: Value) -> Value:
    """A wrapper or a decorator that changes no value, with or without options."""
    return Native(lambda given, _: given[0]) if is_scalar(value) else value


_TRANSPARENT = (
    *("abc.abstractmethod", "enum.unique", "types.MappingProxyType"),
    *("functools.cache", "functools.lru_cache", "functools.total_ordering"),
    *("typing.final", "typing.override", "typing.runtime_checkable"),
    *("dataclasses.dataclass", "pydantic.dataclasses.dataclass", "pydantic.computed_field"),
    *("attr.s", "attr.define", "attrs.define", "attrs.frozen"),
)
FUNCTIONS: dict[str, Callable[..., Value]] = {
    **dict.fromkeys(_TRANSPARENT, _unchanged),
    "asyncio.gather": lambda m, *results: list(results),
    "functools.reduce": _reduce,
    "itertools.chain": lambda m, *lists: (item for one in lists for item in iterate(m, one)),
    "re.escape": lambda m, text: re.escape(text) if isinstance(text, str) else m.unknown(text),
    "argparse.ArgumentParser": _argument_parser,
    **dict.fromkeys(("bisect.bisect", "bisect.bisect_right"), _bisect(">=")),
    "bisect.bisect_left": _bisect(">"),
    "types.SimpleNamespace": lambda m, /, **fields: Object(External("object"), m.at, fields),
    "bisect.insort": _insort,
    "asyncio.run": lambda m, value: value,
    "collections.Counter": _counter,
    "collections.defaultdict": _defaultdict,
    "contextlib.suppress": lambda m, *types: Object(External("suppress"), m.at, {"types": types}),
    "dataclasses.fields": _fields,
    "dataclasses.replace": _replace,
    "dict.fromkeys": lambda m, keys, value=None: table_of(
        m, ((k, value) for k in iterate(m, keys))
    ),
    "enum.auto": lambda m: AUTO,
    "functools.partial": _partial,
    "functools.singledispatch": _single_dispatch,
    "functools.wraps": lambda m, wrapped: _unchanged(m),
    "json.dumps": _json,
    "operator.attrgetter": lambda m, name: Native(lambda given, _: m.attribute(given[0], name)),
    "operator.itemgetter": lambda m, key: Native(lambda given, _: subscript(m, given[0], key)),
    "unicodedata.normalize": lambda m, form, text: (
        text if isinstance(text, str) and text.isascii() else m.unknown(text)
    ),
    "re.compile": regexes.compiled,
    "sys.exit": lambda m, status=None: m.throw("SystemExit"),
    "typing.assert_never": lambda m, value: m.throw("AssertionError"),
    "typing.cast": lambda m, hint, value: value,
}

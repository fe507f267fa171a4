"""What Python's built-in functions, and a few of its library's, give."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from rubric_static.graphs.symbolic import matching, methods, regexes
from rubric_static.graphs.symbolic.matching import iterate, ordered, table_of, truth
from rubric_static.graphs.symbolic.operators import as_text, combine, subscript
from rubric_static.graphs.symbolic.state import State
from rubric_static.graphs.symbolic.values import (
    MISSING,
    Arguments,
    Closure,
    Input,
    Keywords,
    Native,
    Object,
    Table,
    Thrown,
    Type,
    Unknown,
    Value,
    builtin_class,
    is_scalar,
    plain,
)
from rubric_static.graphs.symbols import External

AUTO = External("enum.auto()")
_OUTPUT = ("print", "pprint.pprint", "pprint.pp", "sys.stdout.write", "rich.print", "click.echo")
_FIELDS = ("dataclasses.field", "pydantic.Field", "attr.ib", "attr.field", "attrs.field")
# Calls into these leave their arguments as they are, and do not raise.
_HARMLESS = ("logging.", "datetime.", "time.", "uuid.", "textwrap.", "traceback.", "warnings.")


def call(m: State, name: str, arguments: Arguments, keywords: Keywords) -> Value:
    given = [*arguments, *keywords.values()]
    if name in _OUTPUT:
        m.path.outputs.append((m.at, [as_text(m, value) for value in arguments]))
        return None
    if name in ("globals", "locals", "exec", "eval"):
        m.give_up()
    if name in _FUNCTIONS:
        return _FUNCTIONS[name](m, *arguments, **keywords)
    if name in _FIELDS:
        return Object(
            External("field"), m.at, dict(zip(["default"], arguments, strict=False)) | keywords
        )
    if name in ("re.search", "re.match", "re.fullmatch", "re.findall"):
        regex = regexes.compiled(m, arguments[0], *arguments[2:], **keywords)
        return regexes.search(m, regex, name[3:], arguments[1])
    if name == "re.sub" and isinstance(arguments[2], Input):
        return arguments[2]
    if name.startswith("str.") and arguments:
        return methods.method(m, arguments[0], name[4:], arguments[1:], keywords)
    if issubclass(builtin_class(External(name)) or object, BaseException):
        return Object(External(name), m.at, {"args": tuple(arguments)})
    if name == "logging.getLogger":
        return External("logging.Logger")
    if not name.startswith(_HARMLESS):
        m.path.risks.append(("doubt", m.at))
        m.spoil(*given if "." in name else ())
    return m.unknown(*given)


def _converting(convert: Callable[[State, Iterator[Value]], Value]) -> Callable[..., Value]:
    def converted(m: State, items: Value = ()) -> Value:
        return items if isinstance(items, Input | Unknown) else convert(m, iterate(m, items))

    return converted


def _folding(function: Callable[..., Value]) -> Callable[..., Value]:
    def folded(m: State, *given: Value) -> Value:
        if given and isinstance(given[0], Input):
            m.path.risks += [("open", m.at)] * (function in (int, float))
            return given[0]
        values = [plain(value) for value in given]
        if not all(is_scalar(value) and len(str(value)) < 100 for value in values):
            return m.unknown(*given)
        if function is round and values[1:] and abs(values[1]) > 100:
            m.give_up()
        try:
            return function(*values)
        except (ValueError, TypeError) as error:
            m.throw(type(error).__name__)

    return folded


def _extreme(symbol: str) -> Callable[..., Value]:
    def best_of(m: State, *given: Value, key: Value = None, default: Value = MISSING) -> Value:
        best, best_rank = default, MISSING
        for item in iterate(m, given[0] if len(given) == 1 else given):
            rank = m.call(key, [item]) if key else item
            if best_rank is MISSING or ordered(m, symbol, rank, best_rank):
                best, best_rank = item, rank
        return m.throw("ValueError") if best is MISSING else best

    return best_of


def _length(m: State, value: Value) -> Value:
    value = plain(value)
    if isinstance(value, Input):
        return m.part_of(value, "len")
    if isinstance(value, str | tuple | list):
        return len(value)
    return len(list(iterate(m, value))) if isinstance(value, Table | Type) else m.unknown(value)


def _next(m: State, items: Value, default: Value = MISSING) -> Value:
    found = next(iterate(m, items), default)
    return m.throw("StopIteration") if found is MISSING else found


def _sum(m: State, items: Value, start: Value = 0) -> Value:
    for item in iterate(m, items):
        start = combine(m, "+", start, item)
    return start


def _getattr(m: State, owner: Value, name: Value, default: Value = MISSING) -> Value:
    if not isinstance(name, str):
        m.give_up()
    if isinstance(owner, Input) and default is not MISSING:
        return methods.part_or_default(m, owner, name, default)
    try:
        return m.attribute(owner, name)
    except Thrown as thrown:
        if default is MISSING or thrown.name != "AttributeError":
            raise
        return default


def _hasattr(m: State, owner: Value, name: Value) -> Value:
    found = _getattr(m, owner, name, absent := Table())
    return truth(m, found) if isinstance(found, Input | Unknown) else found is not absent


def _setattr(m: State, owner: Value, name: Value, value: Value) -> None:
    if not isinstance(name, str) or not isinstance(owner, Object):
        m.give_up()
    m.changing(owner.fields)[name] = value


def _replace(m: State, original: Value, /, **changes: Value) -> Value:
    if not isinstance(original, Object):
        return m.unknown(original)
    copy = replace(original, fields=original.fields | changes)
    if finish := matching.special(m, copy, "__post_init__"):
        m.call(finish, [])
    return copy


def as_mapping(m: State, record: Value) -> Value:
    return table_of(m, record.fields.items()) if isinstance(record, Object) else m.unknown(record)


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
    return Object(External("argparse.ArgumentParser"), m.at, dict(parser))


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
            is_closer = chosen is None or matching.is_subclass(m, cls, chosen)
            if is_closer and m.mark(matching.is_instance(m, given[0], cls)):
                chosen, function = cls, variant
        return m.call(function, given, keywords)

    return Native(dispatch, {"register": Native(register)})


def _as_form(form: str) -> Callable[..., Value]:
    return lambda m, f: replace(f, form=form) if isinstance(f, Closure) else m.unknown(f)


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
_FUNCTIONS: dict[str, Callable[..., Value]] = {
    **dict.fromkeys(_TRANSPARENT, _unchanged),
    **{function.__name__: _folding(function) for function in (int, float, abs, round)},
    **{form: _as_form(form) for form in ("staticmethod", "classmethod", "property")},
    **dict.fromkeys(("set", "frozenset"), _converting(matching.set_of)),
    **dict.fromkeys(("setattr", "object.__setattr__"), _setattr),
    **dict.fromkeys(("vars", "dataclasses.asdict", "attrs.asdict"), as_mapping),
    **dict.fromkeys(("fnmatch.fnmatch", "fnmatch.fnmatchcase"), regexes.glob),
    **dict.fromkeys(
        ("dict", "collections.OrderedDict"),
        lambda m, /, *given, **named: methods.mapping(m, list(given), named),
    ),
    **dict.fromkeys(
        ("object.__new__", "str.__new__", "int.__new__"), lambda m, cls, *_: Object(cls, m.at)
    ),
    "all": lambda m, items: all(truth(m, item) for item in iterate(m, items)),
    "any": lambda m, items: any(truth(m, item) for item in iterate(m, items)),
    "bool": lambda m, value=False: truth(m, value),
    "callable": lambda m, value: (
        isinstance(value, Closure | Type | Native) or (not is_scalar(value) and m.unknown(value))
    ),
    "enumerate": lambda m, items, start=0: enumerate(iterate(m, items), start),
    "filter": lambda m, test, items: (
        item
        for item in iterate(m, items)
        if m.mark(truth(m, m.call(test, [item]) if test else item))
    ),
    "getattr": _getattr,
    "hasattr": _hasattr,
    "isinstance": matching.is_instance,
    "issubclass": matching.is_subclass,
    "iter": iterate,
    "len": _length,
    "list": _converting(lambda m, items: list(items)),
    "map": lambda m, function, items: (m.call(function, [item]) for item in iterate(m, items)),
    "max": _extreme(">"),
    "min": _extreme("<"),
    "next": _next,
    "range": lambda m, *bounds: (
        list(iterate(m, iter(range(*bounds)))) if len(range(*bounds)) < 1000 else m.unknown()
    ),
    "repr": lambda m, value: value if isinstance(value, Input) else m.unknown(value),
    "reversed": _converting(lambda m, items: list(items)[::-1]),
    "sorted": methods.in_order,
    "str": lambda m, value="": as_text(m, value),
    "sum": _sum,
    "tuple": _converting(lambda m, items: tuple(items)),
    "type": matching.type_of,
    "zip": lambda m, *lists, strict=False: zip(*(iterate(m, one) for one in lists), strict=False),
    "argparse.ArgumentParser": _argument_parser,
    "bisect.insort": _insort,
    "asyncio.run": lambda m, value: value,
    "collections.Counter": lambda m, *given: (
        m.unknown(*given) if given else Table(default=External("int"))
    ),
    "collections.defaultdict": _defaultdict,
    "contextlib.suppress": lambda m, *types: Object(External("suppress"), m.at, {"types": types}),
    "dataclasses.replace": _replace,
    "dict.fromkeys": lambda m, keys, value=None: table_of(
        m, ((k, value) for k in iterate(m, keys))
    ),
    "enum.auto": lambda m: AUTO,
    "functools.cached_property": _as_form("property"),
    "functools.partial": _partial,
    "functools.singledispatch": _single_dispatch,
    "functools.wraps": lambda m, wrapped: _unchanged(m),
    "json.dumps": _json,
    "operator.attrgetter": lambda m, name: Native(lambda given, _: m.attribute(given[0], name)),
    "operator.itemgetter": lambda m, key: Native(lambda given, _: subscript(m, given[0], key)),
    "re.compile": regexes.compiled,
    "sys.exit": lambda m, status=None: m.throw("SystemExit"),
    "typing.assert_never": lambda m, value: m.throw("AssertionError"),
    "typing.cast": lambda m, hint, value: value,
}

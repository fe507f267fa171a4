"""What Python's built-in functions give, and the way to the models of other calls."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from rubric_static.analysis.symbolic import methods, python_packages, regexes, tables
from rubric_static.analysis.symbolic.matching import iterate, ordered, truth
from rubric_static.analysis.symbolic.operators import combine
from rubric_static.analysis.symbolic.state import State
from rubric_static.analysis.symbolic.subtypes import is_instance, is_subclass, type_of
from rubric_static.analysis.symbolic.tables import table_of
from rubric_static.analysis.symbolic.texts import as_repr, as_text
from rubric_static.analysis.symbolic.values import (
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
    first_of,
    is_scalar,
    plain,
)
from rubric_static.graphs.symbols import External

_OUTPUT = ("print", "pprint.pprint", "pprint.pp", "sys.stdout.write", "rich.print", "click.echo")
_FIELDS = ("dataclasses.field", "pydantic.Field", "attr.ib", "attr.field", "attrs.field")
# Calls into these leave their arguments as they are, and do not raise.
_HARMLESS = ("logging.", "datetime.", "time.", "uuid.", "textwrap.", "traceback.", "warnings.")
# What these make of an input says no more and no less than the input.
_RESHAPING = ("textwrap.", "unicodedata.normalize", "traceback.format_exception")


def call(m: State, name: str, arguments: Arguments, keywords: Keywords) -> Value:
    given = [*arguments, *keywords.values()]
    if name in _OUTPUT or (name == "json.dump" and External("sys.stdout") in given):
        m.path.outputs.append((m.at, [as_text(m, value) for value in arguments]))
        return None
    if name in ("globals", "locals", "exec", "eval"):
        m.give_up()
    if name.startswith(_RESHAPING) and (whole := first_of(Input, arguments)):
        return m.part_of(whole, whole.name, name)
    if name in _FUNCTIONS:
        return _FUNCTIONS[name](m, *arguments, **keywords)
    if name in _FIELDS:
        return Object(
            External("field"), m.at, dict(zip(["default"], arguments, strict=False)) | keywords
        )
    if name.startswith("re.") and name[3:] in regexes.SEARCHES:
        regex = regexes.compiled(m, arguments[0], *arguments[2:], **keywords)
        return regexes.search(m, regex, name[3:], arguments[1])
    if name in ("re.sub", "re.split"):
        regex = regexes.compiled(m, arguments[0])
        return regexes.method(m, regex, name[3:], arguments[1:], keywords)
    if name == "str.maketrans":
        is_known = all(isinstance(value, str) for value in given)
        return table_of(m, str.maketrans(*given).items()) if is_known else m.unknown(*given)
    if name.startswith("str.") and arguments:
        return methods.method(m, arguments[0], name[4:], arguments[1:], keywords)
    if issubclass(builtin_class(External(name)) or object, BaseException):
        return Object(External(name), m.at, {"args": tuple(arguments)})
    if name in ("logging.getLogger", "logging.Logger.getChild"):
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
        items = list(iterate(m, given[0] if len(given) == 1 else given))
        if key is None and first_of(Unknown, items):
            return m.unknown(*items)
        for item in items:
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
    if isinstance(owner, Input) and default is not MISSING and not name.startswith("__"):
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


def _as_form(form: str) -> Callable[..., Value]:
    return lambda m, f: replace(f, form=form) if isinstance(f, Closure) else m.unknown(f)


_FUNCTIONS: dict[str, Callable[..., Value]] = {
    **{function.__name__: _folding(function) for function in (int, float, abs, round)},
    **{form: _as_form(form) for form in ("staticmethod", "classmethod", "property")},
    **dict.fromkeys(("set", "frozenset"), _converting(tables.set_of)),
    **dict.fromkeys(("setattr", "object.__setattr__"), _setattr),
    **dict.fromkeys(("vars", "dataclasses.asdict", "attrs.asdict"), python_packages.as_mapping),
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
    "isinstance": lambda m, value, cls: m.mark(is_instance(m, value, cls)),
    "issubclass": is_subclass,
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
    "repr": as_repr,
    "reversed": _converting(lambda m, items: list(items)[::-1]),
    "sorted": methods.in_order,
    "str": lambda m, value="": as_text(m, value),
    "sum": _sum,
    "tuple": _converting(lambda m, items: tuple(items)),
    "type": type_of,
    "zip": lambda m, *lists, strict=False: zip(*(iterate(m, one) for one in lists), strict=False),
    "functools.cached_property": _as_form("property"),
    **python_packages.FUNCTIONS,
}

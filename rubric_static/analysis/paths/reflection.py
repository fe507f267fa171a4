"""Models of the functions that look into the submission's own objects and classes."""

from collections.abc import Sequence
from dataclasses import replace

from rubric_static.analysis import inputs
from rubric_static.analysis.comparisons import decided, equal, truth
from rubric_static.analysis.driver import Keywords, Model, Thrown, Unmodelled
from rubric_static.analysis.library.constants import NotFound, constant, typed
from rubric_static.analysis.paths import construction, functions, members
from rubric_static.analysis.paths.state import ClassInfo, State
from rubric_static.analysis.paths.subtypes import class_of, is_instance, is_subclass
from rubric_static.analysis.tables import collection, copied, table_of
from rubric_static.analysis.values import (
    ORDINAL,
    UNDERLYING,
    Code,
    Input,
    Instance,
    Items,
    Known,
    Native,
    Symbol,
    Table,
    Unknown,
    Value,
)


def _info(state: State, value: Value) -> ClassInfo:
    info = state.classes[value.cls] if isinstance(value, Instance) else state.class_info(value)
    if info is None:
        raise Unmodelled
    return info


def _member(state: State, owner: Value, name: Value, default: Value | None = None) -> Value:
    owner, name = state.settle(owner), state.settle(name)
    if isinstance(name, Input):
        name = _name_among_members(state, owner, name)
    written = typed(state, name, str)
    if isinstance(owner, Input) and default and not members.declared(state, owner, written):
        guards, state.guards = state.guards, []
        found = state.attribute(owner, written)
        state.guards = guards
        is_given = inputs.stands_in_for_input(default) or truth(state, found) is not False
        return found if is_given and found != Known(state.at, None) else default
    try:
        return state.attribute(owner, written)
    except Thrown as thrown:
        if default is None or thrown.name != state.semantics.errors.get("member"):
            raise
        return default


def _name_among_members(state: State, owner: Value, name: Input) -> Value:
    """A name that is made of a fixed start and the input matches like a key of a table."""
    if not name.parts or not isinstance(start := name.parts[0], Known):
        raise Unmodelled
    info = _info(state, owner)
    for written in [key for one in (info, *info.bases) for key in one.value.frame.fields]:
        candidate = Known(state.at, str(written))
        if str(written).startswith(str(start.value)) and equal(state, name, candidate):
            return candidate
    return Known(state.at, f"{start.value} ")


def _has_member(state: State, owner: Value, name: Value) -> Value:
    found = _member(state, owner, name, absent := Table(state.at))
    if isinstance(found, Input):
        return state.boolean(truth(state, found))
    return found if isinstance(found, Unknown | Symbol) else Known(state.at, found is not absent)


def _set_member(state: State, owner: Value, name: Value, value: Value) -> Value:
    is_shared = state.class_info(owner) or getattr(owner, "kind", "") == "module"
    if is_shared and not isinstance(state.settle(name), Known):
        return members.reflect(state)
    members.set_member(state, owner, typed(state, name, str), value, directly=True)
    return state.absent()


def _name(state: State, value: Value) -> Value:
    if isinstance(value, Input):
        return inputs.view(state, value, "name")
    if isinstance(value, Instance):
        return Known(value.span, value.entry)
    name = getattr(value.node if isinstance(value, Code) else value, "name", "<lambda>")
    return Known(state.at, name.rpartition(".")[2])


def _entry_value(state: State, entry: Instance) -> Value:
    value = entry.fields[state.semantics.special_methods["entry_value"]]
    return Known(entry.span, value.value) if isinstance(value, Known) else value


def _entry_named(state: State, cls: Value, name: Value) -> Value:
    for key, entry in _info(state, cls).entries.items():
        if decided(state, equal(state, name, Known(state.at, key)), name):
            return entry
    raise NotFound


def _ancestors(state: State, cls: Value) -> Value:
    """An input's class is taken to extend the exception class, and nothing that is named."""
    known, info = state.semantics.ancestors, state.class_info(cls)
    root = state.semantics.class_names["exception"]
    bases = [cls.name] if isinstance(cls, Symbol) else info.library_bases if info else [root]
    if len(bases) > 1 or not known.keys() >= set(bases):
        raise Unmodelled
    own = [one.value for one in (info, *info.bases)] if info else [cls][: isinstance(cls, Input)]
    names = known[bases[0]] if bases else known[root][-1:]
    return Items(state.at, [*own, *(Symbol(state.at, name) for name in names)], "tuple")


def _subclasses(state: State, cls: Value) -> Value:
    base = _info(state, cls)
    heirs = (one.value for one in state.classes.values() if one.bases[:1] == [base])
    return collection(state, heirs)


def _fields(
    state: State, record: Value, live: bool = False, deep: bool = False, **options: Value
) -> Value:
    """`live` is for a mapping through which the object itself can be changed."""
    record = state.settle(record)
    if isinstance(record, Input):
        return record
    if not isinstance(record, Instance) or options.keys() - {"mode"}:
        raise Unmodelled
    pairs = [(str(k), v) for k, v in record.fields.items() if not str(k).startswith("<")]
    if deep:
        pairs = [(k, _fields(state, v, deep=True) if _is_record(v) else v) for k, v in pairs]
    table = table_of(state, ((Known(state.at, name), value) for name, value in pairs))
    if live:
        state.views[table] = record
    return table


def _is_record(value: Value) -> bool:
    return isinstance(value, Instance) and "record" in value.traits and "tuple" not in value.traits


def _replace(state: State, original: Value, /, **changes: Value) -> Value:
    copy = copied(state, state.settle(original))
    if not isinstance(copy, Instance):
        raise Unmodelled
    copy.fields.update(changes.items())
    if copy.fields.pop(UNDERLYING, None):
        copy.fields[UNDERLYING] = Items(state.at, list(copy.fields.values()), "tuple")
    construction.finish(state, state.classes[copy.cls], copy)
    return copy


def _field_names(state: State, record: Value) -> Value:
    names = _info(state, state.settle(record)).declared_fields
    fields = (Native(state.at, "field", None, {"name": Known(state.at, name)}) for name in names)
    return collection(state, fields, "tuple")


def _field(state: State, default: Value | None = None, /, **settings: Value) -> Value:
    given = {"default": default} if default and not isinstance(default, Unknown) else {}
    return Native(state.at, "field", None, {**given, **settings})  # type: ignore[dict-item]


def _method(state: State, function: Value, form: str) -> Value:
    if not isinstance(function, Code):
        raise Unmodelled
    return replace(function, form=form)


def _marking(state: State, key: str, mark: Value, marked: Value | None = None) -> Value:
    """A decorator that leaves a note on a function."""

    def decorate(given: Sequence[Value], _: Keywords) -> Value:
        function = marked or given[0]
        if isinstance(function, Code) and function.own:
            state.write(function.own, key, mark)
        return function

    return Native(state.at, "function", decorate)


def _cached(state: State, function: Value | None = None, /, form: str = "", **_: Value) -> Value:
    remember = _marking(state, functions.REMEMBERS, Known(state.at, True))
    if function is None or isinstance(function, Known):
        return remember
    return state.call(remember, [_method(state, function, form) if form else function])


def _validator(state: State, *fields: Value, **_: Value) -> Value:
    names = [constant(state, field) for field in fields]
    return _marking(state, construction.VALIDATES, Native(state.at, "names", names))


def _suppress(state: State, *classes: Value) -> Value:
    def leave(given: Sequence[Value], _: Keywords) -> Value:
        return state.boolean(is_instance(state, given[1], Items(state.at, classes)))

    return Native(
        state.at, "suppress", list(classes), {"exit": Native(state.at, "function", leave)}
    )


def _callable(state: State, value: Value) -> Value:
    value = state.settle(value)
    if isinstance(value, Unknown | Symbol):
        raise Unmodelled
    is_function = isinstance(value, Code) or getattr(value, "kind", "") == "function"
    return Known(state.at, is_function or state.special(value, "call") is not None)


def _identity(state: State, value: Value) -> Value:
    """A token that is equal only for the same object. The parts of an input are all different."""
    value = state.settle(value)
    if not isinstance(value, Input | Instance | Items | Native | Table):
        raise Unmodelled
    return state.identities.setdefault(value, Native(state.at, "identity"))


MODELS: dict[str, Model] = {
    "identity": _identity,
    "allocate": lambda state, cls, *_: Instance(
        state.at, _info(state, cls).node, traits=_info(state, cls).traits
    ),
    "ancestors": _ancestors,
    "auto": lambda state: Native(state.at, "auto"),
    "cached": _cached,
    "callable": _callable,
    "class_of": class_of,
    "entry_named": _entry_named,
    "entry_value": _entry_value,
    "field": _field,
    "field_names": _field_names,
    "fields": _fields,
    "has_member": _has_member,
    "is_instance": lambda state, value, cls: state.boolean(is_instance(state, value, cls), value),
    "is_subclass": lambda state, cls, base: state.boolean(is_subclass(state, cls, base), cls),
    "member": _member,
    "members": lambda state, cls: table_of(
        state,
        ((Known(entry.span, name), entry) for name, entry in _info(state, cls).entries.items()),
    ),
    "method": _method,
    "name": _name,
    "namespace": lambda state, /, **fields: Native(
        state.at, "namespace", None, dict(fields.items())
    ),
    "ordinal": lambda state, entry: entry.fields[ORDINAL],
    "reflection": members.reflect,
    "replace": _replace,
    "set_member": _set_member,
    "setter": lambda state, getter, setter: state.call(
        _marking(state, members.SETTER, setter, getter), []
    ),
    "subclasses": _subclasses,
    "suppress": _suppress,
    "validator": _validator,
}

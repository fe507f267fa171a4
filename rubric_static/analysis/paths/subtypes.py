"""Tests on the class of a value."""

from rubric_static.analysis import inputs
from rubric_static.analysis.comparisons import some
from rubric_static.analysis.forks import ForkKind, Question
from rubric_static.analysis.inputs import CLASS
from rubric_static.analysis.paths.state import State
from rubric_static.analysis.values import (
    Code,
    Input,
    Instance,
    Items,
    Known,
    Native,
    Symbol,
    Table,
    Undefined,
    Value,
    plain,
)
from rubric_static.facts import code

_SCALAR_KINDS = {str: "text", int: "integer", float: "real", bool: "boolean", type(None): "null"}


def class_name(state: State, value: Value) -> str | None:
    """The library class of a value."""
    if isinstance(value, Native) and value.kind == "exception":
        return str(value.data[0])
    if isinstance(value, Undefined):
        return state.semantics.undefined
    kind = _SCALAR_KINDS[type(value.value)] if isinstance(value, Known) else None
    if isinstance(value, Items | Table):
        kind = value.kind if isinstance(value, Items) or value.kind == "record" else "table"
    return state.semantics.class_names.get(kind or "")


def class_of(state: State, value: Value) -> Value:
    value = state.settle(value)
    if isinstance(value, Instance):
        return state.classes[value.cls].value
    if isinstance(value, Input):
        return inputs.view(state, value, CLASS, name=CLASS)
    if isinstance(value, Native) and CLASS in value.fields:
        return value.fields[CLASS]
    name = class_name(state, value)
    return Symbol(state.at, name) if name else state.unknown(value)


def is_instance(state: State, value: Value, cls: Value) -> bool | None:
    value, cls = state.settle(value), state.settle(cls)
    if isinstance(cls, Items):
        return some(is_instance(state, value, one) for one in cls.items)
    if isinstance(cls, Instance) and cls.cls.kind == "object":
        cls = state.classes[cls.cls].value
    if isinstance(value, Input):
        return _input_is(state, value, cls)
    if plain(value) is not value and is_instance(state, plain(value), cls):
        return True
    if isinstance(value, Code | Native) and not class_name(state, value):
        is_listed = isinstance(cls, Symbol) and cls.name in state.semantics.class_names.values()
        return False if is_listed or state.class_info(cls) else None
    return is_subclass(state, class_of(state, value), cls)


def _input_is(state: State, given: Input, cls: Value) -> bool | None:
    if not isinstance(cls, Symbol | Code):
        return None
    known = state.path.narrowed.get(given) or (given.cls and state.class_value(given.cls))
    if known and is_subclass(state, known, cls):
        return True
    is_apart = given in state.path.narrowed and known and is_subclass(state, cls, known) is False
    if known and is_apart and (_is_broad(state, cls) or _is_broad(state, known)):
        return False
    name = cls.name if isinstance(cls, Symbol) else getattr(cls.node, "name", "")
    # The submission's own classes may have fields or subclasses that are looked at next.
    kind: ForkKind = "flag" if isinstance(cls, Code) else "match"
    if _is_broad(state, cls) or inputs.is_doubtful(state, name.rpartition(".")[2]):
        kind = "open"
    if answer := state.path.ask(kind, state.at, Question(given, "instance", cls), cls):
        state.path.narrowed[given] = cls
    return answer


def _is_broad(state: State, cls: Value) -> bool:
    """Whether an input of that class can still be anything: any text, any exception."""
    if not isinstance(cls, Symbol):
        return False
    semantics = state.semantics
    above_errors = semantics.ancestors.get(semantics.class_names.get("exception", ""), ())
    if cls.name in above_errors or cls.name in semantics.class_names.values():
        return True
    ancestors = semantics.ancestors.get(cls.name)
    if ancestors is None:
        return cls.name.startswith(semantics.interfaces)
    return set(ancestors[:-1]).isdisjoint(above_errors)


def is_subclass(state: State, cls: Value, base: Value) -> bool | None:
    cls, base, semantics = state.settle(cls), state.settle(base), state.semantics
    if isinstance(cls, Input):
        return is_instance(state, inputs.subject(cls), base)
    if isinstance(base, Items):
        return some(is_subclass(state, cls, one) for one in base.items)
    info = state.class_info(cls)
    if not (info or isinstance(cls, Symbol)):
        return None
    if isinstance(base, Code):
        lineage = [info, *info.bases] if info else []
        is_structural = isinstance(base.node, code.Class) and base.node.kind == "interface"
        is_named = any(one.node is base.node for one in lineage)
        return is_named or (None if is_structural and semantics.runs_class_bodies else False)
    if not isinstance(base, Symbol):
        return None
    wanted = semantics.ancestors.get(base.name, [base.name])[0]
    names = info.library_bases if info else [getattr(cls, "name", "")]
    if any(wanted in semantics.ancestors.get(name, [name]) for name in names):
        return True
    if len(semantics.ancestors.get(wanted, ())) == 1:
        return True  # The root of all classes.
    trait = semantics.traits.get(wanted.rpartition(".")[2], "")
    if info and "enum" in info.traits and trait.startswith("enum"):
        return None if "scalar" in trait else True
    is_complete = "open" not in info.traits if info else names[0] in semantics.ancestors
    is_complete |= bool(info and "coercing" in info.traits)
    return False if is_complete and not wanted.startswith(semantics.interfaces) else None

"""Tests on the class of a value."""

from rubric_static.analysis.symbolic.matching import mentions_doubt
from rubric_static.analysis.symbolic.state import ForkKind, State
from rubric_static.analysis.symbolic.values import (
    Input,
    Object,
    Table,
    Type,
    Unknown,
    Value,
    builtin_class,
    is_scalar,
)
from rubric_static.graphs.symbols import External

_BROAD_CLASSES = frozenset(
    {"Exception", "BaseException", "Throwable", "object", "str", "String", "dict", "Mapping"}
    | {"int", "float", "bool", "list", "tuple", "bytes"}
)
_ALIASES = {
    External("collections.abc.Mapping"): External("dict"),
    External("typing.Mapping"): External("dict"),
    External("socket.timeout"): External("TimeoutError"),
    External("asyncio.TimeoutError"): External("TimeoutError"),
    External("concurrent.futures.TimeoutError"): External("TimeoutError"),
}


def is_instance(m: State, value: Value, cls: Value) -> bool:
    if isinstance(cls, tuple):
        return any(is_instance(m, value, one) for one in cls)
    if isinstance(value, Unknown) or not isinstance(cls, Type | External):
        return m.guess(m.unknown(value, cls))
    if isinstance(value, Input):
        if (known := m.class_of(value)) and is_subclass(m, known, cls):
            return True
        # The submission's own classes may have fields or subclasses that are looked at next.
        kind: ForkKind = "flag" if isinstance(cls, Type) else "match"
        name = cls.name.rpartition(".")[2] if isinstance(cls, External) else cls.node.name
        if name in _BROAD_CLASSES or mentions_doubt(m, name):
            kind = "open"
        if (answer := m.ask(kind, (value, "instance", cls), cls)) and isinstance(cls, Type):
            m.path.narrowed[value] = cls
        return answer
    return is_subclass(m, type_of(m, value), cls)


def type_of(m: State, value: Value) -> Value:
    if isinstance(value, Object):
        return value.cls
    if isinstance(value, Table):
        return External("set" if value.is_set else "dict")
    if is_scalar(value) or isinstance(value, tuple | list):
        return External("str" if isinstance(value, str) else type(value).__name__)
    return m.part_of(value, "type") if isinstance(value, Input) else m.unknown(value)


def is_subclass(m: State, cls: Value, base: Value) -> bool:
    if isinstance(cls, Input):
        return is_instance(m, cls, base)
    if isinstance(base, tuple):
        return any(is_subclass(m, cls, one) for one in base)
    lineage = [cls, *cls.bases] if isinstance(cls, Type) else [cls]
    if base in lineage or (isinstance(base, Type) and not isinstance(cls, Unknown)):
        return base in lineage
    if m.at.source.language == "kotlin" and base in (External("Exception"), External("Throwable")):
        names = (ancestor.name for ancestor in lineage if isinstance(ancestor, External))
        return any(name.endswith("Exception") for name in names) or m.guess(m.unknown(cls))
    base = _ALIASES.get(base, base)
    outside = [ancestor for ancestor in lineage if not isinstance(ancestor, Type)]
    wanted, known = builtin_class(base), [builtin_class(ancestor) for ancestor in outside]
    if wanted and any(one and issubclass(one, wanted) for one in known):
        return True
    if isinstance(base, External) and not wanted and all(known) and _is_specific_error(base):
        return False
    is_enum = isinstance(cls, Type) and bool(cls.members)
    if not outside or (
        wanted and (all(known) or (is_enum and not cls.extends("StrEnum", "IntEnum")))
    ):
        return False
    return m.guess(m.unknown(cls, base))


def _is_specific_error(cls: External) -> bool:
    """A library's own exception class, which no built-in class extends."""
    return cls.name.endswith(("Error", "Exception", "Timeout", "Expired"))

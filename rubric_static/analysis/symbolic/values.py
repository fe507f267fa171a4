"""The values on a path. Numbers, None, text, tuples and lists stand for themselves."""

from __future__ import annotations

import builtins
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from rubric_static.facts import code
from rubric_static.facts.source import Span
from rubric_static.graphs.scopes import Scope
from rubric_static.graphs.symbols import External

Value = Any
Arguments = list[Value]
Keywords = dict[str, Value]
MISSING: Value = object()
_BUILTIN_CLASSES = {name: cls for name, cls in vars(builtins).items() if isinstance(cls, type)} | {
    "NoneType": type(None)
}
_SCALARS = frozenset({type(None), str, int, float, bool})


class Lost(Exception):
    """The path cannot be followed any further. The message says why."""


class Text(str):
    """A string that remembers where it was written."""

    span: Span

    @staticmethod
    def at(text: str, span: Span) -> Text:
        made = Text(text)
        made.span = span
        return made


@dataclass(eq=False, slots=True)
class Unknown:
    span: Span
    parts: tuple[Value, ...] = ()
    """What it was made from."""

    @property
    def reason(self) -> str:
        return f"`{self.span.excerpt(40)}` at {self.span} was not followed"


@dataclass(eq=False, slots=True)
class Input:
    """What the caller passed, or a part of it. Each test on it forks the path."""

    name: str
    cls: Type | None = None
    is_flag: bool = True
    """Being set says something about it, as with `error.fatal` but not `error` itself."""


@dataclass(eq=False, slots=True)
class Table:
    """A mapping, or a set."""

    entries: dict[Hashable, tuple[Value, Value]] = field(default_factory=dict)
    is_set: bool = False
    default: Value = None
    """Makes the value for a missing key."""
    is_definite: bool = True
    """No key is an `Input` or `Unknown`."""

    def keys(self) -> list[Value]:
        return [key for key, _ in self.entries.values()]


@dataclass(eq=False)
class Type:
    node: code.Class
    bases: list[Type | External]
    """All its ancestors, nearest first."""
    fields: dict[str, Value] = field(default_factory=dict)
    members: dict[str, Object] = field(default_factory=dict)
    """An enum's entries."""

    @cached_property
    def lineage(self) -> list[Type]:
        return [self, *(base for base in self.bases if isinstance(base, Type))]

    @cached_property
    def _library_bases(self) -> set[str]:
        return {base.name.rpartition(".")[2] for base in self.bases if isinstance(base, External)}

    @cached_property
    def marks(self) -> set[str]:
        """The decorators on it, on its ancestors and on their methods."""
        marks = [mark for cls in self.lineage for mark in cls.node.annotations]
        marks += [mark for cls in self.lineage for f in cls.node.methods for mark in f.annotations]
        return {mark.name.rpartition(".")[2] for mark in marks}

    @cached_property
    def declared(self) -> list[str]:
        """The names that are annotated in its body or in an ancestor's: a record's fields."""
        names = (
            target.name
            for owner in reversed(self.lineage)
            for member in owner.node.body
            if isinstance(member, code.Assign) and member.type
            if not member.type.name.endswith(("ClassVar", "KW_ONLY"))
            for target in member.targets
            if isinstance(target, code.Name)
        )
        return list(dict.fromkeys(names))

    def extends(self, *names: str) -> bool:
        return not self._library_bases.isdisjoint(names)

    def find(self, name: str) -> Value:
        for cls in self.lineage:
            if name in cls.fields:
                return cls.fields[name]
        return MISSING


@dataclass(eq=False, slots=True)
class Object:
    """An instance. Each mention of an enum entry is a copy with its own span, sharing `fields`."""

    cls: Type | External
    span: Span
    fields: dict[str, Value] = field(default_factory=dict)
    entry: str | None = None


@dataclass(eq=False, slots=True)
class Frame:
    scope: Scope
    parent: Frame | None = None
    fields: dict[str, Value] = field(default_factory=dict)
    receiver: Value = MISSING
    yielded: list[Value] | None = None


@dataclass(eq=False, slots=True)
class Closure:
    node: code.Function | code.Lambda
    frame: Frame
    defaults: Keywords = field(default_factory=dict)
    form: str = ""
    """`staticmethod`, `classmethod` or `property`."""
    receiver: Value = MISSING


@dataclass(eq=False, slots=True)
class Native:
    """A library function that is modelled here, with its receiver bound."""

    apply: Callable[[Arguments, Keywords], Value]
    fields: Keywords = field(default_factory=dict)


class Thrown(Exception):
    """The submission raises."""

    def __init__(self, value: Value, span: Span) -> None:
        self.value = value
        self.span = span

    @property
    def name(self) -> str:
        cls = self.value.cls if isinstance(self.value, Object) else self.value
        if isinstance(cls, Type):
            return cls.node.name
        return cls.name if isinstance(cls, External) else "an exception"


def builtin_class(value: Value) -> type | None:
    return _BUILTIN_CLASSES.get(value.name) if isinstance(value, External) else None


def plain(value: Value) -> Value:
    """What an entry of a `StrEnum` or an `IntEnum`, or a named tuple, also is."""
    if isinstance(value, Object) and isinstance(value.cls, Type):
        if value.entry and value.cls.extends("str", "int", "StrEnum", "IntEnum", "IntFlag"):
            return value.fields.get("_value_", value)
        if value.cls.extends("NamedTuple", "namedtuple"):
            return tuple(value.fields.values())
    return value


def is_scalar(value: Value) -> bool:
    return type(value) in _SCALARS or type(value) is Text


def first_of(kind: type, values: Iterable[Value]) -> Value:
    for value in values:
        if type(value) is kind:
            return value
    return None

"""What an expression may hold, as far as that can be told without running it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import count
from typing import Any

import msgspec

from rubric_static.facts.code import Call, Class, Function, Lambda, Scalar
from rubric_static.facts.source import Span
from rubric_static.graphs.scopes import Scope

MOST_ITEMS = 100_000
_MOST_OPTIONS = 1000
UNDERLYING = "<underlying>"
"""The field for what an instance also is: an enum entry's text or number, a record's tuple."""
ORDINAL = "<ordinal>"
tick = count(1).__next__
"""Orders the making of mutable values, so that a branch need not undo changes to its own."""


# A value's fields are never set again. Freezing them would double the time to make one.
@dataclass(slots=True, unsafe_hash=True)
class Value:
    span: Span = field(compare=False)
    """Where it comes from."""


@dataclass(slots=True, unsafe_hash=True)
class Unknown(Value):
    """The opaque value. Any operation on it may raise, and gives another."""

    cause: str = ""
    spread: bool = False
    """Among items, it stands for any number of them."""
    _: KW_ONLY
    parts: tuple[Value, ...] = field(default=(), compare=False)
    """What it was made from."""
    origin: str = ""
    """The library function that gave it."""
    depends_on_input: bool = False
    may_alias: bool = field(default=False, compare=False)
    """It may be, or contain, an object that is among its parts or inside one."""

    @property
    def reason(self) -> str:
        return self.cause or f"`{self.span.excerpt(40)}` at {self.span} was not followed"


@dataclass(slots=True, eq=False, kw_only=True)
class Input(Unknown):
    """What a caller passes, or a part of it. A test on it forks the path."""

    name: str
    owner: Input | None = None
    """What it is a part of."""
    viewed: Input | None = None
    """What it is another form of, as `text.lower()` is of `text`."""
    cls: Class | None = None
    is_flag: bool = True
    """Being set says something, as with `error.fatal` but not `error` itself."""

    __eq__ = object.__eq__
    __hash__ = object.__hash__

    @property
    def reason(self) -> str:
        return f"the value comes from the input's {self.name}"


@dataclass(slots=True, eq=False)
class Known(Value):
    value: Scalar

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Known) or type(self) is not type(other):
            return False
        return type(self.value) is type(other.value) and self.value == other.value

    def __hash__(self) -> int:
        return hash(self.value)


class Undefined(Known):
    """The second null of a language that has two."""


@dataclass(slots=True, unsafe_hash=True)
class Symbol(Value):
    """Something declared outside the submission, such as a library's constant."""

    name: str


@dataclass(slots=True, eq=False)
class Mutable(Value):
    born: int = field(default_factory=tick, kw_only=True, compare=False)

    __eq__ = object.__eq__
    __hash__ = object.__hash__


@dataclass(slots=True, eq=False)
class Items(Mutable):
    items: Sequence[Value]
    kind: str = "list"
    """`list`, `tuple` or `set`."""


@dataclass(slots=True, eq=False)
class Table(Mutable):
    """A mapping."""

    fields: dict[Hashable, tuple[Value, Value]] = field(default_factory=dict)
    """Each key and its value, under `tables.key_of`."""
    kind: str = "table"
    """`table`, `counter`, `record` for an object literal, or `pairs` where a loop meets those."""
    default: Value | None = None
    """Makes the value for a missing key."""
    loose: set[Hashable] = field(default_factory=set)
    """The keys that may be equal to another, though they are not the same."""

    @property
    def entries(self) -> list[tuple[Value, Value]]:
        return list(self.fields.values())


@dataclass(slots=True, eq=False)
class Native(Mutable):
    """A library's object that is modelled: a pattern, a path, a function, a lazy sequence."""

    kind: str
    data: Any = None
    fields: dict[Hashable, Value] = field(default_factory=dict)


class Frame(msgspec.Struct, eq=False):
    """The variables of one call. Tracing keys them by node and name, and paths by name."""

    fields: dict[Hashable, Value] = msgspec.field(default_factory=dict)
    receiver: Value | None = None
    scope: Scope | None = None
    parent: Frame | None = None
    born: int = msgspec.field(default_factory=tick)

    def with_values(self, more: Mapping[Any, Value]) -> Frame:
        return Frame({**self.fields, **more}, self.receiver)


@dataclass(slots=True, eq=False)
class Instance(Mutable):
    """An object of one of the submission's classes. Each mention of an enum entry is a copy."""

    cls: Class
    entry: str | None = None
    call: Call | None = None
    """In tracing, the constructor call. Without one, this may be any instance of the class."""
    fields: dict[Hashable, Value] = field(default_factory=dict)
    traits: frozenset[str] = frozenset()
    """Those of its class. Only an instance that was `built` on a path has an identity."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Instance) or self.cls is not other.cls:
            return False
        if "built" in self.traits:
            return self.fields is other.fields
        return self.entry == other.entry and self.call is other.call

    def __hash__(self) -> int:
        return hash((self.cls, self.entry))


@dataclass(slots=True, unsafe_hash=True)
class Code(Value):
    """A function, a lambda or a class, as a value."""

    node: Function | Lambda | Class
    frame: Frame = field(compare=False)
    receiver: Value | None = field(default=None, compare=False)
    form: str = ""
    """`static`, `classmethod`, `property` or `context`."""
    own: Frame | None = field(default=None, compare=False)
    """A function's attributes by name, and its defaults by parameter."""


@dataclass(slots=True, unsafe_hash=True)
class Result(Value):
    """A call to something outside the submission, left for a framework to interpret."""

    name: str
    call: Call
    frame: Frame = field(compare=False)


@dataclass(slots=True, unsafe_hash=True)
class Choice(Value):
    """One of several values."""

    options: tuple[Value, ...]
    in_turn: bool = False
    """Each is really taken, as in a loop over a literal list."""


def options(value: Value) -> tuple[Value, ...]:
    return value.options if isinstance(value, Choice) else (value,)


def choice(span: Span, values: Iterable[Value], in_turn: bool = False) -> Value:
    given = list(values)
    if len(given) == 1 and not isinstance(given[0], Choice):
        return given[0]
    every = [option for value in given for option in options(value)]
    # One opaque value stands for them all.
    opaque = next((one for one in every if type(one) is Unknown), None)
    flat = tuple(dict.fromkeys(opaque if opaque and type(one) is Unknown else one for one in every))
    if len(flat) == 1:
        return flat[0]
    if not flat or len(flat) > _MOST_OPTIONS:
        amount = "too many values" if flat else "no value"
        return Unknown(span, f"`{span.excerpt(40)}` at {span} has {amount}")
    nested_in_turn = all(value.in_turn for value in given if isinstance(value, Choice))
    return Choice(span, flat, (in_turn or len(given) == 1) and nested_in_turn)


def for_each(value: Value, step: Callable[[Value], Value]) -> Value:
    """The step applied to each option of a value."""
    if not isinstance(value, Choice):
        return step(value)
    return choice(value.span, map(step, value.options), value.in_turn)


def items(span: Span, values: Iterable[Value], kind: str = "list") -> Value:
    found = list(values)
    return Items(span, found, kind) if len(found) <= MOST_ITEMS else Unknown(span)


def elements(value: Value) -> tuple[Value, ...]:
    """What a loop over the value meets."""
    if isinstance(value, Items):
        return tuple(value.items)
    if isinstance(value, Table):
        return tuple(looped_entries(value))
    return (any_number_of(value),)


def looped_entries(table: Table) -> list[Value]:
    return [
        Items(key.span, [key, value], "tuple")
        if table.kind == "pairs" and not is_spread(key)
        else key
        for key, value in table.fields.values()
    ]


def contents(value: Value) -> Iterator[Value]:
    """The values directly inside one."""
    if isinstance(value, Items):
        yield from value.items
    elif isinstance(value, Table):
        yield from (part for entry in value.fields.values() for part in entry)
    elif isinstance(value, Instance | Native):
        yield from value.fields.values()
    elif isinstance(value, Choice):
        yield from value.options


def lost(value: Value, span: Span | None = None) -> Unknown:
    """The value if it is unknown already, so that the first cause is the one reported."""
    return value if isinstance(value, Unknown) else Unknown(span or value.span)


def any_number_of(value: Value) -> Unknown:
    cause = lost(value)
    return replace(cause, spread=True) if type(cause) is Unknown else Unknown(cause.span, "", True)


def is_spread(value: Value) -> bool:
    return isinstance(value, Unknown) and value.spread


def plain(value: Value) -> Value:
    return value.fields.get(UNDERLYING, value) if type(value) is Instance else value


def label(value: Value) -> str | None:
    """How a constant, an enum entry or a library's symbol is written."""
    if isinstance(value, Known):
        return str(value.value)
    if isinstance(value, Instance) and (value.entry or value.cls.kind == "object"):
        return ".".join(filter(None, (value.cls.name, value.entry)))
    return value.name if isinstance(value, Symbol) else None

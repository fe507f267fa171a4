"""What an expression may hold, as far as that can be told without running it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from rubric_static.facts.code import Call, Class, Function, Lambda, Node, Scalar
from rubric_static.facts.source import Span

MOST_ITEMS = 1000


@dataclass(frozen=True, slots=True)
class Value:
    span: Span = field(compare=False)
    """Where it comes from."""


@dataclass(frozen=True, slots=True)
class Unknown(Value):
    reason: str
    spread: bool = False
    """Among items, it stands for any number of them."""


@dataclass(frozen=True, slots=True)
class Known(Value):
    value: Scalar
    type_name: str = field(init=False)
    """Keeps `True` apart from `1`."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "type_name", type(self.value).__name__)


@dataclass(frozen=True, slots=True)
class Symbol(Value):
    """Something declared outside the submission, such as a library's constant."""

    name: str


@dataclass(frozen=True, slots=True, eq=False)
class Items(Value):
    """A list, set or tuple."""

    items: tuple[Value, ...]

    __eq__ = object.__eq__
    __hash__ = object.__hash__


@dataclass(frozen=True, slots=True, eq=False)
class Table(Value):
    """A mapping. Later entries override earlier ones."""

    entries: tuple[tuple[Value, Value], ...]

    __eq__ = object.__eq__
    __hash__ = object.__hash__


@dataclass(frozen=True, slots=True)
class Frame:
    """The values of the parameters and loop variables in one call."""

    bound: Mapping[tuple[Node, str], Value] = field(default_factory=dict)
    receiver: Value | None = None

    def with_values(self, more: Mapping[tuple[Node, str], Value]) -> Frame:
        return Frame({**self.bound, **more}, self.receiver)


@dataclass(frozen=True, slots=True)
class Instance(Value):
    """An object of one of the submission's classes, or one of its enum entries."""

    cls: Class
    entry: str | None = None
    call: Call | None = None
    """The constructor call. Without one, this may be any instance of the class or a subclass."""
    arguments: Mapping[str, Value] = field(default_factory=dict, compare=False)


@dataclass(frozen=True, slots=True)
class Code(Value):
    """A function, a lambda or a class, as a value."""

    node: Function | Lambda | Class
    frame: Frame = field(compare=False)


@dataclass(frozen=True, slots=True)
class Result(Value):
    """What a call to something outside the submission returns."""

    name: str
    call: Call
    frame: Frame = field(compare=False)


@dataclass(frozen=True, slots=True)
class Choice(Value):
    """One of several values."""

    options: tuple[Value, ...]
    in_turn: bool = False
    """Each is really taken, as in a loop over a literal list."""


def options(value: Value) -> tuple[Value, ...]:
    return value.options if isinstance(value, Choice) else (value,)


def choice(span: Span, values: Iterable[Value], in_turn: bool = False) -> Value:
    given = list(values)
    flat = tuple(dict.fromkeys(option for value in given for option in options(value)))
    if len(flat) == 1:
        return flat[0]
    if not flat or len(flat) > MOST_ITEMS:
        return Unknown(span, "it has too many values" if flat else "it has no value")
    nested_in_turn = all(value.in_turn for value in given if isinstance(value, Choice))
    return Choice(span, flat, (in_turn or len(given) == 1) and nested_in_turn)


def for_each(value: Value, step: Callable[[Value], Value]) -> Value:
    """The step applied to each option of a value."""
    if not isinstance(value, Choice):
        return step(value)
    return choice(value.span, map(step, value.options), value.in_turn)


def items(span: Span, values: Iterable[Value]) -> Value:
    found = tuple(values)
    return Items(span, found) if len(found) <= MOST_ITEMS else Unknown(span, "it is too long")


def elements(value: Value) -> tuple[Value, ...]:
    """What a loop over the value meets."""
    if isinstance(value, Items):
        return value.items
    if isinstance(value, Table):
        return tuple(key for key, _ in value.entries)
    return (replace(lost(value), spread=True),)


def lost(value: Value, span: Span | None = None) -> Unknown:
    """The value if it is unknown already, so that the first cause is the one reported."""
    return value if isinstance(value, Unknown) else unfollowed(span or value.span)


def unfollowed(span: Span) -> Unknown:
    return Unknown(span, f"`{span.excerpt(40)}` at {span} was not followed")


def equal(left: Value, right: Value) -> bool | None:
    if isinstance(left, Known) and isinstance(right, Known):
        return left.value == right.value
    if isinstance(left, Instance) and isinstance(right, Instance):
        are_singletons = all(side.entry or side.cls.kind == "object" for side in (left, right))
        return left == right if are_singletons else None
    if isinstance(left, Symbol) and left == right:
        return True
    is_null = Known(left.span, None) in (left, right)
    is_object = any(isinstance(side, Instance | Items | Table | Code) for side in (left, right))
    return False if is_null and is_object else None


def truth(value: Value) -> bool | None:
    answers = {bool(one.value) if isinstance(one, Known) else None for one in options(value)}
    return answers.pop() if len(answers) == 1 else None

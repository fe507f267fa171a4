"""What a path came to, summed up before the next one undoes it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec import Struct

from rubric_static.analysis.symbolic.machine import Machine
from rubric_static.analysis.symbolic.state import Invocation, Path
from rubric_static.analysis.symbolic.values import (
    Closure,
    Input,
    Lost,
    Object,
    Table,
    Thrown,
    Type,
    Unknown,
    Value,
    is_scalar,
)
from rubric_static.facts.source import Span

Slot = tuple[str, ...]
"""The way from a result to one of its parts. A list's items are under `EACH`."""
EACH = "[]"
_DEEPEST_SLOT = 3
_WIDEST = 40


class Leaf(Struct, frozen=True):
    """A constant, an enum entry, or a value that is not known."""

    shown: str
    names: tuple[str, ...] = ()
    """The text; or an entry's name and then its value."""
    span: Span | None = None
    doubt: str | None = None


NOTHING = Leaf("None", ("None",))


@dataclass
class Ending:
    path: Path
    slots: dict[Slot, Leaf] = field(default_factory=dict)
    variables: dict[str, Leaf] = field(default_factory=dict)
    """The function's own, at its end."""
    record: Span | None = None
    """Where the result's class is declared, or the function if the result is a mapping."""
    thrown: Thrown | None = None
    lost: str | None = None
    results: dict[Invocation, "Ending"] = field(default_factory=dict)
    """For a script, what each call gave."""

    @property
    def doubt(self) -> str | None:
        """Why the path may not be a real one."""
        guesses = (fork.about.reason for fork in self.path.forks if fork.kind == "doubt")
        return self.lost or next(guesses, None)

    @property
    def is_plausible(self) -> bool:
        """It may suppose that a library says yes or no, but not that it gives a certain value."""
        picks = (f.kind == "doubt" and f.answer and f.relation == "==" for f in self.path.forks)
        return not self.lost and not any(picks)


def leaf_of(value: Value) -> Leaf | None:
    if is_scalar(value):
        return Leaf(repr(value)[:60], (str(value),), getattr(value, "span", None))
    if isinstance(value, Unknown):
        return Leaf("?", doubt=value.reason)
    if isinstance(value, Input):
        return Leaf("?", doubt=f"the value comes from the input's {value.name}")
    if isinstance(value, Object) and value.entry and isinstance(value.cls, Type):
        inner = value.fields.get("_value_")
        names = (value.entry, str(inner)) if isinstance(inner, str) else (value.entry,)
        return Leaf(f"{value.cls.node.name}.{value.entry}", names, value.span)
    return None


def slots_of(m: Machine, value: Value, slot: Slot = ()) -> Iterator[tuple[Slot, Leaf]]:
    m.spend()
    value = m.pinned(value)
    if leaf := leaf_of(m.unknown() if id(value) in m.spoiled else value):
        yield slot, leaf
    elif len(slot) < _DEEPEST_SLOT:
        for name, part in list(_parts(m, value))[:_WIDEST]:
            yield from slots_of(m, part, (*slot, name))


def _parts(m: Machine, value: Value) -> Iterator[tuple[str, Value]]:
    if isinstance(value, Table):
        yield from (
            (str(key), part) for key, part in value.entries.values() if isinstance(key, str)
        )
    elif isinstance(value, tuple):
        yield from ((str(position), part) for position, part in enumerate(value))
    elif isinstance(value, list):
        yield from ((EACH, part) for part in value[:1])
    elif isinstance(value, Object):
        yield from list(value.fields.items())
        for cls in value.cls.lineage if isinstance(value.cls, Type) else ():
            for name, member in cls.fields.items():
                if isinstance(member, Closure) and member.form == "property":
                    with suppress(Thrown, Lost):
                        yield name, m.attribute(value, name)

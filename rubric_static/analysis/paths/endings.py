"""What a path came to, summed up before the next one undoes it."""

import re
from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct, field

from rubric_static.analysis.driver import Abrupt, Thrown
from rubric_static.analysis.forks import Path
from rubric_static.analysis.paths.state import Event, State
from rubric_static.analysis.values import (
    ORDINAL,
    UNDERLYING,
    Choice,
    Code,
    Instance,
    Items,
    Known,
    Native,
    Symbol,
    Table,
    Unknown,
    Value,
    lost,
)
from rubric_static.facts import code
from rubric_static.facts.source import Span

Slot = tuple[str, ...]
"""The way from a result to one of its parts. A list's items are under `EACH`."""
EACH = "[]"
_DEEPEST_SLOT = 3
_WIDEST = 40
_NUMBERED = re.compile(r"([A-Za-z_ -]*)(\d{1,3})")


class Leaf(Struct, frozen=True):
    """A constant, an enum entry, or a value that is not known."""

    shown: str
    names: tuple[str, ...] = ()
    """The text; or an entry's name and then its value."""
    span: Span | None = None
    doubt: str | None = None
    options: tuple["Leaf", ...] = ()
    """Where it is not known, the values that it is one of, if those are."""
    scale: str | None = None
    """What orders it among others: its enum, or the text before its number."""
    position: float = 0


NOTHING = Leaf("None", ("None",))


class Ending(Struct):
    path: Path
    slots: dict[Slot, Leaf] = field(default_factory=dict)
    variables: dict[str, Leaf] = field(default_factory=dict)
    """The function's own, at its end."""
    record: Span | None = None
    """Where the result's class is declared, or the function if the result is a mapping."""
    thrown: Thrown | None = None
    lost: str | None = None
    """Why the path could not be followed to its end."""
    entered: set[code.Node] = field(default_factory=set)
    events: list[Event] = field(default_factory=list)
    unmodelled: list[Span] = field(default_factory=list)

    @property
    def doubt(self) -> str | None:
        """Why the path may not be a real one."""
        guesses = (f.about for f in self.path.forks if f.kind == "doubt" and f.about)
        return self.lost or next((lost(cause).reason for cause in guesses), None)


def leaf_of(value: Value | None) -> Leaf | None:
    if isinstance(value, Known):
        if value.value is None:
            return NOTHING
        written = str(value.value)
        numbered = _NUMBERED.fullmatch(written) if len(written) < 20 else None
        scale, position = (numbered[1], int(numbered[2])) if numbered else (None, 0)
        return Leaf(repr(value.value)[:60], (written,), value.span, scale=scale, position=position)
    if isinstance(value, Unknown | Symbol):
        return Leaf("?", doubt=lost(value).reason)
    if isinstance(value, Code) and isinstance(value.node, code.Class):
        return Leaf(value.node.name, (value.node.name,), value.span)
    if isinstance(value, Instance) and (value.entry or value.cls.kind == "object"):
        name = value.entry or value.cls.name
        inner = getattr(value.fields.get("_value_") or value.fields.get(UNDERLYING), "value", None)
        names = (name, inner) if isinstance(inner, str) else (name,)
        order = inner if isinstance(inner, int) else getattr(value.fields.get(ORDINAL), "value", 0)
        shown = f"{value.cls.name}.{name}" if value.entry else name
        return Leaf(shown, names, value.span, scale=value.entry and value.cls.name, position=order)
    return None


def slots_of(state: State, value: Value, slot: Slot = ()) -> dict[Slot, Leaf]:
    state.spend()
    if isinstance(value, Choice):
        every = [slots_of(state, option, slot) for option in value.options]
        keys = dict.fromkeys(key for found in every for key in found)
        return {key: _either(value, [found.get(key) for found in every]) for key in keys}
    if leaf := leaf_of(state.settle(value)):
        return {slot: leaf}
    found: dict[Slot, Leaf] = {}
    if len(slot) < _DEEPEST_SLOT:
        for _, (name, part) in zip(range(_WIDEST), _parts(state, value), strict=False):
            found |= slots_of(state, part, (*slot, name))
    return found


def _either(choice: Choice, leaves: list[Leaf | None]) -> Leaf:
    flat = [one for leaf in leaves if leaf for one in leaf.options or (leaf,)]
    distinct = tuple({leaf.shown: leaf for leaf in flat}.values())
    doubt = next((leaf.doubt for leaf in flat if leaf.doubt), None)
    if len(distinct) == 1 and None not in leaves:
        return distinct[0]
    is_listed = doubt is None and None not in leaves
    return Leaf("?", doubt=doubt or lost(choice).reason, options=distinct if is_listed else ())


def _parts(state: State, value: Value) -> Iterator[tuple[str, Value]]:
    if isinstance(value, Table):
        for key, part in value.fields.values():
            if isinstance(key, Unknown | Known):
                yield ("?" if isinstance(key, Unknown) else str(key.value)), part
    elif isinstance(value, Items):
        numbered = ((str(position), part) for position, part in enumerate(value.items))
        yield from numbered if value.kind == "tuple" else ((EACH, i) for i in value.items[:1])
    elif isinstance(value, Instance) or (isinstance(value, Native) and value.kind == "namespace"):
        for name in [str(name) for name in value.fields if not str(name).startswith("<")]:
            yield name, state.attribute(value, name)
    if isinstance(value, Instance):
        info = state.classes[value.cls]
        for owner in (info, *info.bases):
            for field_name, member in list(owner.value.frame.fields.items()):
                if isinstance(member, Code) and member.form == "property":
                    with suppress(Abrupt):
                        yield str(field_name), _property(state, value, str(field_name))


def _property(state: State, owner: Instance, name: str) -> Value:
    return state.joining(lambda *_: state.attribute(owner, name), None, state.assumed)

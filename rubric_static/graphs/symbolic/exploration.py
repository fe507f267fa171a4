"""Chooses which paths to follow, and sums each one up before the next undoes it."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from rubric_static.facts import code
from rubric_static.facts.source import Span
from rubric_static.graphs.symbolic.machine import Machine
from rubric_static.graphs.symbolic.state import Fork, Invocation, Path
from rubric_static.graphs.symbolic.statements import Jumped
from rubric_static.graphs.symbolic.values import (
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

Slot = tuple[str, ...]
"""The way from a result to one of its parts. A list's items are under `EACH`."""
EACH = "[]"
_DEEPEST_SLOT = 3
_WIDEST = 40
_MOST_SAMPLES = 300
_MOST_DOUBTFUL = 8


@dataclass(frozen=True, slots=True)
class Leaf:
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


def leaf_of(value: Value) -> Leaf | None:
    if isinstance(value, Unknown):
        return Leaf("?", doubt=value.reason)
    if isinstance(value, Input):
        return Leaf("?", doubt=f"the value comes from the input's {value.name}")
    if isinstance(value, Object) and value.entry and isinstance(value.cls, Type):
        inner = value.fields.get("_value_")
        names = (value.entry, str(inner)) if isinstance(inner, str) else (value.entry,)
        return Leaf(f"{value.cls.node.name}.{value.entry}", names, value.span)
    if is_scalar(value):
        return Leaf(repr(value)[:60], (str(value),), getattr(value, "span", None))
    return None


def slots_of(m: Machine, value: Value, slot: Slot = ()) -> Iterator[tuple[Slot, Leaf]]:
    m.spend()
    if isinstance(value, Input):
        value = m.path.equals.get(value, value)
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
        for cls in value.cls.lineage() if isinstance(value.cls, Type) else ():
            for name, member in cls.fields.items():
                if isinstance(member, Closure) and member.form == "property":
                    with suppress(Thrown, Lost):
                        yield name, m.attribute(value, name)


Follow = Callable[[Ending], None]
"""Follows one path, and writes what it finds into the ending."""


def _ending(m: Machine, follow: Follow, planned: list[bool]) -> Ending:
    m.start(planned)
    ending = Ending(m.path)
    try:
        follow(ending)
    except Thrown as thrown:
        ending.thrown = thrown
    except Lost as lost:
        ending.lost = str(lost)
    except (RecursionError, Jumped):
        ending.lost = Unknown(m.at).reason
    return ending


def _turns(ending: Ending) -> Iterator[tuple[Fork, list[bool]]]:
    """Each fork that was not planned, with the plan that takes its other side."""
    forks = ending.path.forks
    for position in range(len(ending.path.planned), len(forks)):
        yield (
            forks[position],
            [*ending.path.planned, *[False] * (position - len(ending.path.planned)), True],
        )


def every_path(m: Machine, follow: Follow, most: int, *, matching: bool = True) -> list[Ending]:
    """All paths, or those on which nothing matches. The last is lost if there are too many."""
    endings: list[Ending] = []
    pending: list[list[bool]] = [[]]
    doubtful = 0
    while pending and len(endings) < most and doubtful <= _MOST_DOUBTFUL:
        endings.append(ending := _ending(m, follow, pending.pop()))
        if ending.lost:
            return endings
        # A path that stays in a script is short, and there every result is unknown.
        doubtful += ending.doubt is not None and not m.stays_in_script
        pending += [plan for fork, plan in _turns(ending) if matching or fork.kind != "match"]
    if pending:
        causes = (ending.doubt for ending in endings if ending.doubt)
        endings.append(Ending(Path(), lost=next(causes, f"there are more than {most} paths")))
    return endings


def sampled(m: Machine, follow: Follow) -> Iterator[Ending]:
    """Paths that between them try each match, and each test once for every result.

    All combinations would be too many, so these can show that something happens, and no more.
    """
    pending: deque[list[bool]] = deque([[]])
    tried: set[Hashable] = set()
    doubtful = 0
    for _ in range(_MOST_SAMPLES):
        if not pending or m.steps < 0 or doubtful > _MOST_DOUBTFUL:
            return
        yield (ending := _ending(m, follow, pending.popleft()))
        doubtful += ending.doubt is not None
        result = tuple(leaf.shown for leaf in ending.slots.values() if " " not in leaf.shown)
        for fork, plan in _turns(ending):
            novelties = {(fork.span, result), fork.question if fork.kind == "match" else fork.span}
            if not novelties <= tried:
                tried |= novelties
                pending.append(plan)


def entered(endings: list[Ending]) -> set[code.Function | code.Lambda]:
    return {call.function for ending in endings for call in ending.path.invocations}

"""Chooses which paths to follow."""

from collections.abc import Callable, Hashable, Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from rubric_static.analysis.symbolic.exploration import Ending
from rubric_static.analysis.symbolic.machine import Machine
from rubric_static.analysis.symbolic.state import Fork, Path
from rubric_static.analysis.symbolic.statements import Jumped
from rubric_static.analysis.symbolic.values import Lost, Thrown, Unknown
from rubric_static.facts.source import Span

_MOST_SAMPLES = 300
_MOST_DOUBTFUL = 8

Plan = tuple[bool, ...]
"""The answers to a path's first forks. Later ones are answered "no"."""


class Sample(NamedTuple):
    endings: list[Ending]
    is_cut: bool
    """Some matches were not tried."""


class Paths:
    """The paths from one start. `follow` takes one, and writes what it finds into the ending."""

    def __init__(self, machine: Machine, follow: Callable[[Ending], None]) -> None:
        self._machine = machine
        self._follow = follow
        self._followed: dict[Plan, Ending] = {}

    def every(self, most: int, *, matching: bool = True) -> list[Ending]:
        """All paths, or those on which nothing matches. The last is lost if there are too many."""
        endings: list[Ending] = []
        pending: list[Plan] = [()]
        doubtful = 0
        while pending and len(endings) < most and doubtful <= _MOST_DOUBTFUL:
            endings.append(ending := self._ending(pending.pop()))
            if ending.lost:
                return endings
            # A path that stays in a script is short, and there every result is unknown.
            doubtful += ending.doubt is not None and not self._machine.stays_in_script
            turns = (at for at, fork in _turns(ending) if matching or fork.kind != "match")
            pending += [_turning_at(ending, at) for at in turns]
        if pending:
            causes = (ending.doubt for ending in endings if ending.doubt)
            endings.append(Ending(Path(), lost=next(causes, f"there are more than {most} paths")))
        return endings

    def sampled(self) -> Sample:
        """Paths that between them try each match, and each test once for every result.

        All combinations would be too many, so these can show that something happens, and no more.
        """
        m = self._machine
        endings: list[Ending] = []
        pending: list[tuple[int, int, Plan]] = [(0, 0, ())]
        tried: set[Hashable] = set()
        # Most of the budget is left for the paths that a verdict needs all of.
        doubtful, reserve = 0, max(0, m.steps) * 7 // 8
        while pending and len(endings) < _MOST_SAMPLES and doubtful <= _MOST_DOUBTFUL:
            urgency, _, plan = heappop(pending)
            endings.append(ending := self._ending(plan))
            guesses = (fork.kind == "doubt" and fork.answer for fork in ending.path.forks)
            doubtful += ending.lost is not None or any(guesses)
            result = tuple(leaf.shown for leaf in ending.slots.values() if " " not in leaf.shown)
            fresh: dict[Span, list[int]] = {}
            for at, fork in _turns(ending):
                novel = {(fork.span, result), fork.question if fork.kind == "match" else fork.span}
                if not novel <= tried:
                    tried |= novel
                    fresh.setdefault(fork.span, []).append(at)
            for positions in fresh.values():
                for at, delay in zip(positions, _spread(len(positions)), strict=True):
                    heappush(pending, (urgency + delay, len(endings), _turning_at(ending, at)))
            if m.steps < reserve:
                break
        return Sample(endings, is_cut=bool(pending))

    def _ending(self, planned: Plan) -> Ending:
        if planned in self._followed:
            return self._followed[planned]
        m = self._machine
        m.start(planned)
        ending = self._followed[planned] = Ending(m.path)
        try:
            self._follow(ending)
        except Thrown as thrown:
            ending.thrown = thrown
        except Lost as lost:
            ending.lost = str(lost)
        except (RecursionError, Jumped):
            ending.lost = Unknown(m.at).reason
        return ending


def _turns(ending: Ending) -> Iterator[tuple[int, Fork]]:
    """Each fork that was not planned, with its position."""
    planned = len(ending.path.planned)
    return enumerate(ending.path.forks[planned:], planned)


def _spread(count: int) -> list[int]:
    """When to try each row of a table: the ends first, then ever finer steps between them.

    Tables tend to be sorted by result, so a sample that is cut short still meets each result.
    """
    return [
        1 if row in (0, count - 1) else 2 + count.bit_length() - (row & -row).bit_length()
        for row in range(count)
    ]


def _turning_at(ending: Ending, position: int) -> Plan:
    planned = ending.path.planned
    return (*planned, *[False] * (position - len(planned)), True)

"""Chooses which paths to follow."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator

from rubric_static.graphs.symbolic.exploration import Ending
from rubric_static.graphs.symbolic.machine import Machine
from rubric_static.graphs.symbolic.state import Fork, Path
from rubric_static.graphs.symbolic.statements import Jumped
from rubric_static.graphs.symbolic.values import Lost, Thrown, Unknown

_MOST_SAMPLES = 300
_MOST_DOUBTFUL = 8

Plan = tuple[bool, ...]
"""The answers to a path's first forks. Later ones are answered "no"."""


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

    def sampled(self) -> Iterator[Ending]:
        """Paths that between them try each match, and each test once for every result.

        All combinations would be too many, so these can show that something happens, and no more.
        """
        pending: deque[Plan] = deque([()])
        tried: set[Hashable] = set()
        doubtful = 0
        for _ in range(_MOST_SAMPLES):
            if not pending or self._machine.steps < 0 or doubtful > _MOST_DOUBTFUL:
                return
            yield (ending := self._ending(pending.popleft()))
            guesses = (fork.kind == "doubt" and fork.answer for fork in ending.path.forks)
            doubtful += ending.lost is not None or any(guesses)
            result = tuple(leaf.shown for leaf in ending.slots.values() if " " not in leaf.shown)
            for at, fork in _turns(ending):
                novel = {(fork.span, result), fork.question if fork.kind == "match" else fork.span}
                if not novel <= tried:
                    tried |= novel
                    pending.append(_turning_at(ending, at))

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


def _turning_at(ending: Ending, position: int) -> Plan:
    planned = ending.path.planned
    return (*planned, *[False] * (position - len(planned)), True)

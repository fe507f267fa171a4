"""Chooses which paths to follow."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from heapq import heappop, heappush, nsmallest
from operator import itemgetter

from rubric_static.analysis.driver import Abrupt, Exhausted, Thrown
from rubric_static.analysis.forks import Fork, Path, Question
from rubric_static.analysis.paths.endings import Ending
from rubric_static.analysis.paths.state import State
from rubric_static.facts.source import Span

_MOST_PATHS = 300
_MOST_UNKNOWN = 12
_MOST_BLIND_STEPS = 2500
_ALL_COMBINATIONS = 24

Plan = frozenset[Question]


class Paths:
    """The paths from one start. `follow` takes one, and writes what it finds into the ending."""

    def __init__(self, state: State, follow: Callable[[Ending], None]) -> None:
        self._state = state
        self._follow = follow
        self._followed: dict[Plan, Ending] = {}

    def every(self, *, matching: bool = True) -> list[Ending]:
        """All paths, or those on which nothing matches. The last is lost if there are too many.

        Tests that are no rules can be many and independent. So once the first paths on which
        nothing matches are taken, a test is turned only for each result that it was not yet turned
        for.
        """
        endings: list[Ending] = []
        pending: deque[Plan] = deque([frozenset()])
        tried: set[Hashable] = set()
        while pending and len(endings) + len(pending) <= _MOST_PATHS:
            endings.append(ending := self.ending(pending.popleft()))
            if ending.lost:
                return endings
            is_few = matching or len(endings) + len(pending) < _ALL_COMBINATIONS
            result = _result(ending)
            for fork in _turns(ending):
                novelty = (fork.span, fork.question.relation, result)
                if (matching or fork.kind != "match") and (is_few or novelty not in tried):
                    tried.add(novelty)
                    pending.append(ending.path.planned | {fork.question})
        if pending:
            causes = (ending.doubt for ending in endings if ending.doubt)
            endings.append(Ending(Path(), lost=next(causes, "there are too many paths to follow")))
        return endings

    def ending(self, planned: Plan) -> Ending:
        if planned in self._followed:
            return self._followed[planned]
        state = self._state
        state.start(planned)
        ending = self._followed[planned] = Ending(state.path)
        try:
            self._follow(ending)
        except Thrown as thrown:
            ending.thrown = thrown
            # With a part of the input missing, a slip is the code's own.
            is_lacking = any(one.relation in ("null", "blank") for one in planned)
            if not (thrown.is_certain or is_lacking or state.script):
                ending.lost = (
                    f"`{thrown.span.excerpt(40)}` at {thrown.span} may raise {thrown.name}"
                )
        except Exhausted:
            ending.lost = f"following the code at {state.at} took too many steps"
        except (RecursionError, Abrupt):
            ending.lost = f"the code at {state.at} was not seen to end"
        ending.entered, ending.unmodelled = set(state.entered), state.unmodelled
        return ending


class Sample:
    """Paths that between them try each match, and each test once for every result.

    All combinations would be too many, so these can show that something happens, and no more.
    They are followed only as they are asked for: each test first, and then the rows of tables.
    """

    def __init__(self, state: State, paths: Paths) -> None:
        self._state = state
        self._paths = paths
        self._pending: list[tuple[bool, int, int, Plan]] = [(False, 0, 0, frozenset())]
        self._tried: set[Hashable] = set()
        self._count = self._unknown_results = 0
        # Most of the budget is left for the paths that a verdict needs all of.
        self._allowance = max(0, state.steps) // 4
        self.spent = 0
        self.endings: list[Ending] = []

    @property
    def is_cut(self) -> bool:
        """Some matches were not tried."""
        return bool(self._pending)

    @property
    def has_tried_each_test(self) -> bool:
        return not self._pending or self._pending[0][0]

    def __iter__(self) -> Iterator[Ending]:
        position = 0
        while position < len(self.endings) or self.advance():
            yield self.endings[position]
            position += 1

    def advance(self) -> bool:
        """Follows one more path, if there is one and the budget allows it."""
        is_spent = len(self.endings) >= _MOST_PATHS or self.spent > self._allowance
        is_blind = self._unknown_results > max(_MOST_UNKNOWN, len(self.endings) // 2) or (
            self._unknown_results == len(self.endings) and self.spent > _MOST_BLIND_STEPS
        )
        if not self._pending or is_spent or is_blind:
            return False
        _, urgency, _, plan = heappop(self._pending)
        steps = self._state.steps
        self.endings.append(ending := self._paths.ending(plan))
        self.spent += steps - self._state.steps
        hidden = (slot for slot, leaf in ending.slots.items() if leaf.doubt and not leaf.options)
        is_unclear = ending.lost or (ending.thrown and ending.doubt)
        if is_unclear or any(not slot or self._state.watched(slot[-1]) for slot in hidden):
            self._unknown_results += 1
        result = _result(ending)
        rows: dict[Span, list[Fork]] = {}
        for fork in _turns(ending):
            novel = {(fork.span, result), fork.question if fork.kind == "match" else fork.span}
            if not novel <= self._tried:
                self._tried |= novel
                rows.setdefault(fork.span, []).append(fork)
        for span, forks in rows.items():
            is_new = (span, "turned") not in self._tried
            self._tried.add((span, "turned"))
            delays = zip(_spread(len(forks)), forks, strict=True)
            # More than can ever be followed, so the sample is still seen to be cut.
            for delay, fork in nsmallest(_MOST_PATHS + 1, delays, key=itemgetter(0)):
                self._count += 1
                is_repeat = not (is_new and fork is forks[0])
                heappush(
                    self._pending, (is_repeat, urgency + delay, self._count, plan | {fork.question})
                )
        return True


def _result(ending: Ending) -> Hashable:
    shown = tuple(leaf.shown for leaf in ending.slots.values() if " " not in leaf.shown)
    return shown, ending.thrown and ending.thrown.name


def _turns(ending: Ending) -> list[Fork]:
    """The forks after the last one that was planned."""
    forks = ending.path.forks
    start = next((at for at in range(len(forks), 0, -1) if forks[at - 1].answer), 0)
    return forks[start:]


def _spread(count: int) -> list[int]:
    """When to try each row of a table: the ends first, then ever finer steps between them.

    Tables tend to be sorted by result, so a sample that is cut short still meets each result.
    """
    return [
        1 if row in (0, count - 1) else 2 + count.bit_length() - (row & -row).bit_length()
        for row in range(count)
    ]

"""One rubric's draft: what to ask the model next, and the best that it has given so far."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rubric_static.drafting.prompt import Repair, drafting_prompt
from rubric_static.drafting.reply import entries_in
from rubric_static.drafting.vetting import Vetted, vet
from rubric_static.judging.model import CutOffError
from rubric_static.judging.reply import JudgeError
from rubric_static.rubric.model import Criterion, Rubric

Model = Callable[[str], str]


@dataclass(frozen=True)
class Attempt:
    entry: str
    vetted: Vetted

    @property
    def rank(self) -> tuple[int, bool]:
        return len(self.vetted.directions), self.vetted.check is not None


class Draft:
    """Criteria go by their position in the rubric, from 1, so that no name has to be copied."""

    def __init__(self, rubric: Rubric, wanted: Sequence[Criterion]) -> None:
        self.rubric = rubric
        self.wanted = {n: c for n, c in enumerate(rubric.criteria, 1) if c in wanted}
        self._latest: dict[int, Attempt] = {}
        self._best: dict[int, Attempt] = {}
        self.failure = ""
        """Why the model's last reply was of no use, if it was not."""

    def prompt(self) -> str | None:
        """What to ask next, or None if nothing is left to write or repair."""
        new = [number for number in self.wanted if number not in self._latest]
        repairs = [
            Repair(number, attempt.entry, attempt.vetted.problems)
            for number, attempt in sorted(self._latest.items())
            if attempt.vetted.problems
        ]
        return drafting_prompt(self.rubric, new, repairs) if new or repairs else None

    def take(self, reply: str, *, is_cut_off: bool = False) -> None:
        entries = entries_in(reply)
        if is_cut_off and entries:
            entries.popitem()
        asked = {number: entry for number, entry in entries.items() if number in self.wanted}
        self.failure = "" if asked else f"its reply has no entry for a criterion: {reply!r:.120}"
        for number, entry in asked.items():
            attempt = self._latest[number] = Attempt(
                entry, vet(self.rubric, self.wanted[number], entry)
            )
            # A repair that stands up whole is the model's last word, even if it decides less.
            best = self._best.get(number, attempt)
            if not attempt.vetted.problems or attempt.rank >= best.rank:
                self._best[number] = attempt

    def ask(self, model: Model, repairs: int) -> None:
        for _ in range(1 + repairs):
            if (prompt := self.prompt()) is None:
                return
            try:
                self.take(model(prompt))
            except CutOffError as error:
                self.take(error.partial, is_cut_off=True)
                self.failure = self.failure and str(error)
            except JudgeError as error:
                self.failure = str(error)
                return

    def results(self) -> dict[Criterion, Vetted]:
        """The criteria that the model answered for."""
        return {self.wanted[n]: attempt.vetted for n, attempt in sorted(self._best.items())}

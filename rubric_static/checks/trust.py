"""Limits on how far another check is believed."""

import dataclasses
import re
from functools import lru_cache
from pathlib import PurePosixPath

from msgspec.structs import replace

from rubric_static.answers.catalog import is_prose
from rubric_static.checks.base import Check, Direction
from rubric_static.checks.outcome import FULL, NOTHING, Outcome
from rubric_static.workspace import Workspace, per_workspace


class Contradicted(Check, frozen=True):
    """A check, without the directions in which a judge's grade went against it."""

    check: Check
    directions: frozenset[Direction]

    def run(self, workspace: Workspace) -> Outcome:
        outcome = self.check.run(workspace)
        low = NOTHING if "pass" in self.directions else outcome.low
        high = FULL if "fail" in self.directions else outcome.high
        if (low, high) == (outcome.low, outcome.high):
            return outcome
        doubted = outcome.but("a judge has disagreed with this check before")
        return Outcome(low, high, doubted.finding, outcome.evidence)

    def describe(self) -> str:
        return self.check.describe()

    def proves(self) -> frozenset[Direction]:
        return self.check.proves() - self.directions


class Drafted(Check, frozen=True):
    """A model's check. It passes no copy of the task or a criterion, and fails no mere summary."""

    check: Check
    texts: tuple[str, ...]

    def run(self, workspace: Workspace) -> Outcome:
        outcome = self.check.run(workspace)
        if outcome.high < FULL and _is_only_a_summary(workspace):
            return outcome.but("only a summary of the work was handed in")
        if outcome.low == NOTHING or (own := _own_words(workspace, self.texts)) is None:
            return outcome
        without = self.check.run(own)
        if without.low >= outcome.low:
            return outcome
        return outcome.but("that rests on words copied from the task or the rubric")

    def describe(self) -> str:
        return self.check.describe()

    def proves(self) -> frozenset[Direction]:
        return self.check.proves()


def _is_only_a_summary(workspace: Workspace) -> bool:
    """Many runs save an account of their work, and the judge saw the work itself."""
    new = [file for file in workspace.files if not file.unchanged and file.role != "transcript"]
    return bool(new) and all(
        is_prose(file.language) and "summary" in PurePosixPath(file.path).name.casefold()
        for file in new
    )


@per_workspace
def _own_words(workspace: Workspace, texts: tuple[str, ...]) -> Workspace | None:
    """The submission with each copy of a text blanked, or None if it holds none."""

    def blanked(text: str) -> str:
        for copy in _copies(texts):
            text = copy.sub(lambda found: re.sub(r"\S", " ", found[0]), text)
        return text

    submission = workspace.submission
    files = tuple(replace(f, text=blanked(f.text)) if f.text else f for f in submission.files)
    if files == submission.files:
        return None
    return Workspace(dataclasses.replace(submission, files=files), workspace.baseline)


@lru_cache(maxsize=64)
def _copies(texts: tuple[str, ...]) -> list[re.Pattern[str]]:
    """The same words in the same order, whatever their case, markup and wrapping."""
    wordings = (re.findall(r"[^\W_]+", text) for text in sorted(texts, key=len, reverse=True))
    return [re.compile(r"[\W_]+".join(words), re.IGNORECASE) for words in wordings if words]

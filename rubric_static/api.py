"""`check()`: a submission and a rubric in, a report out."""

import os
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TypedDict, Unpack

from rubric_static.checks.base import run_once
from rubric_static.checks.outcome import NOTHING, Outcome, undecided
from rubric_static.collector import seldom_collecting
from rubric_static.errors import SubmissionError, UsageError, did_you_mean
from rubric_static.report.model import INTERNAL_ERROR, CriterionResult, Report
from rubric_static.report.reasons import worded
from rubric_static.rubric.binding import Binding, bind, chosen_sources
from rubric_static.rubric.check_file import CheckFile, ChecksLike
from rubric_static.rubric.companions import (
    check_file_beside,
    check_file_path,
    grading_files,
    unused_check_file,
)
from rubric_static.rubric.model import Rubric, RubricLike
from rubric_static.stack import with_room
from rubric_static.submission import Limits, Submission, SubmissionLike
from rubric_static.submission.decoding import decode
from rubric_static.workspace import Workspace


@seldom_collecting()
def check(
    submission: SubmissionLike,
    rubric: RubricLike,
    *,
    eval: str | int | None = None,
    checks: ChecksLike | None = None,
    baseline: SubmissionLike | None = None,
    exclude: Iterable[str] = (),
    sources: Iterable[str] | None = None,
    limits: Limits | None = None,
) -> Report:
    """Settle every criterion that can be settled without running the submission.

    Args:
        submission: A folder or file, a mapping of relative paths to content, or a `Submission`.
        rubric: A file, a folder that holds one, parsed JSON, or a `Rubric`.
        eval: The id or name of one eval, where the rubric's file holds several.
        checks: A check file, or its content as a dict. By default, the one beside the rubric.
        baseline: The files the task started from. Unchanged ones earn nothing and break nothing.
        exclude: Patterns, as in .gitignore, for files to leave out.
        sources: Which of `file`, `drafted`, `pack` and `inferred` may decide. By default, all.
        limits: How much of the submission is read.

    Raises:
        RubricStaticError: If an argument cannot be used. A submission's content never raises.
    """
    grader = Grader(
        rubric,
        eval=eval,
        checks=checks,
        baseline=baseline,
        exclude=exclude,
        sources=sources,
        limits=limits,
    )
    return grader.report(grader.workspace(submission))


class CheckOptions(TypedDict, total=False):
    """The keyword options of `check()`, for whatever passes them on."""

    eval: str | int | None
    checks: ChecksLike | None
    baseline: SubmissionLike | None
    exclude: Iterable[str]
    sources: Iterable[str] | None
    limits: Limits | None


class Grader:
    """A rubric and the options of `check()`, read once for any number of submissions."""

    def __init__(self, rubric: RubricLike, **options: Unpack[CheckOptions]) -> None:
        for name in sorted(options.keys() - CheckOptions.__optional_keys__):
            hint = did_you_mean(name, CheckOptions.__optional_keys__)
            raise UsageError(f"There is no option '{name}'. {hint}")
        self.rubric = Rubric.load(rubric, eval=options.get("eval"))
        self.checks = options.get("checks")
        self.exclude = _texts("exclude", options.get("exclude") or ())
        sources = options.get("sources")
        self.sources = chosen_sources(None if sources is None else _texts("sources", sources))
        self.limits = options.get("limits")
        if not isinstance(self.limits, Limits | None):
            raise UsageError(f"'limits' is {self.limits!r:.60}. Give a rubric_static.Limits.")
        baseline = options.get("baseline")
        try:
            self.baseline = (
                None if baseline is None else Submission.load(baseline, limits=self.limits)
            )
        except SubmissionError as error:
            raise SubmissionError(f"The baseline cannot be read. {error}") from error
        self.beside = check_file_beside(self.rubric)
        self._grading_files = grading_files(self.rubric)
        if isinstance(self.checks, str | os.PathLike):
            self._grading_files.append(Path(self.checks))
        self._named = None if self.checks is None else self._bind(self.checks)

    @cached_property
    def bound(self) -> tuple[Binding, ...]:
        """Each criterion's check. A later edit of the check file does not change them."""
        return self._bind(self.beside) if self._named is None else self._named

    def workspace(self, submission: SubmissionLike) -> Workspace:
        """The submission as checks and judges see it: without the files that grade it."""
        loaded = Submission.load(submission, exclude=self.exclude, limits=self.limits)
        return Workspace(_without(loaded, self._grading_files), self.baseline)

    @seldom_collecting()
    def report(self, workspace: Workspace) -> Report:
        results = (
            CriterionResult(binding.criterion, _settle(binding, workspace), binding.source)
            for binding in self._bindings(workspace)
        )
        settled = with_room(lambda: tuple(results))
        return Report(settled, tuple(sorted(workspace.diagnostics)), self.rubric)

    def _bindings(self, workspace: Workspace) -> tuple[Binding, ...]:
        if self._named is not None:
            return self._named
        if self.beside and (inside := workspace.submission.relative(self.beside)):
            workspace.warn(
                "check-file-ignored",
                "A submission cannot grade itself. "
                "To use this file, name it with --checks or checks=.",
                inside,
            )
            return self._bind(None)
        if unused := unused_check_file(self.rubric):
            workspace.warn(
                "check-file-ignored",
                f"{unused.name} does not say which eval it is for. To use it for this one, "
                f"rename it to {check_file_path(self.rubric).name}.",
            )
        return self.bound

    def _bind(self, checks: ChecksLike | None) -> tuple[Binding, ...]:
        return bindings(self.rubric, checks, self.sources)


def _texts(option: str, given: object) -> tuple[str, ...]:
    items = tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (given,)
    if not all(isinstance(item, str) for item in items):
        raise UsageError(f"'{option}' is {given!r:.60}. Give a list of strings.")
    return tuple(map(str, items))


def bindings(
    rubric: Rubric, checks: ChecksLike | None, sources: Iterable[str] | None
) -> tuple[Binding, ...]:
    chosen = chosen_sources(sources)
    if checks is None:
        return _remembered_bindings(rubric, None, None, chosen)
    if not isinstance(checks, str | os.PathLike) or not os.path.isfile(checks):
        return bind(rubric, CheckFile.load(checks), chosen)
    status = os.stat(checks)
    revision = (status.st_ino, status.st_mtime_ns, status.st_size)
    return _remembered_bindings(rubric, Path(checks), revision, chosen)


@lru_cache(maxsize=64)
def _remembered_bindings(
    rubric: Rubric, path: Path | None, revision: object, sources: frozenset[str]
) -> tuple[Binding, ...]:
    return bind(rubric, CheckFile.load(path) if path else None, sources)


def _without(submission: Submission, grading: list[Path]) -> Submission:
    """The submission without the files that grade it, or copies of them."""
    inside = {submission.relative(path) for path in grading}
    names = {file.path.rpartition("/")[2] for file in submission.files}
    copies = {
        (path.name, decode(path.read_bytes()))
        for path in grading
        if path.name in names and os.path.isfile(path) and os.access(path, os.R_OK)
    }
    kept = (
        file
        for file in submission.files
        if file.path not in inside and (file.path.rpartition("/")[2], file.text) not in copies
    )
    return replace(submission, files=tuple(kept))


def _settle(binding: Binding, workspace: Workspace) -> Outcome:
    name = binding.criterion.name
    if binding.stale:
        workspace.warn(
            "stale-check",
            f"'{name}' was reworded after its check was written. Review the check, "
            f"then set its digest to {binding.criterion.digest}.",
        )
        return undecided("its check was written for another wording of the criterion")
    if binding.check is None:
        return undecided("no check covers this criterion")
    try:
        outcome = run_once(binding.check, workspace)
    except RecursionError:
        return undecided("the submission nests too deeply to follow")
    except Exception as error:
        # One broken check must cost one criterion, and not somebody's whole evaluation run.
        workspace.warn(INTERNAL_ERROR, f"The check for '{name}' raised {error!r}.")
        return undecided(f"its check broke with {type(error).__name__}")
    if outcome.low > NOTHING and not outcome.evidence:
        outcome = outcome.but("there is no line to cite")
    if binding.source == "inferred" and outcome.verdict == "fail" and not workspace.files:
        outcome = outcome.but("the run's files may not have been saved")
    return worded(outcome)

"""`check()`: a submission and a rubric in, a report out."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from rubric_static.checks.outcome import NOTHING, Outcome, undecided
from rubric_static.report.model import CriterionResult, Report
from rubric_static.rubric.binding import Binding, bind, chosen_sources
from rubric_static.rubric.check_file import CHECK_FILE_NAMES, CheckFile, ChecksLike
from rubric_static.rubric.model import Rubric, RubricLike, find_in
from rubric_static.submission import Limits, Submission, SubmissionLike
from rubric_static.submission.decoding import decode
from rubric_static.workspace import Workspace

INTERNAL_ERROR = "internal-error"
_MOST_EVIDENCE = 20


def check(
    submission: SubmissionLike,
    rubric: RubricLike,
    *,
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
        checks: A check file, or its content as a dict. By default, `checks.yaml` beside the rubric.
        baseline: The files the task started from. Unchanged ones earn nothing and break nothing.
        exclude: Patterns, as in .gitignore, for files to leave out.
        sources: Which of `file`, `pack` and `inferred` may decide. By default, all.
        limits: How much of the submission is read.

    Raises:
        RubricStaticError: If an argument cannot be used. A submission's content never raises.
    """
    rubric = Rubric.load(rubric)
    loaded = Submission.load(submission, exclude=exclude, limits=limits)
    original = None if baseline is None else Submission.load(baseline, limits=limits)
    beside = check_file_beside(rubric)
    untrusted = loaded.relative(beside) if beside and checks is None else None
    if checks is None and untrusted is None:
        checks = beside
    grading_files = [rubric.path, beside, None if isinstance(checks, Mapping) else checks]
    if rubric.path:
        grading_files += find_in(rubric.path.parent, ("task.md",))
    workspace = Workspace(_without(loaded, [Path(f) for f in grading_files if f]), original)
    if untrusted:
        workspace.warn(
            "check-file-ignored",
            "A submission cannot grade itself. To use this file, name it with --checks or checks=.",
            untrusted,
        )
    results = tuple(
        CriterionResult(binding.criterion, _settle(binding, workspace), binding.source)
        for binding in bindings(rubric, checks, sources)
    )
    return Report(results, tuple(sorted(workspace.diagnostics)), rubric)


def check_file_beside(rubric: Rubric) -> Path | None:
    found = find_in(rubric.path.parent, CHECK_FILE_NAMES) if rubric.path else []
    return found[0] if found else None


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


def _without(submission: Submission, grading_files: list[Path]) -> Submission:
    """The submission without the files that grade it, or copies of them."""
    inside = {submission.relative(path) for path in grading_files}
    names = {file.path.rpartition("/")[2] for file in submission.files}
    copies = {
        (path.name, decode(path.read_bytes()))
        for path in grading_files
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
        outcome = binding.check.run(workspace)
    except RecursionError:
        return undecided("the submission nests too deeply to follow")
    except Exception as error:
        # One broken check must cost one criterion, and not somebody's whole evaluation run.
        workspace.warn(INTERNAL_ERROR, f"The check for '{name}' raised {error!r}.")
        return undecided(f"its check broke with {type(error).__name__}")
    if outcome.low > NOTHING and not outcome.evidence:
        return undecided(f"{outcome.reason}, but nothing in the submission shows it")
    evidence = tuple(dict.fromkeys(outcome.evidence))[:_MOST_EVIDENCE]
    if binding.source == "inferred" and outcome.verdict not in ("pass", "fail"):
        return undecided(outcome.reason, evidence)
    return Outcome(outcome.low, outcome.high, outcome.reason, evidence)

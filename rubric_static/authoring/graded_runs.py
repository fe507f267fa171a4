"""Submissions with a judge's scores, from wherever those were saved."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any

import msgspec

from rubric_static.batch.inputs import entries
from rubric_static.batch.results import BatchResult, Failure
from rubric_static.errors import RubricStaticError, UsageError
from rubric_static.report.model import Report
from rubric_static.report.stored import opened
from rubric_static.rubric.files import read_text
from rubric_static.rubric.model import Criterion, Rubric, normalised
from rubric_static.submission import SubmissionLike
from rubric_static.suite.discovery import find_suite
from rubric_static.suite.grades import GradingError, as_scores, matched, read_grades
from rubric_static.suite.model import SCHEMA_VERSION as SUITE_VERSION
from rubric_static.suite.model import Run

_SHAPE = '{"submission": PATH, "scores": [{"name": ..., "score": ...}]}'
_ADVICE = f"Give a workspace, judged results, or a list, or one a line, of {_SHAPE}."


@dataclass(frozen=True)
class JudgedRun:
    name: str
    submission: SubmissionLike
    scores: list[Any]
    is_whole: bool = False
    """The judge was asked about every criterion, so a missing score is worth a word."""


@dataclass
class GradedRuns:
    path: Path
    runs: list[JudgedRun] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)


class _Record(msgspec.Struct):
    submission: str
    scores: list[Any]
    rubric: Any = None
    eval: Any = None


class _SuiteRun(msgspec.Struct):
    id: str
    outputs: str | None
    report: dict[str, Any] | None


class _SuiteRecord(msgspec.Struct):
    runs: list[_SuiteRun]


def graded_runs(
    path: Path, rubric: Rubric, submissions: tuple[str, ...] = (), answer_key: str = "answer"
) -> GradedRuns:
    """`submissions` are those that a saved report or batch was made from."""
    found = GradedRuns(path)
    if path.is_dir() or path.name.casefold() == "grading.json":
        _from_workspace(found, rubric)
        return found
    given = {item.id: item.submission for item in entries(submissions, answer_key)}
    for record in _records(path):
        if "report" in record and "id" in record:
            _from_batch(found, BatchResult.from_dict(record), rubric, given)
        elif "arms" in record and "runs" in record:
            _from_suite(found, record, rubric)
        elif "schema_version" in record and "criteria" in record:
            _from_report(found, Report.from_dict(record), rubric, submissions)
        else:
            _from_record(found, record, rubric)
    return found


def _records(path: Path) -> list[dict[str, Any]]:
    """A JSON list of records, one record, or JSON Lines."""
    text = read_text(path, "a judge's saved results", UsageError)
    try:
        if text.lstrip().startswith("["):
            records = msgspec.json.decode(text, type=list[dict[str, Any]])
        else:
            records = msgspec.json.Decoder(dict[str, Any]).decode_lines(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise UsageError(f"{path}: {error}. {_ADVICE}") from error
    if not records:
        raise UsageError(f"{path}: there are no results. {_ADVICE}")
    return records


def _from_record(found: GradedRuns, data: Mapping[str, Any], rubric: Rubric) -> None:
    try:
        record = msgspec.convert(data, _Record)
    except msgspec.ValidationError as error:
        raise UsageError(f"{found.path}: {error}. {_ADVICE}") from error
    folder = found.path.parent
    # A suite's audit mixes scenarios, and says which rubric each line is for.
    if "schema_version" in data and isinstance(record.rubric, str):
        graded = Rubric.load(folder / record.rubric, eval=record.eval)
        if not (_has_same_task(graded, rubric) and _digests(graded) & _digests(rubric)):
            return
    found.runs.append(JudgedRun(record.submission, folder / record.submission, record.scores, True))


def _from_batch(
    found: GradedRuns,
    result: BatchResult,
    rubric: Rubric,
    given: Mapping[str, SubmissionLike | Failure],
) -> None:
    places = (Path(result.id), found.path.parent / result.id)
    submission = given.get(result.id) or next((p for p in places if p.exists()), None)
    if result.report is None:
        found.skipped.append(f"{result.id}: it was not graded")
    elif submission is None or isinstance(submission, Failure):
        found.skipped.append(f"{result.id}: it was not found; name it with --submissions")
    else:
        found.runs.append(JudgedRun(result.id, submission, list(_judged(result.report, rubric))))


def _from_suite(found: GradedRuns, data: Mapping[str, Any], rubric: Rubric) -> None:
    """What `suite --format json` printed. It mixes scenarios."""
    for run in opened(data, _SuiteRecord, "suite's result", SUITE_VERSION).runs:
        if run.report and run.outputs:
            report = Report.from_dict(run.report)
            is_own = _has_same_task(Rubric.load(run.report["rubric"]), rubric)
            if is_own and (scores := list(_judged(report, rubric))):
                places = (Path(run.outputs), found.path.parent / run.outputs)
                if outputs := next((place for place in places if place.exists()), None):
                    found.runs.append(JudgedRun(run.id, outputs, scores))
                else:
                    found.skipped.append(f"{run.id}: {run.outputs} was not found")


def _from_report(
    found: GradedRuns, report: Report, rubric: Rubric, submissions: tuple[str, ...]
) -> None:
    if len(submissions) != 1 or found.runs:
        raise UsageError(
            f"{found.path}: a report does not say what it graded. "
            "Give one report, and name its submission with --submissions."
        )
    found.runs.append(JudgedRun(submissions[0], submissions[0], list(_judged(report, rubric))))


def _judged(report: Report, rubric: Rubric) -> Iterator[dict[str, Any]]:
    """Only a judge's scores, on today's wording. A check's own verdict is no second opinion."""
    digests = _digests(rubric)
    for result in report.criteria:
        wording = Criterion(result.name, result.description, Fraction(0))
        if result.source == "judge" and wording.digest in digests:
            yield {
                "name": result.name,
                "score": result.low,
                "max_score": result.max_score,
                "reasoning": result.reason,
            }


def _from_workspace(found: GradedRuns, rubric: Rubric) -> None:
    """A folder of runs, or the grading file of one."""
    path = found.path
    try:
        every = find_suite(path if path.is_dir() else path.parent).runs
    except RubricStaticError as error:
        raise UsageError(f"{found.path}: no run was found in it. {_ADVICE}") from error
    runs = [run for run in every if run.grading.is_file() and run.grading.is_relative_to(path)]
    if not runs:
        raise UsageError(f"{found.path}: no run in it has a grading file. {_ADVICE}")
    # Two evals may share their assertions, and a check is written for one task.
    same_task = [r for r in runs if r.scenario.rubric and _has_same_task(r.scenario.rubric, rubric)]
    for run in same_task or runs:
        try:
            _from_grading_file(found, run, rubric)
        except GradingError as error:
            found.skipped.append(f"{run.id}: {error}")


def _from_grading_file(found: GradedRuns, run: Run, rubric: Rubric) -> None:
    grades = read_grades(run.grading)
    own = matched(grades, rubric)
    if 2 * sum(grade is not None for grade in own) <= min(len(grades), len(own)):
        return
    if run.outputs is None:
        found.skipped.append(f"{run.id}: it has no outputs")
        return
    judged = [grade if grade and not grade.is_from_check else None for grade in own]
    found.runs.append(JudgedRun(run.id, run.outputs, as_scores(judged, rubric.criteria)))


def _digests(rubric: Rubric) -> set[str]:
    return {criterion.digest for criterion in rubric.criteria}


def _has_same_task(one: Rubric, other: Rubric) -> bool:
    return normalised(one.task) == normalised(other.task)

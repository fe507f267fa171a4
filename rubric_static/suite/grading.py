"""`grade_suite()`: from a folder of runs to how their arms compare."""

from collections.abc import Sequence
from concurrent.futures import Executor
from math import ceil
from pathlib import Path
from typing import Unpack

from rubric_static.api import CheckOptions
from rubric_static.batch.isolation import DEFAULT_TIMEOUT, Workers
from rubric_static.batch.judge_pool import DEFAULT_JUDGE_JOBS, judge_pool
from rubric_static.batch.settings import digest
from rubric_static.batch.writing import naming_faults, replace_file, require_writable
from rubric_static.errors import UsageError, did_you_mean
from rubric_static.judging import Judge
from rubric_static.suite import exports
from rubric_static.suite.discovery import PathLike, find_suite, only_eval
from rubric_static.suite.model import Run, Suite
from rubric_static.suite.pipeline import Pipeline
from rubric_static.suite.result import SuiteResult

DEFAULT_AUDIT_OUTPUT = "audit.jsonl"


def grade_suite(
    suite: PathLike,
    runs: PathLike | None = None,
    *,
    judge: Judge | None = None,
    cache: PathLike | None = None,
    saved_grades: bool = False,
    judge_only: bool = False,
    control: str | None = None,
    audit: float | None = None,
    audit_output: PathLike = DEFAULT_AUDIT_OUTPUT,
    seed: int = 0,
    html: PathLike | None = None,
    write_grades: bool = False,
    jobs: int | None = None,
    judge_jobs: int = DEFAULT_JUDGE_JOBS,
    timeout: float = DEFAULT_TIMEOUT,
    executor: Executor | None = None,
    progress: bool = False,
    **options: Unpack[CheckOptions],
) -> SuiteResult:
    """Grade every run of a suite, by the checks first and by a judge for the rest.

    Args:
        suite: A tree of scenarios, an `evals.json`, or a workspace.
        runs: A pattern with `{scenario}`, `{arm}` and `{run}`. A workspace needs none.
        judge, cache, jobs, judge_jobs, timeout, executor, progress: As for `check_many()`.
        saved_grades: Take the `grading.json` beside a run as the judge's answer.
        judge_only: Switch the checks off.
        control: The arm that the others are compared with. By default, its name tells.
        audit: The share of the runs that the judge also grades in full, for `calibrate`.
        audit_output: The JSON Lines file for those grades.
        seed: Chooses the runs of the audit.
        html: Where to write the page.
        write_grades: Write a `grading.json` for each fully graded run that has none.
        options: As for `check()`. `eval` leaves out the other scenarios.
    """
    if (judge_only or audit is not None) and judge is None and not saved_grades:
        raise UsageError(
            f"{'--judge-only' if judge_only else 'An audit'} needs a judge. "
            "Add --judge-command, --judge-model or --saved-grades."
        )
    if audit is not None and not 0 < audit <= 1:
        raise UsageError(f"The audit's share is {audit!r}. Give a fraction, such as 0.1.")
    found = only_eval(find_suite(suite, runs), options.pop("eval", None))
    _require_runs(found, suite, control)
    if html is not None:
        _refuse_foreign_page(Path(html))
        _make_room(Path(html))
    if audit:
        exports.refuse_foreign_audit(Path(audit_output))
        _make_room(Path(audit_output))
    if judge_only:
        options["sources"] = ()
    graded = Pipeline(
        workers=Workers(jobs, timeout, executor),
        judges=judge_pool(judge, judge_jobs, cache),
        options=options,
        saved_grades=saved_grades,
        audited=_sample(found.runs, audit, seed) if audit else (),
        for_page=html is not None,
    ).graded(found.runs)
    if progress:
        from rubric_static.batch.progress import with_progress

        graded = with_progress(graded, len(found.runs), "Grading")
    result = SuiteResult(found, list(graded), control)
    if audit:
        result.audited = exports.write_audit(result.runs, Path(audit_output))
    if write_grades:
        result.gradings_written = exports.write_gradings(result.runs)
    if html is not None:
        from rubric_static.suite.page import as_page

        replace_file(Path(html), [as_page(result)])
    return result


def _require_runs(suite: Suite, path: PathLike, control: str | None) -> None:
    if not suite.runs:
        raise UsageError(
            f"{path}: it has no runs. Say where they are, as in "
            "--runs 'runs/{scenario}/{arm}/{run}', or give a workspace."
        )
    arms = {run.arm for run in suite.runs}
    if control is not None and control not in arms:
        raise UsageError(f"There is no arm '{control}'. {did_you_mean(control, arms)}")


def _refuse_foreign_page(path: Path) -> None:
    if path.is_file() and path.stat().st_size and path.suffix.casefold() not in (".html", ".htm"):
        raise UsageError(f"{path} is not empty, and is no page. Name a file that ends in .html.")


def _make_room(path: Path) -> None:
    """Before any reply is paid for."""
    with naming_faults(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    require_writable(path)


def _sample(runs: Sequence[Run], share: float, seed: int) -> set[str]:
    """By a digest of each id, so that added runs leave most of the sample, and its cache, alone."""
    ids = [run.id for run in runs if run.outputs and run.scenario.rubric]
    ids.sort(key=lambda name: digest([seed, name]))
    return set(ids[: ceil(round(share * len(ids), 9))])

"""Takes each run through the checks, its saved grades and the judge."""

from collections.abc import Collection, Generator, Sequence
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from rubric_static.api import CheckOptions, Grader
from rubric_static.batch.isolation import Workers
from rubric_static.batch.judge_pool import Judged, JudgePool
from rubric_static.batch.ordering import in_order, known
from rubric_static.batch.results import Failure
from rubric_static.batch.settings import packed
from rubric_static.judging.request import JudgeRequest
from rubric_static.judging.screening import JUDGE_FAILED, needs_judge
from rubric_static.report.comparison import unchecked
from rubric_static.report.html.exhibits import Exhibits, exhibits_of
from rubric_static.report.model import INTERNAL_ERROR, Report
from rubric_static.submission import Submission, SubmissionLike
from rubric_static.suite.graded import Cost, GradedRun, Problem, ProblemCode
from rubric_static.suite.model import Run, Scenario
from rubric_static.suite.saved import with_saved_grades

_NO_OUTPUTS = Problem("no-outputs", "it has no outputs")


@dataclass(frozen=True)
class _Checked:
    report: Report
    request: JudgeRequest
    """About every criterion."""
    exhibits: Exhibits | None


@dataclass(frozen=True)
class _Step:
    graded: GradedRun
    request: JudgeRequest | None = None
    """None if there is nothing to show a judge."""


def _check(grader: Grader, outputs: SubmissionLike, *, grading: Path, for_page: bool) -> _Checked:
    loaded = Submission.load(outputs, exclude=grader.exclude, limits=grader.limits)
    own_grades = loaded.relative(grading)
    files = tuple(file for file in loaded.files if file.path != own_grades)
    workspace = grader.workspace(replace(loaded, files=files))
    report = grader.report(workspace)
    request = JudgeRequest.about(workspace, unchecked(grader.rubric).residual())
    return _Checked(report, request, exhibits_of(report, workspace) if for_page else None)


@dataclass(frozen=True, kw_only=True)
class Pipeline:
    workers: Workers
    judges: JudgePool | None
    options: CheckOptions
    saved_grades: bool
    audited: Collection[str]
    """The ids of the runs that the judge also grades in full."""
    for_page: bool

    def graded(self, runs: Sequence[Run]) -> Generator[GradedRun, None, None]:
        # All at the start, so that a bad check file is found before any reply is paid for.
        setups = {
            scenario: packed(Grader(scenario.rubric, **self.options))
            for scenario in dict.fromkeys(run.scenario for run in runs)
            if scenario.rubric
        }
        calls = self.judges.jobs if self.judges else 1
        checked = in_order(runs, partial(self._start_check, setups), self.workers.jobs)
        steps = (self._checked(run, outcome) for run, outcome in checked)
        judged = in_order(steps, self._start_judge, calls)
        audited = in_order(judged, self._start_audit, calls)
        with self.workers, closing(checked), closing(judged), closing(audited):
            for (step, ruling), audit in audited:
                yield self._concluded(step.graded, ruling, audit)

    def _start_check(self, setups: dict[Scenario, bytes], run: Run) -> Future[Any]:
        if run.outputs is None or run.scenario.rubric is None:
            return known(None)
        task = partial(_check, grading=run.grading.absolute(), for_page=self.for_page)
        return self.workers.submit(setups[run.scenario], task, run.outputs.absolute())

    def _checked(self, run: Run, outcome: _Checked | Failure | None) -> _Step:
        step = _from_checks(run, outcome)
        if not self.saved_grades:
            return step
        graded = with_saved_grades(step.graded, has_judge=self.judges is not None)
        return replace(step, graded=graded)

    def _start_judge(self, step: _Step) -> Future[Any]:
        report = step.graded.report
        if self.judges and step.request and report and needs_judge(report, None):
            return self.judges.submit(report, replace(step.request, rubric=report.residual()))
        return known(None)

    def _start_audit(self, judged: tuple[_Step, Judged | None]) -> Future[Any]:
        step, ruling = judged
        run, report = step.graded.run, step.graded.report
        if not (self.judges and step.request and report and run.id in self.audited):
            return known(None)
        if report.residual() == step.request.rubric:
            return known(ruling)
        assert run.scenario.rubric
        return self.judges.submit(unchecked(run.scenario.rubric), step.request)

    def _concluded(
        self, graded: GradedRun, ruling: Judged | None, audit: Judged | None
    ) -> GradedRun:
        replies = [reply for reply in (ruling, None if audit is ruling else audit) if reply]
        cached = sum(reply.is_cached for reply in replies)
        failures = [_failure(reply.report) for reply in replies if not reply.is_whole]
        opinion = audit.report if audit else graded.opinion
        return replace(
            graded,
            report=ruling.report if ruling else graded.report,
            problems=(*graded.problems, *dict.fromkeys(failures)),
            opinion=opinion,
            is_audited=graded.run.id in self.audited and opinion is not None,
            cost=replace(graded.cost, calls=len(replies) - cached, cached=cached),
        )


def _from_checks(run: Run, outcome: _Checked | Failure | None) -> _Step:
    if isinstance(outcome, Failure):
        return _Step(GradedRun(run, problems=(Problem(outcome.code, outcome.message),)))
    if outcome is None:
        problems = [] if run.outputs else [_NO_OUTPUTS]
        if run.scenario.rubric is None:
            problems.append(missing_rubric(run.scenario))
        return _Step(GradedRun(run, problems=tuple(problems)))
    report, request = outcome.report, outcome.request
    if not request.files and not request.not_shown:
        return _Step(GradedRun(run, problems=(_NO_OUTPUTS,)))
    left = sum(result.needs_judge for result in report.criteria)
    cost = Cost(
        criteria=sum(result.max_score > 0 for result in report.criteria),
        criteria_left=left,
        characters=len(request.prompt),
        characters_left=len(replace(request, rubric=report.residual()).prompt) if left else 0,
    )
    broken = [note.message for note in report.diagnostics if note.code == INTERNAL_ERROR]
    problems = [Problem("internal-error", message) for message in broken]
    graded = GradedRun(run, report, tuple(problems), report, cost=cost, exhibits=outcome.exhibits)
    return _Step(graded, request)


def missing_rubric(scenario: Scenario) -> Problem:
    code: ProblemCode = "unusable" if scenario.is_broken else "no-rubric"
    return Problem(code, f"it has no rubric: {scenario.problem}")


def _failure(report: Report) -> Problem:
    causes = [note.message for note in report.diagnostics if note.code == JUDGE_FAILED]
    causes += [f"{item.name}: {item.reason}" for item in report.criteria if item.needs_judge]
    return Problem("judge-failed", causes[0])

"""A scorer for Inspect AI. It needs the `inspect` extra."""

from collections import defaultdict
from collections.abc import Callable
from math import isnan, nan
from statistics import fmean
from typing import Any, Unpack

try:
    from anyio import to_thread
    from inspect_ai.model import Model, get_model
    from inspect_ai.scorer import (
        Metric,
        SampleScore,
        Score,
        Scorer,
        Target,
        mean,
        metric,
        scorer,
        stderr,
    )
    from inspect_ai.solver import TaskState
    from inspect_ai.util import sandbox
except ImportError as error:
    raise ImportError("The scorer needs Inspect AI. Install the extra 'inspect'.") from error

from rubric_static.api import CheckOptions
from rubric_static.errors import UsageError
from rubric_static.integrations.inspect_arguments import graders, loggable
from rubric_static.integrations.inspect_sandbox import read_folder
from rubric_static.judging.screening import Screening, needs_judge
from rubric_static.report.model import Report
from rubric_static.report.numbers import exact_threshold
from rubric_static.report.terminal import Terminal
from rubric_static.rubric.model import RubricLike
from rubric_static.submission import Submission

__all__ = ["rubric_scorer"]

_Value = float | dict[str, float] | None
_ValueOf = Callable[[Report, float | None], _Value]


def rubric_scorer(
    rubric: RubricLike | None = None,
    *,
    threshold: float | None = None,
    folder: str | None = None,
    model: str | Model | None = None,
    judge: bool = True,
    per_criterion: bool = False,
    **options: Unpack[CheckOptions],
) -> Scorer:
    """Score by static analysis, and ask the grader model only about what is left.

    Args:
        rubric: As for `check()`. By default, the `rubric` in each sample's metadata.
        threshold: With one, the score is 1 or 0 by the gate. Without, it is the share of points.
        folder: The folder in the sample's sandbox to read. By default, the answer is read.
        model: The judge. By default the model in the `grader` role, or else the one evaluated.
        judge: False never calls a model.
        per_criterion: The score is a dict of each criterion's share, and each has its own mean.
        options: As for `check()`.
    """
    if per_criterion and threshold is not None:
        raise UsageError("A threshold gives one value, and per_criterion gives many. Keep one.")
    registered = _criterion_scorer if per_criterion else _total_scorer
    arguments = loggable(rubric, options)
    return registered(threshold=threshold, folder=folder, model=model, judge=judge, **arguments)


@metric
def criterion_means() -> Metric:
    """Unlike Inspect's metrics for a dict, this allows samples to differ in their criteria."""

    def means(scores: list[SampleScore]) -> dict[str, float]:
        shares = defaultdict(list)
        for values in (sample.score.value for sample in scores):
            for name, share in values.items() if isinstance(values, dict) else ():
                if isinstance(share, int | float) and not isnan(share):
                    shares[name].append(share)
        return {name: fmean(values) for name, values in shares.items()}

    return means


def _register(name: str, value_of: _ValueOf, metrics: list[Metric]) -> Callable[..., Scorer]:
    """Inspect logs the arguments, and `inspect score` makes the scorer again from its log."""

    def create(**arguments: Any) -> Scorer:
        return _scorer(value_of, **arguments)

    scorer(metrics=metrics, name=name)(create)
    # That was "rubric_static/NAME", but the log holds the name alone. Inspect finds a scorer by
    # that only if it seems to belong to no package.
    create.__module__ = ""
    return scorer(metrics=metrics, name=name)(create)


def _scorer(
    value_of: _ValueOf,
    rubric: RubricLike | None = None,
    threshold: float | None = None,
    folder: str | None = None,
    model: str | Model | None = None,
    judge: bool = True,
    **options: Any,
) -> Scorer:
    grader_for = graders(rubric, options)
    if threshold is not None:
        exact_threshold(threshold)

    async def score(state: TaskState, target: Target) -> Score:
        grader = grader_for(state.sample_id, state.metadata)
        if folder is None:
            submission = Submission.from_text(state.output.completion, limits=grader.limits)
        else:
            submission = await read_folder(sandbox(), folder, grader.exclude, grader.limits)
        screening = await to_thread.run_sync(Screening, grader, submission, threshold)
        report = screening.report
        if request := screening.request if judge else None:
            grading_model = get_model(role="grader") if model is None else get_model(model)
            report = screening.concluded((await grading_model.generate(request.prompt)).completion)
        explanation = Terminal().render(report, threshold)
        metadata = {
            "report": report.to_dict(),
            "criteria": _shares(report),
            "judge_called": request is not None,
        }
        if (value := value_of(report, threshold)) is None:
            # Metrics skip an unscored sample, where NOANSWER would count as zero.
            return Score.unscored(explanation=explanation, metadata=metadata)
        return Score(value=value, explanation=explanation, metadata=metadata)

    return score


def _total(report: Report, threshold: float | None) -> _Value:
    if needs_judge(report, threshold):
        return None
    if threshold is None:
        return report.score.low / report.score.max if report.score.max else 1.0
    return float(report.gate(threshold) == "accept")


def _each(report: Report, threshold: float | None) -> _Value:
    return {name: nan if share is None else share for name, share in _shares(report).items()}


def _shares(report: Report) -> dict[str, float | None]:
    """None where a criterion is undecided."""
    shares: dict[str, float | None] = {}
    for position, result in enumerate(report.criteria, 1):
        if result.max_score:
            name = f"{result.name} ({position})" if result.name in shares else result.name
            shares[name] = None if result.needs_judge else result.low / result.max_score
    return shares


_total_scorer = _register("rubric_scorer", _total, [mean(), stderr()])
_criterion_scorer = _register("rubric_criteria", _each, [criterion_means()])

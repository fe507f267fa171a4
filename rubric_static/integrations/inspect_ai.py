"""A scorer for Inspect AI. It needs the `inspect` extra."""

from typing import Unpack

try:
    from anyio import to_thread
    from inspect_ai.model import Model, get_model
    from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
    from inspect_ai.solver import TaskState
    from inspect_ai.util import sandbox
except ImportError as error:
    raise ImportError("The scorer needs Inspect AI. Install the extra 'inspect'.") from error

from rubric_static.api import CheckOptions, Grader
from rubric_static.integrations.inspect_sandbox import read_folder
from rubric_static.judging.screening import Screening, needs_judge
from rubric_static.report.model import Report
from rubric_static.report.numbers import exact_threshold
from rubric_static.report.terminal import Terminal
from rubric_static.rubric.model import RubricLike
from rubric_static.submission import Submission

__all__ = ["rubric_scorer"]


@scorer(metrics=[mean(), stderr()])
def rubric_scorer(
    rubric: RubricLike,
    *,
    threshold: float | None = None,
    folder: str | None = None,
    model: str | Model | None = None,
    judge: bool = True,
    **options: Unpack[CheckOptions],
) -> Scorer:
    """Score by static analysis, and ask the grader model only about what is left.

    Args:
        rubric: As for `check()`.
        threshold: With one, the score is 1 or 0 by the gate. Without, it is the share of points.
        folder: The folder in the sample's sandbox to read. By default, the answer is read.
        model: The judge. By default the model in the `grader` role, or else the one evaluated.
        judge: False never calls a model.
        options: As for `check()`.
    """
    grader = Grader(rubric, **options)
    if threshold is not None:
        exact_threshold(threshold)

    async def score(state: TaskState, target: Target) -> Score:
        if folder is None:
            submission = Submission.from_text(state.output.completion, limits=grader.limits)
        else:
            submission = await read_folder(sandbox(), folder, grader.exclude, grader.limits)
        screening = await to_thread.run_sync(Screening, grader, submission, threshold)
        if not judge or screening.request is None:
            return _score(screening.report, threshold, judge_called=False)
        grading_model = get_model(role="grader") if model is None else get_model(model)
        reply = await grading_model.generate(screening.request.prompt)
        return _score(screening.concluded(reply.completion), threshold, judge_called=True)

    return score


def _score(report: Report, threshold: float | None, judge_called: bool) -> Score:
    explanation = Terminal().render(report, threshold)
    metadata = {"report": report.to_dict(), "judge_called": judge_called}
    if needs_judge(report, threshold):
        # Metrics skip an unscored sample, where NOANSWER would count as zero.
        return Score.unscored(explanation=explanation, metadata=metadata)
    if threshold is None:
        value = report.score.low / report.score.max if report.score.max else 1.0
    else:
        value = float(report.gate(threshold) == "accept")
    return Score(value=value, explanation=explanation, metadata=metadata)

"""The pre-filter: check first, then ask a judge about what is left, if that can matter."""

from collections.abc import Awaitable, Callable
from typing import Unpack

from rubric_static.api import CheckOptions, Grader
from rubric_static.errors import UsageError
from rubric_static.judging.reply import JudgeError, Reply
from rubric_static.judging.request import JudgeRequest
from rubric_static.judging.screening import Screening, unanswered
from rubric_static.report.model import Report
from rubric_static.rubric.model import RubricLike
from rubric_static.submission import SubmissionLike

Judge = Callable[[JudgeRequest], Reply]


def prefilter(
    submission: SubmissionLike,
    rubric: RubricLike,
    judge: Judge,
    threshold: float | None = None,
    **options: Unpack[CheckOptions],
) -> Report:
    """Check a submission, and call the judge once unless the outcome is already settled.

    Args:
        judge: Takes a `JudgeRequest`. Returns a list of `{name, score, max_score, reasoning}`,
            or that list as JSON text. It may raise `JudgeError` to leave its criteria undecided;
            any other exception reaches the caller.
        threshold: A fraction of the maximum. With one, the outcome is settled as soon as the gate
            accepts or rejects. Without, it is settled when no points are open.
        options: As for `check()`.
    """
    require_callable(judge)
    return Screening(Grader(rubric, **options), submission, threshold).ask(judge)


async def prefilter_async(
    submission: SubmissionLike,
    rubric: RubricLike,
    judge: Callable[[JudgeRequest], Reply | Awaitable[Reply]],
    threshold: float | None = None,
    **options: Unpack[CheckOptions],
) -> Report:
    """`prefilter()` for asyncio. The analysis, and a judge that is not async, run in a thread."""
    import asyncio

    require_callable(judge)
    screening = await asyncio.to_thread(
        lambda: Screening(Grader(rubric, **options), submission, threshold)
    )
    if screening.request is None:
        return screening.report
    try:
        reply = await asyncio.to_thread(judge, screening.request)
        return screening.concluded(await reply if isinstance(reply, Awaitable) else reply)
    except JudgeError as error:
        return unanswered(screening.report, error)


def require_callable(judge: object) -> None:
    if not callable(judge):
        raise UsageError(
            f"The judge is {judge!r:.60}. Give a function, or CommandJudge(...) for a program."
        )

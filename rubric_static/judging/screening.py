"""One submission on its way through the pre-filter."""

from collections.abc import Callable

from rubric_static.api import Grader
from rubric_static.facts.source import Diagnostic
from rubric_static.judging.reply import JudgeError, Reply, scores_in
from rubric_static.judging.request import JudgeRequest
from rubric_static.report.model import Report, with_diagnostics
from rubric_static.submission import SubmissionLike

JUDGE_FAILED = "judge-failed"


def needs_judge(report: Report, threshold: float | None) -> bool:
    if threshold is None:
        return any(result.needs_judge for result in report.criteria)
    return report.gate(threshold) == "judge"


class Screening:
    def __init__(self, grader: Grader, submission: SubmissionLike, threshold: float | None) -> None:
        self.workspace = grader.workspace(submission)
        self.report = grader.report(self.workspace)
        self.request = (
            JudgeRequest.about(self.workspace, self.report.residual())
            if needs_judge(self.report, threshold)
            else None
        )

    def ask(self, judge: Callable[[JudgeRequest], Reply] | None) -> Report:
        if judge is None or self.request is None:
            return self.report
        try:
            return self.concluded(judge(self.request))
        except JudgeError as error:
            return unanswered(self.report, error)

    def concluded(self, reply: Reply) -> Report:
        try:
            return self.report.merge(scores_in(reply))
        except JudgeError as error:
            return unanswered(self.report, error)


def unanswered(report: Report, error: JudgeError) -> Report:
    failure = Diagnostic(JUDGE_FAILED, f"The judge gave no scores, because {error}.")
    return with_diagnostics(report.merge([]), [failure])

"""Settle rubric criteria by static analysis, and send only the rest to an LLM judge."""

# Nothing is imported up here, not even `typing`. Under `python -m rubric_static` this file runs
# while the working folder, which may be a submission, is still first on the import path.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from rubric_static.api import check
    from rubric_static.batch.results import BatchResult
    from rubric_static.batch.running import check_many
    from rubric_static.batch.summary import Summary
    from rubric_static.errors import RubricStaticError
    from rubric_static.facts.source import Diagnostic, Evidence
    from rubric_static.judging import prefilter, prefilter_async
    from rubric_static.judging.command import CommandJudge
    from rubric_static.judging.model import ModelJudge
    from rubric_static.judging.reply import JudgeError
    from rubric_static.judging.request import JudgeRequest
    from rubric_static.report.model import CriterionResult, Report, Score
    from rubric_static.rubric.model import Rubric
    from rubric_static.submission import Limits, Submission
    from rubric_static.suite.grading import grade_suite
    from rubric_static.suite.result import SuiteResult

__all__ = [
    "BatchResult",
    "CommandJudge",
    "CriterionResult",
    "Diagnostic",
    "Evidence",
    "JudgeError",
    "JudgeRequest",
    "Limits",
    "ModelJudge",
    "Report",
    "Rubric",
    "RubricStaticError",
    "Score",
    "Submission",
    "SuiteResult",
    "Summary",
    "check",
    "check_many",
    "grade_suite",
    "prefilter",
    "prefilter_async",
]

_HOMES = {
    "api": ("check",),
    "batch.results": ("BatchResult",),
    "batch.running": ("check_many",),
    "batch.summary": ("Summary",),
    "errors": ("RubricStaticError",),
    "facts.source": ("Diagnostic", "Evidence"),
    "judging": ("prefilter", "prefilter_async"),
    "judging.command": ("CommandJudge",),
    "judging.model": ("ModelJudge",),
    "judging.reply": ("JudgeError",),
    "judging.request": ("JudgeRequest",),
    "report.model": ("CriterionResult", "Report", "Score"),
    "rubric.model": ("Rubric",),
    "submission": ("Limits", "Submission"),
    "suite.grading": ("grade_suite",),
    "suite.result": ("SuiteResult",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

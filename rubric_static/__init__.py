"""Settle rubric criteria by static analysis, and send only the rest to an LLM judge."""

from rubric_static.api import check
from rubric_static.errors import RubricStaticError
from rubric_static.report.model import Report
from rubric_static.rubric.model import Rubric
from rubric_static.submission import Limits, Submission

__all__ = ["Limits", "Report", "Rubric", "RubricStaticError", "Submission", "check"]

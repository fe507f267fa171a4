"""Settle rubric criteria by static analysis, and send only the rest to an LLM judge."""

# Nothing is imported up here, not even `typing`. Under `python -m rubric_static` this file runs
# while the working folder, which may be a submission, is still first on the import path.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from rubric_static.api import check
    from rubric_static.errors import RubricStaticError
    from rubric_static.report.model import Report
    from rubric_static.rubric.model import Rubric
    from rubric_static.submission import Limits, Submission

__all__ = ["Limits", "Report", "Rubric", "RubricStaticError", "Submission", "check"]

_HOMES = {
    "api": ("check",),
    "errors": ("RubricStaticError",),
    "report.model": ("Report",),
    "rubric.model": ("Rubric",),
    "submission": ("Limits", "Submission"),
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

"""One submission's result in a batch."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal

from msgspec import Struct

from rubric_static.report.model import Report
from rubric_static.report.stored import SavedResultError, opened

SCHEMA_VERSION = 1


@dataclass(frozen=True)
class Failure:
    code: Literal["unusable", "timeout", "crash"]
    message: str


class _Stored(Struct):
    id: str
    settings: str
    report: dict[str, Any] | None
    error: Failure | None
    content: str | None = None


@dataclass(frozen=True)
class BatchResult:
    """Has either a report or an error."""

    id: str
    settings: str
    """A digest of the rubric and the options, which keeps two runs from being mixed up."""
    report: Report | None = None
    error: Failure | None = None
    content: str | None = None
    """A digest of the submission, which tells whether it has changed since."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "schema_version": SCHEMA_VERSION,
            "id": self.id,
            "settings": self.settings,
            **({"content": self.content} if self.content else {}),
            "error": asdict(self.error) if self.error else None,
            "report": self.report.to_dict() if self.report else None,
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "BatchResult":
        """Open one line of a batch's JSON Lines."""
        saved = opened(data, _Stored, "batch result", SCHEMA_VERSION)
        if (saved.report is None) == (saved.error is None):
            raise SavedResultError(
                "This batch result is damaged: it needs a 'report' or an 'error'. Check it again."
            )
        report = None if saved.report is None else Report.from_dict(saved.report)
        return cls(saved.id, saved.settings, report, saved.error, saved.content)

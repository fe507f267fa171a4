"""A report as JSON holds it."""

from collections.abc import Mapping
from copy import deepcopy
from fractions import Fraction
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta, Struct, ValidationError, convert

from rubric_static.checks.outcome import Outcome
from rubric_static.errors import RubricStaticError
from rubric_static.facts.source import Diagnostic, Evidence
from rubric_static.report.numbers import number
from rubric_static.rubric.model import Criterion, Rubric

SCHEMA_VERSION = 1
ResultSource = Literal["file", "drafted", "pack", "inferred", "judge", "none"]
_Share = Annotated[str, Meta(pattern=r"^[0-9]{1,400}(/[1-9][0-9]{0,400})?$")]
Shape = TypeVar("Shape")


class SavedResultError(RubricStaticError):
    """A saved report or batch result cannot be opened."""


class StoredCriterion(Struct):
    name: str
    verdict: str
    low: float
    high: float
    source: ResultSource
    reason: str
    evidence: tuple[Evidence, ...]
    share: tuple[_Share, _Share]

    def outcome(self) -> Outcome:
        low, high = map(Fraction, self.share)
        if not low <= high <= 1:
            raise SavedResultError(f"'{self.name}' has the share {low} to {high}. Check it again.")
        return Outcome(low, high, self.reason, self.evidence)


class StoredReport(Struct):
    criteria: list[StoredCriterion]
    diagnostics: tuple[Diagnostic, ...]
    rubric: dict[str, Any]


def opened(data: object, shape: type[Shape], what: str, version: int) -> Shape:
    """Parsed JSON in its declared shape. Keys that a later release added are ignored."""
    if not isinstance(data, Mapping) or "schema_version" not in data:
        raise SavedResultError(
            f"This is not a {what}: it has no 'schema_version'. Give the parsed JSON of one."
        )
    if data["schema_version"] != version:
        raise SavedResultError(
            f"This {what} has version {data['schema_version']!r:.20}, and this release reads "
            f"version {version}. Upgrade rubric-static."
        )
    try:
        return convert(data, shape)
    except (ValidationError, UnicodeError) as error:
        raise SavedResultError(f"This {what} is damaged: {error}. Check it again.") from error


def checklist_item(criterion: Criterion) -> dict[str, Any]:
    return {
        "name": criterion.name,
        "description": criterion.description,
        "max_score": number(criterion.max_score),
        **deepcopy(dict(criterion.extra)),
    }


def checklist(rubric: Rubric, items: list[dict[str, Any]]) -> dict[str, Any]:
    """The rubric in its usual spelling, with these criteria."""
    task = {"prompt": rubric.task} if rubric.task else {}
    return {
        "context": rubric.context,
        **task,
        "type": "weighted_checklist",
        **deepcopy(dict(rubric.extra)),
        "checklist": items,
    }

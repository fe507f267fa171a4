"""The result of checking one submission."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal

from msgspec.structs import asdict

from rubric_static.checks.outcome import Outcome, Verdict
from rubric_static.facts.source import Diagnostic, Evidence
from rubric_static.rubric.model import Criterion, Rubric

SCHEMA_VERSION = 1
ResultSource = Literal["file", "pack", "inferred", "none"]


def number(exact: Fraction) -> float:
    """A whole number as an int, so that JSON shows 15 and not 15.0."""
    return exact.numerator if exact.denominator == 1 else float(exact)


@dataclass(frozen=True)
class Score:
    low: float
    high: float
    max: float


@dataclass(frozen=True)
class CriterionResult:
    _criterion: Criterion
    _outcome: Outcome
    source: ResultSource

    @property
    def name(self) -> str:
        return self._criterion.name

    @property
    def max_score(self) -> float:
        return number(self._criterion.max_score)

    @property
    def verdict(self) -> Verdict:
        return self._outcome.verdict

    @property
    def low(self) -> float:
        return number(self._outcome.low * self._criterion.max_score)

    @property
    def high(self) -> float:
        return number(self._outcome.high * self._criterion.max_score)

    @property
    def reason(self) -> str:
        return self._outcome.reason

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        return self._outcome.evidence

    def to_dict(self) -> dict[str, Any]:
        keys = ("name", "max_score", "verdict", "low", "high", "source", "reason")
        evidence = [asdict(item) for item in self.evidence]
        return {key: getattr(self, key) for key in keys} | {"evidence": evidence}


@dataclass(frozen=True)
class Report:
    criteria: tuple[CriterionResult, ...]
    diagnostics: tuple[Diagnostic, ...]
    _rubric: Rubric = field(repr=False, compare=False)

    @property
    def score(self) -> Score:
        low = high = most = Fraction(0)
        for result in self.criteria:
            points = result._criterion.max_score
            low += points * result._outcome.low
            high += points * result._outcome.high
            most += points
        return Score(number(low), number(high), number(most))

    def to_dict(self) -> dict[str, Any]:
        score = self.score
        return {
            "schema_version": SCHEMA_VERSION,
            "score": {"low": score.low, "high": score.high, "max": score.max},
            "criteria": [result.to_dict() for result in self.criteria],
            "diagnostics": [asdict(diagnostic) for diagnostic in self.diagnostics],
        }

"""The result of checking one submission."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

from msgspec import structs

from rubric_static.checks.outcome import FULL, NOTHING, Outcome, Verdict
from rubric_static.facts.source import Diagnostic, Evidence
from rubric_static.report import answers, reasons, stored
from rubric_static.report.numbers import exact_threshold, number
from rubric_static.report.stored import SCHEMA_VERSION, ResultSource, SavedResultError
from rubric_static.rubric.model import Criterion, Rubric, normalised

INTERNAL_ERROR = "internal-error"
Gate = Literal["accept", "reject", "judge"]


@dataclass(frozen=True)
class Score:
    low: float
    high: float
    max: float


@dataclass(frozen=True, repr=False)
class CriterionResult:
    _criterion: Criterion
    _outcome: Outcome
    source: ResultSource

    @property
    def name(self) -> str:
        return self._criterion.name

    @property
    def description(self) -> str:
        return self._criterion.description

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

    @property
    def falls_short(self) -> bool:
        """A pass is ruled out, even if the exact points are still undecided."""
        return self._outcome.high < FULL

    @property
    def needs_judge(self) -> bool:
        """Some of its points are still open."""
        return self._outcome.low != self._outcome.high and self._criterion.max_score != 0

    def to_dict(self) -> dict[str, Any]:
        keys = ("name", "max_score", "verdict", "low", "high", "source", "reason")
        return {key: getattr(self, key) for key in keys} | {
            "evidence": [structs.asdict(item) for item in self.evidence],
            "share": [str(self._outcome.low), str(self._outcome.high)],
        }

    def __repr__(self) -> str:
        keys = ("name", "verdict", "low", "high", "max_score", "source", "reason")
        return f"CriterionResult({', '.join(f'{key}={getattr(self, key)!r}' for key in keys)})"

    def _judged(self, given: Sequence[answers.Answer]) -> "CriterionResult":
        try:
            outcome = answers.ruling(given, self._outcome, self._criterion.max_score)
        except ValueError as fault:
            return replace(self, _outcome=reasons.unanswered(self._outcome, str(fault)))
        return replace(self, _outcome=outcome, source="judge")


@dataclass(frozen=True)
class Report:
    criteria: tuple[CriterionResult, ...]
    diagnostics: tuple[Diagnostic, ...]
    _rubric: Rubric = field(repr=False, compare=False)

    @cached_property
    def _points(self) -> tuple[Fraction, Fraction, Fraction]:
        low = high = most = NOTHING
        for result in self.criteria:
            worth = result._criterion.max_score
            low += worth * result._outcome.low
            high += worth * result._outcome.high
            most += worth
        return low, high, most

    @property
    def score(self) -> Score:
        return Score(*map(number, self._points))

    def gate(self, threshold: float) -> Gate:
        """Whether the score reaches a fraction of the maximum, whatever a judge would add."""
        low, high, most = self._points
        needed = exact_threshold(threshold) * most
        if low >= needed:
            return "accept"
        return "reject" if high < needed else "judge"

    def residual(self) -> dict[str, Any]:
        """A weighted checklist of the undecided criteria, each with what is proven so far."""
        proven = ("low", "high", "reason", "evidence")
        items = [
            stored.checklist_item(result._criterion)
            | {key: value for key, value in result.to_dict().items() if key in proven}
            for result in self.criteria
            if result.needs_judge
        ]
        return stored.checklist(self._rubric, items)

    def merge(self, scores: Sequence[Mapping[str, Any]]) -> "Report":
        """A new report with a judge's `{name, score, max_score, reasoning}` answers in it.

        Decided criteria do not change. An answer that is missing, malformed or outside the
        proven range leaves its criterion undecided, and the reason says so.
        """
        named = answers.by_name(scores)
        places = defaultdict(list)
        for index, result in enumerate(self.criteria):
            places[normalised(result.name)].append(index)
        merged = list(self.criteria)
        for name, namesakes in places.items():
            asked = [index for index in namesakes if merged[index].needs_judge]
            for index, given in answers.paired(named.pop(name, []), asked, namesakes).items():
                merged[index] = merged[index]._judged(given)
        ignored = [f"The rubric has no criterion {name!r:.80}." for name in named]
        if not isinstance(scores, list | tuple):
            ignored.append(f"The scores are a {type(scores).__name__}. Give a list of them.")
        notes = [Diagnostic("answer-ignored", why) for why in ignored]
        return with_diagnostics(replace(self, criteria=tuple(merged)), notes)

    def to_dict(self) -> dict[str, Any]:
        score = self.score
        items = [stored.checklist_item(result._criterion) for result in self.criteria]
        return {
            "schema_version": SCHEMA_VERSION,
            "score": {"low": score.low, "high": score.high, "max": score.max},
            "criteria": [result.to_dict() for result in self.criteria],
            "diagnostics": [structs.asdict(diagnostic) for diagnostic in self.diagnostics],
            "rubric": stored.checklist(self._rubric, items),
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Report":
        """Open what `to_dict()` or `--format json` gave."""
        saved = stored.opened(data, stored.StoredReport, "report", SCHEMA_VERSION)
        rubric = Rubric.load(saved.rubric)
        results = tuple(
            CriterionResult(criterion, item.outcome(), item.source)
            for criterion, item in zip(rubric.criteria, saved.criteria, strict=False)
        )
        stated = [(item.name, item.verdict, item.low, item.high) for item in saved.criteria]
        derived = [(item.name, item.verdict, item.low, item.high) for item in results]
        report = cls(results, saved.diagnostics, rubric)
        is_summed = data.get("score") == report.to_dict()["score"]
        if stated != derived or len(results) != len(rubric.criteria) or not is_summed:
            raise SavedResultError(
                "This report's points disagree with their shares or with its rubric, so it was "
                "edited. Check the submission again, and add scores with merge()."
            )
        return report


def with_diagnostics(report: Report, more: Sequence[Diagnostic]) -> Report:
    return replace(report, diagnostics=tuple(sorted({*report.diagnostics, *more})))


def has_internal_error(report: Report) -> bool:
    return any(diagnostic.code == INTERNAL_ERROR for diagnostic in report.diagnostics)

"""Compares the checks' points with those that a judge gave the same submissions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rubric_static.api import Grader
from rubric_static.authoring.graded_runs import GradedRuns
from rubric_static.checks.outcome import undecided
from rubric_static.errors import UsageError
from rubric_static.report import answers
from rubric_static.report.model import CriterionResult, Report, has_internal_error
from rubric_static.report.numbers import number, shown, shown_range
from rubric_static.report.wording import printable
from rubric_static.rubric.model import normalised

AUDIT_VERSION = 1
_FINDINGS = ("agree", "higher", "lower", "undecided")


@dataclass(frozen=True)
class AuditedVerdict:
    submission: str
    position: int
    result: CriterionResult
    judge: float
    reasoning: str
    finding: str


@dataclass(frozen=True)
class Audit:
    comparisons: list[AuditedVerdict]
    skipped: list[str]
    has_internal_error: bool


def audit(grader: Grader, graded: GradedRuns, tolerance: float) -> Audit:
    comparisons, skipped, is_broken = [], list(graded.skipped), False
    for run in graded.runs:
        report = grader.report(grader.workspace(run.submission))
        is_broken |= has_internal_error(report)
        for position, given in _answers(report, run.scores):
            result, worth = report.criteria[position], grader.rubric.criteria[position].max_score
            try:
                ruling = answers.ruling(given, undecided(""), worth)
            except ValueError as fault:
                if given or run.is_whole:
                    skipped.append(f"{run.name}: {result.name}: {fault}")
                continue
            judge = number(ruling.low * worth)
            finding = _finding(result, judge, tolerance)
            comparisons.append(
                AuditedVerdict(run.name, position, result, judge, ruling.reason, finding)
            )
    if not comparisons:
        cause = skipped[0] if skipped else "no judge has scored a criterion that is worth points"
        raise UsageError(
            f"{graded.path}: no score can be compared ({cause}). Is it for this rubric?"
        )
    return Audit(comparisons, skipped, is_broken)


def _answers(report: Report, scores: list[Any]) -> Iterator[tuple[int, Sequence[answers.Answer]]]:
    named = answers.by_name(scores)
    names = [normalised(result.name) for result in report.criteria]
    for position, name in enumerate(names):
        namesakes = [index for index, other in enumerate(names) if other == name]
        if report.criteria[position].max_score:
            yield position, answers.paired(named.get(name, []), namesakes, namesakes)[position]


def _finding(result: CriterionResult, judge: float, tolerance: float) -> str:
    """A range that leaves out the judge's score disagrees, although it is undecided."""
    # A share such as 17/3 is saved rounded.
    slack = tolerance * result.max_score + 0.005
    if result.low - judge > slack:
        return "higher"
    if judge - result.high > slack:
        return "lower"
    return "undecided" if result.verdict == "undecided" else "agree"


def audit_summary(audited: Audit) -> dict[str, Any]:
    comparisons = audited.comparisons
    by_criterion: dict[tuple[int, str, str], Counter[str]] = {}
    by_source: dict[str, Counter[str]] = {}
    for item in comparisons:
        key = (item.position, item.result.name, item.result.source)
        by_criterion.setdefault(key, Counter())[item.finding] += 1
        by_source.setdefault(item.result.source, Counter())[item.finding] += 1
    return {
        "schema_version": AUDIT_VERSION,
        "criteria": [
            {"name": name, "source": source} | {kind: counts[kind] for kind in _FINDINGS}
            for (_, name, source), counts in sorted(by_criterion.items())
        ],
        "sources": [
            {"source": source} | {kind: counts[kind] for kind in _FINDINGS}
            for source, counts in sorted(by_source.items())
        ],
        "disagreements": [
            {"submission": item.submission, "judge": item.judge, "reasoning": item.reasoning}
            | {key: getattr(item.result, key) for key in ("name", "low", "high", "reason")}
            for item in comparisons
            if item.finding in ("higher", "lower")
        ],
        "skipped": audited.skipped,
    }


def audit_text(summary: dict[str, Any]) -> str:
    def row(cells: dict[str, Any], name: str = "") -> str:
        counts = "".join(f"{cells[kind]:>{len(kind)}}  " for kind in _FINDINGS)
        return f"{counts}{cells['source']:8}  {printable(name)}".rstrip()

    header = {key: key for key in (*_FINDINGS, "source")}
    lines = [row(header, "criterion"), *(row(item, item["name"]) for item in summary["criteria"])]
    lines += ["", row(header), *map(row, summary["sources"]), ""]
    return "\n".join([*lines, *disagreement_lines(summary)]).rstrip() + "\n"


def disagreement_lines(summary: dict[str, Any]) -> Iterator[str]:
    for item in summary["disagreements"]:
        scores = f"{shown_range(item['low'], item['high'])} here, {shown(item['judge'])} judged"
        yield printable(f"{item['submission']}: {item['name']}: {scores}")
        yield f"  check: {printable(item['reason'])}"
        yield f"  judge: {printable(item['reasoning'])}"
    yield from (printable(f"skipped: {line}") for line in summary["skipped"])

"""Compares the checks' points with those that a judge gave the same submissions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from rubric_static.api import Grader
from rubric_static.checks.outcome import undecided
from rubric_static.errors import UsageError
from rubric_static.report import answers
from rubric_static.report.model import CriterionResult, Report
from rubric_static.report.numbers import number, shown, shown_range
from rubric_static.report.wording import printable
from rubric_static.rubric.files import read_text
from rubric_static.rubric.model import normalised

AUDIT_VERSION = 1
_FINDINGS = ("agree", "higher", "lower", "undecided")
_SHAPE = '{"submission": PATH, "scores": [{"name": ..., "score": ...}]}'


class Judged(msgspec.Struct):
    submission: str
    scores: list[Any]


@dataclass(frozen=True)
class Comparison:
    submission: str
    position: int
    result: CriterionResult
    judge: float
    finding: str


def read_judged(path: Path) -> list[Judged]:
    """A JSON list of records, one record, or JSON Lines."""
    text = read_text(path, "a judge's saved results", UsageError)
    try:
        if text.lstrip().startswith("["):
            records = msgspec.json.decode(text, type=list[Judged])
        else:
            records = msgspec.json.Decoder(Judged).decode_lines(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise UsageError(f"{path}: {error}. Give a list, or one a line, of {_SHAPE}.") from error
    if not records:
        raise UsageError(f"{path}: there are no results. Give a list, or one a line, of {_SHAPE}.")
    return records


def audit(grader: Grader, path: Path, tolerance: float) -> tuple[dict[str, Any], list[Report]]:
    comparisons, skipped, reports = [], [], []
    for record in read_judged(path):
        report = grader.report(grader.workspace(path.parent / record.submission))
        reports.append(report)
        for position, given in _answers(report, record.scores):
            result, worth = report.criteria[position], grader.rubric.criteria[position].max_score
            try:
                judge = number(answers.ruling(given, undecided(""), worth).low * worth)
            except ValueError as fault:
                skipped.append(f"{record.submission}: {result.name}: {fault}")
            else:
                finding = _finding(result, judge, tolerance)
                comparisons.append(Comparison(record.submission, position, result, judge, finding))
    if not comparisons:
        cause = skipped[0] if skipped else "no criterion is worth any points"
        raise UsageError(f"{path}: no score can be compared ({cause}). Is it for this rubric?")
    return _summary(comparisons, skipped), reports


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


def _summary(comparisons: list[Comparison], skipped: list[str]) -> dict[str, Any]:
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
            {"submission": item.submission, "judge": item.judge}
            | {key: getattr(item.result, key) for key in ("name", "low", "high", "reason")}
            for item in comparisons
            if item.finding in ("higher", "lower")
        ],
        "skipped": skipped,
    }


def audit_text(summary: dict[str, Any]) -> str:
    def row(cells: dict[str, Any], name: str = "") -> str:
        counts = "".join(f"{cells[kind]:>{len(kind)}}  " for kind in _FINDINGS)
        return f"{counts}{cells['source']:8}  {printable(name)}".rstrip()

    header = {key: key for key in (*_FINDINGS, "source")}
    lines = [row(header, "criterion"), *(row(item, item["name"]) for item in summary["criteria"])]
    lines += ["", row(header), *map(row, summary["sources"]), ""]
    for item in summary["disagreements"]:
        scores = f"{shown_range(item['low'], item['high'])} here, {shown(item['judge'])} judged"
        lines.append(printable(f"{item['submission']}: {item['name']}: {scores}"))
        lines.append(f"  {printable(item['reason'])}")
    lines += [printable(f"skipped: {line}") for line in summary["skipped"]]
    return "\n".join(lines).rstrip() + "\n"

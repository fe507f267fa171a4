"""What every format for people says in the same way."""

from collections import Counter

from rubric_static.facts.source import Diagnostic, Evidence
from rubric_static.report.model import CriterionResult, Report
from rubric_static.report.numbers import shown, shown_range

VERDICTS = ("pass", "partial", "fail", "undecided")
_GATES = {
    "accept": "the score reaches {}",
    "reject": "the score cannot reach {}",
    "judge": "the undecided criteria settle whether the score reaches {}",
}


def printable(text: str) -> str:
    """Untrusted text on one line, with control and direction characters spelled out."""
    line = " ".join(text.split())
    if line.isprintable():
        return line
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line)


def points(result: CriterionResult) -> str:
    return f"{shown_range(result.low, result.high)} / {shown(result.max_score)}"


def total(report: Report) -> str:
    return f"{shown_range(report.score.low, report.score.high)} of {shown(report.score.max)}"


def tally(report: Report) -> str:
    counts: Counter[str] = Counter(result.verdict for result in report.criteria)
    return ", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS if counts[verdict])


def gate(report: Report, threshold: float) -> str:
    decision = report.gate(threshold)
    return f"{decision}: {_GATES[decision].format(shown(threshold * report.score.max))}"


def place(evidence: Evidence) -> str:
    return f"{evidence.path}:{evidence.line}:{evidence.column}"


def note(diagnostic: Diagnostic) -> str:
    where = f"{diagnostic.path}: " if diagnostic.path else ""
    return f"{where}{diagnostic.message} ({diagnostic.code})"

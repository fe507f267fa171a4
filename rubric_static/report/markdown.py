"""Markdown, for a pull request."""

import re
from collections.abc import Iterator, Sequence

from rubric_static.report import wording
from rubric_static.report.model import CriterionResult, Report

_MARKUP = re.compile(r"[\\`*_\[\]<>|&~#!$]")
_MOST_PLACES = 5
_MOST_NOTES = 10


def render(report: Report, threshold: float | None, diagrams: Sequence[str]) -> str:
    """`diagrams` are the submission's workflows in Mermaid."""
    blocks = [f"## Score {wording.total(report)}", f"{wording.tally(report)}."]
    if threshold is not None:
        blocks.append(f"**Gate** {wording.gate(report, threshold)}.")
    blocks.append("\n".join(_table(report)))
    for result in sorted(report.criteria, key=lambda result: not result.falls_short):
        if result.verdict != "pass" and result.source != "none":
            blocks += _details(result)
    if diagrams:
        blocks.append("### Workflow")
    for diagram in diagrams:
        fence = _backticks_around(diagram, 3)
        blocks.append(f"{fence}mermaid\n{diagram.rstrip()}\n{fence}")
    if report.diagnostics:
        notes = [_code(wording.note(diagnostic)) for diagnostic in report.diagnostics]
        blocks += ["### Notes", _bullets(notes, _MOST_NOTES)]
    return "\n\n".join(blocks) + "\n"


def _table(report: Report) -> Iterator[str]:
    yield "| Verdict | Points | Criterion | Source |"
    yield "|---|--:|---|---|"
    for result in report.criteria:
        verdict = f"**{result.verdict}**" if result.falls_short else result.verdict
        yield f"| {verdict} | {wording.points(result)} | {_name(result)} | {result.source} |"


def _details(result: CriterionResult) -> Iterator[str]:
    yield f"### {result.verdict}: {_name(result)}"
    yield _code(result.reason)
    if places := [f"{_code(wording.place(e))}: {_code(e.message)}" for e in result.evidence]:
        yield _bullets(places, _MOST_PLACES)


def _bullets(items: list[str], most: int) -> str:
    more = [f"and {len(items) - most} more"] if len(items) > most else []
    return "\n".join(f"- {item}" for item in [*items[:most], *more])


def _name(result: CriterionResult) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", wording.printable(result.name))
    # The joiner keeps an annotation such as @Tool from mentioning the user of that name.
    return escaped.replace("@", "@&#8288;")


def _code(text: str) -> str:
    """A submission's text as a code span: the one place where a host links and mentions nothing."""
    line = wording.printable(text)
    ticks = _backticks_around(line, 1)
    padding = " " if "`" in line or not line else ""
    return f"{ticks}{padding}{line}{padding}{ticks}"


def _backticks_around(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])

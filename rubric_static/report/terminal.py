"""The report for a terminal: the verdicts first, and the details below them."""

from collections.abc import Iterator
from textwrap import wrap

from msgspec import Struct

from rubric_static.report import wording
from rubric_static.report.model import CriterionResult, Report
from rubric_static.report.wording import printable

_BOLD, _DIM = "1", "2"
_COLOURS = {"pass": "32", "partial": "33", "fail": "31", "undecided": "36"}
_MOST_PLACES = 3
_MOST_NOTES = 10


class Terminal(Struct, frozen=True):
    colour: bool = False
    width: int | None = None
    """Where reasons wrap. None, for a pipe, keeps each on one line."""
    verbose: bool = False
    """Also explain the passes, and leave out no evidence or diagnostic."""

    def render(self, report: Report, threshold: float | None = None) -> str:
        score = [
            f"{self._paint(f'Score {wording.total(report)}', _BOLD)}  ({wording.tally(report)})"
        ]
        if threshold is not None:
            score.append(f"Gate  {wording.gate(report, threshold)}")
        explained = [r for r in report.criteria if self.verbose or r.verdict != "pass"]
        unchecked = [r for r in explained if r.source == "none" and not self.verbose]
        sections = [
            list(self._table(report)),
            score,
            *(
                list(self._details(result))
                for result in sorted(explained, key=lambda result: not result.falls_short)
                if result not in unchecked
            ),
            list(self._notes(report, len(unchecked))),
        ]
        return "\n\n".join("\n".join(lines) for lines in sections if lines) + "\n"

    def render_shortfalls(self, report: Report, *, with_undecided: bool) -> str:
        """Only what the author of a submission can act on. It may be empty."""
        results = [
            r for r in report.criteria if r.falls_short or (with_undecided and r.needs_judge)
        ]
        sections = [*(list(self._details(r)) for r in results), list(self._notes(report, 0))]
        return "".join("\n".join(lines) + "\n\n" for lines in sections if lines)

    def _table(self, report: Report) -> Iterator[str]:
        width = max(len(wording.points(result)) for result in report.criteria)
        for result in report.criteria:
            verdict = self._paint(f"{result.verdict:9}", _COLOURS[result.verdict])
            source = "no check" if result.source == "none" else result.source
            yield (
                f"{verdict}  {wording.points(result):>{width}}  {printable(result.name)}  "
                + self._paint(f"({source})", _DIM)
            )

    def _details(self, result: CriterionResult) -> Iterator[str]:
        verdict = self._paint(f"{result.verdict}:", _COLOURS[result.verdict])
        yield f"{verdict} {self._paint(printable(result.name), _BOLD)}"
        yield from self._wrapped(result.reason, "  ")
        cited = result.evidence if self.verbose else result.evidence[:_MOST_PLACES]
        for item in cited:
            place = self._paint(printable(wording.place(item)), _DIM)
            yield f"    {place}  {printable(item.message)}"
        if hidden := len(result.evidence) - len(cited):
            yield self._paint(f"    and {hidden} more (see --verbose)", _DIM)

    def _notes(self, report: Report, unchecked: int) -> Iterator[str]:
        if unchecked:
            yield from self._wrapped(
                f"No check covers {unchecked} of the {len(report.criteria)} criteria. "
                "To write some, start with: rubric-static init RUBRIC"
            )
        # A flood of refused files must not push out anything else.
        notes = sorted(report.diagnostics, key=lambda note: note.code == "file-refused")
        listed = notes if self.verbose else notes[:_MOST_NOTES]
        for diagnostic in listed:
            yield from self._wrapped(f"note: {wording.note(diagnostic)}")
        if hidden := len(notes) - len(listed):
            yield f"and {hidden} more notes (see --verbose)"

    def _wrapped(self, text: str, indent: str = "") -> list[str]:
        line = indent + printable(text)
        if self.width is None:
            return [line]
        return wrap(
            line, self.width, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
        )

    def _paint(self, text: str, code: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if self.colour else text

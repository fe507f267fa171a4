"""Switches off each direction of a check that a judge's grade contradicts."""

from collections import defaultdict
from math import exp, lgamma, log
from typing import Any

from rubric_static.authoring.audit import Audit, AuditedVerdict, audit_summary, disagreement_lines
from rubric_static.authoring.yaml_text import appended, comment, dumped, replaced
from rubric_static.checks.base import Direction
from rubric_static.report.wording import printable
from rubric_static.rubric.check_file import Calibration, CheckFile
from rubric_static.rubric.model import Criterion, Rubric

CALIBRATION_VERSION = 1
_AGAINST: dict[Direction, str] = {"pass": "higher", "fail": "lower"}
_MOST_NAMED = 5
_HEADER = "direction  agreed  against  error at most  source    criterion"


def error_bound(wrong: int, total: int) -> float:
    """The exact (Clopper-Pearson) one-sided 95% upper bound on a rate of error."""

    def chance_of_so_few(rate: float) -> float:
        return sum(
            exp(
                lgamma(total + 1)
                - lgamma(count + 1)
                - lgamma(total - count + 1)
                + count * log(rate)
                + (total - count) * log(1 - rate)
            )
            for count in range(wrong + 1)
        )

    low, high = 0.0, 1.0
    for _ in range(30):
        middle = (low + high) / 2
        low, high = (middle, high) if chance_of_so_few(middle) > 0.05 else (low, middle)
    return high


def _claims(item: AuditedVerdict, direction: Direction) -> bool:
    """Whether a result gave points, or took some away. A partial one does both."""
    return item.result.low > 0 if direction == "pass" else item.result.falls_short


def _by_criterion(audited: Audit, rubric: Rubric) -> dict[Criterion, list[AuditedVerdict]]:
    grouped = defaultdict(list)
    for item in sorted(audited.comparisons, key=lambda item: item.position):
        if any(_claims(item, direction) for direction in _AGAINST):
            grouped[rubric.criteria[item.position]].append(item)
    return grouped


def calibrated(text: str, audited: Audit, rubric: Rubric) -> str:
    """A check file's text, with what the grades show under `calibration`."""
    earlier = CheckFile.from_text(text).calibration
    entries: dict[str, str] = {}
    for criterion, items in _by_criterion(audited, rubric).items():
        # Namesakes with other wordings each need a key.
        name = criterion.digest if criterion.name in entries else criterion.name
        entries[name] = _entry(name, criterion, items, earlier.get(name))
    renewed = {name: entries.pop(name) for name in earlier if name in entries}
    return appended(replaced(text, "calibration", renewed), "calibration", list(entries.values()))


def _entry(
    name: str, criterion: Criterion, items: list[AuditedVerdict], earlier: Calibration | None
) -> str:
    entry: dict[str, Any] = {"digest": criterion.digest, "compared": len(items)}
    runs = earlier.contradicted if earlier and earlier.digest == criterion.digest else {}
    notes = ""
    for direction, finding in _AGAINST.items():
        against = [item for item in items if item.finding == finding]
        named = dict.fromkeys([*runs.get(direction, ()), *(item.submission for item in against)])
        if named:
            entry[direction] = list(named)[:_MOST_NAMED]
        if against:
            first = against[0]
            notes += comment(f"On {first.submission}, the check said: {first.result.reason}")
            notes += comment(f"The judge said: {first.reasoning:.400}")
    # The notes go inside the entry, so that they are replaced with it.
    return dumped({name: entry}) + "".join(f"  {line}\n" for line in notes.splitlines())


def calibration_summary(audited: Audit, rubric: Rubric) -> dict[str, Any]:
    def tally(items: list[AuditedVerdict], direction: Direction) -> dict[str, Any]:
        claimed = [item for item in items if _claims(item, direction)]
        against = sum(item.finding == _AGAINST[direction] for item in claimed)
        return {
            "direction": direction,
            "agreed": len(claimed) - against,
            "against": against,
            "error_bound": round(error_bound(against, len(claimed)), 4),
        }

    criteria = [
        {"name": criterion.name, "source": items[0].result.source} | tally(items, direction)
        for criterion, items in _by_criterion(audited, rubric).items()
        for direction in _AGAINST
    ]
    whole = audit_summary(audited)
    return {
        "schema_version": CALIBRATION_VERSION,
        "runs": len({item.submission for item in audited.comparisons}),
        "criteria": [row for row in criteria if row["agreed"] or row["against"]],
        "directions": [tally(audited.comparisons, direction) for direction in _AGAINST],
        "disagreements": whole["disagreements"],
        "skipped": whole["skipped"],
    }


def calibration_text(summary: dict[str, Any]) -> str:
    def row(item: dict[str, Any]) -> str:
        counts = f"{item['agreed']:>6}  {item['against']:>7}  {item['error_bound']:>13.0%}"
        about = f"{item.get('source', ''):8}  {printable(item.get('name', 'all criteria'))}"
        return f"{item['direction']:9}  {counts}  {about}"

    switched_off = sum(item["against"] > 0 for item in summary["criteria"])
    lines = [
        _HEADER,
        *map(row, summary["criteria"]),
        *map(row, summary["directions"]),
        "",
        "'error at most' is an upper 95% bound. A few agreements prove little.",
        "",
        *disagreement_lines(summary),
        f"Runs compared: {summary['runs']}. Directions left to the judge: {switched_off}.",
    ]
    return "\n".join(lines) + "\n"

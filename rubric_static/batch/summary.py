"""Totals over a batch, kept as it streams by."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from rubric_static.batch.results import BatchResult
from rubric_static.judging.screening import needs_judge
from rubric_static.report.numbers import exact_threshold
from rubric_static.report.wording import VERDICTS, printable


@dataclass
class Summary:
    """Savings are against a judge that scores every criterion of every checked submission."""

    threshold: float | None = None
    checked: int = 0
    errors: Counter[str] = field(default_factory=Counter)
    gates: Counter[str] = field(default_factory=Counter)
    verdicts: list[tuple[str, Counter[str]]] = field(default_factory=list)
    """For each criterion, its name and how often it had each verdict."""
    judge_calls_saved: int = 0
    criteria_saved: int = 0

    def __post_init__(self) -> None:
        if self.threshold is not None:
            exact_threshold(self.threshold)

    @classmethod
    def of(cls, results: Iterable[BatchResult], threshold: float | None = None) -> "Summary":
        summary = cls(threshold)
        for result in results:
            summary.add(result)
        return summary

    def add(self, result: BatchResult) -> None:
        if result.error:
            self.errors[result.error.code] += 1
        if (report := result.report) is None:
            return
        self.checked += 1
        self.verdicts = self.verdicts or [(item.name, Counter()) for item in report.criteria]
        for (_, counts), item in zip(self.verdicts, report.criteria, strict=True):
            counts[item.verdict] += 1
        if self.threshold is not None:
            self.gates[report.gate(self.threshold)] += 1
        asked = sum(item.source == "judge" for item in report.criteria)
        if asked or needs_judge(report, self.threshold):
            asked += sum(item.needs_judge for item in report.criteria)
        self.judge_calls_saved += not asked
        self.criteria_saved += len(report.criteria) - asked

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        if self.checked:
            yield "".join(f"{verdict:>11}" for verdict in VERDICTS)
            for name, counts in self.verdicts:
                rates = "".join(f"{counts[verdict] / self.checked:>11.1%}" for verdict in VERDICTS)
                yield f"{rates}  {printable(name)}"
            yield ""
        yield f"Checked            {self.checked}"
        if self.errors:
            yield f"Errors             {_counted(self.errors)}"
        if self.gates:
            yield f"{f'Gate at {self.threshold:g}':19}{_counted(self.gates)}"
        if self.checked:
            criteria = self.checked * len(self.verdicts)
            yield f"Judge calls saved  {_share(self.judge_calls_saved, self.checked)}"
            yield f"Criteria saved     {_share(self.criteria_saved, criteria)}"


def _counted(counts: Counter[str]) -> str:
    return ", ".join(f"{count} {name}" for name, count in sorted(counts.items()))


def _share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / whole:.1%})"

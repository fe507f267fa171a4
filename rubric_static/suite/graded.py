"""One run once it is graded."""

from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from rubric_static.report.html.exhibits import Exhibits
from rubric_static.report.model import Report
from rubric_static.suite.model import Run
from rubric_static.suite.statistics import Range

ProblemCode = Literal[
    "no-runs",
    "no-outputs",
    "no-rubric",
    "no-grades",
    "other-assertions",
    "judge-failed",
    "internal-error",
    "unusable",
    "timeout",
    "crash",
]


class Problem(Struct, frozen=True):
    code: ProblemCode
    message: str


@dataclass(frozen=True)
class Cost:
    """What the checks spared a judge that grades everything, and what the judge did."""

    criteria: int = 0
    criteria_left: int = 0
    characters: int = 0
    characters_left: int = 0
    calls: int = 0
    cached: int = 0


@dataclass(frozen=True)
class GradedRun:
    run: Run
    report: Report | None = None
    """None if the run could not be graded. It then counts in no mean."""
    problems: tuple[Problem, ...] = ()
    checked: Report | None = None
    """Before any judge."""
    opinion: Report | None = None
    """A judge's view of every criterion: from an audit, or from saved grades."""
    is_audited: bool = False
    cost: Cost = Cost()
    exhibits: Exhibits | None = None

    @property
    def score(self) -> Range | None:
        """As a share of the maximum."""
        if self.report is None:
            return None
        points = self.report.score
        return Range(points.low / points.max, points.high / points.max)

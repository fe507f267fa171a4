"""Lines up the results of one criterion: across runs, and between a check and a judge."""

from collections import Counter
from typing import NamedTuple

from rubric_static.checks.outcome import undecided
from rubric_static.report.model import CriterionResult, Report
from rubric_static.rubric.model import Rubric


class CriterionKey(NamedTuple):
    name: str
    description: str
    repeat: int
    """How many criteria before it have the same words."""


def by_criterion(report: Report | None) -> dict[CriterionKey, CriterionResult]:
    seen: Counter[tuple[str, str]] = Counter()
    results = {}
    for result in report.criteria if report else ():
        words = (result.name, result.description)
        results[CriterionKey(*words, seen[words])] = result
        seen[words] += 1
    return results


def unchecked(rubric: Rubric) -> Report:
    """Every criterion left to a judge."""
    nothing = undecided("no check covers this criterion")
    results = (CriterionResult(criterion, nothing, "none") for criterion in rubric.criteria)
    return Report(tuple(results), (), rubric)


def disagree(check: CriterionResult | None, judge: CriterionResult | None) -> bool:
    """A check's range that leaves out the judge's score disagrees, although it is undecided."""
    if check is None or judge is None or judge.source != "judge":
        return False
    # A judge writes a share such as 17/3 rounded.
    slack = min(0.005, check.max_score / 100)
    return not check.low - slack <= judge.low <= check.high + slack

"""A graded suite as one page."""

from collections import Counter, defaultdict
from math import sqrt

from rubric_static.report.comparison import CriterionKey
from rubric_static.report.html.grid import Column, ResultGrid
from rubric_static.report.html.page import filled
from rubric_static.suite.graded import GradedRun
from rubric_static.suite.result import SuiteResult
from rubric_static.suite.summary import Comparison
from rubric_static.suite.wording import basis, conclusion, counted, percent, signed, with_interval

_DOTS_ACROSS = 100
_SMALLEST_DOT, _LARGEST_DOT = 3, 9


def as_page(result: SuiteResult) -> bytes:
    return filled(
        "suite.html",
        _grid(result),
        {"percent": percent, "signed": signed, "counted": counted, "basis": basis},
        title=result.overall.name,
        result=result,
        conclusion=conclusion,
        dots=_dots(result),
    )


def _grid(result: SuiteResult) -> ResultGrid:
    by_scenario = defaultdict(list)
    for graded in sorted(result.runs, key=lambda graded: graded.run.arm != result.control):
        by_scenario[graded.run.scenario.name].append(graded)
    remarks: defaultdict[str, dict[CriterionKey, dict[str, str]]] = defaultdict(dict)
    for (scenario, key), item in result.criteria.items():
        remarks[scenario][key] = {"remark": _remark(item), "constant": item.constant or ""}
    totals = {item.name: _means(item) for item in result.scenarios}
    grid = ResultGrid()
    for name in dict.fromkeys(graded.run.scenario.name for graded in result.runs):
        rubric = by_scenario[name][0].run.scenario.rubric
        columns = list(map(_column, by_scenario[name]))
        grid.add(name, rubric.task if rubric else "", columns, totals.get(name, ""), remarks[name])
    return grid


def _column(graded: GradedRun) -> Column:
    run = graded.run
    return Column(
        arm=run.arm,
        name=run.name,
        path=(run.outputs or run.grading.parent).as_posix(),
        report=graded.report,
        checked=graded.checked,
        opinion=graded.opinion,
        exhibits=graded.exhibits,
        notes=[problem.message for problem in graded.problems],
    )


def _means(item: Comparison) -> str:
    return ", ".join(f"{arm} {percent(found.mean)}" for arm, found in item.arms.items())


def _remark(item: Comparison) -> str:
    sentences = [f"{_means(item)}."]
    for arm, found in item.differences.items():
        sentences.append(f"{arm} differs by {with_interval(found)}.")
    return " ".join(sentences)


def _dots(result: SuiteResult) -> dict[str, list[tuple[float, float, float]]]:
    """For each arm, its runs' ranges, each with a radius that grows with their number."""
    counts: dict[str, Counter[tuple[int, int]]] = {arm: Counter() for arm in result.arms}
    for graded in result.runs:
        if score := graded.score:
            ends = round(score.low * _DOTS_ACROSS), round(score.high * _DOTS_ACROSS)
            counts[graded.run.arm][ends] += 1
    most = max((count for arm in counts.values() for count in arm.values()), default=1)
    unit = min(_SMALLEST_DOT, _LARGEST_DOT / sqrt(most))
    return {
        arm: [
            (low / _DOTS_ACROSS, high / _DOTS_ACROSS, round(max(1.5, unit * sqrt(count)), 1))
            for (low, high), count in ranges.items()
        ]
        for arm, ranges in counts.items()
    }

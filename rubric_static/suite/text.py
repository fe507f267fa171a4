"""A graded suite for a terminal: the answer first, and the details below it."""

from collections.abc import Iterator, Sequence
from textwrap import shorten

from rubric_static.report.wording import printable
from rubric_static.suite.result import SuiteResult
from rubric_static.suite.summary import Comparison, CriterionComparison
from rubric_static.suite.wording import basis, conclusion, counted, percent, signed, with_interval

_MOST_LINES = 10
_MOST_SCENARIOS = 50
_WIDEST_NAME = 90


def as_text(result: SuiteResult, verbose: bool) -> str:
    def section(title: str, lines: Sequence[str], most: int = _MOST_LINES) -> list[str]:
        shown = list(lines if verbose else lines[:most])
        if len(shown) < len(lines):
            shown.append(f"and {len(lines) - len(shown):,} more (see --verbose)")
        return [title, *(f"  {line}" for line in shown)] if lines else []

    criteria = sorted(result.criteria.values(), key=_movement, reverse=True)
    varied = [item for item in criteria if verbose or not item.constant]
    constants = [f"all {item.constant}  {_title(item)}" for item in result.constants]
    disagreements = [
        printable(f"{item.run}: {item.criterion}: {item.check} by check, {item.judge} by judge")
        for item in result.disagreements
    ]
    left_out, noted = (
        [printable(f"{p.where}: {p.message}") for p in result.problems if p.is_counted == counts]
        for counts in (False, True)
    )
    graded = sum(arm.runs for arm in result.overall.arms.values())
    scenarios = counted(len(result.scenarios), "scenario")
    sections = [
        [f"{printable(result.overall.name)}: {counted(graded, 'graded run')} of {scenarios}"],
        _arms(result),
        list(_differences(result)),
        section("By scenario", _breakdown(result, result.scenarios), _MOST_SCENARIOS),
        section("By category", _breakdown(result, result.categories), _MOST_SCENARIOS),
        section("By criterion, the largest difference first", _breakdown(result, varied)),
        section("The same in every run, so they measure nothing", constants),
        section("A check and the judge disagree", disagreements),
        section("Not graded, and in no mean", left_out, _MOST_SCENARIOS),
        section("Counted, with a problem", noted),
        list(_savings(result)),
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines) + "\n"


def _arms(result: SuiteResult) -> list[str]:
    rows = [
        [str(arm.runs), percent(arm.mean), percent(arm.sd), percent(arm.interval), name]
        for name, arm in result.overall.arms.items()
    ]
    return _table([["runs", "mean", "sd", "95% interval", "arm"], *rows])


def _differences(result: SuiteResult) -> Iterator[str]:
    for arm, found in result.overall.differences.items():
        yield printable(f"{conclusion(arm, result.control, found)}.")
        yield f"  Difference {with_interval(found)}, {basis(found)}."


def _breakdown(result: SuiteResult, items: Sequence[Comparison]) -> list[str]:
    header = [result.control]
    for arm in result.arms[1:]:
        header += [arm, "difference", "95% interval"]
    rows = []
    for item in items:
        row = []
        for arm in result.arms:
            row.append(percent(item.arms[arm].mean if arm in item.arms else None))
            if arm != result.control:
                found = item.differences.get(arm)
                row += [signed(found.mean), signed(found.interval)] if found else ["n/a", "n/a"]
        rows.append([*row, _title(item)])
    return _table([[*header, ""], *rows]) if rows else []


def _table(rows: list[list[str]]) -> list[str]:
    """Names come last, where their width does not matter. A column with no value is left out."""
    *figures, names = ([printable(cell) for cell in column] for column in zip(*rows, strict=True))
    figures = [column for column in figures if set(column[1:]) != {"n/a"}]
    widths = [max(map(len, column)) for column in figures]
    return [
        "  ".join([*map(str.rjust, cells, widths), name]).rstrip()
        for *cells, name in zip(*figures, names, strict=True)
    ]


def _title(item: Comparison) -> str:
    if not isinstance(item, CriterionComparison):
        return item.name
    name = shorten(item.name, _WIDEST_NAME, placeholder="...")
    return printable(f"{item.scenario}: {item.name[:_WIDEST_NAME] if name == '...' else name}")


def _movement(item: Comparison) -> float:
    sizes = (abs(found.mean.low + found.mean.high) for found in item.differences.values())
    return max(sizes, default=0)


def _savings(result: SuiteResult) -> Iterator[str]:
    if result.saved["calls"].of:
        yield "The checks saved the judge"
        for what, item in result.saved.items():
            yield f"  {item.saved:,} of {item.of:,} {what} ({item.saved / item.of:.1%})"
    if result.calls or result.cached:
        cached = counted(result.cached, "reply", "replies")
        yield f"The judge got {counted(result.calls, 'call')}, and the cache gave {cached}."

import re
from collections.abc import Iterator
from typing import Annotated

from msgspec import field
from msgspec.structs import replace

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.data.value_test import ValueTest
from rubric_static.checks.document import terms
from rubric_static.checks.document.documents import Globs
from rubric_static.checks.document.sections import Heading, quoted
from rubric_static.checks.document.table_search import TableSearch
from rubric_static.checks.finding import Finding
from rubric_static.checks.options import AT_LEAST_ONE, Count, doc, listing
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.checks.quantifier import quantify
from rubric_static.checks.registry import kind
from rubric_static.checks.three_valued import all_true, any_true
from rubric_static.facts.source import Span
from rubric_static.languages.documents.grids import Grid
from rubric_static.languages.documents.tables import Row
from rubric_static.languages.documents.titles import title_words
from rubric_static.languages.structured import DataValue
from rubric_static.workspace import Workspace

_ANY_COLUMN = "*"
_MARKS = re.compile(
    r"^[\s\u2600-\u27bf\U0001f300-\U0001faff]+|[\s\u2600-\u27bf\U0001f300-\U0001faff]{1,9}$"
)
_NUMBER = re.compile(r"[-+]?\d+(?:\.\d+)?")
_DOTS = ("...", "\u2026")
_STEPS = {"report.md": "| Step | Result |\n|---|---|\n| Lint | PASS |\n| Build | FAIL |"}
_PRICES = "{cells: {price: {max: 20}}, every: true}"
_Tests = dict[str, ValueTest]


@kind("table")
class Table(Check, frozen=True):
    """A Markdown or CSV table has these columns, and so many rows with these cells.

    Case, emphasis and emoji do not count in a header or for `one_of`. It abstains on a header or
    a cell that only resembles what is asked for, and on a table in HTML or a spreadsheet.
    """

    columns: Annotated[tuple[Heading, ...], doc("Headers that it has, in any order.")] = ()
    where: Annotated[_Tests, doc("Look only at the rows that meet these, as in `cells`.")] = field(
        default_factory=dict
    )
    cells: Annotated[
        _Tests, doc("For each header, what a row's cell must be. The header `*` is any column.")
    ] = field(default_factory=dict)
    every: Annotated[bool, doc("Whether every row must have those cells.")] = False
    count: Annotated[Count, doc("How many rows have them, without the header.")] = AT_LEAST_ONE
    section: Annotated[tuple[Heading, ...], doc("Look only under one of these titles.")] = ()
    files: Annotated[Globs, doc("The files to read. By default, the report and CSV files.")] = ()

    shorthand = "columns"
    examples = (
        passes("{columns: [Step, Result], count: {min: 2, max: 2}}", _STEPS),
        passes("{where: {Step: lint}, cells: {Result: PASS}}", _STEPS),
        passes(_PRICES, {"items.csv": "name,price\nTea,4.50\nJam,12"}),
        fails("[Step, Owner]", _STEPS),
        fails("{cells: {Result: PASS}, every: true}", _STEPS),
        abstains("[Step, Final result]", _STEPS),
        abstains(_PRICES, {"items.csv": "name,price\nTea,about 5"}),
        abstains("{count: 1}", {"report.md": "<table><tr><td>Lint</td></tr></table>"}),
    )

    def __post_init__(self) -> None:
        if not all(title_words(name) for name in self._tested):
            raise ValueError("a header needs a letter or a digit")

    @property
    def _tested(self) -> list[str]:
        return [name for name in (*self.where, *self.cells) if name != _ANY_COLUMN]

    @property
    def _needed(self) -> list[Heading]:
        return list(dict.fromkeys((*self.columns, *map(Heading, self._tested))))

    def run(self, workspace: Workspace) -> Outcome:
        search = TableSearch(workspace, self.files, self.section)
        tables, gaps = [], list(search.gaps())
        for grid, doubt in search.found:
            missing = [name for name in self._needed if not _columns(grid, str(name))]
            if not missing:
                tables.append(list(self._rows(grid, doubt)))
                gaps += [f"rows are left out at {row[0]}" for row in grid.rows if _is_elision(row)]
            elif all(any(map(name.resembles, grid.columns)) for name in missing):
                gaps.append(f"the table at {grid.header} may have '{missing[0]}' by another name")
        if not tables:
            gaps += search.lookalikes(self._needed)
            # A ban on some rows says nothing where the table itself is missing.
            searched = [] if self.where or self.cells else search.searched
            return quantify(self._table, (), gaps=gaps, searched=searched, count=self.count)

        def settle(rows: list[Outcome]) -> Outcome:
            return quantify(
                self._row,
                rows,
                gaps=gaps,
                searched=search.searched,
                count=self.count,
                every=self.every,
            )

        together = settle([row for rows in tables for row in rows])
        if self.count == AT_LEAST_ONE and not (self.where or self.cells):
            if together.verdict == "fail":
                return undecided(Finding(self._table, "is there", obstacle="the table has no rows"))
            if together.verdict == "pass":
                return passed(Finding(self._table, found=len(tables)), together.evidence[:1])
        if len(tables) > 1 and self.count.max != 0 and not self.every:
            passes_alone = any(settle(rows).verdict == "pass" for rows in tables)
            if passes_alone != (together.verdict == "pass"):
                return together.but(f"{len(tables)} tables may be meant, together or apart")
        return together

    def _rows(self, grid: Grid, doubt: str) -> Iterator[Outcome]:
        for row in grid.rows:
            span, cells = row
            is_chosen, is_met = _meets(grid, row, self.where), _meets(grid, row, self.cells)
            if is_chosen is False or _is_elision(row):
                continue
            finding = Finding("a row", f"is '{span.excerpt()}'", place=span)
            expected = f"one where {_claims(self.cells)}" if self.every else ""
            outcome = passed(finding)
            if is_met is False:
                outcome = failed(replace(finding, expected=expected))
            obstacle = doubt
            if is_chosen is None or is_met is None:
                obstacle = f"a cell at {span} is not plainly what is asked for"
            elif any(cells[len(grid.columns) :]) and (self.where or self.cells):
                obstacle = f"the row at {span} has more cells than the header"
            could_decide = self.every or is_met is not False
            yield outcome.but(obstacle) if obstacle and could_decide else outcome

    @property
    def _table(self) -> str:
        columns = f" with {listing(quoted(self._needed), 'and')}" if self._needed else ""
        return f"a table{columns}"

    @property
    def _row(self) -> str:
        claims = _claims(self.where | self.cells)
        return f"a table row where {claims}" if claims else f"a row of {self._table}"

    def describe(self) -> str:
        places = [f"under {listing(self.section)}"] if self.section else []
        places += [f"in {listing(self.files)}"] if self.files else []
        rows = "only rows" if self.every else f"{self.count} rows"
        among = f", among those where {_claims(self.where)}" if self.where else ""
        cells = f" where {_claims(self.cells)}" if self.cells else ""
        return f"{' '.join([self._table, *places])} has {rows}{cells}{among}"


def _claims(tests: _Tests) -> str:
    return " and ".join(
        f"{'a cell' if name == _ANY_COLUMN else name} {test}" for name, test in tests.items()
    )


def _is_elision(row: Row) -> bool:
    filled = [cell for cell in row[1] if cell]
    is_all_dots = all(cell in _DOTS for cell in filled)
    return bool(filled) and filled[0].startswith(_DOTS) and (is_all_dots or len(filled) == 1)


def _columns(grid: Grid, name: str) -> list[int]:
    words = title_words(name)
    numbered = list(enumerate(grid.columns))
    # "Time (ms)" is not "Time (s)" where a table has both.
    same = [number for number, header in numbered if header.casefold() == name.casefold()]
    return same or [n for n, h in numbered if name == _ANY_COLUMN or title_words(h) == words]


def _meets(grid: Grid, row: Row, tests: _Tests) -> bool | None:
    span, cells = row
    padded = cells + [""] * (len(grid.columns) - len(cells))
    return all_true(
        any_true(_accepts(test, span, padded[number]) for number in _columns(grid, name))
        for name, test in tests.items()
    )


def _accepts(test: ValueTest, row: Span, cell: str) -> bool | None:
    bare = _MARKS.sub("", cell)
    bare = next((word for word in test.one_of if word.casefold() == bare.casefold()), bare)
    answer = any_true(test.accepts(DataValue(row, text, text)) for text in (cell, bare))
    if test == ValueTest():
        return bool(cell)
    if answer is not False:
        return answer
    words = tuple(word for word in test.one_of if word.strip())
    is_near = words and (terms.word_starts(words).search(cell) or (cell and not bare))
    is_dressed = test.is_numeric and _NUMBER.search(bare) and not _NUMBER.fullmatch(bare)
    return None if is_near or is_dressed else False

"""The tables of a document or a CSV file, as rows of cells under named columns."""

import csv
from collections.abc import Iterator

from msgspec import Struct

from rubric_static.facts.document import CELL_BREAK, Document
from rubric_static.facts.source import Source, Span
from rubric_static.languages.documents.characters import plain
from rubric_static.languages.documents.tables import BAR_IN_CELL, Row
from rubric_static.languages.parsing import Unparsable

_DELIMITERS = ",;\t|"
_MOST_TITLE_ROWS = 5


class Grid(Struct, frozen=True):
    header: Span
    columns: list[str]
    rows: list[Row]


def is_delimited(source: Source) -> bool:
    return source.language == "csv" or source.name.casefold().endswith(".tsv")


def document_grids(document: Document) -> list[Grid]:
    grids: list[Grid] = []
    for passage in document.passages:
        if passage.kind == "row":
            written = document.text[passage.start : passage.end].split(CELL_BREAK)
            cells = [cell.replace(BAR_IN_CELL, "|") for cell in written]
            if passage.columns and grids:
                grids[-1].rows.append((passage.span, cells))
            else:
                grids.append(Grid(passage.span, cells, []))
    return grids


def delimited_grids(source: Source) -> list[Grid]:
    """The header is the first row with two cells, below any title. Raises `Unparsable`."""
    opening = source.text.lstrip().split("\n", _MOST_TITLE_ROWS)[:_MOST_TITLE_ROWS]
    # The delimiter is on every line, and decimal commas or prose are on only some.
    delimiter = max(_DELIMITERS, key=lambda one: sum(one in line for line in opening))
    try:
        rows = list(_rows(source, delimiter))
    except csv.Error as error:
        raise Unparsable(f"it is not valid CSV ({error})") from error
    if not rows:
        return []
    widths = [sum(map(bool, cells)) for _, cells in rows[:_MOST_TITLE_ROWS]]
    first = next((number for number, width in enumerate(widths) if width > 1), 0)
    return [Grid(*rows[first], rows[first + 1 :])]


def _rows(source: Source, delimiter: str) -> Iterator[Row]:
    lines = [f"{line}\n" for line in source.text.split("\n")]
    starts = [*source.line_starts, len(source.text)]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    first = 0
    for written in reader:
        cells = [plain(cell).strip() for cell in written]
        if any(cells):
            yield Span(source, starts[first], starts[reader.line_num]), cells
        first = reader.line_num

"""A batch as CSV: a row for each criterion of each submission."""

import csv
from typing import TextIO

from rubric_static.batch.results import BatchResult
from rubric_static.report.wording import place, printable

# Without the byte-order mark, Excel does not read UTF-8.
ENCODING = "utf-8-sig"
_OF_CRITERION = ("verdict", "low", "high", "max_score", "source", "reason")
_COLUMNS = ("id", "criterion", *_OF_CRITERION, "evidence", "error")
_FORMULA_STARTS = tuple("=+-@\N{FULLWIDTH EQUALS SIGN}\N{FULLWIDTH PLUS SIGN}")


class Spreadsheet:
    def __init__(self, stream: TextIO) -> None:
        # With all text quoted, a spreadsheet that splits on semicolons cannot start a cell there.
        self._writer = csv.DictWriter(stream, _COLUMNS, quoting=csv.QUOTE_NONNUMERIC)
        self._writer.writeheader()

    def add(self, result: BatchResult) -> None:
        if result.error:
            self._write(id=result.id, error=f"{result.error.code}: {result.error.message}")
        for item in result.report.criteria if result.report else ():
            self._write(
                id=result.id,
                criterion=item.name,
                evidence=" ".join(map(place, item.evidence)),
                **{column: getattr(item, column) for column in _OF_CRITERION},
            )

    def _write(self, **cells: object) -> None:
        self._writer.writerow(
            {key: _as_text(cell) if isinstance(cell, str) else cell for key, cell in cells.items()}
        )


def is_spreadsheet(path: str) -> bool:
    """Whether a file is one that a batch wrote."""
    header = ",".join(f'"{column}"' for column in _COLUMNS)
    try:
        with open(path, encoding=ENCODING, errors="replace") as stream:
            return stream.read(len(header)) == header
    except OSError:
        return False


def _as_text(cell: str) -> str:
    line = printable(cell)
    return f"'{line}" if line.startswith(_FORMULA_STARTS) else line

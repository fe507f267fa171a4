"""A change to one file, and what the file is afterwards."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct, field

from rubric_static.answers.lines import AnswerLine

Sign = Literal[" ", "+", "-"]
# Limits on effort. Past them an edit counts as one that does not apply.
_MOST_PLACES = 200
_MOST_PASSES = 30


class Hunk(Struct):
    anchor: AnswerLine
    """Where it is written, which is cited for the lines that it does not show."""
    changes: list[tuple[Sign, AnswerLine]] = field(default_factory=list)
    start: int | None = None
    """The row of the old file at which it says that it begins."""
    below: str = ""
    """A line of the old file that it says it follows."""

    def without(self, sign: Sign) -> list[AnswerLine]:
        return [line for own, line in self.changes if own != sign]


class Edit(Struct):
    name: str
    """Empty where the edit does not say which file it changes."""
    anchor: AnswerLine
    hunks: list[Hunk] = field(default_factory=list)
    action: Literal["create", "change", "delete", "append"] = "change"
    """`append` creates the file, unless it is known to be there."""
    old_name: str = ""
    """Set where the file is renamed."""
    is_partial: bool = False
    """It is cut off, or some of it was not understood."""

    def marked(self, sign: Sign) -> list[AnswerLine]:
        return [line for hunk in self.hunks for own, line in hunk.changes if own == sign]


def applied(original: list[AnswerLine], edits: Sequence[Edit]) -> list[AnswerLine] | None:
    """The file after the edits, or None if one of them does not fit it."""
    text, passes = _Text(original), 0
    for edit in edits:
        if edit.is_partial:
            return None
        for hunk in edit.hunks:
            if text.takes(hunk):
                continue
            # It may change what an earlier edit wrote.
            text, passes = _Text(text.result()), passes + 1
            if passes > _MOST_PASSES or not text.takes(hunk):
                return None
    return text.result()


class _Text:
    """Places hunks that do not overlap, and then applies them all in one pass."""

    def __init__(self, lines: list[AnswerLine]) -> None:
        self._lines = lines
        self._keys = [line.text.strip() for line in lines]
        self._rows: defaultdict[str, list[int]] = defaultdict(list)
        for row, key in enumerate(self._keys):
            self._rows[key].append(row)
        self._placed: list[tuple[int, Hunk]] = []
        self._taken: set[int] = set()
        self._cursor = 0

    def takes(self, hunk: Hunk) -> bool:
        old = [line.text.strip() for line in hunk.without("+")]
        places = (row for row in self._places(hunk, old) if self._fits(old, row))
        if (row := next(places, None)) is None:
            return False
        self._placed.append((row, hunk))
        self._cursor = row + len(old)
        self._taken.update(range(row, self._cursor))
        return True

    def _places(self, hunk: Hunk, old: list[str]) -> Iterable[int]:
        """The rows at which it may begin, the likeliest first."""
        expected = self._cursor if hunk.start is None else hunk.start
        if headings := self._rows.get(hunk.below) if hunk.below else None:
            expected = headings[min(bisect_left(headings, expected), len(headings) - 1)] + 1
        if not old:
            is_placed = hunk.start is not None or headings
            return [expected if is_placed else len(self._lines)]
        rarest = min(range(len(old)), key=lambda index: len(self._rows.get(old[index], ())))
        rows = self._rows.get(old[rarest], [])
        middle = bisect_left(rows, expected + rarest)
        if rows[middle : middle + 1] == [expected + rarest] and self._fits(old, expected):
            return [expected]
        near = (row - rarest for row in rows[max(0, middle - _MOST_PLACES) : middle + _MOST_PLACES])
        if hunk.start is None:
            return sorted(near, key=lambda row: (row < expected, row))
        return sorted(near, key=lambda row: abs(row - expected))

    def _fits(self, old: list[str], row: int) -> bool:
        return 0 <= row <= len(self._keys) - len(old) and all(
            self._keys[at] == key and at not in self._taken for at, key in enumerate(old, row)
        )

    def result(self) -> list[AnswerLine]:
        lines: list[AnswerLine] = []
        row = 0
        for start, hunk in sorted(self._placed, key=lambda placed: placed[0]):
            lines += _cited_at(hunk.anchor, self._lines[row:start])
            row = max(row, start)
            for sign, line in hunk.changes:
                if sign == "+":
                    lines.append(line)
                    continue
                if sign == " ":
                    kept = self._lines[row]
                    lines.append(kept if kept.number else line._replace(text=kept.text))
                row += 1
        if not self._placed:
            return self._lines
        last = self._placed[-1][1]
        return lines + _cited_at(last.changes[-1][1], self._lines[row:])


def unplaced(text: str) -> list[AnswerLine]:
    """The lines of a file that the submission does not show. `applied` gives each a place."""
    return [AnswerLine(line, 0) for line in text.removesuffix("\n").split("\n")] if text else []


def _cited_at(anchor: AnswerLine, lines: list[AnswerLine]) -> list[AnswerLine]:
    return [line if line.number else anchor.borrowed(line.text) for line in lines]

"""Reads SEARCH/REPLACE blocks."""

from collections.abc import Sequence

from rubric_static import lazy_re
from rubric_static.answers.edits import Edit, Hunk, Sign
from rubric_static.answers.lines import AnswerLine
from rubric_static.answers.naming import name_on_line

_OPENS = lazy_re.compile(r"\s*+(?:<{3,}+|-{3,}+) ?(?:SEARCH|ORIGINAL)>?\s*$")
_DIVIDES = lazy_re.compile(r"\s*+={5,9}\s*$")
_CLOSES = lazy_re.compile(r"\s*+(?:>{3,}+|\+{3,}+) ?(?:REPLACE|UPDATED)\s*$")
_LINE_HINT = lazy_re.compile(r":start_line:\d+\s*$")


def starts_replacement(text: str) -> bool:
    return _OPENS.match(text) is not None


def ends_replacement(text: str) -> bool:
    return _CLOSES.match(text) is not None


def read_replacement(lines: Sequence[AnswerLine], start: int) -> tuple[Edit, int]:
    """The block that opens at a row, named by the line above it, and the row after it."""
    above = (line.text for line in reversed(lines[max(0, start - 2) : start]) if line.text.strip())
    hunk = Hunk(lines[start])
    edit = Edit(name_on_line(next(above, "")), lines[start], is_partial=True)
    sign: Sign = "-"
    row = start + 1
    if row < len(lines) and _LINE_HINT.match(lines[row].text):
        row += 2
    while row < len(lines) and not starts_replacement(lines[row].text):
        line, row = lines[row], row + 1
        if ends_replacement(line.text):
            edit.is_partial = sign == "-"
            break
        if sign == "-" and _DIVIDES.match(line.text):
            sign = "+"
        else:
            hunk.changes.append((sign, line))
    if not hunk.without("+"):
        edit.action = "append"
    if hunk.changes:
        edit.hunks.append(hunk)
    return edit, row


def read_replacements(lines: Sequence[AnswerLine]) -> list[Edit]:
    """Every block among the lines. One without a name changes the same file as the one before."""
    edits: list[Edit] = []
    row = 0
    while row < len(lines):
        if not starts_replacement(lines[row].text):
            row += 1
            continue
        edit, row = read_replacement(lines, row)
        edit.name = edit.name or (edits[-1].name if edits else "")
        edits.append(edit)
    return edits

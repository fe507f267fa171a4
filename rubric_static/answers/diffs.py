"""Reads unified diffs, as git writes them and as models do, and `*** Begin Patch` envelopes."""

import re
from collections.abc import Sequence
from typing import cast

from rubric_static.answers.edits import Edit, Hunk, Sign
from rubric_static.answers.lines import AnswerLine

_RANGES = r"@@ -(\d{1,9})(?:,(\d{1,9}))? \+\d{1,9}(?:,(\d{1,9}))? @@"
_ENVELOPE = r"\*\*\* (Add|Update|Delete) File: (.+)"
_NOTES = (
    *("index ", "old mode", "new mode", "similarity ", "dissimilarity ", "Index: ", "======"),
    *("\\ ", "*** Begin Patch", "*** End of File"),
)
_NO_FILE = "/dev/null"


def starts_diff(lines: Sequence[AnswerLine], row: int) -> bool:
    """Whether a diff with a header, which nothing else resembles, begins at this row."""
    text = lines[row].text
    if text.startswith(("diff --git ", "*** Begin Patch")):
        return True
    return _names_files(lines, row) and row + 2 < len(lines) and lines[row + 2].text[:2] == "@@"


def read_diff(
    lines: Sequence[AnswerLine], start: int = 0, *, bounded: bool
) -> tuple[list[Edit], int]:
    """The edits from a row on, and the row after them.

    A `bounded` diff fills its fence, so a line that lacks its sign is context. Otherwise such a
    line ends the diff.
    """
    reader = _Reader(lines, bounded)
    row = start
    while row < len(lines) and (taken := reader.take(row)):
        row += taken
    reader.close_hunk(is_last=True)
    return reader.edits, row


def _names_files(lines: Sequence[AnswerLine], row: int) -> bool:
    return (
        lines[row].text.startswith("--- ")
        and row + 1 < len(lines)
        and lines[row + 1].text.startswith("+++ ")
    )


class _Reader:
    def __init__(self, lines: Sequence[AnswerLine], bounded: bool) -> None:
        self.edits: list[Edit] = []
        self._lines = lines
        self._bounded = bounded
        self._hunk: Hunk | None = None
        self._awaits_names = False
        # What the hunk's header promised and has not come yet. Models miscount, so it is a hint.
        self._old_left = self._new_left = 0
        self._is_counted = False

    def take(self, row: int) -> int:
        """How many lines belong to the diff here."""
        line = self._lines[row]
        text = line.text
        if text.startswith("diff "):
            self._open(Edit(_git_name(text), line))
            self._awaits_names = True
        elif _names_files(self._lines, row) and (
            self._old_left <= 0 or starts_diff(self._lines, row)
        ):
            self._name(line, _path(text[4:]), _path(self._lines[row + 1].text[4:]))
            return 2
        elif text.startswith("*** ") and (envelope := re.match(_ENVELOPE, text)):
            self._open(Edit(envelope[2].strip(), line))
            if envelope[1] != "Update":
                self.edits[-1].action = "create" if envelope[1] == "Add" else "delete"
        elif text.startswith("*** End Patch"):
            self.close_hunk()
        elif text.startswith("@@"):
            self._open_hunk(line)
        elif not text.startswith(_NOTES) and not self._takes_header(text):
            return self._take_change(row)
        return 1

    def _takes_header(self, text: str) -> bool:
        if not self.edits or self.edits[-1].hunks or self._hunk:
            return False
        edit = self.edits[-1]
        if text.startswith(("new file", "deleted file")):
            edit.action = "create" if text.startswith("new") else "delete"
        elif text.startswith(("rename from ", "copy from ")):
            edit.old_name = _path(text.split(" ", 2)[2]) if text.startswith("rename") else ""
        elif text.startswith(("rename to ", "copy to ")):
            edit.name = _path(text.split(" ", 2)[2])
        elif text.startswith("*** Move to: "):
            edit.old_name, edit.name = edit.name, text.partition(": ")[2].strip()
        elif text.startswith(("Binary files ", "GIT binary patch")):
            edit.is_partial = True
        else:
            return False
        return True

    def _take_change(self, row: int) -> int:
        line = self._lines[row]
        sign = line.text[:1]
        is_due = self._old_left > 0 or self._new_left > 0
        if not self._bounded and not is_due and not self._goes_on(row):
            return 0
        if sign in ("+", "-", " "):
            self._add(cast(Sign, sign), line.after(1))
        elif not sign:
            if self._hunk:
                self._add(" ", line)
        elif self._bounded:
            self._add(" ", line)
        else:
            return 0
        return 1

    def _goes_on(self, row: int) -> bool:
        """Whether a line that no count promised is still a change, and not the prose after it."""
        text = self._lines[row].text
        if text:
            # "-- " opens the signature of a mail.
            return text != "-- "
        following = self._lines[row + 1].text if row + 1 < len(self._lines) else ""
        if following.startswith("@@"):
            return True
        return not self._is_counted and following[:1] in ("+", "-", " ") and following[:2] != "- "

    def _add(self, sign: Sign, line: AnswerLine) -> None:
        if not self.edits:
            self.edits.append(Edit("", line))
        self._hunk = self._hunk or Hunk(line.blanked())
        self._hunk.changes.append((sign, line))
        self._old_left -= sign != "+"
        self._new_left -= sign != "-"

    def _open(self, edit: Edit) -> None:
        self.close_hunk()
        self.edits.append(edit)
        self._awaits_names = False

    def _name(self, line: AnswerLine, old: str, new: str) -> None:
        if not self._awaits_names:
            self._open(Edit("", line))
        self._awaits_names = False
        edit = self.edits[-1]
        edit.name = old.removeprefix("a/") if new == _NO_FILE else new
        if new.startswith("b/") and not old.startswith("b/"):
            edit.name = new[2:]
        if _NO_FILE in (old, new):
            edit.action = "create" if old == _NO_FILE else "delete"

    def _open_hunk(self, line: AnswerLine) -> None:
        self.close_hunk()
        self._awaits_names = False
        if not self.edits:
            self.edits.append(Edit("", line))
        self._hunk = Hunk(line)
        if ranges := re.match(_RANGES, line.text):
            first, self._old_left, self._new_left = (int(n or 1) for n in ranges.groups())
            self._is_counted = True
            self._hunk.start = max(0, first - 1) if self._old_left else first
            if first == 0 and self._old_left == 0 and self._lacks_git_header():
                self.edits[-1].action = "create"
        else:
            self._hunk.below = line.text.strip("@ ")

    def _lacks_git_header(self) -> bool:
        """Git says when a file is new. Without that, `-0,0` does."""
        return not self.edits[-1].hunks and not self.edits[-1].anchor.text.startswith("diff --git")

    def close_hunk(self, *, is_last: bool = False) -> None:
        if hunk := self._hunk:
            while hunk.changes and hunk.changes[-1][0] == " " and not hunk.changes[-1][1].text:
                hunk.changes.pop()
            if hunk.changes:
                self.edits[-1].hunks.append(hunk)
            if is_last and not self._bounded and self._new_left > max(0, self._old_left):
                self.edits[-1].is_partial = True
        self._hunk, self._is_counted = None, False
        self._old_left = self._new_left = 0


def _git_name(header: str) -> str:
    _, space, name = header.rpartition(" b/")
    return name if space else _path(header.rpartition(" ")[2]).removeprefix("b/")


def _path(written: str) -> str:
    """Without the time stamp that diff adds, and the quotes and escapes that git does."""
    path = written.partition("\t")[0].strip()
    if len(path) > 1 and path[0] == path[-1] == '"':
        octets = re.sub(rb"\\([0-3][0-7]{2})", lambda m: bytes([int(m[1], 8)]), path[1:-1].encode())
        path = octets.decode(errors="replace")
    return path.removeprefix("./")

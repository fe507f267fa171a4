"""Pieces of text, and positions in them that map back to the real file."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from msgspec import Struct

Role = Literal[
    "solution",
    # Counts as the prose around it does: a snippet in a README.
    "illustration",
    # May or may not be part of the answer, so whatever it holds is a doubt.
    "aside",
    "template",
    "counterexample",
    "superseded",
    # These two are read only by a check that names the file.
    "patch",
    "transcript",
]
DISOWNED: tuple[Role, ...] = ("template", "counterexample", "superseded")
"""The roles of what is surely not the answer."""


class Source(Struct, frozen=True, eq=False, dict=True):
    """A real file, or a file or snippet that one holds: in a fence, a patch or a notebook."""

    path: str
    """The real file, relative to the submission."""
    name: str
    """The file this text stands for. Empty for a fence that nothing names."""
    language: str
    """A grammar's name, `text`, or empty when unknown."""
    text: str
    fenced: bool = False
    first_line: int = 1
    lines: tuple[int, ...] = ()
    """The real line of each row, where they do not simply follow `first_line`."""
    margins: tuple[int, ...] = ()
    """For each row, the characters before it in the real file."""
    role: Role = "solution"
    incomplete: bool = False
    """The text is cut off or is an edit, so the file it stands for may hold more."""
    unchanged: bool = False
    """The same as in the baseline: it resolves names, but earns and breaks nothing."""
    other_than: tuple[str, ...] = ()
    """Files that an unnamed fence is said not to be: "a test for cart.py" is not cart.py."""

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *map(re.Match.end, re.finditer("\n", self.text))]

    @property
    def label(self) -> str:
        return self.name or f"the block at {self.path}:{self.first_line}"

    @property
    def real_lines(self) -> Sequence[int]:
        """The 1-based line of each row in the real file."""
        rows = self.text.count("\n") + (not self.text.endswith("\n"))
        return self.lines or range(self.first_line, self.first_line + rows)

    def row(self, offset: int) -> int:
        """The 0-based line of an offset in `text`."""
        return max(0, bisect_right(self.line_starts, min(offset, len(self.text) - 1)) - 1)

    def position(self, offset: int) -> tuple[int, int]:
        """The 1-based line and character column of an offset, in the real file."""
        starts = self.line_starts
        if offset >= len(self.text):
            offset = len(self.text) - 1
        row = (bisect_right(starts, offset) or 1) - 1
        margin = self.margins[row] if row < len(self.margins) else 0
        line = self.lines[row] if row < len(self.lines) else self.first_line + row
        return line, max(offset - starts[row] + 1 + margin, 1)

    def whole(self) -> "Span":
        return Span(self, 0, len(self.text))


class Span(Struct, frozen=True, gc=False):
    """A range of characters in a source."""

    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def line(self) -> int:
        return self.source.position(self.start)[0]

    def excerpt(self, width: int = 60) -> str:
        """The text on one line, shortened for a message."""
        end = min(self.end, self.start + width * 8)
        line = " ".join(self.source.text[self.start : end].split())
        return line if len(line) <= width and end == self.end else f"{line[: width - 3]}..."

    def contains(self, other: "Span") -> bool:
        return self.source is other.source and self.start <= other.start and other.end <= self.end

    def cite(self, message: str) -> "Evidence":
        return Evidence(self.source.path, *self.source.position(self.start), message)

    def __str__(self) -> str:
        return f"{self.source.path}:{self.line}"


class Evidence(Struct, frozen=True, order=True):
    """A place in the submission, and what it shows."""

    path: str
    line: int
    column: int
    message: str


class Diagnostic(Struct, frozen=True, order=True):
    """Something the caller should know that is not a verdict."""

    code: str
    message: str
    path: str = ""

"""Pieces of text, and positions in them that map back to the real file."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import Literal

from msgspec import Struct

Role = Literal["solution", "illustration", "counterexample"]


class Source(Struct, frozen=True, eq=False, dict=True):
    """A whole file, or the content of one fence in a Markdown file."""

    path: str
    """The real file, relative to the submission."""
    name: str
    """The file this text stands for. Empty for a fence that nothing names."""
    language: str
    """A grammar's name, `text`, or empty when unknown."""
    text: str
    fenced: bool = False
    first_line: int = 1
    margins: tuple[int, ...] = ()
    """For each line of a fence, the characters before it in the real file."""
    role: Role = "solution"
    incomplete: bool = False
    """The text is cut off or is a diff, so the file it stands for may hold more."""
    unchanged: bool = False
    """The same as in the baseline: it resolves names, but earns and breaks nothing."""

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    @property
    def label(self) -> str:
        return self.name or f"the block at {self.path}:{self.first_line}"

    def position(self, offset: int) -> tuple[int, int]:
        """The 1-based line and character column of an offset, in the real file."""
        starts = self.line_starts
        if offset >= len(self.text):
            offset = max(0, len(self.text) - 1)
        row = bisect_right(starts, offset) - 1 if offset > 0 else 0
        column = offset - starts[row] + 1 + (self.margins[row] if row < len(self.margins) else 0)
        return self.first_line + row, column if column > 0 else 1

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

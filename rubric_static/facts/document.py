"""A written document, with its styling taken off.

All offsets are into `Document.text`, where each passage is one line without markup. Bullets,
emphasis and line wrapping are gone by then, so no check can depend on them.
"""

from bisect import bisect_left, bisect_right
from functools import cached_property
from operator import attrgetter
from typing import Literal

from msgspec import Struct

from rubric_static import lazy_re
from rubric_static.facts.shown_text import ShownText
from rubric_static.facts.source import Evidence, Source, Span

CELL_BREAK = " | "
_WIDEST_MARKUP = 500
_FOREIGN_LETTER = lazy_re.compile(r"[^\W\d\x00-\xbf\u2000-\u2fff]")
_ENGLISH = lazy_re.compile(r"(?i)\b(?:the|is|are|and|to|of|it|not|that|this|with|be)\b")
_WORD = lazy_re.compile(r"[^\W_]+")

PassageKind = Literal["heading", "text", "row", "code"]
TitleStyle = Literal["heading", "label", "entry"]
"""A line of its own, a `Label:` or a key, or the opening of a list item or table row."""


class Passage(Struct, frozen=True):
    """A heading, a paragraph, a list item, a table row or a line of a code block."""

    kind: PassageKind
    start: int
    end: int
    span: Span
    item: bool = False
    quoted: bool = False
    """In a block quote."""
    columns: tuple[str, ...] = ()
    """The headers above a table row. The header row itself has none."""


class Section(Struct, frozen=True):
    """Anything with a title: a section under a heading, and also a field with its value."""

    title: str
    style: TitleStyle
    start: int
    body: int
    end: int
    limit: int
    """How far it may reach. Only Markdown headings and keys say for certain where they end."""


_start = attrgetter("start")


class Document(Struct, frozen=True, eq=False, dict=True):
    source: Source
    shown: ShownText
    """The source as a reader sees its characters, with the markup still on."""
    text: str
    masked: str
    """The text with an `X` for each character of inline code."""
    passages: tuple[Passage, ...]
    sections: tuple[Section, ...]

    @cached_property
    def _starts(self) -> list[int]:
        return [passage.start for passage in self.passages]

    @cached_property
    def is_foreign(self) -> bool:
        """Whether it has letters that English lacks, and hardly any of English's small words."""
        if self.text.isascii() or not _FOREIGN_LETTER.search(self.masked):
            return False
        return len(_ENGLISH.findall(self.masked)) * 30 < len(_WORD.findall(self.masked))

    def passage_index(self, offset: int) -> int:
        return max(0, bisect_right(self._starts, offset) - 1)

    def passage_at(self, offset: int) -> Passage:
        return self.passages[self.passage_index(offset)]

    def passages_in(self, start: int, end: int) -> list[Passage]:
        near = self.passages[self.passage_index(start) : bisect_right(self._starts, end - 1)]
        return [passage for passage in near if passage.end > start]

    def sections_in(self, start: int, end: int) -> tuple[Section, ...]:
        """The sections that start in a range."""
        first, last = (bisect_left(self.sections, at, key=_start) for at in (start, end))
        return self.sections[first:last]

    def source_offset(self, offset: int) -> int:
        """Where a character of `text` is in the source."""
        if offset >= len(self.text):
            return len(self.source.text)
        index = self.passage_index(offset)
        if index not in self._anchors:
            self._anchors[index] = self._anchor(self.passages[index])
        anchors = self._anchors[index]
        cleaned, shown = anchors[bisect_left(anchors, (offset + 1, 0)) - 1]
        shown += offset - cleaned
        span = self.passages[index].span
        return max(span.start, min(self.shown.written_range(shown, shown)[0], span.end - 1))

    @cached_property
    def _anchors(self) -> dict[int, list[tuple[int, int]]]:
        return {}

    def _anchor(self, passage: Passage) -> list[tuple[int, int]]:
        """Each word's offset in `text` and in `shown`. Cleaning keeps words in order."""
        position, end = map(self.shown.shown_offset, (passage.span.start, passage.span.end))
        anchors = [(passage.start, position)]
        for word in _WORD.finditer(self.text, passage.start, passage.end):
            reach = min(end, position + len(word[0]) + _WIDEST_MARKUP)
            if (found := self.shown.text.find(word[0], position, reach)) >= 0:
                anchors.append((word.start(), found))
                position = found + len(word[0])
        return anchors


class Excerpt(Struct, frozen=True):
    """A range of a document's text."""

    document: Document
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.document.text[self.start : self.end]

    @property
    def masked(self) -> str:
        return self.document.masked[self.start : self.end]

    @property
    def passage(self) -> Passage:
        return self.document.passage_at(self.start)

    @property
    def span(self) -> Span:
        start, last = (self.document.source_offset(at) for at in (self.start, self.end - 1))
        return Span(self.document.source, start, max(start, last) + 1)

    def shortened(self, width: int = 60) -> str:
        line = " ".join(
            self.document.text[self.start : min(self.end, self.start + 2 * width)].split()
        )
        return line if len(line) <= width else f"{line[: width - 3]}..."

    def cite(self, message: str) -> Evidence:
        return self.span.cite(message)

"""Text as lines that remember where they stand in the real file."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rubric_static.answers.catalog import language_of_file
from rubric_static.facts.source import Source


class AnswerLine(NamedTuple):
    text: str
    number: int
    margin: int = 0
    """The characters before it on the real line."""

    def after(self, characters: int) -> "AnswerLine":
        rest = self.text[characters:]
        return AnswerLine(rest, self.number, self.margin + len(self.text) - len(rest))

    def blanked(self) -> "AnswerLine":
        return AnswerLine("", self.number)

    def borrowed(self, text: str) -> "AnswerLine":
        """Text that the submission does not show, which is cited at the start of this line."""
        return AnswerLine(text, self.number, -len(text))


def lines_of(source: Source) -> list[AnswerLine]:
    texts = source.text.removesuffix("\n").split("\n") if source.text else []
    margins = source.margins or [0] * len(texts)
    return list(map(AnswerLine, texts, source.real_lines, margins))


def text_of(lines: Sequence[AnswerLine]) -> str:
    return "".join(f"{line.text}\n" for line in lines)


def with_lines(source: Source, lines: Sequence[AnswerLine]) -> Source:
    """A source like this one, made of other lines of the same real file."""
    return replace(
        source,
        text=text_of(lines),
        first_line=lines[0].number if lines else source.first_line,
        lines=tuple(line.number for line in lines),
        margins=tuple(line.margin for line in lines),
    )


def file_in(host: Source, name: str, lines: Sequence[AnswerLine]) -> Source:
    """A file that the host spells out."""
    language = language_of_file(name, lines[0].text if lines else "")
    return with_lines(replace(host, name=name, language=language), lines)


def without_lines(source: Source, numbers: Container[int]) -> Source:
    """The source with these real lines left blank."""
    if not any(number in numbers for number in source.real_lines):
        return source
    lines = lines_of(source)
    return with_lines(source, [li.blanked() if li.number in numbers else li for li in lines])


def without_ranges(source: Source, ranges: Sequence[tuple[int, int]]) -> Source:
    """The source without these ranges of its text, and with every other line in its place."""
    lines = lines_of(source)
    for start, end in reversed(ranges):
        first, last = source.row(start), source.row(end - 1)
        head = lines[first].text[: start - source.line_starts[first]]
        tail = lines[last].after(end - source.line_starts[last])
        lines[first : last + 1] = [line.blanked() for line in lines[first : last + 1]]
        lines[last] = tail.after(len(tail.text) - len(tail.text.lstrip()))
        if head.strip():
            gap = " " * (end - start) + tail.text if first == last else ""
            lines[first] = AnswerLine((head + gap).rstrip(), lines[first].number)
    return with_lines(source, lines)

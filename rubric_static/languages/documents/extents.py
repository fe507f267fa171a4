"""Where a document's sections and list items lie in its source, and a source cut down to one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from rubric_static import lazy_re
from rubric_static.answers.catalog import is_prose
from rubric_static.facts.document import Document, Section
from rubric_static.facts.source import Source, Span

if TYPE_CHECKING:
    from markdown_it.token import Token

_AFTER_TITLE = lazy_re.compile(
    r"""[)\]"'*_:.?\uff1a\uff09]*+[ \t]*+(?:[-=>\u2013\u2014\u2192]++ )?"""
)
_UNDERLINE = lazy_re.compile(r"\n[ \t]*+[=-]{2,}+[ \t]*+(?=\n|\Z)")
_RULE = lazy_re.compile(r"[ \t]*[-*_=]{3,}[ \t]*")
_BULLET = lazy_re.compile(r"[ \t>]*+(?:[-*+]|\d{1,9}[.)])[ \t]*+")


class Extent(Struct, frozen=True):
    title: Span
    body: Span
    widest: Span
    """The body as far as it may reach, where the title does not say for certain."""


def extent(document: Document, section: Section) -> Extent:
    source, passage = document.source, document.passage_at(section.start)
    start = _body_start(document, section)
    body, widest = (
        Span(source, start, max(start, _source_end(document, end)))
        for end in (section.end, section.limit)
    )
    return Extent(Span(source, passage.span.start, start), body, widest)


def _body_start(document: Document, section: Section) -> int:
    text, passage = document.source.text, document.passage_at(section.start)
    if section.body >= passage.end and is_prose(document.source.language):
        underline = _UNDERLINE.match(text, passage.span.end)
        return underline.end() if underline else passage.span.end
    letters = (at for at in range(section.body - 1, section.start - 1, -1))
    last = next((at for at in letters if document.text[at].isalnum()), None)
    if last is None:
        return passage.span.start
    mark = _AFTER_TITLE.match(text, document.source_offset(last) + 1)
    assert mark is not None
    return mark.end()


def _source_end(document: Document, end: int) -> int:
    """Prose runs up to the line of the next passage, and so takes in a fence's last line."""
    text, index = document.source.text, document.passage_index(end - 1)
    if not is_prose(document.source.language):
        return document.passages[index].span.end
    if index + 1 == len(document.passages):
        return len(text)
    return text.rfind("\n", 0, document.passages[index + 1].span.start) + 1


def trimmed(span: Span) -> Span:
    """Without the blank lines around it, or a rule at its end."""
    text = span.text.rstrip()
    above, _, last = text.rpartition("\n")
    if _RULE.fullmatch(last):
        text = above.rstrip()
    blank = len(text) - len(text.lstrip())
    return Span(span.source, span.start + text.rfind("\n", 0, blank) + 1, span.start + len(text))


def cropped(span: Span, indent: int = 0) -> Source:
    """The span as a source that keeps its real positions, less so much of each line's indent."""
    source = span.source
    first_line, column = source.position(span.start)
    first_row = source.row(span.start)
    first, *rest = span.text.split("\n")
    lines, margins = [first], [column - 1]
    for row, line in enumerate(rest, first_row + 1):
        cut = min(indent, len(line) - len(line.lstrip(" \t>")))
        lines.append(line[cut:])
        margins.append(cut + (source.margins[row] if row < len(source.margins) else 0))
    real = source.lines[first_row : first_row + len(lines)]
    return replace(
        source, text="\n".join(lines), first_line=first_line, lines=real, margins=tuple(margins)
    )


def list_items(source: Source, tokens: list[Token]) -> list[Source]:
    """The items that are inside no other item, each without its bullet or number."""
    items, depth = [], 0
    starts = [*source.line_starts, len(source.text)]
    for token in tokens:
        if token.type == "list_item_open" and token.map and depth == 0:
            start, end = (starts[min(row, len(starts) - 1)] for row in token.map)
            bullet = _BULLET.match(source.text, start)
            indent = len(bullet[0]) if bullet else 0
            items.append(cropped(Span(source, start + indent, end), indent))
        depth += {"list_item_open": 1, "list_item_close": -1}.get(token.type, 0)
    return items

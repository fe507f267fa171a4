"""Markdown and plain text as a document."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from rubric_static.answers.catalog import language_of_tag
from rubric_static.answers.markdown import block_tokens
from rubric_static.facts.document import Document
from rubric_static.facts.source import Source, Span
from rubric_static.languages.documents.characters import plain
from rubric_static.languages.documents.comments import without_comments
from rubric_static.languages.documents.markup import squeezed
from rubric_static.languages.documents.outline import LoosePassage, Title, assembled
from rubric_static.languages.documents.paragraphs import Line, heading, paragraph
from rubric_static.languages.documents.tables import (
    Row,
    drawn_rows,
    is_drawn,
    table,
    with_whole_code,
)
from rubric_static.languages.documents.titles import label

if TYPE_CHECKING:
    from markdown_it.token import Token

_SIGN_OF_CODE = re.compile(r"[={}$|\[]|->|\S  +\S|\w\(")


def read_prose(source: Source, tokens: list[Token]) -> Document:
    if (shown := plain(without_comments(source, tokens))) != source.text:
        tokens = block_tokens(shown)
    return assembled(source, _Reader(source).blocks(tokens))


class _Reader:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._written = source.text.split("\n")

    def blocks(self, tokens: list[Token]) -> Iterator[LoosePassage]:
        quotes = 0
        for index, token in enumerate(tokens):
            quotes += {"blockquote_open": 1, "blockquote_close": -1}.get(token.type, 0)
            for block in self._block(tokens, index):
                block.quoted = quotes > 0 and block.kind != "code"
                yield block

    def _block(self, tokens: list[Token], index: int) -> Iterator[LoosePassage]:
        token = tokens[index]
        first = token.map[0] if token.map else 0
        if token.type == "paragraph_open" and self._written[first].lstrip().startswith(">>> "):
            # An interpreter's prompt, which Markdown takes for three block quotes.
            last = token.map[1] if token.map else first
            yield from _code(
                self._lines(first, "\n".join(self._written[first:last])), has_labels=False
            )
        elif token.type == "paragraph_open":
            opener = tokens[index - 1] if tokens[index - 1].type == "list_item_open" else None
            lines = self._lines(first, tokens[index + 1].content)
            # A numbered item with no sibling on the next line may be a numbered heading.
            may_head = opener is not None and opener.info != "" and _stands_apart(tokens, index)
            read = partial(paragraph, item=opener is not None, may_head=may_head)
            yield from _with_tables(lines, read)
        elif token.type == "heading_open":
            lines = self._lines(first, tokens[index + 1].content)
            yield from heading(lines, int(token.tag[1]), underlined=token.markup in "=-")
        elif token.type == "table_open":
            yield from table(self._rows(tokens, index))
        elif token.type == "code_block" and not _SIGN_OF_CODE.search(token.content):
            # Plain text indents its prose, which Markdown takes for code.
            yield from paragraph(self._lines(first, token.content))
        elif token.type in ("fence", "code_block"):
            language = language_of_tag(token.info.strip().partition(" ")[0])
            lines = self._lines(first + (token.type == "fence"), token.content)
            is_plain = language in ("", "text", "bash")
            read = partial(_code, has_labels=is_plain)
            yield from _with_tables(lines, read) if is_plain else read(lines)

    def _lines(self, first: int, content: str) -> list[Line]:
        lines = []
        for row, text in enumerate(content.split("\n")[: len(self._written) - first], first):
            real, start = self._written[row], self._source.line_starts[row]
            if text := text.strip():
                span = Span(self._source, start + max(0, real.find(text)), start + len(real))
                lines.append(Line(text, span, len(real) - len(real.lstrip(" \t>"))))
        return lines

    def _rows(self, tokens: list[Token], index: int) -> list[Row]:
        rows: list[Row] = []
        while (token := tokens[index]).type != "table_close":
            if token.type == "tr_open" and token.map:
                start = self._source.line_starts[token.map[0]]
                end = start + len(self._written[token.map[0]])
                rows.append((Span(self._source, start, end), []))
            elif token.type == "inline":
                rows[-1][1].append(token.content)
            index += 1
        return [with_whole_code(row) for row in rows]


def _with_tables(
    lines: list[Line], read: Callable[[list[Line]], Iterator[LoosePassage]]
) -> Iterator[LoosePassage]:
    """The tables that are drawn among the lines, and the other lines as `read` takes them."""
    pending: list[Line] = []
    for is_grid, group in groupby(lines, is_drawn):
        run = list(group)
        if rows := is_grid and drawn_rows(run):
            yield from read(pending)
            yield from table(rows)
            pending = []
        else:
            pending += run
    yield from read(pending)


def _code(lines: list[Line], *, has_labels: bool) -> Iterator[LoosePassage]:
    for line in lines:
        text = squeezed(line.written)
        found = label(text) if has_labels else None
        title = Title(found["title"], "entry", found.end()) if found else None
        yield LoosePassage("code", text, text, line.span, title, line.indent)


def _stands_apart(tokens: list[Token], paragraph_index: int) -> bool:
    if "\n" in tokens[paragraph_index + 1].content:
        return True
    following = [token.type for token in tokens[paragraph_index + 3 : paragraph_index + 5]]
    earlier = tokens[max(0, paragraph_index - 5) : paragraph_index - 1]
    # The last entry of a plain list has none after it either, but has a bare one before it.
    after_bare_item = (
        paragraph_index > 6
        and tokens[paragraph_index - 6].type == "list_item_open"
        and earlier[-1].type == "list_item_close"
        and "\n" not in earlier[1].content
    )
    return following[1:] != ["list_item_open"] and not after_bare_item

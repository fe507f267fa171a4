"""CommonMark's block structure, shared by everything that reads Markdown."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from rubric_static.answers.layout import Layout
from rubric_static.answers.lines import AnswerLine

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    # Without the HTML rule, a fence straight after <details> or <file> is still a fence.
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.disable(["inline", "text_join"])
    # The first parse fills the rule caches, which is not safe from several threads.
    parser.parse("warm\n")
    return parser


def block_tokens(text: str) -> list[Token]:
    """Block tokens only: an `inline` token has its raw `content` and no children."""
    rows = text.removesuffix("\n").split("\n")
    return tokens_of(Layout([AnswerLine(row, number) for number, row in enumerate(rows, 1)]))


def tokens_of(layout: Layout) -> list[Token]:
    return _parser().parse("\n".join([*layout.mended, ""]))

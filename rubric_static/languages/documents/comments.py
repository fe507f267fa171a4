"""Takes HTML comments out of Markdown, since a reader of the page never sees them."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from rubric_static.facts.source import Source

if TYPE_CHECKING:
    from markdown_it.token import Token

_CODE_SPAN_OR_OPENING = re.compile(r"`[^`\n]{1,500}`|<!--")


def without_comments(source: Source, tokens: list[Token]) -> str:
    """The text with every line in its place. A comment in code, or never closed, is kept."""
    text = source.text
    if source.language != "markdown" or "<!--" not in text:
        return text
    fenced = {row for t in tokens if t.type == "fence" and t.map for row in range(*t.map)}
    kept, reached = [], 0
    for found in _CODE_SPAN_OR_OPENING.finditer(text):
        start = found.start()
        if found[0] != "<!--" or start < reached:
            continue
        if source.row(start) in fenced:
            continue
        if (close := text.find("-->", start)) < 0:
            break
        kept += [text[reached:start], "\n" * text.count("\n", start, close)]
        reached = close + len("-->")
    return "".join(kept) + text[reached:]

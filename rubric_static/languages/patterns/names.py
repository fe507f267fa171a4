"""The names in a pattern, by which code can be proven not to match it."""

import re
from collections.abc import Iterator
from typing import Literal

from ast_grep_py import SgNode
from msgspec import Struct

from rubric_static.languages.patterns import tokens
from rubric_static.languages.patterns.contexts import PatternParse
from rubric_static.languages.patterns.trees import descendants, extent

NameRole = Literal["essential", "qualifier", "replaceable"]
_DOTTED = re.compile(r"(?<![\w$.)\]])(?:[^\W\d]\w*\.)+$")


class PatternName(Struct, frozen=True):
    text: str
    qualified: str
    """With the plain names before it, as in `os.path.join`."""
    usage: tokens.Usage
    role: NameRole
    """A function, member, type or constant is essential: code that means it must use it. A
    qualifier may be left to an import, and a variable or a text may be replaced by another."""


def pattern_names(parsed: PatternParse, pattern: str) -> Iterator[PatternName]:
    for node in descendants(parsed.node):
        if not node.is_named_leaf() or parsed.has_variable(node) or "comment" in node.kind():
            continue
        word = node.text()
        start, end = (offset - parsed.offset for offset in extent(node))
        before, after = pattern[:start], pattern[end:]
        usage = tokens.usage(node, after)
        if tokens.is_string_part(node):
            yield PatternName(word, word, usage, "replaceable")
        elif tokens.WORD.fullmatch(word) and not _is_keyword(node):
            owner = _DOTTED.search(before)
            qualified = f"{owner[0]}{word}" if owner else word
            yield PatternName(word, qualified, usage, _role(word, before.rstrip(), after.lstrip()))


def _role(word: str, before: str, after: str) -> NameRole:
    is_member = before.endswith((".", "::", "->", "@"))
    if after.startswith((".", "::")):
        is_type = word[0].isupper() and not word.isupper()
        return "qualifier" if is_member or is_type else "replaceable"
    is_called = after.startswith(("(", "!("))
    return "essential" if is_member or is_called or word[0].isupper() else "replaceable"


def _is_keyword(node: SgNode) -> bool:
    """Grammars give some a node of their own, such as `this`, `int` and `None`."""
    kind = node.kind()
    return kind == node.text().casefold() or kind.endswith(("_type", "_literal", "modifier"))

"""Syntax trees for untrusted text in any grammar of the language pack."""

import re
from functools import cache
from typing import get_args

from tree_sitter import Tree

from rubric_static.facts.source import Source
from rubric_static.languages.parsing import Unparsable, one_byte_each, parse_tree

_BRACKET = re.compile(r"[(\[{]|([)\]}])")


@cache
def grammar_names() -> frozenset[str]:
    from tree_sitter_language_pack import SupportedLanguage

    return frozenset(get_args(SupportedLanguage))


def guarded_tree(source: Source, nesting: int) -> Tree:
    """The source's tree, in which a byte offset is a character offset. Raises `Unparsable`."""
    if source.language not in grammar_names():
        raise Unparsable("its language has no grammar")
    guard_brackets(source.text, nesting)
    return parse_tree(source.language, one_byte_each(source.text))


def guard_brackets(text: str, nesting: int) -> None:
    depth = 0
    for bracket in _BRACKET.finditer(text):
        depth = max(0, depth - 1) if bracket[1] else depth + 1
        if depth > nesting:
            raise Unparsable(f"it nests more than {nesting} deep (limit: nesting)")

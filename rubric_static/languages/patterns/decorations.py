"""Blanks the modifiers, annotations and types that a pattern does not ask about.

To ast-grep, `void run() { $$$ }` is no match for a public method, nor `const $A = $B` for a
constant with a type. They are to any reader.
"""

import re
from collections.abc import Iterator

from ast_grep_py import SgNode

from rubric_static.languages.patterns.compiling import CodePattern
from rubric_static.languages.patterns.trees import extent, find_all, has_kind

_BY_KIND = (
    "class_heritage",
    "extends_interfaces",
    "extends_type_clause",
    "super_interfaces",
    "superclass",
    "throws",
    "type_annotation",
    "type_arguments",
    "type_parameters",
)
_BY_WORD = (
    "accessibility_modifier",
    "attribute_list",
    "decorator",
    "modifier",
    "visibility_modifier",
)
_FIRST_WORD = re.compile(r"\w+")


def undecorated(root: SgNode, text: str, pattern: CodePattern) -> str:
    """The text with the same offsets, and blanks for what the pattern leaves out."""
    pieces, position = [], 0
    for start, end in sorted(_left_out(root, pattern)):
        if start >= position:
            pieces += [text[position:start], " " * (end - start)]
            position = end
    return "".join([*pieces, text[position:]])


def _left_out(root: SgNode, pattern: CodePattern) -> Iterator[tuple[int, int]]:
    def of_kinds(*kinds: str) -> list[SgNode]:
        known = [{"kind": kind} for kind in kinds if has_kind(pattern.language, kind)]
        return find_all(root, {"any": known}) if known else []

    yield from map(extent, of_kinds(*(kind for kind in _BY_KIND if kind not in pattern.kinds)))
    words = set(_FIRST_WORD.findall(pattern.text))
    listed = (child for node in of_kinds("modifiers") for child in node.children())
    for node in (*of_kinds(*_BY_WORD), *listed):
        word = _FIRST_WORD.search(node.text())
        if word and word[0] not in words:
            yield extent(node)
    for arrow in () if "->" in pattern.kinds else find_all(root, {"regex": "^->$"}):
        function = arrow.parent()
        if returned := function and function.field("return_type"):
            yield extent(arrow)[0], extent(returned)[1]

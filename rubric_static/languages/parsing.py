"""Access to tree-sitter: grammars, bundled queries and parsing."""

import re
import time
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from typing import Any, cast

from tree_sitter import Language, Node, Parser, Point, Range, Tree

from rubric_static.facts.source import Span

_NON_ASCII = re.compile(r"[^\x00-\x7f]")
_PIECE = 50_000
_CHUNK = 512
# Many times what ordinary text takes, so that a slow machine gives the same answer.
_BASE_SECONDS = 1.0
_SECONDS_A_BYTE = 2e-5


class Unparsable(Exception):
    """A source was refused before parsing. The message finishes "... was not read because"."""


@cache
def grammar(language: str) -> Language:
    from tree_sitter_language_pack import get_language

    return get_language(cast(Any, language))


def error_nodes(root: Node) -> Iterator[Node]:
    """The outermost errors. A hidden one, such as Kotlin's implied semicolon, is not among them."""
    pending = [root]
    while pending:
        node = pending.pop()
        if node.is_error or node.is_missing:
            yield node
        elif node.has_error:
            pending += node.children


def in_order(spans: Iterable[Span]) -> tuple[Span, ...]:
    return tuple(sorted(set(spans), key=lambda span: (span.start, span.end)))


def one_byte_each(text: str) -> bytes:
    """The text with a stand-in for each non-ASCII character, so bytes count as characters do."""
    if not text.isascii():
        text = _NON_ASCII.sub(_stand_in, text)
    return text.encode("ascii")


def _stand_in(found: re.Match[str]) -> str:
    if found[0].isspace():
        return " "
    return "X" if found[0].isupper() else "x"


def pieces(length: int, boundaries: Iterable[int], least: int = _PIECE) -> list[range]:
    """A long text cut at some of the boundaries, since a tree takes 100 times its text's memory."""
    cuts = [0]
    for boundary in boundaries if length > least else ():
        if boundary - cuts[-1] >= least:
            cuts.append(boundary)
    return [range(start, end) for start, end in pairwise([*cuts, length])]


def parse_tree(language: str, data: bytes, piece: range | None = None) -> Tree:
    """Recovery from errors can take time by the square of the text. Then the text ends early."""
    # A parser has state, so sharing one would not be safe across threads.
    parser = Parser(grammar(language))
    if piece and len(piece) < len(data):
        parser.included_ranges = [Range((0, 0), (len(piece), 0), piece.start, piece.stop)]
    deadline = time.thread_time() + _BASE_SECONDS + _SECONDS_A_BYTE * len(piece or data)

    def read(offset: int, _: Point) -> bytes:
        return data[offset : offset + _CHUNK] if time.thread_time() <= deadline else b""

    tree = parser.parse(read)
    if time.thread_time() > deadline:
        raise Unparsable(f"the {language} grammar crashes or stalls on it")
    # The tree goes on using the reader, for the text of its nodes.
    deadline = float("inf")
    return tree

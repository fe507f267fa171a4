"""Access to tree-sitter: grammars, bundled queries and parsing."""

import re
from functools import cache
from pathlib import Path
from typing import Any, cast

from tree_sitter import Language, Node, Parser, Query, QueryCursor, Tree

_NON_ASCII = re.compile(r"[^\x00-\x7f]")


class Unparsable(Exception):
    """A source was refused before parsing. The message finishes "... was not read because"."""


@cache
def grammar(language: str) -> Language:
    from tree_sitter_language_pack import get_language

    return get_language(cast(Any, language))


@cache
def bundled_query(language: str) -> Query:
    """All of a language's queries as one, because each compilation costs milliseconds."""
    package = Path(__file__).parent.parent
    # The wheel has the queries inside the package, and a checkout has them beside it.
    root = package / "queries" if (package / "queries").is_dir() else package.parent / "queries"
    files = sorted((root / language).glob("*.scm"))
    return Query(grammar(language), "\n".join(file.read_text("utf-8") for file in files))


def bundled_matches(language: str, root: Node) -> list[dict[str, list[Node]]]:
    return [captures for _, captures in QueryCursor(bundled_query(language)).matches(root)]


def one_byte_each(text: str) -> bytes:
    """The text with a stand-in for each non-ASCII character, so bytes count as characters do."""
    if not text.isascii():
        text = _NON_ASCII.sub(lambda found: " " if found[0].isspace() else "x", text)
    return text.encode("ascii")


def parse_tree(language: str, data: bytes) -> Tree:
    # A parser has state, so sharing one would not be safe across threads.
    return Parser(grammar(language)).parse(data)

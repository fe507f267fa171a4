"""ast-grep's syntax trees, for untrusted text."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, cast

from ast_grep_py import SgNode, SgRoot

from rubric_static.facts.source import Source, Span
from rubric_static.languages.guarded import guard_other_parser
from rubric_static.languages.parsing import Unparsable

# For any other name ast-grep panics, and writes to standard error before that can be caught.
PATTERN_LANGUAGES = frozenset(
    {"bash", "c", "cpp", "csharp", "css", "dart", "elixir", "go", "haskell", "hcl", "html", "java"}
    | {"javascript", "json", "kotlin", "lua", "markdown", "nix", "php", "python", "ruby", "rust"}
    | {"scala", "solidity", "swift", "tsx", "typescript", "yaml", "zig"}
)
Rule = dict[str, Any]
_SURROGATE = re.compile("[\ud800-\udfff]")


def guarded_root(source: Source, nesting: int) -> SgNode:
    """Raises `Unparsable` for a source that is unsafe to parse."""
    text = _SURROGATE.sub("x", source.text)
    guard_other_parser(source.language, text, nesting)
    return parse(text, source.language)


def parse(text: str, language: str) -> SgNode:
    """For text that is known to be safe. Raises `Unparsable`."""
    try:
        return SgRoot(text, language).root()
    except BaseException as error:
        # A panic is no `Exception`, and its class cannot be imported.
        if type(error).__name__ != "PanicException":
            raise
        raise Unparsable(f"this version of ast-grep cannot parse it as {language}") from error


def find_all(root: SgNode, rule: Rule) -> list[SgNode]:
    return root.find_all(cast(Any, {"rule": rule}))


@cache
def has_kind(language: str, kind: str) -> bool:
    try:
        parse("", language).find(kind=kind)
    except RuntimeError:
        return False
    return True


def extent(node: SgNode) -> tuple[int, int]:
    """In characters."""
    covered = node.range()
    return covered.start.index, covered.end.index


def span_of(node: SgNode, source: Source) -> Span:
    return Span(source, *extent(node))


def descendants(root: SgNode) -> Iterator[SgNode]:
    """The root and everything inside it, parents first."""
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(node.children())


def exactly(text: str) -> str:
    """A regular expression, in Rust's syntax, for this text alone."""
    escaped = "".join(char if char.isalnum() else f"\\x{{{ord(char):x}}}" for char in text)
    return f"^{escaped}$"

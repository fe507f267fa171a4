"""Where the comments and strings of a source are, in any grammar of the language pack."""

from functools import cache

from msgspec import Struct
from tree_sitter import Query, QueryCursor

from rubric_static import lazy_re
from rubric_static.facts.source import Source, Span
from rubric_static.languages.guarded import guarded_tree
from rubric_static.languages.parsing import grammar

# Grammars share no vocabulary, but they name these nodes much alike. The first match wins.
_NODE_NAMES = {
    "comment": lazy_re.compile(r"(?!keyword)(?:\w+_)?[cC]omment(?:_block)?|haddock|marginalia"),
    "code": lazy_re.compile(
        r"(?:string_|template_)?interpolation|interpolated_(?:expression|identifier)"
        r"|(?:template|command)_substitution|(?:simple_)?expansion"
    ),
    "string": lazy_re.compile(
        r"(?!keyword|unquoted)(?:\w+_)?(?:string|str|char|character|rune)(?:_lit|_literal)?"
        r"|(?:interpolated_|indented_)?string_(?:expression|value)|(?:double|single)_quote_scalar"
        r"|quoted_(?:argument|attribute_value)|AttValue|literalString|LINESTRING|STRINGLITERAL\w+"
        r"|(?:quoted|heredoc)_template|(?:heredoc|nowdoc)_body|jsx_text|regex"
    ),
    # A script or style inside markup is in another language, which this grammar does not read.
    "damage": lazy_re.compile(r"raw_text"),
}
_NAMED_OTHERWISE = {
    "python": "(module (string) @comment) (block (string) @comment)",
    "sql": """((literal) @string (#match? @string "^'"))""",
}


class Regions(Struct, frozen=True):
    """Each list is in order. What is neither a comment nor a string is code."""

    comments: tuple[Span, ...]
    """With their markers. Python's docstrings are among them."""
    strings: tuple[Span, ...]
    """With their quotes, and without the code interpolated in them."""
    damage: tuple[Span, ...]
    """Not understood, so what looks like code here may be a comment or a string."""


def regions(source: Source, nesting: int) -> Regions:
    """Raises `parsing.Unparsable` for a source that has no grammar or is unsafe to parse."""
    root = guarded_tree(source, nesting).root_node
    captured = QueryCursor(_query(source.language)).captures(root)
    ranges = {
        role: [(node.start_byte, node.end_byte) for node in captured.get(role, ())]
        for role in _NODE_NAMES
    }
    damage = _innermost({"damage": ranges.pop("damage")})
    found = _innermost(ranges) | damage
    return Regions(
        *(
            tuple(Span(source, start, end) for start, end in found[role])
            for role in ("comment", "string", "damage")
        )
    )


@cache
def _query(language: str) -> Query:
    known = grammar(language)
    names = {
        known.node_kind_for_id(number) or ""
        for number in range(known.node_kind_count)
        if known.node_kind_is_named(number) and known.node_kind_is_visible(number)
    }
    patterns = ["(ERROR) @damage", _NAMED_OTHERWISE.get(language, "")]
    for name in sorted(names):
        if roles := [role for role, pattern in _NODE_NAMES.items() if pattern.fullmatch(name)]:
            patterns.append(f"({name}) @{roles[0]}")
    return Query(known, "\n".join(patterns))


def _innermost(nested: dict[str, list[tuple[int, int]]]) -> dict[str, list[tuple[int, int]]]:
    """Ranges that do not overlap: text belongs to the innermost, or to a comment around it."""
    flat: dict[str, list[tuple[int, int]]] = {role: [] for role in nested}
    around: list[tuple[int, str]] = []
    position = 0

    def advance(target: float) -> None:
        nonlocal position
        while around:
            end, role = around[-1]
            stop = int(min(end, target))
            if position < stop:
                flat[role].append((position, stop))
                position = stop
            if end > target:
                return
            around.pop()

    ordered = sorted((start, -end, role) for role in nested for start, end in nested[role])
    for start, negated_end, role in ordered:
        if around and around[-1][1] == "comment" and start < around[-1][0]:
            continue
        advance(start)
        position = start
        around.append((-negated_end, role))
    advance(float("inf"))
    return flat

"""Runs a pattern on one source."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from ast_grep_py import SgNode
from msgspec import Struct

from rubric_static.facts.source import Source, Span
from rubric_static.languages.patterns import tokens
from rubric_static.languages.patterns.compiling import CodePattern
from rubric_static.languages.patterns.decorations import undecorated
from rubric_static.languages.patterns.names import PatternName
from rubric_static.languages.patterns.trees import (
    exactly,
    extent,
    find_all,
    guarded_root,
    parse,
    span_of,
)


class Capture(Struct, frozen=True):
    """The code that a metavariable stands for."""

    span: Span
    node: SgNode | None
    """None for `$$$`."""

    @property
    def identity(self) -> str:
        """The code without its layout. A parameter is known by its name, and not by its type."""
        is_parameter = self.node is not None and self.node.kind().endswith("parameter")
        name = tokens.parameter_name(self.node) if self.node and is_parameter else None
        return "".join((name or self.span.text).split())


class PatternMatch(Struct, frozen=True):
    pattern: CodePattern
    span: Span
    node: SgNode
    captures: Mapping[str, Capture]
    """By the names in the pattern's rule."""

    def own_text(self) -> Iterator[tuple[int, int]]:
        """The ranges that the pattern spells out, between its metavariables."""
        position = self.span.start
        spans = (self.captures[name].span for name in self.pattern.variables)
        for span in sorted(spans, key=lambda span: span.start):
            yield position, max(position, span.start)
            position = max(position, span.end)
        yield position, self.span.end

    def enclosing_ends(self) -> list[int]:
        return list(dict.fromkeys(extent(node)[1] for node in (self.node, *self.node.ancestors())))

    def enclosing_functions(self) -> list[str]:
        return list(tokens.function_names(self.node.ancestors()))

    def enclosing_variables(self) -> list[str]:
        return list(tokens.variable_names(self.node.ancestors()))

    def declared_names(self) -> list[str]:
        return list(tokens.function_names([self.node]))

    def has_error(self) -> bool:
        return self.node.find(kind="ERROR") is not None


class Lookalike(Struct, frozen=True):
    """Code that is no match, but has a name or the outline of the pattern."""

    span: Span
    statement: Span


class SyntaxTree:
    def __init__(self, source: Source, nesting: int) -> None:
        """Raises `parsing.Unparsable`."""
        self.source = source
        self._root = guarded_root(source, nesting)

    def matches(self, pattern: CodePattern) -> list[PatternMatch]:
        """In the order of the text, outer ones first."""
        nodes = find_all(self._root, pattern.rule)
        text = self._text
        if (plain := undecorated(self._root, text, pattern)) != text:
            seen = {(node.kind(), extent(node)[1]) for node in nodes}
            more = find_all(parse(plain, self.source.language), pattern.rule)
            nodes += [node for node in more if (node.kind(), extent(node)[1]) not in seen]
        found = [self._match(pattern, node) for node in nodes]
        return sorted(found, key=lambda match: (match.span.start, -match.span.end))

    def lookalikes(self, pattern: CodePattern) -> Iterator[Lookalike]:
        for node in find_all(self._root, pattern.outline):
            span = span_of(node, self.source)
            yield Lookalike(span, span)

    def uses(self, name: PatternName) -> Iterator[Lookalike]:
        """Where the name is used in a way that could be the pattern's, or could lead to it."""
        for node in find_all(self._root, {"regex": exactly(name.text)}):
            span = span_of(node, self.source)
            after = self.source.text[span.end : span.end + 20]
            if node.is_leaf() and tokens.usage(node, after) in ("other", name.usage):
                yield Lookalike(span, span_of(tokens.statement_of(node), self.source))

    @cached_property
    def errors(self) -> list[Span]:
        return [span_of(node, self.source) for node in find_all(self._root, {"kind": "ERROR"})]

    @cached_property
    def _text(self) -> str:
        return self.source.text.encode(errors="replace").decode()

    def _match(self, pattern: CodePattern, node: SgNode) -> PatternMatch:
        span = span_of(node, self.source)
        captures = {}
        for name in (*pattern.variables, *pattern.literals):
            if single := node.get_match(name):
                inner = _unwrapped(single)
                captures[name] = Capture(span_of(inner, self.source), inner)
            elif several := node.get_multiple_matches(name):
                covered = Span(self.source, extent(several[0])[0], extent(several[-1])[1])
                captures[name] = Capture(covered, None)
            else:
                captures[name] = Capture(Span(self.source, span.end, span.end), None)
        return PatternMatch(pattern, span, node, captures)


def _unwrapped(node: SgNode) -> SgNode:
    """Without parentheses, and without the nodes that only wrap another."""
    while len(inner := node.named_children()) == 1:
        is_wrapper = extent(inner[0]) == extent(node) and tokens.WORD.fullmatch(node.text())
        if not (is_wrapper or "parenthesized" in node.kind() or node.kind().endswith("argument")):
            break
        node = inner[0]
    return node

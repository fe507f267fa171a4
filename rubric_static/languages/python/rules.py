"""What all the lowering rules share."""

from collections.abc import Callable, Iterator
from typing import Any

from tree_sitter import Node

from rubric_static.facts import code
from rubric_static.facts.code import Expr
from rubric_static.facts.source import Source, Span
from rubric_static.languages.lowering import Steps, each


def parts(node: Node) -> list[Node]:
    """The named children, without comments and damage."""
    return [child for child in node.named_children if not child.is_extra and not child.is_error]


def passing(node: Node) -> Iterator[Node]:
    """The named children, one at a time. `named_children` would keep all, and theirs, in memory."""
    cursor = node.walk()
    has_more = cursor.goto_first_child()
    while has_more:
        if (child := cursor.node) and child.is_named:
            yield child
        has_more = cursor.goto_next_sibling()


def has_token(node: Node, token: str) -> bool:
    return any(child.type == token for child in node.children)


class Rules:
    """A method `on_X` is the rule for the grammar's node X."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.elisions: list[Span] = []
        self._rules: dict[str, Callable[[Node], Any]] = {}

    def rule(self, node: Node) -> Any:
        kind = node.type
        if kind not in self._rules:
            self._rules[kind] = getattr(self, f"on_{kind}", self.opaque)
        return self._rules[kind](node)

    def span(self, node: Node) -> Span:
        return Span(self.source, node.start_byte, node.end_byte)

    def text(self, node: Node | None) -> str:
        return self.source.text[node.start_byte : node.end_byte] if node else ""

    def optional(self, node: Node, field: str) -> Steps[Any]:
        child = node.child_by_field_name(field)
        return (yield child) if child else None

    def field(self, node: Node, field: str) -> Steps[Any]:
        child = node.child_by_field_name(field)
        return (yield child) if child else code.Opaque(self.span(node))

    def joined(self, node: Node, items: list[Node]) -> Steps[Any]:
        """One item as itself, and several as a tuple."""
        values = yield from each(items)
        return values[0] if len(values) == 1 else code.Collection(self.span(node), "tuple", values)

    def opaque(self, node: Node) -> Steps[Expr]:
        inner = yield from each(parts(node))
        return code.Opaque(self.span(node), tuple(p for p in inner if isinstance(p, code.Node)))

"""What the lowering rules of every front end share."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import Any

from tree_sitter import Node

from rubric_static.facts import code
from rubric_static.facts.code import Expr, Stmt
from rubric_static.facts.source import Source, Span
from rubric_static.languages.captures import Captured
from rubric_static.languages.lowering import Steps, each

Range = tuple[int, int]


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


def child(node: Node, *types: str) -> Node | None:
    for found in node.children:
        if found.type in types:
            return found
    return None


class Rules:
    """A method `on_X` is the rule for the grammar's node X. Without one, a node is opaque."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.captured: dict[int, Captured] = {}
        self.rules: dict[str, Callable[[Node], Any]] = {}
        self.damage: list[Span] = []
        self.elisions: list[Span] = []
        self.dropped_elisions: list[Range] = []
        """Those that stand for statements or declarations, and so are not in the tree."""

    def rule(self, node: Node) -> Any:
        kind = node.type
        if kind not in self.rules:
            self.rules[kind] = getattr(self, f"on_{kind}", self.otherwise)
        return self.rules[kind](node)

    def otherwise(self, node: Node) -> Any:
        return self.opaque(node)

    def span(self, node: Node) -> Span:
        return Span(self.source, node.start_byte, node.end_byte)

    def text(self, node: Node | None) -> str:
        """From the source itself, since the text that was parsed is masked."""
        return self.source.text[node.start_byte : node.end_byte] if node else ""

    def part(self, node: Node, name: str) -> Node | None:
        found = self.captured.get(node.id)
        return found.one(name) if found else None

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

    def elided(self, start: int, end: int) -> list[Stmt]:
        """One statement for the dropped elisions in a range, if it has any."""
        index = bisect_left(self.dropped_elisions, (start, 0))
        if index == len(self.dropped_elisions) or self.dropped_elisions[index][0] >= end:
            return []
        span = Span(self.source, *self.dropped_elisions[index])
        return [code.Evaluate(span, code.Elided(span))]


def stored_fields(body: code.Body) -> list[code.Field]:
    """The variables that a class's body declares, but for those that are computed."""
    return [
        code.Field(member.span, target.name, member.type, member.value, member.annotations)
        for member in body
        if isinstance(member, code.Assign) and member.declares and not member.delegated
        for target in member.targets
        if isinstance(target, code.Name)
    ]

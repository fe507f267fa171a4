"""The expressions and statements of the vocabulary. All else is opaque, but keeps its parts."""

import re
from contextlib import suppress
from typing import Any

from tree_sitter import Node

from rubric_static.facts import code
from rubric_static.facts.code import Argument, Body, Constant, Expr, Stmt, TypeRef
from rubric_static.facts.source import Source
from rubric_static.languages.captures import Captured
from rubric_static.languages.lowering import Steps, as_statement
from rubric_static.languages.rules import Rules, parts, passing

_CONSTANTS = {"true": True, "false": False, "nil": None, "null": None}
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "\\": "\\", '"': '"', "'": "'"}


class QueriedExpressions(Rules):
    """The method `expression_call` is the rule for what is captured as `@expression.call`."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.lowered_calls: set[int] = set()

    def otherwise(self, node: Node) -> Any:
        if (found := self.captured.get(node.id)) is None:
            return self.opaque(node)
        return getattr(self, found.construct.replace(".", "_"))(found)

    def opaque(self, node: Node) -> Steps[Expr]:
        inner: list[code.Node] = []
        for child in node.named_children:
            lowered = yield child
            if isinstance(lowered, code.Node):
                inner.append(lowered)
            elif lowered:
                inner.append(code.Block(self.span(child), lowered))
        return code.Opaque(self.span(node), tuple(inner))

    def expression(self, node: Node | None, around: Node) -> Steps[Expr]:
        """A child as an expression, whatever it is and even if damage took it away."""
        if node is None:
            return code.Opaque(self.span(around))
        lowered = yield node
        if isinstance(lowered, Expr):
            return lowered
        if isinstance(lowered, TypeRef):
            return _as_expression(lowered)
        if isinstance(lowered, code.Node):
            return code.Opaque(lowered.span, (lowered,))
        return code.Block(self.span(node), lowered or ())

    def expression_at(self, node: Node, field: str) -> Steps[Expr]:
        return self.expression(node.child_by_field_name(field), node)

    def body_at(self, node: Node, field: str) -> Steps[Body]:
        return self.body(node.child_by_field_name(field))

    def operator(self, node: Node) -> str:
        written = node.child_by_field_name("operator")
        return written.type if written else ""

    def expressions(self, nodes: list[Node], around: Node) -> Steps[Expr]:
        """One as itself, and several as a tuple."""
        items = []
        for node in nodes:
            items.append((yield from self.expression(node, around)))
        if len(items) == 1:
            return items[0]
        return code.Collection(self.span(around), "tuple", tuple(items))

    def body(self, node: Node | None) -> Steps[Body]:
        """Statements, from a sequence or from a single one."""
        return self.statement(node)

    def statement(self, node: Node | None) -> Steps[Body]:
        return _as_body((yield node)) if node else ()

    def sequence(self, node: Node) -> Steps[Body]:
        """The statements in a node, with one `Elided` for each elision between them."""
        found: list[Stmt] = []
        position = node.start_byte
        for item in passing(node):
            if item.is_extra and not item.is_error:
                continue
            found += self.elided(position, item.start_byte)
            found += yield from self.statement(item)
            position = item.end_byte
        return (*found, *self.elided(position, node.end_byte))

    # Whole statements inside a damaged region still count.
    on_ERROR = sequence

    def statement_sequence(self, found: Captured) -> Steps[Body]:
        return self.sequence(found.node)

    def statement_assignment(self, found: Captured) -> Steps[Stmt]:
        target = yield from self.expressions(found.all("target"), found.node)
        value = yield from self.expression(found.one("value"), found.node)
        operator = self.text(found.one("operator")) or "="
        return code.Assign(self.span(found.node), (target,), value, operator)

    def statement_exit(self, found: Captured) -> Steps[Stmt]:
        return code.Return(self.span(found.node), (yield from self.opaque(found.node)))

    def statement_skipped(self, found: Captured) -> Steps[Body]:
        span = self.span(found.node)
        never = code.Branch(span, Constant(span, False), (yield from self.sequence(found.node)))
        return (code.If(span, (never,)),)

    def expression_call(self, found: Captured) -> Steps[Expr]:
        self.lowered_calls.add(found.node.id)
        callee = yield from self.expression(found.one("callee"), found.node)
        return code.Call(self.span(found.node), callee, (yield from self.arguments(found)))

    def arguments(self, found: Captured) -> Steps[tuple[Argument, ...]]:
        listed = found.one("arguments")
        arguments = []
        for node in parts(listed) if listed else found.all("argument"):
            named = self.captured.get(node.id)
            if named and named.construct == "expression.argument":
                arguments.append((yield node))
            else:
                value = yield from self.expression(node, node)
                arguments.append(Argument(value.span, value))
        return tuple(arguments)

    def expression_argument(self, found: Captured) -> Steps[Argument]:
        value = yield from self.expression(found.one("value"), found.node)
        return Argument(self.span(found.node), value, self.text(found.one("name")))

    def expression_spread(self, found: Captured) -> Steps[Expr]:
        value = yield from self.expression(found.one("value"), found.node)
        return code.Spread(self.span(found.node), value)

    def expression_member(self, found: Captured) -> Steps[Expr]:
        target = yield from self.expression(found.one("target"), found.node)
        return code.Attribute(self.span(found.node), target, self.text(found.one("name")))

    def expression_name(self, found: Captured) -> Expr:
        span = self.span(found.node)
        return code.Elided(span) if span.text[:1] in ".\u2026" else code.Name(span, span.text)

    def expression_group(self, found: Captured) -> Steps[Expr]:
        return self.expressions(parts(found.node), found.node)

    def expression_string(self, found: Captured) -> Expr:
        span = self.span(found.node)
        text = span.text[1:-1]
        if "raw" in found.settings:
            return Constant(span, text)
        if all(letter in _ESCAPED for letter in _ESCAPE.findall(text)):
            return Constant(span, _ESCAPE.sub(lambda escape: _ESCAPED[escape[1]], text))
        return code.Opaque(span)

    def expression_number(self, found: Captured) -> Expr:
        span = self.span(found.node)
        digits = "".join(span.text.split())
        with suppress(ValueError):
            return Constant(span, int(digits, 0))
        with suppress(ValueError):
            # Languages disagree on what a leading zero means.
            if not digits.lstrip("-").replace("_", "").isdecimal():
                return Constant(span, float(digits))
        return code.Opaque(span)

    def expression_constant(self, found: Captured) -> Expr:
        span = self.span(found.node)
        if span.text in _CONSTANTS:
            return Constant(span, _CONSTANTS[span.text])
        return code.Opaque(span)

    def reference_type(self, found: Captured) -> TypeRef:
        named = found
        while (inner := named.one("name")) and inner.id in self.captured and inner != named.node:
            named = self.captured[inner.id]
        name = self.text(named.one("name") or named.node)
        return TypeRef(self.span(found.node), "".join(name.split()))

    def type_in(self, node: Node | None) -> Steps[TypeRef | None]:
        """None where no type is written, or one that has no name."""
        has_rule = node and (node.id in self.captured or hasattr(self, f"on_{node.type}"))
        lowered = (yield node) if node and has_rule else None
        is_named = isinstance(lowered, TypeRef) and lowered.name.replace(".", "_").isidentifier()
        return lowered if is_named else None

    def text_comment(self, found: Captured) -> None:
        return None


def _as_body(lowered: Any) -> Body:
    if isinstance(lowered, tuple):
        return lowered
    if isinstance(lowered, Stmt):
        return (lowered,)
    return (as_statement(lowered),) if isinstance(lowered, Expr) else ()


def _as_expression(written: TypeRef) -> Expr:
    first, *rest = written.name.split(".")
    expr: Expr = code.Name(written.span, first)
    for name in rest:
        expr = code.Attribute(written.span, expr, name)
    return expr

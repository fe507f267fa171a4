"""Members, calls and operators."""

import re
from collections.abc import Callable

from msgspec.structs import replace
from tree_sitter import Node

from rubric_static.facts import code
from rubric_static.facts.code import Argument, Attribute, Constant, Expr, Name, Operation
from rubric_static.facts.source import Source, Span
from rubric_static.languages.captures import Captured
from rubric_static.languages.javascript.operands import UNDEFINED, Operands
from rubric_static.languages.lowering import Steps, as_statement, increment
from rubric_static.languages.rules import child, has_token, parts

SPELLINGS = {"&&": "and", "||": "or", "!": "not", "delete": "del"}
# `a === b === c` is no chain of comparisons.
_RUNS = frozenset({"&&", "||", "??", "+", "-", "*", "/", "|", "&"})
_OPERATIONS = ("await_expression", "binary_expression", "unary_expression", "update_expression")
_IDENTIFIER = re.compile(r"[A-Za-z_$][\w$]*")
_LONGEST_COPY = 8


class Expressions(Operands):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._optional: set[tuple[int, int]] = set()
        """The links of chains that have met a `?.`."""

    on_parenthesized_expression = on_as_expression = on_satisfies_expression = Operands.inner
    on_instantiation_expression = Operands.inner

    def on_type_assertion(self, node: Node) -> Steps[Expr]:
        return self.expression(parts(node)[-1], node)

    def on_non_null_expression(self, node: Node) -> Steps[Expr]:
        self.type_marks.append((node.end_byte - 1, node.end_byte))
        operand = parts(node)[0]
        self.is_misgrouped |= operand.type in (*_OPERATIONS, "new_expression")
        value = yield from self.expression(operand, node)
        self._is_optional(node, operand)
        return value

    def _is_optional(self, node: Node, target: Node | None) -> bool:
        """Whether the link is skipped for a null. Its target has to be lowered first."""
        if child(node, "optional_chain", "?.") or (target and target.byte_range in self._optional):
            self._optional.add(node.byte_range)
        return node.byte_range in self._optional

    def on_member_expression(self, node: Node) -> Steps[Expr]:
        target = yield from self.expression_at(node, "object")
        is_optional = self._is_optional(node, node.child_by_field_name("object"))
        name = self.text(node.child_by_field_name("property"))
        return Attribute(self.span(node), target, name, is_optional)

    def on_subscript_expression(self, node: Node) -> Steps[Expr]:
        span = self.span(node)
        target = yield from self.expression_at(node, "object")
        key = yield from self.expression_at(node, "index")
        is_optional = self._is_optional(node, node.child_by_field_name("object"))
        found = member(span, target, key)
        if isinstance(found, Attribute):
            return replace(found, null_safe=is_optional)
        if not is_optional:
            return found
        return _unless_null(target, found) or code.Opaque(span, (found,))

    def expression_call(self, found: Captured) -> Steps[Expr]:
        node, written = found.node, found.one("callee")
        self.lowered_calls.add(node.id)
        if types := node.child_by_field_name("type_arguments"):
            self.type_marks.append((types.start_byte, types.end_byte))
            self.is_misgrouped |= written is not None and written.type in _OPERATIONS
        callee = yield from self.expression(written, node)
        call = code.Call(self.span(node), callee, (yield from self.arguments(found)))
        self._is_optional(node, written)
        if not child(node, "optional_chain", "?."):
            return call
        if isinstance(callee, Attribute):
            call = replace(call, callee=replace(callee, null_safe=True))
        return _unless_null(callee, call) or call

    def arguments(self, found: Captured) -> Steps[tuple[Argument, ...]]:
        listed = found.one("arguments")
        if listed and listed.type == "template_string":
            values: tuple[Expr, ...] = ((yield listed),)
        else:
            values = (yield from self.items(listed)) if listed else ()
        return tuple(Argument(value.span, value) for value in values)

    def on_binary_expression(self, node: Node) -> Steps[Expr]:
        sign, left = self.operator(node), node
        later: list[Node | None] = []
        while (
            left.type == node.type and self.operator(left) == sign and (sign in _RUNS or not later)
        ):
            later.append(left.child_by_field_name("right"))
            left = left.child_by_field_name("left") or left.children[0]
        operands = []
        for operand in (left, *reversed(later)):
            operands.append((yield from self.expression(operand, node)))
        if sign == "in":
            operands[-1] = Operation(operands[-1].span, "keys", (operands[-1],))
        return Operation(self.span(node), SPELLINGS.get(sign, sign), tuple(operands))

    def on_unary_expression(self, node: Node) -> Steps[Expr]:
        span, sign = self.span(node), self.operator(node)
        value = yield from self.expression_at(node, "argument")
        if sign == "void":
            return _last_of(span, [value, Name(span, UNDEFINED)])
        if sign == "-" and isinstance(value, Constant) and isinstance(value.value, int | float):
            return Constant(span, -value.value)
        return Operation(span, "number" if sign == "+" else SPELLINGS.get(sign, sign), (value,))

    def on_update_expression(self, node: Node) -> Steps[Expr]:
        return increment(
            self.span(node), self.operator(node), (yield from self.expression_at(node, "argument"))
        )

    def on_await_expression(self, node: Node) -> Steps[Expr]:
        return Operation(self.span(node), "await", ((yield from self.inner(node)),))

    def on_yield_expression(self, node: Node) -> Steps[Expr]:
        sign = "yield from" if has_token(node, "*") else "yield"
        return Operation(self.span(node), sign, ((yield from self.inner(node)),))

    def on_sequence_expression(self, node: Node) -> Steps[Expr]:
        return _last_of(self.span(node), list((yield from self.items(node))))


def _last_of(span: Span, values: list[Expr]) -> Expr:
    return code.Block(span, tuple(map(as_statement, values)))


def member(span: Span, target: Expr, key: Expr) -> Expr:
    """`a["b"]` is `a.b`."""
    match key:
        case Constant(value=str() as name) if _IDENTIFIER.fullmatch(name):
            return Attribute(span, target, name)
    return code.Index(span, target, key)


def copier(expr: Expr) -> Callable[[], Expr] | None:
    """Makes copies of a short chain of names, since a node has one place in the facts."""
    links: list[Attribute] = []
    while isinstance(expr, Attribute) and len(links) < _LONGEST_COPY:
        links.append(expr)
        expr = expr.target
    if not isinstance(expr, Name):
        return None

    def copy() -> Expr:
        made: Expr = replace(expr)
        for link in reversed(links):
            made = replace(link, target=made)
        return made

    return copy


def _unless_null(tested: Expr, value: Expr) -> Expr | None:
    if (copy := copier(tested)) is None:
        return None
    span = value.span
    test = Operation(tested.span, "!=", (copy(), Constant(span, None)))
    return code.Conditional(span, test, value, Name(span, UNDEFINED))

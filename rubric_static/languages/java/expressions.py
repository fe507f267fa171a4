"""Java's expressions as facts."""

import re
from contextlib import suppress

from tree_sitter import Node

from rubric_static.facts import code
from rubric_static.facts.code import Argument, Attribute, Constant, Expr, Name, Operation
from rubric_static.facts.source import Span
from rubric_static.languages.java import literals
from rubric_static.languages.java.types import JavaTypes
from rubric_static.languages.lowering import Steps, increment
from rubric_static.languages.rules import child, parts

_SPELLING = {"&&": "and", "||": "or", "!": "not"}
# A run of one of these is one node. `a == b == c` is no such run.
_RUNS = frozenset({"&&", "||", "+", "-", "*", "&", "|"})
_IDENTITY = {"==": "is", "!=": "is not"}
_UNIQUE = ("null_literal", "this")
_OPENS_BODY = re.compile(r"\s*+\{")
_PASSED = "<passed>"


class JavaExpressions(JavaTypes):
    def on_this(self, node: Node) -> Expr:
        return Name(self.span(node), node.type)

    on_super = on_this

    def on_decimal_integer_literal(self, node: Node) -> Expr:
        read = literals.real_number if "float" in node.type else literals.whole_number
        with suppress(ValueError):
            return Constant(self.span(node), read(self.text(node)))
        return code.Opaque(self.span(node))

    on_binary_integer_literal = on_hex_integer_literal = on_decimal_integer_literal
    on_octal_integer_literal = on_decimal_floating_point_literal = on_decimal_integer_literal

    def on_string_literal(self, node: Node) -> Expr | Steps[Expr]:
        if node.has_error or child(node, "string_interpolation"):
            return self.opaque(node)
        return Constant(self.span(node), literals.text_value(self.text(node)))

    on_character_literal = on_string_literal

    def on_class_literal(self, node: Node) -> Steps[Expr]:
        owner = yield from self.expression(node.named_child(0), node)
        return Attribute(self.span(node), owner, "class")

    def on_field_access(self, node: Node) -> Steps[Expr]:
        name = self.text(node.child_by_field_name("field"))
        if name == "this":
            outer = self.text(node.child_by_field_name("object")).rpartition(".")[2]
            return Name(self.span(node), name, outer)
        return Attribute(self.span(node), (yield from self.expression_at(node, "object")), name)

    def on_array_access(self, node: Node) -> Steps[Expr]:
        array = yield from self.expression_at(node, "array")
        return code.Index(self.span(node), array, (yield from self.expression_at(node, "index")))

    def on_array_initializer(self, node: Node) -> Steps[Expr]:
        items = []
        for item in parts(node):
            items.append((yield from self.expression(item, node)))
        if node.has_error or self.elided(*node.byte_range):
            items.append(code.Elided(self.span(node)))
        return code.Collection(self.span(node), "list", tuple(items))

    on_element_value_array_initializer = on_array_initializer

    def on_array_creation_expression(self, node: Node) -> Steps[Expr]:
        return (
            self.expression_at(node, "value")
            if child(node, "array_initializer")
            else self.opaque(node)
        )

    def on_unary_expression(self, node: Node) -> Steps[Expr]:
        sign, operand = node.children[0].type, (yield from self.expression_at(node, "operand"))
        if sign == "-" and isinstance(operand, Constant) and isinstance(operand.value, int | float):
            return Constant(self.span(node), -operand.value)
        return Operation(self.span(node), _SPELLING.get(sign, sign), (operand,))

    def on_update_expression(self, node: Node) -> Steps[Expr]:
        target = yield from self.expressions(parts(node), node)
        return increment(self.span(node), "++" if child(node, "++") else "--", target)

    def on_binary_expression(self, node: Node) -> Steps[Expr]:
        sign, first = self.operator(node), node
        later: list[Node | None] = []
        while not later or (
            sign in _RUNS and first.type == node.type and self.operator(first) == sign
        ):
            later.append(first.child_by_field_name("right"))
            first = first.children[0]
        operands = []
        for operand in (first, *reversed(later)):
            operands.append((yield from self.expression(operand, node)))
        if _is_misleading(sign, operands):
            return code.Opaque(self.span(node), tuple(operands))
        if sign in _IDENTITY and any(one.type in _UNIQUE for one in node.children):
            sign = _IDENTITY[sign]
        return Operation(self.span(node), _SPELLING.get(sign, sign), tuple(operands))

    def on_cast_expression(self, node: Node) -> Steps[Expr]:
        value, wanted = (
            (yield from self.expression_at(node, "value")),
            node.child_by_field_name("type"),
        )
        if wanted and wanted.type == "floating_point_type":
            return Operation(self.span(node), "*", (value, Constant(self.span(wanted), 1.0)))
        if self.text(wanted) in ("int", "long"):
            # This keeps a whole number, and makes any other opaque.
            return Operation(self.span(node), "|", (value, Constant(self.span(node), 0)))
        if wanted and wanted.type == "integral_type":
            return code.Opaque(self.span(node), (value,))
        return Operation(self.span(node), "as", (value,))

    def on_assignment_expression(self, node: Node) -> Steps[Expr]:
        target = yield from self.expression_at(node, "left")
        value = yield from self.expression_at(node, "right")
        span = self.span(node)
        return code.Block(span, (code.Assign(span, (target,), value, self.operator(node)),))

    def on_instanceof_expression(self, node: Node) -> Steps[Expr]:
        span, subject = self.span(node), (yield from self.expression_at(node, "left"))
        if pattern := node.child_by_field_name("pattern"):
            return code.Opaque(span, (subject, (yield from self.expression(pattern, node))))
        cls, name = (yield from self.expression_at(node, "right")), node.child_by_field_name("name")
        if name is None:
            return Operation(span, "instanceof", (subject, cls))
        bound = yield from self.binding(node.child_by_field_name("right"), name, subject)
        held = Name(Span(self.source, span.end, span.end), self.text(name))
        test = code.Evaluate(span, Operation(span, "instanceof", (held, cls)))
        return code.Block(span, (bound, test))

    def binding(self, written: Node | None, name: Node, value: Expr) -> Steps[code.Assign]:
        """A pattern's variable. Its reach follows the flow, so it is taken to be the function."""
        return code.Assign(
            Span(self.source, value.span.start, name.end_byte),
            (Name(self.span(name), self.text(name)),),
            value,
            type=(yield from self.declared_type(written)),
            declares=True,
            hoisted=True,
        )

    def on_record_pattern_component(self, node: Node) -> Steps[code.Assign]:
        return self.binding(node.named_child(0), node.children[-1], code.Opaque(self.span(node)))

    def on_method_invocation(self, node: Node) -> Steps[Expr]:
        name = node.child_by_field_name("name") or node
        if name.start_byte == node.start_byte and _OPENS_BODY.match(
            self.source.text, node.end_byte
        ):
            # A constructor, shown without its class. It is left as damage.
            return (yield from self.opaque(node))
        callee: Expr = Name(self.span(name), self.text(name))
        if node.child_by_field_name("object"):
            # In `Shape.super.draw()` the receiver is `super`.
            owner = child(node, "super") or node.child_by_field_name("object")
            span = Span(self.source, node.start_byte, name.end_byte)
            callee = Attribute(span, (yield from self.expression(owner, node)), self.text(name))
        return (yield from self.call(node, callee))

    def on_explicit_constructor_invocation(self, node: Node) -> Steps[Expr]:
        keyword = node.child_by_field_name("constructor") or node
        name = "super" if keyword.type == "super" else "constructor"
        return self.call(node, Name(self.span(keyword), name))

    def call(self, node: Node, callee: Expr) -> Steps[Expr]:
        self.lowered_calls.add(node.id)
        listed = node.child_by_field_name("arguments")
        arguments = []
        for argument in parts(listed) if listed else ():
            value = yield from self.expression(argument, node)
            arguments.append(Argument(value.span, value))
        if listed and not self._is_whole(listed):
            # What was lost may have stood anywhere among them.
            arguments.insert(0, Argument(self.span(listed), code.Elided(self.span(listed))))
        types = yield from self.type_arguments(node)
        return code.Call(self.span(node), callee, tuple(arguments), types)

    def _is_whole(self, listed: Node) -> bool:
        """Whether nothing is damaged or left out between its children."""
        if not self.dropped_elisions and not listed.has_error:
            return True
        ends = [end for part in parts(listed) for end in part.byte_range]
        between = zip([listed.start_byte, *ends[1::2]], [*ends[::2], listed.end_byte], strict=True)
        return not child(listed, "ERROR") and not any(self.elided(*gap) for gap in between)

    def on_method_reference(self, node: Node) -> Steps[Expr]:
        """A lambda that hands on whatever it is passed."""
        span, name = self.span(node), self.text(node.children[-1])
        owner = yield from self.expression(node.children[0], node)
        callee = owner if name == "new" else Attribute(span, owner, name)
        passed = Argument(span, code.Spread(span, Name(span, _PASSED)))
        body = (code.Evaluate(span, code.Call(span, callee, (passed,))),)
        return code.Lambda(span, (code.Parameter(span, _PASSED, kind="variadic"),), body)

    def on_lambda_expression(self, node: Node) -> Steps[Expr]:
        span, written = self.span(node), node.child_by_field_name("body")
        parameters = yield from self.parameters(node.child_by_field_name("parameters"))
        if written is None or written.type != "block":
            value = yield from self.expression(written, node)
            return code.Lambda(span, parameters, (code.Evaluate(value.span, value),))
        body = yield from self.sequence(written)
        if not body or not isinstance(body[-1], code.Return):
            body += (code.Return(self.span(written.children[-1])),)
        return code.Lambda(span, parameters, body)


def _is_misleading(sign: str, operands: list[Expr]) -> bool:
    """`==` on a string does not compare its letters, and a character may serve as a number."""
    quotes = {one.span.text[:1] for one in operands if isinstance(one, Constant)}
    if sign in ("==", "!="):
        return '"' in quotes
    return sign in ("+", "-", "*", "/", "%") and "'" in quotes and '"' not in quotes

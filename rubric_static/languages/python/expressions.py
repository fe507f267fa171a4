"""Lowers expressions.

Operators beyond the common ones: `await`, `yield`, `yield from`, `assert`, `del`, `:` for a slice,
`format` for a field of an f-string with its conversion and layout, and for a chain of comparisons
its operators joined by commas, as in `<=,<`.
"""

from typing import Any, Literal

from tree_sitter import Node

from rubric_static.facts import code
from rubric_static.facts.code import Constant, Expr, Operation
from rubric_static.facts.source import Span
from rubric_static.languages.lowering import Steps, each
from rubric_static.languages.python import literals
from rubric_static.languages.python.strings import Strings
from rubric_static.languages.rules import has_token, parts

_KEYWORDS = {"true": True, "false": False, "none": None}
_COLLECTIONS: dict[str, Literal["list", "tuple", "set"]] = {
    "list": "list",
    "list_pattern": "list",
    "set": "set",
}
_COMPREHENSIONS: dict[str, Literal["list", "set", "dict", "generator"]] = {
    "list_comprehension": "list",
    "set_comprehension": "set",
    "dictionary_comprehension": "dict",
    "generator_expression": "generator",
}


class Expressions(Strings):
    def on_parenthesized_expression(self, node: Node) -> Steps[Any]:
        return self.joined(node, parts(node))

    on_type = on_as_pattern_target = on_if_clause = on_parenthesized_expression

    def on_identifier(self, node: Node) -> Expr:
        start, end = node.byte_range
        return code.Name(Span(self.source, start, end), self.source.text[start:end])

    def on_true(self, node: Node) -> Expr:
        return Constant(self.span(node), _KEYWORDS[node.type])

    on_false = on_none = on_true

    def on_integer(self, node: Node) -> Expr:
        value = literals.number(self.text(node))
        return code.Opaque(self.span(node)) if value is None else Constant(self.span(node), value)

    on_float = on_integer

    def on_ellipsis(self, node: Node) -> Expr:
        self.elisions.append(self.span(node))
        return code.Elided(self.span(node))

    def on_attribute(self, node: Node) -> Steps[Expr]:
        target = yield from self.field(node, "object")
        name = self.text(node.child_by_field_name("attribute"))
        if isinstance(target, code.Spread):
            return self._spread(node, code.Attribute(self.span(node), target.value, name), target)
        return code.Attribute(self.span(node), target, name)

    def on_subscript(self, node: Node) -> Steps[Expr]:
        target, *indexes = parts(node)
        if node.type == "generic_type":
            indexes = [index for group in indexes for index in parts(group)]
        value = yield target
        before = len(self.elisions)
        index = yield from self.joined(node, indexes)
        del self.elisions[before:]  # as in `tuple[int, ...]`
        if isinstance(value, code.Spread):
            return self._spread(node, code.Index(self.span(node), value.value, index), value)
        return code.Index(self.span(node), value, index)

    on_generic_type = on_subscript

    def on_slice(self, node: Node) -> Steps[Expr]:
        bounds: list[Expr] = [Constant(self.span(node), None) for _ in range(3)]
        position = 0
        for child in node.children:
            if child.type == ":":
                position += 1
            elif child.is_named and not child.is_extra and position < 3:
                bounds[position] = yield child
        return Operation(self.span(node), ":", tuple(bounds))

    def on_call(self, node: Node) -> Steps[Expr]:
        written = self.part(node, "callee")
        callee = (yield written) if written else code.Opaque(self.span(node))
        arguments = yield from self.arguments(node.child_by_field_name("arguments"))
        if isinstance(callee, code.Spread):
            return self._spread(node, code.Call(self.span(node), callee.value, arguments), callee)
        call = code.Call(self.span(node), callee, arguments)
        if call.name == "Field" and arguments and self.elisions[-1:] == [arguments[0].value.span]:
            self.elisions.pop()  # pydantic's mark for a required field
        return call

    def _spread(self, node: Node, value: Expr, misplaced: code.Spread) -> Expr:
        """The grammar can read `*a.b()` as `(*a).b()`."""
        return code.Spread(self.span(node), value, misplaced.keywords)

    def arguments(self, node: Node | None) -> Steps[tuple[code.Argument, ...]]:
        found = []
        for item in () if not node else parts(node) if node.type == "argument_list" else (node,):
            if item.type == "keyword_argument":
                value = yield from self.field(item, "value")
                found.append(code.Argument(self.span(item), value, self.text(item.child(0))))
            else:
                value = yield item
                found.append(code.Argument(value.span, value))
        return tuple(found)

    def on_list_splat(self, node: Node) -> Steps[Expr]:
        value = yield from self.joined(node, parts(node))
        return code.Spread(self.span(node), value, node.type == "dictionary_splat")

    on_dictionary_splat = on_list_splat_pattern = on_list_splat

    def on_tuple(self, node: Node) -> Steps[Any]:
        items = yield from each(parts(node))
        if node.type == "tuple_pattern" and len(items) == 1 and not has_token(node, ","):
            return items[0]
        return code.Collection(self.span(node), _COLLECTIONS.get(node.type, "tuple"), items)

    on_list = on_set = on_expression_list = on_tuple
    on_pattern_list = on_tuple_pattern = on_list_pattern = on_tuple

    def on_pair(self, node: Node) -> Steps[code.Entry]:
        key = yield from self.field(node, "key")
        return code.Entry(self.span(node), key, (yield from self.field(node, "value")))

    def on_dictionary(self, node: Node) -> Steps[Expr]:
        entries = [
            code.Entry(item.span, None, item.value) if isinstance(item, code.Spread) else item
            for item in (yield from each(parts(node)))
        ]
        return code.Dictionary(self.span(node), tuple(entries))

    def on_binary_operator(self, node: Node) -> Steps[Expr]:
        operator = self.text(node.child_by_field_name("operator"))
        operands, left = [], node
        while (
            left.type == node.type and self.text(left.child_by_field_name("operator")) == operator
        ):
            left, *_, right = parts(left)
            operands.append(right)
        return Operation(self.span(node), operator, (yield from each([left, *operands[::-1]])))

    on_boolean_operator = on_binary_operator

    def on_union_type(self, node: Node) -> Steps[Expr]:
        return Operation(self.span(node), "|", (yield from each(parts(node))))

    def on_member_type(self, node: Node) -> Steps[Expr]:
        target, *_, name = parts(node)
        return code.Attribute(self.span(node), (yield target), self.text(name))

    def on_comparison_operator(self, node: Node) -> Steps[Expr]:
        operators = ",".join(token.type for token in node.children_by_field_name("operators"))
        return Operation(self.span(node), operators, (yield from each(parts(node))))

    def on_unary_operator(self, node: Node) -> Steps[Expr]:
        operator = "yield from" if has_token(node, "from") else node.children[0].type
        operands = yield from each(parts(node))
        match operator, operands:
            case "-", [Constant(value=int() | float() as value)]:
                return Constant(self.span(node), -value)
        return Operation(self.span(node), operator, operands)

    on_not_operator = on_await = on_yield = on_unary_operator
    on_assert_statement = on_delete_statement = on_unary_operator

    def on_conditional_expression(self, node: Node) -> Steps[Expr]:
        then, test, otherwise = yield from each(parts(node))
        if isinstance(then, code.Block) and self.text(node)[0] != "(":
            # The grammar reads `x := a if t else b` as `(x := a) if t else b`.
            match then.body:
                case [code.Assign(targets=targets, value=Expr() as value)]:
                    whole = code.Conditional(self.span(node), test, value, otherwise)
                    return code.Block(whole.span, (code.Assign(whole.span, targets, whole),))
        return code.Conditional(self.span(node), test, then, otherwise)

    def on_named_expression(self, node: Node) -> Steps[Expr]:
        name = yield from self.field(node, "name")
        value = yield from self.field(node, "value")
        return code.Block(self.span(node), (code.Assign(self.span(node), (name,), value),))

    def on_list_comprehension(self, node: Node) -> Steps[Expr]:
        first, *rest = parts(node)
        element = yield first
        clauses: list[tuple[Span, Expr, Expr, list[Expr]]] = []
        for item in rest:
            if item.type == "for_in_clause":
                target, *iterables = parts(item)
                iterable = yield from self.joined(item, iterables)
                clauses.append((self.span(item), (yield target), iterable, []))
            elif clauses:
                clauses[-1][3].append((yield item))
        done = tuple(code.Clause(at, to, over, tuple(tests)) for at, to, over, tests in clauses)
        kind = _COMPREHENSIONS[node.type]
        if isinstance(element, code.Entry):
            return code.Comprehension(self.span(node), kind, done, element.value, element.key)
        return code.Comprehension(self.span(node), kind, done, element)

    on_set_comprehension = on_dictionary_comprehension = on_list_comprehension
    on_generator_expression = on_list_comprehension

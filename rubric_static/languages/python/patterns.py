"""Lowers the patterns of `match` to the expressions they look like.

A capture is a `Name` and `_` is an `Opaque`. A class pattern is an `instanceof` of the class, a
tuple of its positional patterns and a dictionary of its keyword ones.
`|` and `as` are operations.
"""

from tree_sitter import Node

from rubric_static.facts import code
from rubric_static.facts.code import Expr, Operation
from rubric_static.languages.lowering import Steps, each
from rubric_static.languages.python.expressions import Expressions
from rubric_static.languages.rules import parts


class Patterns(Expressions):
    def _alternatives(self, node: Node) -> Steps[list[Expr]]:
        """The node's patterns in order. The grammar leaves `_` and a number's sign unnamed."""
        found: list[Expr] = []
        negative = False
        for child in node.children:
            if child.type == "_":
                found.append(code.Opaque(self.span(child)))
            elif child.is_named and not child.is_extra and not child.is_error:
                value = yield child
                found.append(Operation(value.span, "-", (value,)) if negative else value)
            negative = child.type == "-"
        return found

    def on_case_pattern(self, node: Node) -> Steps[Expr]:
        found = yield from self._alternatives(node)
        if len(found) == 1:
            return found[0]
        return Operation(self.span(node), "as" if node.type == "as_pattern" else "|", tuple(found))

    on_union_pattern = on_as_pattern = on_case_pattern

    def on_dotted_name(self, node: Node) -> Expr:
        first, *rest = parts(node)
        value = self.on_identifier(first)
        for name in rest:
            value = code.Attribute(self.span(node), value, self.text(name))
        return value

    def on_splat_pattern(self, node: Node) -> Steps[Expr]:
        value = yield from self.on_case_pattern(node)
        return code.Spread(self.span(node), value, self.text(node).startswith("**"))

    def on_keyword_pattern(self, node: Node) -> Steps[Expr]:
        name, *_, value = yield from self._alternatives(node)
        key = code.Constant(name.span, name.span.text)
        return Operation(self.span(node), "=", (key, value))

    def on_dict_pattern(self, node: Node) -> Steps[Expr]:
        entries, items = [], iter((yield from self._alternatives(node)))
        for key in items:
            if isinstance(key, code.Spread):
                entries.append(code.Entry(key.span, None, key.value))
            else:
                entries.append(code.Entry(key.span, key, next(items, code.Opaque(key.span))))
        return code.Dictionary(self.span(node), tuple(entries))

    def on_class_pattern(self, node: Node) -> Steps[Expr]:
        name, *inner = yield from each(parts(node))
        positional, named = [], []
        for item in inner:
            match item:
                case Operation(operator="=", operands=[key, value]):
                    named.append(code.Entry(item.span, key, value))
                case Operation(operator="as", operands=[Operation(operator="=") as pair, alias]):
                    key, value = pair.operands
                    named.append(
                        code.Entry(item.span, key, Operation(item.span, "as", (value, alias)))
                    )
                case _:
                    positional.append(item)
        span = self.span(node)
        shape = (
            code.Collection(span, "tuple", tuple(positional)),
            code.Dictionary(span, tuple(named)),
        )
        return Operation(span, "instanceof", (name, *shape))


def captures(pattern: Expr) -> tuple[code.Name, ...]:
    found = []
    pending: list[code.Node] = [pattern]
    while pending:
        match node := pending.pop():
            case code.Name():
                found.append(code.Name(node.span, node.name))
            case Operation(operator="instanceof"):
                pending += node.operands[1:]
            case code.Attribute():
                pass
            case _:
                pending += code.children(node)
    return tuple(reversed(found))

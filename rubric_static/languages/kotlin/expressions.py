"""Kotlin expressions and types as facts."""

import re

from msgspec.structs import replace
from tree_sitter import Node

from rubric_static.facts import code
from rubric_static.facts.code import Argument, Call, Expr, TypeRef
from rubric_static.facts.source import Source, Span
from rubric_static.languages.kotlin.chains import CHAIN_TYPES, SPELLING, Precedence, flattened
from rubric_static.languages.lowering import Steps, each, increment
from rubric_static.languages.rules import Rules

TYPES = frozenset({"user_type", "nullable_type", "function_type", "parenthesized_type"})
_NUMBERS = ("integer", "long", "hex", "bin", "unsigned", "real")
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)")
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b"}


class Expressions(Rules):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.rules |= {
            **dict.fromkeys(CHAIN_TYPES, self._chain),
            **dict.fromkeys(TYPES, self._type),
            **{f"{kind}_literal": self._number for kind in _NUMBERS},
            "boolean_literal": lambda node: code.Constant(
                self.span(node), self.text(node) == "true"
            ),
            "callable_reference": self._reference,
            "character_literal": lambda node: code.Constant(self.span(node), self.text(node)[1:-1]),
            "collection_literal": self._collection,
            "interpolated_expression": self._inner,
            "interpolated_identifier": self._name,
            "null_literal": lambda node: code.Constant(self.span(node), None),
            "parenthesized_expression": self._inner,
            "simple_identifier": self._name,
            "spread_expression": self._spread,
            "string_literal": self._string,
            "super_expression": lambda node: code.Name(self.span(node), "super"),
            "this_expression": self._this,
            "type_identifier": self._name,
            "value_arguments": self._arguments,
        }

    def text(self, node: Node | None) -> str:
        return self.source.text[node.start_byte : node.end_byte].strip("`") if node else ""

    def expression(self, node: Node | None, around: Node) -> Steps[Expr]:
        """A child as an expression, whatever it is and even if damage took it away."""
        if node is None:
            return code.Opaque(self.span(around))
        lowered = yield node
        if isinstance(lowered, Expr):
            return lowered
        if isinstance(lowered, code.Stmt):
            return code.Block(lowered.span, (lowered,))
        if isinstance(lowered, TypeRef):
            return code.Name(lowered.span, lowered.name)
        return code.Opaque(self.span(node))

    def _name(self, node: Node) -> Expr:
        name = self.text(node)
        if name.startswith((".", "\u2026")):
            return code.Elided(self.span(node))
        return code.Name(self.span(node), name)

    def _this(self, node: Node) -> Expr:
        return code.Name(self.span(node), "this", self.text(node).partition("@")[2] or None)

    def _number(self, node: Node) -> Expr:
        digits = self.text(node).replace("_", "")
        try:
            if node.type == "real_literal":
                return code.Constant(self.span(node), float(digits.rstrip("fF")))
            return code.Constant(self.span(node), int(digits.rstrip("uUL"), 0))
        except ValueError:
            return code.Opaque(self.span(node))

    def _string(self, node: Node) -> Steps[Expr]:
        is_raw = self.source.text.startswith('"""', node.start_byte)
        parts: list[Expr] = []
        for child in node.named_children:
            if child.type != "string_content":
                parts.append((yield from self.expression(child, node)))
                continue
            text = self.source.text[child.start_byte : child.end_byte]
            parts.append(
                code.Constant(self.span(child), text if is_raw else _ESCAPE.sub(_unescape, text))
            )
        texts = [str(part.value) for part in parts if isinstance(part, code.Constant)]
        if len(texts) == len(parts):
            return code.Constant(self.span(node), "".join(texts))
        return code.Template(self.span(node), tuple(parts))

    def _inner(self, node: Node) -> Steps[Expr]:
        return self.expression(node.named_child(0) if node.named_child_count else None, node)

    def _spread(self, node: Node) -> Steps[Expr]:
        return code.Spread(self.span(node), (yield from self._inner(node)))

    def _collection(self, node: Node) -> Steps[Expr]:
        items = []
        for child in node.named_children:
            items.append((yield from self.expression(child, node)))
        return code.Collection(self.span(node), "list", tuple(items))

    def _reference(self, node: Node) -> Expr:
        owner, _, name = self.text(node).rpartition("::")
        if not owner:
            return code.Name(self.span(node), name)
        return code.Attribute(self.span(node), code.Name(self.span(node.children[0]), owner), name)

    def _type(self, node: Node) -> Steps[TypeRef]:
        children = node.named_children
        if node.type == "user_type":
            name = ".".join(
                self.text(child) for child in children if child.type == "type_identifier"
            )
            return TypeRef(self.span(node), name, (yield from self._type_arguments(children[-1])))
        inner = next((child for child in children if child.type in TYPES), None)
        if node.type == "function_type" or inner is None:
            return TypeRef(self.span(node), "")
        written: TypeRef = yield inner
        return replace(written, nullable=written.nullable or node.type == "nullable_type")

    def _type_arguments(self, node: Node) -> Steps[tuple[TypeRef, ...]]:
        found = []
        for projection in node.named_children if node.type == "type_arguments" else ():
            inner = next((c for c in projection.named_children if c.type in TYPES), None)
            found.append((yield inner) if inner else TypeRef(self.span(projection), "*"))
        return tuple(found)

    def _arguments(self, node: Node) -> Steps[tuple[Argument, ...]]:
        found = []
        for argument in node.named_children:
            if argument.type == "value_argument":
                parts = argument.children
                name = self.text(parts[0]) if len(parts) > 2 and parts[1].type == "=" else None
                value = yield from self.expression(parts[-1], argument)
                found.append(Argument(self.span(argument), value, name))
        return tuple(found)

    def _chain(self, node: Node) -> Steps[Expr]:
        precedence = Precedence()
        prefixes: list[Node] = []
        operand: Expr | None = None
        for piece in flattened(node):
            kind = piece.type
            if operand is None and not piece.is_named:
                prefixes.append(piece)
            elif operand is None and kind == "simple_identifier":
                operand = self._name(piece)
            elif operand is None:
                operand = yield from self.expression(piece, node)
            elif kind.endswith("_suffix") or kind in ("!!", "++", "--"):
                operand = yield from self._suffixed(operand, piece)
            else:
                operand = self._prefixed(prefixes, operand)
                if piece.is_named:
                    precedence.push(operand, self.text(piece), self.span(piece))
                else:
                    precedence.push(operand, SPELLING.get(kind, kind))
                operand = None
        return precedence.finish(self._prefixed(prefixes, operand or code.Opaque(self.span(node))))

    def _prefixed(self, prefixes: list[Node], operand: Expr) -> Expr:
        while prefixes:
            prefix = prefixes.pop()
            span = Span(self.source, prefix.start_byte, operand.span.end)
            if (
                prefix.type == "-"
                and isinstance(operand, code.Constant)
                and isinstance(operand.value, int | float)
            ):
                operand = code.Constant(span, -operand.value)
            elif prefix.type in ("++", "--"):
                operand = increment(span, prefix.type, operand)
            else:
                operand = code.Operation(span, SPELLING.get(prefix.type, prefix.type), (operand,))
        return operand

    def _suffixed(self, operand: Expr, suffix: Node) -> Steps[Expr]:
        span = Span(self.source, operand.span.start, suffix.end_byte)
        if suffix.type == "navigation_suffix":
            parts = suffix.children
            return code.Attribute(span, operand, self.text(parts[-1]), parts[0].type == "?.")
        if suffix.type == "indexing_suffix":
            return code.Index(span, operand, (yield from self._inner(suffix)))
        if suffix.type in ("++", "--"):
            return increment(span, suffix.type, operand)
        if suffix.type != "call_suffix":
            return code.Operation(span, suffix.type, (operand,))
        types: tuple[TypeRef, ...] = ()
        arguments: tuple[Argument, ...] = ()
        for part in suffix.named_children:
            if part.type == "type_arguments":
                types = yield from self._type_arguments(part)
            elif part.type == "value_arguments":
                arguments = yield part
            elif part.type == "annotated_lambda":
                [block] = yield from each(part.named_children[-1:])
                arguments += (Argument(block.span, block, trailing=True),)
        if isinstance(operand, Call) and len(arguments) == 1 and arguments[0].trailing:
            return replace(operand, span=span, arguments=operand.arguments + arguments)
        return Call(span, operand, arguments, types)


def _unescape(escape: re.Match[str]) -> str:
    written = escape[1]
    if len(written) == 1:
        return _ESCAPED.get(written, written)
    point = int(written[1:], 16)
    return "\ufffd" if 0xD800 <= point <= 0xDFFF else chr(point)

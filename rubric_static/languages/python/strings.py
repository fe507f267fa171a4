"""Lowers string literals and f-strings."""

from tree_sitter import Node

from rubric_static.facts import code
from rubric_static.facts.code import Constant, Expr, Operation
from rubric_static.languages.lowering import Steps, each
from rubric_static.languages.python import literals
from rubric_static.languages.rules import Rules, has_token, parts


class Strings(Rules):
    def on_string(self, node: Node) -> Steps[Expr]:
        opening, *inner = node.children
        prefix = self.text(opening).lower()
        if len(inner) == 2 and inner[0].type == "string_content":
            return Constant(self.span(node), literals.string(self.text(inner[0]), prefix))
        pieces: list[Expr] = []
        for piece in inner:
            if piece.type == "string_content":
                pieces.append(Constant(self.span(piece), literals.string(self.text(piece), prefix)))
            elif piece.type == "interpolation":
                pieces.append((yield piece))
        return self._text_of(node, pieces)

    def on_interpolation(self, node: Node) -> Steps[Expr]:
        value: Expr = yield from self.field(node, "expression")
        if node.child_count == 3:
            return code.Template(value.span, (value,))
        span, written = self.span(node), node.child_by_field_name("format_specifier")
        conversion = self.text(node.child_by_field_name("type_conversion"))[1:]
        layout: Expr = Constant(span, self.text(written)[1:])
        if has_token(node, "="):
            layout = code.Opaque(span)
        if written and written.named_child_count:
            layout = yield written
        formatted = Operation(span, "format", (value, Constant(span, conversion), layout))
        return code.Template(span, (formatted,))

    def on_concatenated_string(self, node: Node) -> Steps[Expr]:
        return self._text_of(node, list((yield from each(parts(node)))))

    def _text_of(self, node: Node, pieces: list[Expr]) -> Expr:
        plain = [str(piece.value) for piece in pieces if isinstance(piece, Constant)]
        if len(plain) == len(pieces):
            return Constant(self.span(node), "".join(plain))
        flat = (p for x in pieces for p in (x.parts if isinstance(x, code.Template) else (x,)))
        return code.Template(self.span(node), tuple(flat))

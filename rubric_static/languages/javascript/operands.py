"""Names, literals and JSX."""

import html

from tree_sitter import Node

from rubric_static.facts import code
from rubric_static.facts.code import Argument, Constant, Entry, Expr, Stmt
from rubric_static.facts.source import Source, Span
from rubric_static.languages.javascript import literals
from rubric_static.languages.lowering import Steps
from rubric_static.languages.queried.c_style import CStyleRules
from rubric_static.languages.rules import Range, parts

UNDEFINED = "undefined"
_DOTS = ("...", "\u2026", " ... ")
_CONSTANTS = {"true": True, "false": False, "null": None}


class Operands(CStyleRules):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.preceding: list[Stmt] = []
        """What the statement that is being lowered needs to have run before it."""
        self.is_this_foreign = False
        """Inside a class, but in a function that has a `this` of its own."""
        self.type_marks: list[Range] = []
        """Each `!` after an operand, and each call's type arguments."""
        self.is_misgrouped = False
        """The grammar took one of those to follow a whole operation, as in `a && b!.c`."""

    def inner(self, node: Node) -> Steps[Expr]:
        return self.expression(next(iter(parts(node)), None), node)

    def on_identifier(self, node: Node) -> Expr:
        span = self.span(node)
        if span.text[:1] in ".\u2026":
            return code.Elided(span)
        return code.Name(span, span.text)

    on_shorthand_property_identifier = on_shorthand_property_identifier_pattern = on_identifier
    on_undefined = on_super = on_import = on_identifier

    def on_this(self, node: Node) -> Expr:
        return code.Opaque(self.span(node)) if self.is_this_foreign else self.on_identifier(node)

    def on_meta_property(self, node: Node) -> Expr:
        first, _, name = "".join(self.text(node).split()).partition(".")
        return code.Attribute(self.span(node), code.Name(self.span(node), first), name)

    def on_true(self, node: Node) -> Expr:
        return Constant(self.span(node), _CONSTANTS[node.type])

    on_false = on_null = on_true

    def on_number(self, node: Node) -> Expr:
        return _constant(self.span(node), literals.number(self.text(node)))

    def on_string(self, node: Node) -> Expr:
        return _constant(self.span(node), literals.unescaped(self.text(node)[1:-1]))

    def on_regex(self, node: Node) -> Expr:
        span = self.span(node)
        pattern, _, flags = span.text[1:].rpartition("/")
        return code.Operation(span, "regex", (Constant(span, pattern), Constant(span, flags)))

    def on_template_string(self, node: Node) -> Steps[Expr]:
        holes = [one for one in node.named_children if one.type == "template_substitution"]
        if not holes:
            return self.on_string(node)
        pieces: list[Expr] = []
        position = node.start_byte + 1
        for hole in (*holes, None):
            between = Span(self.source, position, hole.start_byte if hole else node.end_byte - 1)
            if between.text:
                pieces.append(_constant(between, literals.unescaped(between.text)))
            if hole:
                pieces.append((yield from self.inner(hole)))
                position = hole.end_byte
        return code.Template(self.span(node), tuple(pieces))

    def on_spread_element(self, node: Node) -> Steps[Expr]:
        return code.Spread(self.span(node), (yield from self.inner(node)))

    def listed(self, node: Node) -> list[Node | code.Elided]:
        """What stands between a pair of brackets, with the elisions that are not in the tree."""
        found: list[Node | code.Elided] = []
        position = node.start_byte
        for item in (*parts(node), None):
            marks = self.elided(position, item.start_byte if item else node.end_byte)
            found += [code.Elided(mark.span) for mark in marks]
            if item:
                found.append(item)
                position = item.end_byte
        return found

    def items(self, node: Node) -> Steps[tuple[Expr, ...]]:
        found = []
        for item in self.listed(node):
            found.append(
                item if isinstance(item, Expr) else (yield from self.expression(item, node))
            )
        return tuple(found)

    def on_array(self, node: Node) -> Steps[Expr]:
        items = yield from self.items(node)
        has_holes = any(place != at for at, (place, _) in enumerate(positions(node)))
        span = self.span(node)
        return code.Opaque(span, items) if has_holes else code.Collection(span, "list", items)

    def key_name(self, node: Node | None) -> str | None:
        """What a key or a member is called, unless that is computed."""
        if node is None or node.type == "computed_property_name":
            return None
        if node.type == "number":
            return str(literals.number(self.text(node)))
        return self.text(node)[1:-1] if node.type == "string" else self.text(node)

    def key(self, node: Node) -> Steps[Expr]:
        name = self.key_name(node)
        return (yield from self.inner(node)) if name is None else Constant(self.span(node), name)

    def on_jsx_element(self, node: Node) -> Steps[Expr]:
        """A component's element is a call of it with its props. Any other is opaque."""
        span, inside = self.span(node), parts(node)
        opening = node.child_by_field_name("open_tag") or node
        entries = []
        for attribute in opening.children_by_field_name("attribute"):
            entries.append((yield from self._prop(attribute)))
        children: list[code.Node] = []
        for item in inside[1:] if opening is not node else ():
            if self.source.fenced and item.type == "jsx_text" and self.text(item) in _DOTS:
                self.elisions.append(self.span(item))
                children.append(code.Elided(self.span(item)))
            elif item.type == "jsx_text" and self.text(item).strip():
                children.append(code.Opaque(self.span(item)))
            elif item.type not in ("jsx_text", "jsx_closing_element"):
                children.append((yield from self.expression(item, node)))
        if children:
            held = code.Opaque(span, tuple(children))
            entries.append(Entry(span, Constant(span, "children"), held))
        tag = opening.child_by_field_name("name")
        props = code.Dictionary(self.span(opening), tuple(entries))
        is_component = tag and (tag.type == "member_expression" or self.text(tag)[:1].isupper())
        if not is_component:
            return code.Opaque(span, (props,))
        callee = yield from self.expression(tag, node)
        # It ends with its opening tag, so that an elision in it is no mere argument.
        return code.Call(props.span, callee, (Argument(props.span, props),))

    on_jsx_self_closing_element = on_jsx_element
    on_jsx_expression = inner

    def _prop(self, node: Node) -> Steps[Entry]:
        span = self.span(node)
        if node.type != "jsx_attribute":
            spread = yield from self.expression(node, node)
            return Entry(span, None, spread.value if isinstance(spread, code.Spread) else spread)
        name, *given = parts(node)
        value: Expr = Constant(span, True)
        if given and given[0].type == "string":
            value = Constant(self.span(given[0]), html.unescape(self.text(given[0])[1:-1]))
        elif given:
            value = yield from self.expression(given[0], node)
        return Entry(span, Constant(self.span(name), self.text(name)), value)


def positions(node: Node) -> list[tuple[int, Node]]:
    """The items of an array or its pattern, each with its index. A bare comma skips one."""
    found, position = [], 0
    for item in node.children:
        if item.type == ",":
            position += 1
        elif item.is_named and not item.is_extra and not item.is_error:
            found.append((position, item))
    return found


def _constant(span: Span, value: code.Scalar) -> Expr:
    return code.Opaque(span) if value is None else Constant(span, value)

"""Classes, interfaces, enums, type aliases and namespaces."""

import re
from collections.abc import Iterator

from msgspec.structs import replace
from tree_sitter import Node

from rubric_static.facts import code
from rubric_static.facts.code import Body, Class, Expr, Field, Function, Stmt, TypeRef
from rubric_static.facts.source import Span
from rubric_static.languages.captures import Captured
from rubric_static.languages.javascript.functions import FUNCTIONS, Functions, unwrapped
from rubric_static.languages.javascript.written_types import intersected, named_type
from rubric_static.languages.lowering import Steps
from rubric_static.languages.rules import child, parts, stored_fields

_FILLS = re.compile(r"Object\.assign\(\s*this\s*,|this\[[^\]]{1,80}\]\s*=[^=]")


class Classes(Functions):
    _is_filled_by_key = False
    """The current class sets its fields without naming them."""

    def sequence(self, node: Node) -> Steps[Body]:
        return _without_overloads((yield from super().sequence(node)))

    def definition_class(self, found: Captured) -> Steps[Stmt]:
        return self.class_named(found.node, self.text(found.one("name")), self.span(found.node))

    definition_interface = definition_class

    def on_class(self, node: Node) -> Steps[Expr]:
        name, span = self.text(node.child_by_field_name("name")), self.span(node)
        return code.Block(span, ((yield from self.class_named(node, name, span)),))

    def declared(self, node: Node, span: Span, keyword: str) -> Steps[Body]:
        inner = unwrapped(node.child_by_field_name("value"))
        if inner and inner.type == "class":
            return ((yield from self.class_named(inner, self.text(parts(node)[0]), span)),)
        return (yield from super().declared(node, span, keyword))

    def class_named(self, node: Node, name: str, span: Span) -> Steps[Stmt]:
        annotations = yield from self.decorators(node.children)
        supertypes = []
        for written in _heritage(node):
            if (supertype := named_type(self, written)) is None:
                self.preceding += yield from self.statement(written)
            supertypes.append(supertype or self._unnamed_type(written))
        outer, self.is_this_foreign = self.is_this_foreign, False
        self.classes_around += 1
        was_filled, self._is_filled_by_key = self._is_filled_by_key, bool(_FILLS.search(span.text))
        body = yield from self.sequence(node.child_by_field_name("body") or node)
        self._is_filled_by_key = was_filled
        self.classes_around -= 1
        self.is_this_foreign = outer
        kind: code.ClassKind = "interface" if node.type == "interface_declaration" else "class"
        words, fields = self.words(node), _fields(body)
        return Class(span, name, kind, body, tuple(supertypes), annotations, words, fields=fields)

    def on_decorator(self, node: Node) -> None:
        """The method that follows takes it."""

    on_index_signature = on_call_signature = on_construct_signature = on_decorator

    def definition_function(self, found: Captured) -> Steps[Stmt]:
        marks: list[Node] = []
        earlier = found.node.prev_sibling if found.node.type == "method_definition" else None
        while earlier and earlier.type in ("decorator", "comment"):
            marks.append(earlier)
            earlier = earlier.prev_sibling
        annotations = yield from self.decorators(marks[::-1])
        made = yield from super().definition_function(found)
        start = annotations[0].span.start if annotations else made.span.start
        return replace(made, span=replace(made.span, start=start), annotations=annotations)

    def definition_variable(self, found: Captured) -> Steps[Body]:
        node, written = found.node, found.one("name")
        span, name = self.span(node), self.key_name(written) or self.text(written)
        annotations = yield from self.decorators(node.children)
        given = node.child_by_field_name("value")
        if (inner := unwrapped(given)) and inner.type in FUNCTIONS:
            made = yield from self.function(inner, name, span, is_method=True)
            words = made.modifiers | self.words(node) | {"field"}
            return (replace(made, annotations=annotations, modifiers=words),)
        field = code.Assign(
            span,
            (code.Name(self.span(written or node), name),),
            (yield from self.named_value(given, name, node, "")) if given else None,
            type=named_type(self, node.child_by_field_name("type")),
            declares=True,
            annotations=annotations,
            modifiers=self.words(node),
            read_only="readonly" in self.words(node),
            is_injected=bool(annotations) or self._is_filled_by_key,
        )
        return (field,)

    def on_class_static_block(self, node: Node) -> Steps[Stmt]:
        span = self.span(node)
        return code.Evaluate(span, code.Lambda(span, (), (yield from self.body_at(node, "body"))))

    def definition_enum(self, found: Captured) -> Steps[Stmt]:
        entries: list[Stmt] = []
        for item in parts(found.one("body") or found.node):
            name = self.key_name(item.child_by_field_name("name") or item) or ""
            given = (
                [(yield from self.expression_at(item, "value"))]
                if item.type == "enum_assignment"
                else []
            )
            arguments = tuple(code.Argument(value.span, value) for value in given)
            entries.append(code.EnumEntry(self.span(item), name, arguments))
        span, name = self.span(found.node), self.text(found.one("name"))
        return Class(span, name, "enum", tuple(entries), modifiers=self.words(found.node))

    def definition_alias(self, found: Captured) -> Steps[Stmt]:
        """A class of the form `type`, which has the members of all that it is made of."""
        body: Body = ()
        supertypes: list[TypeRef] = []
        for part in intersected(found.one("type") or found.node):
            if part.type == "object_type" and not child(part, "index_signature"):
                body += yield from self.sequence(part)
            else:
                supertypes.append(named_type(self, part) or self._unnamed_type(part))
        span, name = self.span(found.node), self.text(found.one("name"))
        return Class(span, name, "type", body, tuple(supertypes), fields=_fields(body))

    def on_internal_module(self, node: Node) -> Steps[Stmt]:
        return code.With(self.span(node), (), (yield from self.body_at(node, "body")))

    on_module = on_internal_module

    def on_ambient_declaration(self, node: Node) -> Steps[Body]:
        return self.statement(parts(node)[-1])


def _heritage(node: Node) -> Iterator[Node]:
    heritage = child(node, "class_heritage")
    for clause in parts(heritage or node):
        if clause.type in ("extends_clause", "extends_type_clause", "implements_clause"):
            yield from (one for one in parts(clause) if one.type != "type_arguments")


def _fields(body: Body) -> tuple[Field, ...]:
    """Those that are declared, computed by a getter, or set on `this`."""
    found = {field.name: field for field in stored_fields(body)}
    pending: list[code.Node] = list(body)
    for method in body:
        if isinstance(method, Function) and not method.modifiers.isdisjoint(("get", "field")):
            found.setdefault(method.name, Field(method.span, method.name, method.returns))
    for node in pending:
        match node:
            case code.Assign(targets=[code.Attribute(target=code.Name(name="this")) as target]):
                found.setdefault(target.name, Field(target.span, target.name))
        if not isinstance(node, Class):
            pending += code.children(node)
    return tuple(found.values())


def _without_overloads(body: Body) -> Body:
    """A function's signatures, which have no body, give way to the last of its name."""
    return tuple(
        one
        for one, following in zip(body, (*body[1:], None), strict=False)
        if not (isinstance(one, Function) and isinstance(following, Function))
        or one.name != following.name
        or one.body
        or not one.modifiers.isdisjoint(("get", "set"))
    )

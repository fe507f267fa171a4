"""Kotlin declarations as facts, from the parts that the queries capture."""

from bisect import bisect_left, bisect_right

from msgspec.structs import replace
from tree_sitter import Node

from rubric_static.facts import code
from rubric_static.facts.code import Annotation, Body, Parameter, Stmt, TypeRef
from rubric_static.facts.source import Source, Span
from rubric_static.languages.captures import bundled_query, captures
from rubric_static.languages.kotlin.expressions import TYPES
from rubric_static.languages.kotlin.masking import Masked
from rubric_static.languages.kotlin.statements import Statements, after
from rubric_static.languages.lowering import Steps, each, finish, lower
from rubric_static.languages.parsing import parse_tree
from rubric_static.languages.rules import child, stored_fields

_CLASS_KINDS: dict[str, code.ClassKind] = {
    "class_declaration": "class",
    "companion_object": "object",
    "enum": "enum",
    "interface": "interface",
    "object_declaration": "object",
    "object_literal": "object",
}


class Declarations(Statements):
    def __init__(self, source: Source, masked: Masked) -> None:
        super().__init__(source)
        self.dropped_elisions = masked.dropped_elisions
        self.package = ""
        self.rules |= {
            **dict.fromkeys(_CLASS_KINDS.keys() - {"enum", "interface"}, self._class),
            "anonymous_function": self._anonymous_function,
            "anonymous_initializer": self._initializer,
            "enum_entry": self._entry,
            "function_declaration": self._function,
            "getter": self._getter,
            "import_header": self._import,
            "package_header": self._package,
            "property_declaration": self._property,
            "secondary_constructor": self._initializer,
            "type_alias": self._alias,
        }
        self._annotated_at: list[int] = []
        self._annotations = self._lower_annotations(masked)
        self._annotated_at = [annotation.applies_at for annotation in masked.annotations]

    def top_level(self, root: Node, piece: range) -> Body:
        self.captured = captures(bundled_query("kotlin", ("kotlin",)), root)
        body: Body = finish(self.body(root, within=piece), self.rule)
        self.captured = {}
        return body

    def otherwise(self, node: Node) -> Steps[code.Expr]:
        parts = yield from each(node.named_children)
        return code.Opaque(self.span(node), tuple(p for p in parts if isinstance(p, code.Node)))

    def _lower_annotations(self, masked: Masked) -> list[Annotation]:
        arguments: dict[int, tuple[code.Argument, ...]] = {}
        if masked.annotation_calls:
            for call in parse_tree("kotlin", masked.annotation_calls + b"\n").root_node.children:
                lowered = lower(call, self.rule) if call.type == "call_expression" else None
                if isinstance(lowered, code.Call):
                    arguments[lowered.span.end] = lowered.arguments
        return [
            Annotation(
                Span(self.source, written.start, written.end),
                self.source.text[slice(*written.name)],
                arguments.get(written.end) or self._plain_text(written.name[1], written.end),
                written.target,
            )
            for written in masked.annotations
        ]

    def _plain_text(self, start: int, end: int) -> tuple[code.Argument, ...]:
        """The argument in `("text")`, which is too common to be worth a parse."""
        span = Span(self.source, start + 1, end - 1)
        if not (span.text.startswith('"') and span.text.endswith('"')):
            return ()
        return (code.Argument(span, code.Constant(span, span.text[1:-1])),)

    def _annotations_of(self, first: Node, name: Node | None) -> tuple[Annotation, ...]:
        """Those written before a declaration, or among its modifiers."""
        if not self._annotated_at:
            return ()
        start = bisect_left(self._annotated_at, first.start_byte)
        end = bisect_right(self._annotated_at, (name or first).start_byte)
        return tuple(self._annotations[start:end])

    def _part_text(self, node: Node, name: str) -> str:
        return self.text(self.part(node, name))

    def _modifiers(self, node: Node) -> frozenset[str]:
        written = self.part(node, "modifiers")
        return frozenset(self.text(word) for word in written.children) if written else frozenset()

    def _type_in(self, node: Node | None) -> Steps[TypeRef | None]:
        written = node if node is None or node.type in TYPES else child(node, *TYPES)
        found: TypeRef | None = (yield written) if written else None
        return found

    def _package(self, node: Node) -> None:
        self.package = self._part_text(node, "name")

    def _import(self, node: Node) -> Stmt:
        path = self._part_text(node, "module").replace("`", "")
        if self.part(node, "wildcard"):
            return code.Import(self.span(node), path, "*")
        module, _, name = path.rpartition(".")
        alias = self.part(node, "alias")
        return code.Import(self.span(node), module, name, alias and self.text(alias.children[-1]))

    def _alias(self, node: Node) -> Steps[Stmt]:
        written = (yield from self._type_in(self.part(node, "type"))) or TypeRef(
            self.span(node), ""
        )
        return code.TypeAlias(self.span(node), self._part_text(node, "name"), written)

    def _class(self, node: Node) -> Steps[Stmt]:
        supertypes: list[TypeRef] = []
        super_arguments: tuple[code.Argument, ...] = ()
        found = self.captured.get(node.id)
        for specifier in found.all("supertype") if found else ():
            inner = specifier.children[0]
            if written := (yield from self._type_in(inner)):
                supertypes.append(written)
            if arguments := child(inner, "value_arguments"):
                super_arguments = yield arguments
        constructor = self.part(node, "parameters")
        declared = (
            [c for c in constructor.children if c.type == "class_parameter"] if constructor else []
        )
        parameters, fields = [], []
        for item in declared:
            parameters.append(one := (yield from self._parameter(item, item, after(item, "="))))
            if child(item, "binding_pattern_kind"):
                fields.append(
                    code.Field(one.span, one.name, one.type, one.default, one.annotations)
                )
        body = yield from self.body(self.part(node, "body"))
        is_companion = node.type == "companion_object"
        return code.Class(
            self.span(node),
            self._part_text(node, "name") or ("Companion" if is_companion else "object"),
            _CLASS_KINDS[self._part_text(node, "kind") or node.type],
            body,
            tuple(supertypes),
            self._annotations_of(node, self.part(node, "name")),
            self._modifiers(node) | ({"companion"} if is_companion else set()),
            tuple(parameters),
            super_arguments,
            (*fields, *stored_fields(body)),
        )

    def _entry(self, node: Node) -> Steps[Stmt]:
        arguments = self.part(node, "arguments")
        return code.EnumEntry(
            self.span(node),
            self._part_text(node, "name"),
            (yield arguments) if arguments else (),
            self._annotations_of(node, None),
            (yield from self.body(self.part(node, "body"))),
        )

    def _parameter(self, first: Node, node: Node, default: Node | None) -> Steps[Parameter]:
        name = child(node, "simple_identifier")
        before_name = self.source.text[first.start_byte : (name or node).start_byte]
        return Parameter(
            self.span(node),
            self.text(name) if name else "",
            (yield from self._type_in(node)),
            (yield from self.expression(default, node)) if default else None,
            "variadic" if "vararg" in before_name else "plain",
            self._annotations_of(first, name),
        )

    def _parameters(self, node: Node | None) -> Steps[tuple[Parameter, ...]]:
        parts = node.children if node else []
        found = []
        for index, part in enumerate(parts):
            if part.type == "parameter":
                first = parts[index - 1] if parts[index - 1].type == "parameter_modifiers" else part
                has_default = index + 2 < len(parts) and parts[index + 1].type == "="
                default = parts[index + 2] if has_default else None
                found.append((yield from self._parameter(first, part, default)))
        return tuple(found)

    def _function_body(self, node: Node | None) -> Steps[Body]:
        if node is None or node.children[0].type != "=":
            return (yield from self.body(node))
        return (code.Return(self.span(node), (yield from self.expression(after(node, "="), node))),)

    def _function(self, node: Node) -> Steps[Stmt]:
        generics = self.part(node, "type_parameters")
        names = (
            (child(one, "type_identifier") for one in generics.named_children) if generics else ()
        )
        return code.Function(
            self.span(node),
            self._part_text(node, "name"),
            (yield from self._parameters(self.part(node, "parameters"))),
            (yield from self._function_body(self.part(node, "body"))),
            (yield from self._type_in(self.part(node, "type"))),
            self._annotations_of(node, self.part(node, "name")),
            self._modifiers(node),
            (yield from self._type_in(self.part(node, "receiver"))),
            tuple(self.text(name) for name in names if name),
        )

    def _anonymous_function(self, node: Node) -> Steps[code.Expr]:
        parameters = yield from self._parameters(child(node, "function_value_parameters"))
        body = yield from self._function_body(child(node, "function_body"))
        return code.Lambda(self.span(node), parameters, body)

    def _initializer(self, node: Node) -> Steps[Stmt]:
        parameters = yield from self._parameters(child(node, "function_value_parameters"))
        body = yield from self.body(child(node, "statements"))
        return code.Function(self.span(node), self.text(node.children[0]), parameters, body)

    def _getter(self, node: Node) -> Steps[code.Expr]:
        body = yield from self._function_body(child(node, "function_body"))
        match body:
            case [code.Return(value=code.Expr() as value)]:
                return value
        return code.Call(self.span(node), code.Lambda(self.span(node), (), body))

    def _property(self, node: Node) -> Steps[Stmt]:
        name = self.part(node, "name")
        delegate = self.part(node, "delegate")
        value = self.part(node, "getter") or (
            after(delegate, "by") if delegate else after(node, "=")
        )
        return code.Assign(
            self.span(node),
            ((yield from self.expression(name, node)),),
            (yield from self.expression(value, node)) if value else None,
            type=(yield from self._type_in(name)),
            declares=True,
            delegated=delegate is not None or self.part(node, "getter") is not None,
            annotations=self._annotations_of(node, name),
            receiver=(yield from self._type_in(self.part(node, "receiver"))),
            modifiers=self._modifiers(node),
            read_only=self._part_text(node, "keyword") == "val",
        )

    def append(self, statements: list[Stmt], statement: Stmt, node: Node) -> None:
        """The grammar makes a getter on its own line the sibling of its property."""
        previous = statements[-1] if statements else None
        if node.type == "getter" and isinstance(previous, code.Assign):
            assert isinstance(statement, code.Evaluate)
            span = Span(self.source, previous.span.start, node.end_byte)
            statements[-1] = replace(previous, span=span, value=statement.value, delegated=True)
        else:
            statements.append(statement)

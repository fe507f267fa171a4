"""The definitions of the vocabulary."""

from typing import Any

from msgspec.structs import replace
from tree_sitter import Node

from rubric_static.facts import code
from rubric_static.facts.code import Annotation, Body, Expr, Parameter, Stmt, TypeRef
from rubric_static.facts.source import Source
from rubric_static.languages.captures import Captured
from rubric_static.languages.guarded import guarded_tree
from rubric_static.languages.lowering import Steps, each
from rubric_static.languages.queried.expressions import QueriedExpressions
from rubric_static.languages.rules import parts, stored_fields

_CLASS_KINDS: dict[str, code.ClassKind] = {
    "definition.class": "class",
    "definition.enum": "enum",
    "definition.interface": "interface",
    "definition.object": "object",
}


class QueriedRules(QueriedExpressions):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.package = ""

    def masked(self, data: bytes) -> bytes:
        """With blanks for what the grammar lacks."""
        return data

    def grammars(self) -> tuple[str, ...]:
        """Those that may read the source, the likeliest first."""
        return (self.source.language,)

    def tree(self, masked: bytes, nesting: int) -> tuple[str, Node]:
        """The grammar that reads the source, and the root of its tree."""
        return self.source.language, guarded_tree(self.source, nesting, masked).root_node

    def top_level(self, root: Node) -> Steps[Body]:
        """The statements of one tree. A long file has several."""
        return self.sequence(root)

    def module_body(self, statements: Body) -> Body:
        return statements

    def definition_package(self, found: Captured) -> None:
        self.package = self.text(found.one("name"))

    def definition_import(self, found: Captured) -> Stmt:
        module = self.text(found.one("module")).strip("\"'`")
        name = "*" if found.one("wildcard") else self.text(found.one("name"))
        alias = self.text(found.one("alias"))
        return code.Import(self.span(found.node), module, name or None, alias or None)

    def definition_alias(self, found: Captured) -> Steps[Stmt]:
        span = self.span(found.node)
        written = yield from self.type_in(found.one("type"))
        return code.TypeAlias(span, self.text(found.one("name")), written or TypeRef(span, ""))

    def definition_annotation(self, found: Captured) -> Steps[Annotation]:
        arguments = yield from self.arguments(found)
        is_call = "call" in found.settings
        name = self.text(found.one("name"))
        return Annotation(self.span(found.node), name, arguments, is_call=is_call)

    def annotations(self, found: Captured) -> Steps[tuple[Annotation, ...]]:
        lowered = yield from each(found.all("annotation"))
        return tuple(one for one in lowered if isinstance(one, Annotation))

    def modifiers(self, found: Captured) -> frozenset[str]:
        """Each `@modifiers` is one word, or a node that holds such words."""
        written = (word for node in found.all("modifiers") for word in node.children or [node])
        words = {*map(self.text, written), found.settings.get("modifier") or ""}
        return frozenset(word for word in words if word.replace("-", "").isalpha())

    def definition_class(self, found: Captured) -> Steps[Stmt]:
        supertypes = []
        for node in found.all("supertype"):
            supertypes.append((yield from self.type_in(node)) or self._unnamed_type(node))
        supertypes += map(self._unnamed_type, found.all("basis"))
        body = yield from self.body(found.one("body"))
        parameters = yield from self.parameters(found.one("parameters"))
        fields = [code.Field(one.span, one.name, one.type, one.default) for one in parameters]
        for node in found.all("field"):
            fields.append(code.Field(self.span(node), self.text(node)))
        return code.Class(
            self.span(found.node),
            self.text(found.one("name")),
            _CLASS_KINDS[found.construct],
            body,
            tuple(supertypes),
            (yield from self.annotations(found)),
            self.modifiers(found),
            parameters,
            fields=(*fields, *stored_fields(body)),
        )

    definition_enum = definition_interface = definition_object = definition_class

    def _unnamed_type(self, node: Node) -> TypeRef:
        """A supertype that resolves to nothing, so that what it may supply stays in doubt."""
        span = self.span(node)
        return TypeRef(span, f"the type `{span.excerpt(30)}`")

    def definition_entry(self, found: Captured) -> Steps[Stmt]:
        return code.EnumEntry(
            self.span(found.node),
            self.text(found.one("name")),
            (yield from self.arguments(found)),
            (yield from self.annotations(found)),
            (yield from self.body(found.one("body"))),
        )

    def definition_function(self, found: Captured) -> Steps[Stmt]:
        parameters = yield from self.parameters(found.one("parameters"))
        owner = yield from self.type_in(found.one("owner"))
        if instance := found.one("self"):
            own = Parameter(self.span(instance), self.text(instance), binds_self=True)
            parameters = (own, *parameters)
        return code.Function(
            self.span(found.node),
            found.settings.get("name") or self.text(found.one("name")),
            parameters,
            (yield from self.body(found.one("body"))),
            (yield from self.type_in(found.one("type"))),
            (yield from self.annotations(found)),
            self.modifiers(found),
            (yield from self.type_in(found.one("receiver"))),
            owner=owner,
        )

    def expression_lambda(self, found: Captured) -> Steps[Expr]:
        parameters = yield from self.parameters(found.one("parameters"))
        body = yield from self.body(found.one("body"))
        return code.Lambda(self.span(found.node), parameters, body)

    def parameters(self, node: Node | None) -> Steps[tuple[Parameter, ...]]:
        """From a list of them, or from one alone. One that is not captured has no name."""
        if node is None:
            return ()
        found: list[Parameter] = []
        for item in [node] if node.id in self.captured else parts(node):
            lowered: Any = yield item
            if isinstance(lowered, tuple):
                found += [one for one in lowered if isinstance(one, Parameter)]
            else:
                name = lowered.name if isinstance(lowered, code.Name) else ""
                found.append(Parameter(self.span(item), name))
        return tuple(found)

    def definition_parameter(self, found: Captured) -> Steps[tuple[Parameter, ...]]:
        """Several names may share a type, as in `a, b int`."""
        parameters = []
        for name in [*map(self.text, found.all("name"))] or [""]:
            value = found.one("value")
            one = Parameter(
                self.span(found.node),
                name,
                (yield from self.type_in(found.one("type"))),
                (yield from self.expression(value, found.node)) if value else None,
                annotations=(yield from self.annotations(found)),
            )
            parameters.append(replace(one, kind="variadic") if found.one("variadic") else one)
        return tuple(parameters)

    def definition_variable(self, found: Captured) -> Steps[Body]:
        """Several names unpack the value. Without one, each is declared by itself."""
        node, names = found.node, found.all("name")
        value: Expr | None = None
        if given := found.one("value"):
            value = yield from self.expression(given, node)
        elif iterable := found.one("iterable"):
            value = code.Opaque(
                self.span(iterable), ((yield from self.expression(iterable, node)),)
            )
        declared = []
        for group in [names] if value else [[name] for name in names]:
            variable = code.Assign(
                self.span(node),
                ((yield from self.expressions(group, node)),),
                value,
                type=(yield from self.type_in(found.one("type"))),
                declares=True,
                annotations=(yield from self.annotations(found)),
                modifiers=self.modifiers(found),
                read_only="read_only" in found.settings,
                hoisted="hoisted" in found.settings,
            )
            declared.append(variable)
        return tuple(declared)

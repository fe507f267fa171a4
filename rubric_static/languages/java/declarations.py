"""Java's declarations: what the queries capture, and what the language leaves unsaid."""

import re

from msgspec.structs import replace
from tree_sitter import Node

from rubric_static.facts import code
from rubric_static.facts.code import Annotation, Assign, Body, Class, Function, Parameter, Stmt
from rubric_static.facts.source import Source, Span
from rubric_static.languages.captures import Captured
from rubric_static.languages.java.generated import generated_members, may_be_injected
from rubric_static.languages.java.switches import JavaSwitches
from rubric_static.languages.java.types import array_of
from rubric_static.languages.lowering import Steps, each
from rubric_static.languages.rules import child, parts, stored_fields

_ACCESS = frozenset({"private", "protected", "public"})
_RECORD_PATTERN = re.compile(rb"\b(?:case|instanceof)\s++\w++\.[\w.]++\(")
_SUPERTYPES = ("superclass", "super_interfaces", "extends_interfaces")


class JavaRules(JavaSwitches):
    def __init__(self, source: Source, nesting: int) -> None:
        super().__init__(source, nesting)
        self.mended: set[Span] = set()
        """The grammar's errors that were understood after all."""

    def masked(self, data: bytes) -> bytes:
        """The grammar takes no dot in a record pattern's name. Names are read from the source."""
        return _RECORD_PATTERN.sub(lambda found: found[0].replace(b".", b"_"), data)

    def modifiers(self, found: Captured) -> frozenset[str]:
        return super().modifiers(_with_modifiers(found))

    def annotations(self, found: Captured) -> Steps[tuple[Annotation, ...]]:
        written = child(found.node, "modifiers")
        lowered = yield from each(parts(written) if written else ())
        return tuple(one for one in lowered if isinstance(one, Annotation))

    def definition_class(self, found: Captured) -> Steps[Stmt]:
        clauses = [one for one in found.node.children if one.type in _SUPERTYPES]
        found.parts["supertype"] = [t for c in clauses for t in parts(child(c, "type_list") or c)]
        cls = yield from super().definition_class(found)
        assert isinstance(cls, Class)
        return _completed(cls)

    definition_enum = definition_interface = definition_class

    def definition_entry(self, found: Captured) -> Steps[Stmt]:
        entry = yield from super().definition_entry(found)
        assert isinstance(entry, code.EnumEntry)
        own = Class(entry.span, entry.name, "class", entry.body)
        return replace(entry, body=_completed(own).body)

    def on_object_creation_expression(self, node: Node) -> Steps[code.Expr]:
        made = yield from self.call(node, (yield from self.expression_at(node, "type")))
        others: list[code.Node] = []
        if node.children[0].type != "new":
            others.append((yield from self.expression(node.children[0], node)))
        if body := child(node, "class_body"):
            others.append((yield from self._anonymous_class(node, body)))
        return code.Opaque(self.span(node), (made, *others)) if others else made

    def _anonymous_class(self, creation: Node, body: Node) -> Steps[Class]:
        base = yield from self.written_type(creation.child_by_field_name("type"), creation)
        members = yield from self.sequence(body)
        modifiers, fields = frozenset({"anonymous"}), tuple(stored_fields(members))
        made = Class(self.span(creation), "<anonymous>", "object", members, (base,), (), modifiers)
        return _completed(replace(made, fields=fields))

    def definition_function(self, found: Captured) -> Steps[Stmt]:
        function = yield from super().definition_function(found)
        assert isinstance(function, Function)
        if (name := found.one("name")) and name.is_missing:
            # A constructor that is shown without its class.
            self.mended.add(self.span(name))
            return replace(function, name="constructor", returns=None)
        generics = child(found.node, "type_parameters")
        names = (child(one, "type_identifier") for one in parts(generics)) if generics else ()
        return replace(function, type_parameters=tuple(map(self.text, names)))

    def parameters(self, node: Node | None) -> Steps[tuple[Parameter, ...]]:
        """Without the `this` that a method may declare so as to annotate it."""
        found = yield from super().parameters(node)
        return found[1:] if node and child(node, "receiver_parameter") else found

    def on_field_declaration(self, node: Node) -> Steps[Body]:
        found = Captured("definition.variable", 0, node)
        modifiers, variables = self.modifiers(found), []
        declarators = node.children_by_field_name("declarator") or [node]
        for declarator in declarators:
            written = yield from self.declared_type(node.child_by_field_name("type"))
            given = declarator.child_by_field_name("value")
            start = node if declarator == declarators[0] else declarator
            end = node if declarator == declarators[-1] else declarator
            variable = Assign(
                Span(self.source, start.start_byte, end.end_byte),
                ((yield from self.expression_at(declarator, "name")),),
                (yield from self.expression(given, node)) if given else None,
                type=array_of(written) if written and child(declarator, "dimensions") else written,
                declares=True,
                annotations=(yield from self.annotations(found)) if start is node else (),
                modifiers=modifiers,
                read_only="final" in modifiers,
            )
            variables.append(_marked(variable, ()))
        return tuple(variables)

    on_constant_declaration = on_local_variable_declaration = on_field_declaration

    def on_resource(self, node: Node) -> Steps[Body]:
        if node.child_by_field_name("name"):
            return self.on_field_declaration(node)
        return self.sequence(node)

    def on_module_declaration(self, node: Node) -> None:
        return None


def _with_modifiers(found: Captured) -> Captured:
    written = child(found.node, "modifiers")
    found.parts["modifiers"] = [written] if written else []
    return found


def _completed(cls: Class) -> Class:
    body = tuple(_in_class(_as_member(member), cls) for member in cls.body)
    components = [code.Field(p.span, p.name, p.type, None, p.annotations) for p in cls.parameters]
    cls = replace(cls, body=body, fields=(*components, *stored_fields(body)))
    modifiers = cls.modifiers | {"final"} if "record" in cls.modifiers else cls.modifiers
    return replace(cls, modifiers=modifiers, generated=generated_members(cls))


def _as_member(member: Stmt) -> Stmt:
    if isinstance(member, code.With):
        return Function(member.span, "<initialiser>", (), member.body)
    return member


def _in_class(member: Stmt, cls: Class) -> Stmt:
    """With the modifiers that its place implies."""
    is_interface = cls.kind == "interface"
    if isinstance(member, Assign) and is_interface:
        modifiers = member.modifiers | {"final", "public", "static"}
        return replace(member, modifiers=modifiers, read_only=True, is_injected=False)
    if isinstance(member, Assign):
        return _marked(member, cls.annotations)
    implied = set()
    if isinstance(member, Class):
        if is_interface or member.kind != "class" or "record" in member.modifiers:
            implied = {"public", "static"} if is_interface else {"static"}
        return replace(member, modifiers=member.modifiers | implied)
    if not isinstance(member, Function):
        return member
    if member.modifiers.isdisjoint(_ACCESS):
        implied.add("public" if is_interface else "package-private")
    if is_interface and member.modifiers.isdisjoint(("default", "private", "static")):
        implied.add("abstract")
    return replace(member, modifiers=member.modifiers | implied)


def _marked(variable: Assign, of_class: tuple[Annotation, ...]) -> Assign:
    around = () if "static" in variable.modifiers else of_class
    if not variable.read_only and may_be_injected(variable.annotations, around):
        return replace(variable, is_injected=True)
    return variable

"""Java's types as facts."""

from tree_sitter import Node

from rubric_static.facts.code import TypeRef
from rubric_static.languages.lowering import Steps
from rubric_static.languages.queried.c_style import CStyleRules
from rubric_static.languages.rules import child, parts


class JavaTypes(CStyleRules):
    def on_type_identifier(self, node: Node) -> TypeRef:
        return TypeRef(self.span(node), self.text(node))

    on_boolean_type = on_floating_point_type = on_integral_type = on_void_type = on_type_identifier

    def on_scoped_type_identifier(self, node: Node) -> Steps[TypeRef]:
        outer = yield from self.written_type(node.named_child(0), node)
        return TypeRef(self.span(node), f"{outer.name}.{self.text(node.children[-1])}")

    def on_generic_type(self, node: Node) -> Steps[TypeRef]:
        plain = yield from self.written_type(node.named_child(0), node)
        arguments = yield from self.type_arguments(node)
        return TypeRef(self.span(node), plain.name, arguments)

    def on_array_type(self, node: Node) -> Steps[TypeRef]:
        element = yield from self.written_type(node.child_by_field_name("element"), node)
        return array_of(element)

    def on_annotated_type(self, node: Node) -> Steps[TypeRef]:
        return self.written_type(node.children[-1], node)

    def on_wildcard(self, node: Node) -> Steps[TypeRef]:
        return self.written_type(node.children[-1] if child(node, "extends") else None, node)

    def written_type(self, node: Node | None, around: Node) -> Steps[TypeRef]:
        lowered = (yield node) if node else None
        return lowered if isinstance(lowered, TypeRef) else TypeRef(self.span(around), "")

    def type_arguments(self, node: Node) -> Steps[tuple[TypeRef, ...]]:
        listed = child(node, "type_arguments")
        found = []
        for argument in parts(listed) if listed else ():
            found.append((yield from self.written_type(argument, argument)))
        return tuple(found)

    def declared_type(self, node: Node | None) -> Steps[TypeRef | None]:
        """None for `var`."""
        written = yield from self.type_in(node)
        return None if written and written.name == "var" else written


def array_of(element: TypeRef) -> TypeRef:
    """Under Kotlin's name for it."""
    return TypeRef(element.span, "Array", (element,))

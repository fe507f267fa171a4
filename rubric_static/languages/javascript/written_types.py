"""TypeScript's types, as far as they have a name."""

from msgspec.structs import replace
from tree_sitter import Node

from rubric_static.facts.code import TypeRef
from rubric_static.languages.rules import Rules, parts

_WRAPPERS = ("type_annotation", "parenthesized_type", "readonly_type")
_NAMES = ("type_identifier", "nested_type_identifier", "predefined_type", "identifier")
_IMPLIED = {
    "array_type": "Array",
    "asserts_annotation": "void",
    "type_predicate_annotation": "boolean",
}
_DEEPEST = 8


def named_type(rules: Rules, node: Node | None, depth: int = _DEEPEST) -> TypeRef | None:
    """None where no type is written, or one that has no name. `T[]` is `Array<T>`."""
    if node is None or not depth:
        return None
    span, inner = rules.span(node), parts(node)
    if node.type in _NAMES or node.type == "member_expression":
        name = "".join(span.text.split())
        return TypeRef(span, name) if name.replace(".", "").replace("$", "").isalnum() else None
    if node.type in _WRAPPERS and inner:
        return named_type(rules, inner[0], depth - 1)
    if node.type in _IMPLIED:
        return TypeRef(span, _IMPLIED[node.type], _arguments(rules, inner, depth))
    if node.type == "generic_type" and (base := named_type(rules, inner[0], depth - 1)):
        return TypeRef(span, base.name, _arguments(rules, parts(inner[-1]), depth))
    if node.type == "union_type":
        kept = [one for one in inner if rules.text(one) not in ("null", "undefined")]
        if len(kept) == 1 and (only := named_type(rules, kept[0], depth - 1)):
            return replace(only, nullable=True)
    return None


def _arguments(rules: Rules, nodes: list[Node], depth: int) -> tuple[TypeRef, ...]:
    return tuple(named_type(rules, one, depth - 1) or TypeRef(rules.span(one), "") for one in nodes)


def intersected(node: Node) -> list[Node]:
    """The types that `&` joins, in order."""
    found, pending = [], [node]
    while pending:
        node = pending.pop()
        if node.type in ("intersection_type", "parenthesized_type"):
            pending += reversed(parts(node))
        else:
            found.append(node)
    return found

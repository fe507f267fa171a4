"""Lowers functions, classes and imports, from what the queries captured."""

from typing import Any, Literal

from msgspec.structs import replace
from tree_sitter import Node

from rubric_static.facts import code
from rubric_static.facts.source import Source
from rubric_static.languages.captures import Captured
from rubric_static.languages.lowering import Steps
from rubric_static.languages.python import classes
from rubric_static.languages.python.patterns import Patterns
from rubric_static.languages.python.type_hints import type_of
from rubric_static.languages.rules import has_token, parts

_STUBS = ("abstractmethod", "overload")


class Declarations(Patterns):
    def __init__(self, source: Source, captured: dict[int, Captured]) -> None:
        super().__init__(source)
        self.captured = captured
        self._fields = {
            self.span(one.node) for one in captured.values() if one.construct == "reference.field"
        }
        self._in_class = False

    def on_import_statement(self, node: Node) -> code.Body:
        found = (self.captured.get(child.id) for child in node.named_children)
        return tuple(self._import(node, one) for one in found if one)

    def _import(self, statement: Node, found: Captured) -> code.Import:
        written = {part: "".join(self.text(found.one(part)).split()) for part in found.parts}
        module = written["module"].lstrip(".")
        level = len(written["module"]) - len(module)
        name = written.get("name") or written.get("wildcard")
        return code.Import(self.span(statement), module, name, written.get("alias"), level)

    on_import_from_statement = on_future_import_statement = on_import_statement

    def hint(self, node: Node, field: str) -> Steps[code.TypeRef | None]:
        written = yield from self.optional(node, field)
        return type_of(written) if written else None

    def parameters(self, node: Node | None) -> Steps[tuple[code.Parameter, ...]]:
        found = []
        kind: Literal["plain", "variadic", "keyword_only", "keywords"] = "plain"
        for item in parts(node) if node else ():
            head = item.children[0] if item.type.endswith("parameter") else item
            name = self.text(head)
            if name.startswith("*"):
                kind = "keywords" if name.startswith("**") else "variadic"
            if name not in ("*", "/"):
                hint = yield from self.hint(item, "type")
                default = yield from self.optional(item, "value")
                found.append(
                    code.Parameter(self.span(item), name.lstrip("* "), hint, default, kind)
                )
            if kind == "variadic":
                kind = "keyword_only"
        return tuple(found)

    def on_lambda(self, node: Node) -> Steps[code.Expr]:
        parameters = yield from self.parameters(node.child_by_field_name("parameters"))
        value = yield from self.field(node, "body")
        return code.Lambda(self.span(node), parameters, (code.Evaluate(value.span, value),))

    def _captures(self, node: Node) -> dict[str, list[Node]] | None:
        if node.id not in self.captured:
            self.damage.append(self.span(node))
            return None
        return self.captured[node.id].parts

    def _members(self, block: Node, *, in_class: bool) -> Steps[code.Body]:
        around, self._in_class = self._in_class, in_class
        body: code.Body = yield block
        self._in_class = around
        return body

    def on_function_definition(self, node: Node) -> Steps[code.Function | code.Body]:
        if not (found := self._captures(node)):
            return ()
        generics = node.child_by_field_name("type_parameters")
        parameters = yield from self.parameters(found["parameters"][0])
        return code.Function(
            self.span(node),
            self.text(found["name"][0]),
            _with_self(parameters, self._in_class),
            (yield from self._members(found["body"][0], in_class=False)),
            (yield from self.hint(node, "return_type")),
            modifiers=frozenset({"async"} if has_token(node, "async") else ()),
            type_parameters=tuple(
                self.text(item).partition(":")[0].strip("* ")
                for item in (parts(generics) if generics else ())
            ),
        )

    def on_class_definition(self, node: Node) -> Steps[code.Class | code.Body]:
        if not (found := self._captures(node)):
            return ()
        arguments = yield from self.arguments(node.child_by_field_name("superclasses"))
        supertypes = tuple(type_of(item.value) for item in arguments if item.name is None)
        kind = classes.kind_of(supertypes)
        before = len(self.elisions)
        body = yield from self._members(found["body"][0], in_class=True)
        if kind == "interface":
            del self.elisions[before:]
        return code.Class(
            self.span(node),
            self.text(found["name"][0]),
            kind,
            body,
            supertypes,
            super_arguments=tuple(item for item in arguments if item.name),
            fields=classes.fields_of(body, () if kind == "enum" else self._fields),
        )

    def on_decorator(self, node: Node) -> Steps[code.Annotation]:
        value = yield from self.joined(node, parts(node))
        call = value if isinstance(value, code.Call) else code.Call(value.span, value)
        if name := code.dotted(call.callee):
            return code.Annotation(self.span(node), name, call.arguments, is_call=call is value)
        return code.Annotation(self.span(node), "", (code.Argument(value.span, value),))

    def on_decorated_definition(self, node: Node) -> Steps[Any]:
        *decorators, definition = parts(node)
        marks = []
        for decorator in decorators:
            marks.append((yield decorator))
        names = {classes.last_part(mark.name) for mark in marks}
        before = len(self.elisions)
        declared = yield definition
        if not isinstance(declared, code.Function | code.Class):
            return ()
        modifiers = declared.modifiers
        if names.intersection(_STUBS):
            del self.elisions[before:]
            modifiers |= {"abstract"}
        if "dataclass" in names:
            modifiers |= {"data"}
        if "staticmethod" in names and isinstance(declared, code.Function):
            declared = replace(declared, parameters=_with_self(declared.parameters, False))
        return replace(declared, annotations=tuple(marks), modifiers=modifiers)


def _with_self(
    parameters: tuple[code.Parameter, ...], binds_self: bool
) -> tuple[code.Parameter, ...]:
    if not parameters or parameters[0].kind != "plain" or parameters[0].binds_self == binds_self:
        return parameters
    return (replace(parameters[0], binds_self=binds_self), *parameters[1:])

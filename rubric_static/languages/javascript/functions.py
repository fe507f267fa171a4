"""Functions, and the variables and object literals that give them their names."""

from msgspec.structs import replace
from tree_sitter import Node

from rubric_static.facts import code
from rubric_static.facts.code import Annotation, Body, Entry, Expr, Function, Parameter, Stmt
from rubric_static.facts.source import Source, Span
from rubric_static.languages.captures import Captured
from rubric_static.languages.javascript.bindings import PATTERNS
from rubric_static.languages.javascript.statements import Statements
from rubric_static.languages.javascript.written_types import named_type
from rubric_static.languages.lowering import Steps
from rubric_static.languages.rules import child, parts

FUNCTIONS = ("arrow_function", "function_expression", "generator_function")
_TRANSPARENT = ("parenthesized_expression", "as_expression", "satisfies_expression")
_WRAPPERS = ("forwardRef", "memo", "useCallback")
_MODULE_ITSELF = ("default", "exports")
_WORDS = frozenset({"abstract", "async", "const", "declare", "get", "readonly", "set", "static"})


class Functions(Statements):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.classes_around = 0
        self._wrapped: dict[int, str] = {}
        """The names of the functions that a wrapper hands on to a variable, by their nodes."""

    def words(self, node: Node) -> frozenset[str]:
        """The modifiers of a declaration."""
        found = {"arrow"} if node.type == "arrow_function" else set()
        for token in node.children:
            if token.type in _WORDS or token.type.endswith("_modifier"):
                found.add(self.text(token))
            elif token.type in ("*", "private_property_identifier"):
                found.add("generator" if token.type == "*" else "private")
        return frozenset(found)

    def decorators(self, nodes: list[Node]) -> Steps[tuple[Annotation, ...]]:
        found = []
        for node in nodes:
            if node.type == "decorator":
                span, value = self.span(node), (yield from self.inner(node))
                if isinstance(value, code.Call) and (name := code.dotted(value.callee)):
                    found.append(Annotation(span, name, value.arguments, is_call=True))
                elif name := code.dotted(value):
                    found.append(Annotation(span, name))
                else:
                    found.append(Annotation(span, "", (code.Argument(value.span, value),)))
        return tuple(found)

    def function(
        self, node: Node, name: str, span: Span, is_method: bool = False
    ) -> Steps[Function]:
        outer = self.hoisted, self.is_this_foreign, self.preceding
        self.hoisted, self.preceding = set(), []
        if is_method or node.type != "arrow_function":
            self.is_this_foreign = bool(self.classes_around) and not is_method
        parameters, prologue = yield from self._parameters(node)
        written = node.child_by_field_name("body")
        if written is None or written.type == "statement_block":
            body = yield from self.body(written)
        else:
            value = yield from self.expression(written, node)
            body = (code.Return(value.span, value),)
        body = (*self.preceding, *prologue, *body)
        self.hoisted, self.is_this_foreign, self.preceding = outer
        returns = named_type(self, node.child_by_field_name("return_type"))
        return Function(span, name, parameters, body, returns, modifiers=self.words(node))

    def _parameters(self, function: Node) -> Steps[tuple[tuple[Parameter, ...], Body]]:
        """The parameters, and the assignments that they imply."""
        found: list[Parameter] = []
        prologue: list[Stmt] = []
        listed = function.child_by_field_name("parameters")
        for node in parts(listed) if listed else function.children_by_field_name("parameter"):
            span, pattern = self.span(node), node.child_by_field_name("pattern") or node
            is_rest = pattern.type == "rest_pattern"
            pattern = parts(pattern)[0] if is_rest else pattern
            if pattern.type == "this":
                continue
            one = Parameter(
                span,
                self.text(pattern),
                named_type(self, node.child_by_field_name("type")),
                (yield from self.expression_at(node, "value"))
                if node.child_by_field_name("value")
                else None,
                "variadic" if is_rest else "plain",
                (yield from self.decorators(node.children)),
            )
            if pattern.type in PATTERNS:
                steps = yield from self.bound(span, pattern, self.temporary(pattern), "let")
                keys = self.unpacked_keys(pattern, steps)
                one = replace(one, name=self.temporary(pattern).name, unpacks=keys)
                prologue += steps
            elif self.words(node):
                stored = code.Attribute(span, code.Name(span, "this"), one.name)
                prologue.append(code.Assign(span, (stored,), code.Name(span, one.name)))
            found.append(one)
            self.hoisted.add(one.name)
        return tuple(found), tuple(prologue)

    def definition_function(self, found: Captured) -> Steps[Stmt]:
        written = found.one("name")
        name = self.key_name(written) or self.text(written)
        if written and written.type == "computed_property_name":
            self.preceding.append(code.Evaluate(self.span(written), (yield from self.key(written))))
        is_method = "method" in found.node.type
        return (yield from self.function(found.node, name, self.span(found.node), is_method))

    def on_arrow_function(self, node: Node) -> Steps[Expr]:
        name = self.text(node.child_by_field_name("name")) or self._wrapped.get(node.id, "")
        if name or node.type == "generator_function":
            return (yield from self.held_function(node, name, self.span(node)))
        made = yield from self.function(node, "", self.span(node))
        body = made.body
        if not body or not isinstance(body[-1], code.Return | code.Raise):
            body += (code.Return(replace(made.span, start=made.span.end - 1)),)
        return code.Lambda(made.span, made.parameters, body, made.modifiers & {"async"})

    on_function_expression = on_generator_function = on_arrow_function

    def held_function(self, node: Node, name: str, span: Span, owner: str = "") -> Steps[Expr]:
        """A function as a value, whose name is a member's and so no variable."""
        made = yield from self.function(node, name, span)
        return code.Block(span, (replace(made, owner=code.TypeRef(span, owner)),))

    def named_value(self, node: Node | None, name: str, around: Node, owner: str) -> Steps[Expr]:
        """What a member is given. The owner is what the object is called, if anything."""
        inner = unwrapped(node)
        if inner and inner.type in FUNCTIONS and name:
            if name in _MODULE_ITSELF:
                name, owner = self.text(inner.child_by_field_name("name")) or "default", ""
            return (yield from self.held_function(inner, name, self.span(around), owner))
        if inner and inner.type == "object":
            return (yield from self.on_object(inner, name))
        return (yield from self.expression(node, around))

    def on_object(self, node: Node, owner: str = "") -> Steps[Expr]:
        entries = []
        for item in self.listed(node):
            if isinstance(item, code.Elided):
                entries.append(Entry(item.span, None, item))
            else:
                entries.append((yield from self._entry(item, owner)))
        return code.Dictionary(self.span(node), tuple(entries))

    def _entry(self, node: Node, owner: str) -> Steps[Entry]:
        span = self.span(node)
        written = node.child_by_field_name("key") or node.child_by_field_name("name")
        if written is None:
            value = yield from self.expression(node, node)
            if isinstance(value, code.Name):
                return Entry(span, code.Constant(span, value.name), value)
            return Entry(span, None, value.value if isinstance(value, code.Spread) else value)
        key, name = (yield from self.key(written)), self.key_name(written) or ""
        if node.type == "pair":
            given = node.child_by_field_name("value")
            return Entry(span, key, (yield from self.named_value(given, name, node, owner)))
        value = yield from self.held_function(node, name, span, owner)
        return Entry(span, key, code.Opaque(span, (value,)) if child(node, "get", "set") else value)

    def on_assignment_expression(self, node: Node) -> Steps[Expr]:
        left, right = parts(node)[0], node.child_by_field_name("right")
        if left.type != "member_expression":
            return (yield from super().on_assignment_expression(node))
        target = yield from self.expression(left, node)
        *owners, name = (code.dotted(target) or "").replace(".prototype.", ".").split(".")
        owner = "" if owners == ["this"] else ".".join(owners)
        value = yield from self.named_value(right, name, node, owner)
        return code.Block(self.span(node), (code.Assign(self.span(node), (target,), value),))

    def on_lexical_declaration(self, node: Node) -> Steps[Body]:
        found: list[Stmt] = []
        declarators = parts(node)
        for one in declarators:
            span = self.span(one if len(declarators) > 1 else node)
            found += yield from self.declared(one, span, node.children[0].type)
        return tuple(found)

    on_variable_declaration = on_lexical_declaration

    def declared(self, node: Node, span: Span, keyword: str) -> Steps[Body]:
        pattern, given = parts(node)[0], node.child_by_field_name("value")
        if pattern.type in PATTERNS:
            return (
                yield from self.bound(
                    span, pattern, (yield from self.expression_at(node, "value")), keyword
                )
            )
        name, inner = self.text(pattern), unwrapped(given)
        if inner and inner.type in FUNCTIONS:
            made = yield from self.function(inner, name, span)
            return (replace(made, modifiers=made.modifiers | {keyword}),)
        if wrapped := self._behind_wrappers(inner):
            self._wrapped[wrapped.id] = name
        value = (yield from self.named_value(given, name, node, "")) if given else None
        variable = self.assigned(span, self.on_identifier(pattern), value, keyword)
        return (replace(variable, type=named_type(self, node.child_by_field_name("type"))),)

    def _behind_wrappers(self, node: Node | None) -> Node | None:
        """The function in `memo(() => ...)`, which the variable is to any reader."""
        while node and node.type == "call_expression":
            callee = self.text(node.child_by_field_name("function")).removeprefix("React.")
            listed = node.child_by_field_name("arguments")
            node = next(iter(parts(listed)), None) if listed and callee in _WRAPPERS else None
        return node if node and node.type in FUNCTIONS else None


def unwrapped(node: Node | None) -> Node | None:
    """Without parentheses and casts."""
    while node and node.type in _TRANSPARENT:
        node = next(iter(parts(node)), None)
    return node

"""Imports and exports, of ES modules and of CommonJS."""

from collections.abc import Iterator

from msgspec.structs import replace
from tree_sitter import Node

from rubric_static.facts import code
from rubric_static.facts.code import Body, Export, Expr, Import, Name, Stmt
from rubric_static.facts.source import Source, Span
from rubric_static.languages.captures import Captured
from rubric_static.languages.javascript.classes import Classes
from rubric_static.languages.javascript.expressions import copier
from rubric_static.languages.javascript.functions import unwrapped
from rubric_static.languages.javascript.modules import WHOLE
from rubric_static.languages.lowering import Steps
from rubric_static.languages.rules import child, has_token, parts

_EXPORTS = ("module.exports", "exports")


class Linking(Classes):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._loaded: dict[str, Import] = {}
        """The modules that expressions load, by a name that is made up for each."""

    def top_level(self, root: Node) -> Steps[Body]:
        body = yield from self.sequence(root)
        for found in self.captured.values():
            # What is left is in a type, as in `import("m").Options`.
            if found.node.id not in self.lowered_calls and self._module_in(found.node, "import"):
                self._load(found.node, "import")
        return body

    def module_body(self, statements: Body) -> Body:
        return (*_marked(statements), *self._loaded.values())

    def definition_import(self, found: Captured) -> Body:  # type: ignore[override]
        span, module = self.span(found.node), self.text(found.one("module"))[1:-1]
        clause = child(found.node, "import_clause")
        names = list(self._imported(clause)) if clause else []
        names = names or [(None, self.text(found.one("alias")) or None)]
        return tuple(Import(span, module, name, alias) for name, alias in names)

    def _imported(self, clause: Node) -> Iterator[tuple[str | None, str | None]]:
        for item in parts(clause):
            if item.type == "named_imports":
                yield from map(self._specified, parts(item))
            elif item.type == "namespace_import":
                yield None, self.text(child(item, "identifier"))
            else:
                yield "default", self.text(item)

    def _specified(self, node: Node) -> tuple[str, str | None]:
        name, alias = (self.key_name(node.child_by_field_name(f)) for f in ("name", "alias"))
        return name or "", alias

    def _module_in(self, call: Node | None, function: str) -> str | None:
        """The module, if this calls `require` or `import` with a literal."""
        if call is None or call.type != "call_expression":
            return None
        listed = call.child_by_field_name("arguments")
        if not listed or self.text(call.child_by_field_name("function")) != function:
            return None
        first = next(iter(parts(listed)), listed)
        is_literal = first.type.endswith("string") and not child(first, "template_substitution")
        return self.text(first)[1:-1] if is_literal else None

    def _load(self, call: Node, function: str) -> Name:
        self.lowered_calls.add(call.id)
        span, module = self.span(call), self._module_in(call, function) or ""
        alias = f"require({module})".replace(".", "\u2024")
        self._loaded.setdefault(alias, Import(span, module, None, alias))
        return Name(span, alias)

    def _loading(self, node: Node | None) -> tuple[Node, str] | None:
        """The call and its module, if the node's value is that module."""
        node, function = unwrapped(node), "require"
        if node and node.type == "await_expression":
            node, function = next(iter(parts(node)), None), "import"
        module = self._module_in(node, function)
        return None if node is None or module is None else (node, module)

    def _call_first(self, call: Node) -> Steps[None]:
        """The call still counts as one, though a name stands for its value."""
        made = yield from super().expression_call(self.captured[call.id])
        self.preceding.append(code.Evaluate(made.span, made))

    def expression_call(self, found: Captured) -> Steps[Expr]:
        if self._module_in(found.node, "require") is not None:
            yield from self._call_first(found.node)
            return self._load(found.node, "require")
        if self._module_in(found.node, "import") is not None:
            self._load(found.node, "import")
        return (yield from super().expression_call(found))

    def on_await_expression(self, node: Node) -> Steps[Expr]:
        if (loading := self._loading(node)) is None:
            return (yield from super().on_await_expression(node))
        yield from self._call_first(loading[0])
        return self._load(loading[0], "import")

    def declared(self, node: Node, span: Span, keyword: str) -> Steps[Body]:
        pattern, value = parts(node)[0], unwrapped(node.child_by_field_name("value"))
        names: list[tuple[str | None, str]] | None = [(None, self.text(pattern))]
        if pattern.type != "identifier":
            names = self._plain_keys(pattern)
        elif value and value.type == "member_expression":
            names = [(self.text(value.child_by_field_name("property")), self.text(pattern))]
            value = value.child_by_field_name("object")
        if not names or (loading := self._loading(value)) is None:
            return (yield from super().declared(node, span, keyword))
        call, module = loading
        yield from self._call_first(call)
        return tuple(Import(span, module, n, None if n == alias else alias) for n, alias in names)

    def _plain_keys(self, pattern: Node) -> list[tuple[str | None, str]] | None:
        found: list[tuple[str | None, str]] = []
        for item in parts(pattern):
            key, name = (parts(item) * 2)[:2] if item.type == "pair_pattern" else (item, item)
            if pattern.type != "object_pattern" or "identifier" not in name.type:
                return None
            if (written := self.key_name(key)) is None:
                return None
            found.append((written, self.text(name)))
        return found

    def on_export_statement(self, node: Node) -> Steps[Body]:
        span, source = self.span(node), node.child_by_field_name("source")
        if source:
            return tuple(self._passed_on(node, self.text(source)[1:-1]))
        if clause := child(node, "export_clause"):
            named = ((self.span(one), *self._specified(one)) for one in parts(clause))
            return tuple(Export(at, alias or name, Name(at, name)) for at, name, alias in named)
        if declaration := node.child_by_field_name("declaration"):
            annotations = yield from self.decorators(node.children)
            body = yield from self.statement(declaration)
            found = [_exported(one, span.start, annotations) for one in body]
            name = self.text(declaration.child_by_field_name("name"))
            if has_token(node, "default"):
                found.append(Export(span, "default", Name(span, name)))
            return tuple(found)
        if has_token(node, "namespace") or not parts(node):
            return ()
        name = WHOLE if has_token(node, "=") else "default"
        value = yield from self.named_value(parts(node)[-1], "default", node, "")
        annotations = yield from self.decorators(node.children)
        return (Export(span, name, _exported_value(value, name, annotations)),)

    def _passed_on(self, node: Node, module: str) -> Iterator[Stmt]:
        span = self.span(node)
        if clause := child(node, "export_clause"):
            for name, alias in map(self._specified, parts(clause)):
                yield Export(span, alias or name, Import(span, module, name))
        elif whole := child(node, "namespace_export"):
            yield Export(span, self.key_name(parts(whole)[-1]) or "", Import(span, module))
        else:
            yield Export(span, "*", Import(span, module, "*"))

    def on_expression_statement(self, node: Node) -> Steps[Body]:
        body = yield from super().on_expression_statement(node)
        match body:
            case [code.Assign(operator="=", value=Expr() as value) as assign]:
                written = code.dotted(assign.targets[0]) or ""
                owner, _, name = written.rpartition(".")
                if written == _EXPORTS[0] or owner in _EXPORTS:
                    return _common_exports(assign, name if owner in _EXPORTS else WHOLE, value)
        return body


def _common_exports(assign: code.Assign, name: str, value: Expr) -> Body:
    """`module.exports = value`, or `exports.name = value`."""
    span = assign.span
    if isinstance(value, code.Constant):
        return assign, Export(span, name, replace(value))
    if name != WHOLE and not isinstance(value, code.Block) and not copier(value):
        return assign, Export(span, name, code.Opaque(value.span))
    emptied = replace(assign, value=code.Opaque(value.span))
    entries = value.entries if isinstance(value, code.Dictionary) and name == WHOLE else ()
    keys = [getattr(entry.key, "value", None) for entry in entries]
    if not entries or not all(isinstance(key, str) for key in keys):
        return emptied, Export(span, name, _exported_value(value, name))
    pairs = zip(map(str, keys), entries, strict=True)
    return emptied, *(Export(e.span, key, _exported_value(e.value, key)) for key, e in pairs)


def _exported_value(value: Expr, name: str, annotations: tuple[code.Annotation, ...] = ()) -> Expr:
    match value:
        case code.Block(body=[code.Function() | code.Class() as made]):
            words = {"default"} if name in ("default", WHOLE) else set()
            made = replace(
                made,
                name=made.name or ("default" if words else name),
                modifiers=made.modifiers | words,
            )
            return replace(value, body=(_exported(made, made.span.start, annotations),))
    return value


def _exported(one: Stmt, start: int, annotations: tuple[code.Annotation, ...] = ()) -> Stmt:
    if not isinstance(one, code.Function | code.Class | code.Assign):
        return one
    span = replace(one.span, start=start) if annotations else one.span
    marks = annotations + one.annotations
    return replace(one, span=span, modifiers=one.modifiers | {"export"}, annotations=marks)


def _marked(body: Body) -> Iterator[Stmt]:
    """With the modifiers `export` and `default` on what is exported apart from its declaration."""
    words: dict[str | None, set[str]] = {}
    for one in body:
        if isinstance(one, Export) and isinstance(one.value, Name):
            is_default = one.name in ("default", WHOLE)
            words.setdefault(one.value.name, {"export"}).update(["default"] if is_default else [])
    for one in body:
        if isinstance(one, code.Function | code.Class) and one.name in words:
            yield replace(one, modifiers=one.modifiers | words[one.name])
        else:
            yield one

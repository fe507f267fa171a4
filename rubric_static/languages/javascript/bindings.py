"""Variables and assignments. A pattern becomes one plain assignment for each of its names."""

from collections.abc import Callable

from msgspec.structs import replace
from tree_sitter import Node

from rubric_static.facts import code
from rubric_static.facts.code import Assign, Body, Constant, Expr, Name, Stmt
from rubric_static.facts.source import Source, Span
from rubric_static.languages.javascript.expressions import SPELLINGS, Expressions, copier, member
from rubric_static.languages.javascript.operands import UNDEFINED, positions
from rubric_static.languages.lowering import Steps
from rubric_static.languages.rules import parts

PATTERNS = ("object_pattern", "array_pattern")
_DEFAULTS = ("assignment_pattern", "object_assignment_pattern")


class Bindings(Expressions):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.hoisted: set[str] = set()
        """The parameters and `var` names that the current function has so far."""

    def assigned(self, span: Span, target: Expr, value: Expr | None, keyword: str) -> Assign:
        """The keyword is empty for no declaration. A second `var` of one name declares nothing."""
        if keyword == "var" and isinstance(target, Name):
            keyword = "" if target.name in self.hoisted else keyword
            self.hoisted.add(target.name)
        return Assign(
            span,
            (target,),
            value,
            declares=bool(keyword),
            read_only=keyword == "const",
            hoisted=keyword == "var",
        )

    def temporary(self, node: Node) -> Name:
        """Stands for the value that a pattern takes apart."""
        return Name(self.span(node), f"<pattern {node.start_byte}-{node.end_byte}>")

    def bound(self, span: Span, pattern: Node, value: Expr, keyword: str) -> Steps[Body]:
        found: list[Stmt] = []
        pending = [(pattern, value)]
        while pending:
            node, value = pending.pop()
            if node.type not in (*PATTERNS, *_DEFAULTS):
                target = yield from self.expression(node, node)
                found.append(self.assigned(span, target, value, keyword))
                continue
            # What is assigned to may be what is read, as in `({a, b} = a)`.
            read = copier(value) if keyword else None
            if read is None:
                found.append(self.assigned(span, self.temporary(node), value, "const"))
                read = _reader(self.temporary(node))
            pending += reversed((yield from self._taken_apart(node, read)))
        return tuple(found)

    def _taken_apart(self, node: Node, read: Callable[[], Expr]) -> Steps[list[tuple[Node, Expr]]]:
        span = self.span(node)
        if node.type in _DEFAULTS:
            default = yield from self.expression_at(node, "right")
            is_missing = code.Operation(span, "===", (read(), Name(span, UNDEFINED)))
            return [(parts(node)[0], code.Conditional(span, is_missing, default, read()))]
        found: list[tuple[Node, Expr]] = []
        for position, item in positions(node):
            span = self.span(item)
            if item.type == "rest_pattern":
                found.append((parts(item)[0], code.Operation(span, "rest", (read(),))))
            elif node.type == "array_pattern":
                found.append((item, code.Index(span, read(), Constant(span, position))))
            else:
                key = yield from self.key(_key_of(item))
                found.append((item.child_by_field_name("value") or item, member(span, read(), key)))
        return found

    def unpacked_keys(self, pattern: Node, prologue: Body) -> tuple[code.Field, ...]:
        """The keys that a parameter's pattern reads, with their defaults."""
        values = (one.value for one in prologue if isinstance(one, Assign))
        defaults = {one.span.end: one.then for one in values if isinstance(one, code.Conditional)}
        return tuple(
            code.Field(self.span(item), name, default=defaults.get(item.end_byte))
            for item in parts(pattern)
            if (name := self.key_name(_key_of(item)))
        )

    def on_assignment_expression(self, node: Node) -> Steps[Expr]:
        span, left = self.span(node), parts(node)[0]
        value = yield from self.expression_at(node, "right")
        keyword = "const" if node.children[0].type == "using" else ""
        steps = yield from self.bound(span, left, value, keyword)
        return code.Block(span, (*steps, _unknown(span)) if left.type in PATTERNS else steps)

    def on_augmented_assignment_expression(self, node: Node) -> Steps[Expr]:
        span, sign = self.span(node), self.operator(node)[:-1]
        target = yield from self.expression_at(node, "left")
        value = yield from self.expression_at(node, "right")
        step = Assign(span, (target,), value, f"{SPELLINGS.get(sign, sign)}=")
        return code.Block(span, (step, _unknown(span)))


def _key_of(item: Node) -> Node:
    """The key of an entry in an object pattern."""
    return next(iter(parts(item)), item)


def _reader(name: Name) -> Callable[[], Expr]:
    return lambda: replace(name)


def _unknown(span: Span) -> Stmt:
    return code.Evaluate(span, code.Opaque(span))

"""Branches, loops and jumps."""

from itertools import zip_longest

from msgspec.structs import replace
from tree_sitter import Node

from rubric_static.facts import code
from rubric_static.facts.code import Body, Constant, Expr, Stmt
from rubric_static.facts.source import Span
from rubric_static.languages.javascript.bindings import Bindings
from rubric_static.languages.lowering import Steps
from rubric_static.languages.rules import child, has_token, parts

_LOOPS = ("do_statement", "for_in_statement", "for_statement", "while_statement")


class Statements(Bindings):
    def body(self, node: Node | None) -> Steps[Body]:
        if node and node.type == "statement_block":
            return (yield from self.sequence(node))
        return (yield from self.statement(node))

    def statement(self, node: Node | None) -> Steps[Body]:
        outer, self.preceding = self.preceding, []
        lowered = yield from super().statement(node)
        found, self.preceding = (*self.preceding, *lowered), outer
        return found

    def on_ERROR(self, node: Node) -> Steps[Body]:
        return self.sequence(node)

    def on_empty_statement(self, node: Node) -> None:
        return None

    on_debugger_statement = on_empty_statement

    def on_statement_block(self, node: Node) -> Steps[Stmt]:
        """A `With` of nothing is a scope for the variables in it."""
        return code.With(self.span(node), (), (yield from self.sequence(node)))

    def on_expression_statement(self, node: Node) -> Steps[Body]:
        inner = next(iter(parts(node)), None)
        if inner and inner.type == "internal_module":
            return (yield from self.statement(inner))
        value = yield from self.expression(inner, node)
        following = self.source.text[node.end_byte : node.end_byte + 40].lstrip(" ")
        if node.has_error and isinstance(value, code.Call) and following[:1] in ("{", ":"):
            # The header of a method that is shown without its class.
            value = code.Opaque(value.span, value.arguments)
        return _statements(value)

    def on_return_statement(self, node: Node) -> Steps[Stmt]:
        return code.Return(self.span(node), (yield from self.inner(node)) if parts(node) else None)

    def on_throw_statement(self, node: Node) -> Steps[Stmt]:
        return code.Raise(self.span(node), (yield from self.inner(node)))

    def on_break_statement(self, node: Node) -> Stmt:
        label = self.text(node.child_by_field_name("label")) or None
        is_break = node.type == "break_statement"
        return code.Jump(self.span(node), "break" if is_break else "continue", label)

    on_continue_statement = on_break_statement

    def on_if_statement(self, node: Node) -> Steps[Stmt]:
        branches = []
        rest: Node | None = node
        while rest and rest.type == "if_statement":
            test = yield from self.expression_at(rest, "condition")
            taken = rest.child_by_field_name("consequence") or rest
            span = replace(self.span(rest), end=taken.end_byte)
            branches.append(code.Branch(span, test, (yield from self.body_at(rest, "consequence"))))
            other = rest.child_by_field_name("alternative")
            rest = next(iter(parts(other)), None) if other else None
        otherwise = (yield from self.body(rest)) if rest else None
        return code.If(self.span(node), tuple(branches), otherwise)

    def on_switch_statement(self, node: Node) -> Steps[Stmt]:
        subject = yield from self.expression_at(node, "value")
        cases: list[code.Case] = []
        patterns: list[Expr] = []
        listed = self.listed(node.child_by_field_name("body") or node)
        for item, following in zip_longest(listed, listed[1:]):
            if isinstance(item, code.Elided):
                left_out = code.Evaluate(item.span, replace(item))
                cases.append(code.Case(item.span, (*patterns, item), (left_out,)))
                patterns = []
                continue
            if item.type == "switch_case":
                patterns.append((yield from self.expression_at(item, "value")))
            body: list[Stmt] = []
            for statement in item.children_by_field_name("body"):
                body += yield from self.body(statement)
            if body or getattr(following, "type", "") != "switch_case" or not patterns:
                cases.append(_case(self.span(item), patterns, body))
                patterns = []
        return code.Match(self.span(node), subject, tuple(cases), is_switch=True)

    def on_for_statement(self, node: Node) -> Steps[Stmt]:
        span, written = self.span(node), node.child_by_field_name("condition")
        start = yield from self.body_at(node, "initializer")
        test: Expr = Constant(span, True)
        if written and written.type != "empty_statement":
            test = yield from self.expression(written, node)
        step = yield from self.body_at(node, "increment")
        loop = code.While(span, test, (yield from self.body_at(node, "body")), step=step)
        return code.With(span, (), (*start, loop))

    def on_for_in_statement(self, node: Node) -> Steps[Stmt]:
        left = node.child_by_field_name("left") or node
        keyword = self.text(node.child_by_field_name("kind"))
        iterable = yield from self.expression_at(node, "right")
        if has_token(node, "in"):
            iterable = code.Operation(iterable.span, "keys", (iterable,))
        target, prologue = yield from self._received(left, keyword)
        body = yield from self.body_at(node, "body")
        return code.For(self.span(node), target, iterable, (*prologue, *body))

    def _received(self, pattern: Node, keyword: str) -> Steps[tuple[code.Name, Body]]:
        """The variable of a loop or a `catch`, and the assignments that start its body."""
        span = self.span(pattern)
        if pattern.type == "identifier" and keyword in ("const", "let"):
            return code.Name(span, span.text), ()
        prologue = yield from self.bound(span, pattern, self.temporary(pattern), keyword)
        return self.temporary(pattern), prologue

    def on_try_statement(self, node: Node) -> Steps[Stmt]:
        body = yield from self.body_at(node, "body")
        handlers = []
        if clause := node.child_by_field_name("handler"):
            caught = clause.child_by_field_name("parameter")
            target, prologue = (yield from self._received(caught, "let")) if caught else (None, ())
            handled = yield from self.body_at(clause, "body")
            handlers.append(code.Handler(self.span(clause), (), target, (*prologue, *handled)))
        last = child(node, "finally_clause")
        final = (yield from self.body_at(last, "body")) if last else ()
        return code.Try(self.span(node), body, tuple(handlers), final=final)

    def on_labeled_statement(self, node: Node) -> Steps[Body]:
        body = yield from self.body_at(node, "body")
        if child(node, *_LOOPS):
            return body
        # In an answer this is most often an entry that is shown without its object.
        self.damage.append(span := self.span(node))
        return (code.While(span, Constant(span, False), body, tests_last=True),)

    def on_with_statement(self, node: Node) -> Steps[Body]:
        # Any name in it may be a member of the object.
        self.damage.append(self.span(node))
        return (
            *(yield from self.body_at(node, "object")),
            *(yield from self.body_at(node, "body")),
        )


def _statements(value: Expr) -> Body:
    """An expression whose value is dropped, such as an assignment, as the statements in it."""
    match value:
        case code.Block(body=[*steps, code.Evaluate(value=code.Opaque(parts=()))]):
            return tuple(steps)
        case code.Block():
            return value.body
        case code.Operation(operator="await", operands=[code.Block(body=[code.Assign() as used])]):
            return (used,)
        case code.Call() if code.dotted(value.callee) == "process.exit":
            return code.Evaluate(value.span, value), code.Raise(value.span)
    return (code.Evaluate(value.span, value),)


def _case(span: Span, patterns: list[Expr], body: list[Stmt]) -> code.Case:
    match body:
        case [*rest, code.Jump(kind="break", label=None)]:
            return code.Case(span, tuple(patterns), tuple(rest))
    is_left = bool(body) and isinstance(body[-1], code.Return | code.Raise | code.Jump)
    return code.Case(span, tuple(patterns), tuple(body), falls_through=not is_left)

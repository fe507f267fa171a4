"""Java's statements as facts, but for `switch`."""

from tree_sitter import Node

from rubric_static.facts import code
from rubric_static.facts.code import Body, Constant, Name, Stmt
from rubric_static.facts.source import Source, Span
from rubric_static.languages.java.expressions import JavaExpressions
from rubric_static.languages.lowering import Steps, as_statement
from rubric_static.languages.parsing import Unparsable
from rubric_static.languages.rules import child, parts

_LOOPS = ("do_statement", "enhanced_for_statement", "for_statement", "while_statement")


class JavaStatements(JavaExpressions):
    def __init__(self, source: Source, nesting: int) -> None:
        super().__init__(source)
        self._nesting = nesting
        self._depth = 0
        """Of statements without braces, which no earlier guard has counted."""

    def body(self, node: Node | None) -> Steps[Body]:
        if node and node.type == "block":
            return (yield from self.sequence(node))
        self._depth += 1
        if self._depth > 2 * self._nesting:
            raise Unparsable(f"it nests more than {self._nesting} deep (limit: nesting)")
        body = yield from super().body(node)
        self._depth -= 1
        return body

    def on_block(self, node: Node) -> Steps[Stmt]:
        return code.With(self.span(node), (), (yield from self.sequence(node)))

    def on_expression_statement(self, node: Node) -> Steps[Body]:
        found: list[Stmt] = []
        for part in node.named_children:
            found += yield from self._for_effect(part)
        return tuple(found)

    def _for_effect(self, node: Node) -> Steps[Body]:
        match body := (yield from self.body(node)):
            case [code.Evaluate(value=code.Block(body=[code.Assign() as assignment]))]:
                return (assignment,)
        return body

    def on_return_statement(self, node: Node) -> Steps[Stmt]:
        given = parts(node)
        value = (yield from self.expression(given[0], node)) if given else None
        return code.Return(self.span(node), value)

    def on_throw_statement(self, node: Node) -> Steps[Stmt]:
        return code.Raise(self.span(node), (yield from self.expressions(parts(node), node)))

    def on_break_statement(self, node: Node) -> Stmt:
        return code.Jump(self.span(node), "break", self.text(child(node, "identifier")) or None)

    def on_continue_statement(self, node: Node) -> Stmt:
        return code.Jump(self.span(node), "continue", self.text(child(node, "identifier")) or None)

    def on_labeled_statement(self, node: Node) -> Steps[Body]:
        span, inner = self.span(node), node.children[-1]
        body = yield from self.body(inner)
        if inner.type in _LOOPS:
            return body
        # A loop that turns once gives the `break` something to leave.
        return (code.While(span, Constant(span, False), body, tests_last=True),)

    def on_assert_statement(self, node: Node) -> Steps[Stmt]:
        """It runs only where assertions are switched on."""
        span = self.span(node)
        operands = (code.Opaque(span), (yield from self.opaque(node)))
        return code.Evaluate(span, code.Operation(span, "and", operands))

    def on_synchronized_statement(self, node: Node) -> Steps[Stmt]:
        lock = yield from self.expression(child(node, "parenthesized_expression"), node)
        body = yield from self.body_at(node, "body")
        return code.With(self.span(node), (), (as_statement(lock), *body))

    def on_if_statement(self, node: Node) -> Steps[Stmt]:
        branches = []
        current: Node | None = node
        while current and current.type == "if_statement":
            test = yield from self.expression_at(current, "condition")
            then = current.child_by_field_name("consequence")
            span = Span(self.source, current.start_byte, (then or current).end_byte)
            branches.append(code.Branch(span, test, (yield from self.body(then))))
            current = current.child_by_field_name("alternative")
        otherwise = (yield from self.body(current)) if current else None
        return code.If(self.span(node), tuple(branches), otherwise)

    def on_for_statement(self, node: Node) -> Steps[Stmt]:
        span = self.span(node)
        clauses: dict[str, Body] = {"init": (), "update": ()}
        for field in clauses:
            for part in node.children_by_field_name(field):
                clauses[field] += yield from self._for_effect(part)
        written = node.child_by_field_name("condition")
        test = (yield from self.expression(written, node)) if written else Constant(span, True)
        if node.has_error and not written:
            test = code.Opaque(span)
        body = yield from self.body_at(node, "body")
        loop = code.While(span, test, body, step=clauses["update"])
        return code.With(span, (), (*clauses["init"], loop))

    def on_enhanced_for_statement(self, node: Node) -> Steps[Stmt]:
        return code.For(
            self.span(node),
            (yield from self.expression_at(node, "name")),
            (yield from self.expression_at(node, "value")),
            (yield from self.body_at(node, "body")),
            type=(yield from self.declared_type(node.child_by_field_name("type"))),
        )

    def on_try_statement(self, node: Node) -> Steps[Body]:
        body = yield from self.body_at(node, "body")
        if listed := node.child_by_field_name("resources"):
            span = Span(self.source, listed.start_byte, (child(node, "block") or node).end_byte)
            body = (code.With(span, (yield from self.sequence(listed)), body),)
        handlers = []
        for clause in node.named_children:
            if clause.type == "catch_clause":
                handlers.append((yield from self._handler(clause)))
        last = child(node, "finally_clause")
        final = yield from self.body(last and child(last, "block"))
        return (code.Try(self.span(node), body, tuple(handlers), (), final),)

    on_try_with_resources_statement = on_try_statement

    def _handler(self, clause: Node) -> Steps[code.Handler]:
        parameter = child(clause, "catch_formal_parameter") or clause
        listed, name = child(parameter, "catch_type"), parameter.child_by_field_name("name")
        types = []
        for written in parts(listed) if listed else ():
            types.append((yield from self.expression(written, clause)))
        target = Name(self.span(name), self.text(name)) if name else None
        body = yield from self.body_at(clause, "body")
        return code.Handler(self.span(clause), tuple(types), target, body)

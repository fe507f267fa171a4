"""Lowers statements."""

from typing import Any

from tree_sitter import Node

from rubric_static.facts import code
from rubric_static.facts.code import Body, Expr, Stmt
from rubric_static.facts.source import Span
from rubric_static.languages.lowering import Steps, each
from rubric_static.languages.python.classes import last_part, made_by_call
from rubric_static.languages.python.declarations import Declarations
from rubric_static.languages.python.patterns import captures
from rubric_static.languages.python.type_hints import type_of
from rubric_static.languages.rules import has_token, parts, passing


class Statements(Declarations):
    def on_block(self, node: Node) -> Steps[Body]:
        body: list[Stmt] = []
        for child in passing(node):
            if child.is_extra and not child.is_error:
                continue
            lowered = yield child
            if isinstance(lowered, tuple):
                body += lowered
            elif isinstance(lowered, Stmt):
                body.append(lowered)
            elif isinstance(lowered, Expr):
                body.append(code.Evaluate(lowered.span, lowered))
        return tuple(body)

    # Whole statements inside a damaged region still count.
    on_module = on_ERROR = on_expression_statement = on_block
    on_else_clause = on_finally_clause = on_block

    def body(self, node: Node) -> Steps[Body]:
        blocks = [child for child in node.named_children if child.type == "block"]
        return (yield blocks[0]) if blocks else ()

    def on_pass_statement(self, node: Node) -> Body:
        return ()

    def on_assignment(self, node: Node) -> Steps[Stmt]:
        span = self.span(node)
        targets = [(yield from self.field(node, "left"))]
        hint = yield from self.hint(node, "type")
        while (right := node.child_by_field_name("right")) and right.type == "assignment":
            node = right
            targets.append((yield from self.field(node, "left")))
        value = (yield right) if right else None
        if not isinstance(value, Expr | None):
            value = code.Opaque(span, (value,))
        match targets, value:
            case [code.Name(name=name)], code.Call() if made := made_by_call(span, name, value):
                return made
            case [code.Name(name=name)], code.Index() if (aliased := type_of(value)).values:
                return code.TypeAlias(span, name, aliased)
            case [code.Name(name=name)], Expr() if hint and last_part(hint.name) == "TypeAlias":
                return code.TypeAlias(span, name, type_of(value))
        operator = self.text(node.child_by_field_name("operator")) or "="
        return code.Assign(span, tuple(targets), value, operator, hint)

    on_augmented_assignment = on_assignment

    def on_type_alias_statement(self, node: Node) -> Steps[Stmt]:
        name = self.text(node.child_by_field_name("left")).partition("[")[0].strip()
        value = yield from self.field(node, "right")
        if name.isidentifier():
            return code.TypeAlias(self.span(node), name, type_of(value))
        # The grammar also takes `type(a).b = c` for an alias.
        return code.Evaluate(self.span(node), code.Opaque(self.span(node), (value,)))

    def on_return_statement(self, node: Node) -> Steps[Stmt]:
        return code.Return(self.span(node), *(yield from each(parts(node)[:1])))

    def on_raise_statement(self, node: Node) -> Steps[Body]:
        values = yield from each(parts(node))
        causes = (code.Evaluate(cause.span, cause) for cause in values[1:])
        return (*causes, code.Raise(self.span(node), *values[:1]))

    def on_break_statement(self, node: Node) -> Stmt:
        return code.Jump(self.span(node), "break")

    def on_continue_statement(self, node: Node) -> Stmt:
        return code.Jump(self.span(node), "continue")

    def on_global_statement(self, node: Node) -> Stmt:
        names = tuple(map(self.text, parts(node)))
        return code.Outer(
            self.span(node), "global" if has_token(node, "global") else "nonlocal", names
        )

    on_nonlocal_statement = on_global_statement

    def on_if_statement(self, node: Node) -> Steps[Stmt]:
        branches, otherwise = [], None
        for clause in (node, *node.children_by_field_name("alternative")):
            if clause.type == "else_clause":
                otherwise = yield clause
            else:
                test = yield from self.field(clause, "condition")
                body = yield from self.body(clause)
                end = (body[-1] if body else test).span.end
                branches.append(code.Branch(Span(self.source, clause.start_byte, end), test, body))
        return code.If(self.span(node), tuple(branches), otherwise)

    def on_for_statement(self, node: Node) -> Steps[Stmt]:
        return code.For(
            self.span(node),
            (yield from self.field(node, "left")),
            (yield from self.field(node, "right")),
            (yield from self.body(node)),
            (yield from self.optional(node, "alternative")),
        )

    def on_while_statement(self, node: Node) -> Steps[Stmt]:
        return code.While(
            self.span(node),
            (yield from self.field(node, "condition")),
            (yield from self.body(node)),
            (yield from self.optional(node, "alternative")),
        )

    def _aliased(self, node: Node) -> Steps[tuple[Any, Any]]:
        """The two sides of `value as target`, or the value alone."""
        while node.type == "parenthesized_expression" and len(parts(node)) == 1:
            node = parts(node)[0]
        if node.type != "as_pattern":
            return (yield node), None
        value, *_, target = parts(node)
        return (yield value), (yield target)

    def on_try_statement(self, node: Node) -> Steps[Stmt]:
        handlers, tails = [], {}
        for clause in parts(node):
            if clause.type.startswith("except"):
                types: list[Expr] = []
                target = None
                for item in parts(clause):
                    if item.type != "block":
                        caught, target = yield from self._aliased(item)
                        types += caught.items if isinstance(caught, code.Collection) else [caught]
                name = target if isinstance(target, code.Name) else None
                body = yield from self.body(clause)
                handlers.append(code.Handler(self.span(clause), tuple(types), name, body))
            else:
                tails[clause.type] = yield clause
        return code.Try(
            self.span(node),
            tails.get("block", ()),
            tuple(handlers),
            tails.get("else_clause", ()),
            tails.get("finally_clause", ()),
        )

    def on_with_statement(self, node: Node) -> Steps[Stmt]:
        items: list[Stmt] = []
        for item in parts(parts(node)[0]):
            for written in parts(item)[:1]:
                value, target = yield from self._aliased(written)
                span = self.span(item)
                items.append(
                    code.Assign(span, (target,), value) if target else code.Evaluate(span, value)
                )
        return code.With(self.span(node), tuple(items), (yield from self.body(node)))

    def on_match_statement(self, node: Node) -> Steps[Stmt]:
        subject = yield from self.joined(node, node.children_by_field_name("subject"))
        block = node.child_by_field_name("body")
        cases = yield from each(
            c for c in (parts(block) if block else ()) if c.type == "case_clause"
        )
        return code.Match(self.span(node), subject, cases)

    def on_case_clause(self, node: Node) -> Steps[code.Case]:
        written = [child for child in parts(node) if child.type == "case_pattern"]
        pattern = yield from self.joined(node, written)
        if len(written) == 1 and has_token(node, ","):
            pattern = code.Collection(pattern.span, "tuple", (pattern,))
        alternatives: tuple[Expr, ...] = (pattern,)
        if isinstance(pattern, code.Operation) and pattern.operator == "|":
            alternatives = pattern.operands
        is_default = isinstance(pattern, code.Name) or pattern.span.text == "_"
        return code.Case(
            self.span(node),
            () if is_default else alternatives,
            (yield from self.body(node)),
            (yield from self.optional(node, "guard")),
            captures(pattern),
        )

"""Kotlin statements and lambdas as facts."""

from tree_sitter import Node

from rubric_static.facts import code
from rubric_static.facts.code import Body, Expr, Stmt
from rubric_static.facts.source import Source, Span
from rubric_static.languages.kotlin.expressions import TYPES, Expressions
from rubric_static.languages.lowering import Steps, as_statement
from rubric_static.languages.rules import child

_SEQUENCES = frozenset({"statements", "import_list", "ERROR"})
_NO_STATEMENT = frozenset(
    {"label", "lambda_parameters", "setter", "shebang_line", "catch_block", "finally_block"}
)
_VARIABLES = ("variable_declaration", "multi_variable_declaration")


def after(node: Node, token: str) -> Node | None:
    """The named child that follows a keyword or a sign."""
    children = iter(node.children)
    any(found.type == token for found in children)
    return next((found for found in children if found.is_named and found.type != "ERROR"), None)


class Statements(Expressions):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.rules |= {
            "assignment": self._assignment,
            "do_while_statement": self._while,
            "for_statement": self._for,
            "if_expression": self._if,
            "jump_expression": self._jump,
            "lambda_literal": self._lambda,
            "try_expression": self._try,
            "when_expression": self._when,
            "while_statement": self._while,
            **dict.fromkeys(_VARIABLES, self._variables),
        }

    def body(self, node: Node | None, skip: int = 0, within: range | None = None) -> Steps[Body]:
        """The statements in a node, with one `Elided` for each elision between them."""
        if node is None:
            return ()
        found: list[Stmt] = []
        position, end = (within.start, within.stop) if within else node.byte_range
        pending = node.named_children[skip:][::-1]
        while pending:
            item = pending.pop()
            if item.type in _SEQUENCES:
                pending += reversed(item.named_children)
                continue
            if self.dropped_elisions:
                found += self.elided(position, item.start_byte)
                position = item.end_byte
            if item.type in _NO_STATEMENT:
                continue
            lowered = yield item
            if isinstance(lowered, Expr):
                lowered = as_statement(lowered)
            if isinstance(lowered, Stmt):
                self.append(found, lowered, item)
        return (*found, *self.elided(position, end))

    def append(self, statements: list[Stmt], statement: Stmt, node: Node) -> None:
        statements.append(statement)

    def _variables(self, node: Node) -> Steps[Expr]:
        if node.type == "variable_declaration":
            return code.Name(self.span(node.children[0]), self.text(node.children[0]))
        names = []
        for variable in node.named_children:
            names.append((yield from self.expression(variable, node)))
        return code.Collection(self.span(node), "tuple", tuple(names))

    def _lambda(self, node: Node) -> Steps[Expr]:
        declared = child(node, "lambda_parameters")
        parameters, unpacking = [], []
        for variable in declared.named_children if declared else ():
            span = self.span(variable)
            if variable.type == "variable_declaration":
                written = child(variable, *TYPES)
                name = self.text(variable.children[0])
                parameters.append(code.Parameter(span, name, (yield written) if written else None))
            elif variable.type == "multi_variable_declaration":
                parameters.append(code.Parameter(span, span.text))
                whole = code.Name(span, span.text)
                unpacking.append(code.Assign(span, ((yield variable),), whole, declares=True))
        body = yield from self.body(node)
        return code.Lambda(self.span(node), tuple(parameters), (*unpacking, *body))

    def _assignment(self, node: Node) -> Steps[Stmt]:
        parts = node.children
        target = yield from self.expression(parts[0], node)
        value = yield from self.expression(parts[-1], node)
        operator = next((part.type for part in parts if not part.is_named), "=")
        return code.Assign(self.span(node), (target,), value, operator)

    def _jump(self, node: Node) -> Steps[Stmt]:
        keyword = node.children[0].type
        label = child(node, "label")
        name = self.text(label) if label else None
        if keyword.startswith(("break", "continue")):
            return code.Jump(self.span(node), "break" if keyword[0] == "b" else "continue", name)
        operands = [part for part in node.named_children if part.type != "label"]
        value = (yield from self.expression(operands[0], node)) if operands else None
        if keyword == "throw":
            return code.Raise(self.span(node), value)
        return code.Return(self.span(node), value, name)

    def _if(self, node: Node) -> Steps[Stmt]:
        branches, current = [], node
        while True:
            test = yield from self.expression(after(current, "("), current)
            then, otherwise = after(current, ")"), after(current, "else")
            body = yield from self.body(None if then == otherwise else then)
            span = Span(self.source, current.start_byte, (then or current).end_byte)
            branches.append(code.Branch(span, test, body))
            if otherwise is None:
                return code.If(self.span(node), tuple(branches))
            if otherwise.child_count != 1 or otherwise.children[0].type != "if_expression":
                return code.If(self.span(node), tuple(branches), (yield from self.body(otherwise)))
            current = otherwise.children[0]

    def _when(self, node: Node) -> Steps[Stmt | Expr]:
        span = self.span(node)
        header = child(node, "when_subject")
        cases = []
        for entry in node.named_children:
            if entry.type == "when_entry":
                cases.append((yield from self._case(entry)))
        if header is None or not header.named_child_count:
            branches = tuple(
                code.Branch(case.span, case.patterns[0], case.body)
                for case in cases
                if case.patterns
            )
            return code.If(span, branches, next((c.body for c in cases if not c.patterns), None))
        subject = yield from self.expression(header.named_children[-1], header)
        if variable := child(header, "variable_declaration"):
            name: code.Name = yield variable
            binding = code.Assign(self.span(header), (name,), subject, declares=True)
            end = Span(self.source, header.end_byte, header.end_byte)
            return code.Block(
                span, (binding, code.Match(span, code.Name(end, name.name), tuple(cases)))
            )
        return code.Match(span, subject, tuple(cases))

    def _case(self, entry: Node) -> Steps[code.Case]:
        patterns, guard, is_guard = [], None, False
        for part in entry.children:
            if part.type == ",":
                is_guard = self.source.text.startswith("if", part.start_byte)
            elif part.type == "when_condition" and self.text(part) != "else":
                test = yield from self.expression(part.child(0), part)
                if is_guard:
                    guard = test
                else:
                    patterns.append(test)
        body = yield from self.body(child(entry, "control_structure_body"))
        return code.Case(self.span(entry), tuple(patterns), body, guard)

    def _for(self, node: Node) -> Steps[Stmt]:
        target = yield from self.expression(child(node, *_VARIABLES), node)
        iterable = yield from self.expression(after(node, "in"), node)
        body = yield from self.body(child(node, "control_structure_body"))
        return code.For(self.span(node), target, iterable, body)

    def _while(self, node: Node) -> Steps[Stmt]:
        test = yield from self.expression(after(node, "("), node)
        body = yield from self.body(child(node, "control_structure_body"))
        return code.While(self.span(node), test, body, tests_last=node.type.startswith("do"))

    def _try(self, node: Node) -> Steps[Stmt]:
        body = yield from self.body(node)
        handlers = []
        for block in node.named_children:
            if block.type == "catch_block":
                name = yield from self.expression(child(block, "simple_identifier"), block)
                caught = yield from self.expression(child(block, *TYPES), block)
                target = name if isinstance(name, code.Name) else None
                handling = yield from self.body(block, skip=2)
                handlers.append(code.Handler(self.span(block), (caught,), target, handling))
        final = yield from self.body(child(node, "finally_block"))
        return code.Try(self.span(node), body, tuple(handlers), (), final)

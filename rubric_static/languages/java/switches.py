"""Both forms of `switch`, as a statement and as a value."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace
from tree_sitter import Node

from rubric_static.facts import code
from rubric_static.facts.code import Body, Case, Expr, Jump, Stmt
from rubric_static.facts.source import Span
from rubric_static.languages.java.statements import JavaStatements
from rubric_static.languages.lowering import Steps
from rubric_static.languages.rules import child, parts

_DEEPEST_YIELD = 20


class JavaSwitches(JavaStatements):
    def expression(self, node: Node | None, around: Node) -> Steps[Expr]:
        if node is None or node.type != "switch_expression":
            return (yield from super().expression(node, around))
        switch: code.Match = yield node
        valued = [_ending_in_value(case.body) for case in switch.cases]
        cases = tuple(
            replace(case, body=body, falls_through=case.falls_through and body == case.body)
            for case, body in zip(switch.cases, valued, strict=True)
        )
        if any(_breaks(case.body) for case in cases):
            unknown = code.Evaluate(switch.span, code.Opaque(switch.span))
            return code.Block(switch.span, (switch, unknown))
        return code.Block(switch.span, (replace(switch, cases=cases),))

    def on_yield_statement(self, node: Node) -> Steps[Body]:
        value = yield from self.expressions(parts(node), node)
        return code.Evaluate(value.span, value), Jump(self.span(node), "break")

    def on_switch_expression(self, node: Node) -> Steps[Stmt]:
        subject = yield from self.expression_at(node, "condition")
        block = node.child_by_field_name("body") or node
        cases: list[Case] = []
        for group in parts(block):
            case = yield from self._case(group)
            if cases and _shares_body(cases[-1], case):
                earlier = cases.pop()
                span = Span(self.source, earlier.span.start, case.span.end)
                case = replace(case, span=span, patterns=earlier.patterns + case.patterns)
            cases.append(case)
        ends = [block.start_byte, *(case.span.end for case in cases), block.end_byte]
        starts = [*(case.span.start for case in cases), block.end_byte]
        for start, end in zip(ends, starts, strict=False):
            # It may stand for more cases, or for more of the one before it.
            for mark in self.elided(start, end):
                cases.append(Case(mark.span, (code.Elided(mark.span),), (mark,)))
        return code.Match(self.span(node), subject, tuple(cases), is_switch=True)

    def _case(self, group: Node) -> Steps[Case]:
        case = Case(self.span(group), (), ())
        body: list[Stmt] = []
        is_default = False
        for previous, part in pairwise([group, *parts(group)]):
            if part.type == "switch_label":
                case = yield from self._labelled(case, part)
                is_default |= any(self.text(word) == "default" for word in part.children)
            elif group.type == "switch_rule" and part.type == "expression_statement":
                body += yield from self._result(part)
            else:
                body += self.elided(previous.end_byte, part.start_byte)
                body += yield from self.body(part)
        is_left = bool(body) and isinstance(body[-1], Jump | code.Return | code.Raise)
        return replace(
            case,
            patterns=() if is_default else case.patterns,
            body=tuple(body[:-1] if body and _is_break(body[-1]) else body),
            falls_through=group.type != "switch_rule" and not is_left,
        )

    def _result(self, statement: Node) -> Steps[Body]:
        """After an arrow, a `switch` is a value too."""
        if inner := child(statement, "switch_expression"):
            value = yield from self.expression(inner, statement)
            return (code.Evaluate(value.span, value),)
        return (yield from self.body(statement))

    def _labelled(self, case: Case, label: Node) -> Steps[Case]:
        for part in parts(label):
            if part.type == "guard":
                case = replace(case, guard=(yield from self.expressions(parts(part), part)))
            elif typed := child(part, "type_pattern"):
                written, name = typed.named_child(0), typed.children[-1]
                test = code.Opaque(
                    self.span(part), ((yield from self.written_type(written, part)),)
                )
                capture = code.Name(self.span(name), self.text(name))
                case = replace(case, patterns=(*case.patterns, test), captures=(capture,))
            else:
                value = yield from self.expression(part, label)
                case = replace(case, patterns=(*case.patterns, value))
        return case


def _shares_body(earlier: Case, later: Case) -> bool:
    are_plain = all(one.patterns and not one.captures for one in (earlier, later))
    return are_plain and earlier.falls_through and not earlier.body


def _is_break(statement: code.Node) -> bool:
    return isinstance(statement, Jump) and statement.kind == "break" and not statement.label


def _ending_in_value(body: Body, depth: int = _DEEPEST_YIELD) -> Body:
    """Without the `break` of each `yield`, where the value can be made the last statement."""
    if not body or not depth:
        return body
    for at, early in enumerate(body[:-1]):
        is_early = isinstance(early, code.If) and early.otherwise is None
        if isinstance(early, code.If) and is_early and all(map(_ends_in_break, early.branches)):
            body = (*body[:at], replace(early, otherwise=body[at + 1 :]))
            break
    *first, last = body
    if _is_break(last):
        return tuple(first)

    def ended(inner: Body) -> Body:
        return _ending_in_value(inner, depth - 1)

    if isinstance(last, code.If):
        branches = tuple(replace(one, body=ended(one.body)) for one in last.branches)
        if last.otherwise:
            last = replace(last, branches=branches, otherwise=ended(last.otherwise))
    elif isinstance(last, code.With):
        last = replace(last, body=ended(last.body))
    elif isinstance(last, code.Try):
        handlers = tuple(replace(one, body=ended(one.body)) for one in last.handlers)
        last = replace(last, body=ended(last.body), handlers=handlers)
    return (*first, last)


def _ends_in_break(branch: code.Branch) -> bool:
    return bool(branch.body) and _is_break(branch.body[-1])


def _breaks(body: Body) -> bool:
    return any(map(_is_break, _statements_in(body)))


def _statements_in(body: Body) -> Iterator[code.Node]:
    pending: list[code.Node] = list(body)
    for node in pending:
        yield node
        pending += [inner for inner in code.children(node) if not isinstance(inner, Expr)]

"""Rebuilds a run of Kotlin operators and calls with the language's own precedence.

The grammar's is wrong: it reads `!a && b` as `!(a && b)`, and `a + f<T>()` as `(a + f)<T>()`.
"""

from collections.abc import Iterator

from msgspec import Struct, field
from tree_sitter import Node

from rubric_static.facts import code
from rubric_static.facts.code import Expr
from rubric_static.facts.source import Span

_LEVELS = (
    ("or",),
    ("and",),
    ("==", "!=", "===", "!=="),
    ("<", ">", "<=", ">="),
    ("in", "not in", "instanceof", "not instanceof"),
    ("?:",),
    ("infix",),
    ("..", "..<"),
    ("+", "-"),
    ("*", "/", "%"),
    ("as", "as?"),
)
_PRECEDENCE = {symbol: level for level, symbols in enumerate(_LEVELS) for symbol in symbols}
SPELLING = {
    "&&": "and",
    "||": "or",
    "!": "not",
    "!in": "not in",
    "is": "instanceof",
    "!is": "not instanceof",
}
CHAIN_TYPES = frozenset(
    f"{name}_expression"
    for name in [
        "additive",
        "as",
        "call",
        "check",
        "comparison",
        "conjunction",
        "directly_assignable",
        "disjunction",
        "elvis",
        "equality",
        "indexing",
        "infix",
        "multiplicative",
        "navigation",
        "postfix",
        "prefix",
        "range",
    ]
)


def flattened(chain: Node) -> Iterator[Node]:
    """The operands, operators and suffixes of a chain, in the order they are written."""
    pending = [chain]
    while pending:
        node = pending.pop()
        kind = node.type
        if kind in CHAIN_TYPES:
            pending += reversed(node.children)
        elif kind not in ("ERROR", "label", "annotation"):
            yield node


def joined(first: code.Node, last: code.Node) -> Span:
    return Span(first.span.source, first.span.start, last.span.end)


class _Run(Struct):
    operator: str
    """An operator, or the name of an infix function."""
    level: int
    operands: list[Expr] = field(default_factory=list)
    name_span: Span | None = None


class Precedence:
    """Takes operands and binary operators in turn, and gives the expression they make."""

    def __init__(self) -> None:
        self._open: list[_Run] = []

    def push(self, operand: Expr, operator: str, name_span: Span | None = None) -> None:
        level = _PRECEDENCE.get("infix" if name_span else operator, 0)
        while self._open and self._open[-1].level >= level:
            if self._open[-1].operator == operator and not name_span and operator != "as":
                self._open[-1].operands.append(operand)
                return
            operand = _closed(self._open.pop(), operand)
        self._open.append(_Run(operator, level, [operand], name_span))

    def finish(self, operand: Expr) -> Expr:
        while self._open:
            operand = _closed(self._open.pop(), operand)
        return operand


def _closed(run: _Run, last: Expr) -> Expr:
    first = run.operands[0]
    span = joined(first, last)
    if run.name_span:
        callee_span = Span(span.source, span.start, run.name_span.end)
        callee = code.Attribute(callee_span, first, run.operator)
        return code.Call(span, callee, (code.Argument(last.span, last),))
    if run.operator in ("as", "as?"):
        return code.Operation(span, run.operator, (first,))
    if run.operator == "not instanceof":
        return code.Operation(span, "not", (code.Operation(span, "instanceof", (first, last)),))
    return code.Operation(span, run.operator, (*run.operands, last))

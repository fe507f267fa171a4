"""Turns a syntax tree into facts without recursion, however deep the tree is."""

from collections.abc import Callable, Generator, Iterable
from types import GeneratorType
from typing import Any, TypeVar

from tree_sitter import Node

from rubric_static.facts import code
from rubric_static.facts.source import Span

T = TypeVar("T")

Steps = Generator[Node, Any, T]
"""A rule that yields each child it needs lowered, and is sent the result."""


def lower(root: Node, rule_for: Callable[[Node], Any]) -> Any:
    """Run `rule_for`, which gives a result or `Steps`, on the root and on all that it yields."""
    return finish(rule_for(root), rule_for)


def finish(result: Any, rule_for: Callable[[Node], Any]) -> Any:
    """The same for a rule that has been applied already."""
    waiting: list[Steps[Any]] = []
    while True:
        if type(result) is GeneratorType:
            waiting.append(result)
            result = None
        elif not waiting:
            return result
        try:
            result = rule_for(waiting[-1].send(result))
        except StopIteration as finished:
            waiting.pop()
            result = finished.value


def increment(span: Span, operator: str, target: code.Expr) -> code.Expr:
    """`n++` or `--n`: an assignment, in an expression whose own value is not known."""
    step = code.Assign(span, (target,), code.Constant(span, 1), f"{operator[0]}=")
    return code.Block(span, (step, code.Evaluate(span, code.Opaque(span))))


def as_statement(value: code.Expr) -> code.Stmt:
    """An expression that stands alone. An increment is then only its assignment."""
    match value:
        case code.Block(body=[code.Assign() as step, code.Evaluate(value=code.Opaque(parts=()))]):
            return step
    return code.Evaluate(value.span, value)


def each(nodes: Iterable[Node]) -> Steps[tuple[Any, ...]]:
    results = []
    for node in nodes:
        results.append((yield node))
    return tuple(results)

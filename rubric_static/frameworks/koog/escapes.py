"""Calls in a strategy that are not known to change its graph, but could."""

from rubric_static.analysis.values import Frame, Items, Value, options
from rubric_static.facts import code
from rubric_static.facts.code import Call, Expr, Function
from rubric_static.frameworks.koog.tracing import BuiltNode, Delegated, DescribedEdge, KoogTracer

_WITHOUT_EFFECT = frozenset(
    {"assert", "check", "checkNotNull", "error", "print", "println", "require", "requireNotNull"}
)


def may_wire(tracer: KoogTracer, statement: Expr, frame: Frame) -> bool:
    """A call without a receiver may be to an extension of the builder."""
    if not isinstance(statement, Call) or statement.name in _WITHOUT_EFFECT:
        return False
    if is_given_nodes(tracer, statement, frame):
        return True
    callees = tracer.calls.callees(statement)
    is_shown = bool(callees) and not any(
        isinstance(one, Function) and (one.receiver or not one.body) for one in callees
    )
    receiver = statement.receiver
    return not is_shown and (receiver is None or code.dotted(receiver) == "this")


def is_given_nodes(tracer: KoogTracer, call: Expr, frame: Frame) -> bool:
    """Whether it gets the builder or some nodes, and does more than put those in a list."""
    if not isinstance(call, Call):
        return False
    given = [argument.value for argument in call.arguments]
    if any(code.dotted(one) == "this" for one in given):
        return True
    if not any(_holds_nodes(tracer.value(one, frame)) for one in (call.receiver, *given) if one):
        return False
    return not _holds_nodes(tracer.value(call, frame))


def direct_run(tracer: KoogTracer, body: Expr, frame: Frame) -> Call | None:
    """A call in a node's body that runs another node."""
    for call in code.walk(body) if "execute" in body.span.text else ():
        if not isinstance(call, Call) or "execute" not in call.name or not call.receiver:
            continue
        if _holds_nodes(tracer.value(call.receiver, frame)):
            return call
    return None


def _holds_nodes(value: Value) -> bool:
    return any(
        isinstance(item, BuiltNode | Delegated | DescribedEdge)
        for one in options(value)
        for item in (one.items if isinstance(one, Items) else (one,))
    )

"""The values that a function, a lambda or a block can end with."""

from collections.abc import Iterator

from rubric_static.analysis.tracing.backward import Backward
from rubric_static.analysis.values import Frame, Known, Unknown, Value, choice
from rubric_static.facts import code
from rubric_static.facts.code import Body
from rubric_static.languages import language_of


def body_value(
    tracer: Backward, node: code.Function | code.Lambda | code.Block, frame: Frame
) -> Value:
    found: list[Value] = []
    # For each body still to read: its statements, and whether its last one gives the value.
    pending: list[tuple[Body, bool]] = [(node.body, not isinstance(node, code.Function))]
    while pending:
        body, gives_value = pending.pop()
        for statement in body:
            is_last = gives_value and statement is body[-1]
            if isinstance(statement, code.Return):
                value = statement.value
                if not isinstance(node, code.Block):
                    found.append(tracer.value(value, frame) if value else Known(node.span, None))
            elif isinstance(statement, code.Evaluate | code.Assign) and statement.value:
                if is_last or isinstance(statement.value, code.Elided):
                    found.append(tracer.value(statement.value, frame))
                elif not isinstance(node, code.Block) and _returns_early(statement):
                    found.append(Unknown(statement.span))
            elif not isinstance(statement, code.Function | code.Class):
                taken = list(possible_bodies(tracer, statement, frame))
                pending += [(inner, is_last) for inner in reversed(taken)]
                if taken and all(map(_leaves, taken)) and not _may_break(statement):
                    break
            if isinstance(statement, code.Return | code.Raise):
                break
    # Elsewhere a compiler makes sure that a function with a result returns one.
    is_unchecked = isinstance(node, code.Function) and language_of(node).semantics.runs_top_level
    if found and is_unchecked and _may_run_out(tracer, node.body, frame):
        tracer.at = node.span
        found.append(tracer.absent())
    return choice(node.span, found) if found else Unknown(node.span)


def _may_run_out(tracer: Backward, body: Body, frame: Frame) -> bool:
    """Whether it can end without a `return` or a `raise`."""
    if _leaves(body):
        return False
    for statement in body:
        if isinstance(statement, code.Return | code.Raise | code.Jump):
            return isinstance(statement, code.Jump)
        if isinstance(statement, code.While | code.Match) and _has_break(statement):
            continue
        if isinstance(statement, code.While) and getattr(statement.test, "value", None) is True:
            return False
        taken = list(possible_bodies(tracer, statement, frame))
        if taken and not any(_may_run_out(tracer, inner, frame) for inner in taken):
            return False
    return True


def _has_break(statement: code.Stmt) -> bool:
    return any(isinstance(one, code.Jump) and one.kind == "break" for one in code.walk(statement))


def _leaves(body: Body) -> bool:
    return bool(body) and isinstance(body[-1], code.Return | code.Raise)


def _may_break(statement: code.Stmt) -> bool:
    is_switch = isinstance(statement, code.Match) and statement.is_switch
    return is_switch and code.Jump in map(type, code.walk(statement))


def _returns_early(statement: code.Stmt) -> bool:
    """As in `val x = y ?: return z`."""
    return (
        language_of(statement).semantics.returns_through_lambdas
        and "return" in statement.span.text
        and any(isinstance(node, code.Return) and not node.label for node in code.walk(statement))
    )


def possible_bodies(tracer: Backward, statement: code.Stmt, frame: Frame) -> Iterator[Body]:
    """The bodies of a compound statement that constants do not rule out; `()` for running none."""
    match statement:
        case code.If():
            for branch in statement.branches:
                taken = tracer.truth(tracer.value(branch.test, frame))
                if taken is not False:
                    yield branch.body
                if taken:
                    return
            yield statement.otherwise or ()
        case code.Match():
            subject = tracer.value(statement.subject, frame)
            for case in statement.as_tried:
                tests = (
                    tracer.operate("==", subject, tracer.value(p, frame), p) for p in case.patterns
                )
                answers = set(map(tracer.truth, tests)) or {True}
                if answers != {False}:
                    yield statement.body_from(case)
                if True in answers and case.guard is None:
                    return
            yield ()
        case code.For() | code.While():
            yield from (statement.body, statement.otherwise or ())
        case code.Try():
            yield statement.body + statement.otherwise
            yield from (handler.body for handler in statement.handlers)
            if any(isinstance(node, code.Return) for node in code.walk(*statement.final)):
                yield statement.final
        case code.With():
            yield statement.body

"""What each kind of statement does. A rule gives the statement's value, as Kotlin uses it."""

from collections.abc import Callable, Iterator
from typing import Any

from rubric_static.analysis.symbolic import methods, objects
from rubric_static.analysis.symbolic.asides import is_unknown, passed_over
from rubric_static.analysis.symbolic.assignment import assign, closure, store
from rubric_static.analysis.symbolic.case_patterns import fits
from rubric_static.analysis.symbolic.expressions import given, holds
from rubric_static.analysis.symbolic.matching import iterate, truth
from rubric_static.analysis.symbolic.operators import combine
from rubric_static.analysis.symbolic.state import ForkKind, State
from rubric_static.analysis.symbolic.subtypes import is_instance
from rubric_static.analysis.symbolic.values import Frame, Object, Table, Thrown, Type, Value
from rubric_static.facts import code
from rubric_static.graphs.symbols import External

_HANDLED = "the exception being handled"
_MOST_TURNS = 200


class Jumped(Exception):
    """A `return`, `break` or `continue`, on its way to what it leaves."""

    def __init__(self, statement: code.Return | code.Jump, value: Value = None) -> None:
        self.statement = statement
        self.value = value


def _assign(m: State, statement: code.Assign, frame: Frame) -> Value:
    if statement.value is None:
        return None
    value = m.evaluate(statement.value, frame)
    if statement.operator != "=":
        current = m.evaluate(statement.targets[0], frame)
        changes = {(list, "+="): "extend", (Table, "|="): "update"}
        if in_place := changes.get((type(current), statement.operator)):
            return m.modelled(methods.method, current, in_place, [value], {})
        value = combine(m, statement.operator[:-1], current, value)
    for target in statement.targets:
        assign(m, target, value, frame)
    return value


def _declare(m: State, statement: code.Function | code.Class, frame: Frame) -> None:
    is_python = statement.span.source.language == "python"
    if isinstance(statement, code.Class) and not is_python:
        m.give_up()
    value: Value = (
        objects.define(m, statement, frame)
        if isinstance(statement, code.Class)
        else closure(m, statement, frame)
    )
    for mark in reversed(statement.annotations if is_python else ()):
        m.at = mark.span
        decorator = m.named(mark.name, mark, frame) if mark.name else m.give_up()
        if mark.span.text.endswith(")"):
            decorator = m.call(decorator, *given(m, mark.arguments, frame))
        value = m.call(decorator, [value])
    store(m, statement.name, value, frame, statement)


def _import(m: State, statement: code.Import, frame: Frame) -> None:
    for module in m.symbols.modules_loaded_by(statement):
        m.load(module)
    source, name = m.symbols.imported_module(statement), statement.name
    if source and name and name != "*" and not m.symbols.inside(source, name):
        m.at = statement.span
        holders = m.symbols.modules_at(source)
        words = (name, "import *", "__getattr__", "globals()")
        if not holders or any(
            h.elisions or any(w in h.source.text for w in words) for h in holders
        ):
            m.give_up()
        m.throw("ImportError")


def _return(m: State, statement: code.Return, frame: Frame) -> None:
    raise Jumped(statement, m.evaluate(statement.value, frame) if statement.value else None)


def _jump(m: State, statement: code.Jump, frame: Frame) -> None:
    if statement.label:
        m.give_up()
    raise Jumped(statement)


def _raise(m: State, statement: code.Raise, frame: Frame) -> None:
    if statement.value is None:
        raise frame.fields.get(_HANDLED) or m.give_up()
    value = m.evaluate(statement.value, frame)
    if isinstance(value, Object) and (_HANDLED in frame.fields or " from " in statement.span.text):
        m.changing(value.fields).update(dict.fromkeys(objects.CAUSES, m.unknown()))
    raise Thrown(
        Object(value, m.at) if isinstance(value, Type | External) else value, statement.span
    )


def _if(m: State, statement: code.If, frame: Frame) -> Value:
    otherwise = statement.otherwise or ()
    for at, branch in enumerate(statement.branches):
        value = m.evaluate(branch.test, frame)
        m.at = branch.test.span
        if is_unknown(value):
            rest = (*branch.body, *statement.branches[at + 1 :], *otherwise)
            if passed_over(m, rest, frame, value):
                return None
        if m.mark(truth(m, value)):
            return m.execute(branch.body, frame)
    return m.execute(otherwise, frame)


def _match(m: State, statement: code.Match, frame: Frame) -> Value:
    subject = m.evaluate(statement.subject, frame)
    for case in statement.cases:
        for name in () if case.patterns else case.captures:
            assign(m, name, subject, frame)
        does_fit = not case.patterns or any(fits(m, subject, p, frame) for p in case.patterns)
        m.at = case.span
        if m.mark(does_fit) and (case.guard is None or holds(m, case.guard, frame)):
            return m.execute(case.body, frame)
    return None


def _turns(m: State, loop: code.For | code.While, frame: Frame) -> Iterator[None]:
    if isinstance(loop, code.For):
        whole = m.evaluate(loop.iterable, frame)
        if is_unknown(whole) and not loop.otherwise and passed_over(m, [loop], frame, whole):
            return
        for item in iterate(m, whole):
            assign(m, loop.target, item, frame)
            yield None
        return
    for turn in range(_MOST_TURNS):
        if not ((loop.tests_last and not turn) or holds(m, loop.test, frame)):
            return
        yield None
    m.give_up()


def _loop(m: State, loop: code.For | code.While, frame: Frame) -> None:
    for _ in _turns(m, loop, frame):
        try:
            m.execute(loop.body, frame)
        except Jumped as jumped:
            if not isinstance(jumped.statement, code.Jump):
                raise
            if jumped.statement.kind == "break":
                return
    m.execute(loop.otherwise or (), frame)


def _try(m: State, statement: code.Try, frame: Frame) -> Value:
    try:
        value = _attempt(m, statement, frame)
    except (Thrown, Jumped):
        m.execute(statement.final, frame)
        raise
    m.execute(statement.final, frame)
    return value


def _attempt(m: State, statement: code.Try, frame: Frame) -> Value:
    risks_before, jumped, value = len(m.path.risks), None, None
    try:
        value = m.execute(statement.body, frame)
    except Jumped as leaving:
        jumped = leaving
    except Thrown as thrown:
        for handler in statement.handlers:
            types = tuple(m.evaluate(written, frame) for written in handler.types)
            if not types or is_instance(m, thrown.value, types):
                return _handle(m, handler, thrown, frame)
        raise
    risks = m.path.risks[risks_before:] if statement.handlers else []
    if risks and not (_only_reports(statement) and passed_over(m, [statement], frame, None)):
        kind: ForkKind = "doubt" if "doubt" in dict(risks) else "open"
        for handler in statement.handlers:
            m.at = handler.span
            if m.ask(kind, (handler, len(m.path.risks)), cause := m.unknown()):
                return _handle(m, handler, Thrown(cause, handler.span), frame)
    if jumped:
        raise jumped
    return m.execute(statement.otherwise, frame) if statement.otherwise else value


def _only_reports(statement: code.Try) -> bool:
    """Its handlers put no value in place of the one that failed."""
    return all(isinstance(step, code.Evaluate) for one in statement.handlers for step in one.body)


def _handle(m: State, handler: code.Handler, thrown: Thrown, frame: Frame) -> Value:
    frame.fields[_HANDLED] = thrown
    if handler.target:
        assign(m, handler.target, thrown.value, frame)
    return m.execute(handler.body, frame)


def _with(m: State, statement: code.With, frame: Frame) -> None:
    managers = [m.execute((item,), frame) for item in statement.items]
    suppressed = tuple(
        manager.fields["types"] if manager.cls == External("suppress") else m.give_up()
        for manager in managers
        if isinstance(manager, Object)
    )
    try:
        m.execute(statement.body, frame)
    except Thrown as thrown:
        if not is_instance(m, thrown.value, suppressed):
            raise


RULES: dict[type[code.Stmt], Callable[[State, Any, Frame], Value]] = {
    code.Assign: _assign,
    code.Class: _declare,
    code.Evaluate: lambda m, statement, frame: m.evaluate(statement.value, frame),
    code.For: _loop,
    code.Function: _declare,
    code.If: _if,
    code.Import: _import,
    code.Jump: _jump,
    code.Match: _match,
    code.Raise: _raise,
    code.Return: _return,
    code.Try: _try,
    code.While: _loop,
    code.With: _with,
}

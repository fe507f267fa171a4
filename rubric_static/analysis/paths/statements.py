"""What each kind of statement does. A rule gives the statement's value, as a lambda's last has."""

from rubric_static.analysis.comparisons import iterate
from rubric_static.analysis.library.mappings import fill
from rubric_static.analysis.operators import operate
from rubric_static.analysis.paths import classes, exceptions, loops, names
from rubric_static.analysis.paths.assignment import assign, fits
from rubric_static.analysis.paths.call_sites import arguments
from rubric_static.analysis.paths.conditions import test
from rubric_static.analysis.paths.functions import closure
from rubric_static.analysis.paths.state import Jumped, State, Step
from rubric_static.analysis.values import Frame, Items, Table, Unknown, Value
from rubric_static.facts import code
from rubric_static.languages import language_of


def _assign(state: State, statement: code.Assign, frame: Frame) -> Value:
    if statement.value is None and not statement.declares:
        return state.absent()
    if statement.operator == "=":
        value = state.evaluate(statement.value, frame) if statement.value else state.absent()
    else:
        value = _updated(state, statement, frame)
    while statement.hoisted and frame.parent and frame.parent.scope is frame.scope:
        frame = frame.parent
    return state.apart((value,), _store, state, statement, value, frame)


def _store(state: State, statement: code.Assign, value: Value, frame: Frame) -> Value:
    for target in statement.targets:
        assign(state, target, value, frame, statement.declares)
    return value


def _updated(state: State, statement: code.Assign, frame: Frame) -> Value:
    assert statement.value is not None
    symbol, target = statement.operator[:-1], statement.targets[0]
    if symbol in ("and", "or", "&&", "||", "??"):
        logical = {"&&": "and", "||": "or"}.get(symbol, symbol)
        return state.evaluate(
            code.Operation(statement.span, logical, (target, statement.value)), frame
        )
    current = state.settle(state.evaluate(target, frame))
    value = state.evaluate(statement.value, frame)
    state.at = statement.span
    if isinstance(current, Table) and symbol == "|":
        fill(state, current, value)
        return current
    result = operate(state, symbol, [current, value])
    if type(current) is Unknown and isinstance(value, Items | Table):
        state.write_through(current, [value])
    if not isinstance(current, Items | Table) or current.kind == "tuple":
        return result
    if not state.semantics.changes_give_null or not isinstance(current, Items):
        # Whether the collection itself changes depends on its declared type.
        state.clobber(current)
        return result
    state.splice(current, 0, list(iterate(state, result)))
    return current


def _declare(state: State, statement: code.Function | code.Class, frame: Frame) -> Value:
    if isinstance(statement, code.Class):
        value = classes.define(state, statement, frame)
    else:
        value = closure(state, statement, frame)
    for mark in reversed(statement.annotations if state.semantics.runs_class_bodies else ()):
        state.at = mark.span
        if not mark.name:
            decorator = state.evaluate(mark.arguments[0].value, frame)
        else:
            decorator = state.named(mark.name, mark, frame)
        if mark.name and mark.is_call:
            decorator = state.call(decorator, *arguments(state, mark.arguments, frame))
        state.at = mark.span
        value = state.call(decorator, [value])
    is_a_type = getattr(statement, "kind", "") in language_of(statement).classes.erased
    if not getattr(statement, "owner", None) and not (is_a_type and statement.name in frame.fields):
        state.write(frame, statement.name, value)
    return value


def _return(state: State, statement: code.Return, frame: Frame) -> Value:
    value = state.evaluate(statement.value, frame) if statement.value else state.absent()
    while frame.parent and (
        frame.parent.scope is frame.scope or _is_passed(state, statement, frame)
    ):
        if frame.scope and isinstance(frame.scope.node, code.Class):
            break
        frame = frame.parent
    raise Jumped("return", value, frame)


def _is_passed(state: State, statement: code.Return, frame: Frame) -> bool:
    """Whether a `return` goes on through this lambda."""
    node = frame.scope and frame.scope.node
    if not (isinstance(node, code.Lambda) and state.semantics.returns_through_lambdas):
        return False
    if statement.label:
        call = state.symbols.scopes.enclosing(node, code.Call)
        return call is not None and call.name != statement.label
    return node.span.source.text.startswith("{", node.span.start)


def _jump(state: State, statement: code.Jump, frame: Frame) -> Value:
    raise Jumped(f"{statement.kind}@" if statement.label else statement.kind, state.absent())


def _if(state: State, statement: code.If, frame: Frame) -> Value:
    for branch in statement.branches:
        if test(state, branch.test, frame):
            return state.block(branch.body, frame)
    return state.block(statement.otherwise or (), frame)


def _match(state: State, statement: code.Match, frame: Frame) -> Value:
    subject = state.evaluate(statement.subject, frame)
    for case in statement.as_tried:
        does_fit = not case.patterns or any(fits(state, subject, p, frame) for p in case.patterns)
        for name in case.captures if not (case.patterns and state.semantics.patterns_bind) else ():
            assign(state, name, subject, frame, declares=True)
        state.at = case.span
        if state.mark(does_fit) and (case.guard is None or test(state, case.guard, frame)):
            try:
                return state.block(statement.body_from(case), frame)
            except Jumped as jumped:
                if jumped.kind != "break" or not statement.is_switch:
                    raise
                break
    return state.absent()


RULES: dict[type[code.Stmt], Step] = {
    code.Assign: _assign,
    code.Class: _declare,
    code.Evaluate: lambda state, statement, frame: state.evaluate(statement.value, frame),
    code.Export: names.export,
    code.For: loops.over_items,
    code.Function: _declare,
    code.If: _if,
    code.Import: names.bind_import,
    code.Jump: _jump,
    code.Match: _match,
    code.Raise: exceptions.throw,
    code.Return: _return,
    code.Try: exceptions.attempt,
    code.While: loops.while_true,
    code.With: exceptions.within,
}

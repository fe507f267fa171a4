"""Calls of the submission's own functions."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rubric_static.analysis import inputs
from rubric_static.analysis.driver import SPREAD, Abrupt, Keywords
from rubric_static.analysis.paths.slicing import outside_slice
from rubric_static.analysis.paths.state import Event, Jumped, State
from rubric_static.analysis.tables import copied, gathered, table_of
from rubric_static.analysis.values import (
    Code,
    Frame,
    Input,
    Instance,
    Items,
    Known,
    Native,
    Undefined,
    Unknown,
    Value,
    is_spread,
)
from rubric_static.facts import code
from rubric_static.graphs.binding import takes
from rubric_static.graphs.gaps import elisions
from rubric_static.graphs.scopes import scopes
from rubric_static.languages.semantics import ANY_ERROR
from rubric_static.workspace import Workspace, per_workspace

YIELD = "<yield>"
REMEMBERS = "<remembers>"
_DEEPEST_CALL = 24
_DEEPEST_RECURSION: dict[type, int] = {Unknown: 2, Input: 3}
_DEEPEST_COPY = 5


def closure(state: State, node: code.Function | code.Lambda, frame: Frame) -> Code:
    own = Frame()
    if state.semantics.runs_class_bodies:
        own.fields = {p: state.evaluate(p.default, frame) for p in node.parameters if p.default}
        if frame.scope and isinstance(frame.scope.node, code.Class) and frame.parent:
            frame = frame.parent
    return Code(node.span, node, frame, own=own)


def accepts(function: Code, values: Sequence[Value]) -> bool:
    """By the number of arguments. Only the types of constants are looked at."""
    parameters, given = function.node.parameters, len(values)
    most = given if any(p.kind == "variadic" for p in parameters) else len(parameters)
    least = sum(p.kind == "plain" and not p.default for p in parameters)
    pairs = zip(parameters, values, strict=False)
    return least <= given <= most and all(takes(p, v.value) for p, v in pairs if type(v) is Known)


def variants_of(function: Code) -> list[Code]:
    found = function.own and function.own.fields.get("<overloads>")
    return list(found.data) if isinstance(found, Native) else [function]


def overloaded(state: State, variants: Sequence[Code], values: Sequence[Value]) -> Code:
    *first, last = [one for one in variants if accepts(one, values)] or variants
    return next((one for one in first if state.guess(state.unknown())), last)


def invoke(state: State, callee: Code, arguments: Sequence[Value], keywords: Keywords) -> Value:
    given = [*arguments, *keywords.values()]
    if len(variants := variants_of(callee)) > 1:
        callee = replace(overloaded(state, variants, given), receiver=callee.receiver)
    node, site = callee.node, state.at
    assert not isinstance(node, code.Class)
    if len(state.active) >= _DEEPEST_CALL or (
        node in state.active and _recurses_blindly(state, callee, given)
    ):
        return state.unknown(*given)
    if gap := _gaps(state.workspace).get(node):
        state.clobber(*given, *filter(None, [callee.receiver]))
        state.may_raise(ANY_ERROR)
        return gap
    if not given and callee.own and REMEMBERS in callee.own.fields:
        return _remembered(state, callee, callee.own)
    frame = bind(state, callee, arguments, keywords)
    if node in _generators(state.workspace):
        return _generator(state, node, frame, callee.form)
    if state.script is None or isinstance(node, code.Lambda):
        return _run(state, node, frame)
    event = _event(state, callee, arguments, keywords)
    first_mark = len(state.path.marks)
    try:
        event.result = result = _run(state, node, frame)
        event.result = copied(state, result, 2)
        return result
    except Abrupt as abrupt:
        event.result = abrupt
        raise
    finally:
        event.marks, state.at = slice(first_mark, len(state.path.marks)), site


def _remembered(state: State, callee: Code, own: Frame) -> Value:
    """A cached function without arguments gives the same object each time."""
    key = (REMEMBERS, callee.receiver)
    if key not in own.fields:
        assert not isinstance(callee.node, code.Class)
        state.write(own, key, _run(state, callee.node, bind(state, callee, [], {})))
    return own.fields[key]


def _recurses_blindly(state: State, callee: Code, given: Sequence[Value]) -> bool:
    """Nothing that it is given can be seen to end the recursion, as a chain of objects would."""
    first, depth = state.entered.get(callee.node), state.active.count(callee.node)
    if first and isinstance(callee.receiver, Instance) and callee.receiver != first.receiver:
        return False
    return any(depth >= _DEEPEST_RECURSION.get(type(value), _DEEPEST_CALL) for value in given)


def _event(state: State, callee: Code, arguments: Sequence[Value], keywords: Keywords) -> Event:
    assert isinstance(callee.node, code.Function)
    names = [p.name for p in callee.node.parameters if p.kind in ("plain", "variadic")]
    names = names[callee.receiver is not None :] or names or [""]
    names = [*(names + names[-1:] * len(arguments))[: len(arguments)], *keywords]
    values = [copied(state, value, _DEEPEST_COPY) for value in (*arguments, *keywords.values())]
    state.note(event := Event(state.at, values, callee.node, names))
    return event


def _run(state: State, node: code.Function | code.Lambda, frame: Frame) -> Value:
    site = state.at
    if node not in state.entered:
        state.entered[node] = frame
        if state.script is None and isinstance(node, code.Function) and node not in state.sliced:
            state.sliced.add(node)
            state.skipped.update(outside_slice(state.workspace, node, state.watched))
    state.active.append(node)
    try:
        return state.joining(_body, node, frame, is_boundary=True)
    finally:
        state.active.pop()
        state.at = site


def _body(state: State, node: code.Function | code.Lambda, frame: Frame) -> Value:
    try:
        last = state.execute(node.body, frame)
    except Jumped as jumped:
        if jumped.call is not frame:
            raise
        return jumped.value
    return last if isinstance(node, code.Lambda) else state.absent()


def _generator(state: State, node: code.Function | code.Lambda, frame: Frame, form: str) -> Value:
    def run(on_yield: Callable[[Value], Value]) -> Value:
        frame.fields[YIELD] = Native(node.span, "function", lambda given, _: on_yield(given[0]))
        return _run(state, node, frame)

    def items() -> Sequence[Value]:
        found = Items(node.span, [])

        def keep(item: Value) -> Value:
            state.splice(found, len(found.items), [item])
            return state.absent()

        run(keep)
        return found.items

    return (
        Native(state.at, "context", run) if form == "context" else Native(state.at, "lazy", items)
    )


def bind(state: State, callee: Code, arguments: Sequence[Value], keywords: Keywords) -> Frame:
    """The frame of a call, with its parameters filled."""
    node, semantics = callee.node, state.semantics
    scope = state.symbols.scopes.inside.get(node, callee.frame.scope)
    frame = Frame({}, callee.receiver, scope, callee.frame)
    rest, named = list(reversed(arguments)), dict(keywords)
    others = named.pop(SPREAD, None)
    if callee.receiver and semantics.runs_class_bodies:
        rest.append(callee.receiver)
    if rest and not node.parameters and scope and (it := scope.language.lambdas.parameter):
        frame.fields[it] = rest.pop()
    for parameter in node.parameters:
        name = parameter.name
        value: Value | None = None
        if parameter.kind == "variadic":
            value, rest = gathered(state, parameter, rest[::-1], "tuple"), []
        elif parameter.kind == "keywords" and SPREAD + name in named:
            value = named.pop(SPREAD + name)
        elif parameter.kind == "keywords":
            pairs = [(Known(parameter.span, key), item) for key, item in named.items()]
            value, named = state.unknown(others) if others else table_of(state, pairs), {}
        elif rest and parameter.kind == "plain":
            value = state.unknown(rest[-1]) if is_spread(rest[-1]) else rest.pop()
        elif name in named:
            value = named.pop(name)
        elif others:
            value = from_spread(state, others, name)
        if parameter.default and (value is None or isinstance(value, Undefined)):
            value = callee.own.fields.get(parameter) if callee.own else None
            value = value or state.evaluate(parameter.default, frame)
        frame.fields[name] = value or (
            state.fail("type") if semantics.checks_arity else state.absent()
        )
    if (named or (rest and not is_spread(rest[-1]))) and semantics.checks_arity:
        state.fail("type")
    return frame


def from_spread(state: State, mapping: Value, name: str) -> Value:
    if isinstance(mapping, Input):
        return inputs.part(state, mapping, name, name)
    return state.unknown(mapping)


@per_workspace
def _generators(workspace: Workspace) -> set[code.Function | None]:
    index = scopes(workspace)
    yields = (node for node in index.all(code.Operation) if node.operator.startswith("yield"))
    return {index.enclosing(node, code.Function) for node in yields}


@per_workspace
def _gaps(workspace: Workspace) -> dict[object, Unknown]:
    """The functions that are not shown in full. In a real file, a comment hides nothing."""
    return {
        owner: Unknown(span, f"code is left out at {span}")
        for owner, spans in elisions(workspace).items()
        for span in spans
        if span.source.fenced or span.text == "..."
    }

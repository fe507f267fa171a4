"""Raising and catching, and what an operation that is not known in full may raise."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from rubric_static.analysis.comparisons import decided, holds
from rubric_static.analysis.driver import IF_EXPECTED, Thrown
from rubric_static.analysis.forks import Guesses, Question
from rubric_static.analysis.inputs import CLASS
from rubric_static.analysis.paths.assignment import assign
from rubric_static.analysis.paths.state import Guard, Jumped, State
from rubric_static.analysis.paths.subtypes import class_of, is_instance, is_subclass
from rubric_static.analysis.values import (
    Code,
    Frame,
    Input,
    Instance,
    Items,
    Native,
    Symbol,
    Unknown,
    Value,
)
from rubric_static.facts import code
from rubric_static.languages.semantics import ANY_ERROR

_HANDLED = "<handled>"


def may_raise(state: State, names: Sequence[str], given: Input | None, parses: bool) -> None:
    """Also follows the way into each handler that could catch it. With none, it is not raised."""
    site = state.at
    for guard in reversed(state.guards):
        if given is None and site in guard.asked:
            continue
        guard.asked.add(site)
        for cls in guard.classes():
            state.at = site
            if (error := _caught(state, names, cls)) is None:
                continue
            if given is None:
                is_raised = guard.guesses.next(site, state.unknown())
            elif parses:
                is_raised = not state.path.ask("flag", site, Question(given, "parses"))
            elif guard.has_met_misfit and _is_misfit(state, names) and _is_net(state, cls):
                continue  # One input of the wrong form stands for all that a net would catch.
            else:
                guard.has_met_misfit |= _is_misfit(state, names)
                is_raised = state.path.ask("open", site, Question(given, "lacks"))
            if is_raised:
                raise Thrown(error, site)


def _is_misfit(state: State, names: Sequence[str]) -> bool:
    return names[0] in (state.semantics.errors.get("member"), state.semantics.errors.get("type"))


def _is_net(state: State, cls: Value) -> bool:
    """Whether a handler for the class catches every error."""
    root = Symbol(state.at, state.semantics.class_names.get("exception", ""))
    return bool(is_subclass(state, root, cls))


def _caught(state: State, names: Sequence[str], cls: Value) -> Value | None:
    """An exception of one of those classes that a handler for `cls` would catch."""
    for name in names:
        if name == IF_EXPECTED:
            if not isinstance(cls, Symbol) or _is_net(state, cls):
                continue
            name = ANY_ERROR
        raised = cls if name == ANY_ERROR else Symbol(state.at, name)
        if name == ANY_ERROR and isinstance(cls, Symbol):
            # An interrupt or an exit is no error.
            root = Symbol(state.at, state.semantics.class_names.get("exception", ""))
            if is_subclass(state, cls, root) is False and is_subclass(state, root, cls) is False:
                continue
        elif name != ANY_ERROR and is_subclass(state, raised, cls) is False:
            if not is_subclass(state, cls, raised):
                continue
            raised = cls
        label = getattr(raised.node if isinstance(raised, Code) else raised, "name", "an exception")
        return Native(state.at, "exception", (label, None), {CLASS: raised})
    return None


def guarded(state: State, classes: Callable[[], list[Value]], step: Callable[[], Value]) -> Value:
    # What a script guards against is not what it sets out to show.
    if state.at.source is state.script:
        return step()
    state.guesses = state.guesses or Guesses()
    state.guards.append(Guard(cache(classes), state.guesses))
    try:
        return step()
    finally:
        state.guards.pop()


def throw(state: State, statement: code.Raise, frame: Frame) -> Value:
    handled = _handled(frame)
    if statement.value is None:
        raise Thrown(handled or state.unknown(), statement.span)
    value = state.settle(state.evaluate(statement.value, frame))
    if isinstance(value, Code | Symbol):
        value = state.call(value, [])
    special = state.semantics.special_methods
    if isinstance(value, Instance | Native) and "cause" in special:
        if handled and handled is not value:
            state.write(value, special["context"], handled)
        # The front end reports the cause as a statement of its own, just before this one.
        parent = state.symbols.scopes.parent.get(statement)
        for other in code.children(parent) if parent else ():
            if isinstance(other, code.Evaluate) and statement.span.contains(other.span):
                state.write(value, special["cause"], state.evaluate(other.value, frame))
    raise Thrown(value, statement.span)


def _handled(frame: Frame | None) -> Value | None:
    while frame and _HANDLED not in frame.fields:
        frame = frame.parent
    return frame.fields[_HANDLED] if frame else None


def attempt(state: State, statement: code.Try, frame: Frame) -> Value:
    try:
        value = _with_handlers(state, statement, frame)
    except (Thrown, Jumped):
        state.execute(statement.final, frame)
        raise
    state.execute(statement.final, frame)
    return value


def _with_handlers(state: State, statement: code.Try, frame: Frame) -> Value:
    # A handler that only passes the exception on changes nothing, unless another waits for it.
    is_outermost = not state.guards
    ending = [h for h in statement.handlers if not (is_outermost and _passes_on(h))]
    body = partial(state.block, statement.body, frame)
    try:
        value = (
            guarded(state, lambda: [c for h in ending for c in _classes(state, h, frame)], body)
            if ending
            else body()
        )
    except Thrown as thrown:
        for handler in statement.handlers:
            classes = Items(handler.span, _classes(state, handler, frame))
            if not handler.types or decided(
                state, is_instance(state, thrown.value, classes), thrown.value
            ):
                return _handle(state, handler, thrown, frame)
        raise
    return state.execute(statement.otherwise, frame) if statement.otherwise else value


def _passes_on(handler: code.Handler) -> bool:
    return (
        bool(handler.body)
        and isinstance(handler.body[-1], code.Raise)
        and not any(isinstance(statement, code.If) for statement in handler.body)
    )


def _classes(state: State, handler: code.Handler, frame: Frame) -> list[Value]:
    values = [state.evaluate(written, frame) for written in handler.types]
    flat = [c for value in values for c in (value.items if isinstance(value, Items) else (value,))]
    return flat or [Symbol(handler.span, state.semantics.class_names.get("exception", ""))]


def _handle(state: State, handler: code.Handler, thrown: Thrown, frame: Frame) -> Value:
    earlier = frame.fields.get(_HANDLED)
    frame.fields[_HANDLED] = thrown.value
    try:
        if handler.target:
            assign(state, handler.target, thrown.value, frame, declares=True)
        return state.block(handler.body, frame)
    finally:
        frame.fields.pop(_HANDLED, None)
        frame.fields.update({_HANDLED: earlier} if earlier else {})


def within(state: State, statement: code.With, frame: Frame, entered: int = 0) -> Value:
    if entered == len(statement.items):
        return state.block(statement.body, frame)
    item = statement.items[entered]
    if not isinstance(item, code.Assign | code.Evaluate) or item.value is None:
        return within(state, statement, frame, entered + 1)
    manager = state.settle(state.evaluate(item.value, frame))

    def inside(value: Value) -> Value:
        if isinstance(item, code.Assign):
            assign(state, item.targets[0], value, frame, item.declares)
        return within(state, statement, frame, entered + 1)

    state.at = item.span
    if isinstance(manager, Native) and manager.kind == "context":
        return _around_yield(state, manager, inside)
    classes: list[Value] = [Symbol(item.span, state.semantics.class_names.get("exception", ""))]
    leave, enter = state.special(manager, "exit"), state.special(manager, "enter")
    if isinstance(manager, Native) and manager.kind == "suppress":
        classes, leave = manager.data, manager.fields["exit"]
    elif (
        type(manager) is Unknown
        and not manager.origin
        and "exit" in state.semantics.special_methods
    ):
        leave = Native(item.span, "function", lambda given, _: _swallows(state, manager, given[1]))
    body = partial(inside, state.call(enter, []) if enter else manager)
    return _leaving(state, leave, classes, body) if leave else body()


def _swallows(state: State, manager: Value, error: Value) -> Value:
    """An opaque manager may. A supposed exception that nothing would catch is not raised at all."""
    is_supposed = isinstance(error, Native) and CLASS in error.fields
    return state.boolean(True) if is_supposed and not state.guards else manager


def _leaving(state: State, leave: Value, classes: list[Value], body: Callable[[], Value]) -> Value:
    nothing = [state.absent()] * 3
    try:
        value = guarded(state, lambda: classes, body)
    except Thrown as thrown:
        given = [class_of(state, thrown.value), thrown.value, state.unknown()]
        if holds(state, state.call(leave, given)):
            return state.absent()
        raise
    except Jumped:
        state.call(leave, nothing)
        raise
    state.call(leave, nothing)
    return value


def _around_yield(state: State, manager: Native, inside: Callable[[Value], Value]) -> Value:
    """A generator as a context manager: the block runs where it yields, and jumps once it ends."""
    jumps = Frame()

    def block(value: Value) -> Value:
        try:
            return inside(value)
        except Jumped as jumped:
            held = Native(value.span, "jump", (jumped.kind, jumped.value, jumped.call))
            state.write(jumps, "jump", held)
            return value

    jumps.fields["jump"] = state.absent()
    manager.data(block)
    if isinstance(jump := state.settle(jumps.fields["jump"]), Native):
        raise Jumped(*jump.data)
    return state.absent()

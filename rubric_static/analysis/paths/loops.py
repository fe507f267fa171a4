"""Loops: turn by turn where the turns are known, and to a fixed point where they are not."""

from collections.abc import Callable
from functools import partial

from rubric_static.analysis.comparisons import iterate, truth
from rubric_static.analysis.paths.assignment import assign
from rubric_static.analysis.paths.conditions import test
from rubric_static.analysis.paths.state import Endless, Jumped, State
from rubric_static.analysis.values import Choice, Frame, Unknown, Value, is_spread
from rubric_static.facts import code

_MOST_TURNS = 200
_MOST_GUESSED_TURNS = 3


def _turn(state: State, loop: code.For | code.While, frame: Frame, item: Value | None) -> Value:
    if isinstance(loop, code.For) and item:
        if frame.scope and frame.scope.language.scoping.locals != "function":
            frame = Frame(scope=frame.scope, parent=frame)
            assign(state, loop.target, item, frame, declares=True)
        else:
            assign(state, loop.target, item, frame)
    try:
        state.block(loop.body, frame)
    except Jumped as jumped:
        if _meant(state, jumped, loop) != "continue":
            raise
    if isinstance(loop, code.While):
        state.execute(loop.step, frame)
    return state.absent()


def _meant(state: State, jumped: Jumped, loop: code.For | code.While) -> str:
    """The kind of a jump that is for this loop. Loops carry no labels, so a label may mean any."""
    if jumped.kind.endswith("@"):
        around = (type(node) for node in state.symbols.scopes.ancestors(loop))
        if {code.For, code.While}.isdisjoint(around) or state.guess(Unknown(loop.span)):
            jumped.kind = jumped.kind[:-1]
    return jumped.kind


def _any_turns(
    state: State, turn: Callable[[], Value], loop: code.For | code.While, cause: Value
) -> bool:
    """Takes turns until nothing more can change. Gives whether one of them may `break`."""
    breaks = []

    def step() -> Value:
        try:
            return turn()
        except Jumped as jumped:
            if _meant(state, jumped, loop) != "break":
                raise
            breaks.append(jumped)
            return state.absent()

    state.repeatedly(step, cause)
    return bool(breaks)


def over_items(state: State, loop: code.For, frame: Frame) -> Value:
    # A loop that would use up the budget costs only what it writes.
    limit = state.steps * 2 // 3
    for item in iterate(state, state.evaluate(loop.iterable, frame)):
        is_long = state.steps < limit
        if is_long or is_spread(item):
            cause = Unknown(loop.iterable.span) if is_long else state.unknown(item)
            may_break = _any_turns(state, partial(_turn, state, loop, frame, cause), loop, cause)
            if may_break and loop.otherwise and state.guess(cause):
                return state.absent()
            if is_long:
                break
        elif not _completes(state, loop, frame, item):
            return state.absent()
    return state.execute(loop.otherwise or (), frame)


def _completes(state: State, loop: code.For | code.While, frame: Frame, item: Value | None) -> bool:
    try:
        state.joining(partial(_turn, item=item), loop, frame, is_boundary=True)
    except Jumped as jumped:
        if _meant(state, jumped, loop) != "break":
            raise
        return False
    return True


def while_true(state: State, loop: code.While, frame: Frame) -> Value:
    cause: Value = Unknown(loop.span)
    divergences = state.divergences
    for turn in range(_MOST_TURNS):
        if turn or not loop.tests_last:
            value = state.evaluate(loop.test, frame)
            state.at = loop.test.span
            answer = None if isinstance(value, Choice) else truth(state, value)
            if answer is None:
                cause = state.unknown(value)
                break
            if not answer:
                return state.execute(loop.otherwise or (), frame)
        if not _completes(state, loop, frame, None):
            return state.absent()
        if turn >= _MOST_GUESSED_TURNS and state.divergences > divergences:
            break

    def maybe() -> Value:
        return _turn(state, loop, frame, None) if test(state, loop.test, frame) else state.absent()

    may_break = _any_turns(state, maybe, loop, cause)
    if isinstance(loop.test, code.Constant) and not may_break:
        raise Endless
    is_left = may_break and loop.otherwise and state.guess(cause)
    return state.execute(() if is_left else loop.otherwise or (), frame)

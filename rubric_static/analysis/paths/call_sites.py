"""Works out what a call or a member access refers to, and what is passed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rubric_static.analysis import texts
from rubric_static.analysis.comparisons import decided, is_null, iterate
from rubric_static.analysis.driver import SPREAD
from rubric_static.analysis.library.effects import call_method, method_effect
from rubric_static.analysis.library.mappings import pairs_of
from rubric_static.analysis.paths import members, methods, names
from rubric_static.analysis.paths.state import State
from rubric_static.analysis.values import (
    Choice,
    Code,
    Frame,
    Input,
    Symbol,
    Table,
    Unknown,
    Value,
    any_number_of,
)
from rubric_static.facts import code


def _receiver(frame: Frame | None) -> Value | None:
    while frame and frame.receiver is None:
        frame = frame.parent
    return frame.receiver if frame else None


def _inherited(state: State, expr: code.Expr, name: str, frame: Frame) -> Value | None:
    """The base class's member, if the expression is `super` or `super(...)`."""
    written = expr.callee if type(expr) is code.Call else expr
    if type(written) is not code.Name or written.name != "super":
        return None
    owner, receiver = state.symbols.scopes.enclosing(expr, code.Class), _receiver(frame)
    if receiver is None and owner:
        receiver = state.class_value(owner)
    return (
        members.inherited(state, receiver, owner, name) if owner and receiver else state.unknown()
    )


def _owner(state: State, expr: code.Attribute, target: Value) -> Value | None:
    """What stands before the dot, or None where `?.` stops."""
    owner = state.settle(target)
    state.at = expr.span
    if not expr.null_safe or type(owner) is Input:
        return owner
    # A member of an opaque value may be null in any case.
    if isinstance(owner, Unknown | Symbol) and not state.symbols.scopes.is_callee(expr):
        return owner
    return None if decided(state, is_null(state, owner), owner) else owner


def attribute(state: State, expr: code.Attribute, frame: Frame) -> Value:
    if found := _inherited(state, expr.target, expr.name, frame):
        return found
    target = state.evaluate(expr.target, frame)
    if type(target) is Choice or expr.null_safe:
        return state.apart((target,), _member, state, expr, target)
    state.at = expr.span
    return state.attribute(target, expr.name)


def _member(state: State, expr: code.Attribute, target: Value) -> Value:
    owner = _owner(state, expr, target)
    return state.attribute(owner, expr.name) if owner else state.absent()


def arguments(
    state: State, written: Sequence[code.Argument], frame: Frame
) -> tuple[list[Value], dict[str, Value]]:
    given: list[Value] = []
    keywords: dict[str, Value] = {}
    for argument in written:
        expr = argument.value
        if argument.name:
            keywords[argument.name] = state.evaluate(expr, frame)
        elif type(expr) is code.Spread and expr.keywords:
            spread = state.evaluate(expr.value, frame)
            for key, value in pairs_of(state, spread):
                name = texts.text_of(key)
                keywords[SPREAD if name is None else name] = spread if name is None else value
        elif type(expr) is code.Spread or type(expr) is code.Elided:
            given += items_of(state, (expr,), frame)
        else:
            given.append(state.evaluate(expr, frame))
    return given, keywords


def call(state: State, expr: code.Call, frame: Frame) -> Value:
    if frame.scope and frame.scope.language.scoping.functions_apart and not _is_on_super(expr):
        return _call_apart(state, expr, frame)
    callee, owner = expr.callee, None
    function: Value | None
    if type(callee) is not code.Attribute:
        constructor = frame.scope.language.classes.constructor if frame.scope else ""
        function = _inherited(state, callee, constructor, frame) or state.evaluate(callee, frame)
        if isinstance(function, Symbol) and "." not in function.name and (this := _receiver(frame)):
            is_implicit = frame.scope and frame.scope.language.scoping.implicit_receiver
            owner = this if is_implicit and method_effect(state, this, function.name) else None
    elif (function := _inherited(state, callee.target, callee.name, frame)) is None:
        if (owner := _owner(state, callee, state.evaluate(callee.target, frame))) is None:
            return state.absent()
        function = _method(state, owner, expr, frame)
        owner = None if function else owner
    given, keywords = arguments(state, expr.arguments, frame)
    state.at = expr.span
    if owner or function is None:
        owner = owner or state.unknown()
        return state.apart(given, call_method, state, owner, expr.name, given, keywords)
    if isinstance(function, Code) and not isinstance(function.node, code.Lambda):
        node = function.node
        if expr.arguments and expr.arguments[-1].trailing and len(given) < len(node.parameters):
            keywords[node.parameters[-1].name] = given.pop()
        is_waiting = "async" in node.modifiers and state.semantics.coroutines_wait
        if is_waiting and isinstance(state.symbols.scopes.parent.get(expr), code.Evaluate):
            state.unmodelled.append(expr.span)
            return Unknown(expr.span, f"the coroutine at {expr.span} is never awaited")
        if getattr(node, "receiver", None) and not function.receiver:
            function = replace(function, receiver=_receiver(frame))
    result = state.apart(given, state.call, function, given, keywords)
    is_async = isinstance(function, Code) and "async" in getattr(function.node, "modifiers", ())
    if is_async and not _is_left_to_await(state, expr):
        cause = f"`{expr.span.excerpt(40)}` at {expr.span} is not awaited"
        return Unknown(expr.span, cause, parts=(result,), may_alias=True, depends_on_input=True)
    return result


def _is_left_to_await(state: State, call: code.Call) -> bool:
    """It is awaited, or returned or handed to what may do so. Else it is used as its result."""
    user = state.symbols.scopes.parent.get(call)
    if isinstance(user, code.Operation):
        return user.operator == "await"
    takers = code.Return | code.Evaluate | code.Argument | code.Collection | code.Comprehension
    return isinstance(user, takers)


def _is_on_super(expr: code.Call) -> bool:
    written = expr.receiver or expr.callee
    return type(written) is code.Name and written.name == "super"


def _call_apart(state: State, expr: code.Call, frame: Frame) -> Value:
    owner = state.settle(state.evaluate(expr.receiver, frame)) if expr.receiver else None
    given = arguments(state, expr.arguments, frame)[0]
    state.at = expr.span
    if owner is None:
        return methods.call_bare(state, expr, given, frame)
    return methods.call_on(state, owner, expr.name, given)


def _method(state: State, owner: Value, call: code.Call, frame: Frame) -> Value | None:
    """What is called, unless it is a library's method."""
    if found := members.declared(state, owner, call.name):
        is_unbound = (
            isinstance(owner, Table) and isinstance(found, Code) and not _receiver(found.frame)
        )
        return replace(found, receiver=owner) if is_unbound and isinstance(found, Code) else found
    if not state.semantics.runs_top_level and state.calls.extensions(call.name, call):
        extension = names.variable(state, call.name, call, frame)
        return replace(extension, receiver=owner) if isinstance(extension, Code) else extension
    is_module = isinstance(owner, Symbol) or getattr(owner, "kind", "") == "module"
    is_general = (
        is_module and method_effect(state, owner, call.name) and not state.semantics.runs_top_level
    )
    if is_general or (
        not is_module and (isinstance(owner, Unknown) or method_effect(state, owner, call.name))
    ):
        return None
    found = state.attribute(owner, call.name)
    return None if type(found) is Unknown and not is_module else found


def items_of(state: State, items: Sequence[code.Expr], frame: Frame) -> Iterator[Value]:
    for item in items:
        if type(item) is code.Spread:
            spread = state.evaluate(item.value, frame)
            yield from iterate(state, spread)
        else:
            value = state.evaluate(item, frame)
            yield any_number_of(value) if type(item) is code.Elided else value

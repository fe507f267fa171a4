"""Calls in a language where a method may have overloads, and the name of a field."""

from collections.abc import Sequence
from dataclasses import replace

from rubric_static.analysis.comparisons import iterate
from rubric_static.analysis.library.effects import call_method, method_effect
from rubric_static.analysis.paths import construction, members, names
from rubric_static.analysis.paths.functions import accepts, variants_of
from rubric_static.analysis.paths.state import State, as_method
from rubric_static.analysis.tables import collection
from rubric_static.analysis.values import (
    Code,
    Frame,
    Input,
    Instance,
    Known,
    Native,
    Symbol,
    Value,
    is_spread,
)
from rubric_static.facts import code
from rubric_static.graphs.binding import fills_only_the_primary
from rubric_static.languages import language_of


def call_bare(state: State, call: code.Call, given: list[Value], frame: Frame) -> Value:
    if call.callee not in state.symbols.scopes.around or not call.name:
        return state.call(state.unknown(), given)
    holder: Frame | None = frame
    while holder:
        if isinstance(this := holder.receiver, Instance | Input):
            if _is_primary_constructor(this, call, given):
                assert isinstance(this, Instance)
                construction.initialise(state, state.classes[this.cls], this, given, {})
                return state.absent()
            if _has(state, this, call.name):
                return call_on(state, this, call.name, given)
        if found := holder.fields.get(as_method(call.name)):
            return _invoke(state, found, given)
        holder = holder.parent
    targets = state.symbols.resolve(call.callee)
    found = state.forced(names.value_of(state, targets, frame))
    if found == Symbol(call.span, call.name) and call.name[:1].islower():
        around = state.symbols.scopes.enclosing(call, code.Class)
        if around and around.kind == "enum" and call.name in ("valueOf", "values"):
            return call_on(state, state.class_value(around), call.name, given)
        this = names.variable(state, "this", call, frame)
        # It may be a method that the instance inherits from a library's class.
        if isinstance(this, Instance) and not this.traits.isdisjoint(("error", "open")):
            return call_method(state, this, call.name, given, {})
    return _invoke(state, found, given)


def call_on(state: State, owner: Value, name: str, given: list[Value]) -> Value:
    if _is_component(owner, name) and not given and not _method(state, owner, name):
        return state.attribute(owner, name)
    method, is_class = _method(state, owner, name), state.class_info(owner) is not None
    if is_class and given and _needs_instance(owner, method, name):
        # As a reference to a method of a class is called.
        return call_on(state, state.settle(given[0]), name, given[1:])
    if method:
        return _invoke(state, method, given)
    if isinstance(owner, Symbol) or (isinstance(owner, Native) and owner.kind == "module"):
        return state.call(state.attribute(owner, name), given)
    if owner == Known(state.at, None):
        return state.fail("null")
    if isinstance(owner, Native) and owner.kind == "lazy" and not method_effect(state, owner, name):
        owner = collection(state, iterate(state, owner))
    return call_method(state, owner, name, given, {})


def _method(state: State, owner: Value, name: str) -> Value | None:
    if isinstance(owner, Input):
        found = members.declared(state, owner, name)
        return found if isinstance(found, Code) else None
    found = members.declared(state, owner, as_method(name))
    nested = None if found or not name[:1].isupper() else members.declared(state, owner, name)
    return found or nested


def _has(state: State, this: Value, name: str) -> bool:
    return _is_component(this, name) or _method(state, this, name) is not None


def _is_component(owner: Value, name: str) -> bool:
    cls = owner.cls if isinstance(owner, Instance | Input) else getattr(owner, "node", None)
    return isinstance(cls, code.Class) and any(one.name == name for one in cls.parameters)


def _needs_instance(cls: Value, method: Value | None, name: str) -> bool:
    if not (isinstance(method, Code) and isinstance(method.node, code.Function)):
        return _is_component(cls, name) or name in ("name", "ordinal", "toString")
    return method.form != "static" and method.receiver is None


def _is_primary_constructor(this: Value, call: code.Call, given: Sequence[Value]) -> bool:
    if not isinstance(this, Instance) or call.name != language_of(call).classes.constructor:
        return False
    return bool(given) and fills_only_the_primary(this.cls, len(given))


def _invoke(state: State, function: Value, given: list[Value]) -> Value:
    """An overload that fits may be a base class's."""
    if not isinstance(function, Code) or not isinstance(function.node, code.Function):
        return state.call(function, given)
    owner = state.symbols.owner_of(function.node)
    bases = state.classes[owner].bases if owner in state.classes else []
    inherited = (base.value.frame.fields.get(as_method(function.node.name)) for base in bases)
    for one in (function, *inherited):
        if isinstance(one, Code) and any(accepts(v, given) for v in variants_of(one)):
            return state.call(replace(one, receiver=function.receiver), given)
    is_hidden = any(map(is_spread, given))
    return state.call(
        function if is_hidden else state.unknown(function.receiver or function), given
    )

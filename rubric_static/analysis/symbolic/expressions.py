"""The value of each kind of expression."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from rubric_static.analysis.symbolic import (
    kotlin_library,
    kotlin_objects,
    methods,
    objects,
    tables,
)
from rubric_static.analysis.symbolic.asides import is_unknown, passed_over
from rubric_static.analysis.symbolic.assignment import assign, closure
from rubric_static.analysis.symbolic.matching import iterate, truth
from rubric_static.analysis.symbolic.operations import operation
from rubric_static.analysis.symbolic.operators import subscript
from rubric_static.analysis.symbolic.state import State
from rubric_static.analysis.symbolic.texts import joined
from rubric_static.analysis.symbolic.values import (
    MISSING,
    Arguments,
    Closure,
    Frame,
    Input,
    Keywords,
    Lost,
    Object,
    Table,
    Text,
    Type,
    Unknown,
    Value,
)
from rubric_static.facts import code


def holds(m: State, test: code.Expr, frame: Frame) -> bool:
    value = m.evaluate(test, frame)
    m.at = test.span
    return m.mark(truth(m, value))


def _constant(m: State, expr: code.Constant, frame: Frame) -> Value:
    return Text.at(expr.value, expr.span) if isinstance(expr.value, str) else expr.value


def _is_super(expr: code.Expr) -> bool:
    return isinstance(expr, code.Call) and code.dotted(expr.callee) == "super"


def _attribute(m: State, expr: code.Attribute, frame: Frame) -> Value:
    if _is_super(expr.target):
        owner = m.symbols.scopes.enclosing(expr, code.Class)
        return objects.inherited(m, frame.receiver, owner, expr.name) if owner else m.give_up()
    target = m.evaluate(expr.target, frame)
    m.at = expr.span
    return None if target is None and expr.null_safe else m.attribute(target, expr.name)


def _items(m: State, items: Sequence[code.Expr], frame: Frame) -> Iterator[Value]:
    for item in items:
        if isinstance(item, code.Spread):
            yield from iterate(m, m.evaluate(item.value, frame))
        else:
            yield m.evaluate(item, frame)


def given(m: State, written: Sequence[code.Argument], frame: Frame) -> tuple[Arguments, Keywords]:
    arguments: Arguments = []
    keywords: Keywords = {}
    for argument in written:
        if argument.name:
            keywords[argument.name] = m.evaluate(argument.value, frame)
        elif isinstance(argument.value, code.Spread):
            spread = m.evaluate(argument.value.value, frame)
            if isinstance(spread, Input | Unknown):
                m.give_up()
            if argument.value.keywords and isinstance(spread, Table):
                keywords |= {str(key): value for key, value in spread.entries.values()}
            else:
                arguments += iterate(m, spread)
        else:
            arguments.append(m.evaluate(argument.value, frame))
    return arguments, keywords


def _call(m: State, expr: code.Call, frame: Frame) -> Value:
    callee = expr.callee
    if not isinstance(callee, code.Attribute) or _is_super(callee.target):
        function = m.evaluate(callee, frame)
        arguments, keywords = given(m, expr.arguments, frame)
        m.at = expr.span
        is_async = isinstance(function, Closure) and "async" in getattr(
            function.node, "modifiers", ()
        )
        if is_async and isinstance(m.symbols.scopes.parent.get(expr), code.Evaluate):
            raise Lost(f"the coroutine at {expr.span} is never awaited")
        return m.call(function, arguments, keywords)
    owner = m.evaluate(callee.target, frame)
    if owner is None and callee.null_safe:
        return None
    arguments, keywords = given(m, expr.arguments, frame)
    m.at = expr.span
    if expr.span.source.language == "kotlin":
        found = (
            kotlin_objects.member(m, owner, expr.name)
            if isinstance(owner, Object | Type)
            else MISSING
        )
        if found is MISSING:
            return m.modelled(
                kotlin_library.method, owner, expr.name, [*arguments, *keywords.values()]
            )
        return m.call(found, arguments, keywords)
    cls = m.class_of(owner) if isinstance(owner, Input) else None
    if isinstance(owner, Input) and not (cls and cls.find(expr.name) is not MISSING):
        if m.is_method_name(expr.name):
            return m.unknown()
        return m.modelled(methods.method, owner, expr.name, arguments, keywords)
    return m.call(m.attribute(owner, expr.name), arguments, keywords)


def _index(m: State, expr: code.Index, frame: Frame) -> Value:
    container, key = m.evaluate(expr.target, frame), m.evaluate(expr.index, frame)
    m.at = expr.span
    if expr.span.source.language == "kotlin" and isinstance(container, Table):
        return kotlin_library.method(m, container, "get", [key])
    return subscript(m, container, key)


def _collection(m: State, expr: code.Collection, frame: Frame) -> Value:
    items = list(_items(m, expr.items, frame))
    return _collected(m, expr.kind, items)


def _collected(m: State, kind: str, items: list[Value]) -> Value:
    if kind == "dict":
        return tables.table_of(m, items)
    return tables.set_of(m, items) if kind == "set" else tuple(items) if kind == "tuple" else items


def _dictionary(m: State, expr: code.Dictionary, frame: Frame) -> Value:
    pairs: list[Value] = []
    for entry in expr.entries:
        if entry.key is not None:
            pairs.append((m.evaluate(entry.key, frame), m.evaluate(entry.value, frame)))
        elif isinstance(spread := m.evaluate(entry.value, frame), Table):
            pairs += spread.entries.values()
        else:
            return m.unknown(spread)
    return tables.table_of(m, pairs)


def _comprehension(m: State, expr: code.Comprehension, frame: Frame) -> Value:
    inner = Frame(m.symbols.scopes.inside[expr], frame, receiver=frame.receiver)

    def produced(whole: Value, clause: code.Clause, *later: code.Clause) -> Iterator[Value]:
        for item in iterate(m, whole):
            assign(m, clause.target, item, inner)
            if clause.conditions and not all(holds(m, test, inner) for test in clause.conditions):
                continue
            if later:
                yield from produced(m.evaluate(later[0].iterable, inner), *later)
            else:
                element = m.evaluate(expr.element, inner)
                yield (m.evaluate(expr.key, inner), element) if expr.key else element

    whole = m.evaluate(expr.clauses[0].iterable, inner) if expr.clauses else m.give_up()
    if is_unknown(whole) and passed_over(m, [expr], inner, whole):
        return Unknown(m.unknown(whole).span)
    items = produced(whole, *expr.clauses)
    return items if expr.kind == "generator" else _collected(m, expr.kind, list(items))


def _conditional(m: State, expr: code.Conditional, frame: Frame) -> Value:
    value = m.evaluate(expr.test, frame)
    m.at = expr.test.span
    if is_unknown(value) and passed_over(m, [expr], frame, value):
        return Unknown(m.unknown(value).span)
    return m.evaluate(expr.then if m.mark(truth(m, value)) else expr.otherwise, frame)


def _opaque(m: State, expr: code.Opaque, frame: Frame) -> Value:
    parts = [m.evaluate(part, frame) for part in expr.parts if isinstance(part, code.Expr)]
    m.at = expr.span
    return m.unknown(*parts) if len(parts) == len(expr.parts) else m.give_up()


def _elided(m: State, expr: code.Elided, frame: Frame) -> Value:
    if expr.span in frame.scope.module.elisions:
        raise Lost(f"something is left out at {expr.span}")
    return Unknown(expr.span)


RULES: dict[type[code.Expr], Callable[[State, Any, Frame], Value]] = {
    code.Attribute: _attribute,
    code.Block: lambda m, expr, frame: m.execute(expr.body, frame),
    code.Call: _call,
    code.Collection: _collection,
    code.Comprehension: _comprehension,
    code.Conditional: _conditional,
    code.Constant: _constant,
    code.Dictionary: _dictionary,
    code.Elided: _elided,
    code.Index: _index,
    code.Lambda: closure,
    code.Name: lambda m, expr, frame: m.variable(expr.name, expr, frame),
    code.Opaque: _opaque,
    code.Operation: operation,
    code.Spread: lambda m, expr, frame: m.give_up(),
    code.Template: lambda m, expr, frame: joined(m, list(_items(m, expr.parts, frame))),
}

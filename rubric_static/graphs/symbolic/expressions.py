"""The value of each kind of expression."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from rubric_static.facts import code
from rubric_static.graphs.symbolic import kotlin_library, kotlin_objects, matching, methods, objects
from rubric_static.graphs.symbolic.assignment import assign, closure
from rubric_static.graphs.symbolic.matching import equal, iterate, truth
from rubric_static.graphs.symbolic.operators import combine, joined, subscript
from rubric_static.graphs.symbolic.state import State
from rubric_static.graphs.symbolic.subtypes import is_instance
from rubric_static.graphs.symbolic.values import (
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
    plain,
)

_NEGATIONS = ("!=", "!==", "is not", "not in")
_COMPARISONS = frozenset({*matching.ORDERS, *_NEGATIONS, "==", "===", "is", "in"})


def holds(m: State, test: code.Expr, frame: Frame) -> bool:
    value = m.evaluate(test, frame)
    m.at = test.span
    return m.mark(truth(m, value))


def _constant(m: State, expr: code.Constant, frame: Frame) -> Value:
    return Text.at(expr.value, expr.span) if isinstance(expr.value, str) else expr.value


def _attribute(m: State, expr: code.Attribute, frame: Frame) -> Value:
    if isinstance(expr.target, code.Call) and code.dotted(expr.target.callee) == "super":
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
    is_super = isinstance(expr.receiver, code.Call) and expr.receiver.name == "super"
    if not isinstance(callee, code.Attribute) or is_super:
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
    if isinstance(owner, Input) and not (owner.cls and owner.cls.find(expr.name) is not MISSING):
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
        return matching.table_of(m, items)
    return (
        matching.set_of(m, items) if kind == "set" else tuple(items) if kind == "tuple" else items
    )


def _dictionary(m: State, expr: code.Dictionary, frame: Frame) -> Value:
    pairs: list[Value] = []
    for entry in expr.entries:
        if entry.key is not None:
            pairs.append((m.evaluate(entry.key, frame), m.evaluate(entry.value, frame)))
        elif isinstance(spread := m.evaluate(entry.value, frame), Table):
            pairs += spread.entries.values()
        else:
            return m.unknown(spread)
    return matching.table_of(m, pairs)


def _comprehension(m: State, expr: code.Comprehension, frame: Frame) -> Value:
    inner = Frame(m.symbols.scopes.inside[expr], frame, receiver=frame.receiver)

    def produced(clauses: Sequence[code.Clause]) -> Iterator[Value]:
        if not clauses:
            element = m.evaluate(expr.element, inner)
            yield (m.evaluate(expr.key, inner), element) if expr.key else element
            return
        for item in iterate(m, m.evaluate(clauses[0].iterable, inner)):
            assign(m, clauses[0].target, item, inner)
            if all(holds(m, test, inner) for test in clauses[0].conditions):
                yield from produced(clauses[1:])

    items = produced(expr.clauses)
    return items if expr.kind == "generator" else _collected(m, expr.kind, list(items))


def _operation(m: State, expr: code.Operation, frame: Frame) -> Value:
    symbol, operands = expr.operator, expr.operands
    if symbol in ("and", "or", "?:"):
        for operand in operands[:-1]:
            value = m.evaluate(operand, frame)
            m.at = operand.span
            is_set = not equal(m, value, None, negated=True) if symbol == "?:" else truth(m, value)
            if is_set != (symbol == "and"):
                return value
        return m.evaluate(operands[-1], frame)
    if symbol == "assert":
        return None if holds(m, operands[0], frame) else m.throw("AssertionError")
    if symbol == "del":
        m.give_up()
    values = [m.evaluate(operand, frame) for operand in operands]
    m.at = expr.span
    symbols = symbol.split(",")
    if symbols[0] in _COMPARISONS and len(symbols) == len(values) - 1:
        if (
            symbol in ("in", "not in")
            and isinstance(values[1], Input)
            and m.is_mapping(operands[1])
        ):
            part = methods.part_or_default(m, values[1], values[0])
            return truth(m, part, negated=symbol == "not in") == (symbol == "in")
        pairs = zip(symbols, pairwise(values), strict=True)
        result = all(compare(m, one, left, right) for one, (left, right) in pairs)
        m.at = expr.span
        m.mark(result != (symbol in _NEGATIONS))
        return result
    match symbol, values:
        case "not", [value]:
            return not truth(m, value, negated=True)
        case "-", [value]:
            return combine(m, "-", 0, value)
        case "await" | "!!", [value]:
            return value
        case "instanceof", [value, cls]:
            return is_instance(m, value, cls)
        case ":", _:
            is_known = all(isinstance(plain(bound), int | None) for bound in values)
            return slice(*map(plain, values)) if is_known and values[2] != 0 else m.unknown()
        case "yield" | "yield from", _ if frame.yielded is not None:
            frame.yielded += values or [None] if symbol == "yield" else iterate(m, values[0])
            return None
        case _, [result, second, *rest]:
            for value in (second, *rest):
                result = combine(m, symbol, result, value)
            return result
    return m.give_up()


def compare(m: State, symbol: str, left: Value, right: Value) -> bool:
    if symbol in matching.ORDERS:
        return matching.ordered(m, symbol, left, right)
    if symbol in ("in", "not in"):
        return matching.contains(m, right, left) == (symbol == "in")
    negated = symbol in _NEGATIONS
    if symbol.startswith("is") and not any(isinstance(v, Input | Unknown) for v in (left, right)):
        if isinstance(left, Object) and isinstance(right, Object):
            return (left.fields is right.fields) != negated
        if any(isinstance(side, Object | bool) for side in (left, right)):
            return (left is right) != negated
    return equal(m, left, right, negated=negated) != negated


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
    code.Conditional: lambda m, expr, frame: m.evaluate(
        expr.then if holds(m, expr.test, frame) else expr.otherwise, frame
    ),
    code.Constant: _constant,
    code.Dictionary: _dictionary,
    code.Elided: _elided,
    code.Index: _index,
    code.Lambda: closure,
    code.Name: lambda m, expr, frame: m.named(expr.name, expr, frame),
    code.Opaque: _opaque,
    code.Operation: _operation,
    code.Spread: lambda m, expr, frame: m.give_up(),
    code.Template: lambda m, expr, frame: joined(m, list(_items(m, expr.parts, frame))),
}

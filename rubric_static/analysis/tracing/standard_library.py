"""What the collection and scope functions of Kotlin and Python return."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from rubric_static.analysis.tracing.operators import binary, contains, subscript
from rubric_static.analysis.tracing.values import (
    MOST_ITEMS,
    Code,
    Frame,
    Instance,
    Items,
    Known,
    Symbol,
    Table,
    Unknown,
    Value,
    choice,
    elements,
    for_each,
    items,
    lost,
    truth,
)
from rubric_static.facts import code
from rubric_static.facts.code import Call

if TYPE_CHECKING:
    from rubric_static.analysis.tracing.tracer import Tracer


def _names(words: str) -> frozenset[str]:
    return frozenset(words.split())


COMPONENTS = {"first": 0, "second": 1, "third": 2}
_ADDS_ONE = _names("add append")
_ADDS_MANY = _names("addAll extend")
CHANGING_METHODS = (
    _ADDS_ONE
    | _ADDS_MANY
    | _names("clear discard insert pop put putAll remove removeAll removeAt removeIf retainAll")
    | _names("compute merge putIfAbsent removeFirst removeLast setdefault update")
)
_LIST_OF = _names(
    "listOf setOf arrayOf mutableListOf mutableSetOf arrayListOf listOfNotNull sequenceOf "
    "emptyList emptySet Pair Triple"
)
_MAP_OF = _names("mapOf mutableMapOf hashMapOf linkedMapOf emptyMap")
_COPY_OF = _names("list tuple set frozenset sorted types.MappingProxyType")
_SAME_ITEMS = _names(
    "toList toSet toMutableList toTypedArray asList asSequence distinct distinctBy sortedBy copy"
)
_TEXT_METHODS = {
    "startsWith": str.startswith,
    "startswith": str.startswith,
    "endsWith": str.endswith,
    "endswith": str.endswith,
}


def evaluate(
    tracer: Tracer, name: str, receiver: Value | None, call: Call, frame: Frame
) -> Value | None:
    """The call's value, or None if it is not one of the functions known here."""
    if receiver is None:
        return _function(tracer, name, call, frame)
    if name in _SAME_ITEMS and isinstance(receiver, Items | Table):
        return receiver
    if name == "copy" and isinstance(receiver, Instance) and all(a.name for a in call.arguments):
        changes = {a.name or "": tracer.value(a.value, frame) for a in call.arguments}
        return replace(receiver, call=call, arguments={**receiver.arguments, **changes})
    if not call.arguments:
        return _without_arguments(name, receiver, call)
    argument = call.arguments[-1].value
    if name == "let":
        return tracer.apply(tracer.value(argument, frame), [receiver])
    if name == "run":
        return tracer.apply(tracer.value(argument, replace(frame, receiver=receiver)), [])
    if name == "apply" and isinstance(receiver, Items):
        return built_by(tracer, receiver, argument, frame)
    if name in ("map", "flatMap", "filter", "filterNot") and isinstance(receiver, Items):
        return items(call.span, _mapped(tracer, name, receiver, argument, frame))
    if name == "to":
        return Items(call.span, (receiver, tracer.value(argument, frame)))
    if name in ("plus", "minus", "union"):
        symbol = "-" if name == "minus" else "+"
        return tracer.operate(symbol, receiver, tracer.value(argument, frame), call)
    if name in ("get", "getValue") and len(call.arguments) == 1 and isinstance(receiver, Table):
        return for_each(tracer.value(argument, frame), lambda k: subscript(receiver, k, call.span))
    if name == "contains" and len(call.arguments) == 1:
        inside = contains(receiver, tracer.value(argument, frame))
        return None if inside is None else Known(call.span, inside)
    if name in _TEXT_METHODS and len(call.arguments) == 1:
        match receiver, tracer.value(argument, frame):
            case Known(value=str(text)), Known(value=str(part)):
                return Known(call.span, _TEXT_METHODS[name](text, part))
    return None


def _without_arguments(name: str, receiver: Value, call: Call) -> Value | None:
    if name == "flatten" and isinstance(receiver, Items):
        return items(call.span, (inner for outer in receiver.items for inner in elements(outer)))
    if isinstance(receiver, Table) and name in ("keys", "values", "items"):
        pairs = [Items(key.span, (key, value)) for key, value in receiver.entries]
        column = {"keys": 0, "values": 1}.get(name)
        return items(call.span, (p if column is None else p.items[column] for p in pairs))
    return None


def _function(tracer: Tracer, name: str, call: Call, frame: Frame) -> Value | None:
    span = call.span
    expressions = [argument.value for argument in call.arguments]
    if name in _LIST_OF:
        return items(span, tracer.spread_out(expressions, frame))
    if name in _MAP_OF:
        return Table(span, tuple(map(_pair, tracer.spread_out(expressions, frame))))
    if name in ("buildList", "buildSet") and expressions:
        return built_by(tracer, Items(span, ()), expressions[-1], frame)
    if name in ("lazy", "run") and expressions:
        return tracer.apply(tracer.value(expressions[-1], frame), [])
    if name == "with" and len(expressions) == 2:
        inside = replace(frame, receiver=tracer.value(expressions[0], frame))
        return tracer.apply(tracer.value(expressions[1], inside), [])
    if name in ("TODO", "error"):
        return Unknown(span, f"the code at {span} is left out")
    if name in _COPY_OF and len(expressions) == 1:
        copied = tracer.value(expressions[0], frame)
        return copied if name.startswith("types") else items(span, elements(copied))
    if name == "enumerate" and expressions:
        listed = elements(tracer.value(expressions[0], frame))
        return items(span, (Items(item.span, (lost(item), item)) for item in listed))
    if name == "dict":
        return _dict(tracer, call, frame)
    if name == "range":
        bounds = [v.value for v in tracer.spread_out(expressions, frame) if isinstance(v, Known)]
        numbers = [bound for bound in bounds if type(bound) is int]
        if 1 <= len(numbers) == len(expressions) <= 3 and numbers[2:] != [0]:
            return items(span, (Known(span, n) for n in range(*numbers)[: MOST_ITEMS + 1]))
    return None


def _pair(value: Value) -> tuple[Value, Value]:
    if isinstance(value, Items) and len(value.items) == 2:
        return value.items[0], value.items[1]
    return lost(value), lost(value)


def _dict(tracer: Tracer, call: Call, frame: Frame) -> Value:
    entries: list[tuple[Value, Value]] = []
    for argument in call.arguments:
        written = argument.value
        value = tracer.value(written.value if isinstance(written, code.Spread) else written, frame)
        if argument.name:
            entries.append((Known(argument.span, argument.name), value))
        else:
            entries += value.entries if isinstance(value, Table) else map(_pair, elements(value))
    return Table(call.span, tuple(entries))


def _mapped(
    tracer: Tracer, name: str, source: Items, step: code.Expr, frame: Frame
) -> Iterator[Value]:
    function = tracer.value(step, frame)
    for item in source.items:
        if isinstance(item, Unknown):
            yield replace(item, spread=True)
            continue
        if isinstance(step, code.Attribute) and not isinstance(function, Code):
            result = _referenced(tracer, item, step, frame)
        else:
            result = tracer.apply(function, [item])
        if name == "map":
            yield result
        elif name == "flatMap":
            yield from elements(result)
        elif truth(result) is None:
            yield replace(lost(result, step.span), spread=True)
        elif truth(result) == (name == "filter"):
            yield item


def _referenced(tracer: Tracer, item: Value, reference: code.Attribute, frame: Frame) -> Value:
    """What `Type::name` gives for an item, whether the name is a property or a method."""
    found = tracer.member(item, reference.name, reference)
    if isinstance(found, Unknown | Symbol):
        return tracer.library_call(reference.name, item, Call(reference.span, reference), frame)
    return found


def built_by(tracer: Tracer, start: Value, block: code.Expr, frame: Frame) -> Value:
    """The collection after a builder block of plain `add` calls."""
    if not isinstance(block, code.Lambda):
        return lost(start, block.span)
    for statement in block.body:
        if isinstance(statement, code.Evaluate):
            start = changed_by(tracer, start, statement.value, frame)
        elif isinstance(statement, code.If) and len(statement.branches) == 1:
            [branch] = statement.branches
            taken = truth(tracer.value(branch.test, frame))
            sides = [branch.body] * (taken is not False) + [statement.otherwise or ()] * (not taken)
            blocks = (code.Lambda(statement.span, (), side) for side in sides)
            start = choice(block.span, [built_by(tracer, start, side, frame) for side in blocks])
        elif not (isinstance(statement, code.Assign) and statement.declares):
            start = changed_by(tracer, start, statement, frame)
    return start


def changed_by(tracer: Tracer, current: Value, step: code.Node, frame: Frame) -> Value:
    """A value after `+=`, an item assignment, or a call that adds to it."""
    match step:
        case code.Assign(targets=[code.Index(index=key)], operator="=", value=code.Expr() as new):
            if isinstance(current, Table):
                entry = (tracer.value(key, frame), tracer.value(new, frame))
                return Table(current.span, (*current.entries, entry))
        case code.Assign(targets=[code.Name()], value=code.Expr() as new) if step.operator != "=":
            return binary(step.operator[:-1], current, tracer.value(new, frame), step.span)
        case Call(arguments=[argument]) if step.name in _ADDS_ONE | _ADDS_MANY:
            added = tracer.value(argument.value, frame)
            more = (added,) if step.name in _ADDS_ONE else elements(added)
            return binary("+", current, Items(step.span, more), step.span)
    return lost(current, step.span)

"""Gives a traced call the effect that its language's table has for it."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from rubric_static.analysis.driver import SPREAD, Keywords
from rubric_static.analysis.library.effects import effect_of, exactly, method_effect
from rubric_static.analysis.library.mappings import fill
from rubric_static.analysis.operators import store_item
from rubric_static.analysis.tables import copied, put
from rubric_static.analysis.texts import text_of
from rubric_static.analysis.tracing.backward import Backward
from rubric_static.analysis.values import (
    Code,
    Frame,
    Instance,
    Items,
    Native,
    Symbol,
    Table,
    Unknown,
    Value,
    choice,
    for_each,
    lost,
)
from rubric_static.facts import code
from rubric_static.facts.code import Call
from rubric_static.languages.semantics import Effect

_RUNS_A_BLOCK = ("run", "scope", "raise")


def modelled(
    tracer: Backward, name: str, receiver: Value | None, call: Call, frame: Frame
) -> Value | None:
    """The call's value, or None if it is best left as a call of the library."""
    tracer.at, language = call.span, call.span.source.language
    effect = method_effect(tracer, receiver, name) if receiver else effect_of(language, name)
    if effect is None and isinstance(receiver, Symbol):
        effect, receiver = effect_of(language, f"{receiver.name}.{name}"), None
    if effect is None:
        return None
    block = call.arguments[-1].value if call.arguments else None
    if effect.model == "build" and block:
        return _built(
            tracer, Items(call.span, [], effect.options.get("kind", "list")), block, frame
        )
    if effect.writes:
        is_builder = effect.options.get("as_receiver") and isinstance(receiver, Items)
        return _built(tracer, receiver, block, frame) if is_builder and receiver and block else None
    if effect.model == "replace" and isinstance(receiver, Instance):
        changes: dict[Hashable, Value] = {
            one.name: tracer.value(one.value, frame) for one in call.arguments
        }
        return (
            None
            if None in changes
            else replace(receiver, call=call, fields={**receiver.fields, **changes})
        )
    if not effect.host and effect.model not in tracer.models:
        return None
    found = _applied(tracer, effect, receiver, call, frame)
    is_lost = isinstance(found, Unknown) and effect.model not in _RUNS_A_BLOCK
    is_foreign = isinstance(found, Native) and found.kind != "promise"
    return None if is_foreign or (is_lost and not isinstance(receiver, Items)) else found


def _applied(
    tracer: Backward, effect: Effect, receiver: Value | None, call: Call, frame: Frame
) -> Value:
    given, keywords = _passed(tracer, call, frame)

    def step() -> Value:
        own = copied(tracer, receiver) if receiver and effect.writes else receiver
        found = exactly(tracer, effect, [own, *given] if own else given, keywords)
        if found is None:
            return tracer.unknown(*given, *keywords.values())
        return own if own and effect.writes else found

    return tracer.outcomes(call.span, step)


def _passed(tracer: Backward, call: Call, frame: Frame) -> tuple[list[Value], Keywords]:
    given: list[Value] = []
    keywords: dict[str, Value] = {}
    for argument in call.arguments:
        expr = argument.value
        if argument.name:
            keywords[argument.name] = tracer.value(expr, frame)
        elif isinstance(expr, code.Spread) and expr.keywords:
            spread = tracer.value(expr.value, frame)
            pairs = spread.entries if isinstance(spread, Table) else [(spread, spread)]
            keywords |= {text_of(key) or SPREAD: value for key, value in pairs}
        elif isinstance(expr, code.Attribute) and "::" in expr.span.text:
            given.append(_reference(tracer, expr, frame))
        else:
            given += tracer.spread_out([expr], frame)
    return given, keywords


def _reference(tracer: Backward, reference: code.Attribute, frame: Frame) -> Value:
    """`Type::name` as a function of an item, whether the name is a property or a method."""

    def call(given: Sequence[Value], _: Keywords) -> Value:
        found = tracer.member(given[0], reference.name, reference)
        if not isinstance(found, Unknown | Symbol):
            return found
        return tracer.library_call(reference.name, given[0], Call(reference.span, reference), frame)

    function = tracer.value(reference, frame)
    return function if isinstance(function, Code) else Native(reference.span, "function", call)


def mapping(tracer: Backward, expr: code.Dictionary, frame: Frame) -> Value:
    kind = "record" if tracer.semantics.dictionaries_are_objects else "table"
    pairs = [
        (entry.key and tracer.value(entry.key, frame), tracer.value(entry.value, frame))
        for entry in expr.entries
        if isinstance(entry, code.Entry)
    ]
    if len(pairs) < len(expr.entries):
        pairs.append((None, Unknown(expr.span)))

    def build() -> Value:
        table = Table(expr.span, kind=kind)
        for key, value in pairs:
            if key:
                put(tracer, table, key, value)
            else:
                fill(tracer, table, value)
        return table

    return tracer.outcomes(expr.span, build)


def _built(tracer: Backward, start: Value, block: code.Expr, frame: Frame) -> Value:
    """The collection after a builder block of plain calls that add to it."""
    if not isinstance(block, code.Lambda):
        return lost(start, block.span)
    for statement in block.body:
        if isinstance(statement, code.If) and len(statement.branches) == 1:
            [branch] = statement.branches
            taken = tracer.truth(tracer.value(branch.test, frame))
            sides = [branch.body] if taken is not False else []
            sides += [] if taken else [statement.otherwise or ()]
            blocks = (code.Lambda(statement.span, (), side) for side in sides)
            start = choice(block.span, [_built(tracer, start, side, frame) for side in blocks])
        elif not (isinstance(statement, code.Assign) and statement.declares):
            step = statement.value if isinstance(statement, code.Evaluate) else statement
            start = changed_by(tracer, start, step, frame)
    return start


def changed_by(tracer: Backward, current: Value, step: code.Node, frame: Frame) -> Value:
    """A value after `+=`, an item assignment, or a call of a method that changes it."""

    def stored(table: Value, key: Value, value: Value) -> Value:
        if not isinstance(table, Table) or isinstance(key, Unknown):
            return lost(table, step.span)
        store_item(tracer, table := copied(tracer, table), key, value)
        return table

    def called(receiver: Value) -> Value:
        assert isinstance(step, Call)
        tracer.at = step.span
        effect = method_effect(tracer, receiver, step.name)
        if effect is None or not effect.writes or not isinstance(receiver, Items | Table):
            return lost(receiver, step.span)
        return _applied(tracer, effect, receiver, step, frame)

    match step:
        case code.Assign(targets=[code.Index(index=key)], operator="=", value=code.Expr() as new):
            value, keys = tracer.value(new, frame), tracer.value(key, frame)
            return tracer.pairwise(current, keys, step.span, lambda t, k: stored(t, k, value))
        case code.Assign(targets=[code.Name()], value=code.Expr() as new) if step.operator != "=":
            return tracer.operate(step.operator[:-1], current, tracer.value(new, frame), step)
        case Call():
            return for_each(current, called)
    return lost(current, step.span)

"""Gives a value to a target, and matches it against a case's pattern."""

import re

from rubric_static.analysis import inputs
from rubric_static.analysis.comparisons import contains, decided, equal, find, iterate
from rubric_static.analysis.operators import compare, store_item, subscript
from rubric_static.analysis.paths import members, names
from rubric_static.analysis.paths.state import State
from rubric_static.analysis.paths.subtypes import is_instance
from rubric_static.analysis.values import (
    Frame,
    Input,
    Instance,
    Items,
    Known,
    Symbol,
    Table,
    Unknown,
    Value,
    is_spread,
    plain,
)
from rubric_static.facts import code
from rubric_static.facts.code import Operation

_CASE_TEST = re.compile(r"(!?)i[ns]\b")


def assign(
    state: State, target: code.Expr, value: Value, frame: Frame, declares: bool = False
) -> None:
    if type(target) is code.Name:
        if declares or target.name in frame.fields:
            return state.write(frame, target.name, value)
        return names.store(state, target.name, value, target, frame)
    match target:
        case code.Collection():
            for inner, item in zip(target.items, _unpacked(state, target, value), strict=True):
                assign(state, inner, item, frame, declares)
        case code.Attribute():
            members.set_member(state, state.evaluate(target.target, frame), target.name, value)
        case code.Index():
            container = state.settle(state.evaluate(target.target, frame))
            key = state.evaluate(target.index, frame)
            state.at = target.span
            if isinstance(container, Input):
                place = inputs.part_or_default(state, container, key, None)
                state.write(state.input_fields, place, value)
            else:
                store_item(state, container, key, value)
        case code.Spread():
            assign(state, target.value, value, frame, declares)
        case _:
            for part in code.children(target):
                if isinstance(part, code.Expr):
                    assign(state, part, state.unknown(value), frame, declares)
    return None


def _unpacked(state: State, target: code.Collection, value: Value) -> list[Value]:
    value, wanted = state.settle(value), len(target.items)
    state.at = target.span
    starred = next((at for at, one in enumerate(target.items) if type(one) is code.Spread), None)
    if isinstance(value, Input):
        whole = inputs.view(state, value, ("unpacked", wanted))
        errors = state.semantics.errors
        state.may_raise(*[errors["value"]] if "value" in errors else [], given=whole, parses=True)
        return [inputs.part(state, value, "item", at) for at in range(wanted)]
    if (
        isinstance(value, Instance)
        and plain(value) is value
        and not state.semantics.runs_class_bodies
    ):
        items = [state.attribute(value, p.name) for p in value.cls.parameters]
    else:
        items = list(iterate(state, value))
    if any(map(is_spread, items)):
        state.may_fail("value")
        return [state.unknown(*items) for _ in range(wanted)]
    if starred is not None and len(items) >= wanted - 1:
        end = len(items) - (wanted - starred - 1)
        items[starred:end] = [Items(target.span, items[starred:end])]
    if len(items) != wanted:
        missing = state.fail("value")
        items = [*items, *[missing] * wanted][:wanted]
    return items


def fits(state: State, value: Value, pattern: code.Expr, frame: Frame) -> bool:
    state.at = pattern.span
    if state.semantics.patterns_bind:
        return _fits_structure(state, state.settle(value), pattern, frame)
    if isinstance(pattern, code.Name) and (entry := _bare_entry(state, value, pattern)):
        return decided(state, equal(state, value, entry), value, entry)
    if isinstance(pattern, code.Opaque):
        test = _CASE_TEST.match(pattern.span.text)
        is_negated = bool(test and test[1])
        match pattern.parts:
            case [code.TypeRef() as written]:
                answer = is_instance(state, value, state.named(written.name, written, frame))
                return decided(state, answer, value) != is_negated
            case [code.Expr() as container] if test:
                answer = contains(state, state.evaluate(container, frame), value)
                return decided(state, answer, value) != is_negated
    wanted = state.evaluate(pattern, frame)
    is_strict = state.semantics.operators.get("==", "==") != "=="
    return decided(state, compare(state, "is" if is_strict else "==", value, wanted), value, wanted)


def _bare_entry(state: State, value: Value, name: code.Name) -> Value | None:
    """A case may name an entry of its subject's enum without the enum."""
    value = state.settle(value)
    cls = value.cls if isinstance(value, Input | Instance) else None
    if cls and any(type(one) is code.EnumEntry and one.name == name.name for one in cls.body):
        return state.attribute(state.class_value(cls), name.name)
    return None


def _fits_structure(state: State, value: Value, pattern: code.Expr, frame: Frame) -> bool:
    match pattern:
        case code.Opaque():
            return True
        case code.Name() | code.Spread():
            assign(state, pattern, value, frame)
            return True
        case Operation(operator="|"):
            return any(fits(state, value, option, frame) for option in pattern.operands)
        case Operation(operator="as"):
            return all(fits(state, value, side, frame) for side in pattern.operands)
        case Operation(operands=[written, code.Collection() as inner, code.Dictionary() as named]):
            cls = state.evaluate(written, frame)
            if not decided(state, is_instance(state, value, cls), value, cls):
                return False
            info = state.class_info(cls)
            fields = [field.name for field in info.node.fields] if info else []
            pairs = [(getattr(entry.key, "value", ""), entry.value) for entry in named.entries]
            pairs += zip(fields, inner.items, strict=False)
            whole = value if isinstance(cls, Symbol) else state.unknown(value)
            return all(
                fits(state, whole, one, frame) for one in inner.items[len(fields) :]
            ) and all(fits(state, state.attribute(value, name), one, frame) for name, one in pairs)
        case code.Dictionary():
            return all(_fits_entry(state, value, entry, frame) for entry in pattern.entries)
        case code.Collection():
            return _fits_sequence(state, plain(value), pattern, frame)
    wanted = state.evaluate(pattern, frame)
    return decided(state, equal(state, value, wanted), value, wanted)


def _fits_sequence(state: State, value: Value, pattern: code.Collection, frame: Frame) -> bool:
    starred = sum(isinstance(item, code.Spread) for item in pattern.items)
    if isinstance(value, Items) and value.kind != "set" and not any(map(is_spread, value.items)):
        spare = len(value.items) - len(pattern.items) + starred
        if spare < 0 or (spare and not starred):
            return False
    elif isinstance(value, Input):
        if not inputs.is_set(state, inputs.part(state, value, "shape", len(pattern.items))):
            return False
    elif not isinstance(value, Unknown | Items) or not state.guess(value):
        return False
    items = _unpacked(state, pattern, value)
    return all(fits(state, *pair, frame) for pair in zip(items, pattern.items, strict=True))


def _fits_entry(state: State, value: Value, entry: code.Entry, frame: Frame) -> bool:
    if entry.key is None:
        return fits(state, state.unknown(value), entry.value, frame)
    key = state.evaluate(entry.key, frame)
    if isinstance(value, Input):
        part = inputs.part_or_default(state, value, key, None)
        # Where the entry is compared with something, that test alone says whether it matches.
        is_tested = not isinstance(entry.value, code.Name | code.Opaque)
        is_there = is_tested or (isinstance(part, Input) and inputs.is_set(state, part))
        return is_there and fits(state, part, entry.value, frame)
    if isinstance(value, Table):
        found = find(state, value, key)
        return found is not None and fits(state, found[1], entry.value, frame)
    is_possible = not isinstance(value, Known | Items | Instance) and state.guess(value)
    return is_possible and fits(state, subscript(state, value, key), entry.value, frame)

"""Whether a value fits a pattern of Python's `match` or Kotlin's `when`."""

import re

from rubric_static.analysis.symbolic.assignment import assign
from rubric_static.analysis.symbolic.matching import contains, equal
from rubric_static.analysis.symbolic.operators import subscript
from rubric_static.analysis.symbolic.state import State
from rubric_static.analysis.symbolic.subtypes import is_instance
from rubric_static.analysis.symbolic.values import Frame, Input, Table, Unknown, Value, plain
from rubric_static.facts import code
from rubric_static.facts.code import Operation
from rubric_static.graphs.symbols import External

_WHEN_TEST = re.compile(r"(!?)i[ns]\b")


def fits(m: State, value: Value, pattern: code.Expr, frame: Frame) -> bool:
    is_python = pattern.span.source.language == "python"
    m.at = pattern.span
    match pattern:
        case code.Opaque() if is_python:
            return True
        case code.Name() if is_python:
            assign(m, pattern, value, frame)
            return True
        case Operation(operator="|") if is_python:
            return any(fits(m, value, option, frame) for option in pattern.operands)
        case Operation(operator="as") if is_python:
            return all(fits(m, value, side, frame) for side in pattern.operands)
        case code.Opaque(parts=[tested]) if test := _WHEN_TEST.match(pattern.span.text):
            if isinstance(tested, code.TypeRef):
                return is_instance(m, value, m.named(tested.name, tested, frame)) != bool(test[1])
            if isinstance(tested, code.Expr):
                return contains(m, m.evaluate(tested, frame), value) != bool(test[1])
        case Operation(operands=[written, code.Collection() as inner, code.Dictionary() as named]):
            cls = m.evaluate(written, frame)
            if inner.items and not isinstance(cls, External):
                m.give_up()
            return (
                is_instance(m, value, cls)
                and all(fits(m, value, item, frame) for item in inner.items)
                and all(
                    fits(m, m.attribute(value, entry.key.span.text), entry.value, frame)
                    for entry in named.entries
                    if entry.key
                )
            )
        case code.Dictionary():
            return _fits_mapping(m, value, pattern, frame)
        case code.Collection():
            items = plain(value)
            if isinstance(items, Input | Unknown) or any(
                isinstance(p, code.Spread) for p in pattern.items
            ):
                m.give_up()
            return (
                isinstance(items, tuple | list)
                and len(items) == len(pattern.items)
                and all(fits(m, *pair, frame) for pair in zip(items, pattern.items, strict=True))
            )
    return equal(m, value, m.evaluate(pattern, frame))


def _fits_mapping(m: State, value: Value, pattern: code.Dictionary, frame: Frame) -> bool:
    if not isinstance(value, Table | Input | Unknown):
        return False
    for entry in pattern.entries:
        if entry.key is None:
            assign(m, entry.value, m.unknown(value), frame)
            continue
        key = m.evaluate(entry.key, frame)
        # Where the entry is compared with something, that test alone says whether it matches.
        is_tested = isinstance(value, Input) and not isinstance(
            entry.value, code.Name | code.Opaque
        )
        if not (is_tested or contains(m, value, key)) or not fits(
            m, subscript(m, value, key), entry.value, frame
        ):
            return False
    return True

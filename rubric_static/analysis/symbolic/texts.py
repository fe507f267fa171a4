"""The making of text. Text made from an input is as good as the input for any test."""

import re
from collections.abc import Sequence
from functools import reduce
from string import Formatter

from rubric_static.analysis.symbolic.matching import special
from rubric_static.analysis.symbolic.state import State
from rubric_static.analysis.symbolic.tables import key_of
from rubric_static.analysis.symbolic.values import (
    Arguments,
    Input,
    Keywords,
    Object,
    Type,
    Unknown,
    Value,
    first_of,
    is_scalar,
    plain,
)
from rubric_static.graphs.symbols import External

_VAST_WIDTH = re.compile(r"\d{4}")
_PERCENT_FIELD = re.compile(r"%([-+ #0]{0,3}\d{0,3}(?:\.\d{1,2})?[srdif%])")


def as_text(m: State, value: Value) -> Value:
    """What `str()` gives."""
    if isinstance(value, str | Input):
        return value
    if is_scalar(value):
        return str(value)
    if method := special(m, value, "__str__") or special(m, value, "__repr__"):
        return m.call(method, [])
    if isinstance(value, Object):
        cls = value.cls
        if isinstance(cls, Type) and value.entry and cls.extends("StrEnum", "IntEnum"):
            return as_text(m, plain(value))
        if isinstance(cls, Type) and value.entry and not cls.extends("str", "int"):
            is_python = cls.node.span.source.language == "python"
            return f"{cls.node.name}.{value.entry}" if is_python else value.entry
        arguments = value.fields.get("args")
        if isinstance(arguments, tuple) and len(arguments) < 2:
            text = as_text(m, arguments[0]) if arguments else ""
            return f"'{text}'" if cls == External("KeyError") and isinstance(text, str) else text
    return m.unknown(value)


def joined(m: State, pieces: Sequence[Value]) -> Value:
    texts = [as_text(m, piece) for piece in pieces]
    if len(texts) == 1:
        return texts[0]
    if first_of(Unknown, texts):
        return m.unknown(*texts)
    if given := first_of(Input, texts):
        return m.part_of(given, given.name, key_of(m, texts))
    m.spend(sum(map(len, texts)) // 50)
    return m.sized("".join(texts))


def as_repr(m: State, value: Value) -> Value:
    if is_scalar(value):
        return m.sized(repr(value))
    if method := special(m, value, "__repr__"):
        return m.call(method, [])
    if isinstance(value, Object) and not isinstance(value.cls, Type) and "args" in value.fields:
        shown = [piece for one in value.fields["args"] for piece in (", ", as_repr(m, one))]
        return joined(m, [value.cls.name, "(", *shown[1:], ")"])
    return value if isinstance(value, Input) else m.unknown(value)


def formatted(m: State, value: Value, conversion: str | None, layout: Value) -> Value:
    """One field of an f-string, as in `{value!r:>9}`."""
    if conversion or not is_scalar(value):
        value = as_repr(m, value) if conversion in ("r", "a") else as_text(m, value)
    if isinstance(value, Input):
        return value
    if is_scalar(value) and isinstance(layout, str) and not _VAST_WIDTH.search(layout):
        try:
            return format(value, layout)
        except (ValueError, TypeError):
            m.give_up()
    return m.unknown(value)


def with_braces(m: State, template: str, arguments: Arguments, keywords: Keywords) -> Value:
    """What `template.format(...)` gives."""
    named = {str(at): value for at, value in enumerate(arguments)} | keywords
    unnamed = iter(range(len(template)))
    pieces = []
    for literal, name, layout, conversion in Formatter().parse(template):
        pieces.append(literal)
        if name is not None:
            first, *attributes = name.split(".")
            first = first or str(next(unnamed))
            if first not in named or "[" in name or "{" in (layout or ""):
                return m.unknown(template, *named.values())
            value = reduce(m.attribute, attributes, named[first])
            pieces.append(formatted(m, value, conversion, layout))
    return joined(m, pieces)


def with_percent(m: State, template: str, given: Value) -> Value:
    """What `template % given` gives."""
    values = list(reversed(given)) if isinstance(given, tuple) else [given]
    pieces = _PERCENT_FIELD.split(template)
    fields = [at for at in range(1, len(pieces), 2) if pieces[at] != "%"]
    if len(fields) != len(values) or any("%" in literal for literal in pieces[::2]):
        return m.unknown(template, given)
    for at in fields:
        value, letter = values.pop(), pieces[at][-1]
        if letter in "sr":
            value, pieces[at] = formatted(m, value, letter, ""), pieces[at][:-1] + "s"
        if isinstance(value, str if letter in "sr" else int):
            value = f"%{pieces[at]}" % value
        pieces[at] = value if isinstance(value, str | Input) else m.unknown(value)
    return joined(m, pieces)

"""The making of text. Text that is made around an input is a view of that input."""

import re
from collections.abc import Sequence

from rubric_static.analysis import inputs
from rubric_static.analysis.comparisons import iterate
from rubric_static.analysis.driver import LONGEST_TEXT, Driver
from rubric_static.analysis.tables import key_of
from rubric_static.analysis.values import (
    UNDERLYING,
    Choice,
    Input,
    Instance,
    Items,
    Known,
    Native,
    Undefined,
    Value,
    plain,
)

_VAST_WIDTH = re.compile(r"\d{4}")
_PERCENT_FIELD = re.compile(r"%([-+ #0]{0,3}\d{0,3}(?:\.\d{1,2})?[srdif%])")
_NUMERIC = frozenset("bdefgxX%")
ARGUMENTS = "args"
"""The field that holds what an exception was made with."""


def text_of(value: Value) -> str | None:
    value = plain(value)
    return value.value if isinstance(value, Known) and isinstance(value.value, str) else None


def as_text(driver: Driver, value: Value) -> Value:
    if isinstance(value, Choice):
        return driver.unknown(value, is_scalar=True)
    value = driver.settle(value)
    if isinstance(value, Known):
        return value if isinstance(value.value, str) else Known(value.span, _literal(driver, value))
    if isinstance(value, Input):
        return value if value.viewed else inputs.view(driver, value, "text")
    if method := driver.special(value, "str"):
        return driver.call(method, [])
    if isinstance(value, Native) and value.kind == "path":
        return Known(value.span, value.data)
    if isinstance(value, Native) and value.kind == "exception" and value.data[1] is not None:
        return Known(value.span, str(value.data[1]))
    if isinstance(value, Instance | Native) and isinstance(value.fields.get(ARGUMENTS), Items):
        given = list(iterate(driver, value.fields[ARGUMENTS]))
        if len(given) < 2:
            return as_text(driver, given[0]) if given else Known(value.span, "")
    if method := driver.special(value, "repr"):
        return driver.call(method, [])
    if isinstance(value, Instance) and value.entry:
        if "qualified" in value.traits:
            return Known(value.span, f"{value.cls.name}.{value.entry}")
        is_scalar = UNDERLYING in value.fields
        return as_text(driver, plain(value)) if is_scalar else Known(value.span, value.entry)
    return _shown(driver, value)


def _shown(driver: Driver, value: Value) -> Value:
    """Text that is not known in full. Except for a plain object, it shows what is held."""
    is_bare = isinstance(value, Instance) and value.traits.isdisjoint(("record", "enum"))
    return driver.unknown() if is_bare else driver.unknown(value, is_scalar=True)


def _literal(driver: Driver, known: Known) -> str:
    true, false, null = driver.semantics.literals
    if known.value is None:
        return driver.semantics.undefined if isinstance(known, Undefined) else null
    if isinstance(known.value, bool):
        return true if known.value else false
    return str(known.value)


def representation(driver: Driver, value: Value) -> Value:
    value = value if isinstance(value, Choice) else driver.settle(value)
    if isinstance(value, Known):
        return Known(value.span, repr(value.value))
    if method := driver.special(value, "repr"):
        return driver.call(method, [])
    if isinstance(value, Native) and value.kind == "exception" and value.data[1] is not None:
        return Known(value.span, repr(value.data[1]))
    return as_text(driver, value) if isinstance(value, Input) else _shown(driver, value)


def concatenated(driver: Driver, pieces: Sequence[Value]) -> Value:
    texts = [as_text(driver, piece) for piece in pieces]
    if len(texts) == 1:
        return texts[0]
    known = [text for text in map(text_of, texts) if text is not None]
    if len(known) == len(texts):
        length = sum(map(len, known))
        driver.spend(length // 200)
        return Known(driver.at, "".join(known)) if length <= LONGEST_TEXT else driver.unknown()
    given = [text for text in texts if isinstance(text, Input)]
    if len(known) + len(given) < len(texts):
        return driver.unknown(*texts, is_scalar=True)
    how = tuple(key_of(driver, text) for text in texts)
    return inputs.view(driver, given[0], how, tuple(texts))


def formatted(driver: Driver, value: Value, conversion: str | None, layout: str | None) -> Value:
    """One field of a template, as in `{value!r:>9}`."""
    if conversion in ("r", "a"):
        value = representation(driver, value)
    elif conversion or not isinstance(value, Known):
        is_number = layout and not conversion and isinstance(plain(value), Known)
        is_named = "qualified" in getattr(value, "traits", ())
        value = plain(value) if is_number and not is_named else as_text(driver, value)
    if isinstance(value, Input):
        driver.may_fail(*["type", "value"] if (layout or "")[-1:] in _NUMERIC else [], given=value)
        return value
    if not isinstance(value, Known) or layout is None or _VAST_WIDTH.search(layout):
        return driver.unknown(value, is_scalar=True)
    try:
        return Known(value.span, format(value.value, layout))
    except (ValueError, TypeError):
        return driver.fail("type")


def with_percent(driver: Driver, template: str, given: Value) -> Value:
    """What `template % given` gives."""
    is_tuple = isinstance(given, Items) and given.kind == "tuple"
    values = list(iterate(driver, given))[::-1] if is_tuple else [given]
    written = _PERCENT_FIELD.split(template)
    fields = [at for at in range(1, len(written), 2) if written[at] != "%"]
    if len(fields) != len(values) or any("%" in literal for literal in written[::2]):
        return driver.unknown(given, is_scalar=True)
    pieces: list[Value] = [Known(driver.at, piece) for piece in written]
    for at in fields:
        value, layout, letter = values.pop(), written[at][:-1], written[at][-1]
        if isinstance(value, Input) and letter not in "sr":
            driver.may_fail("type", given=value)
        if letter in "sr":
            value, letter = formatted(driver, value, letter, ""), "s"
        if isinstance(value, Known) and isinstance(value.value, str if letter == "s" else int):
            pieces[at] = Known(value.span, f"%{layout}{letter}" % value.value)
        else:
            pieces[at] = (
                value if isinstance(value, Input) else driver.unknown(value, is_scalar=True)
            )
    return concatenated(driver, pieces)

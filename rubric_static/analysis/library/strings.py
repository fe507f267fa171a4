"""Models of the functions on text that do more with an input than pass it on."""

import hashlib
from collections.abc import Callable
from functools import reduce
from string import Formatter

from rubric_static.analysis import inputs, texts
from rubric_static.analysis.comparisons import contains, equal, holds, iterate
from rubric_static.analysis.driver import Driver, Model, Unmodelled
from rubric_static.analysis.library.constants import NotFound, constant, folded, typed
from rubric_static.analysis.values import Input, Known, Native, Value, is_spread, plain

_ASCII_BASED = ("ascii", "utf-8", "utf8", "UTF-8")


def _has(
    driver: Driver, text: Value, part: Value, any_case: Value | None = None, where: str = ""
) -> Value:
    text, wanted = driver.settle(text), constant(driver, part)
    options = wanted if isinstance(wanted, tuple) else (wanted,)
    if not all(isinstance(option, str) for option in options):
        raise Unmodelled
    if any_case and not isinstance(constant(driver, any_case), bool):
        raise Unmodelled
    if isinstance(text, Input) and not where:
        answer = contains(driver, text, part)
    elif isinstance(text, Input):
        answer = any(
            inputs.matches(driver, text, where, Known(part.span, option), is_broad=not option)
            for option in options
        )
    else:
        whole = typed(driver, text, str)
        if any_case and holds(driver, any_case):
            whole, options = whole.lower(), tuple(option.lower() for option in options)
        test = {"start": str.startswith, "end": str.endswith, "": str.__contains__}[where]
        answer = any(test(whole, option) for option in options)
    return driver.boolean(answer if answer is None else driver.mark(answer))


def _position(driver: Driver, text: Value, *rest: Value, host: Callable[..., int]) -> Value:
    """`find`, `index` and `count`. In an input, a part is at some place or is not there."""
    text = driver.settle(text)
    if not isinstance(text, Input):
        return folded(driver, host, [text, *rest], {})
    if len(rest) != 1:
        raise Unmodelled
    wanted = typed(driver, rest[0], str)
    if host is str.count and len(wanted.strip()) < 2:
        raise Unmodelled  # Any text may have any number of them.
    is_there = driver.mark(bool(contains(driver, text, rest[0])))
    try:
        return Known(driver.at, host(f" {wanted}" if is_there else "", wanted))
    except ValueError:
        raise NotFound from None


def _equals(driver: Driver, left: Value, right: Value, any_case: Value | None = None) -> Value:
    if any_case and holds(driver, any_case) and not isinstance(left, Input):
        left, right = (Known(v.span, typed(driver, v, str).lower()) for v in (left, right))
    return driver.boolean(equal(driver, left, right), left, right)


def _join(driver: Driver, items: Value, separator: Value) -> Value:
    pieces = list(iterate(driver, items))
    if any(map(is_spread, pieces)):
        return driver.unknown(*pieces)
    spaced = [piece for item in pieces for piece in (separator, plain(item))][1:]
    return texts.concatenated(driver, spaced)


def _format(driver: Driver, template: Value, /, *given: Value, **keywords: Value) -> Value:
    named = {str(at): value for at, value in enumerate(given)} | keywords
    pieces: list[Value] = []
    unnamed = 0
    try:
        fields = list(Formatter().parse(typed(driver, template, str)))
    except ValueError:
        raise Unmodelled from None
    for literal, name, layout, conversion in fields:
        pieces.append(Known(driver.at, literal))
        if name is not None:
            first, *attributes = name.split(".")
            first, unnamed = first or str(unnamed), unnamed + (not first)
            if first not in named or "[" in name or "{" in (layout or ""):
                raise Unmodelled
            value = reduce(driver.attribute, attributes, named[first])
            pieces.append(texts.formatted(driver, value, conversion, layout))
    return texts.concatenated(driver, pieces)


def _digest(driver: Driver, data: Value, algorithm: str, **_: Value) -> Value:
    if not isinstance(data, Native) or data.kind != "bytes":
        raise Unmodelled
    made = Known(driver.at, hashlib.new(algorithm, data.data, usedforsecurity=False).hexdigest())
    return Native(
        driver.at, "digest", None, {"hexdigest": Native(made.span, "function", lambda *_: made)}
    )


def _encode(
    driver: Driver, text: Value, encoding: Value | None = None, *_: Value, **__: Value
) -> Value:
    written = typed(driver, text, str)
    if not written.isascii() or (encoding and constant(driver, encoding) not in _ASCII_BASED):
        raise Unmodelled
    return Native(driver.at, "bytes", written.encode())


MODELS: dict[str, Model] = {
    "digest": _digest,
    "encode": _encode,
    "equals": _equals,
    "format": _format,
    "has": _has,
    "join": _join,
    "position": _position,
    "representation": texts.representation,
    "text": lambda driver, value=None: texts.concatenated(driver, [value] if value else []),
}

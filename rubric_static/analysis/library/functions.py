"""Models of the functions that wrap, call or leave other code."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

from rubric_static.analysis import texts
from rubric_static.analysis.comparisons import holds, truth
from rubric_static.analysis.driver import Driver, Keywords, Model, Unmodelled
from rubric_static.analysis.library.constants import NotFound, constant, typed
from rubric_static.analysis.operators import subscript
from rubric_static.analysis.values import Code, Items, Known, Native, Value


def _decorator(driver: Driver, wrapped: Value | None = None, /, **_: Value) -> Value:
    """One that changes no result, with or without options."""
    if wrapped is None or isinstance(wrapped, Known):
        return Native(driver.at, "function", lambda given, _: given[0])
    return wrapped


def _scope(
    driver: Driver, value: Value, step: Value, as_receiver: bool = False, keeps: bool = False
) -> Value:
    if as_receiver and not isinstance(step, Code):
        raise Unmodelled
    if as_receiver and isinstance(step, Code):
        result = driver.call(replace(step, receiver=value), [])
    else:
        result = driver.call(step, [value])
    return value if keeps else result


def _take_if(driver: Driver, value: Value, step: Value) -> Value:
    return value if holds(driver, driver.call(step, [value])) else Known(driver.at, None)


def _partial(driver: Driver, function: Value, /, *first: Value, **named: Value) -> Value:
    def call(given: Sequence[Value], keywords: Keywords) -> Value:
        return driver.call(function, [*first, *given], {**named, **keywords})

    return Native(
        driver.at, "function", call, {"func": function, "args": Items(driver.at, first, "tuple")}
    )


def _getter(driver: Driver, key: Value, of_member: bool = False) -> Value:
    names = typed(driver, key, str).split(".") if of_member else []

    def call(given: Sequence[Value], _: Keywords) -> Value:
        if of_member:
            return reduce(driver.attribute, names, given[0])
        return subscript(driver, given[0], key)

    return Native(driver.at, "function", call)


def _output(driver: Driver, *values: Value, **_: Value) -> Value:
    at = driver.at
    shown = [texts.as_text(driver, value) for value in values]
    driver.at = at
    driver.output(shown)
    return driver.absent()


def _raise(driver: Driver, *_: Value) -> Value:
    raise NotFound


def _require(driver: Driver, test: Value) -> Value:
    if not driver.mark(holds(driver, test)):
        raise NotFound
    return driver.absent()


def _exception(
    driver: Driver, *given: Value, name: str, host: Any = None, members: Sequence[str] = ()
) -> Value:
    """Its data is its class's name and, for constant arguments, this interpreter's own."""
    made = None
    if host and all(isinstance(value, Known) for value in given):
        try:
            made = host(*(constant(driver, value) for value in given))
        except (TypeError, ValueError):
            raise Unmodelled from None
        name = type(made).__name__
    exception = Native(driver.at, "exception", (name, made))
    exception.fields.update(zip(members, given, strict=False))
    exception.fields[texts.ARGUMENTS] = Items(driver.at, list(given), "tuple")
    return exception


MODELS: dict[str, Model] = {
    "build": lambda driver, step, kind="list": _scope(
        driver, Items(driver.at, [], kind), step, as_receiver=True, keeps=True
    ),
    "constant": lambda driver, _, value: Known(driver.at, value),
    "decorator": _decorator,
    "exception": _exception,
    "getter": _getter,
    "nothing": lambda driver, /, *_, **__: driver.absent(),
    "output": _output,
    "partial": _partial,
    "raise": _raise,
    "require": _require,
    "run": lambda driver, step: driver.call(step, []),
    **dict.fromkeys(("same", "awaited", "promised"), lambda driver, value: value),
    "scope": _scope,
    "take_if": _take_if,
    "truth": lambda driver, value: driver.boolean(truth(driver, value), value),
}

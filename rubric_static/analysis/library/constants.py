"""Between values and this interpreter's own constants."""

from collections.abc import Callable, Sequence
from typing import Any

from rubric_static.analysis.driver import LONGEST_TEXT, Driver, Keywords, Unmodelled
from rubric_static.analysis.tables import table_of
from rubric_static.analysis.values import Items, Known, Native, Table, Value, plain

_LARGEST_ARGUMENT = 10_000


class NotFound(Exception):
    """A model has nothing to give. The effect says whether that raises or gives null."""

    def __init__(self, name: str = "") -> None:
        self.name = name
        """What a host function raised."""


def constant(driver: Driver, value: Value) -> Any:
    value = plain(driver.settle(value))
    if isinstance(value, Known):
        return value.value
    if isinstance(value, Native) and value.kind == "path":
        return value.data
    if isinstance(value, Items) and value.kind == "tuple":
        driver.spend(len(value.items))
        return tuple(constant(driver, item) for item in value.items)
    if isinstance(value, Table) and all(isinstance(v, Known) for _, v in value.entries):
        return {constant(driver, key): constant(driver, item) for key, item in value.entries}
    raise Unmodelled


def typed(driver: Driver, value: Value, kind: type) -> Any:
    found = constant(driver, value)
    if not isinstance(found, kind):
        raise Unmodelled
    return found


def lifted(driver: Driver, found: Any) -> Value:
    if isinstance(found, list | tuple):
        driver.spend(len(found))
        kind = "list" if isinstance(found, list) else "tuple"
        return Items(driver.at, [lifted(driver, item) for item in found], kind)
    if isinstance(found, dict):
        return table_of(driver, ((lifted(driver, k), lifted(driver, v)) for k, v in found.items()))
    is_scalar = isinstance(found, str | int | float | None)
    return Known(driver.at, found) if is_scalar else driver.unknown()


def folded(
    driver: Driver, host: Callable[..., Any], given: Sequence[Value], keywords: Keywords
) -> Value:
    """What a pure function of this interpreter gives, where its result cannot be vast."""
    arguments = [constant(driver, value) for value in given]
    named = {name: constant(driver, value) for name, value in keywords.items()}
    rest = (*arguments[1:], *named.values())
    sizes = [abs(one) if isinstance(one, int) else len(str(one)) for one in rest]
    length = len(str(arguments[0])) if arguments else 0
    if max(sizes, default=0) > _LARGEST_ARGUMENT or length * sum(sizes) > LONGEST_TEXT * 100:
        raise Unmodelled
    driver.spend(length // 200)
    try:
        found = host(*arguments, **named)
    except (TypeError, ValueError, ArithmeticError, LookupError) as error:
        raise NotFound(type(error).__name__) from None
    if not isinstance(found, str):
        return lifted(driver, found)
    if len(found) > LONGEST_TEXT:
        raise Unmodelled
    # A class that is only written in another case keeps its place.
    return Known(given[0].span if len(given) == 1 else driver.at, found)

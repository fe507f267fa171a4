"""Models of the functions that sort, or pick the greatest or the least."""

from rubric_static.analysis import inputs
from rubric_static.analysis.comparisons import decided, holds, ordered
from rubric_static.analysis.driver import Driver, Model, Unmodelled
from rubric_static.analysis.library.constants import NotFound
from rubric_static.analysis.library.sequences import applied, known
from rubric_static.analysis.tables import collection
from rubric_static.analysis.values import Input, Items, Known, Unknown, Value


def _best(
    driver: Driver,
    items: Value,
    key: Value | None = None,
    default: Value | None = None,
    *,
    order: str,
) -> Value:
    ranked = [(applied(driver, key, item), item) for item in known(driver, items)]
    if key is None and any(isinstance(rank, Unknown) for rank, _ in ranked):
        return _bounded(driver, [item for _, item in ranked])
    best = None
    for rank, item in ranked:
        if best is None or decided(driver, ordered(driver, order, rank, best[0]), rank, best[0]):
            best = rank, item
    if best is None and default is None:
        raise NotFound
    return best[1] if best else default or driver.absent()


def _bounded(driver: Driver, values: list[Value]) -> Value:
    """A number from the input is still that when it is kept within limits."""
    given = [value for value in values if not isinstance(value, Known)]
    if len(values) == 1:
        return values[0]
    if len(given) == 1 and isinstance(given[0], Input):
        return inputs.part(driver, given[0], given[0].name, driver.at)
    return driver.unknown(*values)


def _extreme(driver: Driver, *values: Value, order: str, **named: Value) -> Value:
    if not named.keys() <= {"key", "default"}:
        raise Unmodelled
    items = values[0] if len(values) == 1 else Items(driver.at, values)
    return _best(driver, items, named.get("key"), named.get("default"), order=order)


def in_order(
    driver: Driver, items: Value, key: Value | None = None, reverse: Value | None = None
) -> list[Value]:
    """A stable merge by bisection, since any comparison may fork the path."""
    symbol = ">" if reverse and holds(driver, reverse) else "<"
    done: list[tuple[Value, Value]] = []
    for item in list(known(driver, items)):
        rank, low, high = applied(driver, key, item), 0, len(done)
        while low < high:
            middle = (low + high) // 2
            if (is_before := ordered(driver, symbol, rank, done[middle][0])) is None:
                raise Unmodelled
            low, high = (low, middle) if is_before else (middle + 1, high)
        done.insert(low, (rank, item))
    return [item for _, item in done]


def _sorted(
    driver: Driver, items: Value, key: Value | None = None, reverse: Value | None = None
) -> Value:
    return collection(driver, in_order(driver, items, key, reverse))


MODELS: dict[str, Model] = {
    "best": _best,
    "extreme": _extreme,
    "sorted": _sorted,
}

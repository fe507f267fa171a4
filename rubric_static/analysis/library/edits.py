"""Models of the methods that change a list or a set."""

from collections.abc import Callable
from typing import Any

from rubric_static.analysis.comparisons import iterate
from rubric_static.analysis.driver import Driver, Model, Unmodelled
from rubric_static.analysis.library.constants import NotFound, typed
from rubric_static.analysis.library.ordering import in_order
from rubric_static.analysis.library.sequences import index_of, known
from rubric_static.analysis.tables import key_of
from rubric_static.analysis.values import Items, Value, plain


def _own(driver: Driver, items: Value) -> Items:
    items = plain(driver.settle(items))
    if not isinstance(items, Items):
        raise Unmodelled
    return items


def _extend(driver: Driver, items: Value, more: Value) -> Value:
    whole, added = _own(driver, items), list(iterate(driver, more))
    if whole.kind == "set":
        driver.spend(len(whole.items) // 10)
        held = {key_of(driver, item) for item in whole.items}
        added = [v for k, v in {key_of(driver, v): v for v in added}.items() if k not in held]
    driver.splice(whole, len(whole.items), added)
    return _changed(driver)


def _changed(driver: Driver) -> Value:
    return driver.absent() if driver.semantics.changes_give_null else driver.unknown()


def _edit(driver: Driver, items: Value, *arguments: Value, host: Callable[..., Any]) -> Value:
    whole = _own(driver, items)
    edited = list(known(driver, whole))
    if whole.kind == "set" and len(edited) > 1:
        raise Unmodelled
    try:
        result = host(edited, *(typed(driver, a, int) for a in arguments[:1]), *arguments[1:])
    except IndexError:
        raise NotFound from None
    except (TypeError, OverflowError):
        raise Unmodelled from None
    driver.splice(whole, 0, edited)
    return result or _changed(driver)


def _remove(driver: Driver, items: Value, wanted: Value) -> Value:
    whole = _own(driver, items)
    position = typed(driver, index_of(driver, whole, wanted), int)
    driver.splice(whole, position, list(whole.items[position + 1 :]))
    return _changed(driver)


def _sort(
    driver: Driver,
    items: Value,
    *more: Value,
    key: Value | None = None,
    reverse: Value | None = None,
) -> Value:
    """Sorts in place, with any further items put in."""
    whole = _own(driver, items)
    driver.splice(whole, 0, in_order(driver, Items(driver.at, [*whole.items, *more]), key, reverse))
    return _changed(driver)


MODELS: dict[str, Model] = {
    "append": lambda driver, items, *more: _extend(driver, items, Items(driver.at, more)),
    "edit": _edit,
    "extend": _extend,
    "remove": _remove,
    "sort": _sort,
}

"""Places values among the classes by their order, where their names do not say."""

from collections.abc import Mapping
from itertools import combinations

from rubric_static.analysis.paths.endings import Leaf
from rubric_static.checks.flow.function_filter import FunctionFilter


def placed(wanted: FunctionFilter, led_by: Mapping[Leaf, set[str]]) -> dict[str, list[str]]:
    """The classes that each value on one scale may stand for, by how the value is shown.

    `led_by` gives, for each value, the classes that what comes with it points to. A number alone
    does not say which end is the worse, so names or those signs must. Signs that disagree place
    nothing.
    """
    classes = [name.lower() for name in wanted.returns or ()]
    leaves = sorted(led_by, key=lambda leaf: leaf.position)
    is_scale = len({leaf.scale for leaf in leaves}) == 1 and leaves[0].scale is not None
    if not is_scale or len({leaf.position for leaf in leaves}) < max(len(leaves), len(classes)):
        return {}
    signs = [{classes.index(c) for c in wanted.classes_of(leaf) or led_by[leaf]} for leaf in leaves]
    pairs = list(combinations(filter(None, signs), 2))
    rises = any(max(lower) < min(higher) for lower, higher in pairs)
    if rises == any(min(lower) > max(higher) for lower, higher in pairs):
        return {}
    found = {}
    for position, leaf in enumerate(leaves if rises else leaves[::-1]):
        possible = set(_at(position, len(leaves), classes))
        for sign in (wanted.classes_of(leaf), led_by[leaf]):
            possible &= set(sign or classes)
        is_catch_all = any(mark in leaf.names[0].lower() for mark in wanted.catch_all)
        # Such a value is often put last, whatever it means.
        if possible and not (is_catch_all and (position or not led_by[leaf])):
            found[leaf.shown] = sorted(possible)
    return found


def _at(position: int, count: int, classes: list[str]) -> list[str]:
    """With more values than classes, only the ends are certain."""
    if position in (0, count - 1):
        return [classes[min(position, len(classes) - 1)]]
    spare = count - len(classes)
    return classes[
        max(0, position - spare) if position < 2 else max(1, position - spare) : position + 1
    ]

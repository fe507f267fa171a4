"""Gives deep recursion room on the interpreter's stack."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
_SLOTS = 2**16


def with_room(work: Callable[[], T]) -> T:
    """CPython keeps frames in 16 KB blocks, and maps and unmaps one whenever calls cross an edge.

    This function claims a vast frame, so it gets a block of 1 MB, and its callees use the rest.
    """
    return work()


with_room.__code__ = with_room.__code__.replace(co_stacksize=_SLOTS)

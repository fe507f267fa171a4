"""Keeps Python's garbage collector out of the way."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_NEW_OBJECTS = 100_000
_YOUNG_PASSES = 50


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Facts live until a check ends, so frequent passes over them take time and free nothing."""
    usual = gc.get_threshold()
    # It is switched off, or another thread or an outer call has raised it and will put it back.
    if not 0 < usual[0] < _NEW_OBJECTS:
        yield
        return
    gc.set_threshold(_NEW_OBJECTS, _YOUNG_PASSES)
    try:
        yield
    finally:
        gc.set_threshold(*usual)

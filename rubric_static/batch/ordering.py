"""Work that runs ahead of its reader by a bounded amount, and comes back in order."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from typing import TypeVar

from rubric_static.errors import UsageError

Item = TypeVar("Item")
Result = TypeVar("Result")
# Enough that the other workers stay busy while one has a slow submission.
_AHEAD_PER_JOB = 32


def in_order(
    items: Iterable[Item], start: Callable[[Item], Future[Result]], jobs: int
) -> Generator[tuple[Item, Result], None, None]:
    """An exception in a future is the executor's or the judge's, and ends the whole run."""
    waiting: deque[tuple[Item, Future[Result]]] = deque()

    def first() -> tuple[Item, Result]:
        item, future = waiting.popleft()
        return item, future.result()

    try:
        for item in items:
            waiting.append((item, start(item)))
            while waiting and (len(waiting) >= jobs * _AHEAD_PER_JOB or waiting[0][1].done()):
                yield first()
        while waiting:
            yield first()
    finally:
        for _, future in waiting:
            future.cancel()


def known(result: Result) -> Future[Result]:
    future = Future[Result]()
    future.set_result(result)
    return future


def job_count(option: str, jobs: int | None) -> int:
    """By default, one for each core."""
    if jobs is None and hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    if jobs is None:
        return os.cpu_count() or 1
    if type(jobs) is not int or jobs < 1:
        raise UsageError(f"'{option}' is {jobs!r}. Give a positive integer.")
    return jobs

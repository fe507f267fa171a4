"""One axis at two sizes, measured in a process of its own so that no other affects its memory."""

import re
import statistics
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed.timing import seconds
from rubric_static import Rubric, check

_RUNS = 3
_LONG_ENOUGH = 3.0


class LaidOut(NamedTuple):
    submission: Path
    rubric: Path
    baseline: Path | None


class Growth(NamedTuple):
    ratio: float
    seconds: float
    megabytes: float
    decided: list[str]
    """At each size. Giving up would be a cheap way to be fast, so it is shown."""


def growth(clock: Callable[[], float], small: LaidOut, large: LaidOut) -> Growth:
    rubric, decided = Rubric.load(small.rubric), {}

    def run(case: LaidOut) -> None:
        results = check(case.submission, rubric, baseline=case.baseline).criteria
        decided[case] = f"{sum(one.verdict != 'undecided' for one in results)} of {len(results)}"

    # The first check pays for the imports.
    run(small)
    short, long = [], []
    for _ in range(_RUNS):
        short.append(seconds(clock, partial(run, small)))
        if sum(long) < _LONG_ENOUGH:
            long.append(seconds(clock, partial(run, large)))
    peak = re.findall(r"VmHWM:\s+(\d+) kB", Path("/proc/self/status").read_text())[0]
    taken = statistics.median(long)
    return Growth(taken / statistics.median(short), taken, int(peak) / 1024, [*decided.values()])

"""The time and memory that a task or a command takes."""

import gc
import os
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable

_OFFLINE = {"SEMGREP_SEND_METRICS": "off", "SEMGREP_ENABLE_VERSION_CHECK": "0"}


def processor_time() -> float:
    """That of this process, and of the commands that it has run."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def seconds(clock: Callable[[], float], task: Callable[[], object]) -> float:
    # Or one task would pay for collecting the garbage of the one before it.
    gc.collect()
    start = clock()
    task()
    return clock() - start


def medians(clock: Callable[[], float], runs: int, *tasks: Callable[[], object]) -> list[float]:
    """Each task's median time. They take turns, so a busy moment slows them alike."""
    times: list[list[float]] = [[] for _ in tasks]
    for _ in range(runs):
        for task, taken in zip(tasks, times, strict=True):
            taken.append(seconds(clock, task))
    return [statistics.median(taken) for taken in times]


def run(*command: object) -> str:
    words = list(map(str, command))
    done = subprocess.run(words, env=os.environ | _OFFLINE, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"exit {done.returncode}: {' '.join(words)}\n{done.stderr}")
    return done.stdout


def megabytes(*command: object) -> float:
    """The peak memory of a command's largest process, on Linux."""
    # A child starts with its parent's peak, so a small process has to be the parent.
    script = (
        "import resource, subprocess, sys\n"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)\n"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(run(sys.executable, "-c", script, *command)) / 1024

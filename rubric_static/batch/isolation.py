"""Checks a submission in a child process, so that a crash or a hang costs that one result.

An executor's task only waits for the child. That is what gives any executor, a cluster's
included, a time limit and safety from crashes.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from rubric_static.api import Grader
from rubric_static.batch.ordering import job_count
from rubric_static.batch.results import Failure
from rubric_static.errors import UsageError
from rubric_static.submission import SubmissionLike

DEFAULT_TIMEOUT = 60.0
Result = TypeVar("Result")
Task = Callable[[Grader, SubmissionLike], Result]
"""What the child does with a submission. The task and its result must pickle."""
_SERVE = "from rubric_static.batch.worker import serve; serve()"
_SIGKILL = 9  # Windows has no signal.SIGKILL.
_this_thread = threading.local()


class Workers:
    """The caller's executor, or else threads that end with the `with` block."""

    def __init__(self, jobs: int | None, timeout: float, executor: Executor | None) -> None:
        self.jobs = job_count("jobs", jobs)
        if not isinstance(timeout, int | float) or not 0 < timeout <= 1e6:
            raise UsageError(f"'timeout' is {timeout!r}. Give a number of seconds.")
        self._timeout = timeout
        self._is_ours = executor is None
        self._executor = executor or ThreadPoolExecutor(self.jobs)

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *error: object) -> None:
        if self._is_ours:
            self._executor.shutdown()

    def submit(
        self, setup: bytes, task: Task[Result], submission: SubmissionLike
    ) -> Future[Result | Failure]:
        """`setup` is a packed grader."""
        return self._executor.submit(_isolated, setup, task, submission, self._timeout)


def _isolated(setup: bytes, task: Task[Any], submission: SubmissionLike, timeout: float) -> Any:
    child = _child()
    outcome = child.run(setup, task, submission, timeout)
    return _child().run(setup, task, submission, timeout) if child.was_killed() else outcome


def _child() -> "_Child":
    """Each thread keeps one child for as long as both live, because starting one is slow."""
    child: _Child | None = getattr(_this_thread, "child", None)
    if child is None or not child.is_usable():
        child = _this_thread.child = _Child()
    return child


class _Child:
    def __init__(self) -> None:
        # The child imports from where this process does, and never from the working folder.
        import_path = os.pathsep.join(os.path.abspath(entry) for entry in sys.path if entry)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _SERVE],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": import_path},
        )
        self._parent = os.getpid()
        self._setup = b""
        weakref.finalize(self, _end, self._process, self._parent)

    def is_usable(self) -> bool:
        return self._parent == os.getpid() and self._process.poll() is None

    def was_killed(self) -> bool:
        """From outside, as at a shutdown or when memory runs out: perhaps not for its own fault."""
        return self._process.returncode in (-_SIGKILL, -signal.SIGTERM)

    def run(self, setup: bytes, task: Task[Any], submission: SubmissionLike, timeout: float) -> Any:
        process = self._process
        assert process.stdin and process.stdout
        job = pickle.dumps((None if setup == self._setup else setup, task, submission, timeout))
        self._setup = setup
        started = time.monotonic()
        try:
            process.stdin.write(job)
            process.stdin.flush()
            return pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            status = process.wait()
            if status == 1 and time.monotonic() - started >= timeout:
                return Failure("timeout", f"The check took longer than {timeout:g} seconds.")
            cause = f"signal {-status}" if status < 0 else f"exit code {status}"
            return Failure("crash", f"The process that checked it ended with {cause}.")


def _end(process: subprocess.Popen[bytes], parent: int) -> None:
    if os.getpid() == parent:
        with suppress(OSError), process:
            process.kill()

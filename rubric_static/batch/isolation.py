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
from contextlib import suppress

from rubric_static.batch.results import Failure
from rubric_static.report.model import Report
from rubric_static.submission import SubmissionLike

_SERVE = "from rubric_static.batch.worker import serve; serve()"
_SIGKILL = 9  # Windows has no signal.SIGKILL.
_this_thread = threading.local()


def check_isolated(setup: bytes, submission: SubmissionLike, timeout: float) -> Report | Failure:
    child = _child()
    outcome = child.check(setup, submission, timeout)
    return _child().check(setup, submission, timeout) if child.was_killed() else outcome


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

    def check(self, setup: bytes, submission: SubmissionLike, timeout: float) -> Report | Failure:
        process = self._process
        assert process.stdin and process.stdout
        job = pickle.dumps((None if setup == self._setup else setup, submission, timeout))
        self._setup = setup
        started = time.monotonic()
        try:
            process.stdin.write(job)
            process.stdin.flush()
            reply: Report | Failure = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            status = process.wait()
            if status == 1 and time.monotonic() - started >= timeout:
                return Failure("timeout", f"The check took longer than {timeout:g} seconds.")
            cause = f"signal {-status}" if status < 0 else f"exit code {status}"
            return Failure("crash", f"The process that checked it ended with {cause}.")
        return reply


def _end(process: subprocess.Popen[bytes], parent: int) -> None:
    if os.getpid() == parent:
        with suppress(OSError), process:
            process.kill()

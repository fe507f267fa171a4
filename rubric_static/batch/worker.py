"""The child process that checks submissions, one at a time, until its input closes."""

import faulthandler
import os
import pickle
import signal
import sys
from functools import cache, lru_cache

from rubric_static.api import Grader
from rubric_static.batch.isolation import Task
from rubric_static.batch.results import Failure
from rubric_static.errors import RubricStaticError
from rubric_static.submission import SubmissionLike


@lru_cache(maxsize=1)
def _grader(setup: bytes) -> Grader:
    grader: Grader = pickle.loads(setup)
    return grader


@cache
def _nowhere() -> int:
    return os.open(os.devnull, os.O_WRONLY)


def _run(setup: bytes, task: Task[object], submission: SubmissionLike, timeout: float) -> object:
    try:
        grader = _grader(setup)
        # This watchdog needs no interpreter lock, so it also ends a loop in a native parser.
        faulthandler.dump_traceback_later(timeout, exit=True, file=_nowhere())
        return task(grader, submission)
    except RubricStaticError as error:
        return Failure("unusable", str(error))
    except Exception as error:
        return Failure("crash", f"The check raised {error!r}.")
    finally:
        faulthandler.cancel_dump_traceback_later()


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    # Whatever a custom kind prints must stay out of the replies.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    setup = b""
    while True:
        try:
            new_setup, task, submission, timeout = pickle.load(sys.stdin.buffer)
            setup = new_setup or setup
            pickle.dump(_run(setup, task, submission, timeout), replies)
            replies.flush()
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            os._exit(0)

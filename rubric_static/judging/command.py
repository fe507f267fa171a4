"""Any program as the judge."""

import os
import shlex
import shutil
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress

from rubric_static.errors import UsageError
from rubric_static.judging.reply import JudgeError
from rubric_static.judging.request import JudgeRequest

DEFAULT_TIMEOUT = 300.0


class CommandJudge:
    """Runs a program, without a shell: the prompt on standard input, JSON on standard output."""

    def __init__(self, command: str | Sequence[str], timeout: float = DEFAULT_TIMEOUT) -> None:
        try:
            words = shlex.split(command) if isinstance(command, str) else list(command)
        except ValueError as error:
            raise UsageError(
                f"The judge command cannot be read: {error}. Mend its quotes."
            ) from error
        program = shutil.which(words[0]) if words else None
        if program is None:
            raise UsageError(
                f"The judge command {command!r} names no program that can be run. "
                "Give its path; there is no shell, so no pipes or variables."
            )
        if not 0 < timeout <= 1e6:
            raise UsageError(f"The judge's timeout is {timeout!r}. Give a number of seconds.")
        self._words = [program, *words[1:]]
        self._timeout = timeout

    def __call__(self, request: JudgeRequest) -> str:
        try:
            process = subprocess.Popen(
                self._words,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
        except OSError as error:
            raise JudgeError(f"it did not start ({error.strerror})") from error
        with process:
            try:
                reply, complaint = process.communicate(request.prompt.encode(), self._timeout)
            except subprocess.TimeoutExpired:
                raise JudgeError(f"it took longer than {self._timeout:g} seconds") from None
            finally:
                if process.returncode is None:
                    _end(process)
        if process.returncode:
            last_words = complaint.decode(errors="replace").strip()[-300:]
            raise JudgeError(
                f"it exited with {process.returncode}{f': {last_words!r}' if last_words else ''}"
            )
        return reply.decode(errors="replace")


def _end(process: subprocess.Popen[bytes]) -> None:
    """End the judge, and with it whatever a wrapper script started."""
    if hasattr(os, "killpg"):
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()

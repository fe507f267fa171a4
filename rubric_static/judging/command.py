"""Any program as a model, or as the judge."""

import hashlib
import os
import shlex
import shutil
import signal
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from threading import Thread

from rubric_static.errors import UsageError
from rubric_static.judging.reply import JudgeError
from rubric_static.judging.request import DEFAULT_TIMEOUT, JudgeRequest

_MOST_REPLY_BYTES = 16_000_000
_CHUNK = 65536
# How long to go on reading from a pipe that a detached child still holds open.
_GRACE_SECONDS = 1.0
_SCRIPTS = (".bash", ".bat", ".cjs", ".js", ".mjs", ".pl", ".ps1", ".py", ".rb", ".sh", ".ts")


class Command:
    """Runs a program, without a shell: a prompt on standard input, the reply on standard output."""

    _role = "model"

    def __init__(self, command: str | Sequence[str], timeout: float = DEFAULT_TIMEOUT) -> None:
        try:
            words = shlex.split(command) if isinstance(command, str) else list(command)
        except ValueError as error:
            raise UsageError(
                f"The {self._role} command cannot be read: {error}. Mend its quotes."
            ) from error
        program = shutil.which(words[0]) if words else None
        if program is None:
            raise UsageError(
                f"The {self._role} command {command!r} names no program that can be run. "
                "Give its path; there is no shell, so no pipes or variables."
            )
        if not 0 < timeout <= 1e6:
            raise UsageError(
                f"The {self._role}'s timeout is {timeout!r}. Give a number of seconds."
            )
        self._program = program
        self._words = [os.fspath(word) for word in words]
        self._timeout = timeout

    @cached_property
    def identity(self) -> str:
        """Tells this program's cached replies from another's: its words, and its scripts' text.

        Other files that it names are left out, since it may write to them.
        """
        scripts = hashlib.sha256()
        for position, word in enumerate(self._words):
            if word.endswith(_SCRIPTS) or (position == 0 and os.path.dirname(word)):
                with suppress(OSError):
                    content = Path(word).read_bytes()
                    if word.endswith(_SCRIPTS) or content.startswith(b"#!"):
                        scripts.update(content)
        return f"{shlex.join(self._words)} {scripts.hexdigest()[:16]}"

    def ask(self, prompt: str) -> str:
        """Raises JudgeError, whose message is a clause such as "it exited with 1"."""
        reply, complaint = bytearray(), bytearray()
        with _running([self._program, *self._words[1:]]) as process:
            _in_background(_feed, process, prompt.encode(errors="replace"))
            readers = [
                _in_background(_read_reply, process, reply),
                _in_background(_read_last_words, process, complaint),
            ]
            try:
                status = process.wait(self._timeout)
            except subprocess.TimeoutExpired:
                raise JudgeError(f"it took longer than {self._timeout:g} seconds") from None
        for reader in readers:
            reader.join(_GRACE_SECONDS)
        if len(reply) > _MOST_REPLY_BYTES:
            raise JudgeError(f"it printed more than {_MOST_REPLY_BYTES:,} bytes")
        if status:
            last_words = complaint.decode(errors="replace").strip()[-300:]
            raise JudgeError(f"it exited with {status}{f': {last_words!r}' if last_words else ''}")
        return reply.decode(errors="replace")


class CommandJudge(Command):
    """Runs a program, without a shell: the prompt on standard input, JSON on standard output."""

    _role = "judge"

    def __call__(self, request: JudgeRequest) -> str:
        return self.ask(request.prompt)


@contextmanager
def _running(words: list[str]) -> Iterator[Popen[bytes]]:
    """A program that ends with the block, and with it whatever a wrapper script started."""
    process = watchdog = None
    try:
        try:
            process = Popen(words, 0, stdin=PIPE, stdout=PIPE, stderr=PIPE, start_new_session=True)
            watchdog = _watchdog(process.pid) if os.name == "posix" else None
        except OSError as error:
            raise JudgeError(f"it did not start ({error.strerror})") from error
        yield process
    finally:
        if process:
            _end(process)
            process.wait()
        if watchdog:
            with watchdog:
                watchdog.kill()


def _watchdog(group: int) -> Popen[bytes]:
    """Ends a process group when this process dies, by whichever signal: its input then closes."""
    return Popen(
        f"read line; kill -s KILL -- -{group}",
        shell=True,
        stdin=PIPE,
        stdout=DEVNULL,
        stderr=DEVNULL,
        start_new_session=True,
    )


def _end(process: Popen[bytes]) -> None:
    if hasattr(os, "killpg"):
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()


def _in_background(function: Callable[..., None], *arguments: object) -> Thread:
    thread = Thread(target=function, args=arguments, daemon=True)
    thread.start()
    return thread


def _feed(process: Popen[bytes], prompt: bytes) -> None:
    assert process.stdin
    unsent = memoryview(prompt)
    # A program may answer without reading all of it.
    with suppress(OSError), process.stdin:
        while unsent:
            unsent = unsent[process.stdin.write(unsent) :]


def _read_reply(process: Popen[bytes], reply: bytearray) -> None:
    assert process.stdout
    with process.stdout:
        while chunk := process.stdout.read(_CHUNK):
            reply += chunk
            if len(reply) > _MOST_REPLY_BYTES:
                _end(process)
                return


def _read_last_words(process: Popen[bytes], complaint: bytearray) -> None:
    assert process.stderr
    with process.stderr:
        while chunk := process.stderr.read(_CHUNK):
            complaint += chunk
            del complaint[:-_CHUNK]

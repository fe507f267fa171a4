"""The JSON Lines file that results go to, and that an interrupted batch resumes from."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from rubric_static.batch.results import BatchResult
from rubric_static.errors import RubricStaticError, UsageError
from rubric_static.report.stored import SavedResultError

_LINE_START = b'{"schema_version":'


def as_line(result: BatchResult) -> bytes:
    return json.dumps(result.to_dict(), separators=(",", ":"), default=str).encode() + b"\n"


class Journal:
    def __init__(self, path: Path, stream: IO[bytes]) -> None:
        self.path = path
        self._stream = stream

    def saved(self) -> Iterator[BatchResult]:
        """The results already there. A last line that an interruption cut short is removed."""
        self._stream.seek(0)
        whole = 0
        for number, line in enumerate(self._stream, 1):
            if not line.endswith(b"\n") and _LINE_START.startswith(line[: len(_LINE_START)]):
                self._stream.truncate(whole)
                return
            try:
                result = BatchResult.from_dict(json.loads(line))
            except (ValueError, RecursionError, RubricStaticError) as error:
                raise SavedResultError(
                    f"{self.path}:{number}: cannot resume from this line, so name another "
                    f"output file. {error}"
                ) from error
            whole += len(line)
            yield result

    def add(self, result: BatchResult) -> None:
        try:
            self._stream.write(as_line(result))
            self._stream.flush()
        except OSError as error:
            raise UsageError(f"{self.path}: {error.strerror}. Mend that, then resume.") from error


@contextmanager
def open_journal(path: Path, resume: bool) -> Iterator[Journal]:
    if path.exists() and not path.is_file():
        raise UsageError(f"{path}: not a regular file. Name a file for the results.")
    try:
        stream = path.open("a+b")
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}. Name a file that can be written.") from error
    try:
        _lock(path, stream)
        if stream.tell() and not resume:
            raise UsageError(
                f"{path} is not empty. Continue it with --resume or resume=True, "
                "or name another file."
            )
        yield Journal(path, stream)
    finally:
        # After a failed write, closing fails in the same way and would hide the message.
        with suppress(OSError):
            stream.close()


def _lock(path: Path, stream: IO[bytes]) -> None:
    if sys.platform == "win32":
        return
    import fcntl

    try:
        fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise UsageError(f"{path}: another batch is writing to it. Let that one end.") from None
    except OSError:
        pass  # Some network file systems have no locks.

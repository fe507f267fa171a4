"""The JSON Lines file that results go to, and that an interrupted batch resumes from."""

import json
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

from rubric_static.batch.results import BatchResult
from rubric_static.batch.settings import Digests
from rubric_static.batch.writing import replace_file
from rubric_static.errors import RubricStaticError, UsageError
from rubric_static.report.stored import SavedResultError

_LINE_START = b'{"schema_version":'


def as_line(result: BatchResult) -> bytes:
    return json.dumps(result.to_dict(), separators=(",", ":"), default=str).encode() + b"\n"


class _Line(NamedTuple):
    offset: int
    content: str | None


class Journal:
    def __init__(self, path: Path, stream: IO[bytes]) -> None:
        self.path = path
        self._stream = stream
        self._unclaimed: defaultdict[str, list[_Line]] = defaultdict(list)

    def index(self, digests: Digests) -> None:
        """Note the results already there. A last line that was cut short is removed."""
        offset = self._stream.seek(0)
        for number, line in enumerate(self._stream, 1):
            if not line.endswith(b"\n") and _LINE_START.startswith(line[: len(_LINE_START)]):
                self._stream.truncate(offset)
                return
            try:
                result = BatchResult.from_dict(json.loads(line))
            except (ValueError, RecursionError, RubricStaticError) as error:
                raise SavedResultError(
                    f"{self.path}:{number}: cannot resume from this line, so name another "
                    f"output file. {error}"
                ) from error
            if result.settings != (digests.settings if result.content else digests.first_release):
                raise UsageError(
                    f"{self.path}:{number}: this result was checked with another rubric, check "
                    "file or options. Resume with the same arguments, or name another output file."
                )
            self._unclaimed[result.id].append(_Line(offset, result.content))
            offset += len(line)

    def holds(self, name: str) -> bool:
        return bool(self._unclaimed.get(name))

    def claim(
        self, name: str, content: str | None, is_final: Callable[[BatchResult], bool]
    ) -> BatchResult | None:
        """A saved result for this id and content, or for any content if that is None.

        Each is given out once.
        """
        for line in self._unclaimed[name]:
            if content in (None, line.content):
                self._stream.seek(line.offset)
                result = BatchResult.from_dict(json.loads(self._stream.readline()))
                if is_final(result):
                    self._unclaimed[name].remove(line)
                    return result
        return None

    def add(self, result: BatchResult) -> None:
        try:
            self._stream.write(as_line(result))
            self._stream.flush()
        except OSError as error:
            raise UsageError(f"{self.path}: {error.strerror}. Mend that, then resume.") from error

    def drop_superseded(self, names: set[str]) -> None:
        """Remove the older results of these ids, which all have a current one by now."""
        stale = {line.offset for name in names for line in self._unclaimed.get(name, ())}
        if stale:
            replace_file(self.path, self._lines_but(stale))

    def _lines_but(self, offsets: set[int]) -> Iterator[bytes]:
        offset = self._stream.seek(0)
        for line in self._stream:
            if offset not in offsets:
                yield line
            offset += len(line)
        if sys.platform == "win32":
            self._stream.close()  # It does not replace a file that is open.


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

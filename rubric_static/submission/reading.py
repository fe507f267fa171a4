"""Collects a submission's files from a folder or a mapping, within the limits."""

import os
import stat
from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path

from msgspec import Struct

from rubric_static.errors import SubmissionError
from rubric_static.submission.decoding import decode, normalise
from rubric_static.submission.generated import is_generated
from rubric_static.submission.limits import Limits

_Entries = dict[str, os.DirEntry[str]]


class File(Struct, frozen=True):
    path: str
    text: str | None
    """None for a binary file."""


class Refused(Struct, frozen=True):
    """A file or folder that was not read, and so might hold anything."""

    path: str
    cause: str
    folder: bool = False

    def __str__(self) -> str:
        return f"{self.path or 'the rest'} was not read, because {self.cause}"


class Reader:
    def __init__(self, limits: Limits, excluded: Callable[[str], bool]) -> None:
        self.files: list[File] = []
        self.refused: list[Refused] = []
        self.generated: list[str] = []
        self._limits = limits
        self._excluded = excluded
        self._bytes_read = 0

    def read_path(self, root: Path) -> None:
        try:
            mode = root.stat().st_mode
            if stat.S_ISDIR(mode):
                self._read_folder(root.resolve())
            elif stat.S_ISREG(mode):
                self._read_file(os.path.realpath(root), normalise(root.name), root.resolve().parent)
            else:
                raise SubmissionError(f"{root}: not a regular file or folder. Save it to one.")
        except (OSError, ValueError) as error:
            shown = str(root) if len(str(root)) < 200 else f"{str(root)[:60]!r}..."
            raise SubmissionError(
                f"{shown}: {getattr(error, 'strerror', None) or error}. Give the path of a folder "
                "or file; for the text of an answer, use Submission.from_text()."
            ) from error

    def read_mapping(self, contents: Mapping[str, str | bytes]) -> None:
        by_path = self._by_safe_path(contents)
        listing: defaultdict[str, set[str]] = defaultdict(set)
        for path in by_path:
            parts = path.split("/")
            for depth, part in enumerate(parts):
                listing["/".join(parts[:depth])].add(part)
        generated = set()
        for folder, inside in listing.items():
            parent, _, name = folder.rpartition("/")
            if folder and is_generated(name, listing[parent], inside):
                generated.add(folder)
        self.generated += generated
        prefixes = tuple(f"{folder}/" for folder in generated)
        for path, content in sorted(by_path.items()):
            if path.startswith(prefixes) or self._excluded(path) or self._is_full(path):
                continue
            if self.admits(path, len(content)):
                text = normalise(content) if isinstance(content, str) else decode(content)
                self.files.append(File(path, None if text and "\0" in text else text))

    def _by_safe_path(self, contents: Mapping[str, str | bytes]) -> dict[str, str | bytes]:
        by_path: dict[str, str | bytes] = {}
        for key, content in contents.items():
            if not isinstance(key, str | os.PathLike) or not isinstance(content, str | bytes):
                raise SubmissionError(
                    f"The entry {key!r} holds {type(content).__name__}. "
                    "Map each relative path to its text or bytes."
                )
            written = normalise(os.fspath(key)).replace("\\", "/")
            parts = [part for part in written.split("/") if part not in ("", ".")]
            if not parts or ".." in parts or written.startswith("/") or parts[0].endswith(":"):
                self.refused.append(Refused(written, "its path leads out of the submission"))
            elif len(parts) > self._limits.nesting:
                self.refused.append(Refused(written, self._too_deep))
            elif by_path.setdefault("/".join(parts), content) != content:
                raise SubmissionError(f"Two entries are both {'/'.join(parts)}. Keep one.")
        return by_path

    @property
    def _too_deep(self) -> str:
        return f"it is more than {self._limits.nesting} folders deep (limit: nesting)"

    def _read_folder(self, root: Path) -> None:
        pending = [("", _entries(root))]
        while pending:
            prefix, entries = pending.pop()
            for name, entry in entries.items():
                path = prefix + normalise(name)
                if self._is_full(path):
                    return
                if not (os.path.isdir(entry) if entry.is_symlink() else entry.is_dir()):
                    if name != ".git" and not self._excluded(path):
                        self._read_file(entry.path, path, root)
                elif not self._excluded(f"{path}/"):
                    pending.append((f"{path}/", self._list(entry, path, entries, root)))

    def _list(self, folder: os.DirEntry[str], path: str, beside: _Entries, root: Path) -> _Entries:
        """What is in a folder, or nothing if it is not to be read."""
        try:
            if folder.is_symlink() and not is_generated(folder.name, beside, ()):
                # What a link inside the submission points at is read under its own name.
                if _leads_out(folder.path, root):
                    self.refused.append(Refused(path, "it links out of the submission", True))
                return {}
            inside = {} if folder.is_symlink() else _entries(folder.path)
        except OSError as error:
            self.refused.append(Refused(path, f"it cannot be read ({error.strerror})", True))
            return {}
        if is_generated(folder.name, beside, inside):
            self.generated.append(path)
        elif path.count("/") >= self._limits.nesting:
            self.refused.append(Refused(path, self._too_deep, True))
        else:
            return inside
        return {}

    def _read_file(self, real: str, path: str, root: Path) -> None:
        try:
            status = os.lstat(real)
            if stat.S_ISLNK(status.st_mode):
                if _leads_out(real, root):
                    self.refused.append(Refused(path, "it links out of the submission"))
                    return
                status = os.stat(real)
            if not stat.S_ISREG(status.st_mode):
                self.refused.append(Refused(path, "it is a pipe, socket or device"))
            elif self.admits(path, status.st_size):
                with open(real, "rb") as stream:
                    self.files.append(File(path, decode(stream.read(status.st_size))))
        except OSError as error:
            self.refused.append(Refused(path, f"it cannot be read ({error.strerror})"))

    def _is_full(self, path: str) -> bool:
        if len(self.files) + len(self.refused) < self._limits.files:
            return False
        if not self.refused or self.refused[-1].path:
            cause = f"there are more than {self._limits.files} files, from {path} on (limit: files)"
            self.refused.append(Refused("", cause, True))
        return True

    def admits(self, path: str, size: int) -> bool:
        """Whether a file is within the limits. One that is not is refused."""
        if size > self._limits.file_bytes:
            cause = f"it is larger than {self._limits.file_bytes} bytes (limit: file_bytes)"
        elif self._bytes_read + size > self._limits.total_bytes:
            cause = f"the files exceed {self._limits.total_bytes} bytes (limit: total_bytes)"
        else:
            self._bytes_read += size
            return True
        self.refused.append(Refused(path, cause))
        return False


def _entries(folder: str | Path) -> _Entries:
    with os.scandir(folder) as found:
        return {entry.name: entry for entry in sorted(found, key=lambda entry: entry.name)}


def _leads_out(link: str, root: Path) -> bool:
    return not Path(os.path.realpath(link)).is_relative_to(root)

"""Writes files whole or not at all, and says why not."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from rubric_static.errors import UsageError


@contextmanager
def naming_faults(path: str | Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}. Mend that, then run this again.") from error


def require_writable(path: Path) -> None:
    if not path.parent.is_dir():
        raise UsageError(f"There is no folder {path.parent}. Make it, or name another file.")
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise UsageError(f"{path} cannot be written. Name another file.")


def replace_file(path: Path, content: Iterable[bytes]) -> None:
    """An interruption or a full disk leaves what was there."""
    with naming_faults(path):
        if path.exists() and not path.is_file():
            with path.open("wb") as device:
                device.writelines(content)
            return
        real = path.resolve()
        draft = real.with_name(f".{uuid4().hex}.tmp")
        try:
            with draft.open("xb") as stream:
                stream.writelines(content)
            with suppress(FileNotFoundError):
                shutil.copymode(real, draft)
            os.replace(draft, real)
        finally:
            draft.unlink(missing_ok=True)

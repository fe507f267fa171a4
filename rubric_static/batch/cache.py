"""A judge's replies on disk, one file each, named by the request and the judge."""

import hashlib
import json
from pathlib import Path
from typing import Any

from rubric_static.batch.writing import naming_faults, replace_file
from rubric_static.errors import UsageError
from rubric_static.judging.request import JudgeRequest

_VERSION = 1


class ReplyCache:
    def __init__(self, folder: Path, identity: str) -> None:
        if folder.is_file():
            raise UsageError(f"{folder} is a file. Name a folder for the cache.")
        with naming_faults(folder):
            folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self._identity = identity

    def file_for(self, request: JudgeRequest) -> Path:
        # The identity is kept only as a digest, because a command may hold a key.
        key = json.dumps([self._identity, request.prompt]).encode()
        return self._folder / f"{hashlib.sha256(key).hexdigest()}.json"


def read_scores(file: Path) -> list[Any]:
    """No scores if the file is missing, damaged or of another version."""
    try:
        saved = json.loads(file.read_bytes())
        return list(saved["scores"]) if saved["schema_version"] == _VERSION else []
    except (OSError, ValueError, KeyError, TypeError):
        return []


def write_scores(file: Path, scores: list[Any]) -> None:
    saved = {"schema_version": _VERSION, "scores": scores}
    replace_file(file, [json.dumps(saved, default=str).encode()])

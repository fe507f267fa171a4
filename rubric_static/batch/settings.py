"""What every submission of a batch is checked with, and digests that tell when it differs."""

import hashlib
import json
import os
import pickle
from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import asdict
from importlib import import_module
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from rubric_static.api import Grader
from rubric_static.checks.base import Check
from rubric_static.checks.options import TextOption
from rubric_static.checks.registry import find_kind, registered_name
from rubric_static.errors import CheckFileError, UsageError
from rubric_static.rubric.files import read_text
from rubric_static.submission import Limits, Submission


class Digests(NamedTuple):
    settings: str
    first_release: str
    """What a result with no digest of its content has as its `settings`."""


def packed(grader: Grader) -> bytes:
    """The grader for a worker, with its checks bound: a bad check file raises here, and once."""
    kinds = {type(part) for part in _parts_of_checks(grader) if isinstance(part, Check)}
    if any(kind.__module__ == "__main__" for kind in kinds):
        raise UsageError(
            "A custom kind is defined in the main script, which a batch's workers cannot import. "
            "Move it to a module of its own."
        )
    portable = copy(grader)
    if isinstance(grader.checks, str | os.PathLike):
        portable.checks = os.path.abspath(grader.checks)
    _KindPickler(buffer := BytesIO()).dump(portable)
    return buffer.getvalue()


class _KindPickler(pickle.Pickler):
    """Sends a kind by its registered name: one that a function made has no name to import."""

    def reducer_override(self, obj: object) -> Any:
        if isinstance(obj, type) and (name := registered_name(obj)):
            return _kind_of_module, (obj.__module__, name)
        return NotImplemented


def _kind_of_module(module: str, name: str) -> type[Check]:
    import_module(module)
    if found := find_kind(name):
        return found
    raise UsageError(f"Importing {module} does not define the kind '{name}', as a batch needs.")


def digests(grader: Grader, *options: object) -> Digests:
    """`options` are whatever else a result depends on."""
    rubric = grader.rubric
    checks = grader.beside if grader.checks is None else grader.checks
    if checks is not None and not isinstance(checks, Mapping):
        checks = read_text(Path(checks), "a check file", CheckFileError)
    first_release = [
        [(criterion.digest, criterion.max_score) for criterion in rubric.criteria],
        checks,
        grader.baseline and [(file.path, file.text) for file in grader.baseline.files],
        grader.exclude,
        sorted(grader.sources - {"drafted"}),
        asdict(grader.limits or Limits()),
    ]
    wording = [(item.name, item.description, item.extra) for item in rubric.criteria]
    # Some of these come from files that the check file only names.
    texts = [str(part) for part in _parts_of_checks(grader) if isinstance(part, TextOption)]
    later = [wording, rubric.context, rubric.task, rubric.extra, sorted(grader.sources), texts]
    return Digests(digest([first_release, later, options]), digest(first_release))


def content_digest(submission: Submission) -> str:
    return digest([*map(astuple, (*submission.files, *submission.refused)), submission.generated])


def digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, default=str).encode()).hexdigest()[:16]


def _parts_of_checks(grader: Grader) -> Iterator[object]:
    """Every check and every option's value, however deeply nested."""
    pending: list[object] = [binding.check for binding in grader.bound]
    while pending:
        yield (part := pending.pop())
        if isinstance(part, Struct):
            pending += astuple(part)
        elif isinstance(part, tuple):
            pending += part

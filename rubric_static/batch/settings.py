"""What every submission of a batch is checked with."""

import hashlib
import json
import os
import pickle
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from pathlib import Path

from msgspec.structs import astuple

from rubric_static.api import CheckOptions, Grader, bindings
from rubric_static.checks.base import Check
from rubric_static.errors import CheckFileError, UsageError
from rubric_static.rubric.check_file import ChecksLike
from rubric_static.rubric.files import read_text
from rubric_static.submission import Limits


def packed(grader: Grader) -> bytes:
    """What a worker needs to build the same grader. A bad check file raises here, and once."""
    bound = bindings(grader.rubric, _check_file(grader), grader.sources)
    kind_modules = sorted(set(_modules_of(tuple(binding.check for binding in bound))))
    if "__main__" in kind_modules:
        raise UsageError(
            "A custom kind is defined in the main script, which a batch's workers cannot import. "
            "Move it to a module of its own."
        )
    checks = grader.checks
    options = CheckOptions(
        checks=os.path.abspath(checks) if isinstance(checks, str | os.PathLike) else checks,
        baseline=grader.baseline,
        exclude=grader.exclude,
        sources=grader.sources,
        limits=grader.limits,
    )
    return pickle.dumps((grader.rubric, options, kind_modules))


def digest(grader: Grader) -> str:
    checks = _check_file(grader)
    if checks is not None and not isinstance(checks, Mapping):
        checks = read_text(Path(checks), "a check file", CheckFileError)
    settings = [
        [(criterion.digest, criterion.max_score) for criterion in grader.rubric.criteria],
        checks,
        grader.baseline and [(file.path, file.text) for file in grader.baseline.files],
        grader.exclude,
        sorted(grader.sources),
        asdict(grader.limits or Limits()),
    ]
    return hashlib.sha256(json.dumps(settings, default=str).encode()).hexdigest()[:16]


def _check_file(grader: Grader) -> ChecksLike | None:
    return grader.beside if grader.checks is None else grader.checks


def _modules_of(value: object) -> Iterator[str]:
    """The modules that define the checks in a value. Importing one registers its kinds."""
    if isinstance(value, Check):
        yield type(value).__module__
        value = astuple(value)
    for part in value if isinstance(value, tuple) else ():
        yield from _modules_of(part)

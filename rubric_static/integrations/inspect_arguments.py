"""The scorer's arguments as Inspect's log can hold them, and the graders that they stand for.

Inspect logs an object that is not JSON by its name alone, so a `Path` would lose its folder.
"""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from rubric_static.api import Grader
from rubric_static.errors import RubricError, UsageError
from rubric_static.report import stored
from rubric_static.rubric.model import Rubric, RubricLike
from rubric_static.submission import Limits, Submission

_PATHS = ("rubric", "checks", "baseline")
_FROM_SAMPLE = (*_PATHS, "eval")


def loggable(rubric: RubricLike | None, options: Mapping[str, object]) -> dict[str, Any]:
    arguments = {"rubric": rubric, **options}
    if isinstance(rubric, Rubric):
        arguments |= _spelled_out(rubric)
    return {name: _plain(name, value) for name, value in arguments.items()}


def _spelled_out(rubric: Rubric) -> dict[str, object]:
    """By its file where that still holds it, so that the check file beside it is found."""
    eval = rubric.eval.id if rubric.eval else None
    with suppress(RubricError):
        if rubric.path and Rubric.load(rubric.path, eval=eval).criteria == rubric.criteria:
            return {"rubric": rubric.path, "eval": eval}
    return {"rubric": stored.checklist(rubric, list(map(stored.checklist_item, rubric.criteria)))}


def _plain(name: str, value: object) -> object:
    if name in _PATHS and isinstance(value, str | os.PathLike):
        return os.path.abspath(value)
    if isinstance(value, Limits):
        return asdict(value)
    if isinstance(value, Submission):
        return {file.path: "\0" if file.text is None else file.text for file in value.files}
    if isinstance(value, Mapping):
        return dict(value)
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else value


def graders(
    rubric: RubricLike | None, options: dict[str, Any]
) -> Callable[[object, Mapping[str, Any]], Grader]:
    """A function from a sample's id and metadata to its grader."""
    if isinstance(options.get("limits"), dict):
        options = options | {"limits": Limits(**options["limits"])}
    if rubric is not None:
        shared = Grader(rubric, **options)
        return lambda sample, metadata: shared
    known: dict[str, Grader] = {}

    def grader_for(sample: object, metadata: Mapping[str, Any]) -> Grader:
        own = {key: metadata[key] for key in _FROM_SAMPLE if metadata.get(key) is not None}
        if "rubric" not in own:
            raise UsageError(
                f"Sample {sample} has no 'rubric' in its metadata. Add one, or give the scorer one."
            )
        key = json.dumps(own, default=repr)
        if key not in known:
            known[key] = Grader(own.pop("rubric"), **options | own)
        return known[key]

    return grader_for

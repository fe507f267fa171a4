"""A weighted checklist, in each spelling that people use."""

import hashlib
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any
from unicodedata import normalize

from rubric_static.errors import RubricError
from rubric_static.rubric.files import read_json

RUBRIC_NAMES = ("criteria.json", "rubric.json")
_NAME_KEYS = ("name", "item")
_SCORE_KEYS = ("max_score", "weight")
_LIST_KEYS = ("checklist", "criteria")


def normalised(text: str) -> str:
    """Text without the differences that editors introduce: case, spacing and Unicode forms."""
    return " ".join(normalize("NFKC", text).casefold().split())


@dataclass(frozen=True)
class Criterion:
    name: str
    description: str
    max_score: Fraction
    extra: Mapping[str, Any] = field(default_factory=dict, compare=False)
    """Keys that only other tools read."""

    @cached_property
    def digest(self) -> str:
        """Identifies the wording, so that a check can say which one it was written for."""
        wording = f"{normalised(self.name)}\n{normalised(self.description)}"
        return hashlib.sha256(wording.encode("utf-8", "replace")).hexdigest()[:16]


@dataclass(frozen=True, eq=False)
class Rubric:
    """Load once with `Rubric.load`, then check many submissions."""

    criteria: tuple[Criterion, ...]
    context: str = ""
    extra: Mapping[str, Any] = field(default_factory=dict)
    path: Path | None = None

    @classmethod
    def load(cls, rubric: "RubricLike") -> "Rubric":
        """Read a file, a folder that holds one, or parsed JSON."""
        if isinstance(rubric, Rubric):
            return rubric
        if not isinstance(rubric, str | os.PathLike):
            return _from_data(rubric, None)
        path = Path(rubric)
        if os.path.isdir(path):
            found = find_in(path, RUBRIC_NAMES)
            if len(found) != 1:
                held = (
                    " and ".join(file.name for file in found) or f"no {' or '.join(RUBRIC_NAMES)}"
                )
                raise RubricError(f"{path}: the folder holds {held}. Name the rubric's file.")
            path = found[0]
        return _from_data(read_json(path, "a rubric such as criteria.json", RubricError), path)


RubricLike = Rubric | str | os.PathLike[str] | Mapping[str, Any] | Sequence[Mapping[str, Any]]


def find_in(folder: Path, names: Sequence[str]) -> list[Path]:
    """The files in a folder that have one of these names, whatever the letter case."""
    try:
        listed = sorted(os.listdir(folder))
    except OSError:
        return []
    return [folder / name for name in listed if name.casefold() in names]


def _from_data(data: object, path: Path | None) -> Rubric:
    where = path or "The rubric"
    top = data if isinstance(data, Mapping) else {"checklist": data}
    items = next((top[key] for key in _LIST_KEYS if key in top), None)
    if not isinstance(items, list | tuple) or not items:
        raise RubricError(
            f"{where}: there are no criteria. "
            "Give a 'checklist' of objects with 'name', 'description' and 'max_score'."
        )
    criteria, problems = [], []
    for number, item in enumerate(items, 1):
        try:
            criteria.append(_criterion(item))
        except ValueError as error:
            problems.append(f"{where}: criterion {number} {error}.")
    if problems:
        raise RubricError("\n".join(problems))
    return Rubric(
        criteria=tuple(criteria),
        context=str(top.get("context") or ""),
        extra={key: top[key] for key in top if key not in ("context", "type", *_LIST_KEYS)},
        path=path and path.absolute(),
    )


def _criterion(item: object) -> Criterion:
    if not isinstance(item, Mapping):
        raise ValueError("is not an object. Give it 'name', 'description' and 'max_score'")
    name = next((item[key] for key in (*_NAME_KEYS, "description") if item.get(key)), None)
    if not isinstance(name, str) or not name.strip():
        raise ValueError("has no name. Give it a 'name' as text")
    description = item.get("description") or ""
    if not isinstance(description, str):
        raise ValueError(f"('{name}') has a 'description' that is not text. Make it a string")
    written = next((item[key] for key in _SCORE_KEYS if key in item), None)
    try:
        # Through a float, so that an exponent cannot ask for a number of endless length.
        score = Fraction(repr(float(str(written))))
    except ValueError:
        score = Fraction(-1)
    if score < 0:
        raise ValueError(f"('{name}') has the score {written!r}. Give a 'max_score' of 0 or more")
    known = (*_NAME_KEYS, *_SCORE_KEYS, "description")
    return Criterion(name, description, score, {k: v for k, v in item.items() if k not in known})

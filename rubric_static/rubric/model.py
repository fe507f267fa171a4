"""A rubric, whichever form it was written in."""

import hashlib
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any
from unicodedata import normalize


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


@dataclass(frozen=True)
class Eval:
    """Which eval a rubric is."""

    id: str
    """Unique in its file. An eval that has none goes by its name, or else its position."""
    name: str = ""
    listed_with: int | None = None
    """How many other evals its `evals.json` lists. None if the file is just this eval."""

    def __str__(self) -> str:
        return self.id if self.name in ("", self.id) else f"{self.id} ({self.name})"


@dataclass(frozen=True, eq=False)
class Rubric:
    """Load once with `Rubric.load`, then check many submissions."""

    criteria: tuple[Criterion, ...]
    context: str = ""
    extra: Mapping[str, Any] = field(default_factory=dict)
    path: Path | None = None
    task: str = ""
    """What the agent was asked to do."""
    eval: Eval | None = None

    @classmethod
    def load(cls, rubric: "RubricLike", *, eval: str | int | None = None) -> "Rubric":
        """Read a file, a folder that holds one, or parsed JSON.

        Args:
            eval: The id or name of one eval, where the file holds several.
        """
        # The readers build this module's records, so they cannot be imported above.
        from rubric_static.rubric.loading import load_one

        return load_one(rubric, eval)


RubricLike = Rubric | str | os.PathLike[str] | Mapping[str, Any] | Sequence[Mapping[str, Any] | str]

"""What every check is, and the examples that every kind carries."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from msgspec import Struct

from rubric_static.checks.outcome import Outcome
from rubric_static.workspace import Workspace

Direction = Literal["pass", "fail"]
BOTH: frozenset[Direction] = frozenset({"pass", "fail"})


class Example(Struct, frozen=True):
    """A check, a submission and the verdict: a test, and an entry in the reference."""

    verdict: Literal["pass", "fail", "undecided"]
    check: str
    """The kind's options, as YAML."""
    files: Mapping[str, str]


def passes(check: str, files: Mapping[str, str]) -> Example:
    return Example("pass", check, files)


def fails(check: str, files: Mapping[str, str]) -> Example:
    return Example("fail", check, files)


def abstains(check: str, files: Mapping[str, str]) -> Example:
    return Example("undecided", check, files)


class Check(Struct, frozen=True, kw_only=True):
    """A question about a submission. A subclass's fields are its options.

    A field ending in `_` is written without it. `__post_init__` may raise ValueError to refuse
    a combination of options.
    """

    shorthand: ClassVar[str | None] = None
    """The option that a bare value stands for, as in `file: README.md`."""
    examples: ClassVar[tuple[Example, ...]] = ()

    def run(self, workspace: Workspace) -> Outcome:
        raise NotImplementedError

    def describe(self) -> str:
        """What a pass means, as a clause in plain words."""
        raise NotImplementedError

    def proves(self) -> frozenset[Direction]:
        return BOTH

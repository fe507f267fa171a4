"""What every check is, and the examples that every kind carries."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from msgspec import Struct

from rubric_static.checks.outcome import Outcome
from rubric_static.languages import languages_with
from rubric_static.languages.record import Capability
from rubric_static.workspace import Workspace, per_workspace

Direction = Literal["pass", "fail"]
BOTH: frozenset[Direction] = frozenset({"pass", "fail"})
Files = Mapping[str, str]


class Example(Struct, frozen=True):
    """A check, a submission and the verdict: a test, and an entry in the reference."""

    verdict: Literal["pass", "fail", "undecided"]
    check: str
    """The kind's options, as YAML."""
    files: Files
    baseline: Files | None = None


def passes(check: str, files: Files, baseline: Files | None = None) -> Example:
    return Example("pass", check, files, baseline)


def fails(check: str, files: Files, baseline: Files | None = None) -> Example:
    return Example("fail", check, files, baseline)


def abstains(check: str, files: Files, baseline: Files | None = None) -> Example:
    return Example("undecided", check, files, baseline)


class Check(Struct, frozen=True, kw_only=True, cache_hash=True):
    """A question about a submission. A subclass's fields are its options.

    A field ending in `_` is written without it. `__post_init__` may raise ValueError to refuse
    a combination of options.
    """

    shorthand: ClassVar[str | None] = None
    """The option that a bare value stands for, as in `file: README.md`."""
    examples: ClassVar[tuple[Example, ...]] = ()
    capability: ClassVar[Capability | None] = None
    """What a language's front end must offer for this kind to read it."""
    only_languages: ClassVar[tuple[str, ...]] = ()
    """For a kind that is tied to a framework: the languages of that framework."""

    def run(self, workspace: Workspace) -> Outcome:
        raise NotImplementedError

    def describe(self) -> str:
        """What a pass means, as a clause in plain words."""
        raise NotImplementedError

    def proves(self) -> frozenset[Direction]:
        return BOTH

    def languages_read(self) -> tuple[str, ...]:
        """The only languages whose code it reads. Empty if it does not depend on the language."""
        return self.only_languages or (languages_with(self.capability) if self.capability else ())


def directions(can_pass: bool, can_fail: bool) -> frozenset[Direction]:
    return frozenset(way for way in BOTH if (can_pass if way == "pass" else can_fail))


def run_once(check: Check, workspace: Workspace) -> Outcome:
    """The check's outcome, shared with every equal check: a rubric's criteria repeat steps."""
    try:
        hash(check)
    except TypeError:
        # A custom kind's options need not be hashable.
        return check.run(workspace)
    return _remembered(workspace, check)


@per_workspace
def _remembered(workspace: Workspace, check: Check) -> Outcome:
    return check.run(workspace)

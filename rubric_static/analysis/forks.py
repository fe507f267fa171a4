"""What one path has assumed about its input, and how each test on it came out."""

from collections.abc import Hashable
from typing import Literal

from msgspec import Struct, field

from rubric_static.analysis.values import Input, Value
from rubric_static.facts.source import Span

ForkKind = Literal["match", "flag", "open", "doubt"]
"""What "yes" means: the input is something known; a part of it is set; nothing either way; or the
test was on an opaque value, and its branches could not be joined."""


class Question(Struct, frozen=True):
    given: Input | None
    relation: str
    """Such as `==`, `>`, `has`, `set`, `blank`, `null`, `instance` or `lacks`."""
    key: Hashable = None


class Fork(Struct, frozen=True):
    kind: ForkKind
    span: Span
    question: Question
    answer: bool
    about: Value | None = None
    """What the input was compared with, or the opaque value."""


class Path(Struct):
    planned: frozenset[Question] = frozenset()
    """The questions that are answered "yes"."""
    forks: list[Fork] = field(default_factory=list)
    answers: dict[Question, bool] = field(default_factory=dict)
    pinned: dict[Input, Value] = field(default_factory=dict)
    """The inputs that a match found equal to a constant."""
    narrowed: dict[Input, Value] = field(default_factory=dict)
    """The inputs that were found to be instances of a class."""
    compared: set[Input] = field(default_factory=set)
    marks: list[tuple[Span, bool]] = field(default_factory=list)
    """How each test and each look-up came out."""

    def ask(
        self, kind: ForkKind, span: Span, question: Question, about: Value | None = None
    ) -> bool:
        """The answer to a test that constants do not settle. It stays the same along the path."""
        answer = self.answers.get(question)
        if answer is None:
            answer = self.answers[question] = question in self.planned
            self.forks.append(Fork(kind, span, question, answer, about))
        return answer


class Guesses:
    """The answers to tests on opaque values, in one of the runs that try every combination."""

    __slots__ = ("causes", "planned", "sites")

    def __init__(self, planned: tuple[bool, ...] = ()) -> None:
        self.planned = planned
        self.sites: list[Span] = []
        self.causes: list[Value] = []

    def next(self, site: Span, cause: Value) -> bool:
        position = len(self.sites)
        self.sites.append(site)
        self.causes.append(cause)
        return position < len(self.planned) and self.planned[position]

    def alternatives(self) -> list[tuple[Span, tuple[bool, ...]]]:
        """For each guess that was not planned, its place and the plan that answers "yes" there."""
        start = len(self.planned)
        return [
            (site, (*self.planned, *[False] * skipped, True))
            for skipped, site in enumerate(self.sites[start:])
        ]

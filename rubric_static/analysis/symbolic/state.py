"""What one path has assumed, done and changed so far."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NoReturn

from msgspec import Struct

from rubric_static.analysis.symbolic.values import (
    Arguments,
    Frame,
    Input,
    Keywords,
    Lost,
    Object,
    Table,
    Thrown,
    Type,
    Unknown,
    Value,
    first_of,
)
from rubric_static.facts import code
from rubric_static.facts.source import Source, Span
from rubric_static.graphs.symbols import External, Symbols

ForkKind = Literal["match", "flag", "open", "doubt"]
"""What "yes" means: the input is something known; a part of it is set; nothing either way; or the
test was on a value that is not known at all."""
Mark = tuple[Span, bool]
_LONGEST = 20_000


class Fork(Struct, frozen=True):
    kind: ForkKind
    span: Span
    question: Hashable
    answer: bool
    about: Value = None
    """The constant that the input was compared with, or else the value that was tested."""

    @property
    def relation(self) -> Hashable:
        """How two values were compared, such as `==`, `>` or `has`."""
        return self.question[1] if isinstance(self.question, tuple) else None


@dataclass(eq=False, slots=True)
class Invocation:
    function: code.Function | code.Lambda
    site: Span
    arguments: list[tuple[str, Value]]
    """In a script, each parameter's name with what was passed for it, as it was then."""
    variables: Keywords
    depth: int
    first_mark: int
    last_mark: int = 0
    outputs_before: int = 0
    """How much had been printed when it ended."""
    result: Value = None
    """What it returned, or the `Thrown`."""

    @property
    def values(self) -> Arguments:
        return [value for _, value in self.arguments]

    def leaves(self, source: Source | None) -> bool:
        """Whether it goes from the source to an ordinary function of another."""
        crosses = self.site.source is source and self.function.span.source is not source
        return crosses and is_ordinary(self.function)


def is_ordinary(function: code.Function | code.Lambda) -> bool:
    """Neither a lambda nor a method that Python calls by itself, such as `__init__`."""
    if isinstance(function, code.Lambda):
        return False
    name = function.name
    return name == "__call__" or not (name.startswith("__") and name.endswith("__"))


@dataclass
class Path:
    planned: Sequence[bool] = ()
    """The answers to its first forks. Later ones are answered "no"."""
    forks: list[Fork] = field(default_factory=list)
    answers: dict[Hashable, bool] = field(default_factory=dict)
    equals: dict[Input, Value] = field(default_factory=dict)
    """The inputs that a match has pinned to a constant."""
    narrowed: dict[Input, Type] = field(default_factory=dict)
    """The inputs that were found to be instances of one of the submission's classes."""
    compared: set[Input] = field(default_factory=set)
    marks: list[Mark] = field(default_factory=list)
    """How each test and each look-up came out."""
    invocations: list[Invocation] = field(default_factory=list)
    outputs: list[tuple[Span, Arguments]] = field(default_factory=list)
    risks: list[tuple[ForkKind, Span]] = field(default_factory=list)
    """Operations that may have raised."""


class State(ABC):
    def __init__(self, names: Symbols, steps: int, catch_alls: Sequence[str] = ()) -> None:
        self.symbols = names
        self.steps = steps
        self.catch_all = re.compile("|".join(map(re.escape, catch_alls))) if catch_alls else None
        """Finds the parts of words that mark a constant or a flag as "none of the above"."""
        self.is_open: dict[Hashable, bool] = {}
        """For each test on an input, whether it may hold for one that matches nothing."""
        self.path = Path()
        self.at: Span
        self.modules: dict[Source, Frame] = {}
        self.classes: dict[code.Class, Type] = {}
        self.spoiled: dict[int, Value] = {}
        """Containers that something unknown may have changed."""
        self.script: Source | None = None
        """The source whose `__name__` is `__main__`."""
        self._inputs: dict[Hashable, Input] = {}
        self._journal: dict[int, tuple[Any, Any]] = {}

    @abstractmethod
    def evaluate(self, expr: code.Expr, frame: Frame) -> Value: ...

    @abstractmethod
    def execute(self, body: code.Body, frame: Frame) -> Value: ...

    @abstractmethod
    def call(
        self, callee: Value, arguments: Arguments, keywords: Keywords | None = None
    ) -> Value: ...

    @abstractmethod
    def attribute(self, owner: Value, name: str) -> Value: ...

    @abstractmethod
    def variable(self, name: str, at: code.Node, frame: Frame) -> Value: ...

    @abstractmethod
    def named(self, name: str, at: code.Node, frame: Frame) -> Value: ...

    @abstractmethod
    def load(self, module: code.Module) -> Frame: ...

    @abstractmethod
    def is_method_name(self, name: str) -> bool: ...

    @abstractmethod
    def is_mapping(self, expr: code.Expr) -> bool: ...

    def modelled(self, model: Callable[..., Value], *given: Any) -> Value:
        """What a model of a library function gives. Arguments that it cannot take lose the path."""
        try:
            return model(self, *given)
        except (TypeError, ValueError, LookupError, ArithmeticError, AttributeError):
            self.give_up()

    def spend(self, steps: int = 1) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise Lost("following the code ran out of its budget")

    def sized(self, value: Value) -> Value:
        if isinstance(value, str | list | tuple):
            self.spend(len(value) // 50)
            if len(value) > _LONGEST:
                self.give_up()
        return value

    def ask(self, kind: ForkKind, question: Hashable, about: Value = None) -> bool:
        """The answer to a test that constants do not settle. It stays the same along a path."""
        path = self.path
        if question not in path.answers:
            position = len(path.forks)
            answer = position < len(path.planned) and path.planned[position]
            path.answers[question] = answer
            path.forks.append(Fork(kind, self.at, question, answer, about))
        return path.answers[question]

    def guess(self, unknown: Unknown) -> bool:
        answers = self.path.answers
        if unknown not in answers and self.at.source is self.script:
            # One answer for each place in a script, or a loop there would double the paths.
            answers[unknown] = self.ask("doubt", self.at, unknown)
        return self.ask("doubt", unknown, unknown)

    def mark(self, outcome: bool) -> bool:
        self.path.marks.append((self.at, outcome))
        return outcome

    def pinned(self, value: Value) -> Value:
        """The constant that an input was found equal to, or else the value itself."""
        return self.path.equals.get(value, value) if type(value) is Input else value

    def class_of(self, given: Input) -> Type | None:
        return self.path.narrowed.get(given, given.cls)

    def part_of(self, whole: Input, name: str, *how: Hashable) -> Input:
        return self._inputs.setdefault((whole, name, how), Input(name))

    def item_of(self, whole: Input) -> Input:
        """The one item that stands for all those of an input."""
        return self._inputs.setdefault(whole, Input(whole.name, whole.cls, is_flag=False))

    def new_input(self, name: str, cls: Type | None, *, is_flag: bool) -> Input:
        key = (name, cls and cls.node, is_flag)
        made = self._inputs.setdefault(key, Input(name, is_flag=is_flag))
        made.cls = cls
        return made

    def unknown(self, *parts: Value) -> Unknown:
        """A value made from the parts. It keeps the place where track was first lost."""
        earlier = first_of(Unknown, parts)
        return Unknown(earlier.span if earlier else self.at, parts)

    def give_up(self) -> NoReturn:
        raise Lost(Unknown(self.at).reason)

    def throw(self, name: str) -> NoReturn:
        raise Thrown(Object(External(name), self.at), self.at)

    def changing(self, container: Any) -> Any:
        """A list or dict that is about to change, noted so that the next path starts afresh."""
        if id(container) not in self._journal:
            self._journal[id(container)] = (container, container.copy())
        return container

    def spoil(self, *values: Value) -> None:
        for value in values:
            if isinstance(value, list | Table | Object) and not getattr(value, "entry", None):
                self.changing(self.spoiled)[id(value)] = value

    def keep_changes(self) -> None:
        self._journal.clear()

    def start(self, planned: Sequence[bool]) -> None:
        for container, original in self._journal.values():
            container.clear()
            (container.extend if isinstance(container, list) else container.update)(original)
        self._journal.clear()
        self.path = Path(planned)

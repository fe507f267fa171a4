"""What the operators and the library's models need from whoever follows the code."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache
from typing import Any, NoReturn, cast

from rubric_static.analysis.forks import ForkKind, Path, Question
from rubric_static.analysis.values import (
    Choice,
    Code,
    Frame,
    Input,
    Instance,
    Items,
    Known,
    Mutable,
    Native,
    Table,
    Undefined,
    Unknown,
    Value,
)
from rubric_static.facts.source import Span
from rubric_static.languages import LANGUAGES
from rubric_static.languages.semantics import Semantics
from rubric_static.workspace import Workspace

Keywords = Mapping[str, Value]
Model = Callable[..., Value]
Holder = Frame | Instance | Native | Table
LONGEST_TEXT = 100_000
SPREAD = "**"
"""Among keywords, the one for an opaque mapping of any others."""


IF_EXPECTED = "?"
"""Among the classes that may be raised: whichever a handler names, short of all errors."""


class Unmodelled(Exception):
    """A model cannot take its arguments, so the function's general effect applies."""


class Exhausted(Exception):
    """The budget of steps, or of a loop's passes, is spent."""


class Abrupt(Exception):
    """Code that ends other than by reaching its end."""


class Thrown(Abrupt):
    def __init__(self, value: Value, span: Span, is_certain: bool = True) -> None:
        self.value = value
        self.span = span
        self.is_certain = is_certain
        """False for a slip, such as a wrong type, which may be the analysis's own."""

    @property
    def name(self) -> str:
        if isinstance(self.value, Instance):
            return self.value.cls.name
        is_named = isinstance(self.value, Native) and self.value.kind == "exception"
        return str(cast(Native, self.value).data[0]) if is_named else "an exception"


@cache
def semantics_of(language: str) -> Semantics:
    return LANGUAGES[language].semantics


class Driver(ABC):
    """The defaults suit a driver that keeps no state between one expression and the next."""

    models: Mapping[str, Model]

    def __init__(self, workspace: Workspace, steps: int) -> None:
        self.workspace = workspace
        self.steps = steps
        self.at: Span
        self.path = Path()
        self.catch_alls: Sequence[str] = ()
        """Parts of words that mark a constant or a flag as "none of the above"."""
        self.unmodelled: list[Span] = []
        """The calls that may have done anything."""
        self.stored: dict[int, list[Value]] = {}
        """Each opaque value that was written to, by its id, with what was put in it."""
        self.inputs: dict[Hashable, Input] = {}
        self.fork_kinds: dict[Question, ForkKind] = {}

    @property
    def semantics(self) -> Semantics:
        return semantics_of(self.at.source.language)

    @abstractmethod
    def call(
        self, callee: Value, arguments: Sequence[Value], keywords: Keywords | None = None
    ) -> Value: ...

    @abstractmethod
    def attribute(self, owner: Value, name: str) -> Value: ...

    @abstractmethod
    def guess(self, cause: Value, about: Hashable = None) -> bool:
        """An answer to a test on an opaque value. The driver tries the other too, and joins."""

    def special(self, value: Value, role: str) -> Value | None:
        """The submission's own method for an operator or a protocol."""
        return None

    def entries_of(self, cls: Value) -> list[Value] | None:
        """The entries of an enum."""
        return None

    def write(self, holder: Holder, key: Hashable, content: Any) -> None:
        """Sets a variable, a field or an entry. None removes it."""
        if content is None:
            holder.fields.pop(key, None)
        else:
            holder.fields[key] = content

    def splice(self, whole: Items, start: int, tail: list[Value]) -> None:
        cast(list[Value], whole.items)[start:] = tail

    def clobber(self, *values: Value) -> None:
        """Something unknown may change the values, or call them."""
        return

    def write_through(self, target: Value, stored: Sequence[Value]) -> None:
        """Changes a value in an unknown way. An opaque one may be what it was made from."""
        if type(target) is Unknown:
            self.stored.setdefault(id(target), [target]).extend(filter(self.is_shared, stored))
            self.clobber(*target.parts if target.may_alias else ())
        else:
            self.clobber(target)

    def may_dispatch(self, receiver: Value, name: str) -> None:
        """A method that was not found may be one of the submission's, or lead to one."""
        return

    def is_shared(self, value: Value) -> bool:
        """Whether whoever has the value can change something of the submission's, or call it."""
        if type(value) is Known:
            return False
        if type(value) is Unknown:
            return value.may_alias or len(self.stored.get(id(value), ())) > 1
        if type(value) is Native:
            return value.kind in ("function", "namespace")
        if type(value) is Choice:
            return any(map(self.is_shared, value.options))
        return isinstance(value, Mutable | Code) and not getattr(value, "entry", None)

    def may_raise(self, *names: str, given: Input | None = None, parses: bool = False) -> None:
        """What is being done may fail, for all that is known of the values or the input."""
        return

    def repeatedly(self, step: Callable[[], Value], cause: Value) -> None:
        """Takes the step any number of times."""
        return

    def output(self, texts: list[Value]) -> None:
        return

    def spend(self, steps: int = 1) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise Exhausted

    def mark(self, outcome: bool) -> bool:
        self.path.marks.append((self.at, outcome))
        return outcome

    def settle(self, value: Value) -> Value:
        """One option of a choice, or the constant that an input was found equal to."""
        if type(value) is Choice:
            *first, last = value.options
            picked = (one for at, one in enumerate(first) if self.guess(value, at))
            value = next(picked, last)
        return self.path.pinned.get(value, value) if type(value) is Input else value

    def unknown(self, *parts: Value, origin: str = "", is_scalar: bool = False) -> Unknown:
        """A value made from the parts. It keeps the place where track was first lost."""
        span, cause, is_dependent, may_alias = None, "", False, False
        for part in parts:
            may_alias = may_alias or (not is_scalar and self.is_shared(part))
            if isinstance(part, Unknown):
                is_dependent |= part.depends_on_input
            if span is None and type(part) in (Unknown, Choice):
                span, cause = part.span, getattr(part, "cause", "")
        return Unknown(
            span or self.at,
            cause,
            parts=parts,
            origin=origin,
            depends_on_input=is_dependent,
            may_alias=may_alias,
        )

    def boolean(self, answer: bool | None, *parts: Value) -> Value:
        return self.unknown(*parts, is_scalar=True) if answer is None else Known(self.at, answer)

    def absent(self) -> Value:
        """The value of what is not there."""
        return Undefined(self.at, None) if self.semantics.undefined else Known(self.at, None)

    def throw(self, name: str, is_certain: bool = True) -> NoReturn:
        raise Thrown(Native(self.at, "exception", (name, None)), self.at, is_certain)

    def fail(self, failure: str) -> Value:
        """Raises the language's error for a kind of failure, if it has one."""
        if name := self.semantics.errors.get(failure):
            self.throw(name, is_certain=failure not in ("type", "name", "member"))
        return self.unknown() if failure in ("type", "name", "zero") else self.absent()

    def may_fail(self, *failures: str, given: Input | None = None) -> None:
        errors = self.semantics.errors
        self.may_raise(*(errors[one] for one in failures if one in errors), given=given)

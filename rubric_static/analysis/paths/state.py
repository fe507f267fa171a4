"""What a path has changed so far, in a journal that can undo it."""

from abc import abstractmethod
from bisect import bisect
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, cast

from rubric_static.analysis.driver import Abrupt, Driver, Holder
from rubric_static.analysis.forks import Guesses, Path, Question
from rubric_static.analysis.tables import key_of
from rubric_static.analysis.values import (
    Choice,
    Code,
    Frame,
    Instance,
    Items,
    Known,
    Mutable,
    Table,
    Value,
    tick,
)
from rubric_static.facts import code
from rubric_static.facts.source import Source, Span
from rubric_static.graphs.calls import calls
from rubric_static.workspace import Workspace

Step = Callable[["State", Any, Frame], Value]


class Jumped(Abrupt):
    """A `return`, `break` or `continue`, on its way to what it leaves."""

    def __init__(self, kind: str, value: Value, call: Frame | None = None) -> None:
        self.kind = kind
        self.value = value
        self.call = call
        """The call that returns."""


class Endless(Abrupt):
    """A loop that was not seen to end."""


@dataclass(slots=True, unsafe_hash=True)
class Deferred(Value):
    """A declaration's value, which is worked out when it is first read."""

    work: Callable[[], Value]
    found: list[Value] = field(default_factory=list)


@dataclass(eq=False)
class Event:
    """Something that a script does: a call of one of its functions, or else an output."""

    site: Span
    values: list[Value]
    """What is printed, or the arguments as they were at the call."""
    function: code.Function | None = None
    names: Sequence[str] = ()
    """The parameter of each argument."""
    result: Value | Abrupt | None = None
    marks: slice = field(default_factory=lambda: slice(0))
    """Where the path's marks hold the tests that the call made."""
    doubt: Value | None = None
    """The opaque value that decides whether it happens."""
    variants: list["Event"] = field(default_factory=list)
    """What happens in its place on the other branches of a join."""


@dataclass(eq=False)
class Guard:
    """A `try`, or the like, that is waiting for an exception."""

    classes: Callable[[], list[Value]]
    guesses: Guesses
    asked: set[Span] = field(default_factory=set)
    has_met_misfit: bool = False


@dataclass(eq=False)
class ClassInfo:
    value: Code
    """The class. Its frame holds the members."""
    node: code.Class
    bases: list["ClassInfo"]
    """The submission's own, nearest first."""
    library_bases: list[str]
    traits: frozenset[str]
    entries: dict[str, Instance] = field(default_factory=dict)

    @cached_property
    def declared_fields(self) -> dict[str, code.TypeRef]:
        """The names that are annotated in a record's body or in an ancestor's."""
        return {
            target.name: member.type
            for owner in (*reversed(self.bases), self)
            for member in owner.node.body
            if isinstance(member, code.Assign) and member.type
            if not member.type.name.endswith(("ClassVar", "KW_ONLY"))
            for target in member.targets
            if isinstance(target, code.Name)
        }

    def find(self, name: str) -> Value | None:
        found = self.value.frame.fields.get(name)
        for base in () if found else self.bases:
            if found := base.value.frame.fields.get(name):
                break
        return found


def as_method(name: str) -> str:
    """The key of a function that no variable of its name can hide."""
    return f"{name}()"


def _applied(step: Callable[..., Value], _: "State", given: Sequence[Any], __: Frame) -> Value:
    return step(*given)


class State(Driver):
    def __init__(self, workspace: Workspace, steps: int) -> None:
        super().__init__(workspace, steps)
        self.calls = calls(workspace)
        self.symbols = self.calls.symbols
        self.script: Source | None = None
        """The source that was started, if the code is followed from its first line."""
        self.modules: dict[code.Module, Frame] = {}
        self.loaded = Frame(born=0)
        """The modules whose statements have run."""
        self.classes: dict[code.Node, ClassInfo] = {}
        self.assumed = Frame(born=0)
        """The guesses that are in force."""
        self.input_fields = Frame(born=0)
        """What was stored in the parts of an input."""
        self.journal: list[tuple[Any, Any, Any]] = []
        """Each change: its holder, its key or position, and what was there. Or else an event."""
        self.guesses: Guesses | None = None
        """Those of the innermost expression or statement, once it has made one."""
        self.boundary: Guesses | None = None
        """Those of the innermost call or turn of a loop, where a jump can be joined."""
        self.guards: list[Guard] = []
        self.is_lenient = False
        """A failure that only an opaque value could cause is taken not to happen."""
        self.watched: Callable[[str], object] = lambda name: False
        """Tells the variables that are wanted, though no result may depend on them."""
        self.skipped: set[code.Stmt] = set()
        self.sliced: set[code.Function] = set()
        self.active: list[code.Node] = []
        self.entered: dict[code.Node, Frame] = {}
        """The functions that the path has called, each with its first frame."""
        self.overwritten: dict[str, int] = {}
        """When a field of each name was last set on an opaque object."""
        self.views: dict[Holder, Instance] = {}
        """The mappings through which an object's fields can be set."""
        self.library_names: dict[code.Node, Value] = {}
        """The names that were found to be built in."""
        self.identities: dict[Value, Value] = {}
        self.divergences = 0
        self._kept: list[int] = []
        self._is_keeping = False
        self._path_born = tick()

    @abstractmethod
    def evaluate(self, expr: code.Expr, frame: Frame) -> Value: ...

    @abstractmethod
    def execute(self, body: code.Body, frame: Frame) -> Value: ...

    @abstractmethod
    def named(self, name: str, at: code.Node, frame: Frame) -> Value:
        """The value of a name, which may be dotted."""

    @abstractmethod
    def load(self, module: code.Module) -> Frame: ...

    @abstractmethod
    def class_value(self, node: code.Class) -> Value: ...

    @abstractmethod
    def reachable(self, *values: Value) -> Iterator[Value]: ...

    @abstractmethod
    def joining(self, step: Step, node: Any, frame: Frame, is_boundary: bool = False) -> Value:
        """Takes a step, under every answer to the guesses that it makes."""

    def apart(self, operands: Iterable[Value], step: Callable[..., Value], *given: Any) -> Value:
        """Takes a step for each option of its operands, without working those out again."""
        for operand in operands:
            if type(operand) is Choice:
                return self.joining(partial(_applied, step), given, self.assumed)
        return step(*given)

    def block(self, body: code.Body, frame: Frame) -> Value:
        """Runs the body of a statement, whose declarations may end with it."""
        if frame.scope and frame.scope.language.scoping.locals != "function":
            frame = Frame(scope=frame.scope, parent=frame)
        return self.execute(body, frame)

    def class_info(self, value: Value) -> ClassInfo | None:
        """What is known of a value that is one of the submission's classes."""
        return self.classes.get(value.node) if type(value) is Code else None

    def write(self, holder: Holder, key: Hashable, content: Any) -> None:
        fields: dict[Hashable, Any] = holder.fields
        self.journal.append((holder, key, fields.get(key)))
        if self.views and type(holder) is Table and holder in self.views:
            self.write(self.views[holder], key, content and content[1])
        if content is None:
            fields.pop(key, None)
        else:
            fields[key] = content

    def splice(self, whole: Items, start: int, tail: list[Value]) -> None:
        self.spend((len(whole.items) - start + len(tail)) // 20)
        self.journal.append((whole, start, whole.items[start:]))
        cast(list[Value], whole.items)[start:] = tail

    def note(self, event: Event) -> None:
        self.journal.append((None, None, event))

    def output(self, texts: list[Value]) -> None:
        self.note(Event(self.at, texts))

    @property
    def events(self) -> list[Event]:
        return [event for holder, _, event in self.journal if holder is None]

    def guess(self, cause: Value, about: Hashable = None) -> bool:
        key = None if about is None else (key_of(self, cause), about)
        if key and (earlier := self.assumed.fields.get(key)):
            return earlier == Known(self.at, True)
        self.guesses = self.guesses or Guesses()
        answer = self.guesses.next(self.at, cause)
        if key:
            self.write(self.assumed, key, Known(self.at, answer))
        return answer

    def changes_since(self, start: int, born: int) -> list[tuple[Any, Any, Any]]:
        """The journal's last entries, but for changes to what was made after the tick."""
        return [e for e in self.journal[start:] if e[0] is None or self.predates(e[0], born)]

    def predates(self, made: Frame | Mutable, born: int) -> bool:
        """Whether it was made before the tick, as all set-up is taken to be."""
        return made.born < born or bisect(self._kept, made.born) % 2 == 1

    def undo(self, start: int, changes: list[tuple[Any, Any, Any]]) -> None:
        del self.journal[start:]
        for holder, key, old in reversed(changes):
            if type(holder) is Items:
                cast(list[Value], holder.items)[key:] = old
            elif holder is not None and old is None:
                holder.fields.pop(key, None)
            elif holder is not None:
                holder.fields[key] = old

    def start(self, planned: frozenset[Question]) -> None:
        """Begins another path from the same state."""
        self.undo(0, self.changes_since(0, self._path_born))
        self.path, self._path_born = Path(planned), tick()
        self.entered, self.overwritten, self.unmodelled = {}, {}, []
        self.guesses = self.boundary = None
        self.guards, self.active = [], []

    def keeping(self, work: Callable[[], Value]) -> Value:
        """Does set-up, such as loading a module, which then holds for every path."""
        saved = self.guards, self.boundary, self.is_lenient, self._is_keeping, self.path, self.at
        entered, self.entered = self.entered, {}
        self.guards, self.boundary, self.is_lenient, self.path = [], None, True, Path()
        start, first, self._is_keeping = len(self.journal), tick(), True
        try:
            return self.joining(lambda *_: work(), None, self.assumed)
        finally:
            self.guards, self.boundary, self.is_lenient, self._is_keeping, self.path, self.at = (
                saved
            )
            self.entered = entered
            for holder, key, _ in self.journal[start:]:
                if holder is self.assumed:
                    holder.fields.pop(key, None)
            del self.journal[start:]
            if not self._is_keeping:
                self._kept += (first, tick())

    def forced(self, value: Value) -> Value:
        if type(value) is not Deferred:
            return value
        if not value.found:
            value.found.append(self.unknown())  # What a circular definition reads.
            try:
                value.found[0] = self.keeping(value.work)
            except Abrupt:
                value.found[0] = self.unknown()
        return value.found[0]

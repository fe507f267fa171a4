"""Ties the rules together."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from typing import Any, cast

from rubric_static.analysis.driver import Abrupt, Exhausted, Keywords, Thrown
from rubric_static.analysis.forks import Guesses
from rubric_static.analysis.library import effects
from rubric_static.analysis.paths import (
    construction,
    exceptions,
    expressions,
    functions,
    joins,
    members,
    names,
    reflection,
    stateful,
    statements,
)
from rubric_static.analysis.paths.entry_points import is_ordinary
from rubric_static.analysis.paths.state import ClassInfo, Deferred, State, Step
from rubric_static.analysis.tables import key_of
from rubric_static.analysis.values import (
    Code,
    Frame,
    Input,
    Instance,
    Items,
    Known,
    Native,
    Symbol,
    Table,
    Unknown,
    Value,
    any_number_of,
    contents,
    tick,
)
from rubric_static.facts import code
from rubric_static.workspace import Workspace, per_workspace

_MOST_PASSES = 6
_STEPS = 300_000
_STEPS_PER_CHARACTER = 2


@per_workspace
def budget(workspace: Workspace) -> int:
    """The steps that one machine may take."""
    return _STEPS + _STEPS_PER_CHARACTER * sum(len(source.text) for source in workspace.sources)


class Machine(State):
    models = effects.MODELS | reflection.MODELS | stateful.MODELS

    def evaluate(self, expr: code.Expr, frame: Frame) -> Value:
        self.steps -= 1
        if type(expr) is code.Name:
            value = frame.fields.get(expr.name)
            if value is None or type(value) is Deferred:
                self.at = expr.span
                value = names.variable(self, expr.name, expr, frame)
        elif type(expr) is code.Constant:
            return Known(expr.span, expr.value)
        else:
            self.at = expr.span
            value = self.joining(expressions.RULES[type(expr)], expr, frame)
        return self.path.pinned.get(value, value) if type(value) is Input else value

    def execute(self, body: code.Body, frame: Frame) -> Value:
        value = None
        for statement in body:
            self.spend()
            self.at = statement.span
            if (rule := statements.RULES.get(type(statement))) is None:
                continue
            if statement not in self.skipped or self.guards:
                value = self.joining(rule, statement, frame)
            elif not self.path.planned:
                self._only_try(rule, statement, frame)
        return value or self.absent()

    def _only_try(self, rule: Step, statement: code.Stmt, frame: Frame) -> None:
        """Code outside the slice can still raise, so the first path takes it, and forks nowhere."""
        path = self.path
        forks, marks = len(path.forks), len(path.marks)
        self.joining(rule, statement, frame)
        for fork in path.forks[forks:]:
            del path.answers[fork.question]
        del path.forks[forks:], path.marks[marks:]

    def joining(
        self, step: Step, node: Any, frame: Frame, is_boundary: bool = False, widens: bool = False
    ) -> Value:
        outer, boundary, start = self.guesses, self.boundary, len(self.journal)
        self.guesses, born = None, tick()
        if is_boundary:
            self.guesses = self.boundary = Guesses()
        outcome: joins.Outcome
        try:
            outcome = step(self, node, frame)
        except Abrupt as abrupt:
            if self.guesses is None or not self.guesses.sites:
                raise
            # Its traceback would tie these frames into a cycle, for the collector to find.
            outcome = abrupt.with_traceback(None)
        finally:
            guesses, self.guesses, self.boundary = self.guesses, outer, boundary
        if guesses is None or not guesses.sites:
            return outcome  # type: ignore[return-value]
        again = partial(self._again, partial(step, self, node, frame), is_boundary)
        return joins.join(self, again, outcome, guesses, (start, born), widens)

    def _again(
        self, step: Callable[[], Value], is_boundary: bool, guesses: Guesses
    ) -> joins.Outcome:
        outer, boundary = self.guesses, self.boundary
        self.guesses, self.boundary = guesses, guesses if is_boundary else boundary
        try:
            return step()
        except Abrupt as abrupt:
            return abrupt.with_traceback(None)
        finally:
            self.guesses, self.boundary = outer, boundary

    def repeatedly(self, step: Callable[[], Value], cause: Value) -> None:
        def maybe(*_: Any) -> Value:
            self.at = at
            return step() if self.guess(cause) else cause

        at, born = self.at, tick()
        for done in range(_MOST_PASSES):
            start = len(self.journal)
            self.joining(maybe, None, self.assumed, is_boundary=True, widens=True)
            if not joins.has_widened(self, start, born, is_first=not done):
                break
        else:
            raise Exhausted
        self.at = at

    def load(self, module: code.Module) -> Frame:
        return names.load(self, module)

    def class_value(self, node: code.Class) -> Value:
        return names.class_value(self, node)

    def named(self, name: str, at: code.Node, frame: Frame) -> Value:
        first, *rest = name.split(".")
        self.at = at.span
        value = names.variable(self, first, at, frame)
        for part in rest:
            value = self.attribute(value, part)
        return value

    def attribute(self, owner: Value, name: str) -> Value:
        if type(owner) is not Instance:
            owner = self.settle(owner)
        if type(owner) is Native and owner.kind == "module":
            return names.module_member(self, owner, name)
        return members.declared(self, owner, name) or members.undeclared(self, owner, name)

    def special(self, value: Value, role: str) -> Value | None:
        if type(value) is not Instance:
            return None
        info = self.classes[value.cls]
        found = info.find(self.semantics.special_methods.get(role, ""))
        return found and members.bound(self, found, info, value)

    def entries_of(self, cls: Value) -> list[Value] | None:
        info = self.class_info(cls)
        if info is None or "enum" not in info.traits:
            return None
        return [entry for name, entry in info.entries.items() if entry.entry == name]

    def call(
        self, callee: Value, arguments: Sequence[Value], keywords: Keywords | None = None
    ) -> Value:
        callee, keywords = self.settle(callee), keywords or {}
        if type(callee) is Code:
            if info := self.classes.get(callee.node):
                return construction.construct(self, info, arguments, keywords)
            return functions.invoke(self, callee, arguments, keywords)
        if isinstance(callee, Native) and callee.kind == "function":
            result: Value = callee.data(arguments, keywords)
            return result
        if name := getattr(callee, "name" if type(callee) is Symbol else "origin", ""):
            return effects.call_function(self, name, arguments, keywords)
        if method := self.special(callee, "call"):
            return self.call(method, arguments, keywords)
        if isinstance(callee, Known):
            return self.fail("type")
        return effects.apply(self, "", None, [callee, *arguments], keywords)

    def may_raise(self, *names: str, given: Input | None = None, parses: bool = False) -> None:
        if self.guards and names:
            exceptions.may_raise(self, names, given, parses)

    def reachable(self, *values: Value) -> Iterator[Value]:
        """The objects and functions that can be got at through the values."""
        pending, seen = list(values), set()
        for value in pending:
            if id(value) in seen or not self.is_shared(value):
                continue
            seen.add(id(value))
            self.spend()
            if type(value) is Unknown:
                pending += value.parts if value.may_alias else ()
                pending += self.stored.get(id(value), ())
            else:
                pending += contents(value)
                yield value

    def clobber(self, *values: Value) -> None:
        if not any(map(self.is_shared, values)):
            return
        opaque = Unknown(self.at)
        for value in list(self.reachable(*values)):
            if info := self.class_info(value):
                for name in _variables(info):
                    self.write(info.value.frame, name, opaque)
            elif isinstance(function := self.special(value, "call") or value, Code):
                self._may_call(function, opaque)
            self._forget(value, opaque)

    def may_dispatch(self, receiver: Value, name: str) -> None:
        for value in list(self.reachable(receiver)) if type(receiver) is Unknown else [receiver]:
            if type(value) is not Instance:
                continue
            info, names = self.classes[value.cls], [name]
            if value is receiver and "open" in info.traits and "record" not in info.traits:
                # A library's base class may call whatever its heir declares.
                names = [one.name for one in value.cls.methods if is_ordinary(one)]
            for method in filter(None, map(info.find, names)):
                if isinstance(method, Code) and method.form != "property":
                    bound = cast(Code, members.bound(self, method, info, value))
                    self._may_call(bound, Unknown(self.at))

    def _forget(self, value: Value, opaque: Unknown) -> None:
        if isinstance(value, Items) and value.kind != "tuple":
            self.splice(value, 0, [any_number_of(opaque)])
        elif isinstance(value, Table):
            more = any_number_of(opaque)
            for key in [*value.fields, key_of(self, more)]:
                self.write(value, key, (more, opaque) if key not in value.fields else None)
            value.loose.add(key_of(self, more))
        elif isinstance(value, Instance) and "frozen" not in value.traits:
            for name in [*value.fields, *_variables(self.classes[value.cls])]:
                self.write(value, name, opaque)

    def _may_call(self, function: Code, opaque: Unknown) -> None:
        def call() -> Value:
            try:
                return self.call(function, [any_number_of(opaque)])
            except Thrown:
                return opaque

        if function.node not in self.active:
            guards, self.guards = self.guards, []
            lenient, self.is_lenient = self.is_lenient, True
            try:
                self.repeatedly(call, opaque)
            finally:
                self.guards, self.is_lenient = guards, lenient


def _variables(info: ClassInfo) -> list[Hashable]:
    """The members of a class that hold data. An enum's cannot be set."""
    held = (one.value.frame.fields.items() for one in (info, *info.bases) if not one.entries)
    return [name for fields in held for name, value in fields if not isinstance(value, Code)]

"""The values of variables and parameters, and the changes made to them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from rubric_static.analysis.tracing.operators import subscript
from rubric_static.analysis.tracing.standard_library import CHANGING_METHODS, changed_by
from rubric_static.analysis.tracing.values import (
    Code,
    Frame,
    Instance,
    Known,
    Unknown,
    Value,
    choice,
    elements,
    for_each,
    lost,
    unfollowed,
)
from rubric_static.facts import code
from rubric_static.facts.code import Assign, Call, Class, Expr, Function, Node
from rubric_static.graphs.scopes import Definition

if TYPE_CHECKING:
    from rubric_static.analysis.tracing.tracer import Tracer


class Variables:
    def __init__(self, tracer: Tracer) -> None:
        self._tracer = tracer
        self._scopes = tracer.symbols.scopes
        self._open_parameters: set[Definition] = set()

    def value(self, definitions: Sequence[Definition], at: Expr, frame: Frame) -> Value:
        if not self._changed_through_aliases.isdisjoint(definitions):
            return Unknown(at.span, f"`{at.span.excerpt(40)}` is changed under another name")
        changes = [change for d in definitions for change in self._changes.get(d, ())]
        if len(definitions) == 1 and not changes:
            return self._defined(definitions[0], frame)
        steps = {d.node: d for d in definitions} | dict.fromkeys(changes)
        history = self._history(list(steps), at)
        if history is None:
            if changes or any(_is_update(d.node) for d in definitions):
                return Unknown(at.span, f"`{at.span.excerpt(40)}` is changed in several places")
            valued = [d for d in definitions if d.value is not None or d.kind != "variable"]
            return choice(at.span, (self._defined(d, frame) for d in valued))
        current: Value = unfollowed(at.span)
        for step in history:
            definition = steps[step]
            if definition is not None and not _is_update(step):
                current = self._defined(definition, frame)
            else:
                current = changed_by(self._tracer, current, step, frame)
        return current

    def _history(self, steps: list[Node], at: Expr) -> list[Node] | None:
        """The steps that have run before a use, where all are plain statements in one body."""
        parents = {self._statement_parent(step) for step in steps}
        sources = {step.span.source for step in steps}
        parent = parents.pop()
        if parents or len(sources) > 1 or isinstance(parent, code.Try):
            return None
        if not all(isinstance(step, Assign | Call) for step in steps):
            return None
        ordered = sorted(steps, key=lambda step: step.span.start)
        if self._scopes.around.get(at) is self._scopes.around[steps[0]]:
            if parent is not None and not parent.span.contains(at.span):
                return None
            ordered = [step for step in ordered if step.span.end <= at.span.start]
        elif sum(isinstance(step, Assign) and not _is_update(step) for step in steps) > 1:
            # A function may run between two assignments.
            return None
        fresh = [
            i for i, step in enumerate(ordered) if isinstance(step, Assign) and not _is_update(step)
        ]
        return ordered[fresh[-1] :] if fresh else None

    def _statement_parent(self, step: Node) -> Node | None:
        parent = self._scopes.parent.get(step)
        return self._scopes.parent.get(parent) if isinstance(parent, code.Evaluate) else parent

    @cached_property
    def _changes(self) -> dict[Definition, list[Node]]:
        """For each variable, the calls and item assignments that change what it holds."""
        changed: list[tuple[Expr, Node]] = [
            (call.receiver, call)
            for call in self._scopes.all(Call)
            if call.name in CHANGING_METHODS and call.receiver
        ]
        changed += [
            (target.target, assign)
            for assign in self._scopes.all(Assign)
            for target in assign.targets
            if isinstance(target, code.Index)
        ]
        found = defaultdict(list)
        for holder, step in changed:
            for target in self._tracer.symbols.resolve(holder):
                if isinstance(target, Definition) and target.kind in ("variable", "parameter"):
                    found[target].append(step)
        return found

    @cached_property
    def _changed_through_aliases(self) -> set[Definition]:
        """Variables whose collection another variable or a parameter holds too, and changes."""
        symbols, calls = self._tracer.symbols, self._tracer.calls
        changed = list(self._changes)
        for assign in self._scopes.all(Assign):
            # On a mutable list, `+=` adds in place.
            for target in symbols.resolve(assign.targets[0]) if assign.operator == "+=" else ():
                changed += [target] if isinstance(target, Definition) else []
        found: set[Definition] = set()
        for alias in changed:
            sources = [alias.value] if alias.value and not _is_update(alias.node) else []
            if alias.kind == "parameter" and isinstance(
                owner := alias.scope.node, Function | Class
            ):
                bound = (calls.bind(site, owner) or {} for site in calls.sites(owner))
                sources = [expr for given in bound for expr in given.get(alias.name, ())]
            for target in (target for expr in sources for target in symbols.resolve(expr)):
                if not isinstance(target, Definition) or isinstance(target.value, code.Constant):
                    continue
                if target not in found:
                    found.add(target)
                    changed.append(target)
        return found

    @cached_property
    def _reassigned(self) -> frozenset[str]:
        return frozenset(
            target.name
            for assign in self._scopes.all(Assign)
            for target in assign.targets
            if isinstance(target, code.Attribute) and not _stores_parameter(assign, target)
        )

    def is_reassigned(self, attribute: str) -> bool:
        """Whether any statement sets an attribute of this name, on whatever object."""
        return attribute in self._reassigned

    def _defined(self, definition: Definition, frame: Frame) -> Value:
        node, owner = definition.node, definition.scope.node
        if isinstance(node, Class) and node.kind == "object":
            return Instance(node.span, node)
        if isinstance(node, Function | Class):
            return Code(node.span, node, frame)
        if isinstance(node, code.Parameter):
            return frame.bound.get((node, node.name)) or self._passed(definition, node)
        if isinstance(owner, Class) and owner.kind == "enum":
            if isinstance(node, code.EnumEntry):
                return self.entry(owner, node)
            if definition.value is not None and node.span.source.language == "python":
                member_value = {"value": self._tracer.value(definition.value, frame)}
                return Instance(node.span, owner, definition.name, arguments=member_value)
        if definition.kind == "opaque" or definition.value is None:
            return (
                self._typed(node.type, node) if isinstance(node, Assign) else unfollowed(node.span)
            )
        value = frame.bound.get((node, "")) or self._tracer.value(definition.value, frame)
        if definition.kind == "loop" and (node, "") not in frame.bound:
            value = _each_in_turn(value)
        for index in definition.position:
            position = Known(node.span, index)
            value = for_each(value, lambda one: subscript(one, position, node.span))  # noqa: B023
        return value

    def entry(self, enum: Class, entry: code.EnumEntry) -> Instance:
        given = self._tracer.arguments(entry.arguments, enum.parameters, Frame())
        return Instance(entry.span, enum, entry.name, arguments=given or {})

    def _passed(self, definition: Definition, parameter: code.Parameter) -> Value:
        """What the call sites pass for a parameter."""
        owner = definition.scope.node
        if isinstance(owner, code.Lambda) and len(owner.parameters) == 1:
            return self.looped_over(owner)
        if not isinstance(owner, Function | Class) or definition in self._open_parameters:
            return unfollowed(parameter.span)
        calls = self._tracer.calls
        found: list[Value] = []
        self._open_parameters.add(definition)
        for site in calls.sites(owner):
            bound = calls.bind(site, owner)
            if bound is None or parameter.kind != "plain":
                given = self._tracer.arguments(site.arguments, calls.parameters(owner), Frame())
                found.append((given or {}).get(parameter.name) or self._typed(parameter.type, site))
            elif passed := bound.get(parameter.name, [parameter.default])[0]:
                found.append(self._tracer.value(passed))
        self._open_parameters.remove(definition)
        if not found and parameter.default is not None:
            found.append(self._tracer.value(parameter.default))
        if not found:
            return self._typed(parameter.type, parameter)
        narrowed = (
            self._typed(parameter.type, parameter, one) if isinstance(one, Unknown) else one
            for one in found
        )
        return choice(parameter.span, narrowed, in_turn=True)

    def looped_over(self, block: code.Lambda) -> Value:
        """The parameter of the lambda in `items.forEach { }`."""
        call = self._scopes.parent.get(self._scopes.parent.get(block, block))
        if (
            not isinstance(call, Call)
            or call.name not in ("forEach", "onEach")
            or not call.receiver
        ):
            return unfollowed(block.span)
        return _each_in_turn(self._tracer.value(call.receiver))

    def _typed(self, written: code.TypeRef | None, node: Node, cause: Value | None = None) -> Value:
        """Where the value is lost, a declared class still says what it is."""
        cls = self._tracer.symbols.class_of(written) if written else None
        if cls is not None and cls.kind != "enum":
            return Instance(node.span, cls)
        return (
            lost(cause)
            if cause
            else Unknown(node.span, f"nothing shows what `{node.span.excerpt(40)}` holds")
        )


def _each_in_turn(collection: Value) -> Value:
    return for_each(collection, lambda one: choice(one.span, elements(one), in_turn=True))


def _is_update(step: Node) -> bool:
    if isinstance(step, Assign):
        return step.operator != "=" or any(isinstance(t, code.Index) for t in step.targets)
    return isinstance(step, Call)


def _stores_parameter(assign: Assign, target: code.Attribute) -> bool:
    """As in `self.name = name`."""
    return isinstance(assign.value, code.Name) and assign.value.name == target.name

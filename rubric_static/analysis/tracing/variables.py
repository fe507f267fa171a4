"""The values of variables and parameters, and the changes made to them."""

from collections.abc import Iterator, Sequence

from rubric_static.analysis.tracing.backward import Backward
from rubric_static.analysis.tracing.library_calls import changed_by
from rubric_static.analysis.tracing.objects import changed_in_place
from rubric_static.analysis.tracing.unset import may_be_unset
from rubric_static.analysis.tracing.writes import writes
from rubric_static.analysis.values import (
    UNDERLYING,
    Code,
    Frame,
    Instance,
    Items,
    Known,
    Table,
    Undefined,
    Unknown,
    Value,
    choice,
    elements,
    for_each,
    lost,
    options,
)
from rubric_static.facts import code
from rubric_static.facts.code import Assign, Call, Class, Expr, Function, Node
from rubric_static.graphs.binding import constructors_of
from rubric_static.graphs.callers import callers
from rubric_static.graphs.hierarchy import hierarchy
from rubric_static.graphs.scopes import Definition
from rubric_static.languages import language_of


class Variables:
    def __init__(self, tracer: Backward) -> None:
        self.writes = writes(tracer.workspace)
        self._tracer = tracer
        self._scopes = tracer.symbols.scopes
        self._values: dict[tuple[Definition, Frame], Value] = {}
        self._open_parameters: set[Definition] = set()
        self._from_all_sites: dict[Definition, Value] = {}

    def value(self, definitions: Sequence[Definition], at: Expr, frame: Frame) -> Value:
        found = self._as_assigned(definitions, at, frame)
        is_object = any(isinstance(one, Items | Table) for one in options(found))
        if is_object and not changed_in_place(self._tracer.workspace).isdisjoint(definitions):
            return _unsettled(at, "may be changed in place")
        if may_be_unset(self._tracer.workspace, definitions, at):
            return choice(at.span, [found, _unsettled(at, "may not have been set")])
        return found

    def _as_assigned(self, definitions: Sequence[Definition], at: Expr, frame: Frame) -> Value:
        is_aliased = not self.writes.changed_through_aliases.isdisjoint(definitions)
        if any(map(self.writes.is_set_unseen, definitions)):
            return _unsettled(at, "may be set by a framework or an accessor")
        if is_aliased:
            return _unsettled(at, "is changed under another name")
        if qualified := [assign for d in definitions for assign in self.writes.qualified(d)]:
            return self._rewritten(definitions, qualified, at, frame)
        changes = [change for d in definitions for change in self.writes.changes.get(d, ())]
        changes = [one for one in changes if not self._is_handed_to(one, at)]
        if len(definitions) == 1 and not changes and not _is_update(definitions[0].node):
            return self._defined(definitions[0], frame)
        steps = {d.node: d for d in definitions} | dict.fromkeys(changes)
        history = self._history(list(steps), at)
        if history is None:
            if changes or any(_is_update(d.node) for d in definitions):
                return _unsettled(at, "is changed in several places")
            valued = [d for d in definitions if d.value is not None or d.kind != "variable"]
            return choice(at.span, (self._defined(d, frame) for d in valued))
        current: Value = Unknown(at.span)
        for step in history:
            definition = steps[step]
            if definition is not None and not _is_update(step):
                current = self._defined(definition, frame)
            else:
                current = changed_by(self._tracer, current, step, frame)
        return current

    def _is_handed_to(self, change: Node, at: Expr) -> bool:
        """What a call is passed is as it was before that call."""
        return isinstance(change, Call) and any(one.value is at for one in change.arguments)

    def _rewritten(
        self, definitions: Sequence[Definition], assigns: list[Assign], at: Expr, frame: Frame
    ) -> Value:
        """A variable that is also set through its module or its class."""
        values = [one.value for one in assigns if one.value and one.operator == "="]
        is_whole = not any(isinstance(t, code.Collection) for one in assigns for t in one.targets)
        if (
            len(values) < len(assigns)
            or not is_whole
            or any(d in self.writes.changes for d in definitions)
            or any(_is_update(d.node) for d in definitions)
        ):
            return _unsettled(at, "is changed in several places")
        scope = self._scopes.around.get(at)
        is_straight = scope is not None and all(
            self._scopes.around[one] is scope and self._scopes.parent.get(one) is scope.node
            for one in assigns
        )
        earlier = [value for value in values if value.span.end <= at.span.start]
        if is_straight and earlier and len(definitions) == 1:
            return self._tracer.value(earlier[-1], frame)
        given = (d for d in definitions if d.value or not getattr(d.node, "read_only", False))
        own = [self._defined(definition, frame) for definition in given]
        return choice(at.span, [*own, *(self._tracer.value(value, frame) for value in values)])

    def field(self, owner: Instance, name: str, at: Expr) -> Value | None:
        """A member of an instance, unless something that is not followed can set it."""
        if language_of(owner.cls).scoping.functions_apart:
            return self._declared_field(owner, name, at)
        assigns = self.writes.by_member.get(name, [])
        stores = [assign for target, assign in assigns if self._stores_parameter(target, assign)]
        if len(stores) < len(assigns) and not owner.entry:
            return None
        members = self._tracer.symbols.member(owner.cls, name)
        is_rewritten = any(isinstance(d.node, Assign) and not d.declares for d in members)
        if name in owner.fields and not is_rewritten:
            return owner.fields[name]
        lineage = self._tracer.symbols.lineage(owner.cls)
        own = [one for one in stores if self._scopes.enclosing(one, Class) in lineage]
        found = [self._tracer.value(one.value) for one in own if one.value]
        if any(isinstance(self._scopes.parent[one], Function) for one in own):
            members = []  # The constructor always sets it.
        elif members and not (owner.call or owner.entry):
            members = self.writes.overriding(owner.cls, name) or members
        if members:
            found.append(self.value(members, at, Frame(receiver=owner)))
        return choice(at.span, found) if found else None

    def _declared_field(self, owner: Instance, name: str, at: Expr) -> Value | None:
        """Where every field is declared, it is a variable that sees the constructor's arguments."""
        members = [d for d in self._tracer.symbols.member(owner.cls, name) if d.kind != "function"]
        parameters = self._tracer.calls.parameters(owner.cls, owner.call)
        given = {(p, p.name): owner.fields[p.name] for p in parameters if p.name in owner.fields}
        return (
            self.value(members, at, Frame(receiver=owner).with_values(given)) if members else None
        )

    def _stores_parameter(self, target: code.Attribute, assign: Assign) -> bool:
        """As in a constructor's `self.name = name`."""
        function = self._scopes.enclosing(assign, Function)
        is_constructor = function and function.name == language_of(assign).classes.constructor
        return bool(is_constructor and assign.value and code.dotted(assign.value) == target.name)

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
        parent = self.writes.user_of(step)
        return self._scopes.parent.get(parent) if isinstance(parent, code.Evaluate) else parent

    def _defined(self, definition: Definition, frame: Frame) -> Value:
        key = (definition, frame)
        if key not in self._values:
            self._values[key] = Unknown(definition.node.span)  # What a circular one reads.
            self._values[key] = self._worked_out(definition, frame)
            if self._tracer.steps < 0:
                return self._values.pop(key)
        return self._values[key]

    def _worked_out(self, definition: Definition, frame: Frame) -> Value:
        node, owner = definition.node, definition.scope.node
        if isinstance(node, Class) and node.kind == "object":
            return Instance(node.span, node)
        if isinstance(node, Function) and not node.modifiers.isdisjoint(("get", "set")):
            return Unknown(node.span)
        if isinstance(node, Function | Class):
            return Code(node.span, node, frame)
        if isinstance(node, code.Parameter):
            return frame.fields.get((node, node.name)) or self._passed(definition, node)
        if isinstance(owner, Class) and owner.kind == "enum":
            if isinstance(node, code.EnumEntry):
                return self.entry(owner, node)
            if definition.value is not None and language_of(node).semantics.runs_class_bodies:
                value = self._tracer.value(definition.value, frame)
                return Instance(node.span, owner, definition.name, fields={"value": value})
        if definition.kind == "opaque" or definition.value is None:
            return self._typed(node.type, node) if isinstance(node, Assign) else Unknown(node.span)
        value = frame.fields.get((node, "")) or self._tracer.value(definition.value, frame)
        if definition.kind == "loop" and (node, "") not in frame.fields:
            value = _each_in_turn(value)
        for index in definition.position:
            value = self._tracer.item(value, Known(node.span, index), node.span)
        return value

    def entry(self, enum: Class, entry: code.EnumEntry) -> Instance:
        call = Call(entry.span, code.Opaque(entry.span), entry.arguments)
        parameters = self._tracer.calls.parameters(enum, call)
        given = self._tracer.arguments(entry.arguments, parameters, Frame())
        made = Instance(entry.span, enum, entry.name, fields=dict((given or {}).items()))
        if language_of(enum).semantics.traits.get(enum.kind) == "scalar":
            written = [self._tracer.value(one.value) for one in entry.arguments]
            made.fields[UNDERLYING] = written[0] if written else Unknown(entry.span)
        return made

    def _passed(self, definition: Definition, parameter: code.Parameter) -> Value:
        """What the call sites pass for a parameter."""
        owner = definition.scope.node
        if isinstance(owner, code.Lambda) and [p.kind for p in owner.parameters] == ["plain"]:
            return self.looped_over(owner)
        if not isinstance(owner, Function | Class) or definition in self._open_parameters:
            return Unknown(parameter.span)
        if definition not in self._from_all_sites:
            self._from_all_sites[definition] = self._at_sites(definition, owner, parameter)
        return self._from_all_sites[definition]

    def _at_sites(
        self, definition: Definition, owner: Function | Class, parameter: code.Parameter
    ) -> Value:
        calls, sites = self._tracer.calls, self._tracer.calls.sites(owner)
        cls = self._tracer.symbols.owner_of(owner) if isinstance(owner, Function) else None
        if cls and owner.name == language_of(owner).classes.constructor:
            heirs = hierarchy(self._tracer.workspace).subclasses(cls)
            if heirs:
                return self._typed(parameter.type, parameter)
            mine = calls.parameters(owner)
            sites = [
                *sites,
                *(s for s in calls.sites(cls) if calls.parameters(cls, s) in (mine, ())),
            ]
        if isinstance(owner, Class) and constructors_of(owner):
            return self._typed(parameter.type, parameter)
        self._open_parameters.add(definition)
        found = list(self._given_at(sites, owner, parameter))
        if not found and parameter.default is not None:
            found.append(self._tracer.value(parameter.default))
        if (
            found
            and isinstance(owner, Function)
            and (doubt := self._other_caller(owner, parameter, found))
        ):
            found.append(Unknown(owner.span, f"{owner.name} at {owner.span} {doubt}"))
        self._open_parameters.remove(definition)
        if not found:
            return self._typed(parameter.type, parameter)
        narrowed = (
            self._typed(parameter.type, parameter, one) if isinstance(one, Unknown) else one
            for one in found
        )
        return choice(parameter.span, narrowed, in_turn=True)

    def _given_at(
        self, sites: Sequence[Call], owner: Function | Class, parameter: code.Parameter
    ) -> Iterator[Value]:
        calls = self._tracer.calls
        for site in sites:
            bound = calls.bind(site, owner)
            if bound is None or parameter.kind != "plain":
                given = self._tracer.arguments(site.arguments, calls.parameters(owner), Frame())
                yield (given or {}).get(parameter.name) or self._typed(parameter.type, site)
            elif passed := bound.get(parameter.name, [parameter.default])[0]:
                yield self._tracer.value(passed)
            elif language_of(site).semantics.undefined:
                yield Undefined(site.span, None)

    def _other_caller(self, owner: Function, parameter: code.Parameter, known: list[Value]) -> str:
        """Why the parameter may have a value besides those known, if it may."""
        others = callers(self._tracer.workspace)
        if others.is_handed_on(owner):
            return "is also used as a callback"
        if others.is_left_to_importers(owner):
            return "is exported, and no caller is shown"
        for site in others.possible_sites(owner):
            if any(one not in known for one in self._given_at([site], owner, parameter)):
                return f"may also be called at {site.span}"
        return ""

    def looped_over(self, block: code.Lambda) -> Value:
        """The parameter of the lambda in `items.forEach { }`."""
        call = self._scopes.parent.get(self._scopes.parent.get(block, block))
        if (
            not isinstance(call, Call)
            or call.name not in ("forEach", "onEach")
            or not call.receiver
        ):
            return Unknown(block.span)
        return _each_in_turn(self._tracer.value(call.receiver))

    def _typed(self, written: code.TypeRef | None, node: Node, cause: Value | None = None) -> Value:
        """Where the value is lost, a declared class still says what it is."""
        cls = self._tracer.symbols.class_of(written) if written else None
        if (
            cls is not None
            and cls.kind != "enum"
            and cls.kind not in language_of(cls).classes.erased
        ):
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
    return isinstance(step, Call | code.Operation)


def _unsettled(at: Expr, why: str) -> Unknown:
    return Unknown(at.span, f"`{at.span.excerpt(40)}` at {at.span} {why}")

"""Traces an expression to its values, through variables, helpers and call sites.

It follows a branch only as far as constants settle it, and otherwise gives every candidate.
Where it loses track, or runs out of its budget, the value is `Unknown` and says why.
"""

from collections.abc import Iterator, Sequence
from functools import partial, reduce

from rubric_static.analysis.library.effects import exactly, method_effect
from rubric_static.analysis.operators import operate
from rubric_static.analysis.texts import concatenated
from rubric_static.analysis.tracing import library_calls
from rubric_static.analysis.tracing.backward import NO_FRAME, STEPS_PER_QUESTION, awaited
from rubric_static.analysis.tracing.bodies import body_value
from rubric_static.analysis.tracing.invocation import CallTracer
from rubric_static.analysis.tracing.variables import Variables
from rubric_static.analysis.values import (
    Code,
    Frame,
    Instance,
    Items,
    Known,
    Symbol,
    Table,
    Unknown,
    Value,
    any_number_of,
    choice,
    elements,
    for_each,
    is_spread,
    items,
    lost,
)
from rubric_static.facts import code
from rubric_static.facts.code import Call, Class, Expr, Node
from rubric_static.graphs.scopes import Definition
from rubric_static.graphs.symbols import External, Target
from rubric_static.languages import can, language_of
from rubric_static.workspace import Workspace, per_workspace

_STEPS_PER_SUBMISSION = 300_000
_FEWEST_STEPS = 400
_DEEPEST = 40


class Tracer(CallTracer):
    """A framework subclasses this to say what its own calls and properties mean."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.variables = Variables(self)
        self._depth = 0
        self._left = _STEPS_PER_SUBMISSION
        self._allowance = STEPS_PER_QUESTION

    def value(self, expr: Expr, frame: Frame = NO_FRAME) -> Value:
        if isinstance(expr, code.Constant):
            return Known(expr.span, expr.value)
        if self._depth == 0:
            if not can(expr.span.source.language, "values"):
                return Unknown(expr.span)
            self.steps = allowed = min(self._allowance, self._left)
        self.steps -= 1
        if self._depth >= _DEEPEST or self.steps < 0:
            return Unknown(expr.span, f"tracing `{expr.span.excerpt(40)}` ran out of its budget")
        self._depth += 1
        self.at = expr.span
        try:
            return self._value(expr, frame)
        finally:
            self._depth -= 1
            if self._depth == 0:
                self._left -= allowed - max(self.steps, 0)
                if self.steps < 0:
                    # Code that defeats one question defeats many, and must not starve the rest.
                    self._allowance = max(self._allowance // 4, _FEWEST_STEPS)
                self.steps = STEPS_PER_QUESTION

    def _value(self, expr: Expr, frame: Frame) -> Value:
        span = expr.span
        match expr:
            case code.Name():
                return self._name(expr, frame)
            case code.Attribute():
                targets = self.symbols.resolve(expr)
                if targets and not _is_implicit(expr):
                    return self.target_value(targets, expr, frame)
                owner = self.value(expr.target, frame)
                return self._safely(expr, owner, lambda one: self.member(one, expr.name, expr))
            case Call():
                return self._call(expr, frame)
            case code.Operation():
                return self._operation(expr, frame)
            case code.Collection():
                return items(span, self.spread_out(expr.items, frame), expr.kind)
            case code.Dictionary():
                return library_calls.mapping(self, expr, frame)
            case code.Index():
                return self.item(
                    self.value(expr.target, frame), self.value(expr.index, frame), span
                )
            case code.Template():
                join = partial(self.pairwise, span=span, step=lambda *two: concatenated(self, two))
                empty: Value = Known(span, "")
                return reduce(join, (self.value(part, frame) for part in expr.parts), empty)
            case code.Conditional():
                taken = self.truth(self.value(expr.test, frame))
                sides = {
                    None: (expr.then, expr.otherwise),
                    True: (expr.then,),
                    False: (expr.otherwise,),
                }
                return choice(span, (self.value(side, frame) for side in sides[taken]))
            case code.Lambda():
                return Code(span, expr, frame)
            case code.Block():
                return body_value(self, expr, frame)
            case code.Comprehension(clauses=[clause], key=None):
                return items(span, self._comprehended(expr, clause, frame))
            case code.Elided():
                return Unknown(span, f"the code at {span} is left out")
        return Unknown(span)

    def _name(self, name: code.Name, frame: Frame) -> Value:
        targets, language = self.symbols.resolve(name), language_of(name)
        is_declared = any(isinstance(target, Definition) for target in targets)
        if name.name == language.lambdas.parameter and not is_declared:
            around = self.symbols.scopes.ancestors(name)
            block = next(
                (n for n in around if isinstance(n, code.Lambda) and not n.parameters), None
            )
            if block is None:
                return Unknown(name.span)
            return frame.fields.get((block, name.name)) or self.variables.looped_over(block)
        if name.name == self.semantics.undefined:
            return self.absent()
        binds_self = any(getattr(getattr(t, "node", None), "binds_self", False) for t in targets)
        if binds_self or name.name in language.scoping.self_names:
            owner = self.symbols.scopes.enclosing(name, Class)
            outer = self.calls.type_of(name) if name.label else None
            if isinstance(outer, Class) and outer is not owner and outer.name == name.label:
                return Instance(name.span, outer)
            return frame.receiver or (Instance(name.span, owner) if owner else Unknown(name.span))
        if isinstance(frame.receiver, Instance) and language.scoping.implicit_receiver:
            is_member = all(
                isinstance(t, Definition) and (isinstance(t.scope.node, Class) or not t.declares)
                for t in targets
            )
            if self.symbols.member(frame.receiver.cls, name.name) and (
                is_member or not is_declared
            ):
                return self.member(frame.receiver, name.name, name)
        return self.target_value(targets, name, frame)

    def target_value(self, targets: Sequence[Target], at: Expr, frame: Frame) -> Value:
        definitions = [target for target in targets if isinstance(target, Definition)]
        found: list[Value] = [Symbol(at.span, t.name) for t in targets if isinstance(t, External)]
        if (
            definitions
            and isinstance(at, code.Name)
            and isinstance(definitions[0].scope.node, Class)
        ):
            definitions = (
                self.variables.writes.overriding(definitions[0].scope.node, at.name) or definitions
            )
        if definitions:
            found.append(self.variables.value(definitions, at, frame))
        return choice(at.span, found) if found else Unknown(at.span)

    def member(self, owner: Value, name: str, at: Expr) -> Value:
        if isinstance(owner, Symbol):
            return Symbol(at.span, f"{owner.name}.{name}")
        cls = owner.node if isinstance(owner, Code) else None
        if isinstance(cls, Class) and name == "class":
            return Symbol(at.span, f"{self.symbols.full_name(cls)}.class")
        if isinstance(cls, Class) and (members := self.symbols.member(cls, name)):
            return self.target_value(members, at, NO_FRAME)
        if isinstance(owner, Instance) and (found := self.variables.field(owner, name, at)):
            return found
        if isinstance(owner, Table) and owner.kind == "record":
            return self.item(owner, Known(at.span, name), at.span)
        self.at = at.span
        effect = method_effect(self, owner, name)
        if effect and effect.model == "name" and isinstance(owner, Instance):
            return Known(at.span, owner.entry)
        if effect and effect.is_property and not isinstance(owner, Unknown):
            return self.outcomes(
                at.span, lambda: exactly(self, effect, [owner], {}) or Unknown(at.span)
            )
        return lost(owner, at.span)

    def attribute(self, owner: Value, name: str) -> Value:
        return self.member(owner, name, code.Opaque(self.at))

    def entries_of(self, cls: Value) -> list[Value] | None:
        if not (isinstance(cls, Code) and isinstance(enum := cls.node, Class)):
            return None
        entries = [
            self.variables.entry(enum, e) for e in enum.body if isinstance(e, code.EnumEntry)
        ]
        return [*entries] or None

    def _operation(self, expr: code.Operation, frame: Frame) -> Value:
        symbol = self.semantics.operators.get(expr.operator, expr.operator)
        values = [self.value(operand, frame) for operand in expr.operands]
        if symbol == "await":
            return for_each(values[0], awaited)
        if len(values) == 1:
            return for_each(
                values[0], lambda v: self.outcomes(expr.span, lambda: operate(self, symbol, [v]))
            )
        if not values or "," in symbol or symbol in (":", "format"):
            return self.outcomes(expr.span, lambda: operate(self, symbol, values))
        return reduce(lambda left, right: self.operate(symbol, left, right, expr), values)

    def operate(self, symbol: str, left: Value, right: Value, at: Node) -> Value:
        self.at = at.span
        method = self.semantics.special_methods.get(symbol)
        for function in (
            self.calls.extensions(method, at) if method and not isinstance(left, Known) else ()
        ):
            wants_list = bool(function.receiver and function.receiver.arguments)
            if isinstance(left, Items) == wants_list and not function.span.contains(at.span):
                return self.apply(Code(at.span, function, Frame(receiver=left)), [right])
        return super().operate(symbol, left, right, at)

    def _comprehended(
        self, expr: code.Comprehension, clause: code.Clause, frame: Frame
    ) -> Iterator[Value]:
        for item in elements(self.value(clause.iterable, frame)):
            inner = frame.with_values({(clause, ""): item})
            kept = {self.truth(self.value(test, inner)) for test in clause.conditions}
            if None in kept or is_spread(item):
                yield any_number_of(lost(item, expr.span))
            elif False not in kept:
                yield self.value(expr.element, inner)


def _is_implicit(expr: Expr) -> bool:
    """`it` and `this` have no declaration, so they resolve as if from a library."""
    language, root = language_of(expr), (code.dotted(expr) or "").partition(".")[0]
    return root == language.lambdas.parameter or root in language.scoping.self_names


@per_workspace
def tracer(workspace: Workspace) -> Tracer:
    return Tracer(workspace)

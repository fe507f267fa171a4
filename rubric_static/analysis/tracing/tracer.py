"""Traces an expression to its values, through variables, helpers and call sites.

It follows a branch only as far as constants settle it, and otherwise gives every candidate.
Where it loses track, or runs out of its budget, the value is `Unknown` and says why.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial, reduce

from rubric_static.analysis.comparisons import is_null
from rubric_static.analysis.driver import Keywords
from rubric_static.analysis.library.effects import call_function, exactly, method_effect
from rubric_static.analysis.operators import operate
from rubric_static.analysis.texts import concatenated
from rubric_static.analysis.tracing import library_calls
from rubric_static.analysis.tracing.backward import NO_FRAME, Backward
from rubric_static.analysis.tracing.bodies import body_value
from rubric_static.analysis.tracing.variables import Variables
from rubric_static.analysis.values import (
    Code,
    Frame,
    Instance,
    Items,
    Known,
    Native,
    Result,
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
from rubric_static.facts.code import Call, Class, Expr, Function, Node
from rubric_static.graphs.calls import bind_arguments
from rubric_static.graphs.scopes import Definition
from rubric_static.graphs.symbols import External, Target
from rubric_static.languages import can, language_of
from rubric_static.workspace import Workspace, per_workspace

_STEPS_PER_QUESTION = 20_000
_STEPS_PER_SUBMISSION = 300_000
_DEEPEST = 40


class Tracer(Backward):
    """A framework subclasses this to say what its own calls and properties mean."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.variables = Variables(self)
        self._depth = 0
        self._left = _STEPS_PER_SUBMISSION

    def value(self, expr: Expr, frame: Frame = NO_FRAME) -> Value:
        if isinstance(expr, code.Constant):
            return Known(expr.span, expr.value)
        if self._depth == 0:
            if not can(expr.span.source.language, "values"):
                return Unknown(expr.span)
            self.steps = allowed = min(_STEPS_PER_QUESTION, self._left)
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
                self.steps = _STEPS_PER_QUESTION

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
            return frame.receiver or (Instance(name.span, owner) if owner else Unknown(name.span))
        if isinstance(frame.receiver, Instance) and language.scoping.implicit_receiver:
            is_member = all(
                isinstance(t, Definition) and isinstance(t.scope.node, Class) for t in targets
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

    def _safely(self, access: Expr, owner: Value, step: Callable[[Value], Value]) -> Value:
        """`?.` gives null for null, and may do so for what is not known."""

        def one(value: Value) -> Value:
            if not getattr(access, "null_safe", False):
                return step(value)
            answer = self.truth(
                self.outcomes(access.span, lambda: self.boolean(is_null(self, value)))
            )
            null = Known(access.span, None)
            if answer is None and isinstance(value, Unknown | Symbol | Result):
                return choice(access.span, [step(value), null])
            return null if answer else step(value)

        return for_each(owner, one)

    def _operation(self, expr: code.Operation, frame: Frame) -> Value:
        symbol = self.semantics.operators.get(expr.operator, expr.operator)
        values = [self.value(operand, frame) for operand in expr.operands]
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

    def _call(self, call: Call, frame: Frame) -> Value:
        targets = self.symbols.resolve(call.callee)
        is_declared = any(isinstance(target, Definition) for target in targets)
        # Where a name needs no import, what looks like a library's may be any receiver.
        if call.receiver and not is_declared and not (targets and self.semantics.runs_top_level):
            receiver = self.value(call.receiver, frame)
            return self._safely(call.callee, receiver, lambda v: self._method(v, call, frame))
        if len(targets) > 1 and len(overloads := self.calls.callees(call)) == 1:
            return self._invoke(Code(call.span, overloads[0], frame), call, frame)
        return for_each(self.value(call.callee, frame), lambda f: self._invoke(f, call, frame))

    def _method(self, receiver: Value, call: Call, frame: Frame) -> Value:
        if isinstance(receiver, Instance) and self.symbols.member(receiver.cls, call.name):
            method = self.member(receiver, call.name, call)
            return for_each(method, lambda one: self._invoke(one, call, frame))
        extensions = self.calls.extensions(call.name, call)
        if len(extensions) == 1 and not extensions[0].span.contains(call.span):
            return self._invoke(
                Code(call.span, extensions[0], Frame(receiver=receiver)), call, frame
            )
        return self.library_call(call.name, receiver, call, frame)

    def _invoke(self, callee: Value, call: Call, frame: Frame) -> Value:
        if isinstance(callee, Symbol):
            plain = self.library_call(callee.name, None, call, frame)
            is_bare = call.receiver is None and language_of(call).scoping.implicit_receiver
            if isinstance(plain, Result) and frame.receiver and is_bare:
                # In an extension or a scope function, a bare call may be on the implicit `this`.
                method = self._method(frame.receiver, call, frame)
                return plain if isinstance(method, Unknown | Result) else method
            return plain
        if not isinstance(callee, Code):
            return lost(callee, call.span)
        if isinstance(callee.node, code.Lambda):
            return self.apply(callee, [self.value(arg.value, frame) for arg in call.arguments])
        given = self.arguments(call.arguments, self.calls.parameters(callee.node), frame)
        if isinstance(callee.node, Class):
            return Instance(call.span, callee.node, call=call, fields=dict((given or {}).items()))
        return lost(callee, call.span) if given is None else self._enter(callee, given)

    def arguments(
        self, arguments: Sequence[code.Argument], parameters: Sequence[code.Parameter], frame: Frame
    ) -> dict[str, Value] | None:
        bound = bind_arguments(arguments, parameters)
        if bound is None:
            return None
        given: dict[str, Value] = {}
        for parameter in parameters:
            passed = bound.get(parameter.name, [])
            if parameter.kind == "variadic":
                given[parameter.name] = items(parameter.span, self.spread_out(passed, frame))
            elif parameter.kind == "keywords":
                given[parameter.name] = table = Table(parameter.span)
                for one in (argument for argument in arguments if argument.value in passed):
                    table.fields[one.name] = Known(one.span, one.name), self.value(one.value, frame)
            elif passed:
                given[parameter.name] = self.value(passed[0], frame)
            elif parameter.default is not None:
                earlier = {(p, p.name): given[p.name] for p in parameters if p.name in given}
                given[parameter.name] = self.value(parameter.default, NO_FRAME.with_values(earlier))
        return given

    def call(
        self, callee: Value, arguments: Sequence[Value], keywords: Keywords | None = None
    ) -> Value:
        if isinstance(callee, Native) and callee.kind == "function":
            result: Value = callee.data(arguments, keywords or {})
            return result
        if isinstance(callee, Symbol):
            return call_function(self, callee.name, arguments, keywords or {})
        return lost(callee) if keywords else self.apply(callee, arguments)

    def apply(self, function: Value, arguments: Sequence[Value]) -> Value:
        """What a function value returns for positional arguments."""
        if not isinstance(function, Code) or isinstance(function.node, Class):
            return lost(function)
        names = [parameter.name for parameter in function.node.parameters]
        if len(names) > 1 and len(arguments) == 1:
            arguments = elements(arguments[0])
        names = names or [language_of(function.node).lambdas.parameter]
        return self._enter(function, dict(zip(names, arguments, strict=False)))

    def _enter(self, function: Code, given: Mapping[str, Value]) -> Value:
        node = function.node
        assert isinstance(node, Function | code.Lambda)
        owners: dict[str, Node] = {parameter.name: parameter for parameter in node.parameters}
        bound: dict[Hashable, Value] = {(owners.get(n, node), n): v for n, v in given.items()}
        frame = function.frame.with_values(bound)
        return body_value(self, node, replace(frame, receiver=function.receiver or frame.receiver))

    def library_call(self, name: str, receiver: Value | None, call: Call, frame: Frame) -> Value:
        """The value of a call to something that the submission does not declare."""
        if known := library_calls.modelled(self, name, receiver, call, frame):
            return known
        if isinstance(receiver, Symbol | Result):
            return Result(call.span, f"{receiver.name}.{name}", call, frame)
        return lost(receiver, call.span) if receiver else Result(call.span, name, call, frame)


def _is_implicit(expr: Expr) -> bool:
    """`it` and `this` have no declaration, so they resolve as if from a library."""
    language, root = language_of(expr), (code.dotted(expr) or "").partition(".")[0]
    return root == language.lambdas.parameter or root in language.scoping.self_names


@per_workspace
def tracer(workspace: Workspace) -> Tracer:
    return Tracer(workspace)

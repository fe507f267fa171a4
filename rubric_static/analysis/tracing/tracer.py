"""Traces an expression to its values, through variables, helpers and call sites.

It follows a branch only as far as constants settle it, and otherwise gives every candidate.
Where it loses track, or runs out of its budget, the value is `Unknown` and says why.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce

from rubric_static.analysis.tracing import operators, standard_library
from rubric_static.analysis.tracing.bodies import body_value
from rubric_static.analysis.tracing.values import (
    Code,
    Frame,
    Instance,
    Items,
    Known,
    Result,
    Symbol,
    Table,
    Unknown,
    Value,
    choice,
    elements,
    for_each,
    items,
    lost,
    truth,
    unfollowed,
)
from rubric_static.analysis.tracing.variables import Variables
from rubric_static.facts import code
from rubric_static.facts.code import Call, Class, Expr, Function, Node
from rubric_static.graphs.calls import Calls, bind_arguments, calls
from rubric_static.graphs.scopes import Definition
from rubric_static.graphs.symbols import External, Target
from rubric_static.workspace import Workspace, per_workspace

NO_FRAME = Frame()
_STEPS_PER_QUESTION = 20_000
_STEPS_PER_SUBMISSION = 1_000_000
_DEEPEST = 40


class Tracer:
    """A framework subclasses this to say what its own calls and properties mean."""

    def __init__(self, call_index: Calls) -> None:
        self.calls = call_index
        self.symbols = call_index.symbols
        self.variables = Variables(self)
        self._depth = 0
        self._steps = 0
        self._last_step = 0

    def value(self, expr: Expr, frame: Frame = NO_FRAME) -> Value:
        if self._depth == 0:
            self._last_step = min(self._steps + _STEPS_PER_QUESTION, _STEPS_PER_SUBMISSION)
        self._steps += 1
        if isinstance(expr, code.Constant):
            return Known(expr.span, expr.value)
        if self._depth >= _DEEPEST or self._steps > self._last_step:
            return Unknown(expr.span, f"tracing `{expr.span.excerpt(40)}` ran out of its budget")
        self._depth += 1
        try:
            return self._value(expr, frame)
        finally:
            self._depth -= 1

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
                return for_each(owner, lambda one: self.member(one, expr.name, expr))
            case Call():
                return self._call(expr, frame)
            case code.Operation():
                return self._operation(expr, frame)
            case code.Collection():
                return items(span, self.spread_out(expr.items, frame))
            case code.Dictionary():
                return Table(span, tuple(self._entries(expr, frame)))
            case code.Index():
                container, key = self.value(expr.target, frame), self.value(expr.index, frame)
                return for_each(
                    container, lambda c: for_each(key, lambda k: operators.subscript(c, k, span))
                )
            case code.Template():
                parts = (for_each(self.value(part, frame), _as_text) for part in expr.parts)
                empty: Value = Known(span, "")
                return reduce(lambda a, b: operators.binary("+", a, b, span), parts, empty)
            case code.Conditional():
                taken = truth(self.value(expr.test, frame))
                sides = [expr.then] * (taken is not False) + [expr.otherwise] * (taken is not True)
                return choice(span, (self.value(side, frame) for side in sides))
            case code.Lambda():
                return Code(span, expr, frame)
            case code.Block():
                return body_value(self, expr, frame)
            case code.Comprehension(clauses=[clause], key=None):
                return items(span, self._comprehended(expr, clause, frame))
            case code.Elided():
                return Unknown(span, f"the code at {span} is left out")
        return unfollowed(span)

    def _name(self, name: code.Name, frame: Frame) -> Value:
        targets = self.symbols.resolve(name)
        is_declared = any(isinstance(target, Definition) for target in targets)
        if name.name == "it" and not is_declared:
            around = self.symbols.scopes.ancestors(name)
            block = next(
                (n for n in around if isinstance(n, code.Lambda) and not n.parameters), None
            )
            if block is None:
                return unfollowed(name.span)
            return frame.bound.get((block, "it")) or self.variables.looped_over(block)
        if name.name in ("this", "self"):
            owner = self.symbols.scopes.enclosing(name, Class)
            return frame.receiver or (
                Instance(name.span, owner) if owner else unfollowed(name.span)
            )
        if isinstance(frame.receiver, Instance) and name.span.source.language == "kotlin":
            members = self.symbols.member(frame.receiver.cls, name.name)
            is_member = all(
                isinstance(t, Definition) and isinstance(t.scope.node, Class) for t in targets
            )
            if members and (is_member or not is_declared):
                return self.member(frame.receiver, name.name, name)
        return self.target_value(targets, name, frame)

    def target_value(self, targets: Sequence[Target], at: Expr, frame: Frame) -> Value:
        definitions = [target for target in targets if isinstance(target, Definition)]
        found: list[Value] = [Symbol(at.span, t.name) for t in targets if isinstance(t, External)]
        if definitions:
            found.append(self.variables.value(definitions, at, frame))
        return choice(at.span, found) if found else unfollowed(at.span)

    def member(self, owner: Value, name: str, at: Expr) -> Value:
        if isinstance(owner, Symbol):
            return Symbol(at.span, f"{owner.name}.{name}")
        if isinstance(owner, Code) and isinstance(owner.node, Class):
            if owner.node.kind == "enum" and name == "entries":
                entries = [e for e in owner.node.body if isinstance(e, code.EnumEntry)]
                return items(at.span, (self.variables.entry(owner.node, e) for e in entries))
            return self.target_value(self.symbols.member(owner.node, name), at, NO_FRAME)
        if isinstance(owner, Instance):
            if name in owner.arguments and not self.variables.is_reassigned(name):
                return owner.arguments[name]
            members = self.symbols.member(owner.cls, name)
            if members and not self.variables.is_reassigned(name):
                return self.variables.value(members, at, Frame(receiver=owner))
            if name == "name" and owner.entry:
                return Known(at.span, owner.entry)
        if isinstance(owner, Items) and name in standard_library.COMPONENTS:
            position = Known(at.span, standard_library.COMPONENTS[name])
            return operators.subscript(owner, position, at.span)
        return lost(owner, at.span)

    def _operation(self, expr: code.Operation, frame: Frame) -> Value:
        first, *rest = (self.value(operand, frame) for operand in expr.operands)
        if not rest:
            return operators.unary(expr.operator, first, expr.span)
        for operand in rest:
            first = self.operate(expr.operator, first, operand, expr)
        return first

    def operate(self, symbol: str, left: Value, right: Value, at: Node) -> Value:
        if symbol == "+" and at.span.source.language == "kotlin" and not isinstance(left, Known):
            for function in self.calls.extensions("plus", at):
                wants_list = function.receiver and function.receiver.arguments
                if isinstance(left, Items) == bool(wants_list) and not function.span.contains(
                    at.span
                ):
                    return self.apply(Code(at.span, function, Frame(receiver=left)), [right])
        return operators.binary(symbol, left, right, at.span)

    def spread_out(self, expressions: Sequence[Expr], frame: Frame) -> Iterator[Value]:
        for expr in expressions:
            if isinstance(expr, code.Spread | code.Elided):
                inner = expr.value if isinstance(expr, code.Spread) else expr
                yield from elements(self.value(inner, frame))
            else:
                yield self.value(expr, frame)

    def _entries(self, expr: code.Dictionary, frame: Frame) -> Iterator[tuple[Value, Value]]:
        for entry in expr.entries:
            value = self.value(entry.value, frame)
            if entry.key is not None:
                yield self.value(entry.key, frame), value
            else:
                yield from value.entries if isinstance(value, Table) else [(lost(value),) * 2]

    def _comprehended(
        self, expr: code.Comprehension, clause: code.Clause, frame: Frame
    ) -> Iterator[Value]:
        for item in elements(self.value(clause.iterable, frame)):
            inner = frame.with_values({(clause, ""): item})
            kept = {truth(self.value(test, inner)) for test in clause.conditions}
            if None in kept or (isinstance(item, Unknown) and item.spread):
                yield replace(lost(item, expr.span), spread=True)
            elif False not in kept:
                yield self.value(expr.element, inner)

    def _call(self, call: Call, frame: Frame) -> Value:
        targets = self.symbols.resolve(call.callee)
        if call.receiver and not any(isinstance(target, Definition) for target in targets):
            is_kotlin = call.span.source.language == "kotlin"
            if is_kotlin or not targets:
                receiver = self.value(call.receiver, frame)
                return for_each(receiver, lambda one: self._method(one, call, frame))
        if len(targets) > 1 and len(overloads := self.calls.callees(call)) == 1:
            return self._invoke(Code(call.span, overloads[0], frame), call, frame)
        return for_each(self.value(call.callee, frame), lambda f: self._invoke(f, call, frame))

    def _method(self, receiver: Value, call: Call, frame: Frame) -> Value:
        if isinstance(receiver, Instance) and self.symbols.member(receiver.cls, call.name):
            method = self.member(receiver, call.name, call)
            return for_each(method, lambda one: self._invoke(one, call, frame))
        if call.span.source.language == "kotlin":
            extensions = self.calls.extensions(call.name, call)
            if len(extensions) == 1 and not extensions[0].span.contains(call.span):
                return self._invoke(
                    Code(call.span, extensions[0], Frame(receiver=receiver)), call, frame
                )
        return self.library_call(call.name, receiver, call, frame)

    def _invoke(self, callee: Value, call: Call, frame: Frame) -> Value:
        if isinstance(callee, Symbol):
            plain = self.library_call(callee.name, None, call, frame)
            if isinstance(plain, Result) and frame.receiver and call.receiver is None:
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
            return Instance(call.span, callee.node, call=call, arguments=given or {})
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
                named = [arg for arg in arguments if arg.value in passed]
                pairs = ((Known(a.span, a.name), self.value(a.value, frame)) for a in named)
                given[parameter.name] = Table(parameter.span, tuple(pairs))
            elif passed:
                given[parameter.name] = self.value(passed[0], frame)
            elif parameter.default is not None:
                earlier: dict[tuple[Node, str], Value] = {
                    (p, p.name): given[p.name] for p in parameters if p.name in given
                }
                given[parameter.name] = self.value(parameter.default, Frame(earlier))
        return given

    def apply(self, function: Value, arguments: Sequence[Value]) -> Value:
        """What a function value returns for positional arguments."""
        if not isinstance(function, Code) or isinstance(function.node, Class):
            return lost(function)
        names = [parameter.name for parameter in function.node.parameters] or ["it"]
        if len(names) > 1 and len(arguments) == 1:
            arguments = elements(arguments[0])
        return self._enter(function, dict(zip(names, arguments, strict=False)))

    def _enter(self, function: Code, given: Mapping[str, Value]) -> Value:
        node = function.node
        assert isinstance(node, Function | code.Lambda)
        owners: dict[str, Node] = {parameter.name: parameter for parameter in node.parameters}
        bound = {(owners.get(name, node), name): value for name, value in given.items()}
        return body_value(self, node, function.frame.with_values(bound))

    def library_call(self, name: str, receiver: Value | None, call: Call, frame: Frame) -> Value:
        """The value of a call to something that the submission does not declare."""
        known = standard_library.evaluate(self, name, receiver, call, frame)
        if known is not None:
            return known
        if isinstance(receiver, Symbol | Result):
            return Result(call.span, f"{receiver.name}.{name}", call, frame)
        return (
            Result(call.span, name, call, frame) if receiver is None else lost(receiver, call.span)
        )


def _as_text(value: Value) -> Value:
    if isinstance(value, Known) and type(value.value) in (str, int):
        return Known(value.span, str(value.value))
    return lost(value)


def _is_implicit(expr: Expr) -> bool:
    """Kotlin's `it` and `this` have no declaration, so they resolve as if from a library."""
    return (code.dotted(expr) or "").partition(".")[0] in ("it", "this")


@per_workspace
def tracer(workspace: Workspace) -> Tracer:
    return Tracer(calls(workspace))

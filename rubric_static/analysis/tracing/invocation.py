"""Traces a call into the function that it reaches."""

from collections.abc import Callable, Hashable, Mapping, Sequence

from msgspec.structs import replace

from rubric_static.analysis.comparisons import is_null
from rubric_static.analysis.driver import Keywords
from rubric_static.analysis.library.effects import call_function
from rubric_static.analysis.tables import gathered
from rubric_static.analysis.tracing import library_calls
from rubric_static.analysis.tracing.backward import NO_FRAME, Backward, promised
from rubric_static.analysis.tracing.bodies import body_value
from rubric_static.analysis.tracing.writes import writes
from rubric_static.analysis.values import (
    Code,
    Frame,
    Instance,
    Known,
    Native,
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
)
from rubric_static.facts import code
from rubric_static.facts.code import Call, Class, Expr, Function, Node
from rubric_static.graphs.binding import bind_arguments
from rubric_static.graphs.scopes import Definition
from rubric_static.languages import language_of
from rubric_static.workspace import Workspace

_MOST_RECURSION = 1


class CallTracer(Backward):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._active: list[Node] = []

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

    def _call(self, call: Call, frame: Frame) -> Value:
        targets = self.symbols.resolve(call.callee)
        is_declared = any(isinstance(target, Definition) for target in targets)
        # Where a name needs no import, what looks like a library's may be any receiver.
        if call.receiver and not is_declared and not (targets and self.semantics.runs_top_level):
            receiver = self.value(call.receiver, frame)
            return self._safely(call.callee, receiver, lambda v: self._method(v, call, frame))
        this = None if call.receiver else frame.receiver
        if isinstance(this, Instance) and language_of(call).scoping.functions_apart:
            members = self.symbols.member(this.cls, call.name)
            if any(member.kind == "function" for member in members):
                return self._method_apart(this, call, frame)
        if is_declared and language_of(call).scoping.functions_apart:
            fitting = self.calls.fitting(call, self.calls.callees(call))
            if not any(isinstance(t, Definition) and t.node in fitting for t in targets):
                return Unknown(call.span)
        if len(targets) > 1 and len(overloads := self.calls.callees(call)) == 1:
            return self._invoke(Code(call.span, overloads[0], frame), call, frame)
        return for_each(self.value(call.callee, frame), lambda f: self._invoke(f, call, frame))

    def _method(self, receiver: Value, call: Call, frame: Frame) -> Value:
        if isinstance(receiver, Instance) and self.symbols.member(receiver.cls, call.name):
            if language_of(receiver.cls).scoping.functions_apart:
                return self._method_apart(receiver, call, frame)
            method = self.member(receiver, call.name, call)
            return for_each(method, lambda one: self._invoke(one, call, frame))
        extensions = self.calls.extensions(call.name, call)
        if len(extensions) == 1 and not extensions[0].span.contains(call.span):
            return self._invoke(
                Code(call.span, extensions[0], Frame(receiver=receiver)), call, frame
            )
        return self.library_call(call.name, receiver, call, frame)

    def _method_apart(self, receiver: Instance, call: Call, frame: Frame) -> Value:
        """Where methods have overloads, and may share their name with a field."""
        cls, name = receiver.cls, call.name
        members = self.symbols.member(cls, name)
        if not (receiver.call or receiver.entry):
            members = writes(self.workspace).overriding(cls, name) or members
        methods = self.calls.fitting(call, [d.node for d in members if type(d.node) is Function])
        if not methods and name in cls.generated and not call.arguments:
            return self.member(receiver, name, call)
        bound = (Code(call.span, method, Frame(receiver=receiver)) for method in methods)
        return choice(call.span, (self._invoke(method, call, frame) for method in bound))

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
        result = self._result(callee, call, frame)
        return promised(self, result) if "async" in callee.node.modifiers else result

    def _result(self, callee: Code, call: Call, frame: Frame) -> Value:
        if isinstance(callee.node, code.Lambda):
            return self.apply(callee, [self.value(arg.value, frame) for arg in call.arguments])
        given = self.arguments(call.arguments, self.calls.parameters(callee.node, call), frame)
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
                given[parameter.name] = gathered(self, parameter, self.spread_out(passed, frame))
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
        if [parameter.kind for parameter in function.node.parameters] == ["variadic"]:
            arguments = [items(function.span, arguments)]
        elif len(names) > 1 and len(arguments) == 1 and self.semantics.checks_arity:
            arguments = elements(arguments[0])
        names = names or [language_of(function.node).lambdas.parameter]
        return self._enter(function, dict(zip(names, arguments, strict=False)))

    def _enter(self, function: Code, given: Mapping[str, Value]) -> Value:
        node = function.node
        assert isinstance(node, Function | code.Lambda)
        owners: dict[str, Node] = {parameter.name: parameter for parameter in node.parameters}
        bound: dict[Hashable, Value] = {(owners.get(n, node), n): v for n, v in given.items()}
        frame = function.frame.with_values(bound)
        if self._active.count(node) > _MOST_RECURSION or "generator" in getattr(
            node, "modifiers", ()
        ):
            return Unknown(node.span)
        self._active.append(node)
        try:
            return body_value(
                self, node, replace(frame, receiver=function.receiver or frame.receiver)
            )
        finally:
            self._active.pop()

    def library_call(self, name: str, receiver: Value | None, call: Call, frame: Frame) -> Value:
        """The value of a call to something that the submission does not declare."""
        if known := library_calls.modelled(self, name, receiver, call, frame):
            return known
        if isinstance(receiver, Symbol | Result):
            return Result(call.span, f"{receiver.name}.{name}", call, frame)
        return lost(receiver, call.span) if receiver else Result(call.span, name, call, frame)

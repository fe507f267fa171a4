"""Which function a call reaches, and which argument goes to which parameter."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from rubric_static.facts import code
from rubric_static.facts.code import Argument, Call, Class, Expr, Function, Name, Parameter
from rubric_static.graphs.scopes import Definition
from rubric_static.graphs.symbols import External, Symbols, symbols
from rubric_static.workspace import Workspace, per_workspace

Callee = Function | Class
_MOST_ALIASES = 8


class Calls:
    def __init__(self, names: Symbols) -> None:
        self.symbols = names
        self._callees: dict[Call, list[Callee]] = {}

    def callees(self, call: Call) -> list[Callee]:
        """The submission's functions or classes that a call may reach."""
        if call not in self._callees:
            self._callees[call] = []
            found = self._declared(self._unaliased(call.callee))
            if len(found) > 1:
                found = [c for c in found if self.bind(call, c) is not None] or found
            self._callees[call] = found
        return self._callees[call]

    def sites(self, callee: Callee) -> list[Call]:
        return self._sites.get(callee, [])

    @cached_property
    def _sites(self) -> dict[Callee, list[Call]]:
        sites = defaultdict(list)
        for call in self.symbols.scopes.all(Call):
            for callee in self.callees(call):
                sites[callee].append(call)
        return sites

    def names(self, call: Call) -> list[str]:
        """What is called: by its full name where that is known, and by its receiver's type."""
        callee = self._unaliased(call.callee)
        found = [self.symbols.full_name(c) for c in self.callees(call)] + self.symbols.names(callee)
        if isinstance(callee, code.Attribute) and (owner := self.type_of(callee.target)):
            found.append(f"{self.symbols.full_name(owner)}.{callee.name}")
        return list(dict.fromkeys(found))

    def _unaliased(self, callee: Expr) -> Expr:
        """`g` where the call is to `f` and `f = g`."""
        for _ in range(_MOST_ALIASES):
            match self.symbols.resolve(callee):
                case [
                    Definition(kind="variable", position=(), value=Name() | code.Attribute() as to)
                ]:
                    callee = to
                case _:
                    break
        return callee

    def _declared(self, callee: Expr) -> list[Callee]:
        found = [t for t in self.symbols.resolve(callee) if isinstance(t, Definition)]
        if not found and isinstance(callee, code.Attribute):
            owner = self.type_of(callee.target)
            found = self.symbols.member(owner, callee.name) if isinstance(owner, Class) else []
            if not found and callee.span.source.language == "kotlin":
                return list(self.extensions(callee.name, callee))
        return [d.node for d in found if isinstance(d.node, Function | Class)]

    def extensions(self, name: str, at: code.Node) -> list[Function]:
        found = [t.node for t in self.symbols.lookup(name, at) if isinstance(t, Definition)]
        return [node for node in found if isinstance(node, Function) and node.receiver]

    def type_of(self, expr: Expr, budget: int = _MOST_ALIASES) -> Class | External | None:
        """The class of a value, where a declared type or a constructor call shows it."""
        if not budget:
            return None
        if isinstance(expr, Name) and expr.name in ("this", "self", "cls"):
            return self.symbols.scopes.enclosing(expr, Class)
        if isinstance(expr, Call):
            match self.callees(expr), self.symbols.resolve(expr.callee):
                case [Class() as cls], _:
                    return cls
                case [Function(returns=code.TypeRef() as returns)], _:
                    return self._named(returns)
                case [], [External() as outside] if expr.name[:1].isupper():
                    return outside
            return None
        found: Sequence[object] = self.symbols.resolve(expr)
        if not found and isinstance(expr, code.Attribute):
            owner = self.type_of(expr.target, budget - 1)
            found = self.symbols.member(owner, expr.name) if isinstance(owner, Class) else []
        match found:
            case [Definition(node=Class() as cls)]:
                return cls
            case [Definition(node=Parameter(type=written) | code.Assign(type=written))] if written:
                return self._named(written)
            case [Definition(kind="variable", position=(), value=Expr() as value)]:
                return self.type_of(value, budget - 1)
        return None

    def _named(self, written: code.TypeRef) -> Class | External | None:
        outside = [t for t in self.symbols.resolve(written) if isinstance(t, External)]
        return self.symbols.class_of(written) or (outside[0] if outside else None)

    def parameters(self, callee: Callee) -> tuple[Parameter, ...]:
        """The parameters that a caller fills, so without Python's `self`."""
        if isinstance(callee, Class):
            for definition in self.symbols.member(callee, "__init__"):
                if isinstance(definition.node, Function):
                    return definition.node.parameters[1:]
            if callee.span.source.language == "kotlin":
                return callee.parameters
            lineage = reversed(self.symbols.lineage(callee))
            fields = {f.name: f for cls in lineage if isinstance(cls, Class) for f in cls.fields}
            return tuple(Parameter(f.span, f.name, f.type, f.default) for f in fields.values())
        is_method = isinstance(self.symbols.scopes.around[callee].node, Class)
        is_static = any(annotation.name == "staticmethod" for annotation in callee.annotations)
        is_bound = callee.span.source.language == "python" and is_method and not is_static
        return callee.parameters[is_bound:]

    def bind(self, call: Call, callee: Callee) -> dict[str, list[Expr]] | None:
        return bind_arguments(call.arguments, self.parameters(callee))


def bind_arguments(
    arguments: Sequence[Argument], parameters: Sequence[Parameter]
) -> dict[str, list[Expr]] | None:
    """The expressions passed for each parameter. None if they do not fit, or a spread hides it."""
    bound: dict[str, list[Expr]] = {}
    positional = [p for p in parameters if p.kind in ("plain", "variadic")]
    rest = next((p.name for p in parameters if p.kind == "keywords"), None)
    for index, argument in enumerate(arguments):
        if argument.trailing and parameters:
            name = parameters[-1].name
        elif argument.name is not None:
            is_known = any(parameter.name == argument.name for parameter in parameters)
            if not is_known and rest is None:
                return None
            name = argument.name if is_known or rest is None else rest
        else:
            variadic = next((p for p in positional[: index + 1] if p.kind == "variadic"), None)
            is_hidden = isinstance(argument.value, code.Spread | code.Elided)
            if variadic is None and (index >= len(positional) or is_hidden):
                return None
            name = (variadic or positional[index]).name
        bound.setdefault(name, []).append(argument.value)
    return bound


@per_workspace
def calls(workspace: Workspace) -> Calls:
    return Calls(symbols(workspace))

"""Which function a call reaches, and the class of its receiver."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from rubric_static.facts import code
from rubric_static.facts.code import Call, Class, Expr, Function, Name, Parameter
from rubric_static.graphs.aliases import MOST_ALIASES, Aliases
from rubric_static.graphs.binding import bind_arguments, fits
from rubric_static.graphs.lambdas import given_as_parameter, given_as_this
from rubric_static.graphs.scopes import Definition
from rubric_static.graphs.symbols import External, Symbols, symbols
from rubric_static.languages import language_of
from rubric_static.workspace import Workspace, per_workspace

Callee = Function | Class
Type = Class | External
_DEEPEST = 40


class Calls:
    def __init__(self, names: Symbols) -> None:
        self.symbols = names
        self.aliases = Aliases(names)
        self._callees: dict[Call, list[Callee]] = {}
        self._types: dict[Expr, Type | None] = {}
        self._depth = 0

    def callees(self, call: Call) -> list[Callee]:
        """The submission's functions or classes that a call may reach."""
        if call not in self._callees:
            self._callees[call] = []
            found = self._declared(self.aliases.unaliased(call.callee))
            if len(found) > 1:
                found = self.fitting(call, found) or found
            if language_of(call).scoping.functions_apart and not self.fitting(call, found):
                found = self._inherited_overloads(call, found) or found
            self._callees[call] = found
        return self._callees[call]

    def fitting(self, call: Call, overloads: Sequence[Callee]) -> list[Callee]:
        return [one for one in overloads if fits(call, self.parameters(one, call))]

    def _inherited_overloads(self, call: Call, nearest: list[Callee]) -> list[Callee]:
        method = nearest[0] if nearest else None
        owner = self.symbols.owner_of(method) if isinstance(method, Function) else None
        for base in self.symbols.lineage(owner)[1:] if owner else ():
            if found := self.fitting(call, self._callable_members(base, call.name)):
                return found
        return []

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
        """The resolved names of what is called, and its name as written if that is all there is."""
        written = self.symbols.names(self.aliases.unaliased(call.callee))
        return list(dict.fromkeys([*self.resolved_names(call), *written]))

    def resolved_names(self, call: Call) -> list[str]:
        """What is called: by its full name where that is known, and by its receiver's type."""
        callee = self.aliases.unaliased(call.callee)
        found = [self.symbols.full_name(one) for one in self.callees(call)]
        if not found or not isinstance(callee, Name):
            found += map(self.symbols.full_name, self.aliases.targets(callee))
        if isinstance(callee, code.Attribute) and (owner := self.type_of(callee.target)):
            found.append(f"{self.symbols.full_name(owner)}.{callee.name}")
        return found

    def _declared(self, callee: Expr) -> list[Callee]:
        found = [t for t in self.aliases.targets(callee) if isinstance(t, Definition)]
        if isinstance(callee, Name) and not any(_is_local(d) for d in found):
            for owner, holder in self.implicit_receivers(callee):
                if owner is None or isinstance(holder, Class):
                    break
                if members := self._callable_members(owner, callee.name):
                    return members
        if not found and isinstance(callee, code.Attribute):
            members = self._callable_members(self.type_of(callee.target), callee.name)
            return members or list(self.extensions(callee.name, callee))
        return [d.node for d in found if isinstance(d.node, Function | Class)]

    def _callable_members(self, owner: Type | None, name: str) -> list[Callee]:
        found = self.symbols.member(owner, name) if isinstance(owner, Class) else []
        return [d.node for d in found if isinstance(d.node, Function | Class)]

    def extensions(self, name: str, at: code.Node) -> list[Function]:
        if name not in self._extension_names or at not in self.symbols.scopes.around:
            return []
        found = [t.node for t in self.symbols.lookup(name, at) if isinstance(t, Definition)]
        return [node for node in found if isinstance(node, Function) and node.receiver]

    @cached_property
    def _extension_names(self) -> set[str]:
        index = self.symbols.scopes
        aliases = {node.alias for node in index.all(code.Import) if node.alias}
        return aliases | {function.name for function in index.all(Function) if function.receiver}

    def implicit_receivers(self, at: Expr) -> Iterator[tuple[Type | None, code.Node]]:
        """The types whose members a bare name can mean, innermost first, with what brings each."""
        index = self.symbols.scopes
        start = index.around.get(at)
        for scope in start.chain() if start and start.language.scoping.implicit_receiver else ():
            node = scope.node
            if isinstance(node, Class):
                yield node, node
            elif isinstance(node, Function) and node.receiver:
                yield self._named(node.receiver), node
            elif isinstance(node, code.Lambda) and (subject := given_as_this(index, node)):
                yield self.type_of(subject), node

    def type_of(self, expr: Expr) -> Type | None:
        """The class of a value, where a declared type or a constructor call shows it."""
        if expr not in self._types and self._depth < _DEEPEST:
            self._types[expr] = None
            self._depth += 1
            self._types[expr] = self._type_of(expr)
            self._depth -= 1
        return self._types.get(expr)

    def _type_of(self, expr: Expr) -> Type | None:
        if isinstance(expr, Call):
            return self._result_type(expr)
        if isinstance(expr, code.Operation) and expr.operator == "!!":
            return self.type_of(expr.operands[0])
        if isinstance(expr, Name):
            if expr.name in language_of(expr).scoping.self_names:
                for owner, holder in self.implicit_receivers(expr):
                    is_named = isinstance(holder, Class | Function) and holder.name == expr.label
                    if expr.label is None or is_named:
                        return owner
            if expr.name == "super" and (base := self._only_supertype(expr)):
                return base
            if not expr.label and (cls := self.aliases.self_class(expr)):
                return cls
            if subject := given_as_parameter(self.symbols.scopes, expr):
                return self.type_of(subject)
        found: Sequence[object] = self.symbols.resolve(expr)
        if Definition not in map(type, found) and isinstance(expr, code.Attribute):
            owner = self.type_of(expr.target)
            return self._field_type(owner, expr.name) if isinstance(owner, Class) else None
        return self._declared_type(found)

    def _only_supertype(self, at: Name) -> Type | None:
        cls = self.symbols.scopes.enclosing(at, Class)
        is_clear = cls and len(cls.supertypes) == 1 and language_of(at).scoping.implicit_receiver
        return self._named(cls.supertypes[0]) if cls and is_clear else None

    def _result_type(self, call: Call) -> Type | None:
        match self.callees(call), self.symbols.resolve(call.callee):
            case [Class() as cls], _:
                return cls
            case [Function(returns=code.TypeRef() as returns)], _:
                return self._named(returns)
            case [], _ if (component := self.component(call)) and component.type:
                return self._named(component.type)
            case [], [External() as outside] if call.name[:1].isupper():
                return outside if language_of(call).classes.capital_calls_construct else None
        return None

    def component(self, call: Call) -> Parameter | None:
        """The parameter of a record that a call of its accessor reads."""
        owner = self.type_of(call.receiver) if call.receiver and not call.arguments else None
        if not isinstance(owner, Class) or call.name not in owner.generated:
            return None
        return next((one for one in owner.parameters if one.name == call.name), None)

    def variables(self, expr: Expr) -> list[Definition]:
        """The variables or parameters that a name means, or a member of a value of known class."""
        found = [t for t in self.symbols.resolve(expr) if isinstance(t, Definition)]
        if (
            not found
            and isinstance(expr, code.Attribute)
            and language_of(expr).scoping.implicit_receiver
        ):
            owner = self.type_of(expr.target)
            found = self.symbols.member(owner, expr.name) if isinstance(owner, Class) else []
        return [one for one in found if one.kind in ("variable", "parameter")]

    def _declared_type(self, found: Sequence[object]) -> Type | None:
        found = [one for one in found if not _is_method(one)]
        typed = [d for d in found if isinstance(d, Definition) and d.declares]
        if len(typed) == 1 and getattr(typed[0].node, "read_only", None) is False:
            # Later assignments do not change a written type, where variables are declared.
            declaration = typed[0].node
            if isinstance(declaration, code.Assign) and declaration.declares and declaration.type:
                found = typed
        match found:
            case [Definition(node=code.For(type=code.TypeRef() as written), position=())]:
                return self._named(written)
            case [
                Definition(node=code.Case(patterns=[code.Opaque(parts=[code.TypeRef() as cls])]))
            ]:
                return self._named(cls)
            case [Definition(node=code.Handler(types=[caught]))]:
                return self._named(caught)
            case [Definition(node=Class() as cls)]:
                return cls
            case [Definition(node=Parameter(type=written, kind="plain" | "keyword_only"))]:
                return self._named(written) if written else None
            case [Definition(node=code.Assign(type=code.TypeRef() as written), position=())]:
                return self._named(written)
            case [Definition(kind="variable", position=(), value=Expr() as value)]:
                return self.type_of(value)
        return None

    def _field_type(self, cls: Class, name: str) -> Type | None:
        values = self.aliases.field_values(cls, name)
        declared = self.symbols.member(cls, name)
        is_typed = any(getattr(d.node, "declares", False) for d in declared)
        if declared and (is_typed or len(values) < 2) and (found := self._declared_type(declared)):
            return found
        types = {self.type_of(value) for value in values[:MOST_ALIASES]}
        return types.pop() if len(types) == 1 and len(values) <= MOST_ALIASES else None

    def _named(self, written: code.TypeRef | Expr) -> Type | None:
        outside = [t for t in self.symbols.resolve(written) if isinstance(t, External)]
        return self.symbols.class_of(written) or (outside[0] if outside else None)

    def parameters(self, callee: Callee, call: Call | None = None) -> tuple[Parameter, ...]:
        """The parameters that a caller fills. A call tells which constructor's they are."""
        if isinstance(callee, Function):
            return tuple(one for one in callee.parameters if not one.binds_self)
        rules = language_of(callee).classes
        if callee.parameters and (call is None or fits(call, callee.parameters)):
            return callee.parameters
        if rules.inherits_constructors:
            found = self._callable_members(callee, rules.constructor)
        else:
            own = self.symbols.scopes.inside[callee].definitions.get(rules.constructor, ())
            found = [one.node for one in own if isinstance(one.node, Function)]
        if found := [one for one in found if "abstract" not in one.modifiers]:
            found = self.fitting(call, found) if call and len(found) > 1 else found
            is_one = len(found) == 1 and isinstance(found[0], Function)
            return self.parameters(found[0]) if is_one else ()
        if callee.parameters:
            return callee.parameters
        lineage = reversed(self.symbols.lineage(callee)) if rules.fields_are_parameters else ()
        fields = {f.name: f for cls in lineage if isinstance(cls, Class) for f in cls.fields}
        return tuple(Parameter(f.span, f.name, f.type, f.default) for f in fields.values())

    def bind(self, call: Call, callee: Callee) -> dict[str, list[Expr]] | None:
        return bind_arguments(call.arguments, self.parameters(callee, call))


def _is_method(target: object) -> bool:
    """Where a field may have its name."""
    return (
        isinstance(target, Definition)
        and target.kind == "function"
        and target.scope.language.scoping.functions_apart
    )


def _is_local(definition: Definition) -> bool:
    return isinstance(definition.scope.node, Function | code.Lambda)


@per_workspace
def calls(workspace: Workspace) -> Calls:
    return Calls(symbols(workspace))

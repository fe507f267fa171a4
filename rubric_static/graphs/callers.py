"""What may call a function, besides the calls that resolve to it."""

from collections import defaultdict
from functools import cached_property

from rubric_static.facts import code
from rubric_static.facts.code import Assign, Attribute, Call, Class, Expr, Function, Name
from rubric_static.graphs.calls import calls
from rubric_static.graphs.symbols import External
from rubric_static.languages import language_of
from rubric_static.workspace import Workspace, per_workspace

_INVOKERS = ("apply", "bind", "call")


class Callers:
    def __init__(self, workspace: Workspace) -> None:
        self._calls = calls(workspace)
        self._symbols = self._calls.symbols
        self._scopes = self._symbols.scopes

    def is_handed_on(self, function: Function) -> bool:
        """Whether something that is not shown has it, and may call it with any arguments."""
        marks = {mark.name for mark in function.annotations} - {"staticmethod", "classmethod"}
        language, is_called = language_of(function), bool(self._calls.sites(function))
        if not is_called and (function.owner or (marks and language.semantics.runs_class_bodies)):
            return True
        if language.scoping.functions_apart and (marks or self._overridden(function)):
            return True
        for reference in self._references.get(function.name, ()):
            targets = self._symbols.resolve(reference)
            is_method = not targets and self._symbols.owner_of(function) is not None
            if is_method or any(getattr(target, "node", None) is function for target in targets):
                return True
        return False

    def is_left_to_importers(self, function: Function) -> bool:
        """Whether it is exported, or in a class that is, and nothing here calls it."""
        owner = self._symbols.owner_of(function)
        is_constructor = function.name == language_of(function).classes.constructor
        if self._calls.sites(owner if owner and is_constructor else function):
            return False
        return "export" in (owner or function).modifiers

    def possible_sites(self, function: Function) -> list[Call]:
        """The calls of its name on an unknown object, and those of a method that it overrides."""
        if not (function.owner or self._symbols.owner_of(function)):
            return []
        inherited = (
            site for base in self._overridden(function) for site in self._calls.sites(base)
        )
        named = (*self._on_unknown_objects.get(function.name, ()), *inherited)
        return [call for call in named if self._may_reach(call, function)]

    def _may_reach(self, call: Call, method: Function) -> bool:
        language = language_of(method)
        is_on_super = call.receiver is not None and call.receiver.span.text.startswith("super")
        if is_on_super or language_of(call).namespaces is not language.namespaces:
            return False
        return not language.semantics.checks_arity or bool(self._calls.fitting(call, [method]))

    def _overridden(self, method: Function) -> list[Function]:
        owner = self._symbols.owner_of(method)
        if owner is None or method.name == language_of(method).classes.constructor:
            return []
        bases = (base for base in self._symbols.lineage(owner)[1:] if isinstance(base, Class))
        members = (one.node for base in bases for one in self._symbols.member(base, method.name))
        return [member for member in members if isinstance(member, Function)]

    @cached_property
    def _on_unknown_objects(self) -> dict[str, list[Call]]:
        names = {function.name for function in self._scopes.all(Function)}
        found = defaultdict(list)
        for call in self._scopes.all(Call):
            if call.name in names and not self._calls.callees(call) and self._is_unplaced(call):
                found[call.name].append(call)
        return found

    def _is_unplaced(self, call: Call) -> bool:
        if call.receiver:
            return not self._calls.type_of(call.receiver) and not self._is_a_module(call.receiver)
        # A lambda may be given any object as its `this`.
        has_receiver = language_of(call).scoping.implicit_receiver
        return has_receiver and self._scopes.enclosing(call, code.Lambda) is not None

    def _is_a_module(self, expr: Expr) -> bool:
        language, root = language_of(expr), (code.dotted(expr) or "").partition(".")[0]
        is_implicit = root == language.lambdas.parameter or root in language.scoping.self_names
        return not is_implicit and External in map(type, self._symbols.resolve(expr))

    @cached_property
    def _references(self) -> dict[str, list[Expr]]:
        names = {function.name for function in self._scopes.all(Function)}
        found: dict[str, list[Expr]] = defaultdict(list)
        every: list[Name | Attribute] = [*self._scopes.all(Name), *self._scopes.all(Attribute)]
        for node in every:
            user = self._scopes.parent.get(node) if node.name in names else None
            is_alias = isinstance(user, Assign) and isinstance(user.targets[0], Name)
            if (
                user
                and not is_alias
                and not isinstance(user, code.Export)
                and not (isinstance(user, Attribute) and user.name not in _INVOKERS)
                and not self._scopes.is_callee(node)
            ):
                found[node.name].append(node)
        return found


@per_workspace
def callers(workspace: Workspace) -> Callers:
    return Callers(workspace)

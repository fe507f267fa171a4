"""All that can write a variable, besides its own assignments. A value is certain only without."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from rubric_static.analysis.library.effects import effect_of, writing_methods
from rubric_static.facts import code
from rubric_static.facts.code import Assign, Attribute, Call, Class, Expr, Function, Name, Node
from rubric_static.graphs.calls import calls
from rubric_static.graphs.hierarchy import hierarchy
from rubric_static.graphs.scopes import Definition
from rubric_static.graphs.symbols import External
from rubric_static.languages import can, language_of
from rubric_static.workspace import Workspace, per_workspace

_MAKERS = ("collect", "literal", "mapping", "pairs")


class Writes:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._calls = calls(workspace)
        self._symbols = self._calls.symbols
        self._scopes = self._symbols.scopes

    def _variables(self, expr: Expr) -> list[Definition]:
        return self._calls.variables(expr)

    @cached_property
    def changes(self) -> dict[Definition, list[Node]]:
        """For each variable, the calls and item assignments that may change what it holds."""
        changed: list[tuple[Expr, Node]] = [
            (call.receiver, call)
            for call in self._scopes.all(Call)
            if call.receiver and is_writing(call)
        ]
        for assign in self._scopes.all(Assign):
            changed += [(t.target, assign) for t in assign.targets if isinstance(t, code.Index)]
        for operation in self._scopes.all(code.Operation):
            deleted = operation.operands if operation.operator == "del" else ()
            changed += [
                (one.target, operation)
                for one in deleted
                if isinstance(one, code.Index | Attribute)
            ]
        found = defaultdict(list)
        for holder, step in changed:
            for variable in self._variables(holder):
                found[variable].append(step)
        for call in self._scopes.all(Call):
            for variable in self._handed_over(call):
                found[variable].append(call)
        return found

    def _handed_over(self, call: Call) -> list[Definition]:
        """The collections that a call may be meant to change.

        Those are the empty ones, and any that an unknown function gets for nothing but its effect.
        """
        language = call.span.source.language
        given = [a for a in call.arguments if type(a.value) is Name and a.value.name in self._held]
        if not given or not can(language, "values"):
            return []
        targets = self._symbols.resolve(call.callee)
        outside = [target.name for target in targets if isinstance(target, External)]
        if outside and (effect := effect_of(language, outside[0])) and not effect.writes:
            return []
        is_stored = call.receiver and is_writing(call) and code.dotted(call.receiver) in self._held
        is_unknown = bool(outside) or not (self._calls.callees(call) or is_stored)
        # An infix call, as in `a then b`, combines its operands as an operator does.
        is_infix = call.span.end == given[-1].value.span.end
        is_for_effect = (
            is_unknown and not is_infix and isinstance(self.user_of(call), code.Evaluate)
        )
        return [
            variable
            for argument in given
            for variable in self._variables(argument.value)
            if _is_empty(variable.value)
            or (is_for_effect and not argument.name and _is_changeable(variable.value))
        ]

    def user_of(self, step: Node) -> Node | None:
        """The node that takes its value, past an `await`."""
        parent = self._scopes.parent.get(step)
        is_awaited = isinstance(parent, code.Operation) and parent.operator == "await"
        return self._scopes.parent.get(parent) if parent and is_awaited else parent

    def argument_holders(self, node: Node) -> Iterator[Function | code.Lambda]:
        """The functions whose arguments it may name, as JavaScript's `arguments` does."""
        if isinstance(node, Name) and node.name == language_of(node).semantics.all_arguments:
            around = self._scopes.ancestors(node)
            yield from (one for one in around if isinstance(one, Function | code.Lambda))

    @cached_property
    def _setting_arguments(self) -> set[Node]:
        targets = (target for assign in self._scopes.all(Assign) for target in assign.targets)
        holders = (target.target for target in targets if isinstance(target, code.Index))
        return {function for holder in holders for function in self.argument_holders(holder)}

    @cached_property
    def _held(self) -> set[str]:
        """The names that may hold a collection."""
        made = (one for one in self._scopes.all(Assign) if _is_changeable(one.value))
        return {target.name for one in made for target in one.targets if isinstance(target, Name)}

    @cached_property
    def changed_through_aliases(self) -> set[Definition]:
        """Variables whose collection another variable or a parameter holds too, and changes."""
        changed = list(self.changes)
        for assign in self._scopes.all(Assign):
            # On a mutable list, `+=` adds in place.
            changed += self._variables(assign.targets[0]) if assign.operator == "+=" else ()
        found = {
            parameter
            for function in self._setting_arguments
            for named in self._scopes.inside[function].definitions.values()
            for parameter in named
            if parameter.kind == "parameter"
        }
        for alias in changed:
            is_update = isinstance(alias.node, Assign) and alias.node.operator != "="
            sources = [alias.value] if alias.value and not is_update else []
            if alias.kind == "parameter" and isinstance(
                owner := alias.scope.node, Function | Class
            ):
                bound = (self._calls.bind(site, owner) or {} for site in self._calls.sites(owner))
                sources = [expr for given in bound for expr in given.get(alias.name, ())]
            for target in (target for expr in sources for target in self._variables(expr)):
                if target not in found and not isinstance(target.value, code.Constant):
                    found.add(target)
                    changed.append(target)
        return found

    @cached_property
    def by_member(self) -> dict[str, list[tuple[Attribute, Assign]]]:
        """The assignments to a member of each name, on whatever object."""
        found = defaultdict(list)
        for assign in self._scopes.all(Assign):
            for whole in assign.targets:
                for target in whole.items if isinstance(whole, code.Collection) else (whole,):
                    if isinstance(target, Attribute):
                        found[target.name].append((target, assign))
        return found

    def qualified(self, variable: Definition) -> list[Assign]:
        """The assignments that name it through its owner, as `settings.X = 1` does."""
        found, node, scope = self._by_owner.get(variable, []), variable.node, variable.scope
        is_member = isinstance(scope.node, Class) and scope.language.scoping.implicit_receiver
        if not is_member or not isinstance(node, Assign) or node.read_only:
            return found
        unplaced = self._by_owner.get(variable.name, [])
        if "private" in node.modifiers:
            unplaced = [one for one in unplaced if one.span.source is node.span.source]
        return found + unplaced

    @cached_property
    def _by_owner(self) -> dict[Definition | str, list[Assign]]:
        """By the member that is set; or by its name, where its owner's class is not known."""
        found: dict[Definition | str, list[Assign]] = defaultdict(list)
        for name, written in self.by_member.items():
            for target, assign in written:
                resolved = [t for t in self._symbols.resolve(target) if isinstance(t, Definition)]
                members = resolved or self._variables(target) or self._statics(target)
                for member in members:
                    found[member].append(assign)
                if not members and self._calls.type_of(target.target) is None:
                    found[name].append(assign)
        for assign in self._scopes.all(Assign):
            for member in self._set_from_afar(assign):
                found[member].append(assign)
        return found

    def _set_from_afar(self, assign: Assign) -> list[Definition]:
        """The members that a bare name sets without being among their own definitions."""
        target = assign.targets[0]
        if assign.declares or not isinstance(target, Name):
            return []
        meant = self._variables(target) if language_of(assign).scoping.implicit_receiver else []
        is_own = any(one.node is assign for one in meant)
        return [] if is_own else [one for one in meant if isinstance(one.scope.node, Class)]

    def _statics(self, target: Attribute) -> list[Definition]:
        """What `this.name` means in a static method."""
        owner = self._calls.aliases.self_class(target.target)
        members = self._scopes.inside[owner].definitions.get(target.name, []) if owner else []
        return [one for one in members if "static" in getattr(one.node, "modifiers", ())]

    def is_set_unseen(self, variable: Definition) -> bool:
        """Whether it is injected, or has a setter that another language calls by name."""
        node, name = variable.node, variable.name
        if not isinstance(node, Assign) or node.read_only:
            return False
        has_setter = node.declares and variable.scope.language.implicit_calls.accessors
        return node.is_injected or (has_setter and f"set{name}".lower() in self._called_elsewhere)

    @cached_property
    def _called_elsewhere(self) -> set[str]:
        """By the languages that have no syntax for properties."""
        every = self._scopes.all(Call)
        return {c.name.lower() for c in every if not language_of(c).implicit_calls.accessors}

    def overriding(self, cls: Class, name: str) -> list[Definition]:
        """What the member is in each class that may be meant, if a subclass declares it again."""
        heirs = hierarchy(self._workspace).subclasses(cls)
        if not any(name in self._scopes.inside[heir].definitions for heir in heirs):
            return []
        meant = [one for one in (cls, *heirs) if one.kind == "object" or self._calls.sites(one)]
        found = (self._symbols.member(one, name) for one in meant or (cls, *heirs))
        return list(dict.fromkeys(definition for members in found for definition in members))


def is_writing(call: Call) -> bool:
    """Whether its name is that of a method that changes a collection."""
    language = call.span.source.language
    return can(language, "values") and call.name in writing_methods(language)


def _is_empty(value: Expr | None) -> bool:
    if isinstance(value, Call):
        effect = effect_of(value.span.source.language, value.name)
        return not value.arguments and effect is not None and effect.model in _MAKERS
    return value is not None and _is_changeable(value) and not code.children(value)


def _is_changeable(value: Expr | None) -> bool:
    if isinstance(value, Call):
        is_named = value.name in ("asList", "dict", "list") or "mutable" in value.name
        effect = can(language := value.span.source.language, "values") and effect_of(
            language, value.name
        )
        return not value.arguments or is_named or bool(effect and effect.model == "copied")
    return isinstance(value, code.Dictionary) or getattr(value, "kind", "") in ("list", "set")


@per_workspace
def writes(workspace: Workspace) -> Writes:
    return Writes(workspace)

"""What a name, an attribute or a type refers to, across files."""

from collections import defaultdict
from functools import cached_property

from rubric_static.facts import code
from rubric_static.facts.code import Attribute, Class, Expr, Function, Name, Node, TypeRef
from rubric_static.graphs.imports import Imports
from rubric_static.graphs.scopes import Definition, Scope, Scopes, held_as, scopes
from rubric_static.graphs.targets import MOST_CANDIDATES, External, LocalModule, Target
from rubric_static.graphs.visibility import in_reach, not_replaced
from rubric_static.workspace import Workspace, per_workspace

__all__ = ["External", "LocalModule", "Symbols", "Target", "symbols"]

Members = dict[str, list[Definition]]
_LONGEST_LINEAGE = 100
_CALLABLE = ("function", "class")


class Symbols(Imports):
    """Each method gives every candidate. No candidate means that it cannot tell."""

    def __init__(self, index: Scopes) -> None:
        super().__init__(index)
        self._resolved: dict[Node, list[Target]] = {}
        self._entries: dict[code.Dictionary, dict[str, Definition]] = {}
        self._holders: dict[Class, list[Members]] = {}
        self._lineages: dict[Class, list[Class | External]] = {}

    def resolve(self, node: Expr | TypeRef | code.Annotation) -> list[Target]:
        """Follows imports and members of modules and classes, but not the values of variables."""
        if node not in self._resolved:
            self._resolved[node] = []
            written = code.dotted(node) if isinstance(node, Expr) else node.name
            if written and node in self.scopes.around:
                first, *rest = written.split(".")
                found = _meant(self.lookup(first, node), node)
                for name in rest:
                    found = [inner for outer in found for inner in self.inside(outer, name)]
                self._resolved[node] = _meant(found, node)
        return self._resolved[node]

    def lookup(self, name: str, at: Node) -> list[Target]:
        start = self.scopes.around[at]
        found = self.visible(name, at)
        if len(found) > MOST_CANDIDATES:
            return []
        if found and (not start.family.shared or any(d.declares for d in found)):
            return self._followed(found)
        return self._from_other_files(name, self.scopes.of_module[start.module])

    def visible(self, name: str, at: Node) -> list[Definition]:
        """The definitions in the nearest scope of the same file that has the name."""
        start = self.scopes.around[at]
        rules = start.language.scoping
        for scope in start.chain():
            if scope.outer_names.get(name) == "global":
                return self.scopes.of_module[scope.module].definitions.get(name, [])
            found = scope.definitions.get(name, [])
            if isinstance(scope.node, Class):
                if rules.implicit_receiver:
                    # A supertype's own name is looked up outside the class that it extends.
                    if not found and not isinstance(at, TypeRef):
                        found = self.member(scope.node, name)
                elif scope is not start or rules.locals != "function":
                    continue
            if found and rules.functions_apart and isinstance(at, Expr):
                is_called = isinstance(at, Name) and self.scopes.is_callee(at)
                found = [d for d in found if _may_be(d, called=is_called)]
            if 0 < len(found) <= MOST_CANDIDATES and not isinstance(scope.node, Class):
                found = self._at_the_use(found, scope, at)
            if found:
                return found
        return []

    def _at_the_use(self, found: list[Definition], scope: Scope, at: Node) -> list[Definition]:
        if scope.language.scoping.locals == "function":
            return not_replaced(self.scopes, found, at)
        if scope.node is not None:
            return in_reach(self.scopes, found, at)
        # What stands directly in a file is visible in all of it.
        nested = [d for d in found if d.kind == "loop" or d.node in self.scopes.parent]
        if not any(d.declares for d in nested):
            return found
        outside = [d for d in found if not d.declares or d not in nested]
        return in_reach(self.scopes, nested, at) or outside

    def inside(self, outer: Target, name: str) -> list[Target]:
        """What `outer.name` means, for a module or a class."""
        if isinstance(outer, External):
            return [External(f"{outer.name}.{name}")]
        if isinstance(outer, LocalModule):
            return self._in_module(outer, name)
        if isinstance(outer.node, Class):
            return self._followed(self.member(outer.node, name))
        is_object = outer.kind == "variable" and outer.scope.language.option_objects
        if is_object and isinstance(outer.value, code.Dictionary):
            return self._functions_in(outer.value, name)
        return []

    def _functions_in(self, literal: code.Dictionary, name: str) -> list[Target]:
        """An object literal's method, or the function that its entry names. Values are traced."""
        if literal not in self._entries:
            entries = self._entries[literal] = {}
            for entry in literal.entries:
                if isinstance(entry.key, code.Constant):
                    key, scope = str(entry.key.value), self.scopes.around[entry]
                    entries[key] = held_as(key, entry, entry.value, scope)
                else:
                    entries.clear()
        held = self._entries[literal].get(name)
        found = self._followed([held]) if held and name not in self._set_members else []
        return [t for t in found if not isinstance(t, Definition) or t.kind in _CALLABLE]

    @cached_property
    def _set_members(self) -> set[str]:
        """The names that are assigned to on any object."""
        targets = (target for node in self.scopes.all(code.Assign) for target in node.targets)
        return {target.name for target in targets if isinstance(target, Attribute)}

    def member(self, cls: Class, name: str) -> list[Definition]:
        """A member of the class, of its companion object, or of the nearest supertype with one."""
        if cls not in self._holders:
            owners = [owner for owner in self.lineage(cls) if isinstance(owner, Class)]
            self._holders[cls] = [members for one in owners for members in self._members(one)]
        for members in self._holders[cls]:
            if found := members.get(name):
                return found
        return []

    def _members(self, cls: Class) -> list[Members]:
        companions = [c for c in cls.body if type(c) is Class and "companion" in c.modifiers]
        found = [self.scopes.inside[holder].definitions for holder in (cls, *companions)]
        return [*found, self._declared_apart[cls]] if cls in self._declared_apart else found

    @cached_property
    def _declared_apart(self) -> dict[Class, Members]:
        found: defaultdict[Class, Members] = defaultdict(dict)
        for method in self.scopes.all(Function):
            if method.owner and (cls := self.class_of(method.owner)):
                definition = Definition(method.name, "function", method, self.scopes.around[method])
                found[cls].setdefault(method.name, []).append(definition)
        return found

    def methods(self, cls: Class) -> list[Function]:
        """Its own methods, wherever they are declared."""
        apart = (d.node for found in self._declared_apart.get(cls, {}).values() for d in found)
        return [*cls.methods, *(node for node in apart if isinstance(node, Function))]

    def owner_of(self, method: Function) -> Class | None:
        if method.owner:
            return self.class_of(method.owner)
        around = self.scopes.around[method].node
        return around if isinstance(around, Class) else None

    def lineage(self, cls: Class) -> list[Class | External]:
        """The class, then all its supertypes, nearest first."""
        if cls not in self._lineages:
            found = self._lineages[cls] = [cls]
            for current in found:
                for supertype in current.supertypes if isinstance(current, Class) else ():
                    for target in self.resolve(supertype) or [External(supertype.name)]:
                        base = target.node if isinstance(target, Definition) else target
                        if not isinstance(base, Class | External):
                            base = External(supertype.name)
                        if base not in found and len(found) < _LONGEST_LINEAGE:
                            found.append(base)
        return self._lineages[cls]

    def class_of(self, node: Expr | TypeRef) -> Class | None:
        """The one class of the submission that a name or type means."""
        found = [t.node for t in self.resolve(node) if isinstance(t, Definition)]
        classes = [candidate for candidate in found if isinstance(candidate, Class)]
        return classes[0] if len(classes) == 1 else None

    def names(self, node: Expr | TypeRef | code.Annotation) -> list[str]:
        """The fullest names of what is meant, with aliases undone; else the name as written."""
        names = [self.full_name(target) for target in self.resolve(node)]
        if names or not isinstance(node, Name | Attribute | TypeRef | code.Annotation):
            return names
        return [(isinstance(node, Expr) and code.dotted(node)) or node.name]

    def full_name(self, target: Target | Class | Function) -> str:
        if isinstance(target, External):
            return target.name
        if isinstance(target, LocalModule):
            return ".".join(target.path)
        scope = target.scope if isinstance(target, Definition) else self.scopes.around[target]
        node = target.node if isinstance(target, Definition) else target
        parts = [target.name]
        if isinstance(node, Function) and node.owner:
            parts.append(node.owner.name)
        parts += [s.node.name for s in scope.chain() if isinstance(s.node, Class | Function)]
        parts.append(scope.family.qualifier(scope.module))
        return ".".join(filter(None, reversed(parts)))


def _meant(found: list[Target], at: Node) -> list[Target]:
    """Where a type and a value share a name, the one that its place asks for."""
    types: list[Target] = [t for t in found if isinstance(t, Definition) and t.is_only_a_type]
    if not types or len(types) == len(found):
        return found
    return types if isinstance(at, TypeRef) else [t for t in found if t not in types]


def _may_be(definition: Definition, *, called: bool) -> bool:
    if definition.kind in ("import", "class", "alias"):
        return True
    return (definition.kind == "function") == called


@per_workspace
def symbols(workspace: Workspace) -> Symbols:
    return Symbols(scopes(workspace))

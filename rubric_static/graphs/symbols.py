"""What a name, an attribute or a type refers to, across files."""

import sys
from collections import defaultdict
from dataclasses import dataclass

from rubric_static.facts import code
from rubric_static.facts.code import Attribute, Class, Expr, Name, Node, TypeRef
from rubric_static.graphs.python_modules import ModulePath, PythonModules
from rubric_static.graphs.scopes import Definition, Scope, Scopes, scopes
from rubric_static.workspace import Workspace, per_workspace


@dataclass(frozen=True, slots=True)
class External:
    """Something declared outside the submission, by its fullest known name."""

    name: str


@dataclass(frozen=True, slots=True)
class LocalModule:
    path: ModulePath


Target = Definition | External | LocalModule
_MOST_CANDIDATES = 200


class Symbols:
    """Each method gives every candidate. No candidate means that it cannot tell."""

    def __init__(self, index: Scopes) -> None:
        self.scopes = index
        tops = index.of_module.values()
        self._python = PythonModules([top for top in tops if _is_python(top)])
        self._kotlin_top_level: defaultdict[str, list[Definition]] = defaultdict(list)
        for top in tops:
            for name, definitions in () if _is_python(top) else top.definitions.items():
                self._kotlin_top_level[name] += [d for d in definitions if d.kind != "import"]
        self._resolved: dict[Node, list[Target]] = {}
        self._following: set[object] = set()
        self._holders: dict[Class, list[Scope]] = {}
        self._lineages: dict[Class, list[Class | External]] = {}

    def resolve(self, node: Expr | TypeRef | code.Annotation) -> list[Target]:
        """Follows imports and members of modules and classes, but not the values of variables."""
        if node not in self._resolved:
            self._resolved[node] = []
            written = code.dotted(node) if isinstance(node, Expr) else node.name
            if written and node in self.scopes.around:
                first, *rest = written.split(".")
                found = self.lookup(first, node)
                for name in rest:
                    found = [inner for outer in found for inner in self.inside(outer, name)]
                self._resolved[node] = found
        return self._resolved[node]

    def lookup(self, name: str, at: Node) -> list[Target]:
        start = self.scopes.around[at]
        found = self.visible(name, at)
        if len(found or self._kotlin_top_level.get(name, ())) > _MOST_CANDIDATES:
            return []
        if _is_python(start):
            top = self.scopes.of_module[start.module]
            return (
                self._followed(found)
                if found
                else self._from_wildcards(top, name) or [External(name)]
            )
        if any(d.kind == "import" or _is_declaration(d) for d in found):
            return self._followed(found)
        return self._kotlin_global(name, start) or [External(name)]

    def visible(self, name: str, at: Node) -> list[Definition]:
        """The definitions in the nearest scope of the same file that has the name."""
        start = self.scopes.around[at]
        is_python = _is_python(start)
        for scope in start.chain():
            found = scope.definitions.get(name, [])
            if is_python:
                if scope.outer_names.get(name) == "global":
                    return self.scopes.of_module[scope.module].definitions.get(name, [])
                if isinstance(scope.node, Class) and scope is not start:
                    continue
            elif isinstance(scope.node, Class):
                # A supertype's own name is looked up outside the class that it extends.
                found = found or ([] if isinstance(at, TypeRef) else self.member(scope.node, name))
            elif scope.node is not None and 0 < len(found) <= _MOST_CANDIDATES:
                found = self._in_reach(found, at)
            if found:
                return found
        return []

    def _in_reach(self, found: list[Definition], at: Node) -> list[Definition]:
        """A Kotlin local is visible after its declaration, within its block, and shadows."""

        def reaches(definition: Definition) -> bool:
            node = definition.node
            if not isinstance(node, code.Assign):
                return definition.kind not in ("loop", "opaque") or node.span.contains(at.span)
            return node.span.end <= at.span.start and self.scopes.parent[node].span.contains(
                at.span
            )

        declared = [d for d in found if _is_declaration(d) and reaches(d)]
        if declared and declared[-1].kind != "function":
            return [declared[-1], *(d for d in found if not _is_declaration(d))]
        return declared

    def _kotlin_global(self, name: str, start: Scope) -> list[Target]:
        if not (candidates := self._kotlin_top_level.get(name)):
            return []
        wildcards = self.scopes.of_module[start.module].definitions.get("*", [])
        packages = {d.node.module for d in wildcards if isinstance(d.node, code.Import)}
        for reachable in ({start.module.package}, packages):
            if near := [d for d in candidates if d.scope.module.package in reachable]:
                return list(near)
        # Snippets leave out packages and imports.
        return [d for d in candidates if start.module.source.fenced or d.scope.module.source.fenced]

    def _followed(self, found: list[Definition]) -> list[Target]:
        if len(found) == 1 and found[0].kind not in ("import", "alias"):
            return [found[0]]
        targets: list[Target] = []
        for definition in found:
            node = definition.node
            if not isinstance(node, code.Import | code.TypeAlias):
                targets.append(definition)
            elif node not in self._following and len(self._following) < 50:
                self._following.add(node)
                if isinstance(node, code.TypeAlias):
                    targets += self.resolve(node.type)
                elif _is_python(definition.scope):
                    targets += self._python_import(node, definition.scope)
                elif node in self._resolved:
                    targets += self._resolved[node]
                else:
                    targets += self._resolved.setdefault(node, self._kotlin_import(node))
                self._following.remove(node)
        return list(dict.fromkeys(targets))

    def _kotlin_import(self, node: code.Import) -> list[Target]:
        parts = node.qualified.split(".")
        for cut in reversed(range(len(parts))):
            package = ".".join(parts[:cut])
            candidates = self._kotlin_top_level.get(parts[cut], [])
            same = [d for d in candidates if d.scope.module.package == package]
            found = self._followed(same or [d for d in candidates if not d.scope.module.package])
            for name in parts[cut + 1 :]:
                found = [inner for outer in found for inner in self.inside(outer, name)]
            if found:
                return found
        return [External(node.qualified)]

    def _python_import(self, node: code.Import, importer: Scope) -> list[Target]:
        module = node.module if node.name or node.alias else node.module.partition(".")[0]
        path = self._python.find(module, node.level, importer)
        if path is not None:
            return self.inside(LocalModule(path), node.name) if node.name else [LocalModule(path)]
        outside = External(".".join(filter(None, (module, node.name))))
        return (node.name and self._in_unnamed_fence(module, node.name)) or [outside]

    def imported_module(self, node: code.Import) -> LocalModule | None:
        """The submission's own module that a Python import names."""
        path = self._python.find(node.module, node.level, self.scopes.around[node])
        return None if path is None else LocalModule(path)

    def modules_at(self, module: LocalModule) -> list[code.Module]:
        return [top.module for top in self._python.at(module.path)]

    def modules_loaded_by(self, node: code.Import) -> list[code.Module]:
        """The packages and the module that a Python import runs, outermost first."""
        found = self.imported_module(node)
        path = (*found.path, node.name or "") if found else ()
        return [top.module for end in range(len(path)) for top in self._python.at(path[: end + 1])]

    def _in_unnamed_fence(self, module: str, name: str) -> list[Target]:
        """A chat answer may import from a file that it shows without naming it."""
        if module.partition(".")[0] in sys.stdlib_module_names:
            return []
        return [
            d
            for top in self._python.unnamed
            for d in top.definitions.get(name, [])
            if d.kind != "import"
        ]

    def _from_wildcards(self, top: Scope, name: str) -> list[Target]:
        for definition in reversed(top.definitions.get("*", [])):
            node = definition.node
            if isinstance(node, code.Import) and (node, name) not in self._following:
                self._following.add((node, name))
                path = self._python.find(node.module, node.level, top)
                found = [] if path is None else self.inside(LocalModule(path), name)
                self._following.remove((node, name))
                if found:
                    return found
        # One fence of a chat answer often continues another.
        return self._in_unnamed_fence("", name) if top in self._python.unnamed else []

    def inside(self, outer: Target, name: str) -> list[Target]:
        """What `outer.name` means, for a module or a class."""
        if isinstance(outer, External):
            return [External(f"{outer.name}.{name}")]
        if isinstance(outer, LocalModule):
            found = [
                target
                for top in self._python.at(outer.path)
                for target in self._followed(top.definitions.get(name, []))
                or self._from_wildcards(top, name)
            ]
            inner = (*outer.path, name)
            return found or ([LocalModule(inner)] if self._python.exists(inner) else [])
        return (
            self._followed(self.member(outer.node, name)) if isinstance(outer.node, Class) else []
        )

    def member(self, cls: Class, name: str) -> list[Definition]:
        """A member of the class, of its companion object, or of the nearest supertype with one."""
        if cls not in self._holders:
            owners = (owner for owner in self.lineage(cls) if isinstance(owner, Class))
            self._holders[cls] = [
                self.scopes.inside[holder]
                for owner in owners
                for holder in (owner, *owner.body)
                if holder is owner or (type(holder) is Class and "companion" in holder.modifiers)
            ]
        for scope in self._holders[cls]:
            if found := scope.definitions.get(name):
                return found
        return []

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
                        if base not in found and len(found) < 100:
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

    def full_name(self, target: Target | Class | code.Function) -> str:
        if isinstance(target, External):
            return target.name
        if isinstance(target, LocalModule):
            return ".".join(target.path)
        scope = target.scope if isinstance(target, Definition) else self.scopes.around[target]
        owners = [s.node.name for s in scope.chain() if isinstance(s.node, Class | code.Function)]
        stem = scope.module.source.name.rpartition(".")[0].removesuffix("/__init__")
        package = stem.replace("/", ".") if _is_python(scope) else scope.module.package
        return ".".join(filter(None, (package, *reversed(owners), target.name)))


def _is_python(scope: Scope) -> bool:
    return scope.module.source.language == "python"


def _is_declaration(definition: Definition) -> bool:
    return not isinstance(definition.node, code.Assign) or definition.node.declares


@per_workspace
def symbols(workspace: Workspace) -> Symbols:
    return Symbols(scopes(workspace))

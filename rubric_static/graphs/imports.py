"""Names that come from other files: imports, re-exports, wildcards and shared packages."""

from abc import ABC, abstractmethod
from collections import defaultdict

from rubric_static.facts import code
from rubric_static.facts.code import Expr, Import, Module, TypeRef
from rubric_static.graphs.scopes import Definition, Scope, Scopes
from rubric_static.graphs.targets import MOST_CANDIDATES, External, LocalModule, Target
from rubric_static.graphs.visibility import not_replaced
from rubric_static.languages.namespaces import Namespaces

_LONGEST_CHAIN = 50


class Imports(ABC):
    """The half of `Symbols` that crosses files."""

    def __init__(self, index: Scopes) -> None:
        self.scopes = index
        self._following: set[object] = set()
        self._imported: dict[Import, list[Target]] = {}
        self._passed_on: dict[Scope, dict[str, list[Definition]]] = {}
        self._top_level: defaultdict[tuple[Namespaces, str], list[Definition]] = defaultdict(list)
        """What other files may use without an import that says where it is."""
        for top in index.of_module.values():
            if top.family.shared or top.family.path_of(top.module) is None:
                for name, found in top.definitions.items():
                    self._top_level[top.family, name] += [d for d in found if d.kind != "import"]

    @abstractmethod
    def resolve(self, node: Expr | TypeRef) -> list[Target]: ...

    @abstractmethod
    def inside(self, outer: Target, name: str) -> list[Target]: ...

    def imported(self, node: Import) -> list[Target]:
        """What one import binds; for a wildcard, what it takes its names from."""
        if node in self._imported:
            return self._imported[node]
        found = self._located(node, self.scopes.around[node])
        if self._following <= {node}:
            # Further in, a circle of imports may have cut the search short.
            self._imported[node] = found
        return found

    def imported_names(self, node: Import) -> list[str]:
        """All that it counts as importing, such as `a`, `a.b` and `a.b.c`."""
        scope = self.scopes.around[node]
        return scope.family.imported_names(node, scope.module)

    def imported_module(self, node: Import) -> LocalModule | None:
        """The submission's own module that an import runs."""
        scope = self.scopes.around[node]
        path = scope.family.module_of(node, scope.module)
        return None if path is None else LocalModule(path, scope.family)

    def modules_at(self, module: LocalModule) -> list[Module]:
        return module.family.at(module.path)

    def modules_loaded_by(self, node: Import) -> list[Module]:
        """The packages and the module that an import runs, outermost first."""
        if (found := self.imported_module(node)) is None:
            return []
        path = (*found.path, node.name or "")
        return [module for end in range(len(path)) for module in found.family.at(path[: end + 1])]

    def outside_wildcards(self, module: Module) -> list[str]:
        """The libraries from which a module imports everything."""
        wildcards = self.scopes.of_module[module].definitions.get("*", [])
        found = [t for d in wildcards if isinstance(d.node, Import) for t in self.imported(d.node)]
        return list(dict.fromkeys(t.name.removesuffix(".*") for t in found if type(t) is External))

    def _followed(self, found: list[Definition]) -> list[Target]:
        if len(found) == 1 and found[0].kind not in ("import", "alias"):
            return [found[0]]
        targets: list[Target] = []
        for definition in found:
            node = definition.node
            if definition.kind not in ("import", "alias"):
                targets.append(definition)
            elif node not in self._following and len(self._following) < _LONGEST_CHAIN:
                self._following.add(node)
                if isinstance(node, Import):
                    targets += self.imported(node)
                elif isinstance(node, code.TypeAlias):
                    targets += self.resolve(node.type)
                elif definition.value:
                    targets += self.resolve(definition.value)
                self._following.remove(node)
        return list(dict.fromkeys(targets))

    def _located(self, node: Import, importer: Scope) -> list[Target]:
        family = importer.family
        outside: list[Target] = [External(family.outside_name(node))]
        doubt = [] if family.is_understood(node, importer.module) else outside
        for path, names in family.locate(node, importer.module):
            found: list[Target] = [LocalModule(path, family)]
            for name in names:
                found = [inner for outer in found for inner in self.inside(outer, name)]
            # A library may add to a shared package, but not to a file.
            if found or not family.shared:
                return found + doubt
        # A chat answer may import from a file that it shows without naming it.
        shown = self._top_level.get((family, node.name or ""))
        if shown and not family.shared and not family.is_library(node):
            return list(shown)
        return outside

    def _in_module(self, module: LocalModule, name: str) -> list[Target]:
        family = module.family
        if family.shared:
            return self._followed(self._in_package(module, name))
        found = []
        for one in family.at(module.path):
            top = self.scopes.of_module[one]
            declared = [d for d in top.definitions.get(name, ()) if family.is_exported(d.node)]
            own = top.exports.get(name) or declared
            wildcards = self._passing_on(top, name) or top.definitions.get("*", [])
            own = not_replaced(self.scopes, own, None)
            found += self._followed(own) or self._from_wildcards(wildcards, name)
        inner = (*module.path, name)
        return found or ([LocalModule(inner, family)] if family.exists(inner) else [])

    def _passing_on(self, top: Scope, name: str) -> list[Definition]:
        """Each `export *` that may supply the name. An index file can have hundreds."""
        if top not in self._passed_on:
            index = self._passed_on[top] = defaultdict(list)
            for wildcard in top.exports.get("*", ()):
                node = wildcard.node
                module = self.imported_module(node) if isinstance(node, Import) else None
                for one in self.modules_at(module) if module else ():
                    other = self.scopes.of_module[one]
                    for supplied in {*other.definitions, *other.exports}:
                        index[supplied].append(wildcard)
        return [*self._passed_on[top].get("*", ()), *self._passed_on[top].get(name, ())]

    def _in_package(self, package: LocalModule, name: str) -> list[Definition]:
        candidates = self._top_level.get((package.family, name), ())
        return [d for d in candidates if package.family.path_of(d.scope.module) == package.path]

    def _from_wildcards(self, wildcards: list[Definition], name: str) -> list[Target]:
        found: list[Target] = []
        for definition in reversed(wildcards):
            node = definition.node
            if isinstance(node, Import) and (node, name) not in self._following:
                holders = [t for t in self.imported(node) if not isinstance(t, External)]
                self._following.add((node, name))
                found += [target for holder in holders for target in self.inside(holder, name)]
                self._following.remove((node, name))
                if found and not definition.scope.family.shared:
                    break
        return list(dict.fromkeys(found))

    def _from_other_files(self, name: str, top: Scope) -> list[Target]:
        """What a name means that its own file does not declare."""
        family, path = top.family, top.family.path_of(top.module)
        candidates = self._top_level.get((family, name), [])
        if len(candidates) > MOST_CANDIDATES:
            return []
        is_in_package = family.shared and path is not None
        if is_in_package and (near := self._in_module(LocalModule(path or (), family), name)):
            return near
        if brought := self._from_wildcards(top.definitions.get("*", []), name):
            return brought
        # Snippets leave out packages and imports, and one fence often continues another.
        if family.shared:
            is_snippet = top.module.source.fenced
            loose = [d for d in candidates if is_snippet or d.scope.module.source.fenced]
        else:
            loose = candidates if path is None else []
        return list(loose) or [External(name)]

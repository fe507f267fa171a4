"""Which of a submission's files a Python import means."""

import sys
from collections.abc import Iterator

from rubric_static.facts.code import Import, Module
from rubric_static.languages.namespaces import Location, ModulePath, Namespaces, prefixes


class PythonModules(Namespaces):
    shared = False
    standard_modules = sys.stdlib_module_names

    def path_of(self, module: Module) -> ModulePath | None:
        if not module.source.name:
            return None
        path = _file_path(module)
        return path[:-1] if path[-1] == "__init__" else path

    def locate(self, node: Import, importer: Module) -> Iterator[Location]:
        # A plain `import a.b` binds `a`.
        module = node.module if node.name or node.alias else self.bound_name(node)
        if (path := self._find(module, node.level, importer)) is not None:
            yield path, (node.name,) if node.name and node.name != "*" else ()

    def module_of(self, node: Import, importer: Module) -> ModulePath | None:
        return self._find(node.module, node.level, importer)

    def bound_name(self, node: Import) -> str:
        return node.alias or node.name or node.module.partition(".")[0]

    def outside_name(self, node: Import) -> str:
        return node.qualified if node.name or node.alias else self.bound_name(node)

    def imported_names(self, node: Import, importer: Module) -> list[str]:
        parts = [part for part in node.qualified.split(".") if part != "*"]
        if not node.level:
            return prefixes(parts)
        folder = _file_path(importer)[: -node.level]
        # Any folder that is not itself a package may be on the import path, as `src` is.
        roots = [depth for depth in range(len(folder)) if not depth or not self.at(folder[:depth])]
        found = [name for depth in roots for name in prefixes([*folder[depth:], *parts])]
        return found or [f".{name}" for name in prefixes(parts)]

    def _find(self, module: str, level: int, importer: Module) -> ModulePath | None:
        folder = _file_path(importer)[:-1]
        parts = tuple(module.split(".")) if module else ()
        if level:
            path = folder[: max(0, len(folder) - level + 1)] + parts
            if self.exists(path):
                return path
        if not parts:
            return None
        if parts[0] in self.standard_modules and not level:
            # Only a script's own neighbour can shadow the standard library.
            return folder + parts if self.at(folder + parts) and not self.at(folder) else None
        roots = [
            path[: -len(parts)] for path in self.ending_in(parts) if importer not in self.at(path)
        ]
        # The root nearest above the importer wins; failing that, only a single candidate is safe.
        above = [root for root in roots if folder[: len(root)] == root]
        if above:
            return max(above, key=lambda root: (not self.at(root), len(root))) + parts
        return roots[0] + parts if len(roots) == 1 else None


def _file_path(module: Module) -> ModulePath:
    return tuple(module.source.name.rpartition(".")[0].split("/"))

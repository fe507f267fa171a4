"""Which of a submission's files a Python import means."""

import sys
from collections import defaultdict

from rubric_static.graphs.scopes import Scope

ModulePath = tuple[str, ...]


def _path(scope: Scope) -> ModulePath:
    return tuple(scope.module.source.name.rpartition(".")[0].split("/"))


class PythonModules:
    def __init__(self, scopes: list[Scope]) -> None:
        self.unnamed = [scope for scope in scopes if not scope.module.source.name]
        self._at: defaultdict[ModulePath, list[Scope]] = defaultdict(list)
        self._ending_in: defaultdict[str, set[ModulePath]] = defaultdict(set)
        for scope in scopes:
            if scope.module.source.name:
                path = _path(scope)
                path = path[:-1] if path[-1] == "__init__" else path
                self._at[path].append(scope)
                for length in range(1, len(path) + 1):
                    self._ending_in[path[length - 1]].add(path[:length])

    def at(self, path: ModulePath) -> list[Scope]:
        """Several where a chat answer shows a file more than once; none for a bare folder."""
        return self._at.get(path, [])

    def exists(self, path: ModulePath) -> bool:
        return not path or path in self._ending_in.get(path[-1], ())

    def find(self, module: str, level: int, importer: Scope) -> ModulePath | None:
        folder = _path(importer)[:-1]
        parts = tuple(module.split(".")) if module else ()
        if level:
            path = folder[: max(0, len(folder) - level + 1)] + parts
            if self.exists(path):
                return path
        if not parts:
            return None
        if parts[0] in sys.stdlib_module_names and not level:
            # Only a script's own neighbour can shadow the standard library.
            return folder + parts if self.at(folder + parts) and not self.at(folder) else None
        roots = [
            path[: -len(parts)]
            for path in self._ending_in.get(parts[-1], ())
            if path[-len(parts) :] == parts and importer not in self.at(path)
        ]
        # The root nearest above the importer wins; failing that, only a single candidate is safe.
        above = [root for root in roots if folder[: len(root)] == root]
        if above:
            return max(above, key=lambda root: (not self.at(root), len(root))) + parts
        return roots[0] + parts if len(roots) == 1 else None

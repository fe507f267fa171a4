"""Where the top-level names of a submission's sources live, and which of them an import means."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import ClassVar

from rubric_static.facts.code import Import, Module, Node

ModulePath = tuple[str, ...]
Location = tuple[ModulePath, tuple[str, ...]]
"""A namespace, and the names to follow inside it."""


class Namespaces(ABC):
    """The sources of one family of languages. A namespace is a file, a folder or a package."""

    shared: ClassVar[bool]
    """Whether a namespace spans files. They see each other's names, but not their imports."""
    standard_modules: ClassVar[frozenset[str]] = frozenset()
    """Top-level modules that come with the language."""
    importer_names_modules: ClassVar[bool] = False
    """A module has no name in code but the one that each importer gives it."""

    def __init__(self, modules: Sequence[Module]) -> None:
        self._at: defaultdict[ModulePath, list[Module]] = defaultdict(list)
        self._ending_in: defaultdict[str, set[ModulePath]] = defaultdict(set)
        for module in modules:
            if (path := self.path_of(module)) is not None:
                self._at[path].append(module)
                for length in range(1, len(path) + 1):
                    self._ending_in[path[length - 1]].add(path[:length])

    @abstractmethod
    def path_of(self, module: Module) -> ModulePath | None:
        """None for a fence that does not say where it belongs."""

    @abstractmethod
    def locate(self, node: Import, importer: Module) -> Iterator[Location]:
        """Where in the submission the name that an import binds may be, likeliest first."""

    def module_of(self, node: Import, importer: Module) -> ModulePath | None:
        """The submission's file that an import runs, in a language where importing does that."""
        return None

    def is_library(self, node: Import) -> bool:
        """Whether it surely means no file of the submission, named or not."""
        return node.module.partition(".")[0] in self.standard_modules

    def is_understood(self, node: Import, importer: Module) -> bool:
        """False where `locate` can only guess, and what it does not find may be anything."""
        return True

    def is_exported(self, node: Node) -> bool:
        """Whether importers see a top-level declaration."""
        return True

    def synonyms(self, name: str) -> list[str]:
        """Other full names of what a library exports."""
        return []

    def bound_name(self, node: Import) -> str:
        """The name that an import adds to its scope: `*` for a wildcard, and empty for none."""
        return node.alias or node.name or ""

    def outside_name(self, node: Import) -> str:
        """The dotted name of what an import binds, if that is not in the submission."""
        return node.qualified

    def imported_names(self, node: Import, importer: Module) -> list[str]:
        """All that an import counts as importing: `a`, `a.b` and, last, `a.b.c`."""
        return prefixes(node.qualified.removesuffix(".*").split("."))

    def qualifier(self, module: Module) -> str:
        """What stands before a top-level name in its full name."""
        return ".".join(self.path_of(module) or ())

    def at(self, path: ModulePath) -> list[Module]:
        """None for a bare folder. A chat answer may show one file several times."""
        return self._at.get(path, [])

    def exists(self, path: ModulePath) -> bool:
        return not path or path in self._ending_in.get(path[-1], ())

    def ending_in(self, parts: ModulePath) -> list[ModulePath]:
        found = self._ending_in.get(parts[-1], ())
        return sorted(path for path in found if path[-len(parts) :] == parts)


def prefixes(parts: Sequence[str], separator: str = ".") -> list[str]:
    return [separator.join(parts[:length]) for length in range(1, len(parts) + 1)]

"""What the languages of the JVM share."""

from collections.abc import Iterator, Mapping

from rubric_static.facts.code import Import, Module
from rubric_static.languages.namespaces import Location, ModulePath, Namespaces
from rubric_static.languages.record import Reflection

REFLECTION = Reflection(
    calls={
        **dict.fromkeys(("eval", "getDeclaredMethods", "getMethods")),
        **dict.fromkeys(("getDeclaredMethod", "getMethod"), 0),
        **dict.fromkeys(("findStatic", "findVirtual"), 1),
    },
    imports=frozenset({"forName", "loadClass"}),
    writes=frozenset({"getDeclaredField", "getField"}),
)
EXCEPTIONS = {
    "Exception": "Throwable",
    "Error": "Throwable",
    "RuntimeException": "Exception",
    "ArithmeticException": "RuntimeException",
    "IllegalArgumentException": "RuntimeException",
    "IllegalStateException": "RuntimeException",
    "IndexOutOfBoundsException": "RuntimeException",
    "NoSuchElementException": "RuntimeException",
    "NullPointerException": "RuntimeException",
    "UnsupportedOperationException": "RuntimeException",
    "NumberFormatException": "IllegalArgumentException",
}
"""Those that both standard libraries throw, each with its superclass."""


def ancestors(parents: Mapping[str, str]) -> dict[str, list[str]]:
    """Each class that is named, followed by all that it extends."""
    lineages = {name: [name] for name in (*parents.values(), *parents)}
    for lineage in lineages.values():
        while lineage[-1] in parents:
            lineage.append(parents[lineage[-1]])
    return lineages


class Packages(Namespaces):
    """A namespace is a declared package, wherever its files are."""

    shared = True

    def path_of(self, module: Module) -> ModulePath:
        return tuple(module.package.split(".")) if module.package else ()

    def locate(self, node: Import, importer: Module) -> Iterator[Location]:
        parts = tuple(node.qualified.removesuffix(".*").split("."))
        if node.name == "*" and self.at(parts):
            yield parts, ()
        for cut in reversed(range(len(parts))):
            yield parts[:cut], parts[cut:]
            # A snippet may leave out its package.
            yield (), parts[cut:]

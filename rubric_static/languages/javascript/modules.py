"""Which of a submission's files an import or a `require` means."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from rubric_static.facts.code import Export, Import, Module, Node
from rubric_static.languages.namespaces import Location, ModulePath, Namespaces, prefixes

WHOLE = "="
"""The export that stands for its module, as after `module.exports = value`."""
_EXTENSION = re.compile(r"(?:\.d)?\.(?:[cm]?[jt]s|[jt]sx)$")
# No package can have such a name, so only a build's settings say what it means.
_ALIAS = re.compile(r"(?:@|[~#$][\w-]*)/|[~#$/]")
_GLOBAL_OBJECT = re.compile(r"^(?:globalThis|global|window|self)\.")
_PACKAGE_AND_PATH = re.compile(r"((?:@[^/]+/)?[^/.]+)/([^.]+)(.*)")
_STANDARD = """
    assert async_hooks buffer child_process cluster crypto dgram dns events fs http http2 https
    module net os path perf_hooks process querystring readline stream timers tls tty url util v8 vm
    worker_threads zlib
"""


class ScriptModules(Namespaces):
    shared = False
    standard_modules = frozenset(_STANDARD.split())
    importer_names_modules = True

    def __init__(self, modules: Sequence[Module]) -> None:
        self._exports = {
            module: {node.name for node in module.body if isinstance(node, Export)}
            for module in modules
        }
        self._scripts = {module for module in modules if not any(map(_links, module.body))}
        super().__init__(modules)

    def path_of(self, module: Module) -> ModulePath | None:
        """A script that imports and exports nothing shares its names, as on a web page."""
        is_placed = module.source.name and module not in self._scripts
        return _parts(module.source.name) if is_placed else None

    def locate(self, node: Import, importer: Module) -> Iterator[Location]:
        if (path := self.module_of(node, importer)) is None:
            return
        exports = {name for module in self.at(path) for name in self._exports[module]}
        name = None if node.name == "default" and "default" not in exports else node.name
        if not name or name == "*":
            yield path, (WHOLE,) if WHOLE in exports else ()
        else:
            yield path, (WHOLE, name) if WHOLE in exports and name not in exports else (name,)

    def module_of(self, node: Import, importer: Module) -> ModulePath | None:
        if node.module.startswith("."):
            path = _parts(_from_root(node, importer))
            found = [one for one in (path, (*path, "index")) if self.at(one)][:1]
            if found or importer.source.name:
                return found[0] if found else None
        found = self._ending_like(node.module)
        return found[0] if len(found) == 1 else None

    def _ending_like(self, specifier: str) -> list[ModulePath]:
        """The files that a path alias, or a path from an unknown folder, may mean."""
        alias = _ALIAS.match(specifier)
        parts = _parts(specifier[alias.end() :] if alias else specifier.lstrip("@./"))
        if not parts or (len(parts) == 1 and not alias and not specifier.startswith(".")):
            return []
        found = self.ending_in(parts) + self.ending_in((*parts, "index"))
        return [path for path in found if self.at(path)]

    def is_library(self, node: Import) -> bool:
        is_own = node.module.startswith(".") or _ALIAS.match(node.module)
        return not is_own and not self._ending_like(node.module)

    def is_understood(self, node: Import, importer: Module) -> bool:
        if node.module.startswith("."):
            return self.module_of(node, importer) is not None
        return self.is_library(node)

    def is_exported(self, node: Node) -> bool:
        return "export" in getattr(node, "modifiers", ())

    def outside_name(self, node: Import) -> str:
        module = _EXTENSION.sub("", node.module) if "/" in node.module else node.module
        module = module.removeprefix("node:")
        return module if node.name in (None, "default") else f"{module}.{node.name}"

    def synonyms(self, name: str) -> list[str]:
        """`fs/promises.open` is also `fs.promises.open` and `fs.open`."""
        found = [_GLOBAL_OBJECT.sub("", name), name.removeprefix("@")]
        found += ["events.EventEmitter"] if name == "events" else []  # The module is that class.
        found += [name.replace(".promises.", "/promises.")]
        if inner := _PACKAGE_AND_PATH.fullmatch(found[-1]):
            package, path, rest = inner.groups()
            found += [f"{package}.{path}{rest}", f"{package}{rest}"] if rest else []
            found += [] if rest else [f"{package}.{path}"]
        return found

    def imported_names(self, node: Import, importer: Module) -> list[str]:
        if node.module.startswith("."):
            path = _EXTENSION.sub("", _from_root(node, importer))
            # A folder's bare name could be taken for a package's.
            found = [f"./{path}", node.module, _EXTENSION.sub("", node.module)]
        else:
            # A check's name loses its `@`, as a decorator's does.
            spellings = (node.module.removeprefix("@"), node.module.removeprefix("node:"))
            found = [name for one in spellings for name in prefixes(one.split("/"), "/")]
        if node.name in (None, "default", "*"):
            # The importer's own word for it counts, unless that could be a package's name.
            named = [f"{found[-1]}.{node.alias}"] if (node.alias or "").isidentifier() else []
            return [*named, *self.synonyms(found[-1]), *found]
        return [*found, *(f"{module}.{node.name}" for module in found)]

    def qualifier(self, module: Module) -> str:
        return ""


def _links(statement: Node) -> bool:
    modifiers = getattr(statement, "modifiers", ())
    return isinstance(statement, Import | Export) or "export" in modifiers


def _from_root(node: Import, importer: Module) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer.source.name), node.module))


def _parts(path: str) -> ModulePath:
    return tuple(part for part in _EXTENSION.sub("", path).split("/") if part not in ("", "."))

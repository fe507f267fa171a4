"""Which of a submission's folders a Go import means."""

import re
from collections.abc import Iterator

from rubric_static.facts.code import Import, Module
from rubric_static.languages.namespaces import Location, ModulePath, Namespaces, prefixes

# What a path may have around its package's name, as in `go-redis/v9` and `yaml.v3`.
_DECORATION = re.compile(r"[/.]v\d+$|[-.]go(?=$|/v\d+$)|(?<=/)go[-.](?=[^/]*(?:/v\d+)?$)")
_STANDARD = """
    archive bufio bytes cmp compress container context crypto database debug embed encoding errors
    expvar flag fmt go hash html image index io iter log maps math mime net os path plugin reflect
    regexp runtime slices sort strconv strings sync syscall testing text time unicode unsafe
"""


class GoPackages(Namespaces):
    shared = True
    standard_modules = frozenset(_STANDARD.split())

    def path_of(self, module: Module) -> ModulePath | None:
        return tuple(module.source.name.split("/")[:-1]) if module.source.name else None

    def locate(self, node: Import, importer: Module) -> Iterator[Location]:
        parts = tuple(node.module.split("/"))
        # The path starts with the module's own name, which stands for some folder.
        for start in range(1, len(parts)) if parts[0] not in self.standard_modules else ():
            found = [path for path in self.ending_in(parts[start:]) if self.at(path)]
            if len(found) == 1 and found[0] != self.path_of(importer):
                yield found[0], ()
                return

    def bound_name(self, node: Import) -> str:
        return node.alias or node.name or self.outside_name(node).rpartition("/")[2]

    def outside_name(self, node: Import) -> str:
        return _DECORATION.sub("", node.module)

    def imported_names(self, node: Import, importer: Module) -> list[str]:
        plain = self.outside_name(node)
        return [plain.rpartition("/")[2], plain, *prefixes(node.module.split("/"), "/")]

    def qualifier(self, module: Module) -> str:
        return module.package

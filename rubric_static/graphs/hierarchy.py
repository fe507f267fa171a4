"""Subclasses, overrides, and the supertypes that a class has without naming them."""

from collections import defaultdict
from functools import cached_property

from rubric_static.facts.code import Class, Function
from rubric_static.graphs.symbols import External, Symbols, symbols
from rubric_static.languages import language_of
from rubric_static.workspace import Workspace, per_workspace


class Hierarchy:
    def __init__(self, names: Symbols) -> None:
        self._symbols = names

    def subclasses(self, base: Class | External) -> list[Class]:
        """The submission's classes that extend it, directly or not."""
        return self._subclasses.get(base, [])

    @cached_property
    def _subclasses(self) -> dict[Class | External, list[Class]]:
        found = defaultdict(list)
        for cls in self._symbols.scopes.all(Class):
            for base in self._symbols.lineage(cls)[1:]:
                found[base].append(cls)
        return found

    def overrides(self, method: Function) -> list[Function]:
        """The methods that a call of this one may run in its place."""
        owner = self._symbols.owner_of(method)
        heirs = self.stand_ins(owner) if owner else []
        return [m for cls in heirs for m in self._symbols.methods(cls) if m.name == method.name]

    def stand_ins(self, cls: Class) -> list[Class]:
        """The other classes whose instances can be used where this one is declared."""
        if not _is_structural(cls):
            return self.subclasses(cls)
        others = (one for one in self._symbols.scopes.all(Class) if one is not cls)
        return [one for one in others if self._fits(one, cls)]

    def fitted_interfaces(self, cls: Class) -> list[Class]:
        """The submission's interfaces that it may implement merely by having their methods."""
        return [one for one in self._structural if one is not cls and self._fits(cls, one)]

    @cached_property
    def _structural(self) -> list[Class]:
        return list(filter(_is_structural, self._symbols.scopes.all(Class)))

    def _fits(self, cls: Class, interface: Class) -> bool:
        lineage = self._symbols.lineage(cls)
        if interface in lineage or any(isinstance(base, External) for base in lineage):
            return True
        return all(self._symbols.member(cls, method.name) for method in interface.methods)

    def supertype_names(self, cls: Class) -> list[str]:
        """Its supertypes' full names, with those that a library's classes are known to have."""
        known = language_of(cls).classes.library_supertypes
        names = [self._symbols.full_name(base) for base in self._symbols.lineage(cls)[1:]]
        family = self._symbols.scopes.around[cls].family
        names += [other for name in names for other in family.synonyms(name) if other != name]
        for name in names:
            names += [base for base in known.get(name, ()) if base not in names]
        return names


def _is_structural(cls: Class) -> bool:
    return cls.kind == "interface" and language_of(cls).classes.structural_interfaces


@per_workspace
def hierarchy(workspace: Workspace) -> Hierarchy:
    return Hierarchy(symbols(workspace))

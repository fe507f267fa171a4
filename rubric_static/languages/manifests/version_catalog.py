"""Gradle's `libs.versions.toml`, and the other catalogs beside it."""

import re
from collections.abc import Mapping
from typing import Any

from rubric_static.facts.dependency import UNKNOWN
from rubric_static.languages.manifests.gradle import rich_version

_Sections = dict[str, dict[str, Any]]


class Catalogs:
    def __init__(self) -> None:
        self._by_name: dict[str, _Sections] = {}

    def add(self, path: str, table: Mapping[str, Any]) -> None:
        name = path.rpartition("/")[2].partition(".")[0] or "libs"
        empty: _Sections = {"versions": {}, "libraries": {}, "bundles": {}}
        for title, section in self._by_name.setdefault(name, empty).items():
            if isinstance(table.get(title), dict):
                section.update({_accessor(key): value for key, value in table[title].items()})

    def coordinates(self, reference: str) -> list[str]:
        """What `libs.a.b` or `libs.bundles.a` stands for. Empty if no catalog has it."""
        name, _, alias = reference.partition(".")
        bundle = alias.removeprefix("bundles.")
        if bundle == alias:
            catalog = self._holding(name, "libraries", alias)
            return [_library(catalog, alias)] if catalog else []
        catalog = self._holding(name, "bundles", bundle)
        if not catalog or not isinstance(members := catalog["bundles"][bundle], list):
            return []
        return [_library(catalog, _accessor(str(member))) for member in members]

    def version(self, reference: str) -> str | None:
        """What `libs.versions.a` stands for."""
        name, _, alias = reference.partition(".versions.")
        catalog = self._holding(name, "versions", alias)
        return _version(catalog["versions"][alias]) if catalog else None

    def _holding(self, name: str, section: str, alias: str) -> _Sections | None:
        # A settings script may give a catalog another name than its file's.
        named = [self._by_name[name]] if name in self._by_name else self._by_name.values()
        found = [catalog for catalog in named if alias in catalog[section]]
        return found[0] if len(found) == 1 else None


def _accessor(alias: str) -> str:
    return re.sub("[-_]", ".", alias)


def _library(catalog: _Sections, alias: str) -> str:
    entry = catalog["libraries"].get(alias, UNKNOWN)
    if not isinstance(entry, dict):
        return str(entry)
    module = entry.get("module") or f"{entry.get('group', UNKNOWN)}:{entry.get('name', UNKNOWN)}"
    version = entry.get("version", "")
    if isinstance(version, dict) and "ref" in version:
        version = catalog["versions"].get(_accessor(str(version["ref"])), UNKNOWN)
    return f"{module}:{_version(version)}"


def _version(written: object) -> str:
    if isinstance(written, dict):
        return rich_version({key: str(value) for key, value in written.items()}) or UNKNOWN
    return str(written)

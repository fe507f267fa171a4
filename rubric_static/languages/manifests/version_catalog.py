"""Gradle's `libs.versions.toml`."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from rubric_static.facts.dependency import UNKNOWN


def _accessor(alias: str) -> str:
    return re.sub("[-_]", ".", alias)


class Catalog:
    def __init__(self, tables: Iterable[Mapping[str, Any]]) -> None:
        self._sections: dict[str, dict[str, Any]] = {"versions": {}, "libraries": {}, "bundles": {}}
        for table in tables:
            for name, section in self._sections.items():
                if isinstance(table.get(name), dict):
                    section.update({_accessor(key): value for key, value in table[name].items()})

    def coordinates(self, reference: str) -> list[str]:
        """What `libs.a.b` or `libs.bundles.a` stands for. Empty if the catalog lacks it."""
        alias = reference.partition(".")[2]
        bundle = self._sections["bundles"].get(alias.removeprefix("bundles."))
        is_bundle = alias.startswith("bundles.") and isinstance(bundle, list)
        aliases = [_accessor(str(member)) for member in bundle or ()] if is_bundle else [alias]
        libraries = self._sections["libraries"]
        return [self._library(libraries[alias]) for alias in aliases if alias in libraries]

    def version(self, reference: str) -> str | None:
        """What `libs.versions.a` stands for."""
        written = self._sections["versions"].get(reference.partition(".versions.")[2])
        return None if written is None else self._version(written)

    def _library(self, entry: object) -> str:
        if not isinstance(entry, dict):
            return str(entry)
        module = entry.get("module") or f"{entry.get('group')}:{entry.get('name')}"
        version = entry.get("version", "")
        if isinstance(version, dict) and "ref" in version:
            version = self._sections["versions"].get(_accessor(str(version["ref"])), UNKNOWN)
        return f"{module}:{self._version(version)}"

    def _version(self, written: object) -> str:
        if isinstance(written, dict):
            return str(written.get("strictly") or written.get("require") or UNKNOWN)
        return str(written)

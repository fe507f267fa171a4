"""Finds the file that an edit is about, though it may be named with more or fewer folders."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

from rubric_static.facts.source import Source

if TYPE_CHECKING:
    from rubric_static.answers.edits import Edit

_MOST_NAMESAKES = 200


def base_name(path: str) -> str:
    return path.rpartition("/")[2].casefold()


class FileNames:
    """File names, which can be looked up by a longer or a shorter path."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._by_base: defaultdict[str, dict[str, None]] = defaultdict(dict)
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        self._by_base[base_name(name)][name] = None

    def find(self, name: str) -> str | None:
        """The name itself, or the only one that differs from it by leading folders."""
        namesakes = self._by_base.get(base_name(name), {})
        if name in namesakes:
            return name
        if len(namesakes) > _MOST_NAMESAKES:
            return None
        alike = [one for one in namesakes if one.endswith(f"/{name}") or name.endswith(f"/{one}")]
        return alike[0] if len(alike) == 1 else None


class Originals:
    """The files that the task started from."""

    def __init__(self, files: Iterable[Source]) -> None:
        self.files = {file.name: file for file in files}
        self._names = FileNames(self.files)

    def find(self, edit: Edit) -> Source | None:
        name = edit.old_name or edit.name
        if not name:
            holders = [file for file in self.files.values() if shows_lines_of(edit, file)]
            return holders[0] if len(holders) == 1 else None
        if edit.action == "create":
            return self.files.get(name)
        return self.files.get(self._names.find(name) or "")


def shows_lines_of(edit: Edit, file: Source) -> bool:
    """Whether the file has every line that the edit expects, and it expects some."""
    old = [line.text.strip() for hunk in edit.hunks for line in hunk.without("+")]
    return any(old) and all(text in file.text for text in old)

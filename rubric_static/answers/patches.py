"""Patch files, and the files that they leave."""

from collections.abc import Sequence

from msgspec.structs import replace

from rubric_static.answers.catalog import language_of_file
from rubric_static.answers.diffs import read_diff, starts_diff
from rubric_static.answers.edit_log import EditLog
from rubric_static.answers.editing import edited, without_removed
from rubric_static.answers.edits import Edit, applied, unplaced
from rubric_static.answers.lines import AnswerLine, lines_of, with_lines
from rubric_static.answers.originals import FileNames, Originals
from rubric_static.answers.replacements import read_replacements
from rubric_static.facts.source import Source


def read_patch(patch: Source) -> tuple[list[Edit], list[AnswerLine]]:
    """Its edits, and its other lines: a commit message, or what was not understood."""
    lines = lines_of(patch)
    edits: list[Edit] = []
    rest: list[AnswerLine] = []
    row = 0
    while row < len(lines):
        text = lines[row].text
        names_files = text.startswith("--- ") and any(
            line.text.startswith("+++ ") for line in lines[row + 1 : row + 2]
        )
        if names_files or text.startswith("@@") or starts_diff(lines, row):
            found, row = read_diff(lines, row, bounded=False)
            for edit in found:
                edit.name = edit.name or (edits[-1].name if edits else "")
                edits.append(edit)
            continue
        if edits and text.startswith("+"):
            # The diff broke off above, and this is more of it.
            edits[-1].is_partial = True
        rest.append(lines[row])
        row += 1
    return (edits, rest) if edits else (read_replacements(lines), [])


class Patched:
    """The files that a series of patches leaves."""

    def __init__(self, originals: Originals, on_disk: Sequence[Source], log: EditLog) -> None:
        self.files: dict[str, list[Source]] = {}
        """By name. A deleted file has no source, and one known only in parts has several."""
        self.disputed: dict[str, str] = {}
        """Files that were handed in beside a patch which would change them, and that patch."""
        self._originals = originals
        self._on_disk = {file.name: file for file in on_disk}
        self._names_on_disk = FileNames(self._on_disk)
        self._log = log
        self._seen: set[str] = set()

    def add(self, patch: Source, edits: list[Edit]) -> None:
        if patch.text in self._seen:
            return
        self._seen.add(patch.text)
        by_file: dict[str, list[Edit]] = {}
        for edit in edits:
            by_file.setdefault(edit.name, []).append(edit)
        for name, own in by_file.items():
            written = self._names_on_disk.find(name)
            if written is None or (own[0].action == "create" and not written.endswith(name)):
                self._change(patch, own)
            elif _would_change(self._on_disk[written], own):
                self.disputed[written] = patch.path

    def _change(self, patch: Source, edits: list[Edit]) -> None:
        first = edits[0]
        earlier = self.files.get(first.old_name or first.name)
        if earlier is None:
            original = self._originals.find(first)
        else:
            original = earlier[0] if len(earlier) == 1 and not earlier[0].incomplete else None
        language = language_of_file(first.name)
        place = with_lines(replace(patch, name=first.name, language=language), [first.anchor])
        sources, is_known = edited(place, original, edits, self._log)
        if not is_known and edits[-1].action != "delete":
            sources = [without_removed(part, edits) for part in earlier or ()] + sources
        self.files.pop(first.old_name, None)
        self.files[sources[0].name if sources else first.name] = sources


def _would_change(file: Source, edits: list[Edit]) -> bool:
    """Whether the file is as the patch expects to find it, and not as the patch leaves it."""
    if edits[-1].action == "delete":
        return True
    present = {line.strip() for line in file.text.split("\n")}
    added = {line.text.strip() for edit in edits for line in edit.marked("+")}
    if edits[0].action == "create" or (added and added <= present and not edits[0].marked("-")):
        return False
    return applied(unplaced(file.text), edits) is not None

"""Applies the edits in an answer to the files that it gave earlier, or to the baseline's."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rubric_static.answers.blocks import CodeBlock
from rubric_static.answers.catalog import is_code
from rubric_static.answers.edit_log import EditLog
from rubric_static.answers.editing import as_shown, edited
from rubric_static.answers.edits import Edit
from rubric_static.answers.fenced_edits import looks_like_code
from rubric_static.answers.lines import with_lines
from rubric_static.answers.originals import FileNames, Originals, shows_lines_of
from rubric_static.facts.source import Source


class _Run(NamedTuple):
    """All the edits of one file."""

    place: Source
    original: Source | None
    edits: list[Edit]


class Revised:
    def __init__(self, blocks: Sequence[CodeBlock], originals: Originals, log: EditLog) -> None:
        self.files: list[Source] = []
        """The whole files that the edits leave."""
        self.taken_back: set[int] = set()
        """The real lines that are no part of the final answer."""
        self._originals = originals
        self._log = log
        self._sources: dict[Source, list[Source]] = {}
        self._names = FileNames()
        self._given: dict[str, Source] = {}
        self._last_given: Source | None = None
        self._runs: dict[Source | str, _Run] = {}
        for block in blocks:
            if block.edit:
                self._add_edit(block.source, block.edit)
            else:
                self._add_file(block.source)
        for run in self._runs.values():
            self._apply(run)
        self.sources = [source for sources in self._sources.values() for source in sources]

    def _add_file(self, source: Source) -> None:
        self._sources[source] = [source]
        if source.role == "superseded":
            self.taken_back.update(source.real_lines)
        elif source.role == "solution" and not source.incomplete:
            self._last_given = source
            self._names.add(source.name)
            self._given[source.name] = source

    def _add_edit(self, place: Source, edit: Edit) -> None:
        if place.role == "superseded":
            self.taken_back.update(line.number for line in edit.marked("-") + edit.marked("+"))
        elif place.role != "solution":
            self._quote(place, edit)
        elif (original := self._original(edit)) or edit.name or _is_of_code(place, edit):
            key = edit.name if edit.old_name or original is None else original
            self._sources[place] = []
            self._runs.setdefault(key or place, _Run(place, original, [])).edits.append(edit)
        else:
            # A report may use a diff only for its colours.
            self._quote(place, edit)
            self._log.lacking_originals.append(place)

    def _quote(self, place: Source, edit: Edit) -> None:
        """Keeps an edit as it is shown, with its removed lines set apart."""
        self._sources[place] = as_shown(place, edit)
        if removed := edit.marked("-"):
            self._sources[place].append(with_lines(replace(place, role="counterexample"), removed))

    def _original(self, edit: Edit) -> Source | None:
        name = edit.old_name or edit.name
        if name and (known := self._names.find(name)):
            return self._given[known]
        last = self._last_given
        if last and not (name and last.name) and shows_lines_of(edit, last):
            return last
        return self._originals.find(edit)

    def _apply(self, run: _Run) -> None:
        place, original, edits = run
        sources, is_known = edited(place, original, edits, self._log)
        # A file that edits spell out in full is no snippet, and is read in place of them.
        if is_known and not (original and original.fenced):
            self.files += [replace(source, fenced=False) for source in sources]
        else:
            self._sources[place] = sources
        hunks = (hunk for edit in edits for hunk in edit.hunks)
        written = {line.number for hunk in hunks for _, line in hunk.changes}
        if original and original in self._sources and is_known:
            written.update(original.real_lines)
            self._sources[original] = []
        elif original and original in self._sources:
            self._sources[original] = [replace(original, role="aside")]
        surviving = (
            number
            for source in self._sources[place]
            for number, text in zip(source.real_lines, source.text.split("\n"), strict=False)
            if text
        )
        self.taken_back |= written.difference(surviving)


def _is_of_code(place: Source, edit: Edit) -> bool:
    return is_code(place.language) or looks_like_code([line.text for line in edit.marked("-")])

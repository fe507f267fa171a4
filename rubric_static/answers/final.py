"""The final answer: a submission's files and blocks, once all that was taken back is gone."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from rubric_static.answers.blocks import Block
from rubric_static.answers.catalog import SHELL, is_code, is_prose
from rubric_static.answers.editing import Side
from rubric_static.answers.fences import blocks_in, may_have_blocks
from rubric_static.answers.layout import Layout
from rubric_static.answers.lines import Line, lines_of, with_lines, without_lines, without_ranges
from rubric_static.answers.markdown import tokens_of
from rubric_static.answers.reasoning import reasoning_in
from rubric_static.answers.revising import Revised
from rubric_static.answers.scripts import script_blocks
from rubric_static.answers.snippets import RealFiles, set_snippets_apart
from rubric_static.answers.unpacking import Unpacked
from rubric_static.answers.versions import mark_superseded
from rubric_static.facts.source import Source
from rubric_static.submission import Refused

if TYPE_CHECKING:
    from markdown_it.token import Token


class FinalAnswer:
    def __init__(self, unpacked: Unpacked, side: Side) -> None:
        self.fences: list[Source] = []
        self.set_aside = list(unpacked.set_aside)
        self.tokens: dict[Source, list[Token]] = {}
        """Of the documents that had to be parsed on the way."""
        self._originals = unpacked.originals
        self._side = side
        self._real = RealFiles(unpacked.files)
        self._revised: list[Revised] = []
        files = [self._read(file) for file in unpacked.files]

        patched = unpacked.patched
        self.places = dict(patched.places)
        """Where each edited file is first named."""
        edited = dict(patched.files)
        for revised in self._revised:
            edited |= revised.files
            self.places |= revised.places
        self.deleted = {name: self.places[name] for name in edited if not edited[name]}
        self.misfits = patched.misfits + [one for r in self._revised for one in r.misfits]
        """Edits that do not fit the file that they name."""
        fenced = [place for revised in self._revised for place in revised.lacking_originals]
        self.lacking_originals = patched.lacking_originals + fenced
        # A diff of the build script, beside whole programs, hides none of their code.
        open_edits = patched.lacking_originals + (
            [] if any(map(_is_whole_program, self.fences)) else fenced
        )
        is_shown = unpacked.has_code_on_disk or side == "after" or unpacked.has_baseline
        self.unshown = [
            Refused(f"the project that {place.path} changes", "there is no baseline", folder=True)
            for place in ([] if is_shown else open_edits[:1])
        ]
        kept = [f for f in files if not (f.unchanged and f.name == f.path and f.name in edited)]
        kept += [file for revised in self._revised for file in revised.written]
        self.files = kept + self._rest_of_baseline(kept)

    def _read(self, file: Source) -> Source:
        if file.language == SHELL and not file.unchanged and "<<" in file.text:
            # A script that comes with a program writes its files when it is run, and not before.
            is_whole_solution = not self._real.has_code_besides(SHELL)
            if is_whole_solution and (blocks := script_blocks(file, lines_of(file))):
                self._settle(blocks[1:])
                self.set_aside.append(replace(file, role="patch"))
                return blocks[0].source
        if is_prose(file.language) or file.text.startswith("<think"):
            file = self._without_reasoning(file)
        if not is_prose(file.language) or not may_have_blocks(file.text):
            return file
        lines = lines_of(file)
        layout = Layout(lines)
        self.tokens[file] = tokens_of(layout)
        return without_lines(file, self._settle(blocks_in(file, lines, layout, self.tokens[file])))

    def _without_reasoning(self, file: Source) -> Source:
        found = list(reasoning_in(file.text))
        if not found:
            return file
        ranges = [(block.start, block.end) for block in found]
        if not all(block.is_certain for block in found):
            certain = [(block.start, block.end) for block in found if block.is_certain]
            self.set_aside.append(replace(without_ranges(file, certain), role="aside"))
        return without_ranges(file, ranges)

    def _settle(self, blocks: list[Block]) -> set[int]:
        """Adds the blocks to `fences`, and gives the real lines that were taken back."""
        for block in blocks:
            source = block.source
            is_given = source.unchanged and block.edit is not None
            if source.role == "solution" and (is_given or self._real.are_shown_by(source)):
                block.source = replace(source, role="illustration")
        mark_superseded(blocks)
        set_snippets_apart(blocks)
        revised = Revised(blocks, self._originals, self._side)
        self._revised.append(revised)
        self.fences += revised.sources
        return revised.taken_back

    def _rest_of_baseline(self, files: list[Source]) -> list[Source]:
        """Edits leave the other files of the baseline in place, where they resolve names."""
        if not self.places:
            return []
        place = next(iter(self.places.values()))
        anchor = Line("", place.first_line)
        given = (block.name for block in self.fences if block.role == "solution")
        present = {*(file.name for file in files), *given, *self.places}
        return [
            with_lines(
                replace(original, path=place.path),
                [anchor.borrowed(line.text) for line in lines_of(original)],
            )
            for name, original in self._originals.files.items()
            if name not in present
        ]


def _is_whole_program(block: Source) -> bool:
    is_program = is_code(block.language) and block.language != SHELL
    return is_program and block.role == "solution" and not block.incomplete

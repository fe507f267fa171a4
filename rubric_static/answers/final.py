"""The final answer: a submission's files and blocks, once all that was taken back is gone."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from rubric_static.answers.catalog import SHELL, is_code, is_program, is_prose
from rubric_static.answers.formats import may_have_blocks
from rubric_static.answers.lines import (
    AnswerLine,
    lines_of,
    with_lines,
    without_lines,
    without_ranges,
)
from rubric_static.answers.originals import base_name
from rubric_static.answers.reasoning import reasoning_in
from rubric_static.answers.unpacking import Unpacked
from rubric_static.facts.source import Source
from rubric_static.submission import Refused

if TYPE_CHECKING:
    from markdown_it.token import Token

    from rubric_static.answers.blocks import CodeBlock


class FinalAnswer:
    """The readers of blocks are imported on first use, since many submissions have none."""

    def __init__(self, unpacked: Unpacked) -> None:
        self.fences: list[Source] = []
        self.set_aside = list(unpacked.set_aside)
        self.edits = unpacked.edits
        self.tokens: dict[Source, list[Token]] = {}
        """Of the documents that had to be parsed on the way."""
        self._originals = unpacked.originals
        changed = [file for file in unpacked.files if not file.unchanged]
        self._languages = {file.language for file in changed if is_code(file.language)}
        self._names = {base_name(file.name) for file in changed}
        self._written: list[Source] = []

        from_patches = list(self.edits.lacking_originals)
        files = [self._read(file) for file in unpacked.files]
        files = [file for file in files if not self._gives_way_to_an_edit(file)] + self._written
        self.files = files + self._rest_of_baseline(files)

        # A diff of the build script, beside whole programs, hides none of their code.
        has_program = any(map(_is_whole_program, self.fences + self._written))
        open_edits = from_patches if has_program else self.edits.lacking_originals
        is_shown = unpacked.shows_the_project or self.edits.side == "after"
        self.unshown = [
            Refused(f"the project that {place.path} changes", "there is no baseline", folder=True)
            for place in ([] if is_shown else open_edits[:1])
        ]

    def _read(self, file: Source) -> Source:
        if file.language == SHELL:
            return self._read_script(file)
        if is_prose(file.language) or file.text.startswith("<think"):
            file = self._without_reasoning(file)
        if not is_prose(file.language) or not may_have_blocks(file.text):
            return file

        from rubric_static.answers.fences import blocks_in

        blocks, self.tokens[file] = blocks_in(file)
        taken_back = self._settle(blocks)
        if not taken_back:
            return file
        gone = [line for line in lines_of(file) if line.number in taken_back]
        self.set_aside.append(with_lines(replace(file, role="superseded"), gone))
        return without_lines(file, taken_back)

    def _read_script(self, file: Source) -> Source:
        # A script that comes with a program writes its files when it is run, and not before.
        if file.unchanged or "<<" not in file.text or self._languages != {SHELL}:
            return file

        from rubric_static.answers.scripts import script_blocks

        if not (blocks := script_blocks(file, lines_of(file))):
            return file
        self._settle(blocks[1:])
        self.set_aside.append(replace(file, role="patch"))
        return blocks[0].source

    def _without_reasoning(self, file: Source) -> Source:
        found = list(reasoning_in(file.text))
        if not found:
            return file
        if not all(block.is_certain for block in found):
            certain = [(block.start, block.end) for block in found if block.is_certain]
            self.set_aside.append(replace(without_ranges(file, certain), role="aside"))
        return without_ranges(file, [(block.start, block.end) for block in found])

    def _settle(self, blocks: list[CodeBlock]) -> set[int]:
        """Adds the blocks to `fences`, and gives the real lines that were taken back."""
        from rubric_static.answers.revising import Revised
        from rubric_static.answers.snippets import set_snippets_apart
        from rubric_static.answers.versions import mark_repeats, mark_superseded

        for block in blocks:
            is_given_edit = block.source.unchanged and block.edit is not None
            if block.source.role == "solution" and (is_given_edit or self._shows(block.source)):
                block.source = replace(block.source, role="illustration")
        mark_superseded(blocks)
        set_snippets_apart(blocks)
        mark_repeats(blocks)
        revised = Revised(blocks, self._originals, self.edits)
        self.fences += revised.sources
        self._written += revised.files
        return revised.taken_back

    def _shows(self, block: Source) -> bool:
        """Beside real code, a snippet in a README shows that code and does not add to it."""
        if block.name:
            return base_name(block.name) in self._names
        return block.language in self._languages

    def _gives_way_to_an_edit(self, file: Source) -> bool:
        return file.unchanged and file.name == file.path and file.name in self.edits.places

    def _rest_of_baseline(self, files: list[Source]) -> list[Source]:
        """Edits leave the other files of the baseline in place, where they resolve names."""
        if not self.edits.places:
            return []
        place = next(iter(self.edits.places.values()))
        anchor = AnswerLine("", place.first_line)
        given = (block.name for block in self.fences if block.role == "solution")
        present = {*(file.name for file in files), *given, *self.edits.places}
        return [
            with_lines(
                replace(original, path=place.path),
                [anchor.borrowed(line.text) for line in lines_of(original)],
            )
            for name, original in self._originals.files.items()
            if name not in present
        ]


def _is_whole_program(block: Source) -> bool:
    return is_program(block.language) and block.role == "solution" and not block.incomplete

"""The blocks of an answer: its fences, wrapped files, here-documents and edits, in order."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rubric_static.answers import captions
from rubric_static.answers.blocks import CodeBlock
from rubric_static.answers.catalog import (
    SHELL,
    guess_language,
    is_code,
    is_program,
    is_prose,
    language_of_file,
    language_of_part,
    language_of_tag,
)
from rubric_static.answers.edits import Edit
from rubric_static.answers.fence_ends import FENCE, tag_of
from rubric_static.answers.fenced_edits import edits_in
from rubric_static.answers.layout import Layout
from rubric_static.answers.lines import AnswerLine, lines_of, text_of, with_lines
from rubric_static.answers.markdown import tokens_of
from rubric_static.answers.naming import Naming, name_in_comment, naming
from rubric_static.answers.scripts import script_blocks
from rubric_static.facts.source import Role, Source

if TYPE_CHECKING:
    from markdown_it.token import Token

_ARROW_OR_BOX = re.compile(r"->|[\u2190-\u21ff\u2500-\u25ff]")
_COMMENT = re.compile(r"\s*(?://|#)(.*)")
_REASONING_TAGS = ("think", "thinking", "thought", "reasoning")
_MOST_LOOKED_BACK = 20
_MOST_OF_THE_ANSWER = 0.6


def blocks_in(document: Source) -> tuple[list[CodeBlock], list[Token]]:
    """Its blocks, and the Markdown tokens that they were found in."""
    lines = lines_of(document)
    layout = Layout(lines)
    tokens = tokens_of(layout)
    reader = _Reader(document)
    loose = sorted(layout.edits, reverse=True)
    for index, token in enumerate(tokens):
        while loose and token.map and loose[-1] < token.map[0]:
            reader.add_edits(layout.edits[loose.pop()])
        if token.type == "inline":
            reader.note(token.content, is_heading=tokens[index - 1].type == "heading_open")
        elif token.type in ("fence", "code_block"):
            following = "".join(later.content for later in tokens[index + 2 : index + 3])
            reader.add_fence(token, lines, layout, following)
    for row in reversed(loose):
        reader.add_edits(layout.edits[row])
    return reader.found, tokens


class _Reader:
    def __init__(self, document: Source) -> None:
        self.found: list[CodeBlock] = []
        self._document = document
        self._blank = replace(document, name="", language="", text="", fenced=True)
        self._section = self._heading = self._caption = ""

    def note(self, text: str, *, is_heading: bool) -> None:
        if is_heading:
            self._section, self._heading, self._caption = text, text, ""
        else:
            self._caption = text

    def add_fence(
        self, token: Token, lines: list[AnswerLine], layout: Layout, following: str
    ) -> None:
        assert token.map is not None
        start, end = token.map
        is_fence = token.type == "fence"
        if is_fence and "```" in lines[start].text and not FENCE.match(lines[start].text):
            self._caption = lines[start].text.partition("```")[0]
        texts = token.content.split("\n")[:-1]
        is_cut_off = is_fence and start + 1 + len(texts) >= end
        if end - 1 in layout.tails:
            texts.append(layout.tails[end - 1])
        content = [
            AnswerLine(text, real.number, real.margin + max(0, real.text.rfind(text)))
            for text, real in zip(texts, lines[start + is_fence : end], strict=False)
        ]
        if any(text.strip() for text in texts) or token.info.startswith("path="):
            source = with_lines(replace(self._blank, incomplete=is_cut_off), content)
            if not content:
                source = replace(source, first_line=lines[start].number)
            if is_fence or is_code(guess_language(source.text)):
                self._add(source, token.info, following)
        self._caption = ""

    def add_edits(self, edits: list[Edit], source: Source | None = None, info: str = "") -> None:
        source = source or self._blank
        role = self._role(source, "")
        said = naming(source.language or None, info, "", self._heading, self._caption)
        for edit in edits:
            edit.name = edit.name or said.name or self._file_being_edited()
            edit.is_partial |= source.incomplete and edit is edits[-1]
            if edit.action == "append" and (said.is_part or not edit.name):
                edit.action = "change"
            shown = text_of([line for hunk in edit.hunks for _, line in hunk.changes])
            language = language_of_file(edit.name) or language_of_part(source.language, shown)
            place = with_lines(replace(source, name=edit.name, language=language), [edit.anchor])
            self.found.append(CodeBlock(replace(place, role=role), self._caption, edit))
        self._heading = self._caption = ""

    def _file_being_edited(self) -> str:
        """An edit that follows another with no word between them goes on with its file."""
        follows = self.found and self.found[-1].edit and not (self._caption or self._heading)
        return self.found[-1].source.name if follows else ""

    def _add(self, source: Source, info: str, following: str) -> None:
        tag, lines = tag_of(info), lines_of(source)
        language = language_of_tag(tag)
        is_wrapped = info.startswith("path=")
        if not is_wrapped and (edits := edits_in(lines, tag, language)):
            self.add_edits(edits, replace(source, language=language), info)
            return
        is_script = not is_wrapped and language in (SHELL, "", "text")
        if is_script and (written := script_blocks(source, lines)):
            role = self._role(source, following)
            self.found += [replace(b, source=replace(b.source, role=role)) for b in written[1:]]
            source, language = written[0].source, SHELL
            self.found.append(CodeBlock(replace(source, language=language, role=role)))
            return
        language = language if tag else guess_language(source.text)
        said = naming(language, info, _first_line(source), self._heading, self._caption)
        if not said.name and not tag and is_code(language):
            # A document may have code in it, which the guess took for the whole.
            document = naming("", info, "", self._heading, self._caption)
            said = document if language_of_file(document.name) == "markdown" else said
        if said.name:
            language = language_of_file(said.name, source.text)
        elif said.is_part:
            language = language_of_part(language, source.text)
        elif not language and _is_diagram(source.text):
            language = "text"
        source = replace(
            source,
            name=said.name,
            language=language,
            incomplete=source.incomplete or (said.is_part and not self._goes_on(said, language)),
            other_than=said.other_than,
        )
        role = "superseded" if tag.casefold() in _REASONING_TAGS else self._role(source, following)
        pieces = [replace(source, role=role)]
        if not is_wrapped:
            pieces = list(_split(pieces[0], lines))
        caption = f"{self._heading}\n{self._caption}"
        self.found += [CodeBlock(piece, caption, is_part=said.is_part) for piece in pieces]
        # A heading introduces the first block under it that it can describe.
        if is_code(language) or any(piece.name for piece in pieces):
            self._heading = ""

    def _goes_on(self, said: Naming, language: str) -> bool:
        """Whether an addition is to code that the answer has given, and not to the reader's own."""
        earlier = (block.source for block in self.found[-_MOST_LOOKED_BACK:] if not block.edit)
        whole = (source for source in earlier if not source.incomplete)
        if said.name:
            return any(source.name == said.name for source in whole)
        return not is_program(language) or any(source.language == language for source in whole)

    def _role(self, block: Source, following: str) -> Role:
        said = captions.role_from(self._caption) or captions.role_from(self._heading)
        if said == "counterexample":
            return said
        comment = _COMMENT.match(_first_line(block)) if is_code(block.language) else None
        # A block that opens with a bad example often goes on to the good one.
        is_doubted = (comment and captions.role_from(comment[1]) == "counterexample") or (
            not said and captions.role_from(self._section) not in (None, "solution")
        )
        if is_doubted or captions.is_disowned(block.text, following):
            return "illustration"
        return said or self._role_as_template(block)

    def _role_as_template(self, block: Source) -> Role:
        caption = self._caption or self._heading
        is_example = block.language == "markdown" and captions.shows_example(caption)
        if block.name or not (is_example or captions.shows_template(caption)):
            return "solution"
        is_document = is_prose(block.language) or not block.language
        is_most = len(block.text) > _MOST_OF_THE_ANSWER * len(self._document.text)
        if captions.offers_the_block(caption) or not self._caption:
            return "solution" if is_most or not is_document else "aside"
        return "template" if is_document and not is_most else "aside"


def _is_diagram(text: str) -> bool:
    return _ARROW_OR_BOX.search(text) is not None and not any(sign in text for sign in "={};")


def _first_line(block: Source) -> str:
    return block.text.lstrip("\n").partition("\n")[0]


def _split(block: Source, lines: list[AnswerLine]) -> Iterator[Source]:
    """One source for each file, where comments name several in a single block."""
    starts = {0: block.name}
    for row, line in enumerate(lines if is_code(block.language) else ()):
        after_gap = row > 0 and not lines[row - 1].text.strip(" -=#/*")
        is_label = after_gap and line.text.startswith(("#", "//"))
        if is_label and (name := name_in_comment(line.text, block.language)):
            starts[row] = name
    if len(starts) == 1:
        yield block
        return
    for start, end in pairwise([*starts, len(lines)]):
        piece = replace(
            block,
            name=starts[start],
            language=language_of_file(starts[start]) or block.language,
            incomplete=block.incomplete and end == len(lines),
        )
        yield with_lines(piece, lines[start:end])

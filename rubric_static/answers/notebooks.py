"""A Jupyter notebook as one module and one document, each line cited where the JSON has it."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from rubric_static.answers.catalog import NOTEBOOK_DEFAULT, language_of_tag
from rubric_static.answers.lines import AnswerLine, file_in, with_lines
from rubric_static.facts.source import Source
from rubric_static.submission.decoding import normalise

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"(?P<colon>\s*+:)?')
_ESCAPE = re.compile(r"\\.")
_LINE_MAGIC = re.compile(r"(?P<lead>\s*+(?:\w++ ?= ?)?)(?:%[A-Za-z]|![A-Za-z{./$])|\?|[\w.]++\?+$")
_CELL_MAGIC = re.compile(r"%%(\w+)(?: +(-a +)?(\S+))?")
_MAGICS_THAT_RUN_THE_CELL = ("time", "timeit", "capture", "prun")


class Notebook(NamedTuple):
    sources: list[Source]
    rest: Source
    """Outputs, magics and raw cells, which are not read but may hold anything."""


def read_notebook(file: Source) -> Notebook | None:
    """None if it is not a notebook in the format of version 4."""
    try:
        return _Reader(file).notebook()
    except (ValueError, RecursionError):
        return None


class _Reader:
    def __init__(self, file: Source) -> None:
        self._file = file
        self._decoder = json.JSONDecoder()
        self._code: list[AnswerLine] = []
        self._prose: list[AnswerLine] = []
        self._rest: list[AnswerLine] = []
        self._written: list[Source] = []

    def notebook(self) -> Notebook:
        metadata = _entry(json.loads(self._file.text), "metadata")
        # With each string replaced by its offset, the parsed notebook says where things are.
        located = _STRING.sub(lambda s: s[0] if s["colon"] else f'"{s.start()}"', self._file.text)
        cells = _entry(json.loads(located), "cells")
        if not isinstance(cells, list):
            raise ValueError("no cells")
        for cell in cells:
            self._add_cell(cell)
        code = with_lines(replace(self._file, language=_language(metadata)), self._code)
        prose = with_lines(replace(self._file, language="markdown"), self._prose)
        sources = [source for source in (code, prose) if source.text] or [code]
        rest = with_lines(replace(self._file, language="", role="aside"), self._rest)
        return Notebook(sources + self._written, rest)

    def _add_cell(self, cell: object) -> None:
        cell_type = "".join(line.text for line in self._lines(_entry(cell, "cell_type")))
        lines = self._lines(_entry(cell, "source"))
        if lines and cell_type == "code":
            self._add_code(lines)
        elif lines and cell_type == "markdown":
            self._prose += [*lines, lines[-1].blanked()]
        else:
            self._rest += lines
        for text in _texts_of(_entry(cell, "outputs") or []):
            self._rest += self._lines(text)

    def _add_code(self, lines: list[AnswerLine]) -> None:
        magic = _CELL_MAGIC.match(lines[0].text)
        if magic and magic[1] == "writefile" and magic[3]:
            written = file_in(self._file, magic[3].removeprefix("./"), lines[1:])
            self._written.append(replace(written, incomplete=bool(magic[2])))
            return
        if magic and magic[1] not in _MAGICS_THAT_RUN_THE_CELL:
            self._rest += lines
            return
        for line in lines[1:] if magic else lines:
            if found := _LINE_MAGIC.match(line.text):
                self._rest.append(line)
                # A placeholder keeps the block, or the assignment, that the magic stands in.
                line = line._replace(text=f"{found['lead']}_" if found["lead"] else "")
            self._code.append(line)
        self._code.append(lines[-1].blanked())

    def _lines(self, offsets: object) -> list[AnswerLine]:
        """The lines of a text that is stored as one string or as a list of them."""
        lines: list[AnswerLine] = []
        is_open = False
        for offset in offsets if isinstance(offsets, list) else [offsets]:
            if not isinstance(offset, str):
                raise ValueError("not text")
            text, end = self._decoder.raw_decode(self._file.text, start := int(offset))
            number, column = self._file.position(start)
            escapes = _ESCAPE.finditer(self._file.text, start, end)
            breaks = (found.end() - start - 1 for found in escapes if found[0] == "\\n")
            pieces = normalise(text).replace("\0", " ").split("\n")
            for index, piece in enumerate(pieces):
                margin = column + (next(breaks, 0) if index else 0)
                if is_open and not index:
                    lines[-1] = lines[-1]._replace(text=lines[-1].text + piece)
                elif piece or index < len(pieces) - 1:
                    lines.append(AnswerLine(piece, number, margin))
            is_open = bool(pieces[-1]) or (is_open and len(pieces) == 1)
        return lines


def _entry(mapping: object, key: str) -> Any:
    if not isinstance(mapping, dict):
        raise ValueError("not an object")
    return mapping.get(key)


def _language(metadata: object) -> str:
    metadata = metadata or {}
    kernel, info = _entry(metadata, "kernelspec") or {}, _entry(metadata, "language_info") or {}
    declared = _entry(kernel, "language") or _entry(info, "name")
    if declared:
        return language_of_tag(str(declared))
    return language_of_tag(str(_entry(kernel, "name"))) or NOTEBOOK_DEFAULT


def _texts_of(outputs: object) -> Iterator[object]:
    for output in outputs if isinstance(outputs, list) else ():
        data = _entry(output, "data") or {}
        texts = [_entry(output, "text"), _entry(output, "evalue")]
        texts += [_entry(data, f"text/{form}") for form in ("plain", "markdown", "html")]
        yield from filter(None, texts)

"""The tables of a submission, and why there may be more."""

import re
from collections.abc import Iterator, Sequence

from rubric_static.answers.catalog import is_plain_text, is_prose
from rubric_static.checks.document.documents import Globs, document_of, is_disowned, is_the_answer
from rubric_static.checks.document.parts import fences_in, parts
from rubric_static.checks.document.sections import Heading
from rubric_static.checks.document.terms import word_starts
from rubric_static.facts.source import Evidence, Source
from rubric_static.languages.documents.grids import (
    Grid,
    delimited_grids,
    document_grids,
    is_delimited,
)
from rubric_static.languages.parsing import Unparsable
from rubric_static.workspace import Workspace

_UNREAD_TABLE = re.compile(r"(?m)^[ \t]*+[|+]?[-=: ]{3,}+[|+][-=:|+ ]{3,}$|^\|.*\|$")
_HTML_TABLE = re.compile(r"(?i)<table\b")
_SPREADSHEETS = (".ods", ".xls", ".xlsx")


class TableSearch:
    def __init__(self, workspace: Workspace, files: Globs, section: Sequence[Heading]) -> None:
        self._workspace = workspace
        self._is_named = bool(files or section)
        self.found: list[tuple[Grid, str]] = []
        """Each table, with any doubt that it is among those asked for."""
        self.searched: list[Evidence] = []
        self._sources: list[Source] = []
        scope = parts(workspace, "section" if section else "file", files, section)
        self._gaps = scope.gaps
        for part in scope.found:
            self.searched.append(part.cite())
            whole = part.widest or part.source
            sure = part.source.position(len(part.source.text))[0]
            blocks = [b for b in fences_in(workspace, whole) if _may_hold_a_table(b)]
            for source in (whole, *blocks):
                for grid in self._read(source):
                    doubt = part.doubt
                    if grid.header.line > sure:
                        doubt = f"{part.name} may end before the table at {grid.header}"
                    elif workspace.is_set_apart(grid.header) or (
                        source is not whole and not _is_own(workspace, source)
                    ):
                        doubt = f"the table at {grid.header} may be only an example"
                    self.found.append((grid, doubt))
        for source in () if self._is_named else workspace.files:
            if is_delimited(source) and not source.unchanged:
                self.searched.append(source.whole().cite("this was searched"))
                self.found += [(grid, "") for grid in self._read(source)]

    def _read(self, source: Source) -> list[Grid]:
        self._sources.append(source)
        if source.incomplete:
            self._gaps.append(f"{source.label} is not complete")
        if is_delimited(source):
            try:
                return delimited_grids(source)
            except Unparsable as error:
                self._gaps.append(f"{source.label} was not read, because {error}")
        document = document_of(self._workspace, source) if is_prose(source.language) else None
        return document_grids(document) if document else []

    def gaps(self) -> Iterator[str | None]:
        yield from self._gaps
        for source in self._sources:
            if _HTML_TABLE.search(source.text):
                yield f"{source.label} has a table in HTML, which is not read"
        for file in () if self._is_named else self._workspace.submission.files:
            if file.path.casefold().endswith(_SPREADSHEETS):
                yield f"{file.path} is in a format that is not read"

    def lookalikes(self, columns: Sequence[Heading]) -> Iterator[str]:
        """Where the table may be, in a form that is not understood, when none was found."""
        names = [word_starts((" ".join(column.words[:1]),)) for column in columns]
        known = {(grid.header.source.path, grid.header.line) for grid, _ in self.found}
        for source in self._sources if self._is_named else self._workspace.files:
            if source.unchanged:
                continue
            if not self.found and _UNREAD_TABLE.search(source.text):
                yield f"{source.label} may have a table in a form that is not read"
            for start, line in zip(source.line_starts, source.text.split("\n"), strict=True):
                row = source.position(start)[0]
                is_header = len(names) > 1 and all(name.search(line) for name in names)
                if is_header and (source.path, row) not in known:
                    yield f"{source.path}:{row} may be the header of such a table"


def _may_hold_a_table(block: Source) -> bool:
    """A table in a fence of plain text is already one of the document around it."""
    is_read_apart = is_delimited(block) or (is_prose(block.language) and not is_plain_text(block))
    return is_read_apart and not is_disowned(block)


def _is_own(workspace: Workspace, block: Source) -> bool:
    return block.role == "solution" and is_the_answer(workspace, block)

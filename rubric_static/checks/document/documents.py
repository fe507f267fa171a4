"""A submission's documents and the reports among them."""

import re
from collections.abc import Iterator, Sequence

from rubric_static.answers.catalog import is_plain_text, is_prose, language_of_file
from rubric_static.checks.file_patterns import in_files
from rubric_static.checks.named_files import asked_for, beside_the_answer
from rubric_static.checks.options import PathGlob, Pattern
from rubric_static.english.report_choice import likely_reports, presents_the_answer
from rubric_static.english.stance import StanceOrUnclear, stance
from rubric_static.facts.document import Document, Excerpt
from rubric_static.facts.source import DISOWNED, Evidence, Source
from rubric_static.languages.parsing import Unparsable
from rubric_static.workspace import Workspace, markdown_tokens, per_workspace

Globs = tuple[PathGlob, ...]
_MOST_MATCHES = 500
DOCUMENT_DATA = ("json", "yaml")
MAY_BE_MEANT: tuple[StanceOrUnclear, ...] = ("asserted", "unclear")
_OTHER_FORMATS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".html", ".htm", ".tex")


@per_workspace
def document_of(workspace: Workspace, source: Source) -> Document | None:
    """None for code, and for data that does not parse."""
    if is_prose(source.language):
        from rubric_static.languages.documents.prose import read_prose

        return read_prose(source, markdown_tokens(workspace, source))
    if source.language not in DOCUMENT_DATA:
        return None

    from rubric_static.languages.documents.data import read_data

    try:
        return read_data(source, workspace.limits.nesting)
    except Unparsable:
        return None


@per_workspace
def documents(workspace: Workspace) -> list[Document]:
    """Every new document that has any text, the ones inside fences included."""
    found = (
        document_of(workspace, source)
        for source in workspace.sources
        if not source.unchanged
        if not source.fenced or (not is_plain_text(source) and is_the_answer(workspace, source))
    )
    return [document for document in found if document and document.text]


def is_the_answer(workspace: Workspace, block: Source) -> bool:
    """Unnamed prose in a fence may be a template or a sample, unless it is most of what is said."""
    if block.name or not is_prose(block.language):
        return True
    around = _outside_fences(workspace, block.path)
    length = sum(len(text) for _, text in around)
    lead_in = next((text for line, text in reversed(around) if line < block.first_line), "")
    return len(block.text) > length * (1 if presents_the_answer(lead_in) else 4)


@per_workspace
def _outside_fences(workspace: Workspace, path: str) -> list[tuple[int, str]]:
    """The line and the text of each passage of a file that is not code."""
    return [
        (passage.span.line, host.text[passage.start : passage.end])
        for file in workspace.files
        if file.path == path and (host := document_of(workspace, file))
        for passage in host.passages
        if passage.kind != "code"
    ]


def is_disowned(block: Source) -> bool:
    """Whether a fence is surely no part of the answer."""
    return block.role in DISOWNED


@per_workspace
def disowned_lines(workspace: Workspace, path: str) -> frozenset[int]:
    blocks = (block for block in workspace.fences if block.path == path and is_disowned(block))
    return frozenset(line for block in blocks for line in block.real_lines)


@per_workspace
def reports(workspace: Workspace, files: Globs) -> list[Document]:
    """The documents in the given files; without any, those that are not inputs or logs."""
    if not files:
        return likely_reports(documents(workspace))
    named = [d for d in documents(workspace) if d.source.name and in_files(files, d.source.name)]
    return named + [d for s in asked_for(workspace, files) if (d := document_of(workspace, s))]


def said(
    found: Sequence[Document], patterns: Sequence[Pattern], readings: Sequence[StanceOrUnclear]
) -> Iterator[Excerpt]:
    """The matches that have one of the readings, and any that are too many to read."""
    for document in found:
        for pattern in patterns:
            for number, (start, end) in enumerate(pattern.ranges(document.text)):
                match = Excerpt(document, start, end)
                if number >= _MOST_MATCHES or stance(match) in readings:
                    yield match


def cite_read(found: Sequence[Document]) -> list[Evidence]:
    return [document.source.whole().cite("this was read") for document in found[:3]]


@per_workspace
def unread_report(workspace: Workspace, files: Globs) -> str | None:
    """Why the report may hold more than was read."""

    def may_be_report(path: str) -> bool:
        if files:
            return in_files(files, path)
        return is_prose(language := language_of_file(path)) or language in DOCUMENT_DATA

    for item in workspace.submission.refused:
        if item.folder or may_be_report(item.path):
            return str(item)
    for file in workspace.submission.files:
        if not files and file.path.casefold().endswith(_OTHER_FORMATS):
            return f"{file.path} may be the report, and its format is not read"
        if file.text is None and may_be_report(file.path):
            return f"{file.path} is binary"
    for source in workspace.sources:
        is_candidate = source.name and not source.unchanged and may_be_report(source.name)
        if is_candidate and (source.incomplete or document_of(workspace, source) is None):
            return f"{source.name} could not be read whole as a document"
    return None


def mentioned_elsewhere(workspace: Workspace, files: Globs, words: re.Pattern[str]) -> str | None:
    """Where a script, a log or a stray file may hold what the report lacks."""
    seen = {document.source.path for document in reports(workspace, files)}
    others = [s for s in workspace.files if s.path not in seen and (not files or not seen)]
    for source in (*others, *beside_the_answer(workspace, files)):
        if not source.unchanged and words.search(source.text):
            return f"{source.path} may give it"
    return None

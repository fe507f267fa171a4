"""A submission's documents, the reports among them, and their sections by title."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from rubric_static.checks.base import Check
from rubric_static.checks.file_patterns import in_files
from rubric_static.checks.options import PathGlob, Pattern, TextOption
from rubric_static.checks.outcome import Outcome
from rubric_static.english.report_choice import likely_reports
from rubric_static.english.stance import StanceOrUnclear, stance
from rubric_static.facts.document import Document, Excerpt, Section
from rubric_static.facts.source import Evidence, Source
from rubric_static.languages.catalog import is_prose, language_of_file
from rubric_static.languages.documents.data import read_data
from rubric_static.languages.documents.prose import read_prose
from rubric_static.languages.documents.titles import title_words
from rubric_static.languages.parsing import Unparsable
from rubric_static.workspace import Workspace, markdown_tokens, per_workspace

SomeCheck = TypeVar("SomeCheck", bound=Check)
Globs = tuple[PathGlob, ...]
_MOST_MATCHES = 500
MAY_BE_MEANT: tuple[StanceOrUnclear, ...] = ("asserted", "unclear")
_DATA = ("json", "yaml")
_OTHER_FORMATS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".html", ".htm", ".ipynb", ".tex")


class Heading(TextOption):
    """A title or label. Case, numbering, punctuation and a remark in brackets do not count."""

    def __init__(self, written: str) -> None:
        super().__init__(written)
        self.words = title_words(written)
        if not self.words:
            raise ValueError("a title needs a letter or a digit")


def once_per_workspace(
    run: Callable[[SomeCheck, Workspace], Outcome],
) -> Callable[[SomeCheck, Workspace], Outcome]:
    """For a `run` method. The criteria of one rubric often share a step."""
    remembered = per_workspace(lambda workspace, check: run(check, workspace))
    return lambda check, workspace: remembered(workspace, check)


@per_workspace
def document_of(workspace: Workspace, source: Source) -> Document | None:
    """None for code, and for data that does not parse."""
    if is_prose(source.language):
        return read_prose(source, markdown_tokens(workspace, source))
    try:
        return read_data(source, workspace.limits.nesting) if source.language in _DATA else None
    except Unparsable:
        return None


@per_workspace
def documents(workspace: Workspace) -> list[Document]:
    """Every new document that has any text, the ones inside fences included."""
    found = (
        document_of(workspace, source)
        for source in workspace.sources
        if not source.unchanged
        # Plain text in a fence is output, and its lines are already part of the text around it.
        if not source.fenced or source.name or source.language != "text"
    )
    return [document for document in found if document and document.text]


@per_workspace
def reports(workspace: Workspace, files: Globs) -> list[Document]:
    """The documents in the given files; without any, those that are not inputs or logs."""
    if not files:
        return likely_reports(documents(workspace))
    return [d for d in documents(workspace) if d.source.name and in_files(files, d.source.name)]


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


def read(found: Sequence[Document]) -> list[Evidence]:
    return [document.source.whole().cite("this was read") for document in found[:3]]


@per_workspace
def unread_report(workspace: Workspace, files: Globs) -> str | None:
    """Why the report may hold more than was read."""

    def may_be_report(path: str) -> bool:
        if files:
            return in_files(files, path)
        return is_prose(language := language_of_file(path)) or language in _DATA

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
    for source in workspace.files if not files or not seen else ():
        if not source.unchanged and source.path not in seen and words.search(source.text):
            return f"{source.path} may give it"
    return None


@per_workspace
def _by_title(workspace: Workspace, document: Document) -> dict[tuple[str, ...], list[Section]]:
    index: dict[tuple[str, ...], list[Section]] = {}
    for section in document.sections:
        index.setdefault(title_words(section.title), []).append(section)
    return index


def titled(workspace: Workspace, document: Document, titles: Sequence[Heading]) -> list[Section]:
    """The sections and fields that have exactly one of the titles."""
    index = _by_title(workspace, document)
    found = [section for words in {t.words for t in titles} for section in index.get(words, ())]
    return sorted(found, key=lambda section: (section.start, section.title))


def near_title(workspace: Workspace, titles: Sequence[Heading], files: Globs) -> str | None:
    """Why a section that was not found may be there after all, in other words or another form."""
    for title in titles:
        stems = {word[:5].removesuffix("s") for word in title.words if len(word) > 2} or set(
            title.words
        )
        for document in reports(workspace, files) or documents(workspace):
            for heading in _headings(document):
                words = title_words(heading.text)
                if any(word.startswith(stem) for word in words for stem in stems):
                    return f"'{heading.shortened()}' may be meant as '{title}'"
        # The title opens a line or a sentence, in a style or a file that is not understood.
        opening = re.compile(
            r"(?im)(?:^|[.!?|>] ?)[\W\d]{0,12}"
            + r"[\W_]{1,3}".join(map(re.escape, title.words))
            + r"(?:[ \t]?[^\w\s,]|[ \t]*$|\s\s)"
        )
        for source in workspace.files:
            if not source.unchanged and (found := opening.search(source.text)):
                line = source.position(found.end() - 1)[0]
                return f"{source.path}:{line} may be meant as '{title}'"
    return unread_report(workspace, files)


def _headings(document: Document) -> Iterator[Excerpt]:
    for section in document.sections:
        passage = document.passage_at(section.start)
        end = passage.end if section.style == "heading" else section.body
        yield Excerpt(document, section.start, min(end, section.start + 200))

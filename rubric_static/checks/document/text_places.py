"""Where a search for text looks: which sources, which part of the code, which section."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from rubric_static.answers.catalog import is_code, is_prose, language_of_file
from rubric_static.answers.elisions import leaves_out
from rubric_static.checks.document.documents import Globs, documents
from rubric_static.checks.document.sections import Heading, titled
from rubric_static.checks.file_patterns import in_files
from rubric_static.checks.selection import select
from rubric_static.facts.source import Source, Span
from rubric_static.languages.documents.extents import extent
from rubric_static.languages.lexical import Regions, regions
from rubric_static.languages.parsing import Unparsable
from rubric_static.workspace import Workspace, per_workspace

Scope = Literal["anywhere", "prose", "code", "code_and_strings", "comments", "strings"]
CODE_SCOPES = ("code", "code_and_strings", "comments", "strings")
_Position = tuple[int, int]


class SearchArea(Struct, frozen=True):
    searched: list[Source]
    doubtful: list[tuple[Source, str]]
    """Where a match proves nothing and rules out absence, each with the reason."""
    unread: str | None


@per_workspace
def search_area(
    workspace: Workspace, files: Globs, languages: tuple[str, ...], code: bool
) -> SearchArea:
    selection = select(workspace, files, languages or None)
    chosen = [s for s in selection.certain if not (code and is_prose(s.language))]
    hosts = {source.path for source in chosen if not source.fenced}
    # A fence is searched as part of its document, where that is searched at all.
    showing = {source.path for source in chosen if not source.fenced and is_prose(source.language)}
    searched = [source for source in chosen if not (source.fenced and source.path in showing)]
    new = [source for source in workspace.files if not source.unchanged]
    is_on_disk = bool(files) and all(any(in_files([g], path) for path in hosts) for g in files)
    is_answer = all(is_prose(source.language) for source in new)
    prose_may_give_it = not is_on_disk and (is_answer or (code and not files))
    # Once the files are on disk, only a block in their language can be another of them.
    named = {language_of_file(str(glob)) for glob in files}
    doubtful = [
        (source, "in a block that may be the file")
        for source in selection.possible
        if source.path not in hosts and (not is_on_disk or source.language in named)
    ]
    for source in selection.set_aside:
        is_transcript = source.role == "transcript"
        doubtful.append(
            (source, "in a transcript" if is_transcript else "outside the final answer")
        )
    for source in (source for source in new if source.path not in hosts):
        if is_prose(source.language) and prose_may_give_it:
            doubtful.append((source, "in prose"))
        elif not searched:
            doubtful.append((source, "in another file"))
    unread = selection.doubts + [
        f"{s.label} leaves code out" for s in searched if s.fenced and leaves_out(s.text)
    ]
    if not searched and any(
        s.unchanged and (not files or in_files(files, s.name)) for s in workspace.files
    ):
        unread.append("the files to search are unchanged from the baseline")
    return SearchArea(searched, doubtful, unread[0] if unread else None)


@per_workspace
def _regions(workspace: Workspace, source: Source) -> Regions | None:
    try:
        return regions(source, workspace.limits.nesting)
    except Unparsable:
        return None


def in_code_scope(workspace: Workspace, match: Span, scope: Scope) -> bool | None:
    """None where the code is not understood, or the match runs into or out of a comment."""
    found = _regions(workspace, match.source)
    if found is None or _around(found.damage, match.start):
        return None
    comment = _around(found.comments, match.start) is not None
    if comment != (_around(found.comments, match.end - 1) is not None):
        return None
    if comment or scope in ("comments", "code_and_strings"):
        return comment == (scope == "comments")
    string = _around(found.strings, match.start)
    inside = string is not None and match.end <= string.end
    if scope == "strings":
        return inside
    # A match that takes in the quotes is about the code, and data is little but strings.
    has_quotes = string is not None and match.start == string.start and match.text[0] in "'\"`"
    return not inside or has_quotes or not is_code(match.source.language)


def _around(spans: Sequence[Span], offset: int) -> Span | None:
    index = bisect_right(spans, offset, key=lambda span: span.start) - 1
    return spans[index] if index >= 0 and offset < spans[index].end else None


class SectionRange(Struct, frozen=True):
    """A section, by lines and columns of the real file, which the fences in it share."""

    title: Span
    start: _Position
    body: _Position
    end: _Position
    limit: _Position


@per_workspace
def section_ranges(
    workspace: Workspace, titles: tuple[Heading, ...]
) -> dict[str, list[SectionRange]]:
    found: dict[str, list[SectionRange]] = {}
    for document in documents(workspace):
        source = document.source
        for section in titled(workspace, document, titles):
            where = extent(document, section)
            offsets = (
                where.title.start,
                where.body.start,
                where.body.end - 1,
                where.widest.end - 1,
            )
            found.setdefault(source.path, []).append(
                SectionRange(where.title, *map(source.position, offsets))
            )
    return found


def in_section(sections: dict[str, list[SectionRange]], match: Span) -> bool | None:
    """None in the title itself, and past the likely end of one that does not say where it ends."""
    first, last = map(match.source.position, (match.start, match.end - 1))
    before = [s for s in sections.get(match.source.path, ()) if s.start <= first]
    if any(section.body <= last and first <= section.end for section in before):
        return True
    return None if any(first <= section.limit for section in before) else False

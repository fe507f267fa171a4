"""Cuts a submission into files, sections, list items or code blocks."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct, field

from rubric_static.answers.catalog import is_prose
from rubric_static.checks.document.documents import Globs, is_disowned, reports, unread_report
from rubric_static.checks.document.sections import Heading, near_title, titled
from rubric_static.checks.file_patterns import in_files
from rubric_static.checks.named_files import named_binaries, named_sources, stand_in, unread_match
from rubric_static.facts.document import Document, Excerpt, Section
from rubric_static.facts.source import Evidence, Source, Span
from rubric_static.languages.documents.extents import cropped, extent, list_items, trimmed
from rubric_static.workspace import Workspace, markdown_tokens

Unit = Literal["file", "section", "subsection", "item", "block"]
_MOST_PARTS = 300
_MOST_OPEN_ENDED = 20
_PAST_THE_END = "the section may end before it"
_BULLET = re.compile(r"(?m)^[ \t]*+(?:[-*+]|\d{1,2}[.)]) ")
_OTHER_BULLET = re.compile(
    r"(?m)^[ \t]*+(?:[\u2022\u00b7\u2013\u2014\u25a0-\u27bf\u2460-\u2473\U0001f300-\U0001faff]"
    r"|[(\uff08]?\w{1,2}[)\uff09\u3001]|[a-zA-Z]\. |\d{1,2}\.[^\s\d]|\*\*\d{1,2}[.)]|<li\b)"
)


class Part(Struct, frozen=True):
    name: str
    source: Source
    widest: Source | None = None
    """As far as a section may reach, if that is further."""
    doubt: str = ""
    """Why it may not be one of the parts that were asked for."""
    is_section: bool = False

    def cite(self) -> Evidence:
        return self.source.whole().cite(f"{self.name} starts here")


class Parts(Struct):
    found: list[Part] = field(default_factory=list)
    gaps: list[str | None] = field(default_factory=list)
    """Why there may be more."""


def parts(workspace: Workspace, unit: Unit, files: Globs, titles: Sequence[Heading]) -> Parts:
    """With the unit `file` and no `files`, these are the documents of the report."""
    if unit == "subsection":
        result = _subsections(workspace, files, titles)
    elif titles:
        result = _sections(workspace, files, titles)
    else:
        result = _files(workspace, files)
    if unit in ("item", "block"):
        inner = inner_parts(workspace, unit, result.found)
        result = Parts(inner.found, result.gaps + inner.gaps)
    if len(result.found) > _MOST_PARTS:
        result.gaps.append(f"only the first {_MOST_PARTS} {unit}s were read")
        del result.found[_MOST_PARTS:]
    return result


def inner_parts(workspace: Workspace, unit: Unit, outer: Sequence[Part]) -> Parts:
    """The list items or the code blocks of some parts."""
    result = Parts()
    for part in outer:
        (_add_items if unit == "item" else _add_blocks)(workspace, part, result)
    return result


def _files(workspace: Workspace, files: Globs) -> Parts:
    if not files:
        found = reports(workspace, files)
        hosts = {document.source.path for document in found if not document.source.fenced}
        own = [d.source for d in found if not (d.source.fenced and d.source.path in hosts)]
        gap = unread_report(workspace, files)
        return Parts([Part(source.label, source) for source in own], [gap])
    sources = named_sources(workspace, files)
    gaps = [unread_match(workspace, files)]
    gaps += [f"{path} is binary" for path in named_binaries(workspace, files)]
    if all(source.fenced for source in sources):
        gaps.append(stand_in(workspace, files))
    if not sources and any(s.unchanged and in_files(files, s.name) for s in workspace.files):
        gaps.append("the matching files are unchanged from the baseline")
    return Parts([Part(source.name, source) for source in sources], gaps)


def _own_sections(
    workspace: Workspace, files: Globs, titles: Sequence[Heading]
) -> Iterator[tuple[Document, list[Section]]]:
    """A heading outranks a label of the same title."""
    for document in reports(workspace, files):
        if same := titled(workspace, document, titles):
            yield document, [section for section in same if section.style == "heading"] or same


def _sections(workspace: Workspace, files: Globs, titles: Sequence[Heading]) -> Parts:
    result = Parts(gaps=[unread_report(workspace, files)])
    for document, sections in _own_sections(workspace, files, titles):
        _add_sections(document, sections, result, with_title=False)
    if not result.found:
        result.gaps = [near_title(workspace, titles, files)]
    return result


def _add_sections(
    document: Document, sections: list[Section], result: Parts, *, with_title: bool
) -> None:
    # One without a certain end is read to the end of the text, so few of those can be afforded.
    open_ended = sum(section.limit > section.end for section in sections)
    most = _MOST_OPEN_ENDED if open_ended > _MOST_OPEN_ENDED else _MOST_PARTS
    result.found += [_section(document, s, with_title=with_title) for s in sections[:most]]
    if len(sections) > most:
        result.gaps.append(f"only the first {most} sections of {document.source.label} were read")


def _section(document: Document, section: Section, *, with_title: bool) -> Part:
    place, passage = extent(document, section), document.passage_at(section.start)
    source, start = document.source, place.body.start
    if with_title:
        start = source.text.rfind("\n", 0, place.title.start) + 1
    body, widest = (trimmed(Span(source, start, span.end)) for span in (place.body, place.widest))
    title = Excerpt(document, section.start, section.body).shortened(40).rstrip(":")
    is_plain = is_prose(source.language) and passage.kind in ("heading", "text")
    return Part(
        f"the section '{title}'",
        cropped(body),
        cropped(widest) if widest != body else None,
        "" if is_plain and not passage.quoted else f"'{title}' is in data, a table or a quote",
        is_section=True,
    )


def _subsections(workspace: Workspace, files: Globs, titles: Sequence[Heading]) -> Parts:
    gaps = (_sections(workspace, files, titles) if titles else _files(workspace, files)).gaps
    if titles:
        outer = _own_sections(workspace, files, titles)
        inner = [(d, _headings(d, s.body, s.end)) for d, same in outer for s in same[:_MOST_PARTS]]
    else:
        inner = [(document, _top_headings(document)) for document in reports(workspace, files)]
    result = Parts(gaps=gaps)
    for document, sections in inner:
        _add_sections(document, sections, result, with_title=True)
        if not sections:
            result.gaps.append(f"{document.source.label} may set its parts apart without headings")
    return result


def _headings(document: Document, start: int, end: int) -> list[Section]:
    """The headings in a range that are under no other there."""
    outermost: list[Section] = []
    for section in document.sections_in(start, end):
        if section.style == "heading" and (not outermost or section.start >= outermost[-1].end):
            outermost.append(section)
    return outermost


def _top_headings(document: Document) -> list[Section]:
    """A lone heading above all the others is the document's title."""
    top = _headings(document, 0, len(document.text))
    return (len(top) == 1 and _headings(document, top[0].body, top[0].end)) or top


def _add_items(workspace: Workspace, outer: Part, result: Parts) -> None:
    whole = outer.widest or outer.source
    if not is_prose(whole.language):
        result.gaps.append(f"{outer.name} is not prose")
        return
    items = list_items(whole, markdown_tokens(workspace, whole))
    for item in items:
        name = f"the item '{item.whole().excerpt(30)}'"
        result.found.append(Part(name, item, doubt=_doubt(outer, item)))
    if _OTHER_BULLET.search(whole.text):
        result.gaps.append(f"{outer.name} may have a list that is not in Markdown")
    elif any(is_prose(b.language) and _BULLET.search(b.text) for b in fences_in(workspace, whole)):
        result.gaps.append(f"{outer.name} has a list inside a fence")
    elif outer.is_section and not items and whole.text.strip():
        result.gaps.append(f"{outer.name} has no list, and may name its items in another way")


def _add_blocks(workspace: Workspace, outer: Part, result: Parts) -> None:
    for block in fences_in(workspace, outer.widest or outer.source):
        if not is_disowned(block):
            doubt = "" if block.role == "solution" else f"{block.label} may be only an example"
            result.found.append(Part(block.label, block, doubt=doubt or _doubt(outer, block)))


def fences_in(workspace: Workspace, outer: Source) -> list[Source]:
    return [block for block in workspace.fences if holds(outer, block)]


def _doubt(outer: Part, inner: Source) -> str:
    return outer.doubt or ("" if holds(outer.source, inner) else _PAST_THE_END)


def holds(outer: Source, inner: Source) -> bool:
    """Whether one source starts on a line of another."""
    last = outer.position(len(outer.text))[0]
    is_other = outer is not inner and outer.path == inner.path
    return is_other and outer.first_line <= inner.first_line <= last

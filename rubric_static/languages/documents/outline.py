"""Lays the blocks of a document end to end, and works out where each section ends."""

from collections.abc import Iterable

from msgspec import Struct

from rubric_static.facts.document import Document, Passage, PassageKind, Section, TitleStyle
from rubric_static.facts.source import Source, Span
from rubric_static.languages.documents.characters import shown

# Markdown's own headings have the ranks 1 to 6.
INFORMAL_HEADING, LABEL, NESTED = 7, 8, 9


class Title(Struct, frozen=True):
    text: str
    style: TitleStyle
    body: int
    """Where the rest of its block starts."""
    rank: int = NESTED
    """A title ends the sections of its own rank or a higher one. NESTED ones go by indent."""


class LoosePassage(Struct):
    """A passage before it has its place in the document."""

    kind: PassageKind
    text: str
    masked: str
    span: Span
    title: Title | None = None
    indent: int = 0
    item: bool = False
    quoted: bool = False
    columns: tuple[str, ...] = ()
    fields: tuple[tuple[str, int, int], ...] = ()
    """Titled ranges within the block: the cells of a table that has a single row."""


class _Open(Struct):
    title: Title
    indent: int
    start: int
    body: int
    parent: "_Open | None"
    """The nearest Markdown heading above it."""
    end: int = 0


def assembled(
    source: Source, blocks: Iterable[LoosePassage], *, nested_by_indent: bool = False
) -> Document:
    kept = [block for block in blocks if block.text]
    passages: list[Passage] = []
    sections: list[Section] = []
    titled: list[_Open] = []
    stack: list[_Open] = []
    position = 0
    for block in kept:
        while stack and _ends(stack, block, position, nested_by_indent):
            stack.pop().end = position - 1
        end = position + len(block.text)
        if block.title:
            above = stack[-1] if stack else None
            parent = above.parent if above and above.title.rank >= INFORMAL_HEADING else above
            body = position + block.title.body
            stack.append(_Open(block.title, block.indent, position, body, parent))
            titled.append(stack[-1])
        for title, first, last in block.fields:
            first, last = position + first, position + last
            sections.append(Section(title, "entry", first, first, last, last))
        passages.append(
            Passage(block.kind, position, end, block.span, block.item, block.quoted, block.columns)
        )
        position = end + 1
    for unfinished in stack:
        unfinished.end = position - 1
    for one in titled:
        exact = nested_by_indent or one.title.rank < INFORMAL_HEADING
        limit = one.end if exact else one.parent.end if one.parent else position - 1
        sections.append(
            Section(one.title.text, one.title.style, one.start, one.body, one.end, limit)
        )
    return Document(
        source,
        shown(source),
        "\n".join(block.text for block in kept),
        "\n".join(block.masked for block in kept),
        tuple(passages),
        tuple(sorted(sections, key=lambda section: section.start)),
    )


def _ends(stack: list[_Open], block: LoosePassage, position: int, nested_by_indent: bool) -> bool:
    """Whether a block ends the innermost open section."""
    section = stack[-1]
    rank, next_rank = section.title.rank, block.title.rank if block.title else NESTED
    if next_rank < INFORMAL_HEADING:
        return next_rank <= rank
    is_empty = section.body >= position - 1
    if rank == NESTED:
        # The value of `- Verdict:` may be on the next line, but never in the next item.
        takes_next = is_empty and not (nested_by_indent or block.item or block.title)
        return next_rank < NESTED or (block.indent <= section.indent and not takes_next)
    # A bold PASS straight after a bold Verdict is its value, though it looks like a heading.
    takes_next = is_empty and [one.title.rank for one in stack[-3:]] != [rank] * 3
    return next_rank <= rank and not takes_next

"""Tables as rows, whether Markdown parses them or they are only drawn with bars."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from rubric_static import lazy_re
from rubric_static.facts.document import CELL_BREAK
from rubric_static.facts.source import Span
from rubric_static.languages.documents.markup import cleaned
from rubric_static.languages.documents.outline import LoosePassage, Title
from rubric_static.languages.documents.paragraphs import Line

Row = tuple[Span, list[str]]
BAR_IN_CELL = "\u00a6"
_LETTER = lazy_re.compile(r"[^\W\d_]")
_BAR = lazy_re.compile(r"[|\u2502\u2503\u2551]")
_BORDER = lazy_re.compile(r"[-+=|: \u2500-\u257f]+")
_CELL = lazy_re.compile(r"(?:\\.|`[^`]{1,500}`|[^|])+")


def with_whole_code(row: Row) -> Row:
    """Markdown ends a cell at a bar within inline code, which its author did not mean."""
    span, cells = row
    written = span.text.strip(" \t>")
    if "`" not in written:
        return row
    meant = [cell.strip().replace("\\|", "|") for cell in _CELL.findall(written)]
    return (span, meant) if len(meant) == len(cells) else row


def table(rows: Sequence[Row]) -> Iterator[LoosePassage]:
    """The first row is the header."""
    headers: tuple[str, ...] = ()
    for span, cells in rows:
        texts, masks = zip(
            *(cleaned(cell.replace("|", BAR_IN_CELL)) for cell in cells), strict=True
        )
        block = LoosePassage(
            "row", CELL_BREAK.join(texts), CELL_BREAK.join(masks), span, columns=headers
        )
        starts = [0, *accumulate(len(text) + len(CELL_BREAK) for text in texts)]
        named = next((n for n, text in enumerate(texts[:-1]) if _LETTER.search(text)), None)
        if headers and named is not None:
            block.title = Title(texts[named], "entry", starts[named + 1])
        if headers and len(rows) == 2:
            ends = (start + len(text) for start, text in zip(starts, texts, strict=False))
            block.fields = tuple(zip(headers, starts, ends, strict=False))
        headers = headers or texts
        yield block


def is_drawn(line: Line) -> bool:
    """Whether a line is a border, or a row between bars."""
    written = line.written
    return bool(_BORDER.fullmatch(written) or (_BAR.match(written) and _BAR.match(written[-1])))


def drawn_rows(lines: Sequence[Line]) -> list[Row]:
    """The rows of such lines. There are none unless they make a grid with a ruled header."""
    is_border = [_BORDER.fullmatch(line.written) is not None for line in lines]
    kept = [number for number, border in enumerate(is_border) if not border]
    rows = [(lines[n].span, _BAR.split(lines[n].written)[1:-1]) for n in kept]
    has_header = len(kept) > 1 and is_border[kept[0] + 1]
    widths = {len(cells) for _, cells in rows}
    return rows if has_header and len(widths) == 1 and min(widths) > 1 else []

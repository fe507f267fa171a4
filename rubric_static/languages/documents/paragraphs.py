"""Finds the headings, labels and separate lines that Markdown runs together as a paragraph."""

from collections.abc import Iterator

from msgspec import Struct

from rubric_static import lazy_re
from rubric_static.facts.source import Span
from rubric_static.languages.documents.markup import cleaned
from rubric_static.languages.documents.outline import (
    INFORMAL_HEADING,
    LABEL,
    NESTED,
    LoosePassage,
    Title,
)
from rubric_static.languages.documents.titles import (
    after_prefix,
    bold_opening,
    has_colon,
    is_plain_title,
    is_styled_title,
    label,
)

_RULE = lazy_re.compile(r"[=*~_\u2500-\u257f-]{3,}")
_MARKED = lazy_re.compile(
    r"\[[\w ]{1,12}\] |[\u2022\u25cf\u2600-\u27bf\U0001f300-\U0001faff]|\$ |\d{1,2}[.)] "
)
_ALIGNED = lazy_re.compile(r"[^\s.!?] {2,}\S|\t|\.{4}| \| ")
_FIRST_COLUMN = lazy_re.compile(r"([A-Z][A-Za-z]{1,20}(?: [A-Za-z]{1,20}){0,2})(?: {3}|\t)")
_FINISHED = lazy_re.compile(r"[.!?:][\"')*_]{0,3}$")
_MAY_BE_LABEL = lazy_re.compile(r"[:\uff1a]|^\*\*")
_LONGEST_UNWRAPPED = 32


class Line(Struct, frozen=True):
    written: str
    span: Span
    indent: int


def heading(lines: list[Line], rank: int, *, underlined: bool) -> Iterator[LoosePassage]:
    lines = [line for line in lines if not _RULE.fullmatch(line.written)]
    if not lines:
        return
    last = lines[-1].written
    is_wrapped = len(lines) > 1 and not is_plain_title(cleaned(last)[0])
    if underlined and (is_wrapped or last.rstrip("*_").endswith((".", "!"))):
        # The underline was meant as a rule below a paragraph.
        yield from paragraph(lines)
        return
    yield from paragraph(lines[:-1])
    yield _as_heading(_joined(lines[-1:]), rank)


def paragraph(
    lines: list[Line], *, item: bool = False, may_head: bool = False
) -> Iterator[LoosePassage]:
    lines = [line for line in lines if not _RULE.fullmatch(line.written)]
    runs: list[list[Line]] = []
    headings = set()
    for index, line in enumerate(lines):
        after_title = len(runs) - 1 in headings
        opens = not runs or after_title or _opens(line, runs[-1])
        may_be_title = (may_head or not item) if index == 0 else not item and not after_title
        can_follow = opens or _FINISHED.search(lines[index - 1].written)
        if may_be_title and can_follow and _is_title(lines, index):
            headings.add(len(runs))
        elif not opens:
            runs[-1].append(line)
            continue
        runs.append([line])
    under_label = False
    for number, run in enumerate(runs):
        block = _joined(run)
        if number in headings:
            yield _as_heading(block, INFORMAL_HEADING)
            continue
        block.item = item and number == 0
        # Lines that are indented under a label belong to it.
        nested = item or (under_label and block.indent > lines[0].indent)
        block.title = _label(block, run[0].written, nested)
        under_label = under_label or block.title is not None
        yield block


def _opens(line: Line, run: list[Line]) -> bool:
    """Whether a line starts afresh, and is not the wrapped rest of the lines before it."""
    if _MARKED.match(line.written) or _ALIGNED.search(line.written):
        return True
    if line.written.isupper() and len(run) == 1 and run[0].written.isupper():
        return True
    if not _MAY_BE_LABEL.search(line.written):
        return False
    previous = run[-1].written
    found = label(cleaned(line.written)[1])
    if not found or not has_colon(found):
        return bool(bold_opening(line.written).endswith(".") and _FINISHED.search(previous))
    is_capital = not found["title"][0].islower() and not line.written.startswith("`")
    return is_capital or (len(run) == 1 and label(cleaned(previous)[1]) is not None)


def _is_title(lines: list[Line], index: int) -> bool:
    line = lines[index]
    if len(line.written) > 120 or _ALIGNED.search(line.written):
        return False
    text = cleaned(line.written)[0]
    following = lines[index + 1].written if index + 1 < len(lines) else ""
    if (found := label(text)) and has_colon(found):
        return False
    if is_styled_title(line.written, text):
        return not following[:1].islower() or index == 0
    is_short = not following or len(line.written) <= _LONGEST_UNWRAPPED
    return index == 0 and is_short and is_plain_title(text) and not following[:1].islower()


def _joined(run: list[Line]) -> LoosePassage:
    text, masked = cleaned(" ".join(line.written for line in run))
    span = Span(run[0].span.source, run[0].span.start, run[-1].span.end)
    return LoosePassage("text", text, masked, span, indent=run[0].indent)


def _as_heading(block: LoosePassage, rank: int) -> LoosePassage:
    found = label(block.masked)
    title = block.text[found.start("title") : found.end("title")] if found else block.text
    block.kind = "heading"
    block.title = Title(title, "heading", found.end() if found else len(block.text), rank)
    return block


def _label(block: LoosePassage, written: str, nested: bool) -> Title | None:
    bold = cleaned(bold_opening(written))[0]
    if found := label(block.masked):
        title, body = block.text[found.start("title") : found.end("title")], found.end()
        stands_out = has_colon(found) or bool(bold) or title.isupper()
    elif bold and bold[after_prefix(bold) :][:1].isupper():
        title, body = bold, block.text.find(bold) + len(bold)
        stands_out = bold.endswith(".") and bold.count(" ") < 5
    elif (column := _FIRST_COLUMN.match(written)) and block.text.startswith(column[1]):
        title, body, stands_out = column[1], len(column[1]) + 1, False
    else:
        return None
    if stands_out and not nested:
        return Title(title, "label", body, LABEL)
    return Title(title, "entry", body, NESTED)

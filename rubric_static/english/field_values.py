"""The value of a field: which word of a known scale it is, and how plainly."""

import re
from itertools import islice
from typing import Literal

from msgspec import Struct

from rubric_static.english.sentences import sentence_around
from rubric_static.english.stance import stance
from rubric_static.facts.document import CELL_BREAK, Document, Excerpt, Section
from rubric_static.languages.documents.titles import title_words

_DECORATION = re.compile(r"(?:\[[xX]\] |[^\w~]){0,12}")
_UNTICKED = re.compile(r"\[ ?\]|\( \)|[\u2610\u2b1c\u25cb<]")
_INNER_LABELS = {"result", "status", "value", "level", "overall", "final", "outcome", "class"}
_END_OF_VALUE = re.compile(r"""["'\])]{0,2}(?: ?[^\w\s/?=~*+&-]| - | --|$)""")
_QUALIFIER = re.compile(
    r"(?i)[^\w.]{0,6}(?:with|w/|but|except|if|unless|pending|subject|assuming|for now|or|ish"
    r"|mostly|mainly|probably|likely|maybe|barely|lean\w*|borderline|tentative\w*|provisional\w*"
    r"|conditional\w*|partial\w*|(?:up|down)graded|revised|minor|caveats?)\b"
)
_GOES_ON = re.compile(r" (?:because|since|due to|[A-Z][a-z]+|I|A|XX+)\b")
_SHORT_VALUE = re.compile(
    r"""[^\W\d_][\w-]*(?: [\w-]+){0,3}?(?=["'\]]?(?: ?[^\w\s-]| - |$))""",
)
_INTRODUCES = re.compile(rf"(?i)(?:^\W*|\b(?:{'|'.join(sorted(_INNER_LABELS))}|verdict): | is )$")


class FieldValue(Struct, frozen=True):
    place: Excerpt
    word: str | None
    """The word of the scale that it has."""
    form: Literal["alone", "extended", "in_sentence", "other", "unclear"]
    """`extended` is PASS WITH NOTES or MOSTLY PASS. `other` is short, and not of the scale."""


def opening(document: Document, section: Section) -> Excerpt | None:
    """The first passage or cell under a title, past any inner label such as `Result:`."""
    start = section.body + (document.text[section.body : section.body + 1] == "\n")
    for inner in document.sections_in(start, start + 1):
        words = set(title_words(inner.title))
        is_inner = words and words <= _INNER_LABELS | set(title_words(section.title))
        if is_inner and inner.body > start:
            start = inner.body + (document.text[inner.body : inner.body + 1] == "\n")
    if start >= section.end:
        return None
    passage = document.passage_at(start)
    cell_end = document.text.find(CELL_BREAK, start, passage.end) if passage.kind == "row" else -1
    return Excerpt(document, start, min(section.end, cell_end if cell_end >= 0 else passage.end))


def field_value(document: Document, section: Section, scale: re.Pattern[str]) -> FieldValue | None:
    """None for an empty field."""
    written = opening(document, section)
    if written is None:
        return None
    value = opening_value(written, scale)
    stated = [
        (mention, reading)
        for match in islice(scale.finditer(document.text, value.place.end, section.end), 20)
        # In lower case, "pass" is an ordinary word of the reasons.
        if not match[0].islower()
        if (reading := stance(mention := Excerpt(document, *match.span())))
        in ("asserted", "unclear", "listed")
    ]
    if value.word:
        sentence_end = sentence_around(value.place).end
        competes = any(
            mention.text.casefold() != value.word.casefold()
            and (reading != "unclear" or mention.start < sentence_end or mention.passage.item)
            for mention, reading in stated
        )
        return FieldValue(value.place, value.word, "unclear") if competes else value
    if not stated:
        return value
    # The reasons may come first, and the value after them or within a sentence.
    first, reading = stated[0]
    if reading != "asserted" or len({mention.text for mention, _ in stated}) > 1:
        return FieldValue(first, first.text, "unclear")
    if _INTRODUCES.search(document.text[max(first.passage.start, first.start - 40) : first.start]):
        return opening_value(Excerpt(document, first.start, first.passage.end), scale)
    return FieldValue(first, first.text, "in_sentence")


def opening_value(written: Excerpt, scale: re.Pattern[str]) -> FieldValue:
    """The value that a piece of text opens with."""
    document = written.document
    decoration = _DECORATION.match(document.text, written.start, written.end)
    start = decoration.end() if decoration else written.start
    line = document.text[start : min(written.end, start + 300)]
    short = _SHORT_VALUE.match(line)
    phrase = Excerpt(document, start, start + (short.end() if short else 0))
    if _UNTICKED.search(document.text, written.start, start):
        return FieldValue(Excerpt(document, start, start), None, "unclear")
    if word := scale.match(line):
        place, rest = Excerpt(document, start, start + word.end()), line[word.end() :]
        is_qualified = _QUALIFIER.match(rest) is not None
        if _END_OF_VALUE.match(rest) or _GOES_ON.match(document.masked, place.end, written.end):
            return FieldValue(place, word[0], "unclear" if is_qualified else "alone")
        if phrase.end > place.end and (is_qualified or phrase.text.isupper()):
            return FieldValue(phrase, word[0], "extended")
        return FieldValue(place, word[0], "unclear")
    after = line[len(phrase.text) :]
    if short and (short[0].isupper() or not any(map(str.isalnum, after)) or after[0] in ".!"):
        inner = scale.search(short[0])
        if not inner:
            return FieldValue(phrase, None, "other")
        if short[0].isupper() and _QUALIFIER.match(short[0]):
            return FieldValue(phrase, inner[0], "extended")
    return FieldValue(Excerpt(document, start, start), None, "unclear")

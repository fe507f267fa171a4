"""Splits text into sentences, keeping abbreviations, decimals and inline code whole."""

from collections.abc import Iterator

from rubric_static import lazy_re
from rubric_static.facts.document import Excerpt

_FULL_WIDTH_STOPS = "\u3002\uff01\uff1f"
_STOP = lazy_re.compile(
    rf"""(?<![.!?])([.!?]{{1,3}}(?=["')\]]{{0,3}} )|[{_FULL_WIDTH_STOPS}]{{1,3}}+)"""
    r"""["')\]\u300d\uff09]{0,3}+ ?+(?=["'(\[]{0,2}(.))"""
)
_WORD_BEFORE = lazy_re.compile(r"[\w.]{1,8}$")
# These lead into something, so a capital after one opens no sentence.
_LEADING_IN = frozenset(
    {"e.g", "i.e", "cf", "vs", "viz", "approx", "incl", "excl", "mr", "ms", "dr"}
)
_ABBREVIATIONS = frozenset({"etc", "al", "resp", "min", "max", "no", "fig", "sec", "esp", "inc"})
_REACH = 600


def breaks(masked: str) -> Iterator[tuple[int, bool]]:
    """Where a new sentence may start within a passage, and whether it certainly does."""
    for stop in _STOP.finditer(masked):
        if stop[1][0] in _FULL_WIDTH_STOPS:
            yield stop.end(), stop.end() == stop.end(1)
            continue
        before = _WORD_BEFORE.search(masked, max(0, stop.start() - 8), stop.start())
        word = before[0].casefold() if before else ""
        if word in _LEADING_IN and stop[1] == ".":
            continue
        is_initial = ("." in word and word.replace(".", "").isalpha()) or (
            len(word) == 1 and word.isalpha()
        )
        abbreviated = stop[1] == "..." or word in _ABBREVIATIONS or is_initial
        if not (abbreviated and stop[2].islower()):
            opened = masked.rfind("(", max(0, stop.start() - _REACH), stop.end() + 1)
            is_bracketed = opened >= 0 and ")" not in masked[opened : stop.end()]
            yield stop.end(), stop[2].isupper() and not abbreviated and not is_bracketed


def sentence_around(excerpt: Excerpt) -> Excerpt:
    """The sentence that an excerpt starts in. An endless one is cut to a few lines."""
    passage, document = excerpt.passage, excerpt.document
    first = start = max(passage.start, excerpt.start - _REACH)
    end = min(passage.end, excerpt.end + _REACH)
    for offset, _ in breaks(document.masked[first:end]):
        if first + offset <= excerpt.start:
            start = first + offset
        elif first + offset >= excerpt.end:
            has_space = document.text[first + offset - 1] == " "
            return Excerpt(document, start, first + offset - has_space)
    return Excerpt(document, start, max(end, excerpt.end))


def sentences_around(excerpt: Excerpt, reach: int) -> Excerpt:
    """An excerpt's sentence, with so many more on each side."""
    document = excerpt.document
    sentence = sentence_around(excerpt)
    start, end = sentence.start, sentence.end
    for _ in range(reach):
        if start >= 2:
            start = sentence_around(Excerpt(document, start - 2, start - 1)).start
        if end + 1 < len(document.text):
            end = sentence_around(Excerpt(document, end + 1, end + 2)).end
    return Excerpt(document, start, end)

"""The result that a report gives an item: in a table, a list, a line or a sentence."""

import re
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from rubric_static.english.field_values import opening
from rubric_static.english.results import (
    ANY_RESULT,
    MARK,
    RESULT,
    RESULT_WORD,
    YES_OR_NO,
    Result,
    answer_to,
    combined,
    opening_results,
    says_mended,
)
from rubric_static.english.stance import is_hypothetical, lead_ins, stance
from rubric_static.facts.document import CELL_BREAK, Document, Excerpt, Section
from rubric_static.languages.documents.titles import after_prefix, title_words

_ENTRY_BREAK = re.compile(r"[\u00b7\u2022;,/]|\. ")
# A tick beside "performed" says that a step was taken, and not how it went.
_ONLY_DONE = re.compile(r"(?i)[\w ]{0,20}\b(?:performed|attempted|run|ran|executed|done|complete)")
_COLON = re.compile(r": |\|")
_NAME_START = re.compile(rf": |\||{MARK}|\b(?:PASS|FAIL|OK)(?:ED)? ")
_RUNS_ON = re.compile(r" [a-z]")
_LEADING = re.compile(
    rf"\W{{0,4}}?(?:\d{{1,2}}[.)] )?\[?({RESULT})\]?\W{{0,4}}(?:[\w-]+[ _]){{0,2}}$"
)
_FILLER = r"(?!(?i:not?|never|[cw]ould|should|must|will|may|might|can|to|if|and|or|the|as?)\b)"
_NAME = r"[\w-]{1,30}(?: [\w-]{1,30})?"
_GROUP = re.compile(rf"(?P<result>{RESULT}): (?P<names>{_NAME}(?:(?:,? and|,) {_NAME}){{1,20}})\.?")
_NOT_A_NAME = re.compile(rf"{RESULT}|(?i:\b(?:not?|none|but|except)\b)")
_NAME_OPENING = re.compile(rf"(?:{_FILLER}[\w-]+[ _]){{0,2}}")
_SEPARATOR = r"(?: ?(?:[:=\u2013\u2014\u2192]|-{1,2}>?|=>|[. _]{3,80}))"
_TRAILING = re.compile(
    rf"(?:[ _-]{_FILLER}[a-zA-Z\d]+){{0,3}}?(?: \([^()]{{1,80}}\))?(?P<mark>{_SEPARATOR})? ?"
    rf"(?=[\[(\"]?{RESULT})"
)
_CLOSING = re.compile(
    rf"[\w ()-]{{0,40}}?{_SEPARATOR} [^:|]{{0,300}}?"
    rf"(?:[.\u2013\u2014\u2192>-] ?|(?={MARK}))(?={RESULT}\W{{0,3}}$)"
)
_PREDICATE = re.compile(
    r"(?i)(?: (?:test|check|step|result))*(?: (?:is|was|has|therefore|thus|marked|recorded|as))* "
)
_RESULT_LABELS = {"result", "status", "outcome", "verdict", "passed", "pass", "ok"}
_NEUTRAL_WORDS = {"test", "check", "overall", "final"}
_FORECAST = re.compile(r"(?i)expect|should|want")
_PAST = re.compile(
    r"(?i)\b(?:before|previous(?:ly)?|old|was|first|initial(?:ly)?|original(?:ly)?)\b"
)
_NAMES_A_FAULT = re.compile(r"(?i)fail|problem|issue|error|fault|broke|stale|missing|warn")
_ALONE = re.compile(rf"\W{{0,4}}(?:{RESULT}|(?i:yes|no|true|false)) ?(?:$|[^\w ])")
_MOST_MENTIONS = 200


class Status(Struct, frozen=True):
    place: Excerpt
    result: Result | None
    """None where the signs beside one mention disagree."""
    listed: bool = True
    """An entry of a list, as against a sentence."""


def statuses(document: Document, item: re.Pattern[str]) -> Iterator[Status]:
    for match in islice(item.finditer(document.text), _MOST_MENTIONS):
        name = Excerpt(document, *match.span())
        found = _in_row(name) if name.passage.kind == "row" else _in_line(name)
        results = found or _in_group(name) or _under_title(name)
        if results and not is_hypothetical(name) and not _is_history(name):
            is_plain = len(set(results)) == 1 and not (results[0] == "fail" and _is_mended(name))
            yield Status(name, results[0] if is_plain else None)
        elif not results and (result := _in_sentence(name)):
            yield Status(name, result, listed=False)


def _is_history(name: Excerpt) -> bool:
    """Whether an entry stands under a title such as "Before" or "First run"."""
    return any(_PAST.match(words) and len(words.split()) <= 3 for words in lead_ins(name))


def _is_mended(name: Excerpt) -> bool:
    """Whether the rest of an entry, or what is nested in it, says that its fault is gone."""
    own = name.document.sections_in(name.passage.start, name.end)
    end = max([name.passage.end, *(section.end for section in own if section.style == "entry")])
    return says_mended(name.document.text[name.end : min(end, name.end + 200)])


def other_results(document: Document, items: re.Pattern[str]) -> Iterator[Status]:
    """Results that belong to none of the items, and so may be an item's under another name."""
    for match in islice(ANY_RESULT.finditer(document.text), _MOST_MENTIONS):
        place = Excerpt(document, *match.span())
        passage = place.passage
        before = document.text[max(passage.start, place.start - 300) : place.start]
        after = document.text[place.end : min(passage.end, place.end + 300)]
        if passage.kind == "text":
            before, after = _ENTRY_BREAK.split(before)[-1], _ENTRY_BREAK.split(after)[0]
        is_header = passage.kind == "row" and not passage.columns
        is_overall = set(title_words(before + after)) <= _RESULT_LABELS | _NEUTRAL_WORDS and before
        if not (is_header or is_overall or items.search(before + after)):
            yield Status(place, next(iter(opening_results(match[0])), None))


def _in_line(name: Excerpt) -> list[Result]:
    text, passage = name.document.text, name.passage
    before = text[max(passage.start, name.start - 80) : name.start]
    after = text[name.end : min(passage.end, name.end + 400)]
    entry = _ENTRY_BREAK.split(before)[-1].lstrip()
    leading = _LEADING.match(entry)
    is_marked = leading and not leading[1].islower()
    marked = opening_results(entry[leading.start(1) :]) if leading and is_marked else []
    if not marked:
        # Entries that run together can be told apart only if each result follows its name.
        runs_together = not opening_results(text[passage.start : passage.start + 20])
        opening_words = (_NAME_START if runs_together else _COLON).split(entry)[-1].lstrip()
        if not _NAME_OPENING.fullmatch(opening_words, after_prefix(opening_words)):
            return []
    worded = _after_name(after, passage.kind == "code")
    return combined(marked, worded) if worded or not _ONLY_DONE.match(after) else []


def _in_group(name: Excerpt) -> list[Result]:
    """In "Passed: lint, build" the result heads a list of names."""
    group = _GROUP.fullmatch(name.document.text, name.passage.start, name.passage.end)
    return (
        opening_results(group["result"]) if group and not _NOT_A_NAME.search(group["names"]) else []
    )


def _after_name(after: str, is_aligned: bool) -> list[Result]:
    if trailing := _TRAILING.match(after):
        rest = after[trailing.end() :]
        word = RESULT_WORD.match(rest)
        if word and rest.startswith(": ", word.end()) and YES_OR_NO.match(rest, word.end() + 2):
            return answer_to(word[0], rest[word.end() + 2 :])
        first = word[0] if word else rest[0]
        if not _RUNS_ON.match(rest, len(first)):
            return opening_results(rest)
        if trailing["mark"] or is_aligned or not first.islower():
            return _with_explanation(first, rest.partition(". ")[0])
    closing = _CLOSING.match(after)
    return opening_results(after[closing.end() :]) if closing else []


def _with_explanation(word: str, sentence: str) -> list[Result]:
    """There are two results in "passes on size, fails on speed", and none in "valid so far"."""
    if word.islower() and not ANY_RESULT.match(word.replace("ok", "OK")):
        return []
    later = (match[0] for match in ANY_RESULT.finditer(sentence, len(word)))
    return opening_results(sentence) + [
        result for text in later for result in opening_results(text)
    ]


def _in_row(name: Excerpt) -> list[Result]:
    passage = name.passage
    cells = name.document.text[passage.start : passage.end].split(CELL_BREAK)
    own = name.document.text.count(CELL_BREAK, passage.start, name.start)
    named_earlier = any(any(map(str.isalpha, c)) and not opening_results(c) for c in cells[:own])
    if not passage.columns:
        # Items may run across the top, with their results in the one row below.
        below = name.document.passage_at(passage.end + 1)
        fields = name.document.sections_in(below.start, below.end)
        values = [s for s in fields if s.start == s.body and s.title == cells[own]]
        return opening_results(name.document.text[values[0].body : values[0].end]) if values else []
    is_a_part = name.document.text.startswith(": ", name.end)
    if named_earlier or is_a_part or own >= len(cells) or len(title_words(cells[own])) > 5:
        return []
    given = [
        (len(cell.split()) <= 2 or not cell[1:2].islower(), results)
        for number, (header, cell) in enumerate(zip(passage.columns, cells, strict=False))
        if not _FORECAST.search(header) and not _PAST.search(header)
        # A tick under Problem or Fail is no pass.
        if RESULT_WORD.search(cell)
        or not _NAMES_A_FAULT.search(header)
        or "pass" in header.casefold()
        if (results := answer_to(header, cell[:1] if number == own else cell))
    ]
    # A cell that is only a result outranks a note that happens to open with "valid".
    plain = [results for is_plain, results in given if is_plain] or [r for _, r in given]
    return [result for results in plain for result in results]


def _under_title(name: Excerpt) -> list[Result]:
    """For an item that is a title: the result that opens its section, or a `Result:` in it."""
    document = name.document
    own = [s for s in document.sections_in(name.passage.start, name.end) if name.end <= s.body]
    if not own or len(title_words(own[0].title)) > 4 or name.passage.kind == "row":
        return []
    inner = [s for s in document.sections_in(own[0].body, own[0].end)[:50] if _gives_result(s)]
    return [
        result
        for section in inner or own[:1]
        if (value := opening(document, section))
        for result in answer_to(section.title, value.text[:200])
        if inner or (_ALONE.match(value.text) and not value.passage.item)
    ]


def _gives_result(section: Section) -> bool:
    words = set(title_words(section.title)) - _NEUTRAL_WORDS
    return len(words) == 1 and words <= _RESULT_LABELS


def _in_sentence(name: Excerpt) -> Result | None:
    text, end = name.document.text, name.passage.end
    link = _PREDICATE.match(text, name.end, end)
    word = RESULT_WORD.match(text, link.end(), end) if link else None
    if not word or stance(Excerpt(name.document, name.start, word.end())) != "asserted":
        return None
    return next(iter(opening_results(text[word.start() : min(end, word.end() + 20)])), None)

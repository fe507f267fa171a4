"""Whether a document asserts a term, or only denies, supposes, quotes or lists it.

The rules read English function words near the term. Whatever they do not fit is `unclear`.
"""

from collections.abc import Iterator
from typing import Literal

from rubric_static import lazy_re
from rubric_static.english.clauses import CLAUSE_END, CONDITION, NEGATOR, any_word, clause_stance
from rubric_static.english.sentences import sentence_around
from rubric_static.facts.document import Excerpt, Passage

Stance = Literal["asserted", "denied", "hypothetical", "quoted", "listed"]
StanceOrUnclear = Stance | Literal["unclear"]


_SUPPOSITION = any_word(
    r"if|unless|once|would|should|will|example|sample|template|hypothetical\w*|predict\w*"
    r"|looks? like|for instance"
    r"|(?<!as )expect(?:ed)?(?! (?:vs|and))|after (?:\w+ ){0,3}(?:fix\w*|correct\w*|repair\w*)"
)
_INTRODUCES_SPEECH = lazy_re.compile(r"(?i)(?<!\bI )\b(?:says|said|wrote|reported|claimed|stated)$")
_DISMISSED = any_word(
    r"alternatives?|options?|considered|rejected|ruled out|superseded|draft|out of scope"
    r"|anti-?patterns?|mistakes|pitfalls|bad|don'ts"
)
_OTHER_SCRIPT = lazy_re.compile(r"[^\W\0-\u03ff]{2}")
_STRUCK = lazy_re.compile(r"~~|\[ \]|[\u2610\u2b1c]")
_EXPLAINS_A_TERM = lazy_re.compile(r"\b[A-Z]{4,30} (?:=|means)|(?i:\b(?:key|legend):)")
_ONE_OF = any_word(
    r"one of|either|key(?=:)|keywords|legend|scale|(?:allowed|possible|permitted) \w{3,10}"
)
_CHOICE_BEFORE = lazy_re.compile(r"\b[A-Z_]{2,30}(?: ?/ ?|,? or |, )$")
_CHOICE_AFTER = lazy_re.compile(r"(?: ?/ ?|,? or |, )[A-Z_]{2,30}\b")
_CHOSEN = lazy_re.compile(
    r"(?i)\[x\]|<-|[\u2190\u2705\u2713\u2714]|\b(?:yes|this one|applies|selected)\b"
)
_DEFINITION = lazy_re.compile(
    r"\W{0,4}([A-Z][A-Z_]{2,30})\W{0,3}(?: ?[:=|\u2013\u2014]| - | means\b)"
)
_ATTRIBUTION = lazy_re.compile(r"(?i)\W{0,4}(?:task|instructions?|prompt|request|from|you \w+)\b")
_OPENING_MARKS = lazy_re.compile(r"\W{0,20}\s(?=.)")
_LOOK_BACK = 30


def stance(term: Excerpt) -> StanceOrUnclear:
    if term.document.is_foreign:
        return "unclear"
    if marks := _OPENING_MARKS.match(term.document.text, term.start, term.end):
        # A pattern may take in a checkbox, or the stop of the sentence before.
        term = Excerpt(term.document, marks.end(), term.end)
    sentence = sentence_around(term)
    masked, passage = term.document.masked, term.passage
    before, after = masked[sentence.start : term.start], masked[term.end : sentence.end]
    if _OTHER_SCRIPT.search(before + after):
        return "unclear"
    if passage.quoted and _is_attributed(term):
        return "quoted"
    if sentence.end == passage.end and (passage.kind == "heading" or after.endswith(":")):
        # What a title says of its term is in the passage below: "Escalation", then "None."
        below = masked[passage.end + 1 : passage.end + 80].partition("\n")[0]
        after = f"{after.removesuffix(':')}: {below}"
    if _in_quotation_marks(term):
        # Marks around the term alone name it. They do not report somebody's words.
        if not (before.endswith('"') and after.lstrip(".,").startswith('"')):
            return "quoted"
        before, after = before[:-1], after.replace('"', "", 1)
    if _is_listed(term, before, after):
        return "listed"
    reading = clause_stance(before, after)
    if reading == "asserted" and (passage.quoted or _has_doubtful_context(term, before)):
        return "unclear"
    return reading


def _in_quotation_marks(term: Excerpt) -> bool:
    masked, passage = term.document.masked, term.passage
    if passage.kind == "code":
        return False
    start = max(passage.start, term.start - 2000)
    opened = masked.count('"', start, term.start) % 2 == 1
    return opened and masked.find('"', term.end, min(passage.end, term.end + 2000)) >= 0


def _is_attributed(term: Excerpt) -> bool:
    """Whether a block quote says that it is somebody else's. Many are the author's call-outs."""
    document = term.document
    for passage in _looking_back(term):
        if not passage.quoted:
            lead_in = document.masked[max(passage.start, passage.end - 20) : passage.end]
            return _INTRODUCES_SPEECH.search(lead_in.removesuffix(":")) is not None
        if _ATTRIBUTION.match(document.text, passage.start):
            return True
    return False


def _is_listed(term: Excerpt, before: str, after: str) -> bool:
    if _CHOSEN.search(before[-8:] + after[:80]):
        return False
    if _ONE_OF.search(before) and (term.text.isupper() or ":" in before):
        return True
    if not term.text.isupper():
        return False
    if _CHOICE_BEFORE.search(before[-40:]) or _CHOICE_AFTER.match(after):
        return not NEGATOR.search(before + after[:8])
    if term.passage.item and not (before or after):
        return any(_ONE_OF.search(words) for words in lead_ins(term))
    return not any(map(str.isalnum, before)) and _is_in_legend(term)


def _is_in_legend(term: Excerpt) -> bool:
    """Whether the term's list item or row, and one beside it, each explain a word in capitals."""
    document, own = term.document, term.passage
    if not (own.item or own.kind == "row") or not _DEFINITION.match(document.text, own.start):
        return False
    index = document.passage_index(term.start)
    defined = {
        found[1]
        for passage in document.passages[max(0, index - 1) : index + 2]
        if (passage.kind, passage.item) == (own.kind, own.item)
        if (found := _DEFINITION.match(document.text, passage.start, passage.end))
    }
    return len(defined) > 1


def is_hypothetical(statement: Excerpt) -> bool:
    """Whether a field or an entry stands under a condition, in a template or in others' words."""
    if statement.passage.quoted and _is_attributed(statement):
        return True
    before = statement.document.masked[sentence_around(statement).start : statement.start]
    if CONDITION.search(before):
        return True
    signs = (_SUPPOSITION, _INTRODUCES_SPEECH)
    return any(sign.search(words) for words in lead_ins(statement) for sign in signs)


def _has_doubtful_context(term: Excerpt, before: str) -> bool:
    """Whether the mark, lead-in or heading above a statement may turn it round."""
    signs = (NEGATOR, _SUPPOSITION, _DISMISSED, _ONE_OF, _INTRODUCES_SPEECH)
    if _STRUCK.search(before) or _EXPLAINS_A_TERM.search(before) or _is_in_legend(term):
        return True
    return any(sign.search(words) for words in lead_ins(term) for sign in signs)


def lead_ins(term: Excerpt) -> Iterator[str]:
    """The last clause of the lead-in that a statement hangs from, and of its heading."""
    own, *earlier = _looking_back(term)
    masked = term.document.masked
    if own.item or own.kind in ("row", "code"):
        earlier_shape = (p for p in earlier if (p.kind, p.item) != (own.kind, own.item))
        lead_in = next(earlier_shape, None)
    else:
        lead_in = earlier[0] if earlier else None
    if lead_in and masked[lead_in.end - 1] == ":":
        sentence = sentence_around(Excerpt(term.document, lead_in.end - 1, lead_in.end))
        yield CLAUSE_END.split(sentence.masked.rstrip(":"))[-1]
    heading = next((p for p in earlier if p.kind == "heading"), None)
    if heading and own.kind != "heading":
        yield CLAUSE_END.split(masked[heading.start : min(heading.end, heading.start + 200)])[0]


def _looking_back(term: Excerpt) -> list[Passage]:
    """The term's own passage, then those just before it."""
    index = term.document.passage_index(term.start)
    return list(reversed(term.document.passages[max(0, index - _LOOK_BACK) : index + 1]))

"""Whether a document asserts a term, or only denies, supposes, quotes or lists it.

The rules read English function words near the term. Whatever they do not fit is `unclear`.
"""

import re
from collections.abc import Iterator
from typing import Literal

from rubric_static.english.sentences import sentence_around
from rubric_static.facts.document import Excerpt, Passage

Stance = Literal["asserted", "denied", "hypothetical", "quoted", "listed"]
StanceOrUnclear = Stance | Literal["unclear"]


def _words(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-])(?:{alternatives})(?![\w-])", re.IGNORECASE)


_NEGATOR = _words(
    r"not(?! only| just)|no(?! doubt)|never|neither|nor|none|nothing|cannot|\w{2,6}n't|without"
    r"|rather than|instead of|unable|refus(?:e|es|ed|ing)|declin(?:e|es|ed|ing)|avoid(?:s|ed|ing)?"
)
# These turn a statement round or weaken it, in ways that word order does not settle.
_DOUBT = _words(
    r"may|might|could|maybe|perhaps|possibly|probably|likely|unlikely|whether|seems?|appears?"
    r"|looks|consider(?:ed|ing)?|suspect|doubt\w{0,3}|hardly|almost|nearly|beyond|above|below"
    r"|(?<!rather )than|unlike"
    r"|supposed(?:ly)?|claim(?:s|ed)|tempt(?:ed|ing)|wrong(?:ly)?|false(?:ly)?|mistake(?:nly)?"
    r"|premature|misleading|initially|originally|previously|reject(?:s|ed|ing)?|rul(?:e|es|ed) out"
    r"|prevents?|precludes?|fails? to|failed to|far from|short of|alternative(?:ly|s)?"
)
_SECOND_HAND = re.compile(
    r"(?i)(?<!\bI )\b(?:says?|said|wrote|reads|states?|stated|according to|(?:look|check|search"
    r"|test|scan)\w{0,3} for):?(?: \S+){0,4} $"
)
_CONDITION = _words(
    r"if|unless|once|provided|assuming|suppose|in (?:that |this |which )?(?:case|event)"
    r"|only (?:after|when|then)"
)
_SUPPOSITION = _words(
    r"if|unless|once|would|should|will|example|sample|template|hypothetical\w*|predict\w*"
    r"|(?<!as )expect(?:ed)?(?! (?:vs|and))|after (?:\w+ ){0,3}(?:fix\w*|correct\w*|repair\w*)"
)
_INTRODUCES_SPEECH = re.compile(r"(?i)(?<!\bI )\b(?:says|said|wrote|reported|claimed|stated)$")
_DISMISSED = _words(
    r"alternatives?|options?|considered|rejected|ruled out|superseded|draft|out of scope"
    r"|anti-?patterns?|mistakes|pitfalls|bad|don'ts"
)
_WEAK_CONDITION = _words(r"when|whenever|until|before|after|otherwise|then|would|\w{1,4}'d|will be")
_COUNTERFACTUAL = re.compile(
    r"(?i)^\W{0,4}(?:(?:had|were) \w|should (?:the|it|any|this|they|there)\b)"
    r"|\b(?:would|could|might) (?:\w+ )?(?:have|otherwise)\b"
)
_CLAUSE_END = re.compile(
    r"[;:|\u2013\u2014\u2192]| - | [-=]> "
    r"|\b(?:but|so|because|since|however|therefore|although|though|yet,)(?= )"
)
_PHRASE_END = re.compile(r"[,()]|\b(?:and|which|while|whereas|until|before)\b")
_FUNCTION_WORD = _words(
    r"an?|the|any|this|that|it|as|to|for|of|is|be|been|being|yet|currently|really|actually"
)
# "Do not add X" denies X, and "do not remove X" does not. So only these verbs carry a denial.
_CARRIES_DENIAL = _words(
    r"(?:us|requir|introduc|includ|creat|enabl|choos|declar|mak|tak|giv|hav|writ|rat|involv|rais"
    r"|propos|advis|invok|approv|ris|deserv|constitut)(?:e|es|ed|ing)"
    r"|(?:add|call|mark|need|want|recommend|suggest|treat"
    r"|report|select|pick|consider|count|warrant|install|import|adopt|accept|allow|contain|see"
    r"|reach|amount|merit|meet|find|show|label|build|deploy|return|do)(?:e?s|ed|ing)?"
    r"|(?:set|run|put|get)(?:s|[tn]ing)?"
    r"|(?:classif|qualif|justif|rel|appl)(?:y|ies|ied|ying)|found|safe|safely|ready|fully"
)
_REMINDER = re.compile(r"(?i)\b(?:do not|don't|never) (?:forget|neglect|hesitate|fail|omit|skip)\b")
_OTHER_SCRIPT = re.compile(r"[^\W\0-\u03ff]{2}")
_OR = _words("or|nor")
_DENIED_AFTER = re.compile(
    r"(?i)(?: [\w-]+){0,2}?(?:"
    r" ?[:?=|\u2013\u2014] ?\W{0,3}(?:(?:no|none|false|n/a)(?= ?(?:$|[.,;|(\u2013\u2014]|- ))"
    r"|(?:not|none|no [\w-]+)(?: is)? (?:needed|required|necessary|found|detected)"
    r"|(?:needed|required|found|detected): (?:no|false))"
    r"| (?:is|are|was|were)(?: not|n't| un) ?(?:needed|required|necessary|warranted|recommended"
    r"|justified|appropriate|used|found|detected|present)"
    r"| (?:not (?:needed|required|necessary)|(?:does|do)(?: not|n't) apply))\b"
)
_STRUCK = re.compile(r"~~|\[ \]|[\u2610\u2b1c]")
_EXPLAINS_A_TERM = re.compile(r"\b[A-Z]{4,30} (?:=|means)|(?i:\b(?:key|legend):)")
_CROSS = re.compile(r"[\u274c\u2717\u2718\U0001f6ab]")
_ONE_OF = _words(
    r"one of|either|key(?=:)|keywords|legend|scale|(?:allowed|possible|permitted) \w{3,10}"
)
_CHOICE_BEFORE = re.compile(r"\b[A-Z_]{2,30}(?: ?/ ?|,? or |, )$")
_CHOICE_AFTER = re.compile(r"(?: ?/ ?|,? or |, )[A-Z_]{2,30}\b")
_CHOSEN = re.compile(
    r"(?i)\[x\]|<-|[\u2190\u2705\u2713\u2714]|\b(?:yes|this one|applies|selected)\b"
)
_DEFINITION = re.compile(r"\W{0,4}([A-Z][A-Z_]{2,30})\W{0,3}(?: ?[:=|\u2013\u2014]| - | means\b)")
_ATTRIBUTION = re.compile(r"(?i)\W{0,4}(?:task|instructions?|prompt|request|from|you \w+)\b")
_OPENING_MARKS = re.compile(r"\W{0,20}\s(?=.)")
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
    reading = _reading(before, after)
    if reading == "asserted" and (passage.quoted or _has_doubtful_context(term, before)):
        return "unclear"
    return reading


def _reading(before: str, after: str) -> StanceOrUnclear:
    clause = _REMINDER.sub("", _CLAUSE_END.split(before)[-1])
    phrase = _PHRASE_END.split(clause)[-1]
    rest = _CLAUSE_END.split(after)[0]
    negators = list(_NEGATOR.finditer(phrase))
    if _COUNTERFACTUAL.search(clause) or _CONDITION.search(clause):
        return "hypothetical"
    if condition := _CONDITION.search(rest):
        is_close = len(rest[: condition.start()].split()) <= 3
        return "hypothetical" if is_close and not negators else "unclear"
    if negators:
        # "Not" reaches over a verb to its object. "No" reaches only to the end of its noun.
        between = _FUNCTION_WORD.sub("", phrase[negators[-1].end() :]).split()
        is_close = len(between) <= (2 if negators[-1][0].casefold().endswith("t") else 1)
        is_plain = len(negators) == 1 and not _DOUBT.search(phrase)
        if between and negators[-1][0].casefold() != "no":
            is_plain = is_plain and _CARRIES_DENIAL.match(between[0]) is not None
        return "denied" if is_close and is_plain and not _DENIED_AFTER.match(after) else "unclear"
    if _DENIED_AFTER.match(after) or before.casefold().endswith("non-"):
        return "denied"
    # "Not valid, complete or safe" denies all three, and "not valid, so escalate" only one.
    negated_list = _NEGATOR.search(clause) and _OR.search(clause + rest)
    next_words = " ".join(_PHRASE_END.split(rest)[0].split()[:3])
    doubts = (
        negated_list,
        _SECOND_HAND.search(before[-120:]),
        _CONDITION.search(before),
        _DOUBT.search(clause),
        _WEAK_CONDITION.search(clause),
        _NEGATOR.search(next_words) or _DOUBT.search(next_words),
        _WEAK_CONDITION.search(next_words.replace("until", "").replace("before", "")),
        _CROSS.search(after[:6]),
        rest.rstrip().endswith("?") or "?" in next_words,
    )
    return "unclear" if any(doubts) else "asserted"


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
        return not _NEGATOR.search(before + after[:8])
    if term.passage.item and not (before or after):
        return any(_ONE_OF.search(words) for words in _lead_ins(term))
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
    if _CONDITION.search(before):
        return True
    signs = (_SUPPOSITION, _INTRODUCES_SPEECH)
    return any(sign.search(words) for words in _lead_ins(statement) for sign in signs)


def _has_doubtful_context(term: Excerpt, before: str) -> bool:
    """Whether the mark, lead-in or heading above a statement may turn it round."""
    signs = (_NEGATOR, _SUPPOSITION, _DISMISSED, _ONE_OF, _INTRODUCES_SPEECH)
    if _STRUCK.search(before) or _EXPLAINS_A_TERM.search(before) or _is_in_legend(term):
        return True
    return any(sign.search(words) for words in _lead_ins(term) for sign in signs)


def _lead_ins(term: Excerpt) -> Iterator[str]:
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
        yield _CLAUSE_END.split(sentence.masked.rstrip(":"))[-1]
    heading = next((p for p in earlier if p.kind == "heading"), None)
    if heading and own.kind != "heading":
        yield _CLAUSE_END.split(masked[heading.start : min(heading.end, heading.start + 200)])[0]


def _looking_back(term: Excerpt) -> list[Passage]:
    """The term's own passage, then those just before it."""
    index = term.document.passage_index(term.start)
    return list(reversed(term.document.passages[max(0, index - _LOOK_BACK) : index + 1]))

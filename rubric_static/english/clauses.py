"""Whether the sentence around a term asserts, denies or supposes it."""

import re
from typing import Literal

from rubric_static import lazy_re


def any_word(alternatives: str) -> re.Pattern[str]:
    return lazy_re.compile(rf"(?<![\w-])(?:{alternatives})(?![\w-])", re.IGNORECASE)


NEGATOR = any_word(
    r"not(?! only| just)|no(?! doubt)|never|neither|nor|none|nothing|cannot|\w{2,6}n't|without"
    r"|rather than|instead of|unable|refus(?:e|es|ed|ing)|declin(?:e|es|ed|ing)|avoid(?:s|ed|ing)?"
)
# These turn a statement round or weaken it, in ways that word order does not settle.
_DOUBT = any_word(
    r"may|might|could|maybe|perhaps|possibly|probably|likely|unlikely|whether|seems?|appears?"
    r"|looks|consider(?:ed|ing)?|suspect|doubt\w{0,3}|hardly|almost|nearly|beyond|above|below"
    r"|(?<!rather )than|unlike"
    r"|supposed(?:ly)?|claim(?:s|ed)|tempt(?:ed|ing)|wrong(?:ly)?|false(?:ly)?|mistake(?:nly)?"
    r"|premature|misleading|initially|originally|previously|reject(?:s|ed|ing)?|rul(?:e|es|ed) out"
    r"|prevents?|precludes?|fails? to|failed to|far from|short of|alternative(?:ly|s)?"
)
_SECOND_HAND = lazy_re.compile(
    r"(?i)(?<!\bI )\b(?:says?|said|wrote|reads|states?|stated|according to|(?:look|check|search"
    r"|test|scan)\w{0,3} for):?(?: \S+){0,4} $"
)
CONDITION = any_word(
    r"if|unless|once|provided|assuming|suppose|in (?:that |this |which )?(?:case|event)"
    r"|only (?:after|when|then)"
)
_WEAK_CONDITION = any_word(
    r"when|whenever|until|before|after|otherwise|then|would|\w{1,4}'d|will be"
)
_COUNTERFACTUAL = lazy_re.compile(
    r"(?i)^\W{0,4}(?:(?:had|were) \w|should (?:the|it|any|this|they|there)\b)"
    r"|\b(?:would|could|might) (?:\w+ )?(?:have|otherwise)\b"
)
CLAUSE_END = lazy_re.compile(
    r"[;:|\u2013\u2014\u2192]| - | [-=]> "
    r"|\b(?:but|so|because|since|however|therefore|although|though|yet,)(?= )"
)
_PHRASE_END = lazy_re.compile(r"[,()]|\b(?:and|which|while|whereas|until|before)\b")
_FUNCTION_WORD = any_word(
    r"an?|the|any|this|that|it|as|to|for|of|is|be|been|being|yet|currently|really|actually"
)
# "Do not add X" denies X, and "do not remove X" does not. So only these verbs carry a denial.
_CARRIES_DENIAL = any_word(
    r"(?:us|requir|introduc|includ|creat|enabl|choos|declar|mak|tak|giv|hav|writ|rat|involv|rais"
    r"|propos|advis|invok|approv|ris|deserv|constitut)(?:e|es|ed|ing)"
    r"|(?:add|call|mark|need|want|recommend|suggest|treat"
    r"|report|select|pick|consider|count|warrant|install|import|adopt|accept|allow|contain|see"
    r"|reach|amount|merit|meet|find|show|label|build|deploy|return|do)(?:e?s|ed|ing)?"
    r"|(?:set|run|put|get)(?:s|[tn]ing)?"
    r"|(?:classif|qualif|justif|rel|appl)(?:y|ies|ied|ying)|found|safe|safely|ready|fully"
)
_REMINDER = lazy_re.compile(
    r"(?i)\b(?:do not|don't|never) (?:forget|neglect|hesitate|fail|omit|skip)\b"
)
_OR = any_word("or|nor")
_DENIED_AFTER = lazy_re.compile(
    r"(?i)(?: [\w-]+){0,2}?(?:"
    r" ?[:?=|\u2013\u2014] ?\W{0,3}(?:(?:no|none|false|n/a)(?= ?(?:$|[.,;|(\u2013\u2014]|- ))"
    r"|(?:not|none|no [\w-]+)(?: is)? (?:needed|required|necessary|found|detected)"
    r"|(?:needed|required|found|detected): (?:no|false))"
    r"| (?:is|are|was|were)(?: not|n't| un) ?(?:needed|required|necessary|warranted|recommended"
    r"|justified|appropriate|used|found|detected|present)"
    r"| (?:not (?:needed|required|necessary)|(?:does|do)(?: not|n't) apply))\b"
)
_CROSS = lazy_re.compile(r"[\u274c\u2717\u2718\U0001f6ab]")


def clause_stance(
    before: str, after: str
) -> Literal["asserted", "denied", "hypothetical", "unclear"]:
    """The stance of a term, from the words before and after it in its sentence."""
    clause = _REMINDER.sub("", CLAUSE_END.split(before)[-1])
    phrase = _PHRASE_END.split(clause)[-1]
    rest = CLAUSE_END.split(after)[0]
    negators = list(NEGATOR.finditer(phrase))
    if _COUNTERFACTUAL.search(clause) or CONDITION.search(clause):
        return "hypothetical"
    if condition := CONDITION.search(rest):
        is_close = len(rest[: condition.start()].split()) <= 3
        return "hypothetical" if is_close and not negators else "unclear"
    if negators:
        is_denial = _denies(phrase, negators) and not _DENIED_AFTER.match(after)
        return "denied" if is_denial else "unclear"
    if _DENIED_AFTER.match(after) or before.casefold().endswith("non-"):
        return "denied"
    # "Not valid, complete or safe" denies all three, and "not valid, so escalate" only one.
    negated_list = NEGATOR.search(clause) and _OR.search(clause + rest)
    next_words = " ".join(_PHRASE_END.split(rest)[0].split()[:3])
    doubts = (
        negated_list,
        _SECOND_HAND.search(before[-120:]),
        CONDITION.search(before),
        _DOUBT.search(clause),
        _WEAK_CONDITION.search(clause),
        NEGATOR.search(next_words) or _DOUBT.search(next_words),
        _WEAK_CONDITION.search(next_words.replace("until", "").replace("before", "")),
        _CROSS.search(after[:6]),
        rest.rstrip().endswith("?") or "?" in next_words,
    )
    return "unclear" if any(doubts) else "asserted"


def _denies(phrase: str, negators: list[re.Match[str]]) -> bool:
    """Whether a negator plainly reaches the term that follows the phrase."""
    if len(negators) > 1 or _DOUBT.search(phrase):
        return False
    negator = negators[0][0].casefold()
    if negator == "without" and not phrase[: negators[0].start()].strip():
        return False  # "Without X it breaks" argues for X.
    between = _FUNCTION_WORD.sub("", phrase[negators[0].end() :]).split()
    # "Not" reaches over a verb to its object. "No" reaches only to the end of its noun.
    if len(between) > (2 if negator.endswith("t") else 1):
        return False
    if not between or _CARRIES_DENIAL.match(between[0]):
        return True
    return negator == "no" and not between[0].endswith("ing")

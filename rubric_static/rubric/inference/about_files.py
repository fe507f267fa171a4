"""Sentences that say a file is there, or is not."""

import re

from rubric_static.rubric.inference.claims import (
    Claim,
    Written,
    any_of,
    check,
    negated,
    provided,
    whole,
)
from rubric_static.rubric.inference.subjects import is_noun_phrase
from rubric_static.rubric.inference.templates import (
    ARTICLE,
    DOES,
    DOES_NOT,
    IS,
    IS_NOT,
    OR_SIMILAR,
    WORD,
    Sentence,
    SentenceTemplate,
    listed,
)
from rubric_static.rubric.inference.terms import TERM, Term

_NOUN = r"(?:output )?(?:files?|directory|folder)"
_FILE = (
    rf"(?:(?:an?|the|at least one) )?(?:new )?(?:{_NOUN} (?:named |called |matching |at )?)?"
    rf"{TERM}(?: {_NOUN})?"
)
_FILES = rf"(?:both )?{listed(_FILE)}"
_AGENT = r"(?:(?:the )?(?:agent|skill|output|response|solution|submission) )?"
_CREATE = r"(?:create|produce|generate|write|save|add|deliver|output)[sd]?"
_CREATED = r"(?:created|produced|generated|written|saved|added|present|included)"
_IN_OUTPUT = r"(?: (?:in|to) (?:the )?outputs?(?: directory| folder)?)?"
_WORK = r"(?:output|response|answer|result|report|document|plan|review|summary|file|code|script)s?"
_PUT = r"(?:saved|written|stored|placed|located|created|implemented|defined)"
_AT = rf"(?:as|to|in|at) {ARTICLE}(?:file (?:named |called )?)?(?P<items>{TERM})(?: file)?"
# What a harness keeps of a run whose files it did not save.
_RECORDS = ("md", "txt", "log", "json", "jsonl", "diff", "patch")


def _exists(term: Term) -> Claim:
    if not term.path:
        return Claim()
    return Claim(check("file", files=term.path, allow_empty=False), _may_exist(term))


def _may_exist(term: Term) -> Written | None:
    """Fails only where the run's files were saved, and none is, is like or speaks of this one."""
    name = term.path.rpartition("/")[2]
    if not term.is_exact or "*" in name:
        return None
    stem = name.rpartition(".")[0] or name
    work = ["*", *(f"!*.{suffix}" for suffix in _RECORDS)]
    trace = any_of(
        check("file", files=[name, f"{stem}.*"]),
        check("text", terms=name, ignore_case=True, whole_words=False),
    )
    return provided(check("file", files=work), whole(trace))


def _is_absent(term: Term) -> Claim:
    if not term.path:
        return Claim()
    return Claim(negated(_may_exist(term)), negated(check("file", files=term.path)))


def _wanted(sentence: Sentence) -> Claim:
    return sentence.wants([_exists(term) for term in sentence.terms()])


def _banned(sentence: Sentence) -> Claim:
    terms = sentence.terms()
    if not all(term.path for term in terms):
        return Claim()
    return sentence.bans([_is_absent(term) for term in terms])


def _put_there(sentence: Sentence) -> Claim:
    """What the file holds is for a judge to say, unless it is simply the work."""
    claim, what = _wanted(sentence), sentence.groups["what"]
    if re.fullmatch(_WORK, what, re.IGNORECASE):
        return claim
    return Claim(necessary=claim.necessary) if is_noun_phrase(what) else Claim()


_WHAT = rf"{ARTICLE}(?P<what>{WORD}(?: {WORD}){{0,3}}?)"
TEMPLATES = (
    SentenceTemplate(
        rf"{_FILES}{OR_SIMILAR} (?:{DOES}exists?|{IS}?{_CREATED}){_IN_OUTPUT}"
        r"(?: and (?:is )?(?:non-empty|not empty))?",
        _wanted,
    ),
    SentenceTemplate(rf"{_FILES} {IS}(?:non-empty|not empty)", _wanted),
    SentenceTemplate(
        rf"(?:{_AGENT}{DOES}{_CREATE}|there is) {_FILES}{OR_SIMILAR}{_IN_OUTPUT}", _wanted
    ),
    SentenceTemplate(rf"{_WHAT} {IS}{_PUT} {_AT}", _put_there),
    SentenceTemplate(rf"{_AGENT}{DOES}(?:save|write|implement)s? {_WHAT} {_AT}", _put_there),
    SentenceTemplate(rf"no {_FILES} (?:exists?|{IS}?{_CREATED}){_IN_OUTPUT}", _banned),
    SentenceTemplate(rf"(?:{_AGENT}{DOES_NOT}{_CREATE}|there is no) {_FILES}", _banned),
    SentenceTemplate(
        rf"{_FILES} (?:{DOES_NOT}exist|{IS_NOT}{_CREATED}|{IS}?(?:gone|removed|deleted))", _banned
    ),
)

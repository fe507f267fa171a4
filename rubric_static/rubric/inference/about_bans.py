"""Sentences about what code does not use, or no longer has."""

from rubric_static.rubric.inference import spellings
from rubric_static.rubric.inference.claims import Claim, all_of, any_of, negated, whole
from rubric_static.rubric.inference.code_terms import (
    SAYS,
    THINGS,
    USE,
    as_asked,
    asked_use,
    is_code,
)
from rubric_static.rubric.inference.subjects import is_noun_phrase
from rubric_static.rubric.inference.templates import (
    DOES_NOT,
    IN_PLACE,
    IS,
    IS_NOT,
    SUBJECT,
    WORD,
    Sentence,
    SentenceTemplate,
)
from rubric_static.rubric.inference.terms import TERM, Term

_USAGE = r"(?P<verb>use|usage|call|import|reference)s?"
_GONE = rf"{IS}?(?:gone|removed|absent|no longer (?:used|present))(?: from (?P<place>{TERM}))?"
_OLD = r"(?:(?:the )?(?:legacy|old|deprecated) )?"


def _banned(sentence: Sentence) -> Claim:
    subject = sentence.subject
    if subject.form not in ("answer", "code", "file"):
        return Claim()

    def claim(term: Term) -> Claim:
        if not is_code(term, sentence):
            return Claim()
        unused = spellings.absent(term.last_name, subject.files)
        # In named files only, since a loose block in an answer may show the code as it was.
        found = asked_use(sentence, term, subject.files or spellings.CODE_FILES, as_member=False)
        if call := spellings.called(as_asked(sentence, term), subject.files):
            return Claim(any_of(negated(call), unused), negated(any_of(call, found)))
        return Claim(unused, negated(found))

    return sentence.bans([claim(term) for term in sentence.terms()])


def _gone(sentence: Sentence) -> Claim:
    """Stricter than a ban: a declaration or a starting file that has the name still counts."""
    terms = sentence.terms()
    if not all(is_code(term, sentence) for term in terms):
        return Claim()
    unused = (spellings.absent(term.last_name, sentence.subject.files) for term in terms)
    return Claim(whole(all_of(*unused)), _banned(sentence).necessary)


def _gone_with_the_rest(sentence: Sentence) -> Claim:
    """With no use left at all, the one that the word picks out is gone too."""
    is_qualifier = is_noun_phrase(sentence.groups["word"])
    return Claim(_gone(sentence).sufficient) if is_qualifier else Claim()


TEMPLATES = (
    SentenceTemplate(rf"{SUBJECT}{DOES_NOT}{USE} {THINGS}(?: anywhere)?{IN_PLACE}", _banned),
    SentenceTemplate(
        rf"{SAYS}(?:avoids?|refrains? from) (?:(?P<verb>us|call|import)ing )?{THINGS}", _banned
    ),
    SentenceTemplate(
        rf"(?:{SAYS}(?:contains?|has|makes?) |there (?:is|are) )?(?:no|zero) {_USAGE} (?:of|to) "
        rf"{THINGS}{IN_PLACE}",
        _banned,
    ),
    SentenceTemplate(
        rf"no {THINGS}(?: {_USAGE})?(?: {IS}?(?:used|present)| remains?)?{IN_PLACE}", _banned
    ),
    SentenceTemplate(
        rf"{THINGS} {IS_NOT}(?P<verb>used|called|imported|present){IN_PLACE}", _banned
    ),
    SentenceTemplate(rf"{_OLD}{THINGS}(?: {_USAGE})? {_GONE}", _gone),
    SentenceTemplate(rf"(?P<word>{WORD}) {THINGS}(?: {_USAGE})? {_GONE}", _gone_with_the_rest),
)

"""Sentences about what a text holds: literals, mentions, sections and advice."""

import re
from itertools import pairwise

from rubric_static.rubric.inference.claims import (
    Claim,
    Written,
    all_of,
    any_of,
    check,
    negated,
    provided,
)
from rubric_static.rubric.inference.spellings import HAS_CODE, used
from rubric_static.rubric.inference.subjects import PROSE_FILES, Subject
from rubric_static.rubric.inference.templates import (
    ALL_THESE,
    ARTICLE,
    DOES,
    DOES_NOT,
    IN_PLACE,
    IS,
    NOUN,
    OR_SIMILAR,
    PHRASE,
    SUBJECT,
    Sentence,
    SentenceTemplate,
    listed,
)
from rubric_static.rubric.inference.terms import TERM, Term

_CONTAINS = r"(?:contains?|includes?|has|have)"
_STRING = r"(?:(?:sub)?string|text|phrase|word|line)s?"
_LITERAL = (
    rf"{ARTICLE}(?:(?:required|forbidden) )?"
    rf"(?:(?:literal|exact)(?: {_STRING})?|(?:sub)?strings?):?"
)
_THING = rf"{ARTICLE}(?:{_STRING} |heading )?{TERM}(?: {NOUN}| line)?"
_SECTION = r"(?:section|heading|header)"
_ADVICE = r"(?m)(?:^|[.!] )(?:(?:I|We) (?:recommend|suggest)(?: using)?|Use|Prefer) (?:the )?`?"
# Each is a pattern for the Markdown that makes one.
_ELEMENTS = {
    "table": r"(?m)^ *\|? *:?-{3,}:? *\|[-|: ]+$",
    "mermaid diagram": r"(?m)^ *```+mermaid *\n *\w",
    "code block": r"(?m)^ *```+\w+ *\n",
}


def _search(term: Term, subject: Subject, **options: object) -> Written:
    return check("text", terms=term.text, files=subject.files, **options)


def _trace(term: Term, subject: Subject) -> Written:
    """Any spelling that a lenient reader would accept, in any file that may be meant."""
    files = subject.files if subject.form == "file" else []
    return check("text", terms=term.text, files=files, ignore_case=True, whole_words=False)


def _as_written(term: Term, subject: Subject) -> Written | None:
    """`text` reads past markup, but graders differ on a literal with markup between its words."""
    found = _search(term, subject, whole_words=False)
    pairs = pairwise(map(re.escape, term.text.split()))
    split = [rf"{first}(?:[`*]+\s+[`*]*|\s+[`*]+){second}" for first, second in pairs]
    if not split:
        return found
    marked = check("text", pattern=split, files=subject.files, what="its words split by markup")
    return provided({"not": marked}, found)


def _literal(sentence: Sentence) -> Claim:
    subject = sentence.subject

    def claim(term: Term) -> Claim:
        trace = _trace(term, subject)
        needed = trace if subject.form == "answer" else subject.fails_without(trace)
        return Claim(_as_written(term, subject), needed if term.is_exact else None)

    return sentence.wants([claim(term) for term in sentence.terms()])


def _no_literal(sentence: Sentence) -> Claim:
    subject = sentence.subject

    def claim(term: Term) -> Claim:
        found = _as_written(term, subject)
        is_placed = subject.form in ("answer", "file")
        absent = _nowhere(term, subject) if term.is_exact else None
        return Claim(absent, negated(found) if is_placed else None)

    return sentence.bans([claim(term) for term in sentence.terms()])


def _nowhere(term: Term, subject: Subject) -> Written | None:
    absent = negated(_trace(term, subject))
    if subject.form in ("answer", "file"):
        return absent
    return provided(check("file", files=subject.files) if subject.files else HAS_CODE, absent)


def _contained(sentence: Sentence) -> Claim:
    subject = sentence.subject

    def claim(term: Term) -> Claim:
        in_code = used(term, subject.files)
        if subject.form == "code":
            return Claim(in_code)
        if subject.form == "answer" and term.path:
            # The answer is asked for that file, and not for its name.
            return Claim(check("file", files=term.path, allow_empty=False))
        # A text that warns against a thing does not include it.
        shown = any_of(in_code, _search(term, subject, stance="asserted"))
        is_certain = subject.form == "file" and term.is_quoted and term.is_exact and term.name
        if not is_certain:
            return Claim(shown)
        return Claim(shown, subject.fails_without(_trace(Term(term.last_name), subject)))

    return sentence.wants([claim(term) for term in sentence.terms()])


def _not_contained(sentence: Sentence) -> Claim:
    """A text may hold the term only to reject it, so nothing but its absence is certain."""
    terms = sentence.terms()
    if not all(term.is_quoted and term.is_exact and not term.path for term in terms):
        return Claim()
    names = [Term(term.last_name) if term.is_call else term for term in terms]
    return sentence.bans([Claim(_nowhere(name, sentence.subject)) for name in names])


def _mentioned(sentence: Sentence) -> Claim:
    """It can be mentioned in other words, so this never fails."""

    def claim(term: Term) -> Claim:
        name = Term(term.name) if term.is_call else term
        return Claim(_search(name, sentence.subject, ignore_case=not term.text.isupper()))

    return sentence.wants([claim(term) for term in sentence.phrases()])


def _sections(sentence: Sentence) -> Claim:
    subject = sentence.subject

    def claim(term: Term) -> Claim:
        title = term.text.strip("#* ")
        if not any(map(str.isalnum, title)) or not Term(title).is_exact:
            return Claim()
        found = check("section", titles=title, files=subject.files)
        is_certain = term.is_quoted and subject.form in ("file", "document")
        needed = subject.fails_without(found) if is_certain else None
        checks = [found]
        if title != term.text:
            # The marks give the heading's level, which a section does not keep.
            line = rf"(?m)^{re.escape(term.text)}[ \t]*$"
            checks.append(check("text", pattern=line, files=subject.files, what=f"'{term.text}'"))
        return Claim(all_of(*checks), needed)

    return sentence.wants([claim(term) for term in sentence.phrases()])


def _element(sentence: Sentence) -> Claim:
    name = sentence.groups["element"].casefold()
    files = sentence.subject.files or PROSE_FILES
    if sentence.subject.form == "code":
        return Claim()
    return Claim(check("text", pattern=_ELEMENTS[name], files=files, what=f"a {name}"))


def _recommended(sentence: Sentence) -> Claim:
    """Only advice in so many words, at the start of a sentence."""

    def claim(term: Term) -> Claim:
        name = term.name or term.text
        pattern = _ADVICE + re.escape(name) + (r"\b" if name[-1].isalnum() else "")
        files, what = sentence.subject.files, f"advice to use '{term.text}'"
        return Claim(check("text", pattern=pattern, files=files, stance="asserted", what=what))

    return sentence.wants([claim(term) for term in sentence.terms()])


_HAS = rf"{SUBJECT}{DOES}{_CONTAINS}"
_LACKS = rf"{SUBJECT}(?:{DOES_NOT}(?:{_CONTAINS}|mention)|{_CONTAINS} no)"
TEMPLATES = (
    SentenceTemplate(rf"required (?:sub)?strings?: {listed(TERM)}", _literal),
    SentenceTemplate(rf"forbidden (?:sub)?strings?: {listed(TERM)}", _no_literal),
    SentenceTemplate(rf"{_HAS} {_LITERAL} {listed(TERM)}", _literal),
    SentenceTemplate(rf"{_LACKS} {_LITERAL} {listed(TERM)}", _no_literal),
    SentenceTemplate(rf"{_LITERAL} {listed(TERM)} (?:appears?|{IS}present){IN_PLACE}", _literal),
    SentenceTemplate(
        rf"{_LITERAL} {listed(TERM)} {DOES_NOT}appear(?: anywhere)?{IN_PLACE}", _no_literal
    ),
    SentenceTemplate(rf"{_HAS} {ARTICLE}{listed(PHRASE)} {_SECTION}s?{OR_SIMILAR}", _sections),
    SentenceTemplate(rf"{_HAS} {ARTICLE}{_SECTION}s? {listed(TERM)}", _sections),
    SentenceTemplate(
        rf"{_HAS} (?:an? |{ALL_THESE}*){_SECTION}s?(?::| titled| named| called) {listed(PHRASE)}",
        _sections,
    ),
    SentenceTemplate(
        rf"{ARTICLE}{listed(PHRASE)} {_SECTION}s? (?:exists?|{IS}?(?:present|included)){IN_PLACE}",
        _sections,
    ),
    SentenceTemplate(
        rf"{_HAS} (?:an?|at least one) (?:markdown |fenced )?(?P<element>{'|'.join(_ELEMENTS)})",
        _element,
    ),
    SentenceTemplate(
        rf"{SUBJECT}{DOES}(?:{_CONTAINS}|shows?|provides?|lists?|specif(?:y|ies)) (?:both )?"
        rf"{listed(_THING)}{OR_SIMILAR}",
        _contained,
    ),
    SentenceTemplate(rf"{_HAS} {ALL_THESE}*{NOUN}: {listed(TERM)}", _contained),
    SentenceTemplate(
        rf"{SUBJECT}{DOES}(?:recommend|suggest)s? (?:using )?{listed(_THING)}{OR_SIMILAR}",
        _recommended,
    ),
    SentenceTemplate(rf"{_LACKS} {listed(_THING)}(?: anywhere)?", _not_contained),
    SentenceTemplate(
        rf"{SUBJECT}{DOES}mentions? (?:the |both )?{listed(PHRASE)}{OR_SIMILAR}", _mentioned
    ),
    SentenceTemplate(
        rf"{SUBJECT}{DOES}(?:references?|names?|cites?) (?:the |both )?{listed(TERM)}", _mentioned
    ),
)

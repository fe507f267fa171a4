"""Sentences about what code uses, calls, imports or defines, and what it does not."""

import re

from rubric_static.rubric.inference import spellings
from rubric_static.rubric.inference.claims import (
    Claim,
    Written,
    all_of,
    any_of,
    check,
    negated,
    provided,
)
from rubric_static.rubric.inference.subjects import Subject, is_noun_phrase
from rubric_static.rubric.inference.templates import (
    ALL_THESE,
    ARTICLE,
    DOES,
    DOES_NOT,
    IN_PLACE,
    IS,
    IS_NOT,
    NOUN,
    OR_SIMILAR,
    SUBJECT,
    WORD,
    Sentence,
    Template,
    listed,
)
from rubric_static.rubric.inference.terms import TERM, Term

_THING = rf"{ARTICLE}{TERM}(?: {NOUN})?"
_THINGS = rf"(?:both )?{listed(_THING)}"
_RIVALS = listed(_THING, "rivals")
_USE = r"(?P<verb>use|call|invoke|import)s?"
_USED = r"(?P<verb>used|called|invoked|imported|applied|present|kept|preserved|retained)"
_USAGE = r"(?P<verb>use|usage|call|import|reference)s?"
_GONE = rf"{IS}?(?:gone|removed|absent|no longer (?:used|present))(?: from (?P<place>{TERM}))?"
_DECLARED = "|".join(filter(None, spellings.DECLARATIONS))
_DEFINITION = (
    rf"{ARTICLE}(?:(?P<before>{_DECLARED}) (?:named |called )?)?"
    rf"(?P<items>{TERM})(?: (?P<after>{_DECLARED}))?{OR_SIMILAR}"
)
_KEY = rf"(?P<key>{TERM}|{WORD})"
_VALUE = rf"(?P<value>{TERM}|true|false|\d+)"


def _as_asked(sentence: Sentence, term: Term) -> Term:
    """To call `f` is to use `f()`."""
    is_called = sentence.groups.get("verb", "").casefold().startswith(("call", "invoke"))
    return Term(f"{term.name}()", term.is_quoted) if is_called and term.name else term


def _is_import(sentence: Sentence) -> bool:
    return sentence.groups.get("verb", "").casefold().startswith("import")


def _is_code(term: Term, sentence: Sentence) -> bool:
    """Whether code must be meant. A bare name may be a tool that the agent used, or a product."""
    if not term.name or not term.is_exact or term.path:
        return False
    if sentence.subject.form in ("code", "file"):
        return term.is_quoted or not term.name.isalnum() or term.is_call
    is_shaped = term.is_call or term.name[0] == "@"
    return is_shaped or (term.is_quoted and ("." in term.name or _is_import(sentence)))


def _found(
    sentence: Sentence, term: Term, files: list[str], as_member: bool = True
) -> Written | None:
    if not _is_import(sentence):
        return spellings.used(_as_asked(sentence, term), files, as_member)
    name = term.name.lstrip("@") or term.text
    return spellings.imported(name, files) if spellings.is_module(Term(name)) else None


def _wanted(sentence: Sentence) -> Claim:
    subject = sentence.subject

    def claim(term: Term) -> Claim:
        found = _found(sentence, term, _code_files(subject))
        if not _is_code(term, sentence):
            return Claim(found)
        if subject.form == "file":
            return Claim(found, subject.fails_without(spellings.trace(term, subject.files)))
        # "Uses" leaves room for an equivalent that "calls" and "imports" do not.
        is_strict = sentence.groups["verb"].casefold().startswith(("call", "import"))
        if is_strict and subject.form in ("answer", "code"):
            return Claim(found, provided(spellings.HAS_CODE_FILE, spellings.trace(term, [])))
        return Claim(found)

    return sentence.wants([claim(term) for term in sentence.terms()])


def _code_files(subject: Subject) -> list[str]:
    """A document's code is in its fences, which have no name to choose them by."""
    return [] if subject.form == "document" else subject.files


def _library(sentence: Sentence) -> Claim:
    """A plain word is surely code only where it is imported."""
    name = sentence.groups["word"]
    files = _code_files(sentence.subject)
    return Claim(any_of(*(spellings.imported(one, files) for one in sorted({name, name.lower()}))))


def _listed_after_a_colon(sentence: Sentence) -> Claim:
    is_plain = is_noun_phrase(sentence.groups["word"])
    return Claim(_wanted(sentence).sufficient) if is_plain else Claim()


def _imported_from(sentence: Sentence) -> Claim:
    [module], files = sentence.terms("module"), _code_files(sentence.subject)
    names = [term.name for term in sentence.terms()]
    if not all(names) or not spellings.is_module(module):
        return Claim()
    if not names:
        return Claim(spellings.imported(module.text, files))
    return sentence.wants([Claim(spellings.imported_from(n, module.text, files)) for n in names])


def _banned(sentence: Sentence) -> Claim:
    subject = sentence.subject
    if subject.form not in ("answer", "code", "file"):
        return Claim()

    def claim(term: Term) -> Claim:
        if not _is_code(term, sentence):
            return Claim()
        unused = spellings.absent(term.last_name, subject.files)
        # In named files only, since a loose block in an answer may show the code as it was.
        found = _found(sentence, term, subject.files or spellings.CODE_FILES, as_member=False)
        if call := spellings.called(_as_asked(sentence, term), subject.files):
            return Claim(any_of(negated(call), unused), negated(any_of(call, found)))
        return Claim(unused, negated(found))

    return sentence.bans([claim(term) for term in sentence.terms()])


def _gone_with_the_rest(sentence: Sentence) -> Claim:
    """With no use left at all, the one that the word picks out is gone too."""
    return (
        Claim(_banned(sentence).sufficient) if is_noun_phrase(sentence.groups["word"]) else Claim()
    )


def _used_for(sentence: Sentence) -> Claim:
    [term], named = sentence.terms(), sentence.terms("word")
    word = named[0].text if named else sentence.groups["word"]
    if not term.is_call or not is_noun_phrase(word):
        return Claim()
    return Claim(spellings.called_with(term, word, _code_files(sentence.subject)))


def _set(sentence: Sentence) -> Claim:
    key, value = (
        sentence.masks[written].text if written in sentence.masks else written
        for written in (sentence.groups["key"], sentence.groups["value"])
    )
    files = _code_files(sentence.subject)
    if not re.fullmatch(r"\w[-\w]*(?:\.\w[-\w]*)*", key):
        return Claim()
    as_written = spellings.set_to(key, value, files)
    if "." in key:
        return Claim(any_of(check("data", files=files, path=key, value=value), as_written))
    return Claim(as_written)


def _replaced(sentence: Sentence) -> Claim:
    """Code with both, or with neither, is for a judge."""
    files = _code_files(sentence.subject)
    rivals = sentence.terms("rivals")
    if not all(rival.is_exact for rival in rivals):
        return Claim()
    wanted = sentence.wants([Claim(spellings.used(term, files)) for term in sentence.terms()])
    unused = (spellings.absent(rival.name or rival.text, files) for rival in rivals)
    return Claim(all_of(wanted.sufficient, *unused))


def _defined(sentence: Sentence) -> Claim:
    [term], subject = sentence.terms(), sentence.subject
    noun = (sentence.groups["before"] or sentence.groups["after"]).casefold()
    files = _code_files(subject)
    if not term.name:
        # A whole signature, which is met as written.
        is_signature = re.match(r"(?:def|fun|func|function|fn|class|type) ", term.text)
        return Claim(spellings.used(term, files)) if is_signature else Claim()
    if term.name != term.last_name:
        return Claim()
    found: Written | None = spellings.declared(term.name, noun, files)
    if noun in ("function", "method"):
        found = any_of(found, check("function", name=term.name, files=files))
    if subject.form == "file" and term.is_exact:
        return Claim(found, subject.fails_without(spellings.trace(term, files)))
    return Claim(found)


_SAYS = rf"{SUBJECT}{DOES}"
_OLD = r"(?:(?:the )?(?:legacy|old|deprecated) )?"
TEMPLATES = (
    Template(rf"{_SAYS}imports? (?:{listed(TERM)} )?from (?P<module>{TERM})", _imported_from),
    Template(rf"{_SAYS}{_USE} {_THINGS}{OR_SIMILAR}{IN_PLACE}", _wanted),
    Template(rf"{_THINGS}{OR_SIMILAR} {IS}?(?:still )?{_USED}{IN_PLACE}", _wanted),
    Template(rf"{_SAYS}(?P<verb>keep|preserve|retain)s? {_THINGS}{IN_PLACE}", _wanted),
    Template(
        rf"{_SAYS}(?:use|call)s? (?P<items>{TERM}) (?:for|with|on) (?:the )?"
        rf"(?P<word>{TERM}|{WORD})(?: {NOUN}| column)?",
        _used_for,
    ),
    Template(rf"{_SAYS}(?:has|sets?) {_KEY} (?:set )?to {_VALUE}{IN_PLACE}", _set),
    Template(
        rf"{_SAYS}(?:has|(?:set|use|include|contain)s?) {_KEY}(?:: | ?= ?){_VALUE}{IN_PLACE}", _set
    ),
    Template(rf"{_KEY} {IS}set to {_VALUE}{IN_PLACE}", _set),
    Template(rf"{_THINGS} (?P<verb>import)s? {IS}?(?:present|added)", _wanted),
    Template(rf"{_SAYS}(?:use|import)s? (?P<word>{WORD}){OR_SIMILAR}", _library),
    Template(
        rf"{_SAYS}(?P<verb>use)s? {ALL_THESE}+(?P<word>{WORD}): {listed(TERM)}",
        _listed_after_a_colon,
    ),
    Template(rf"{_SAYS}(?:define|declare)s? {_DEFINITION}", _defined),
    Template(
        rf"(?:{_SAYS}(?:has|(?:contain|include|implement)s?)|there is) "
        rf"(?=.*\b(?:{_DECLARED})\b){_DEFINITION}",
        _defined,
    ),
    Template(rf"{_DEFINITION} {IS}(?:defined|declared){IN_PLACE}", _defined),
    Template(
        rf"{_SAYS}uses? {_THINGS},? (?P<bracket>\()?(?:not|instead of|rather than) {_RIVALS}"
        r"(?(bracket)\))",
        _replaced,
    ),
    Template(rf"{_SAYS}replace[sd]? {_RIVALS} with {_THINGS}", _replaced),
    Template(rf"{_THINGS} replace[sd] {_RIVALS}", _replaced),
    Template(rf"{_RIVALS} {IS}?replaced (?:with|by) {_THINGS}", _replaced),
    Template(rf"{SUBJECT}{DOES_NOT}{_USE} {_THINGS}(?: anywhere)?{IN_PLACE}", _banned),
    Template(
        rf"{_SAYS}(?:avoids?|refrains? from) (?:(?P<verb>us|call|import)ing )?{_THINGS}", _banned
    ),
    Template(
        rf"(?:{_SAYS}(?:contains?|has|makes?) |there (?:is|are) )?(?:no|zero) {_USAGE} (?:of|to) "
        rf"{_THINGS}{IN_PLACE}",
        _banned,
    ),
    Template(
        rf"no {_THINGS}(?: {_USAGE})?(?: {IS}?(?:used|present)| remains?)?{IN_PLACE}", _banned
    ),
    Template(rf"{_THINGS} {IS_NOT}(?P<verb>used|called|imported|present){IN_PLACE}", _banned),
    Template(rf"{_OLD}{_THINGS}(?: {_USAGE})? {_GONE}", _banned),
    Template(rf"(?P<word>{WORD}) {_THINGS}(?: {_USAGE})? {_GONE}", _gone_with_the_rest),
)

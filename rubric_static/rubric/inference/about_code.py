"""Sentences about what code uses, calls, imports, sets or defines."""

import re

from rubric_static.rubric.inference import spellings
from rubric_static.rubric.inference.claims import (
    Claim,
    Written,
    all_of,
    any_of,
    check,
    provided,
)
from rubric_static.rubric.inference.code_terms import (
    SAYS,
    THING,
    THINGS,
    USE,
    as_asked,
    asked_use,
    code_files,
    is_code,
)
from rubric_static.rubric.inference.subjects import is_noun_phrase
from rubric_static.rubric.inference.templates import (
    ALL_THESE,
    ARTICLE,
    IN_PLACE,
    IS,
    NOUN,
    OR_SIMILAR,
    WORD,
    Sentence,
    SentenceTemplate,
    listed,
)
from rubric_static.rubric.inference.terms import TERM, Term

_RIVALS = listed(THING, "rivals")
_USED = r"(?P<verb>used|called|invoked|imported|applied|present|kept|preserved|retained)"
_DECLARED = "|".join(filter(None, spellings.DECLARATIONS))
_DEFINITION = (
    rf"{ARTICLE}(?:(?P<before>{_DECLARED}) (?:named |called )?)?"
    rf"(?P<items>{TERM})(?: (?P<after>{_DECLARED}))?{OR_SIMILAR}"
)
_KEY = rf"(?P<key>{TERM}|{WORD})"
_VALUE = rf"(?P<value>{TERM}|true|false|\d+)"


def _wanted(sentence: Sentence) -> Claim:
    subject = sentence.subject

    def claim(term: Term) -> Claim:
        found = asked_use(sentence, term, code_files(subject))
        if not is_code(term, sentence):
            return Claim(found)
        is_call = as_asked(sentence, term).is_call
        trace = spellings.trace_of_a_call if is_call else spellings.trace
        if subject.form == "file":
            return Claim(found, subject.fails_without(trace(term, subject.files)))
        # "Uses" leaves room for an equivalent that "calls" and "imports" do not.
        is_strict = sentence.groups["verb"].casefold().startswith(("call", "import"))
        if is_strict and subject.form in ("answer", "code"):
            return Claim(found, provided(spellings.HAS_CODE_FILE, trace(term, [])))
        return Claim(found)

    return sentence.wants([claim(term) for term in sentence.terms()])


def _library(sentence: Sentence) -> Claim:
    """A plain word is surely code only where it is imported."""
    name = sentence.groups["word"]
    files = code_files(sentence.subject)
    return Claim(any_of(*(spellings.imported(one, files) for one in sorted({name, name.lower()}))))


def _listed_after_a_colon(sentence: Sentence) -> Claim:
    is_plain = is_noun_phrase(sentence.groups["word"])
    return Claim(_wanted(sentence).sufficient) if is_plain else Claim()


def _imported_from(sentence: Sentence) -> Claim:
    [module], files = sentence.terms("module"), code_files(sentence.subject)
    names = [term.name for term in sentence.terms()]
    if not all(names) or not spellings.is_module(module):
        return Claim()
    if not names:
        return Claim(spellings.imported(module.text, files))
    return sentence.wants([Claim(spellings.imported_from(n, module.text, files)) for n in names])


def _used_with(sentence: Sentence) -> Claim:
    [term], files = sentence.terms("used"), code_files(sentence.subject)
    words = [phrase.text for phrase in sentence.phrases()]
    if not term.name or not all(map(is_noun_phrase, words)):
        return Claim()
    return sentence.wants([Claim(spellings.called_with(term, word, files)) for word in words])


def _set(sentence: Sentence) -> Claim:
    key, value = (
        sentence.masks[written].text if written in sentence.masks else written
        for written in (sentence.groups["key"], sentence.groups["value"])
    )
    files = code_files(sentence.subject)
    if not re.fullmatch(r"\w[-\w]*(?:\.\w[-\w]*)*", key):
        return Claim()
    as_written = spellings.set_to(key, value, files)
    if "." in key:
        return Claim(any_of(check("data", files=files, path=key, value=value), as_written))
    return Claim(as_written)


def _replaced(sentence: Sentence) -> Claim:
    """Code with both, or with neither, is for a judge."""
    files = code_files(sentence.subject)
    rivals = sentence.terms("rivals")
    if not all(rival.is_exact for rival in rivals):
        return Claim()
    wanted = sentence.wants([Claim(spellings.used(term, files)) for term in sentence.terms()])
    unused = (spellings.absent(rival.name or rival.text, files) for rival in rivals)
    return Claim(all_of(wanted.sufficient, *unused))


def _defined(sentence: Sentence) -> Claim:
    [term], subject = sentence.terms(), sentence.subject
    noun = (sentence.groups["before"] or sentence.groups["after"]).casefold()
    files = code_files(subject)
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


TEMPLATES = (
    SentenceTemplate(
        rf"{SAYS}imports? (?:{listed(TERM)} )?from (?P<module>{TERM})", _imported_from
    ),
    SentenceTemplate(rf"{SAYS}{USE} {THINGS}{OR_SIMILAR}{IN_PLACE}", _wanted),
    SentenceTemplate(rf"{THINGS}{OR_SIMILAR} {IS}?(?:still )?{_USED}{IN_PLACE}", _wanted),
    SentenceTemplate(rf"{SAYS}(?P<verb>keep|preserve|retain)s? {THINGS}{IN_PLACE}", _wanted),
    SentenceTemplate(
        rf"{SAYS}(?:use|call)s? (?P<used>{TERM}) (?:for|with|on) (?:the )?"
        rf"{listed(f'(?:{TERM}|{WORD})')}(?: {NOUN}| columns?)?",
        _used_with,
    ),
    SentenceTemplate(
        rf"(?:the agent )?(?P<verb>add)(?:s|ed) {THINGS} to (?P<place>{TERM})", _wanted
    ),
    SentenceTemplate(rf"{SAYS}(?:has|sets?) {_KEY} (?:set )?to {_VALUE}{IN_PLACE}", _set),
    SentenceTemplate(
        rf"{SAYS}(?:has|(?:set|use|include|contain)s?) {_KEY}(?:: | ?= ?){_VALUE}{IN_PLACE}", _set
    ),
    SentenceTemplate(rf"{_KEY} {IS}set to {_VALUE}{IN_PLACE}", _set),
    SentenceTemplate(rf"{THINGS} (?P<verb>import)s? {IS}?(?:present|added)", _wanted),
    SentenceTemplate(rf"{SAYS}(?:use|import)s? (?P<word>{WORD}){OR_SIMILAR}", _library),
    SentenceTemplate(
        rf"{SAYS}(?P<verb>use)s? {ALL_THESE}+(?P<word>{WORD}): {listed(TERM)}",
        _listed_after_a_colon,
    ),
    SentenceTemplate(rf"{SAYS}(?:define|declare)s? {_DEFINITION}", _defined),
    SentenceTemplate(
        rf"(?:{SAYS}(?:has|(?:contain|include|implement)s?)|there is) "
        rf"(?=.*\b(?:{_DECLARED})\b){_DEFINITION}",
        _defined,
    ),
    SentenceTemplate(rf"{_DEFINITION} {IS}(?:defined|declared){IN_PLACE}", _defined),
    SentenceTemplate(
        rf"{SAYS}uses? {THINGS},? (?P<bracket>\()?(?:not|instead of|rather than) {_RIVALS}"
        r"(?(bracket)\))",
        _replaced,
    ),
    SentenceTemplate(rf"{SAYS}replace[sd]? {_RIVALS} with {THINGS}", _replaced),
    SentenceTemplate(rf"{THINGS} replace[sd] {_RIVALS}", _replaced),
    SentenceTemplate(rf"{_RIVALS} {IS}?replaced (?:with|by) {THINGS}", _replaced),
)

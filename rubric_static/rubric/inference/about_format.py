"""Sentences about a text's length, its syntax and its front matter."""

import re

from rubric_static.rubric.inference.claims import Claim, check
from rubric_static.rubric.inference.templates import (
    ARTICLE,
    DOES,
    IS,
    SUBJECT,
    WORD,
    Sentence,
    SentenceTemplate,
    listed,
)
from rubric_static.rubric.inference.terms import TERM

# Which end of the count a phrase sets, and how far that end is from the number given.
_BOUNDS = {
    "under": ("max", -1),
    "fewer than": ("max", -1),
    "less than": ("max", -1),
    "at most": ("max", 0),
    "no more than": ("max", 0),
    "at least": ("min", 0),
    "more than": ("min", 1),
}
_FRONT_MATTER = r"(?:yaml )?front[- ]?matter(?: block)?"
_KEYS = rf"{ARTICLE}{listed(f'(?:{TERM}|{WORD})')}(?: (?:field|key)s?)?"
_HAS = r"(?:contains?|includes?|has|have)"


def _length(sentence: Sentence) -> Claim:
    subject = sentence.subject
    # "The output" may be the files as well as the reply, so its length is not known.
    is_reply = sentence.groups["subject"].casefold() in ("response", "answer", "reply")
    if not (subject.own_file or is_reply):
        return Claim()
    end, step = _BOUNDS[sentence.groups["bound"].casefold()]
    count = {end: int(sentence.groups["number"]) + step}
    fits = check(
        "length", unit=sentence.groups["unit"].casefold(), count=count, files=subject.own_file
    )
    return Claim(fits, subject.fails_without(fits) if subject.form == "file" else None)


def _valid(sentence: Sentence) -> Claim:
    subject = sentence.subject
    if subject.form != "file":
        return Claim()
    parses = check("valid", files=subject.files, language=sentence.groups["format"].casefold())
    return Claim(parses, subject.fails_without(parses))


def _front_matter(sentence: Sentence) -> Claim:
    files = sentence.subject.files or ["*.md"]
    if not sentence.groups["items"]:
        return Claim(check("data", files=files, path="*"))
    keys = [term.text for term in sentence.phrases()]
    if not all(re.fullmatch(r"\w[-\w]*", key) for key in keys):
        return Claim()
    return sentence.wants([Claim(check("data", files=files, path=key)) for key in keys])


TEMPLATES = (
    SentenceTemplate(
        rf"{SUBJECT}(?:{IS}|{DOES}{_HAS} )(?P<bound>{'|'.join(_BOUNDS)}) "
        r"(?P<number>[1-9][0-9]{0,8}) (?P<unit>words|lines|characters|bytes)(?: long)?",
        _length,
    ),
    SentenceTemplate(rf"{SUBJECT}{IS}(?:syntactically )?valid (?P<format>json|yaml|toml)", _valid),
    SentenceTemplate(
        rf"{SUBJECT}{DOES}{_HAS} {ARTICLE}{_FRONT_MATTER}(?: with {_KEYS})?", _front_matter
    ),
    SentenceTemplate(
        rf"(?:the )?(?:(?P<subject>{TERM}) )?{_FRONT_MATTER} {_HAS} {_KEYS}", _front_matter
    ),
)

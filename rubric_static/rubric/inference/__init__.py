"""Compiles a criterion to the check language, if its sentence is understood whole."""

import re
from dataclasses import replace

from rubric_static.rubric.inference import (
    about_bans,
    about_code,
    about_documents,
    about_files,
    about_format,
)
from rubric_static.rubric.inference.claims import Claim, Written, each_of
from rubric_static.rubric.inference.templates import SentenceTemplate
from rubric_static.rubric.inference.terms import TERM, Term, masked

_LONGEST = 400
"""No template is longer. The cap bounds the time that matching takes."""
_TEMPLATES: tuple[SentenceTemplate, ...] = (
    *about_files.TEMPLATES,
    *about_format.TEMPLATES,
    *about_code.TEMPLATES,
    *about_bans.TEMPLATES,
    *about_documents.TEMPLATES,
)
_ID = r"([A-Za-z]{0,4}[-_.]?\d+|[a-z0-9]+(?:[-_][a-z0-9]+)+): (.+)"
# What a trailing bracket may hold without asking for anything: a reference, or a grader's note.
_REMARK = r"(?i) \((?:constraint|step|rule|section|requirement|measured|found|actual):? [\d., ]+\)$"


def infer(description: str, name: str = "") -> Written | None:
    """The check as a check file would spell it, or None if the criterion needs a judge."""
    sentence = " ".join((description or name).split())
    if len(sentence) > _LONGEST or re.search(TERM, sentence):
        return None
    sentence = re.sub(_REMARK, "", sentence.removesuffix("."))
    text, terms = masked(_without_id(sentence))
    claim = _understood(text, terms) or _both_halves(text, terms)
    return claim.written() if claim else None


def _without_id(sentence: str) -> str:
    """A label is an id if it is numbered or repeats the sentence. Any other is read as words."""
    labelled = re.fullmatch(_ID, sentence)
    if not labelled:
        return sentence
    label, rest = labelled.groups()
    if label.endswith(tuple("0123456789")):
        return rest
    words = re.split("[-_]", label)
    if any(len(word) > 3 and word in rest.casefold() for word in words) and rest[0].isalpha():
        return rest
    return f"{' '.join(words)}: {rest}"


def _understood(text: str, terms: dict[str, Term]) -> Claim | None:
    return next(filter(None, (template.read(text, terms) for template in _TEMPLATES)), None)


def _both_halves(text: str, terms: dict[str, Term]) -> Claim | None:
    """Two clauses about the file that opens the sentence. Either may earn points, so no fail."""
    if not re.match(f"{TERM} ", text) or not terms[text[0]].path:
        return None
    for joint in re.finditer(r",? and ", text):
        first = _understood(text[: joint.start()], terms)
        second = first and _understood(f"{text[0]} {text[joint.end() :]}", terms)
        if first and second:
            return replace(each_of([first, second]), necessary=None) or None
    return None

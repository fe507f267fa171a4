"""Splits masked text into clauses, and takes the asides and examples out of each."""

import re
from dataclasses import dataclass
from typing import Literal

from rubric_static.rubric.inference import english
from rubric_static.rubric.inference.terms import TERM

Link = Literal[
    "sentence",  # it stands alone
    "and",  # a second verb for the same subject
    "contrast",  # "not X", "rather than X": what the clause before it displaces
    "dash",  # it enlarges on the clause before it
]


@dataclass(frozen=True)
class Clause:
    text: str
    link: Link
    examples: str = ""
    """What follows "such as", or stands in brackets as an instance."""
    remarks: str = ""
    """The other asides, which may ask for more or for less."""
    meant: str = ""
    """A term alone in brackets, which spells out the words before it."""
    listed: str = ""
    """The only aside, if it is a closed list of terms: "(A / B)", "(no A, no B)"."""
    first_way: str = ""
    """The text without its asides of the form "(or ...)", if it has any."""


_CONTRAST = r"(?:(?:and|but) )?(?:not|never)(?! only| just)|rather than|instead of"
_EXAMPLE = r"e\.g\.,?|for example,?|for instance,?|such as|like"
_BOUNDARY = re.compile(
    rf"(?:,| [\u2014\u2013-]| --|;) (?P<contrast>{_CONTRAST}) "
    rf"| (?P<contrast_inline>rather than|instead of|(?:and|but) not) "
    rf"|(?P<dash> ?\u2014 ?| [\u2013-] | -- )"
    rf"|(?P<sentence>; |(?<!e\.g)(?<!i\.e)(?<!etc)(?<! vs)(?<!\.)[.!?] )"
    rf"|(?P<and>,? (?:and|but) |, )"
    rf"(?=(?:also |then )?(?:(?:do|does|is|are|must) not|avoids|"
    rf"{english.VERB_S}|[a-z]+s (?:the|an?)) )",
    re.I,
)
_ASIDE = re.compile(r" ?\(((?:[^()]|\([^()]*\))*)\)")
_REASON = re.compile(
    r"(?:,? (?:because|since|so(?! that))|, (?:showing|indicating|reflecting|the \w+ that)) "
    r"(?!.*\b(?:or|but|unless|if|before|after|first)\b)"
)
"""A name in the rationale asks for nothing."""
_ENTRY = rf"(?:no )?(?:(?:imports? of|calls? to|import) )?{TERM}"
_CLOSED_LIST = re.compile(rf"{_ENTRY}(?:(?:,? or |, | ?/ ?){_ENTRY})*")
_HIDDEN = "\0"


def clauses(text: str) -> list[Clause]:
    # Asides are hidden first, so that the punctuation inside them splits nothing.
    text = re.sub(r"(?i)\b(do|does|is|are|should|must)n't\b", r"\1 not", text)
    text = re.sub(r"(?i)^(?:check|verify|confirm) that ", "", text)
    asides = iter(_ASIDE.findall(text))
    text = _ASIDE.sub(_HIDDEN, text).rstrip(". ")
    found: list[Clause] = []
    link: Link = "sentence"
    start = 0
    for boundary in [*_BOUNDARY.finditer(text), None]:
        part = text[start : boundary and boundary.start()]
        found += _with_asides(part, link, [next(asides) for _ in range(part.count(_HIDDEN))])
        if boundary:
            link, start = _link(boundary), boundary.end()
    return found


def _link(boundary: re.Match[str]) -> Link:
    links: tuple[Link, ...] = ("sentence", "and", "dash")
    return next((link for link in links if boundary[link]), "contrast")


def _with_asides(part: str, link: Link, asides: list[str]) -> list[Clause]:
    examples, contrasts, remarks = [], [], []
    bare = part.replace(_HIDDEN, "")
    for aside in asides:
        inline = ""
        if contrast := re.fullmatch(rf"(?:{_CONTRAST}) (.*)", aside, re.I):
            contrasts.append(Clause(contrast[1], "contrast"))
        elif re.match("or ", aside, re.I):
            inline = f" {aside}"
        elif example := re.fullmatch(rf"(?:{_EXAMPLE}) (.+)|({TERM}(?:,| or\b|$).*)", aside, re.I):
            examples.append(example[1] or example[2])
        elif not english.is_gloss(aside):
            remarks.append(aside)
        part = part.replace(_HIDDEN, inline, 1)
    first_way = bare if bare != part else ""
    part = _REASON.split(part, maxsplit=1)[0]
    part, *instances = re.split(rf",? (?:{_EXAMPLE}) ", part, maxsplit=1, flags=re.I)
    if instances and (resumed := re.search(rf", or (?!{TERM}).*", instances[0])):
        # In "X with a rule such as Y, or something else", the alternative is to X.
        part, instances = part + resumed[0], [instances[0][: resumed.start()]]
    meant = ", ".join(aside for aside in asides if re.fullmatch(TERM, aside))
    given = ", ".join(examples + instances)
    is_closed = len(asides) == 1 and not instances and _CLOSED_LIST.fullmatch(asides[0])
    listed = asides[0] if is_closed else ""
    clause = Clause(part.strip(" ,"), link, given, ", ".join(remarks), meant, listed, first_way)
    return [clause, *contrasts]

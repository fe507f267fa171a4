"""The terms that a verb takes as its object, and how much the words after them narrow it."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from rubric_static.rubric.inference import english
from rubric_static.rubric.inference.english import DETERMINER, GRAMMAR, has, one_of
from rubric_static.rubric.inference.statements import Statement
from rubric_static.rubric.inference.terms import TERM, Term

Reach = Literal[
    "anywhere",  # nothing narrows the terms, though a purpose may be given
    "somewhere",  # they belong in a place that we cannot find
    "unknown",  # a count, an order, a condition or a further demand
]


@dataclass(frozen=True)
class Listing:
    lead: str
    """The words before the terms: "a top-level"."""
    terms: tuple[Term, ...]
    either: bool
    """The terms are joined by "or"."""
    open: bool
    """There is an alternative that is no term: "or similar"."""
    role: str
    """What the terms are said to be: "field"."""
    tail: str
    origin: Term | None = None
    """The module that the terms are to come from."""
    task: str = ""
    """What the terms are the means of: "the settings using"."""


_ITEM = rf"(?:(?:an?|the) )?{TERM}"
LIST = rf"{_ITEM}(?:(?:,? (?:and/or|and|or|nor) |, | ?/ ?){_ITEM})*"
PLAIN_WORD = rf"(?!(?:{GRAMMAR}|{english.VERB_S}|use|include|contain|have)(?![\w-]))[\w'-]+"
_ROLE = one_of(
    """field key attribute block flag method call function annotation decorator parameter argument
    query_parameter option setting property element environment_variable env_var endpoint command
    subcommand class interface header helper api library package module assertion directive hook
    keyword constant variable type statement list array entry file directory section heading line
    tag import plugin middleware invocation syntax link step"""
)
_MEANS = re.compile(rf"(?:^| )(?:using|via|through|with|from(?= (?:the )?{TERM} env)) ", re.I)
_LISTING = re.compile(
    rf"(?P<lead>(?:all of:? |at least \w+ |calls? to |from )?(?:{PLAIN_WORD}:? ){{0,4}}?)"
    rf"(?P<list>{LIST})(?: (?P<role>{_ROLE})s?\b)?"
    rf"(?P<open>,? or (?:{TERM}|{PLAIN_WORD})(?: {TERM}| {PLAIN_WORD})*|,? etc\.?)?(?P<tail>.*)",
    re.I,
)
_NOUN_NEXT = re.compile(rf" (?!set to|anywhere|\w+ly\b)(?:{PLAIN_WORD}|{TERM})")
_EVERYWHERE = re.compile(
    r" (?:anywhere|at all|at any point)\b| in the (?:code|script|file|output|working directory)$"
    r"| with (?:exactly )?(?:that|this) (?:exact )?name$"
)
_ORIGIN = re.compile(rf" from the (?:\w+ |{TERM} ){{1,2}}(?:library|framework)$")
EITHER_PLACE = re.compile(
    rf" (?:on|inside|within|for) (?:{PLAIN_WORD} ){{1,4}}or "
    rf"(?:{PLAIN_WORD} |[a-z]+$){{1,4}}(?=to |$)"
)
"""In "on the view or its parent", the choice is of place, and the term is still needed."""
_PURPOSE = re.compile(rf" to (?!{DETERMINER} )[a-z]+ [\w' -]+| as (?:an?|the) [\w -]+| for [\w -]+")
_DEMANDING = "|".join(
    [
        english.AUXILIARY,
        english.NEGATION,
        english.CONDITION,
        english.RELATIVE,
        english.QUANTIFIER,
        english.ORDER,
        english.CONJUNCTION,
        "with|using|via",
    ]
)


def object_of(statement: Statement) -> Listing | None:
    """The terms that the verb takes, or failing that, those it does its work with."""
    direct = listing(statement, statement.rest)
    if direct and statement.verb not in english.DOING:
        return direct
    task, means = split_at_means(statement.rest)
    found = listing(statement, means)
    return found and replace(found, task=task)


def split_at_means(rest: str) -> tuple[str, str]:
    """The words up to "using" or "via", if they are a simple phrase, and those after it."""
    means = _MEANS.search(rest)
    before = rest[: means.start()] if means else ""
    if means is None or has(_DEMANDING, before) or re.search(f"{TERM}|,", before):
        return "", ""
    return rest[: means.end()].strip(), rest[means.end() :]


def listing(statement: Statement, text: str) -> Listing | None:
    found = _LISTING.fullmatch(text)
    if found is None:
        return None
    terms, tail = statement.terms_in(found["list"]), found["tail"]
    joints = set(re.findall(r"and/or|and|or|/", found["list"].lower()))
    if _NOUN_NEXT.match(tail) and not found["role"] and terms[-1].shape not in ("flag", "setting"):
        return None  # As in "the `Buffer` test", the term only describes the real object.
    if "and" in joints and len(joints) > 1:
        return None
    if found["role"] and has("format|pattern|convention|style|syntax", tail):
        return None
    origin = re.fullmatch(rf" from ({TERM})", tail)
    return Listing(
        lead=found["lead"].lower(),
        terms=tuple(terms),
        either=bool(joints - {"and"} or found["open"]),
        open=bool(found["open"]),
        role=(found["role"] or "").lower(),
        tail="" if origin else tail,
        origin=statement.terms[origin[1]] if origin else None,
    )


def is_everywhere(tail: str) -> bool:
    return not _EVERYWHERE.sub("", tail)


def reach(statement: Statement, lead: str, tail: str) -> Reach:
    """How far the subject and the words around the terms let them be from where they belong."""
    tail = _ORIGIN.sub("", _EVERYWHERE.sub("", tail))
    if statement.verb == "import":
        tail = re.sub(r" at the top(?: of the \w+)?$", "", tail)
    lead = re.sub("all of|at least one|both|exactly", "", lead)
    around = f"{statement.scope.subject} {lead} {tail}"
    is_value = statement.verb == "set" and re.search(rf" to (?!\w+ {DETERMINER} )", tail)
    others = [term for term in statement.terms_in(tail) if term.shape != "title"]
    if statement.clause.remarks or has(_DEMANDING, around) or "," in tail or is_value or others:
        return "unknown"
    # "For the amounts" picks out places, where "for speed" gives a purpose.
    picks_out = tail.startswith(" for") and (has(DETERMINER, tail) or english.has_plural(tail))
    is_placed = picks_out or has(
        rf"(?:in|on|at|from) (?:{DETERMINER}|{TERM})|inside|within|under", tail
    )
    is_purpose = not tail or (_PURPOSE.fullmatch(tail) and not is_placed)
    # Whatever has the name is the thing that was to be named.
    is_naming = statement.verb == "name" and has("named", statement.clause.text)
    is_found = statement.scope.whole or statement.scope.place or is_naming
    return "anywhere" if is_found and is_purpose else "somewhere"


def has_alternative(text: str) -> bool:
    text = EITHER_PLACE.sub(" ", text)
    return has(rf"or|either|{english.CONDITION}", text) or " / " in text

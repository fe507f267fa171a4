"""The terms that a verb takes as its object, and how much the words after them narrow it."""

import re
from dataclasses import dataclass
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
_VALUE = re.compile(rf" (?:set )?to (?:({TERM})|(true|false))(?![\w-])", re.I)
_EVERYWHERE = re.compile(
    r" (?:anywhere|at all|at any point)\b| in the (?:code|script|file|output|working directory)$"
)
_ORIGIN = re.compile(rf" from the (?:\w+ |{TERM} ){{1,2}}(?:library|framework)$")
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
    means = means_of(statement)
    return None if means is None else listing(statement, means)


def means_of(statement: Statement) -> str | None:
    """What follows "using" or "via", if only a simple phrase stands before it."""
    means = _MEANS.search(statement.rest)
    before = statement.rest[: means.start()] if means else ""
    if means is None or has(_DEMANDING, before) or re.search(f"{TERM}|,", before):
        return None
    return statement.rest[means.end() :]


def listing(statement: Statement, text: str) -> Listing | None:
    found = _LISTING.fullmatch(text)
    if found is None:
        return None
    terms, tail = statement.terms_in(found["list"]), found["tail"]
    joints = set(re.findall(r"and/or|and|or|/", found["list"].lower()))
    is_modifier = re.match(rf" (?:{PLAIN_WORD}|{TERM})", tail) and not re.match(
        r" (?:set to|anywhere|\w+ly)\b", tail
    )
    if is_modifier and (terms[-1].shape not in ("flag", "setting") or found["role"]):
        return None  # As in "the `Buffer` test", the term only describes the real object.
    if "and" in joints and len(joints) > 1:
        return None
    value = _VALUE.match(tail)
    if (
        value
        and len(terms) == 1
        and terms[0].shape == "name"
        and "set" in statement.verb + value[0]
    ):
        written = value[2] or statement.terms[value[1]].text
        terms, tail = [Term(f"{terms[0].text}: {written}", "setting")], tail[value.end() :]
    either = bool(joints - {"and"} or found["open"])
    role = (found["role"] or "").lower()
    return Listing(found["lead"].lower(), tuple(terms), either, bool(found["open"]), role, tail)


def is_everywhere(tail: str) -> bool:
    return not _EVERYWHERE.sub("", tail)


def reach(statement: Statement, lead: str, tail: str) -> Reach:
    """How far the subject and the words around the terms let them be from where they belong."""
    tail = _ORIGIN.sub("", _EVERYWHERE.sub("", tail))
    if statement.verb == "import":
        tail = re.sub(r" at the top(?: of the \w+)?$", "", tail)
    around = (
        f"{statement.scope.subject} {re.sub('all of|at least one|both|exactly', '', lead)} {tail}"
    )
    is_value = statement.verb == "set" and re.search(rf" to (?!\w+ {DETERMINER} )", tail)
    others = [term for term in statement.terms_in(tail) if term.shape != "title"]
    if statement.clause.remarks or has(_DEMANDING, around) or "," in tail or is_value or others:
        return "unknown"
    # "For the amounts" picks out places, where "for speed" gives a purpose.
    picks_out = tail.startswith(" for") and (has(DETERMINER, tail) or english.has_plural(tail))
    is_placed = picks_out or has("in|inside|within|on|at|under|from", tail)
    is_purpose = not tail or (_PURPOSE.fullmatch(tail) and not is_placed)
    # Whatever has the name is the thing that was to be named.
    is_found = statement.scope.whole or statement.scope.place or statement.verb == "name"
    return "anywhere" if is_found and is_purpose else "somewhere"


def has_alternative(text: str) -> bool:
    return has(rf"or|either|{english.CONDITION}", text) or " / " in text

"""Clauses that ask for something to be said: "notes that `X` is unused", "recommends `X`"."""

import re

from rubric_static.rubric.inference import english, spellings, uses
from rubric_static.rubric.inference.listings import (
    Listing,
    has_alternative,
    has_second_demand,
    listing,
)
from rubric_static.rubric.inference.signs import Signs, Written, all_of, spelled, text
from rubric_static.rubric.inference.statements import Statement
from rubric_static.rubric.inference.terms import TERM, Term

_NAMING_IS_ENOUGH = ("mention", "reference", "list", "cite")


def told(statement: Statement) -> Signs | None:
    """Whatever is said about a name or a figure, it cannot be said without it."""
    rest = statement.rest
    if not statement.wanted or statement.verb not in english.TELLING:
        return None
    if has_alternative(rest) or has_second_demand(rest) or statement.clause.examples:
        return None
    topic = listing(statement, re.sub("^(?:that|using|running) ", "", rest))
    unitless = statement.terms_in("".join(re.findall(rf"{TERM}(?! ?[a-z%])", rest)))
    has_name = topic is not None and all(map(_is_name, topic.terms))
    if not has_name and not any(term.shape == "number" for term in unitless):
        return None
    patterns = spelled(spellings.trace, statement.terms_in(rest))
    files = statement.scope.files if statement.scope.medium == "prose" else ()
    return Signs(_named(statement, topic) if topic else None, text(patterns, "anywhere", files))


def _is_name(term: Term) -> bool:
    """A product, or wording in quotes, may be spoken of in other words."""
    return term.shape not in ("title", "number", "unclear") and not term.quoted


def _named(statement: Statement, topic: Listing) -> Written | None:
    """Only a bare "mentions X" is met by X alone."""
    scope = statement.scope
    is_bare = topic.lead in ("", "the ", "both ") and not (topic.tail or topic.origin)
    if statement.verb not in _NAMING_IS_ENOUGH or not is_bare or statement.clause.remarks:
        return None
    is_spoken = scope.medium == "prose" or (statement.verb == "mention" and not scope.subject)
    if not (scope.whole and is_spoken):
        return None
    return all_of(uses.affirmed(term, scope) for term in topic.terms)

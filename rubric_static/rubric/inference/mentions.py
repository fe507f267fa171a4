"""Clauses that ask a document to name something: "mentions `X`", "recommends `X`"."""

import re

from rubric_static.rubric.inference import english, spellings, uses
from rubric_static.rubric.inference.english import has, one_of
from rubric_static.rubric.inference.listings import Listing, listing
from rubric_static.rubric.inference.scopes import Scope, scope_of
from rubric_static.rubric.inference.sightings import RELATING
from rubric_static.rubric.inference.signs import Signs, Written, all_of, any_of
from rubric_static.rubric.inference.statements import Statement
from rubric_static.rubric.inference.terms import TERM, Term

_NAMING = one_of("mentions? references? lists? cites?")
_SHOWING = one_of("shows? documents? includes? contains? provides? gives?")
_ADVISING = one_of("recommends? suggests?")
_LEAD = re.compile(r"(?:(?:an?|the|both|exact|command) )*")
_GERUND = re.compile(r"^(?:using|running|setting|adding) ")
_RECORDED = re.compile(rf"that ({TERM})(?: or [^,]*)? (?:was|were) (?:fetched|read|consulted|run)")
_PURPOSE = re.compile(rf" to (?!{english.DETERMINER} )[a-z]+ [a-z -]+")


def told(statement: Statement) -> Signs | None:
    """Naming is enough only where nothing more is to be said about the thing."""
    scopes, topic = _documents(statement), _topic(statement)
    if (
        not (statement.wanted and scopes and topic)
        or statement.is_passive
        or statement.clause.remarks
    ):
        return None
    if not _LEAD.fullmatch(topic.lead) or topic.origin:
        return None
    if any(term.shape == "number" or not spellings.exact(term) for term in topic.terms):
        return None
    is_purpose = _PURPOSE.fullmatch(topic.tail) and not has(RELATING, topic.tail)
    if topic.tail and not (is_purpose and has(_ADVISING, statement.verb)):
        return None
    join = any_of if topic.either else all_of
    found = any_of(join(_said(statement, t, scope) for t in topic.terms) for scope in scopes)
    return Signs(found) if found else None


def _documents(statement: Statement) -> list[Scope]:
    """The whole documents that the subject offers: "the README or notes.md"."""
    scope = statement.scope
    if not scope.subject:
        return [scope] if has(f"mentions?|{_ADVISING}", statement.verb) else []
    offered = (scope_of(part, statement.terms) for part in re.split(",? or |, ", scope.subject))
    is_choice = has("or", scope.subject) and not has("and", scope.subject)
    return [s for s in (offered if is_choice else [scope]) if s.whole and s.medium == "prose"]


def _topic(statement: Statement) -> Listing | None:
    recorded = _RECORDED.fullmatch(statement.rest) if has("records?", statement.verb) else None
    return listing(statement, recorded[1] if recorded else _GERUND.sub("", statement.rest))


def _said(statement: Statement, term: Term, scope: Scope) -> Written | None:
    if has(_ADVISING, statement.verb):
        return uses.advised(term, scope)
    is_named = has(f"{_NAMING}|records?", statement.verb)
    is_shown = spellings.is_command(term) and has(_SHOWING, statement.verb)
    return uses.affirmed(term, scope) if is_named or is_shown else None

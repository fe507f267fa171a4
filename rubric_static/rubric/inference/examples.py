"""Clauses that describe a thing and give terms only as examples: "a timeout, such as `X`"."""

import re

from rubric_static.rubric.inference import english, spellings, uses
from rubric_static.rubric.inference.listings import listing, reach, split_at_means
from rubric_static.rubric.inference.needs import search_for
from rubric_static.rubric.inference.sightings import RELATING
from rubric_static.rubric.inference.signs import Signs, Written, any_of
from rubric_static.rubric.inference.statements import Statement
from rubric_static.rubric.inference.terms import TERM, Term

_KIND = re.compile(rf"((?:[\w -]|{TERM})+?)((?: (?:for|to|in|on) .*)?)")
_GIVING = ("contain", "include", "provide", "run", "use", "recommend")
_COMMAND = re.compile(r"(?:an?|the) (?:[\w-]+ ){0,2}command(?:\(s\))?(?: to [a-z ]+)?")


def exemplified(statement: Statement) -> Signs | None:
    """An example is never required, but it is one way to meet "uses a ..."."""
    task, means = split_at_means(statement.rest)
    kind = _KIND.fullmatch(statement.rest if statement.verb == "use" else means)
    examples = listing(statement, statement.clause.examples)
    if not (statement.wanted and kind and examples) or statement.scope.medium == "prose":
        return None
    if task.endswith("with") or examples.lead or examples.tail:
        return None
    if not all(map(_is_rare, examples.terms)):
        return None
    where = reach(statement, kind[1], kind[2])
    hint = None if english.has_plural(kind[2]) else search_for(statement, examples.terms)
    if where == "unknown" or english.has_plural(kind[0]) or not re.match("an? ", kind[0]):
        return Signs(hint=hint)
    found = any_of(filter(None, (uses.used(term, statement.scope) for term in examples.terms)))
    # After "a limit for the request", the example may be one of a request.
    is_of_kind = where == "anywhere" and not kind[2]
    return Signs(sufficient=found, hint=hint) if is_of_kind else Signs(chosen=found, hint=hint)


def instanced(statement: Statement) -> Written | None:
    """In "gives the command to build it (e.g. `make all`)", that very command will do."""
    scope, clause = statement.scope, statement.clause
    examples = listing(statement, clause.examples)
    if not (statement.wanted and scope.whole and examples) or clause.remarks:
        return None
    if examples.lead or examples.tail or (len(examples.terms) > 1 and not examples.either):
        return None
    verb = english.BASE_FORM.get(statement.verb.lower())
    if verb not in _GIVING or not _COMMAND.fullmatch(statement.rest):
        return None
    if english.has(f"{RELATING}|with", statement.rest):
        return None
    find = uses.affirmed if scope.medium == "prose" or verb == "recommend" else uses.used
    return any_of(filter(None, (find(t, scope) for t in examples.terms if spellings.is_command(t))))


def _is_rare(term: Term) -> bool:
    """Whether the term is unlikely to be in code for any other reason."""
    is_code = term.shape in ("name", "call", "setting") and not term.quoted
    return is_code and len(spellings.parts_of(term.text)) > 1

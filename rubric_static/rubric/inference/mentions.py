"""Clauses that ask for something to be named: "mentions `X`"."""

from rubric_static.rubric.inference import uses
from rubric_static.rubric.inference.listings import listing
from rubric_static.rubric.inference.signs import Signs, all_of, any_of
from rubric_static.rubric.inference.statements import Statement

_NAMING_IS_ENOUGH = ("mention", "reference", "list", "cite")


def told(statement: Statement) -> Signs | None:
    """Only a bare "mentions X" is met by X alone."""
    scope, topic = statement.scope, listing(statement, statement.rest)
    if not (statement.wanted and topic) or statement.verb not in _NAMING_IS_ENOUGH:
        return None
    is_bare = topic.lead in ("", "the ", "both ") and not (topic.tail or topic.origin)
    is_spoken = scope.medium == "prose" or (statement.verb == "mention" and not scope.subject)
    if not (is_bare and scope.whole and is_spoken) or statement.clause.remarks:
        return None
    if topic.open or any(term.shape == "number" for term in topic.terms):
        return None
    join = any_of if topic.either else all_of
    return Signs(join(uses.affirmed(term, scope) for term in topic.terms))

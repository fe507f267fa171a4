"""Clauses whose verb is unknown, but which cannot be met without a value that they give."""

import re
from collections.abc import Mapping

from rubric_static.rubric.inference import english, spellings
from rubric_static.rubric.inference.clauses import Clause
from rubric_static.rubric.inference.english import has
from rubric_static.rubric.inference.scopes import scope_of
from rubric_static.rubric.inference.signs import Signs, spelled, text
from rubric_static.rubric.inference.terms import TERM, Term

_COMPARED = re.compile(
    rf"\b(?:(?:starts?|starting|ends?|ending|begins?) with|equal to|equals|set to"
    rf"|prefix|suffix|type) ({TERM})$"
)
_DOUBTFUL = f"{english.NEGATION}|{english.CONDITION}|{english.LENIENCY}|and|or|from|any|every|all"


def required(clause: Clause, terms: Mapping[str, Term]) -> Signs:
    """Code that picks out "names that start with 'tmp'" has that string, whatever it then does."""
    compared = _COMPARED.search(clause.text)
    if compared is None or has(_DOUBTFUL, clause.text) or clause.examples:
        return Signs()
    value = terms[compared[1]]
    if not value.quoted or " " in value.text or scope_of(clause.text, terms).medium == "prose":
        return Signs()
    return Signs(necessary=text(spelled(spellings.trace, [value]), "code_and_strings"))

"""Compiles a criterion's prose to the check language, where its meaning is unmistakable."""

from rubric_static.rubric.inference.clauses import clauses
from rubric_static.rubric.inference.joining import joined
from rubric_static.rubric.inference.reading import read_all
from rubric_static.rubric.inference.signs import Written
from rubric_static.rubric.inference.terms import masked

_LONGEST = 800
"""A longer description has too many clauses to be understood. The cap also bounds the time."""


def infer(description: str, name: str = "") -> Written | None:
    """The check as a check file would spell it, or None if the criterion needs a judge."""
    if len(description) > _LONGEST:
        return None
    text, terms = masked(description)
    return joined(read_all(clauses(text), terms, name), name)

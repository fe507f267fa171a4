"""Finds the signs of each clause of a criterion, and leaves out those that ask for nothing."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from rubric_static.rubric.inference import (
    bans,
    contrasts,
    demands,
    documents,
    english,
    examples,
    files,
    keys,
    mentions,
    needs,
    sightings,
)
from rubric_static.rubric.inference.clauses import Clause
from rubric_static.rubric.inference.english import has
from rubric_static.rubric.inference.joining import Read, is_named_for_a_ban
from rubric_static.rubric.inference.scopes import Scope
from rubric_static.rubric.inference.signs import Signs
from rubric_static.rubric.inference.statements import Statement, loose_reading, readings
from rubric_static.rubric.inference.terms import TERM, Term

_READERS = (
    files.made,
    files.placed,
    documents.front_matter,
    documents.sections,
    bans.banned,
    demands.depended_on,
    keys.keyed,
    demands.demanded,
    examples.exemplified,
)
_COMMENTARY = re.compile(
    r"(?i)(?:this|without this|doing so|because|since|the task|the user|the skill)\b"
    r"|.*\b(?:causes?|leads to|results in|would|breaks|is (?:deprecated|unavailable))\b"
)
_OBLIGING = "must|should|instead|needs?|required|means|includes|applies|also"


def read_all(clauses: Sequence[Clause], terms: Mapping[str, Term], title: str) -> list[Read]:
    """Every clause that asks for something. Those that only name or explain are left out."""
    read: list[Read] = []
    last: Statement | None = None
    for clause in clauses:
        if clause.link != "contrast":
            if not (read and (_is_commentary(clause) or _is_restatement(clause, read[0], title))):
                read.append(_read(clause, terms, last.scope if last else None, title))
                last = read[-1].statement
        elif last is None or not last.wanted:
            read.append(Read(clause))
        elif contrasts.is_foil(clause, last):
            read[-1] = _against_foil(read[-1])
        else:
            read.append(Read(clause, signs=contrasts.rivals(clause, last)))
    return read


def _is_commentary(clause: Clause) -> bool:
    """Whether a clause only says what the thing before it is, or why it matters."""
    is_noun_phrase = re.match("(?:an?|the) ", clause.text) and english.is_label(clause.text)
    if clause.link == "dash" and is_noun_phrase:
        return True
    is_binding = has(f"{_OBLIGING}|{english.LENIENCY}|{english.CONDITION}|or", clause.text)
    return clause.link != "and" and bool(_COMMENTARY.match(clause.text)) and not is_binding


def _is_restatement(clause: Clause, head: Read, title: str) -> bool:
    """Whether what follows a dash only puts the demand in other words."""
    is_binding = has(f"{english.LENIENCY}|{english.CONDITION}|must|should|also", clause.text)
    if clause.link != "dash" or is_binding:
        return False
    if head.is_ban and has("(?:did|was) not", clause.text):
        return not re.search(TERM, clause.text)  # It says what the absence shows.
    if head.is_ban:
        # The criterion's name tells whether it is about the ban, or about what comes instead.
        return is_named_for_a_ban(title) and not has("no|not|never", clause.text)
    adds_something = has(f"{english.NEGATION}|{english.QUANTIFIER}|{english.ORDER}|or", clause.text)
    return not adds_something and not re.search(TERM, clause.text + clause.examples)


def _against_foil(read: Read) -> Read:
    """In "a constant for the weight, such as X, not a number", the example settles the choice."""
    statement, signs = read.statement, read.signs
    if statement and statement.scope.whole and statement.clause.examples and not signs.necessary:
        return replace(read, signs=replace(signs, sufficient=signs.sufficient or signs.chosen))
    return read


def _read(clause: Clause, terms: Mapping[str, Term], before: Scope | None, title: str) -> Read:
    """What the first reader that knows the wording makes of it, and what any wording allows."""
    loose = loose_reading(clause, terms, before)
    known = (
        (statement, signs)
        for statement in readings(clause, terms, before)
        for reader in _READERS
        if (signs := reader(statement))
    )
    statement, signs = next(known, (loose, bans.banned(loose) or Signs()))
    if statement.wanted:
        seen = keys.equated(loose) or mentions.told(loose) or sightings.sighted(loose)
        need = needs.needed(loose, title)
        signs = replace(
            signs,
            sufficient=signs.sufficient or seen.sufficient or examples.instanced(loose),
            chosen=signs.chosen or seen.chosen if not signs.sufficient else None,
            necessary=signs.necessary or need.necessary,
            is_central=need.is_central,
        )
        if clause.first_way and not signs.sufficient:
            # What meets the first way meets the clause, however the others are worded.
            narrow = replace(clause, text=clause.first_way, first_way="")
            signs = replace(signs, sufficient=_read(narrow, terms, before, title).signs.sufficient)
    return Read(clause, statement, signs)

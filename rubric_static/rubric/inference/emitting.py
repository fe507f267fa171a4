"""Joins the signs of a criterion's clauses into one check, in the directions that are certain."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rubric_static.rubric.inference import (
    bans,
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
from rubric_static.rubric.inference.scopes import Scope
from rubric_static.rubric.inference.signs import Signs, Written, all_of, any_of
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
    mentions.told,
)
_COMMENTARY = re.compile(
    r"(?i)(?:this|without this|doing so|because|since|the task|the user|the skill)\b"
    r"|.*\b(?:causes?|leads to|results in|would|breaks|is (?:deprecated|unavailable))\b"
)
_OBLIGING = "must|should|instead|needs?|required|means|includes|applies|also"
_CONCESSION = re.compile(r"(?i).* (?:is|are) (?:also )?(?:acceptable|fine|allowed|okay|ok)")


@dataclass(frozen=True)
class _Read:
    clause: Clause
    statement: Statement | None = None
    signs: Signs = Signs()  # noqa: RUF009

    @property
    def is_ban(self) -> bool:
        if self.statement:
            return not self.statement.wanted
        opening = re.match(r"(?i)(?:it |they )?(?:(?:do|does|is|are) not|no) ", self.clause.text)
        return self.clause.link == "contrast" or opening is not None


def emit(clauses: Sequence[Clause], terms: Mapping[str, Term], title: str) -> Written | None:
    read = _read_all(clauses, terms, title)
    sufficient = _sufficient(read)
    necessary = _necessary(read) or _subject_file(read)
    if sufficient and sufficient == necessary:
        return sufficient
    sides = {"necessary": necessary, "sufficient": sufficient}
    return {key: check for key, check in sides.items() if check} or None


def _read_all(clauses: Sequence[Clause], terms: Mapping[str, Term], title: str) -> list[_Read]:
    """Every clause that asks for something. Those that only name or explain are left out."""
    read: list[_Read] = []
    last: Statement | None = None
    for clause in clauses:
        if clause.link != "contrast":
            if not (read and (_is_commentary(clause) or _is_restatement(clause, read[0], title))):
                read.append(_read(clause, terms, last.scope if last else None, title))
                last = read[-1].statement
        elif last is None or not last.wanted:
            read.append(_Read(clause))
        elif bans.is_foil(clause, last):
            read[-1] = _against_foil(read[-1])
        else:
            read.append(_Read(clause, signs=bans.rivals(clause, last)))
    return read


def _is_commentary(clause: Clause) -> bool:
    """Whether a clause only says what the thing before it is, or why it matters."""
    is_noun_phrase = re.match("(?:an?|the) ", clause.text) and english.is_label(clause.text)
    if clause.link == "dash" and is_noun_phrase:
        return True
    is_binding = has(f"{_OBLIGING}|{english.LENIENCY}|{english.CONDITION}|or", clause.text)
    return clause.link != "and" and bool(_COMMENTARY.match(clause.text)) and not is_binding


def _is_restatement(clause: Clause, head: _Read, title: str) -> bool:
    """Whether what follows a dash only puts the demand in other words."""
    is_binding = has(f"{english.LENIENCY}|{english.CONDITION}|must|should|also", clause.text)
    if clause.link != "dash" or is_binding:
        return False
    if head.is_ban:
        # The criterion's name tells whether it is about the ban, or about what comes instead.
        return has("no|not|never", title) and not has("no|not|never", clause.text)
    adds_something = has(f"{english.NEGATION}|{english.QUANTIFIER}|{english.ORDER}|or", clause.text)
    return not adds_something and not re.search(TERM, clause.text + clause.examples)


def _against_foil(read: _Read) -> _Read:
    """In "a constant for the weight, such as X, not a number", the example settles the choice."""
    statement, signs = read.statement, read.signs
    if statement and statement.scope.whole and statement.clause.examples and not signs.necessary:
        return replace(read, signs=replace(signs, sufficient=signs.sufficient or signs.chosen))
    return read


def _read(clause: Clause, terms: Mapping[str, Term], before: Scope | None, title: str) -> _Read:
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
        seen = sightings.sighted(loose)
        signs = replace(
            signs,
            sufficient=signs.sufficient or seen.sufficient,
            chosen=signs.chosen or seen.chosen if not signs.sufficient else None,
            necessary=signs.necessary or needs.needed(loose, title),
        )
    return _Read(clause, statement, signs)


def _sufficient(read: Sequence[_Read]) -> Written | None:
    """Full points need every clause, so every clause must have been understood."""
    has_rival = any(
        item.is_ban and item.clause.link in ("contrast", "dash") and item.signs.sufficient
        for item in read
    )
    return all_of(
        (item.signs.chosen if has_rival else None) or item.signs.sufficient
        for item in read
        if not _is_concession(item.clause)
    )


def _is_concession(clause: Clause) -> bool:
    """It accepts more, so it cannot stand in the way of a pass."""
    return bool(_CONCESSION.fullmatch(clause.text)) and not has("only|no|not|neither", clause.text)


def _subject_file(read: Sequence[_Read]) -> Written | None:
    head, *others = read
    wording = " ".join(f"{item.clause.text} {item.clause.remarks}" for item in read)
    if head.statement is None or has(f"{english.CONDITION}|elsewhere|acceptable", wording):
        return None
    is_shared = all(
        item.is_ban or item.clause.link == "dash" or (item.statement and item.statement.scope == head.statement.scope)
        for item in others
    )
    return files.subject_file(head.statement) if is_shared and not has("or", head.clause.remarks) else None


def _necessary(read: Sequence[_Read]) -> Written | None:
    """No points means that nothing was achieved. Keeping to a ban earns nothing alone."""
    head, *others = read
    wording = " ".join(item.clause.text for item in read)
    asides = " ".join(item.clause.remarks for item in read)
    beyond_head = " ".join(item.clause.text for item in others if not item.is_ban)
    if has(english.CONDITION, f"{wording} {asides}") or has("or", f"{beyond_head} {asides}"):
        return None
    achievements = [item for item in others if not item.is_ban and item.clause.link != "dash"]
    if head.is_ban:
        # In a ban, "or similar" forbids more.
        narrowing = re.sub("or (?:similar|equivalent)", "", f"{wording} {asides}")
        is_lenient = has(english.LENIENCY, narrowing) or has("only|except|but", beyond_head)
        is_alone = not any(item.clause.link == "and" for item in achievements)
        return head.signs.necessary if is_alone and not is_lenient else None
    if head.signs.necessary and not has(english.LENIENCY, f"{wording} {asides}"):
        return any_of(item.signs.necessary for item in (head, *achievements))
    rival = next((item for item in others if item.clause.link == "contrast"), None)
    # Where only a part of the submission is meant, the rival may be right for another part.
    is_of_whole = head.statement is not None and head.statement.scope.whole
    if rival is None or achievements or not is_of_whole:
        return None
    if has(english.LENIENCY, f"{beyond_head} {asides}"):
        return None
    return any_of([head.signs.hint, rival.signs.necessary])

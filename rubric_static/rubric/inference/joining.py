"""Joins the signs of a criterion's clauses, in the directions that are certain."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rubric_static.rubric.inference import english, files
from rubric_static.rubric.inference.clauses import Clause
from rubric_static.rubric.inference.english import has
from rubric_static.rubric.inference.scopes import Scope
from rubric_static.rubric.inference.signs import Signs, Written, all_of, any_of
from rubric_static.rubric.inference.statements import Statement

_CONCESSION = re.compile(r"(?i).* (?:is|are) (?:also )?(?:acceptable|fine|allowed|okay|ok)")


@dataclass(frozen=True)
class Read:
    clause: Clause
    statement: Statement | None = None
    signs: Signs = Signs()  # noqa: RUF009

    @property
    def scope(self) -> Scope:
        return self.statement.scope if self.statement else Scope("")

    @property
    def is_ban(self) -> bool:
        if self.statement:
            return not self.statement.wanted
        opening = re.match(r"(?i)(?:it |they )?(?:(?:do|does|is|are) not|no) ", self.clause.text)
        return self.clause.link == "contrast" or opening is not None


def joined(read: Sequence[Read], title: str) -> Written | None:
    sufficient, necessary = _sufficient(read), _necessary(read, title)
    if not necessary and not is_named_for_a_ban(title):
        necessary = _subject_file(read)
    if sufficient and sufficient == necessary:
        return sufficient
    sides = {"necessary": necessary, "sufficient": sufficient}
    return {key: check for key, check in sides.items() if check} or None


def _sufficient(read: Sequence[Read]) -> Written | None:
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


def _subject_file(read: Sequence[Read]) -> Written | None:
    head, *others = read
    wording = " ".join(f"{item.clause.text} {item.clause.remarks}" for item in read)
    if head.statement is None or has(f"{english.CONDITION}|elsewhere|acceptable", wording):
        return None
    is_shared = all(
        item.is_ban or item.clause.link == "dash" or item.scope == head.scope for item in others
    )
    return (
        files.subject_file(head.statement)
        if is_shared and not has("or", head.clause.remarks)
        else None
    )


def _necessary(read: Sequence[Read], title: str) -> Written | None:
    """No points means that nothing was achieved. Keeping to a ban earns nothing alone."""
    head, *others = read
    # A condition inside "a hook that runs when ..." is no condition of the criterion.
    wording = " ".join(re.split(r" that (?!if\b)", item.clause.text)[0] for item in read)
    asides = " ".join(item.clause.remarks for item in read if item is head or not item.is_ban)
    beyond_head = " ".join(item.clause.text for item in others if not item.is_ban)
    if has(english.CONDITION, f"{wording} {asides}") or has("or", f"{beyond_head} {asides}"):
        return None
    everything = " ".join(f"{item.clause.text} {item.clause.remarks}" for item in read)
    # In "X, not Y (or relies on Z)", the last is another way to pass.
    if not head.is_ban and has(rf"or (?:{english.VERB_S}|[a-z]+s on)", " ".join(_contrasts(read))):
        return None
    if is_named_for_a_ban(title) and not head.signs.necessary:
        head = next((item for item in read if item.is_ban and item.clause.link == "and"), head)
        others = [item for item in others if item is not head]
    achievements = [item for item in others if not item.is_ban and item.clause.link != "dash"]
    if head.is_ban:
        # In a ban, "or similar" forbids more.
        narrowing = re.sub("or (?:similar|equivalent)", "", everything)
        is_lenient = has(english.LENIENCY, narrowing) or has("only|except|but", beyond_head)
        is_alone = not any(item.clause.link == "and" for item in achievements)
        return head.signs.necessary if is_alone and not is_lenient else None
    rival = next((item for item in others if item.clause.link == "contrast"), None)
    # Where only a part of the submission is meant, the rival may be right for another part.
    unrivalled = rival.signs.necessary if rival and head.scope.whole and not achievements else None
    if head.signs.necessary and not has(english.LENIENCY, everything):
        earning = [head] if head.signs.is_central else [head, *achievements]
        some = any_of(item.signs.necessary for item in earning)
        return (
            all_of([some, unrivalled]) if unrivalled and rival and rival.signs.is_central else some
        )
    if has(english.LENIENCY, f"{beyond_head} {asides}"):
        return None
    return any_of([head.signs.hint, unrivalled])


def _contrasts(read: Sequence[Read]) -> list[str]:
    return [item.clause.text for item in read if item.clause.link == "contrast"]


def is_named_for_a_ban(title: str) -> bool:
    return has("no|not|never", title)

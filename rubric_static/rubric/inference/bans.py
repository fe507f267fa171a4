"""Clauses that forbid terms: "does not call `X`", and the rivals in "`X`, not `Y`"."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from rubric_static.rubric.inference import english, spellings, uses
from rubric_static.rubric.inference.clauses import Clause
from rubric_static.rubric.inference.english import has, one_of
from rubric_static.rubric.inference.listings import LIST, Listing, is_everywhere, listing
from rubric_static.rubric.inference.scopes import Scope, landmarks
from rubric_static.rubric.inference.signs import (
    Signs,
    Written,
    all_of,
    any_of,
    negated,
    spelled,
    text,
)
from rubric_static.rubric.inference.statements import Statement
from rubric_static.rubric.inference.terms import TERM, Term

_BANNING = english.HOLDING | {"exist", "mention", "reference"}
_BROKEN_BY_PRESENCE = one_of("use call import contain include have invoke override exist")
"""Not "add" or "create": what is there may have been there from the start."""
_FINDERS: dict[str, Callable[[Term, Scope], Written | None]] = {
    "import": uses.imported,
    "override": uses.declared,
}
_NEVER_RIGHT = "non-?existent|invented|made-up|hallucinated"
_BARE = r"(?:(?:an?|the|any|literal|string|word|text|keyword|deprecated|calls?|to) )*"


def banned(statement: Statement) -> Signs | None:
    if statement.wanted or statement.verb not in _BANNING:
        return None
    named = listing(statement, statement.rest)
    if named is None:
        return _banned_kind(statement)
    if any(term.shape == "file" for term in named.terms) and statement.scope.medium == "code":
        return None
    return Signs(sufficient=_kept(statement, named), necessary=negated(_broken(statement, named)))


def _kept(statement: Statement, named: Listing) -> Written | None:
    """What is nowhere is also not where the ban applies, so words that narrow it do not matter."""
    scope, clause = statement.scope, statement.clause
    bans_more = named.open or has("or|and|nor", named.tail) or "," in named.tail
    if bans_more or clause.examples or re.search(rf"{TERM}|,|\b(?:or|and|no)\b", clause.remarks):
        return None
    if any(term.shape == "title" for term in named.terms) or has("format|pattern", named.lead):
        return None  # A product or a pattern can be used without being named.
    if any(term.shape == "number" for term in named.terms) and not has("literal", named.lead):
        return None  # A value can be computed.
    if scope.medium == "prose" and statement.verb not in ("contain", "mention", "reference"):
        return None
    absent = negated(_likenesses(named.terms, scope))
    if scope.whole or (scope.files and scope.medium == "prose"):
        return absent
    if scope.medium == "prose" or not (marks := landmarks(scope, statement.terms)):
        return None
    return all_of([*(text([mark], "code_and_strings", scope.files) for mark in marks), absent])


def _likenesses(terms: Sequence[Term], scope: Scope) -> Written | None:
    is_wording = scope.medium == "prose" or any(t.quoted or t.text[0] == "#" for t in terms)
    where = "anywhere" if is_wording else "code_and_strings"
    spelling = spellings.trace if scope.medium == "prose" else spellings.likeness
    search = text(spelled(spelling, terms), where, scope.files)
    return search if scope.files else uses.or_as_file(search, terms)


def _broken(statement: Statement, named: Listing) -> Written | None:
    scope = statement.scope
    if statement.clause.remarks or not _is_wrong_anywhere(statement, named):
        return None
    if not scope.whole or not has(_BROKEN_BY_PRESENCE, statement.verb):
        return None
    if len(named.terms) > 1 and not named.either:
        return None  # "Does not use A and B" may forbid only the two together.
    if scope.medium == "code":
        find = _FINDERS.get(statement.verb, uses.used)
        # A selector such as `add(_:to:)` is one overload, which its name does not single out.
        return any_of(filter(None, (find(t, scope) for t in named.terms if "(_:" not in t.text)))
    if statement.verb != "contain" or not scope.files:
        return None
    wordings = [spellings.literal(term.text) for term in named.terms if spellings.exact(term)]
    return text(wordings, "anywhere", scope.files)


def _is_wrong_anywhere(statement: Statement, named: Listing) -> bool:
    """Nothing narrows the ban, or the term has no other use: an invented name, a magic number."""
    is_bare = is_everywhere(named.tail) and not named.origin and re.fullmatch(_BARE, named.lead)
    is_magic = all(term.shape == "number" for term in named.terms) and has("literal", named.lead)
    return bool(is_bare) or is_magic or has(_NEVER_RIGHT, statement.rest)


def _banned_kind(statement: Statement) -> Signs | None:
    """An example of an invented or outdated name breaks the ban, but no search can clear it."""
    examples = listing(statement, statement.clause.examples)
    if examples is None or examples.lead or examples.tail or not english.is_label(statement.rest):
        return None
    names = tuple(term for term in examples.terms if term.shape in ("name", "call"))
    is_name_at_fault = has(f"{_NEVER_RIGHT}|deprecated|legacy|obsolete", statement.rest)
    broken = _broken(statement, replace(examples, terms=names, either=True))
    return Signs(necessary=negated(broken)) if is_name_at_fault else None


def rivals(contrast: Clause, wanted: Statement) -> Signs:
    """`sufficient` passes if no rival is in sight, and `necessary` fails if one is used."""
    terms = wanted.terms_in(contrast.text + contrast.examples)
    terms += [Term(word, "name") for word in _bare_names(contrast)]
    plain = re.fullmatch(rf"(?:[a-z-]+ ){{0,4}}({LIST})(?:,? or [a-z -]+)?", contrast.text)
    is_plain = plain and not has(english.PREPOSITION, contrast.text[: plain.start(1)])
    rare = [
        term
        for term in wanted.terms_in(contrast.text)
        if is_plain and len(term.text) > 4 and term.shape != "title"
    ]
    found = filter(None, (uses.used(term, wanted.scope) for term in rare))
    used = any_of(found) if wanted.scope.medium == "code" else None
    return Signs(negated(_likenesses(terms, wanted.scope)), negated(used))


def _bare_names(contrast: Clause) -> list[str]:
    """A word with no article, as in "not npm or yarn", is a name."""
    phrases = re.split(r",? or |, (?:not )?", contrast.text)
    return [word for word in phrases if re.fullmatch(r"[A-Za-z][\w-]*(?<!ed)", word)]


def is_foil(contrast: Clause, wanted: Statement) -> bool:
    """Whether a contrast only says what the wanted thing replaces: "not a bare integer"."""
    phrases = re.split(r",? or |, ", contrast.text)
    if re.fullmatch(r"(?:absent|missing|omitted)(?: entirely)?", contrast.text):
        return True
    is_thing = all(english.is_label(p) and not re.match(r"\w+ing\b", p) for p in phrases)
    is_one = not english.has_plural(f"{contrast.text} {wanted.rest}")
    names = wanted.terms_in(contrast.text + contrast.examples) or _bare_names(contrast)
    return is_thing and is_one and not names

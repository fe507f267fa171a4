"""What a wanted thing displaces: the second half of "`X`, not `Y`"."""

import re

from rubric_static.rubric.inference import english, spellings, uses
from rubric_static.rubric.inference.bans import likenesses
from rubric_static.rubric.inference.clauses import Clause
from rubric_static.rubric.inference.english import has
from rubric_static.rubric.inference.listings import LIST
from rubric_static.rubric.inference.signs import (
    Signs,
    Written,
    all_of,
    any_of,
    negated,
    text,
)
from rubric_static.rubric.inference.statements import Statement
from rubric_static.rubric.inference.terms import TERM, Term


def rivals(contrast: Clause, wanted: Statement) -> Signs:
    """`sufficient` passes if no rival is in sight, and `necessary` fails if one is used."""
    terms = wanted.terms_in(contrast.text + contrast.examples)
    terms += [Term(word, "name") for word in _bare_names(contrast)]
    plain = re.fullmatch(rf"(?:[a-z-]+ ){{0,4}}({LIST})(?:,? or [a-z -]+)?", contrast.text)
    # "As a call" says in what form a thing is wrong, where "in a loop" says only there.
    lead = re.sub("^(?:as|via) an? ", "", contrast.text[: plain.start(1)]) if plain else ""
    is_plain = plain and not has(english.PREPOSITION, lead)
    rare = [
        term
        for term in wanted.terms_in(contrast.text)
        if is_plain and len(term.text) > 4 and term.shape != "title"
    ]
    found = filter(None, (uses.used(term, wanted.scope) for term in rare))
    used = any_of(found) if wanted.scope.medium == "code" else None
    # Where the very name that is wanted is wrongly called, its presence proves nothing.
    names = {spellings.keyword_of(t) for t in wanted.terms_in(wanted.rest) if t.shape == "name"}
    is_misuse = all(t.shape == "call" and spellings.keyword_of(t) in names for t in rare)
    unseen = all_of(negated(_rival(term, wanted)) for term in terms)
    return Signs(unseen, negated(used), is_central=is_misuse)


def _rival(term: Term, wanted: Statement) -> Written | None:
    """A rival that shares its main word with the wanted term is known only by its whole text."""
    word = spellings.keyword_of(term)
    own = " ".join(own.text for own in wanted.terms_in(wanted.clause.text))
    if word and has(word, own) and wanted.scope.medium == "code":
        pattern = spellings.exact(term) if term.shape != "name" else spellings.literal(term.text)
        if term.shape == "name" and term.text in own:
            pattern = rf"{spellings.escaped(term.text)}(?:[^\w.]|$)"
        return text([pattern], "code_and_strings", wanted.scope.files, f"'{term.text}'")
    return likenesses([term], wanted.scope)


def _bare_names(contrast: Clause) -> list[str]:
    """A word with no article, as in "not npm or yarn", is a name."""
    phrases = re.split(r",? or |, (?:not )?", contrast.text)
    return [word for word in phrases if re.fullmatch(r"[A-Za-z][\w-]*(?<!ed)", word)]


def is_foil(contrast: Clause, wanted: Statement) -> bool:
    """Whether a contrast only says what the wanted thing replaces: "not a bare integer"."""
    phrases = re.split(r",? or |, ", contrast.text)
    if re.fullmatch(r"(?:absent|missing|omitted)(?: entirely)?", contrast.text):
        return True
    is_value = all(term.shape == "number" for term in wanted.terms_in(contrast.text))
    if is_value and re.fullmatch(rf"{LIST}(?: or (?:absent|missing|omitted))?", contrast.text):
        # A key that has the wanted value has no other.
        return [term.shape for term in wanted.terms_in(wanted.clause.text)] == ["setting"]
    if _is_only_choice(contrast, wanted):
        return True
    is_thing = all(english.is_label(p) and not re.match(r"\w+ing\b", p) for p in phrases)
    is_one = not english.has_plural(f"{contrast.text} {wanted.rest}")
    names = wanted.terms_in(contrast.text + contrast.examples) or _bare_names(contrast)
    return is_thing and is_one and not names


def _is_only_choice(contrast: Clause, wanted: Statement) -> bool:
    """One thing that is done in the wanted way is not done in another as well."""
    if re.search(TERM, contrast.text + contrast.examples) or _bare_names(contrast):
        return False
    if has(f"in|at|on|inside|within|{english.ORDER}|{english.QUANTIFIER}(?! other)", contrast.text):
        return False
    done_to = wanted.scope.subject if has("is", wanted.clause.text) else wanted.rest
    is_one = re.match(r"(?i)the [a-z]", done_to) and not english.has_plural(done_to)
    return bool(is_one) or wanted.verb == "extend"

"""Clauses that ask only for terms to be used, whatever the verb, and perhaps in some place."""

import re
from collections.abc import Sequence

from rubric_static.rubric.inference import english, spellings, uses
from rubric_static.rubric.inference.english import has, one_of
from rubric_static.rubric.inference.listings import EITHER_PLACE, LIST, PLAIN_WORD
from rubric_static.rubric.inference.scopes import Scope, naming_words
from rubric_static.rubric.inference.signs import Signs, Written, all_of, any_of
from rubric_static.rubric.inference.statements import Statement
from rubric_static.rubric.inference.terms import TERM, Term

RELATING = "|".join(
    [
        english.NEGATION,
        english.UNDOING,
        english.CONDITION,
        english.RELATIVE,
        english.QUANTIFIER,
        english.ORDER,
        english.CONJUNCTION,
        english.AUXILIARY,
        one_of(r"inside within outside around between correct\w* valid proper\w* \w+ing_the"),
    ]
)
"""Words that ask for more than that a term is there."""
PURPOSE = re.compile(rf"(?:^| )to (?!{english.DETERMINER} )[a-z]+ .*| as an? .*")
_OPEN_END = re.compile(rf"(?<={TERM})(?: flag)?,? or(?: {PLAIN_WORD}(?:/\w+)?)+(?![\w'-]| {TERM})")
"""Another way to meet the clause takes nothing from the way that is named."""
_KEEPING = one_of("present gains? keeps? retains? preserves? captures? queries")
_WORDS = rf"(?:{PLAIN_WORD}(?:/\w+)? )"
_TAKEN = re.compile(rf"(?:{english.DETERMINER} )?{_WORDS}{{0,3}}(?={TERM})")
"""What may stand between a verb and the term that is its object."""
_MEANS = re.compile(rf"{_WORDS}{{0,4}}(?:using|via|through|with|as) (?:an? |the )?(?={TERM})")
_MORE_TERMS = re.compile(rf"{LIST}(?:(?: {PLAIN_WORD})? with {LIST})?")
_BINDING = "|".join(
    [english.NEGATION, english.CONDITION, english.ORDER, english.QUANTIFIER, "with|using|via|by"]
)
_PRODUCT = re.compile(r"^[A-Z][a-z]+ $")
"""In "uses Django `ModelForm`", the first word says whose the term is, and not where it stands."""
_MOST_WORDS = 9


def sighted(statement: Statement) -> Signs:
    """Terms that have no other use show that the clause is met, if they stand in their place."""
    scope, clause = statement.scope, statement.clause
    if not (statement.wanted and statement.said) or scope.medium == "prose" or clause.remarks:
        return Signs()
    said = statement.rest
    if statement.is_passive and re.fullmatch(f"{_TAKEN.pattern}{LIST}", scope.subject, re.I):
        scope, said = Scope("", whole=True), f"{scope.subject} {said}".strip()
    said = re.sub(r"(?i)^all (?:of|\w+ \w+):? |^both ", "", _OPEN_END.sub("", said))
    lead = _lead(statement.verb.lower(), said)
    named = _MORE_TERMS.match(said, len(lead)) if lead is not None else None
    if named is None:
        return Signs()
    terms, joints = statement.terms_in(named[0]), set(re.findall("and|or|with", named[0]))
    tail = EITHER_PLACE.sub(" ", said[named.end() :])
    if _is_only_purpose(statement, terms[-1], tail):
        tail = ""
    words = f"{scope.subject} {lead} {tail}"
    if has(RELATING, words) or has("with|using|via", tail) or len(tail.split()) > _MOST_WORDS:
        return Signs()
    is_choice = "or" in joints
    if (is_choice and len(joints) > 1) or not re.fullmatch(rf"(?:[\w /'-]|{TERM})*", tail):
        return Signs()
    is_telling = (all if is_choice else any)(map(is_specific, terms))
    if not is_telling or _asks_more(statement, terms[-1], tail):
        return Signs()
    subject = "" if scope.whole or scope.place else scope.subject
    lead = _PRODUCT.sub("", lead or "")
    place = naming_words(f"{subject} {lead} {PURPOSE.sub('', tail)}", statement.terms)
    found = [_found(term, scope) for term in terms]
    placed = [all_of([f, *_beside(t, place, scope)]) for f, t in zip(found, terms, strict=True)]
    if is_choice:
        return Signs(any_of(filter(None, placed)), chosen=any_of(filter(None, found)))
    return Signs(all_of(placed), chosen=all_of(found))


def _lead(verb: str, said: str) -> str | None:
    """The words before the terms, if the terms are what is used or what the work is done with."""
    base = english.BASE_FORM.get(verb)
    if base in english.TELLING or base in english.POSITIONAL or has(english.UNREAD_VERB, verb):
        return None
    takes_terms = base in english.HOLDING or has(_KEEPING, verb)
    found = (takes_terms and _TAKEN.match(said)) or _MEANS.match(said)
    return found[0] if found else None


def _is_only_purpose(statement: Statement, last: Term, tail: str) -> bool:
    """Whether the words after the terms say what they are for, and not when or how to use them."""
    if has("sets?", statement.verb) and last.shape != "setting":
        return False
    is_purpose = re.fullmatch(rf" (?:to (?!{english.DETERMINER} )[a-z]+|so) [A-Za-z' -]+", tail)
    return bool(is_purpose) and not has(_BINDING, tail)


def _asks_more(statement: Statement, last: Term, tail: str) -> bool:
    """A value is a further demand, and so is a term that does not only name the place."""
    if last.shape == "flag" and re.match(rf" (?!flag|option|argument){PLAIN_WORD}", tail):
        return True
    if re.search(r" \d", tail) or (has("sets?", statement.verb) and tail.startswith(" to ")):
        return True
    return bool(statement.terms_in(re.sub(rf" (?:on|for|in) (?:the )?{TERM}", "", tail)))


def is_specific(term: Term) -> bool:
    """Whether the term is unlikely to be in code for any other reason."""
    if term.shape in ("number", "file", "unclear", "title"):
        return False
    is_member = re.fullmatch(r"[a-z]+\.[a-z]+", term.text)
    return term.text[0] == "@" or (len(spellings.parts_of(term.text)) > 1 and not is_member)


def _found(term: Term, scope: Scope) -> Written | None:
    return None if term.shape in ("file", "number") else uses.used(term, scope)


def _beside(term: Term, place: Sequence[str], scope: Scope) -> list[Written | None]:
    """A setting or a short name recurs in many places, so it must be seen in this one."""
    names = re.findall(r"[\w.]+", term.text)
    is_long = any(len(spellings.parts_of(name)) > 2 for name in names)
    is_rare = re.search(r"\d{5}", term.text) if term.shape == "setting" else is_long
    is_named = term.shape != "setting" and any(word.lower() in term.text.lower() for word in place)
    return [] if not place or is_rare or is_named else [uses.beside(term, place, scope)]

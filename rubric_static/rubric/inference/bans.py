"""Clauses that forbid terms: "does not call `X`"."""

import re
from collections.abc import Callable, Sequence
from itertools import takewhile

from rubric_static.rubric.inference import english, spellings, traces, uses
from rubric_static.rubric.inference.english import has, one_of
from rubric_static.rubric.inference.listings import PLAIN_WORD, is_everywhere, listing
from rubric_static.rubric.inference.scopes import Scope, naming_words
from rubric_static.rubric.inference.sightings import PURPOSE, RELATING, is_specific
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

_HAVING = english.HOLDING | {"exist", "send", "mention", "reference"}
_RUNNING = one_of(
    "keep retain executes? installs? emits? hardcodes? appears? used called imported present"
)
_BROKEN_BY_PRESENCE = one_of(
    "use used call called import contain include have invoke override exist run present"
)
"""Not "add" or "create": what is there may have been there from the start."""
_FINDERS: dict[str, Callable[[Term, Scope], Written | None]] = {
    "import": uses.imported,
    "override": uses.declared,
}
_NEVER_RIGHT = "non-?existent|invented|made-up|hallucinated"
_BARE = r"(?:(?:an?|the|any|of:?|literal|integer|string|word|text|keyword|deprecated|calls?|to) )*"
_ITEM = re.compile(rf"(?P<lead>[^{TERM[1:-1]}]*)(?P<term>{TERM})(?P<tail>.*)")
_GOVERNING = re.compile(rf"(?!any of|calls? to).*\b{english.PREPOSITION} ")
_PLACES = re.compile(
    rf" (?:on|in|inside|within) (?:the|any) (?:{PLAIN_WORD} ){{1,3}}or(?: {PLAIN_WORD}){{1,3}}$"
)
"""In "on the class or any method", the "or" adds a place and not a thing to ban."""
_HARMLESS = re.compile(r"(?: (?:directly|with parentheses|as if .*))+$")


def banned(statement: Statement) -> Signs | None:
    """A ban is a list of things, of which some are terms and some may only be described."""
    if statement.wanted or not (statement.verb in _HAVING or has(_RUNNING, statement.verb)):
        return None
    terms = statement.terms_in(statement.rest)
    if not terms:
        return _spelled_out(statement) or _banned_kind(statement)
    if any(term.shape == "file" for term in terms) and statement.scope.medium == "code":
        return None
    things, is_placed = _PLACES.subn("", statement.rest)
    items = re.split(r",? n?or |, | ?/ ?(?=\W)", things)
    return Signs(_kept(statement, items), None if is_placed else negated(_broken(statement, items)))


def _spelled_out(statement: Statement) -> Signs | None:
    """In "does not use timers (`A` / `B`)", the brackets say what the one banned thing is."""
    terms = statement.terms_in(statement.clause.listed)
    is_one_thing = english.is_label(statement.rest.replace("/", "-"))
    if not (terms and is_one_thing) or statement.scope.medium == "prose":
        return None
    # Unless the terms repeat the thing's name, they may be only some of its kind.
    words = re.findall(r"[a-z]{5,}", statement.rest.lower())
    is_defined = any(word in term.text.lower() for word in words for term in terms)
    if not is_defined or any(term.shape in ("number", "file") for term in terms):
        return None
    # The thing may go by its own name too.
    terms += [Term(name, "snippet") for name in re.findall(r"\b[A-Z]\w+", statement.rest)]
    return Signs(_absent(statement, terms))


def _kept(statement: Statement, items: Sequence[str]) -> Written | None:
    """What is nowhere is also not where the ban applies, so words that narrow it do not matter."""
    scope, clause = statement.scope, statement.clause
    named = [_ITEM.fullmatch(item) for item in items]
    terms = [statement.terms[item["term"]] for item in named if item]
    if not all(item and _is_only_the_term(statement, item) for item in named):
        return None
    names_more = not set(statement.terms_in(clause.remarks)) <= set(terms)
    if clause.examples or names_more or re.search(r",|\b(?:or|and|no)\b", clause.remarks):
        return None
    if scope.medium == "prose" and statement.verb not in ("contain", "mention", "reference"):
        return None
    return _absent(statement, terms)


def _absent(statement: Statement, terms: Sequence[Term]) -> Written | None:
    """None of the terms shows, though the part of the submission that is meant does."""
    scope = statement.scope
    absent = negated(likenesses(terms, scope))
    if scope.whole or (scope.files and scope.medium == "prose"):
        return absent
    if scope.medium == "prose" or not (words := naming_words(scope.subject, statement.terms)):
        return None
    subject = text([f"(?i){'|'.join(words)}"], "code_and_strings", scope.files, f"'{words[0]}'")
    return all_of([subject, absent])


def _is_only_the_term(statement: Statement, item: re.Match[str]) -> bool:
    """Whether the banned thing cannot be there without the term."""
    term, lead, tail = statement.terms[item["term"]], item["lead"], item["tail"]
    if has(f"format|pattern|{english.GRAMMAR}", re.sub("^any of|calls? to|imports? of", "", lead)):
        return False
    if has("and|plus|patterns?|style|format|suffix|extension", tail) or term.shape == "title":
        return False  # A product or a pattern can be used without being named.
    # A value in a list may be computed, but one that is used "as the limit" is written down.
    is_written = has("literal", lead) or re.match(r"(?: [a-z]+)? as the ", tail)
    return term.shape != "number" or bool(is_written)


def likenesses(terms: Sequence[Term], scope: Scope) -> Written | None:
    if scope.medium == "prose":
        return traces.traced(terms, "anywhere", scope.files)
    if all(map(_is_compound, terms)):
        return traces.traced(terms, "code_and_strings", scope.files)
    is_wording = any(term.quoted or term.text[0] == "#" for term in terms)
    search = text(
        [_likeness(term) for term in terms],
        "anywhere" if is_wording else "code_and_strings",
        scope.files,
        f"anything like {_quoted(terms)}",
    )
    return search if scope.files else traces.or_as_file(search, terms)


def _is_compound(term: Term) -> bool:
    """Whether the term is absent as soon as one of its pieces is."""
    marks = traces.marks(term)
    return term.shape in ("snippet", "setting") and (len(marks) > 1 or term.text in marks)


def _likeness(term: Term) -> str | None:
    is_decimal = term.shape == "number" and "." in term.text
    return traces.marks(term).get(term.text) if is_decimal else spellings.likeness(term)


def _quoted(terms: Sequence[Term]) -> str:
    return " or ".join(f"'{term.text}'" for term in terms)


def _broken(statement: Statement, items: Sequence[str]) -> Written | None:
    """The words after the last item may narrow them all."""
    scope = statement.scope
    if not has(_BROKEN_BY_PRESENCE, statement.verb) or statement.clause.remarks or not scope.whole:
        return None
    # In "claims about A or B", the words before A govern B too.
    ungoverned = takewhile(lambda item: not _GOVERNING.match(re.sub(f"{TERM}.*", "", item)), items)
    named = [found for item in ungoverned if (found := _ITEM.fullmatch(item))]
    last = _ITEM.fullmatch(items[-1])
    tail = _HARMLESS.sub("", last["tail"] if last else "")
    if has(RELATING, tail if last else items[-1]):
        return None
    terms = [
        statement.terms[item["term"]]
        for item in named
        if statement.terms[item["term"]].shape != "title"
        if re.fullmatch(_BARE, item["lead"]) and (item.string == items[-1] or not item["tail"])
    ]
    if scope.medium == "prose":
        wordings = [spellings.literal(term.text) for term in terms if spellings.exact(term)]
        is_plain = statement.verb == "contain" and is_everywhere(tail)
        where = "anywhere" if scope.files else "prose"
        return text(wordings, where, scope.files, _quoted(terms)) if is_plain else None
    is_anywhere = is_everywhere(tail) or has(_NEVER_RIGHT, statement.rest)
    return any_of(filter(None, (_breach(statement, t, "" if is_anywhere else tail) for t in terms)))


def _breach(statement: Statement, term: Term, tail: str) -> Written | None:
    """A use of the term that is surely the one that the ban is about."""
    if "(_:" in term.text:
        return None  # A selector such as `add(_:to:)` is one overload among several.
    found = _FINDERS.get(statement.verb, uses.used)(term, statement.scope)
    if not tail or (term.shape == "number" and has("literal", statement.rest) and found):
        return found
    is_for_purpose = re.fullmatch(rf" for (?!{english.DETERMINER} )[a-z -]+[^s]", tail)
    if is_for_purpose or (tail.startswith(" to ") and PURPOSE.fullmatch(tail)):
        return found if is_specific(term) else None
    words = naming_words(tail, statement.terms) if tail.startswith(" as the ") else []
    return uses.beside(term, words, statement.scope) if words else None


def _banned_kind(statement: Statement) -> Signs | None:
    """An example of an invented or outdated name breaks the ban, but no search can clear it."""
    examples = listing(statement, statement.clause.examples)
    if examples is None or examples.lead or examples.tail or not english.is_label(statement.rest):
        return None
    names = [
        mask
        for mask in re.findall(TERM, statement.clause.examples)
        if statement.terms[mask].shape in ("name", "call")
    ]
    is_name_at_fault = has(f"{_NEVER_RIGHT}|deprecated|legacy|obsolete", statement.rest)
    is_known = is_name_at_fault and names
    return Signs(necessary=negated(_broken(statement, names))) if is_known else None

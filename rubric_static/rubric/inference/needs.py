"""The terms that a clause cannot be met without, whatever its verb and its shape."""

import re
from collections.abc import Sequence

from rubric_static.rubric.inference import english
from rubric_static.rubric.inference.english import DETERMINER, has, one_of
from rubric_static.rubric.inference.listings import EITHER_PLACE, LIST
from rubric_static.rubric.inference.signs import Written
from rubric_static.rubric.inference.spellings import BLANK
from rubric_static.rubric.inference.statements import Statement
from rubric_static.rubric.inference.terms import TERM, Term
from rubric_static.rubric.inference.traces import marks, traced

_TURN = re.compile(
    rf"(?i)(?<![\w-])(?:{english.NEGATION}|{english.UNDOING}|so|vs|versus|instead|only"
    rf"|matching|mirroring|consistent|based|according|per|as (?:in|described|specified))(?![\w-])"
)
"""What follows one of these is unwanted, or is where the demand comes from."""
_REPLACING = re.compile(r"(?i)^.*\b(?:replac\w+ (?:.* )?(?:with|by)|(?:ed|es) from .* to) ")
_CONTEXT = re.compile(
    rf"\b(?:in|inside|within|on|for|of|from|under|after|before) (?:{DETERMINER} )?{LIST}"
)
_CHOICE = re.compile(rf"{TERM}(?: [a-z]+)?(?:(?:,? or|,) (?:[a-z]+ ){{0,2}}{TERM}(?: [a-z]+)?)+")
_INEXACT = one_of(
    """least most than to approximately about around roughly between within under over below above
    step phase panel version all of"""
)
_ABOUT_FORM = one_of("formats? patterns? conventions? style form syntax case naming placeholders?")
_IN_COMMENTS = r"comments?|commented|doc\w*|jsdoc|javadoc|shebang|directive|header|metadata|notes?|explains?"
_POINTING = one_of(
    """mention\\w* referenc\\w+ lists? cit\\w+ link\\w* point\\w* names? runs? invokes? provides?
    creates? includes? contains? imports? writes? produces? identifies"""
)
_SPEAKING = one_of(
    """mention\\w* lists? references? cites? records? identifies flags? notes? states? documents?
    says? recommends? suggests? proposes? explains? describes? reports? warns? asks? shows?"""
)


def needed(statement: Statement, title: str) -> Written | None:
    """Fails only if none of the wanted terms shows, since any one may earn partial credit.

    `title` is the criterion's name. A term that it repeats is the heart of the demand.
    """
    subject = statement.scope.subject
    if not (statement.wanted and statement.said) or has(f"any|{english.UNDOING}", subject):
        return None
    said = _REPLACING.sub("", statement.said)
    wanted, *turned = _TURN.split(said, maxsplit=1)
    is_undone = has(english.UNDOING, said[: len(wanted) + 20]) or not wanted.strip()
    if turned and has("or", turned[0]) and not has(english.NEGATION, said):
        return None
    if statement.is_passive and not (turned and (is_undone or len(wanted.split()) < 4)):
        wanted = f"{subject} {wanted}" if statement.scope.medium == "code" else wanted
    if _has_other_way(statement, wanted) or _has_other_demand(wanted):
        return None
    every = _telling(statement, wanted)
    if has("or", wanted):
        return search_for(statement, every)
    # A path that only says where the work is done need not be written down.
    terms = _telling(statement, _CONTEXT.sub("", wanted)) or [t for t in every if t.shape != "path"]
    if named := [term for term in terms if term.text in title]:
        return search_for(statement, named)
    instances = _telling(statement, statement.clause.examples)
    return search_for(statement, terms + instances) if terms else None


def search_for(statement: Statement, terms: Sequence[Term]) -> Written | None:
    scope = statement.scope
    if scope.medium == "prose":
        return traced(terms, "anywhere", scope.files)
    may_be_comment = (
        has(_IN_COMMENTS, scope.subject)
        or has(_SPEAKING, statement.verb)
        or has(_IN_COMMENTS, statement.said)
        or any(re.match(r"#|//|/\*|<!--|@[a-z]", term.text) for term in terms)
    )
    # The named file may leave the work to a helper beside it.
    endings = [re.search(r"\w(\.\w+)$", glob) for glob in scope.files]
    beside = [f"*{ending[1]}" for ending in endings if ending] if all(endings) else []
    return traced(terms, "anywhere" if may_be_comment else "code_and_strings", beside)


def _has_other_way(statement: Statement, wanted: str) -> bool:
    """Whether an "or" offers something that no search would see."""
    choices = [choice[0] for choice in _CHOICE.finditer(wanted) if has("or", choice[0])]
    offered = statement.terms_in("".join(choices))
    if not set(offered) <= set(_telling(statement, wanted)):
        return True
    rest = re.sub(r"^\w+s or \w+s ", "", EITHER_PLACE.sub("", _CHOICE.sub("", wanted)))
    return has("or|and/or|etc", rest) or " / " in rest


def _has_other_demand(wanted: str) -> bool:
    """Whether "and" leads to something without a term, which may earn points alone."""
    parts = re.split(r",? (?:and|plus) ", re.sub(r"between \S+ and", "", wanted))
    return not re.search(TERM, parts[-1])


def _telling(statement: Statement, text: str) -> list[Term]:
    """The terms in the text that a submission would have to spell out."""
    return [
        term
        for found in re.finditer(TERM, text)
        if marks(term := statement.terms[found[0]])
        if _is_spelled_out(statement, term, text[: found.start()], text[found.end() :])
    ]


def _is_spelled_out(statement: Statement, term: Term, before: str, after: str) -> bool:
    last = " ".join(before.split()[-2:])
    following = "".join(after.split()[:1])
    if term.shape == "number":
        # A noun after a number makes it a count or a measure, which can be put in other ways.
        is_counted = following[:1].isalpha() and not has(english.GRAMMAR, following)
        is_bound = has(_INEXACT, last) and not re.search(r"(?:set|\w+um|value|threshold) \w+$", last)
        return not is_counted and not is_bound
    if has(_ABOUT_FORM, f"{last} {following}") or has("default", last):
        return False
    if has("package|library|module", following) and term.shape == "name":
        return False  # A package is not always imported by its name.
    if BLANK.search(term.text) and " " not in term.text and term.shape != "call":
        return False
    if term.shape == "title":
        return has(r"calls?|extends|implements|raises|throws|named|class|interface", last)
    if term.shape == "file":
        return has(_POINTING, statement.said)
    if term.quoted and " " in term.text and not term.text.isupper():
        # Prose may say the same in other words.
        is_speech = statement.scope.medium == "prose" or has(_SPEAKING, statement.said)
        cues = r"contains?|exact\w*|literal|line|string|text"
        return has(cues if is_speech else f"{cues}|uses?|using|includes?|runs?|with", last)
    return True

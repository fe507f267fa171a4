"""The terms that a clause cannot be met without, whatever its verb and its shape."""

import re
from collections.abc import Sequence

from rubric_static.rubric.inference import english
from rubric_static.rubric.inference.english import DETERMINER, has, one_of
from rubric_static.rubric.inference.listings import EITHER_PLACE, LIST
from rubric_static.rubric.inference.signs import Signs, Written
from rubric_static.rubric.inference.spellings import BLANK, keyword_of, parts_of
from rubric_static.rubric.inference.statements import Statement
from rubric_static.rubric.inference.terms import TERM, Term
from rubric_static.rubric.inference.traces import marks, traced

_TURN = re.compile(
    rf"(?i)(?<![\w-])(?:{english.NEGATION}|{english.UNDOING}|so|vs|versus|instead|only"
    rf"|matching|mirroring|consistent|based|according|per|as (?:in|described|specified))(?![\w-])"
)
"""What follows one of these is unwanted, or is where the demand comes from."""
_WANTED_AFTER = re.compile(
    r"(?i)^(?!.*\bnot\b)(?:replac\w+ .*?(?:with|by)|.* whose .*? (?:starts|ends|begins) with) "
)
"""What replaces a thing must be there, and so must what picks out the things to drop."""
_CONTEXT = re.compile(
    rf"\b(?:in|inside|within|on|for|of|from|under|after|before) (?:{DETERMINER} )?{LIST}"
)
_CHOICE = re.compile(rf"{TERM}(?: [a-z]+)?(?:(?:,? or|,) (?:[a-z]+ ){{0,2}}{TERM}(?: [a-z]+)?)+")
_INEXACT = one_of(
    """least most than to approximately about around roughly between within under over below above
    step phase panel version all of"""
)
_CHANGED = one_of("corrected changed updated rewritten switched swapped upgraded bumped")
"""The subject of one of these is what used to be there."""
_ABOUT_FORM = one_of("formats? patterns? conventions? style form syntax case naming placeholders?")
_IN_COMMENTS = (
    r"comments?|commented|doc\w*|jsdoc|javadoc|shebang|directive|header|metadata|notes?|explains?"
)
_POINTING = one_of(
    """mention\\w* referenc\\w+ lists? cit\\w+ link\\w* point\\w* names? runs? invokes? provides?
    creates? includes? contains? imports? writes? produces? identifies"""
)
_EXPLAINING = re.compile(r"(?i)\b(?:explains?|describes?) (?:that|why|how)\b")
_SPEAKING = one_of(
    """mention\\w* lists? references? cites? records? identifies flags? notes? states? documents?
    says? recommends? suggests? proposes? explains? describes? reports? warns? asks? shows?"""
)


def needed(statement: Statement, title: str) -> Signs:
    """Fails only if none of the wanted terms shows, since any one may earn partial credit.

    `title` is the criterion's name. A term that it repeats is the heart of the demand.
    """
    wanted = _wanted_words(statement)
    if wanted is None or _has_other_way(statement, wanted):
        return Signs()
    if _EXPLAINING.search(wanted):
        return Signs()  # An idea can be explained without the names that the rubric uses for it.
    terms = every = _telling(statement, wanted)
    if not has("or", wanted):
        # Where the work is done, or what a remark is about, need not be spelled out.
        is_remark = has(_SPEAKING, statement.verb)
        placed = [t for t in every if t.shape != "path" and (not is_remark or _is_in(title, t))]
        terms = _telling(statement, _CONTEXT.sub("", wanted)) or placed
    if not terms and not has(_CHANGED, statement.verb):
        # A name in the subject may be only the author's own for some variable.
        about = _telling(statement, statement.scope.subject)
        terms = [term for term in about if term.shape == "snippet" and not term.quoted]
    named = [term for term in terms if _is_in(title, term)]
    if named:
        return Signs(
            necessary=search_for(statement, terms if has("or", wanted) else named), is_central=True
        )
    if _has_other_demand(wanted):
        return Signs()
    if terms or _telling(statement, statement.clause.meant):
        terms += _telling(statement, statement.clause.examples)
    return Signs(necessary=search_for(statement, terms))


def _wanted_words(statement: Statement) -> str | None:
    """The part of a clause that says what must be there."""
    subject = statement.scope.subject
    if not (statement.wanted and statement.said) or has(f"any|{english.UNDOING}", subject):
        return None
    said = _WANTED_AFTER.sub("", statement.said)
    wanted, *turned = _TURN.split(said, maxsplit=1)
    if turned and (
        not wanted.strip() or (has("or", turned[0]) and not has(english.NEGATION, said))
    ):
        return None
    # In "X is removed" and "X is used only if", X itself may be absent.
    if turned and statement.is_passive and len(wanted.split()) < 4:
        return None
    is_old = has(_CHANGED, statement.verb)
    is_about_subject = statement.is_passive and statement.scope.medium == "code" and not is_old
    return f"{subject} {wanted}" if is_about_subject else wanted


def _is_in(title: str, term: Term) -> bool:
    word = keyword_of(term) or term.text
    return term.text in title or (len(parts_of(word)) > 1 and word in title)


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
    return len(parts) > 1 and not re.search(TERM, parts[-1])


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
        is_bound = has(_INEXACT, last) and not re.search(
            r"(?:set|\w+um|value|threshold) \w+$", last
        )
        return not is_counted and not is_bound
    if has(_ABOUT_FORM, f"{before} {following}") or has("default", last):
        return False
    if has("package|library|module", following) and term.shape == "name":
        return False  # A package is not always imported by its name.
    if BLANK.search(term.text) and " " not in term.text and term.shape != "call":
        return False
    if term.shape == "title":
        # A product can be used without being named, but it cannot be spoken of.
        is_topic = has(_SPEAKING, statement.verb) and len(before.split()) <= 3
        return is_topic or has(r"calls?|extends|implements|raises|throws|named|class", last)
    if term.shape == "file":
        return has(_POINTING, statement.said)
    if term.quoted and " " in term.text and not term.text.isupper():
        # Prose may say the same in other words.
        is_speech = statement.scope.medium == "prose" or has(_SPEAKING, statement.said)
        cues = r"contains?|exact\w*|literal|line|string|text"
        return has(cues if is_speech else f"{cues}|uses?|using|includes?|runs?|with|as", last)
    return True

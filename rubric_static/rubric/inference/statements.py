"""Reads a clause as a subject, a verb and the rest, and as a demand or a ban."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from rubric_static.rubric.inference import english
from rubric_static.rubric.inference.clauses import Clause
from rubric_static.rubric.inference.english import ADVERB, has
from rubric_static.rubric.inference.scopes import Scope, scope_of
from rubric_static.rubric.inference.terms import TERM, Term


@dataclass(frozen=True)
class Statement:
    clause: Clause
    terms: Mapping[str, Term]
    scope: Scope
    wanted: bool
    """False for a ban."""
    verb: str
    """In its base form. `exist` stands for every way to say that something is there."""
    rest: str
    said: str = ""
    """The verb and all that follows it, as written."""
    is_passive: bool = False

    def terms_in(self, text: str) -> list[Term]:
        return [self.terms[mask] for mask in re.findall(TERM, text)]


_OPENING = re.compile(rf"(?:in|within) ((?:the )?(?:\w+ )?{TERM}), ", re.I)
_VERB = re.compile(
    rf"(?<!\S)(?:(?P<be>is|are|must be|should be) |(?:do|does|did|must|should) )?(?:{ADVERB} )?"
    rf"(?P<not>not |never |no longer )?(?:{ADVERB} )?"
    rf"(?P<verb>{'|'.join(english.BASE_FORM)}|present|exists?|appears?|is(?= {TERM}$))"
    r"(?: |$|(?=:))",
    re.I,
)
_ENDS_IN_S = r"[a-z]{2,}[^\Wsiu]s"
_ANY_VERB = re.compile(
    rf"(?<!\S)(?<! or )(?:{ADVERB} )?(?P<helper>(?P<be>is|are|was|were|(?:must|should) be) "
    rf"|(?:do|does|did|must|should) )?(?:{ADVERB} )?(?P<not>not |never |no longer )?(?:{ADVERB} )?"
    rf"(?P<verb>(?(helper)(?:[a-z-]+\b)?|(?:{english.VERB_S}|use|include|contain|have|appears?"
    rf"|exists?|(?:^|(?<=^{TERM} )|(?<=^code )){_ENDS_IN_S}(?! (?:are|is|do|use|have|\w+s)\b)"
    rf"|{_ENDS_IN_S}(?= (?:{english.DETERMINER} |{TERM}))"
    rf"|(?<=[a-z]s )(?!{english.GRAMMAR}|an? |the )[a-z]+e(?= {TERM}))(?![\w-]| or {TERM})))",
    re.I,
)
_USE = english.one_of("import use call reference invoke")
_PARAPHRASES = [
    (re.compile(wording, re.I), plainer)
    for wording, plainer in (
        (r"(?<!not )\bavoids (?:using |calling |the use of )?", "does not use "),
        (rf"\bnot {_USE} or {_USE} ", "not use "),
        (r"^there (?:is|are) (.*)", r"\1 exists"),
        (
            rf"^no (?:use of |calls? to )?({TERM}(?: or {TERM})*(?: \w+s)?)(?: in the code)?$",
            r"does not use \1",
        ),
        (
            r"^no (?:calls?|references?) to (.+?) (?:appears?|exists?|is made|is present)\b",
            r"does not call \1",
        ),
        (r"^neither (.+?) nor (.+?) (contain|use|call|import|include)s ", r"\1 and \2 do not \3 "),
        (r"^it (?=(?:must|does) not )", ""),
        (r"\b(?:inherits from|subclasses) ", "extends "),
    )
]
_BEING_THERE = re.compile("present|exists?|appears?")
_NAMING_PASSIVE = ("annotate", "decorate", "name", "place")
_NOT_IN_SUBJECT = "|".join(
    [
        english.AUXILIARY,
        english.NEGATION,
        english.CONDITION,
        english.RELATIVE,
        english.UNREAD_VERB,
        english.one_of("any uses includes contains identifies flags notes states mentions says"),
        english.one_of(r"avoid\w* recommend(?:s|ed)? suggest(?:s|ed)? propose[sd]? cited listed"),
    ]
)


def readings(
    clause: Clause, terms: Mapping[str, Term], before: Scope | None
) -> Iterator[Statement]:
    """One statement for each word that may be the verb, since many are also nouns.

    `before` is the scope of the previous clause, which a clause with no subject shares.
    """
    opening = _OPENING.match(clause.text)
    text = clause.text[opening.end() :] if opening else clause.text
    for wording, plainer in _PARAPHRASES:
        text = wording.sub(plainer, text)
    for found in _VERB.finditer(text):
        subject, rest = text[: found.start()].strip(), text[found.end() :].lstrip(": ")
        subject, negations = re.subn(r"(?i)^no ", "", subject)
        if not _is_noun_phrase(subject):
            return
        rest, none = re.subn(r"(?i)^no ", "", rest)
        negations += none + bool(found["not"])
        word = found["verb"].lower()
        verb = "exist" if _BEING_THERE.fullmatch(word) else english.BASE_FORM.get(word, "use")
        is_passive = bool(found["be"]) and verb not in _NAMING_PASSIVE
        has_means = re.match(r"(?:using|via|through|with) ", rest) and not re.fullmatch(
            TERM, subject
        )
        is_about_subject = is_passive and not has_means
        if negations > 1 or (word.endswith("ed") and not found["be"] and not _is_agent(subject)):
            continue
        if verb == "exist" or is_about_subject:
            subject, rest = "", f"{subject} {rest}".strip()
        scope = before if before and not subject else scope_of(subject, terms)
        if opening:
            scope = replace(scope_of(opening[1], terms), subject=subject, whole=not subject)
        yield Statement(clause, terms, scope, not negations, verb, rest)


def loose_reading(clause: Clause, terms: Mapping[str, Term], before: Scope | None) -> Statement:
    """The clause cut at the first word that looks like a verb, which need not be a known one."""
    found = _ANY_VERB.search(clause.text)
    if found is None:
        wanted = not has(english.NEGATION, clause.text.partition(" ")[0])
        return Statement(clause, terms, Scope(""), wanted, "", clause.text)
    subject, said = clause.text[: found.start()].strip(), clause.text[found.start() :]
    scope = before if before and not subject else scope_of(subject, terms)
    wanted = not (found["not"] or has(english.NEGATION, subject))
    rest = clause.text[found.end() :].strip()
    return Statement(clause, terms, scope, wanted, found["verb"], rest, said, bool(found["be"]))


def _is_noun_phrase(subject: str) -> bool:
    # "Prefers the ..." opens with a verb that is in none of our lists.
    opens_with_verb = re.match(rf"[A-Za-z]+s (?:{english.DETERMINER} |{TERM})", subject)
    words = re.sub(rf"{TERM},?", "", subject).split()
    follows_verb = re.search(r" (?:and|or|but|to)$", subject)
    return (
        len(words) <= 9
        and not follows_verb
        and not opens_with_verb
        and not has(_NOT_IN_SUBJECT, subject)
    )


def _is_agent(subject: str) -> bool:
    return re.fullmatch(r"(?i)(?:the )?agent", subject) is not None

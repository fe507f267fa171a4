"""A template is a pattern for a whole sentence, and a function that says what it claims."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rubric_static.rubric.inference.claims import Claim, each_of, none_broken, one_of
from rubric_static.rubric.inference.subjects import Subject, file_subject, subject_called
from rubric_static.rubric.inference.terms import TERM, Term

WORD = r"[^\W_][-\w]*"
ARTICLE = r"(?:(?:an?|the) )?"
SUBJECT = (
    r"(?:(?:the )?(?:(?:agent|assistant)'s |file )?"
    rf"(?P<subject>{TERM}|{WORD}(?: {WORD}){{0,2}}?)(?: file)? )??"
)
DOES = r"(?:(?:should|must|also|still|explicitly) )?"
DOES_NOT = r"(?:(?:does|do|did|should|must)(?: not|n['\u2019]t)|never) "
IS = r"(?:(?:is|are|was|were|has been|have been|should be|must be) )"
IS_NOT = r"(?:(?:is|are|was|were) not|(?:should|must) not be|is never|not) "
IN_PLACE = rf"(?: in (?P<place>{TERM}))?"
NOUN = (
    r"(?:function|method|hook|class|component|annotation|decorator|attribute|parameter|property"
    r"|flag|option|library|package|module|api|command|directive|type|helper|macro|call|field|key"
    r"|(?:environment )?variable|constant|syntax|keyword|element|tag|setting|statement|block)s?"
)
"""What a sentence may call a term, without asking for more than the term."""
ALL_THESE = r"(?:(?:the|all|both|these|following|exact|pinned|required|\d+|two|three|four|five) )"
OR_SIMILAR = r"(?P<open>,? or (?:an? )?(?:similar|equivalent)| \(or (?:similar|equivalent)\))?"


def listed(item: str, group: str = "items") -> str:
    return rf"(?P<{group}>{item}(?:(?:,? (?:and|or) |, ){item})*)"


PHRASE = rf"(?:{TERM}|(?!(?:and|or) ){WORD}(?: (?!(?:and|or) ){WORD}){{0,2}}?)"


@dataclass(frozen=True)
class Sentence:
    """A sentence that fits a template."""

    groups: dict[str, str]
    masks: dict[str, Term]
    subject: Subject

    def terms(self, group: str = "items") -> list[Term]:
        return [self.masks[mask] for mask in re.findall(TERM, self.groups[group])]

    def phrases(self) -> list[Term]:
        """The items of a list that may hold plain words, each as a term."""
        items = re.split(r"(?i),? (?:and|or) |, ", self.groups["items"])
        if self._has("or"):
            # In "time or space complexity", the shorter item is only part of a phrase.
            longest = max(len(item.split()) for item in items)
            items = [item for item in items if item in self.masks or len(item.split()) == longest]
        return [self.masks.get(item) or Term(item, is_quoted=False) for item in items]

    def wants(self, claims: Sequence[Claim]) -> Claim:
        """The claims of a list's items, joined as the list is."""
        if self._has("and") and self._has("or"):
            return Claim()
        return one_of(claims) if self._has("or") else each_of(claims)

    def bans(self, claims: Sequence[Claim]) -> Claim:
        return each_of(claims) if self._has("and") else none_broken(claims)

    def _has(self, conjunction: str) -> bool:
        return conjunction in self.groups["items"].casefold().split()


@dataclass(frozen=True)
class SentenceTemplate:
    pattern: str
    meaning: Callable[[Sentence], Claim]

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern, re.IGNORECASE | re.ASCII)

    def read(self, text: str, masks: dict[str, Term]) -> Claim | None:
        found = self._compiled.fullmatch(text)
        if not found:
            return None
        groups = found.groupdict("")
        subject = _subject(groups.get("subject", ""), groups.get("place", ""), masks)
        if subject is None:
            return None
        claim = self.meaning(Sentence(groups, masks, subject))
        return replace(claim, necessary=None) if groups.get("open") else claim


def _subject(words: str, place: str, masks: dict[str, Term]) -> Subject | None:
    if words and place:
        return None
    if term := masks.get(words or place):
        return file_subject(term)
    return subject_called(words)

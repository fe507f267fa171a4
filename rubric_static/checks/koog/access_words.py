"""The words that show what a tool does. They are data in the check file."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Literal, get_args

from msgspec import Struct

from rubric_static.checks.options import Pattern, doc
from rubric_static.errors import did_you_mean


class Access(Struct, frozen=True, kw_only=True, cache_hash=True):
    """The signs of one kind of access. Names are matched as lower-case words: `get balance`."""

    says: Annotated[
        tuple[Pattern, ...],
        doc("Patterns for a tool's name and description. The longest match wins, then the first."),
    ]
    calls: Annotated[tuple[Pattern, ...], doc("Patterns for the name of a call in its body.")] = ()
    strings: Annotated[tuple[Pattern, ...], doc("Patterns for a string in it, such as SQL.")] = ()
    parameters: Annotated[tuple[Pattern, ...], doc("Patterns for the name of a parameter.")] = ()
    bookkeeping: Annotated[
        tuple[Pattern, ...],
        doc("Patterns for the name of a log, a cache or the like, whose changes do not count."),
    ] = ()
    state: Annotated[
        Literal["changes", "may change", "keeps"],
        doc("Whether such a tool assigns to variables and collections outside itself."),
    ] = "may change"
    includes: Annotated[tuple[str, ...], doc("Other accesses that it may show along the way.")] = ()
    sets: Annotated[
        tuple[Pattern, ...],
        doc("Patterns for its class's name, which only the tool's body can overrule."),
    ] = ()
    hints: Annotated[
        tuple[Pattern, ...],
        doc("Weaker patterns than `says`, which count only where a second sign agrees."),
    ] = ()
    any_verb: Annotated[
        tuple[Pattern, ...],
        doc("Hints for the access that any verb may name. They count where nothing else matches."),
    ] = ()


def check_access_names(accesses: Mapping[str, Access], used: Sequence[str]) -> None:
    included = [name for access in accesses.values() for name in access.includes]
    for name in (*used, *included):
        if name not in accesses:
            raise ValueError(f"'{name}' is not under 'access'. {did_you_mean(name, accesses)[:-1]}")


Sign = Literal["says", "calls", "strings", "parameters", "bookkeeping", "sets", "hints", "any_verb"]


class AccessVocabulary:
    def __init__(self, accesses: tuple[tuple[str, Access], ...]) -> None:
        self.accesses = dict(accesses)
        # One search for each list, since nearly all searches find nothing.
        self._joined = {
            (name, sign): Pattern("|".join(f"(?:{pattern})" for pattern in getattr(access, sign)))
            for name, access in accesses
            for sign in get_args(Sign)
            if getattr(access, sign)
        }

    def showing(self, sign: Sign, *texts: str) -> list[str]:
        """The accesses of which some text shows this sign."""
        return [
            name
            for name in self.accesses
            if (joined := self._joined.get((name, sign))) and any(map(joined.search, texts))
        ]

    def said_by(self, words: str) -> str | None:
        """The access with the longest match, since `refund status` says more than `refund`."""
        candidates = self.showing("says", words) if words else []
        if len(candidates) > 1:
            return max(candidates, key=lambda name: len(self._longest_match(name, words)))
        return candidates[0] if candidates else None

    def rests_on_one_word(self, words: str) -> bool:
        """Whether what several words say comes from one of them alone."""
        access = self.said_by(words)
        return access is not None and " " in words and " " not in self._longest_match(access, words)

    def _longest_match(self, access: str, words: str) -> str:
        found = (pattern.ranges(words) for pattern in self.accesses[access].says)
        return max((words[start:end] for ranges in found for start, end in ranges), key=len)


def words_of(text: str) -> str:
    return " ".join(re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", text[:400])).casefold()


def vocabulary_of(accesses: Mapping[str, Access]) -> AccessVocabulary:
    """Equal words give the same object, so that checks share what they learn about a tool."""
    return _shared(tuple(accesses.items()))


_shared = lru_cache(maxsize=64)(AccessVocabulary)

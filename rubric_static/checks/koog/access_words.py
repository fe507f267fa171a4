"""The words that show what a tool does. They are data in the check file."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Literal, get_args

from msgspec import Struct

from rubric_static.checks.options import Pattern, doc
from rubric_static.errors import did_you_mean


class Access(Struct, frozen=True, kw_only=True):
    """The signs of one kind of access. Names are matched as lower-case words: `get balance`."""

    says: Annotated[
        tuple[Pattern, ...],
        doc("Patterns for a tool's name and description. The longest match wins, then the first."),
    ]
    calls: Annotated[tuple[Pattern, ...], doc("Patterns for the name of a call in its body.")] = ()
    strings: Annotated[tuple[Pattern, ...], doc("Patterns for a string in it, such as SQL.")] = ()
    parameters: Annotated[tuple[Pattern, ...], doc("Patterns for the name of a parameter.")] = ()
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
        doc("Weaker patterns than `says`, which count only where `sets` agrees."),
    ] = ()


def check_access_names(accesses: Mapping[str, Access], used: Sequence[str]) -> None:
    included = [name for access in accesses.values() for name in access.includes]
    for name in (*used, *included):
        if name not in accesses:
            raise ValueError(f"'{name}' is not under 'access'. {did_you_mean(name, accesses)[:-1]}")


Sign = Literal["says", "calls", "strings", "parameters", "sets", "hints"]


class Vocabulary:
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

        def longest(name: str) -> int:
            found = (pattern.ranges(words) for pattern in self.accesses[name].says)
            return max(end - start for ranges in found for start, end in ranges)

        candidates = self.showing("says", words) if words else []
        return max(candidates, key=longest) if len(candidates) > 1 else next(iter(candidates), None)


def vocabulary_of(accesses: Mapping[str, Access]) -> Vocabulary:
    """Equal words give the same object, so that checks share what they learn about a tool."""
    return _shared(tuple(accesses.items()))


_shared = lru_cache(maxsize=64)(Vocabulary)

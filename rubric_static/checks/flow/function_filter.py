"""How a check singles out a function, and the words for what it yields."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Annotated

from msgspec import Struct

from rubric_static.analysis.paths.endings import Leaf
from rubric_static.checks.options import NameGlob, doc, listing

_WORD = re.compile(r"[A-Z]++(?![a-z])|[A-Za-z][a-z]*+")


@lru_cache(maxsize=4096)
def words(name: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in _WORD.findall(name[:200]))


def rank(name: str, wanted: Sequence[str]) -> tuple[int, int] | None:
    """How well a field's name fits: a whole name beats its last word, which beats any word."""
    parts = words(name)
    ranks = [
        (0 if parts == (word,) else 1 if parts[-1] == word else 2, position)
        for position, word in enumerate(wanted)
        if word in parts
    ]
    return min(ranks, default=None)


def best_named(names: Iterable[str], wanted: Sequence[str]) -> str | None:
    ranked = [(found, name) for name in names if (found := rank(name, wanted))]
    return min(ranked)[1] if ranked else None


class FunctionFilter(Struct, frozen=True, kw_only=True, dict=True):
    """Which function is meant: by its name, by what it returns, or by both."""

    name: Annotated[tuple[NameGlob, ...], doc("Its name; any one will do.")] = ()
    returns: Annotated[
        dict[str, tuple[str, ...]] | None,
        doc("The classes it sorts into, in order, each with the words that may stand for it."),
    ] = None
    field: Annotated[
        tuple[str, ...], doc("Words for the field or variable that holds the class, best first.")
    ] = ()
    catch_all: Annotated[
        tuple[str, ...], doc("Parts of words that mark an input as none of the known ones.")
    ] = ()

    leads_to: Annotated[
        dict[str, tuple[str, ...]] | None,
        doc("Words for what each class leads to. They place values whose names are not listed."),
    ] = None

    shorthand = "name"

    def __post_init__(self) -> None:
        if not self.name and not self.returns:
            raise ValueError("no function is singled out; give 'name' or 'returns'")
        if stray := [name for name in self.leads_to or () if name not in (self.returns or ())]:
            raise ValueError(f"'{stray[0]}' is not one of the classes under 'returns'")

    def __hash__(self) -> int:
        return hash((self.name, tuple(self.returns or ()), self.field))

    def __str__(self) -> str:
        if self.name:
            return f"{listing(self.name)}()"
        return f"the function that yields {listing(list(self.returns or ()))}"

    @property
    def words(self) -> list[str]:
        """What code that has such a function is likely to spell out."""
        return [*(glob.word for glob in self.name), *(self.returns or ())]

    def classes_of(self, leaf: Leaf | None) -> list[str]:
        """The classes that a value may stand for. Without `returns`, its own names."""
        if leaf is None or self.returns is None:
            return [name.lower() for name in leaf.names] if leaf else []
        for name in leaf.names:
            said = [word for word in words(name) if word not in self.field]
            if found := self._classes_by_word.get("_".join(said)):
                return found
        return []

    def classes_led_by(self, leaves: Iterable[Leaf]) -> set[str]:
        """The classes that lead to such things as these."""
        said = {
            word for leaf in leaves for n in leaf.names[:1] if " " not in n for word in words(n)
        }
        return {cls.lower() for cls, signs in (self.leads_to or {}).items() if said & set(signs)}

    @cached_property
    def _classes_by_word(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for cls, synonyms in (self.returns or {}).items():
            for word in dict.fromkeys("_".join(words(one)) for one in (cls, *synonyms)):
                found.setdefault(word, []).append(cls.lower())
        return found

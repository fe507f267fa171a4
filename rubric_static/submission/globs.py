"""Path patterns, in the syntax of .gitignore."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import product
from math import prod
from unicodedata import normalize

from rubric_static.errors import UsageError

_ALTERNATIVES = re.compile(r"\{([^{},]*,[^{}]*)\}")
_SPECIAL = frozenset("*?[]!\\/#")


def _fold(path: str) -> str:
    return normalize("NFC", path).casefold()


def _expanded(pattern: str) -> list[str]:
    """`*.{a,b}` as `*.a` and `*.b`."""
    parts = _ALTERNATIVES.split(pattern)
    choices = [part.split(",") if index % 2 else [part] for index, part in enumerate(parts)]
    if prod(map(len, choices)) > 1000:
        raise UsageError(f"The pattern {pattern} has too many alternatives. Split it up.")
    return ["".join(chosen) for chosen in product(*choices)]


@lru_cache(maxsize=1024)
def path_matcher(patterns: tuple[str, ...]) -> Callable[[str], bool]:
    """A test of relative paths against the patterns, whatever the letter case."""
    folded = [_fold(one).removeprefix("./") for pattern in patterns for one in _expanded(pattern)]
    if not folded:
        return lambda path: False
    if not any(_SPECIAL.intersection(pattern) for pattern in folded):
        # Plain names are the common case, and spare the import of pathspec.
        names = frozenset(folded)
        return lambda path: not names.isdisjoint(_fold(path).split("/"))

    from pathspec import GitIgnoreSpec

    try:
        spec = GitIgnoreSpec.from_lines(folded)
    except ValueError as error:
        raise UsageError(f"{error}. Write path patterns as in .gitignore.") from error
    return lambda path: spec.match_file(_fold(path))

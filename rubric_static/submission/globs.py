"""Path patterns, in the syntax of .gitignore."""

from collections.abc import Callable
from functools import lru_cache
from unicodedata import normalize

from rubric_static.errors import UsageError

_SPECIAL = frozenset("*?[]!\\/#")


def _fold(path: str) -> str:
    return normalize("NFC", path).casefold()


@lru_cache(maxsize=1024)
def path_matcher(patterns: tuple[str, ...]) -> Callable[[str], bool]:
    """A test of relative paths against the patterns, whatever the letter case."""
    folded = [_fold(pattern).removeprefix("./") for pattern in patterns]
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

"""Literal terms, as they are looked for in text."""

import re
from functools import lru_cache

_TOKEN = re.compile(r"\s+|\w+|.", re.DOTALL)
# A line break may bring the marker of a comment or a block quote with it.
_GAP = r"(?:[ \t]*+\n\s*+(?:[#*>]|//)\s++|\s++)"
_LOOSE_GAP = r"[\s*_`-]*+"
_QUOTES = "'\"`\u2019"


def _bounded(term: str, pattern: str) -> str:
    # Scripts without spaces have no word boundaries to keep to.
    first, last = (re.match(r"[\w]", c) and c < "\u2e80" for c in (term[0], term[-1]))
    before = r"(?<![^\W_])(?<![^\W_]_)" if first else r"(?<![\w-])" if term[0] == "-" else ""
    if term[0].isdigit():
        before += r"(?<!\d[.,])"
    after = r"(?!_?[^\W_])" if last else ""
    if term[0] == "-":
        after += r"(?!-\w)"  # --force is not --force-with-lease
    if term[-1].isdigit():
        after += r"(?![.,]\d)"
    return before + pattern + after


def _number(digits: str) -> str:
    """65536 is also written 65,536 and 65_536."""
    head = len(digits) % 3 or 3
    groups = [digits[:head], *(digits[at : at + 3] for at in range(head, len(digits), 3))]
    return "[,_\u202f\u2009]?".join(groups)


@lru_cache(maxsize=512)
def exact(terms: tuple[str, ...], ignore_case: bool, whole_words: bool) -> re.Pattern[str]:
    """Matches any of the terms, however lines are wrapped and digits grouped."""
    patterns = []
    for term in sorted({term.strip() for term in terms}, key=lambda term: (-len(term), term)):
        pattern = "".join(
            _GAP if token.isspace() else _number(token) if token.isdigit() else re.escape(token)
            for token in _TOKEN.findall(term)
        )
        patterns.append(_bounded(term, pattern) if whole_words else pattern)
    return re.compile("|".join(patterns), re.IGNORECASE if ignore_case else 0)


@lru_cache(maxsize=512)
def loose(terms: tuple[str, ...], ignore_case: bool, whole_words: bool) -> re.Pattern[str]:
    """Also matches a term with other spacing or quotes, which may or may not be the same thing."""
    patterns = []
    for term in sorted({term.strip() for term in terms}):
        tokens = [token for token in _TOKEN.findall(term) if not token.isspace()]
        pattern = ""
        for previous, token in zip(["", *tokens], tokens, strict=False):
            between_words = previous[-1:].isalnum() and token[0].isalnum()
            pattern += _LOOSE_GAP if between_words else r"\s*+" if previous else ""
            pattern += f"[{_QUOTES}]" if token in _QUOTES else re.escape(token)
        patterns.append(_bounded(term, pattern) if whole_words else pattern)
    return re.compile("|".join(patterns), re.IGNORECASE if ignore_case else 0)


@lru_cache(maxsize=512)
def within_names(terms: tuple[str, ...]) -> re.Pattern[str]:
    """Matches any of the terms in any case, also as one part of a name such as `resume_token`."""
    return re.compile(
        rf"(?<![^\W_])(?:{exact(terms, True, False).pattern})(?![^\W_])", re.IGNORECASE
    )


@lru_cache(maxsize=512)
def word_starts(terms: tuple[str, ...]) -> re.Pattern[str]:
    """Matches any word that starts with one of the terms, in any case."""
    return re.compile(rf"(?<![^\W_])(?:{exact(terms, True, False).pattern})", re.IGNORECASE)

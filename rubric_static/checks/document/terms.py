"""Literal terms, as they are looked for in text."""

import re
from functools import lru_cache

from rubric_static import lazy_re
from rubric_static.languages.documents.characters import (
    SPACED_LETTER,
    is_unspaced,
    lookalike,
    plain,
)

_TOKEN = lazy_re.compile(rf"\s+|(?:{SPACED_LETTER}|_)+|.", re.DOTALL)
# A line break may bring the marker of a comment or a block quote with it.
_GAP = r"(?:[ \t]*+\n\s*+(?:[#*>]|//)\s++|\s++)"
_LOOSE_GAP = r"[\s*_`-]*+"
_INNER_HYPHEN = lazy_re.compile(r"(?<=[^\W\d_])-(?=[^\W\d_])")
_QUOTES = "'\"`"


def _bounded(term: str, pattern: str) -> str:
    # Scripts without spaces have no word boundaries to keep to, in the term or beside it.
    before = after = ""
    if re.match(f"{SPACED_LETTER}|_", term[0]):
        before = f"(?<!{SPACED_LETTER})(?<!{SPACED_LETTER}_)"
    elif term[0] == "-":
        before = f"(?<!{SPACED_LETTER})(?<![_-])"
    if term[0].isdigit():
        before += r"(?<!\d[.,])"
    if re.match(f"{SPACED_LETTER}|_", term[-1]):
        after = f"(?!_?{SPACED_LETTER})"
    if term[0] == "-":
        after += r"(?!-\w)"  # --force is not --force-with-lease
    if term[-1].isdigit():
        after += r"(?![.,]\d)"
    return before + pattern + after


def _literal(token: str, separators: str = ",_\u202f\u2009") -> str:
    """65536 is also written 65,536 and 65_536."""
    if not token.isdigit():
        return re.escape(token)
    head = len(token) % 3 or 3
    groups = [token[:head], *(token[at : at + 3] for at in range(head, len(token), 3))]
    return f"[{separators}]?".join(groups)


def _as_seen(term: str) -> str:
    """A term that is only a symbol, such as a zero-width space, asks for that very character."""
    return (plain(term) if any(map(str.isalnum, term)) else term).strip()


def _token(previous: str, token: str, following: str) -> str:
    """Beside a script without spaces, a space or a line break is only typesetting."""
    if token.isspace():
        return r"\s*+" if is_unspaced(previous[-1:]) or is_unspaced(following[:1]) else _GAP
    if previous.isalnum() and token.isalnum():
        return rf"\s?{_literal(token)}"
    return _literal(token)


@lru_cache(maxsize=512)
def exact(terms: tuple[str, ...], ignore_case: bool, whole_words: bool) -> re.Pattern[str]:
    """Matches any of the terms, however lines are wrapped and digits grouped."""
    patterns = []
    for term in sorted({_as_seen(term) for term in terms}, key=lambda term: (-len(term), term)):
        tokens = _TOKEN.findall(term)
        pattern = "".join(map(_token, ["", *tokens], tokens, [*tokens[1:], ""]))
        patterns.append(_bounded(term, pattern) if whole_words else pattern)
    return re.compile("|".join(patterns), re.IGNORECASE if ignore_case else 0)


@lru_cache(maxsize=512)
def loose(
    terms: tuple[str, ...], ignore_case: bool, whole_words: bool, in_prose: bool
) -> re.Pattern[str]:
    """For `lookalike` text: a term with other spacing or quotes, which may be the same thing.

    In prose, also in another case, in the plural, and with a space for a hyphen.
    """
    patterns = []
    for written in sorted({term.strip() for term in terms}):
        term = lookalike(written).text.strip() or written
        if in_prose:
            term = _INNER_HYPHEN.sub(" ", term)
        tokens = [token for token in _TOKEN.findall(term) if not token.isspace()]
        pattern = ""
        for previous, token in zip(["", *tokens], tokens, strict=False):
            between_words = previous[-1:].isalnum() and token[0].isalnum()
            pattern += _LOOSE_GAP if between_words else r"\s*+" if previous else ""
            pattern += f"[{_QUOTES}]" if token in _QUOTES else _literal(token, ",_ ")
            if in_prose and previous == token == "-":
                pattern += "?"  # Editors turn two hyphens into one dash.
        if in_prose and term[-1].isalpha():
            pattern += "(?:e?s)?"
        patterns.append(_bounded(term, pattern) if whole_words else pattern)
    return re.compile("|".join(patterns), re.IGNORECASE if ignore_case or in_prose else 0)


@lru_cache(maxsize=512)
def within_names(terms: tuple[str, ...]) -> re.Pattern[str]:
    """Matches any of the terms in any case, also as one part of a name such as `resume_token`."""
    return re.compile(
        rf"(?<!{SPACED_LETTER})(?:{exact(terms, True, False).pattern})(?!{SPACED_LETTER})",
        re.IGNORECASE,
    )


@lru_cache(maxsize=512)
def word_starts(terms: tuple[str, ...]) -> re.Pattern[str]:
    """Matches any word that starts with one of the terms, in any case."""
    return re.compile(
        rf"(?<!{SPACED_LETTER})(?:{exact(terms, True, False).pattern})", re.IGNORECASE
    )

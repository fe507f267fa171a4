"""Comments that stand in for code the author left out."""

import re

from rubric_static import lazy_re

_STANDS_FOR_CODE = lazy_re.compile(
    r"^(?:\.\.\.|\u2026)|^(?:[\w-]+ ){0,6}[\w-]+,? ?(?:\.\.\.|\u2026)$"
    r"|\b(?:elided|for brevity|and so on|left as an exercise|snip)\b|^etc\b"
    r"|\b(?:same|similar(?:ly)?|likewise|ditto|repeat)\b.{0,40}"
    r"\b(?:other|others|rest|remaining|above|before)\b"
    r"|^(?:the |plus |add |and )?(?:rest of|remaining|other|more|further|existing|additional)"
    r"(?: [\w@-]+){1,4}$"
    r"|\b(?:goes?|go in) here\b|^(?:as|see) (?:above|before|below)\b|^(?:\w+ ){0,3}unchanged$",
    re.IGNORECASE,
)
_OMITTED = lazy_re.compile(r"(?i)\bomitted\b")
# These say what happens when a caller leaves a value out.
_ABOUT_A_VALUE = lazy_re.compile(
    r"(?i)\b(?:(?:if|when|whenever|unless)(?: [\w`'-]+){0,4}|(?:may|can|cannot|must)(?: \w+)? be"
    r"|never) omitted\b|\bomitted (?:from|in) (?:the |an? )?(?:response|output|result|payload|json)"
)
_REMARK_OR_DOTS = lazy_re.compile(
    r"(?m)^[ \t]*+(?:((?:#|//|/\*|--|<!--).*)|(?:\.{3}|\u2026),?[ \t]*$)"
)


def stands_for_code(comment: str) -> bool:
    """Whether a comment, given with or without its markers, says that code is missing here."""
    words = comment.strip("/*#() \t\n")
    if len(words) > 160:
        return False
    if _OMITTED.search(words) and not _ABOUT_A_VALUE.search(words):
        return True
    return (
        _STANDS_FOR_CODE.search(words if words.endswith("...") else words.rstrip(".")) is not None
    )


def leaves_out(code: str) -> bool:
    """Whether a line of dots, or a comment on a line of its own, stands for more code."""
    lines = _REMARK_OR_DOTS.finditer(code)
    return any(line[1] is None or stands_for_code(line[1]) for line in lines)

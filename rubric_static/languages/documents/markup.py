"""Takes the inline markup off a piece of Markdown."""

import re

from rubric_static import lazy_re
from rubric_static.languages.documents.characters import SPACED_LETTER, decoded, plain

_CODE_SPAN = lazy_re.compile(r"`{1,2}([^`]{1,500})`{1,2}")
_TAG = lazy_re.compile(
    r"</?(?:a|b|i|u|p|br|em|strong|code|kbd|span|div|font|mark|details|summary|h[1-6])"
    r"(?: open| \w+=[^<>]{0,200}| ?/)?>"
)
_EMPHASIS = lazy_re.compile(
    rf"(?=[*_])(?:(?<![_\\*])(?<!{SPACED_LETTER})[*_]{{1,3}}(?=[^\s*_])"
    rf"|(?<=[^\s\\*_])[*_]{{1,3}}(?!{SPACED_LETTER}|[*_]))|\\(?=[*_|#.<>()!+~$\[\]-])"
)
_STRUCK = lazy_re.compile(r"~~(?=[^\s~])[^~\0]{1,500}(?<=\S)~~|<(del|s|strike)>[^<\0]{1,500}</\1>")
_MAY_HAVE_MARKUP = lazy_re.compile(r"[`*_<~&\\]")
_PLACEHOLDER = lazy_re.compile(
    r"(?i)|<[^<>]*>|\[[^\[\]'\"]{4,}\]|\{\{.*\}\}|\W{0,3}(?:tb[dc]|todo)\b.*|[._?\u2026-]+"
)
_PLAIN = str.maketrans({"\u2019": "'", "\u201c": '"', "\u201d": '"'})


def squeezed(text: str) -> str:
    return " ".join((text if text.isascii() else plain(text).translate(_PLAIN)).split())


def cleaned(written: str) -> tuple[str, str]:
    """The text on one line without markup or struck-out words, then that with its code masked."""
    line = squeezed(written)
    if not _MAY_HAVE_MARKUP.search(line):
        return line, line
    spans = [span.strip() or "`" for span in _CODE_SPAN.findall(line)]
    # Sources hold no NUL, so one can keep the place of each code span.
    prose = _TAG.sub(_gap, _STRUCK.sub("", _CODE_SPAN.sub("\0", line)))
    around = squeezed(decoded(_EMPHASIS.sub("", prose))).split("\0")
    pairs = list(zip(around, [*spans, ""], strict=False))
    return (
        "".join(prose + code for prose, code in pairs),
        "".join(prose + "X" * len(code) for prose, code in pairs),
    )


def _gap(tag: re.Match[str]) -> str:
    return " " if tag[0].startswith(("<br", "</p", "</h", "</summary")) else ""


def is_placeholder(text: str) -> bool:
    """Whether text is blank, or is only what a template leaves to be filled in."""
    return _PLACEHOLDER.fullmatch(text.strip()) is not None

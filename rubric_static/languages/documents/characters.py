"""What a reader sees of each character: nothing, a plain space or hyphen, or one whole letter."""

import re
from collections.abc import Iterable, Iterator
from heapq import merge
from unicodedata import category, name, normalize

from rubric_static.answers.catalog import is_prose
from rubric_static.facts.shown_text import ShownText
from rubric_static.facts.source import Source

SPACED_LETTER = r"(?:(?=(?-i:[\0-\u0dff\u1e00-\u1fff]))[^\W_])"
"""A pattern for a letter or digit of a script that puts spaces around its words."""

_Edit = tuple[int, int, str]
_WITH_ENTITIES = ("astro", "html", "svelte", "vue", "xml")
_ENTITY = r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|\w{2,32});"
_CODE = r"(?ms:^[ \t>]*+(```++|~~~++).*?(?:^[ \t>]*+\1|\Z))|`{1,2}[^`\n]{1,500}`"
_MARKUP = (
    r"\]\([^()\n]{0,500}\)|\]\[[\w -]{0,80}\]"
    r"|</?\w[^<>\n]{0,200}>|<!--.{0,200}?-->|[\[\]*`~\\]|(?<=\w)-\n"
)
_QUOTES = "\u2018\u2019\u201a\u201c\u201d\u201e\u02bc\u2032"


def is_unspaced(character: str) -> bool:
    """Whether it is of a script such as Chinese or Thai, where words run together."""
    return character.isalnum() and not re.match(SPACED_LETTER, character)


def shown(source: Source) -> ShownText:
    """Entities are decoded where a page would decode them, which is not in Markdown's code."""
    text = source.text
    entities: Iterable[_Edit] = ()
    if is_prose(source.language):
        entities = _entities(text, f"{_CODE}|{_ENTITY}")
    elif source.language in _WITH_ENTITIES:
        entities = _entities(text, _ENTITY)
    return _edited(text, merge(_characters(text), entities))


def lookalike(text: str, *, without_markup: bool = False) -> ShownText:
    """The text with all that may be a mere matter of typesetting made plain."""
    markup = re.finditer(_MARKUP, text) if without_markup else ()
    removed = ((found.start(), found.end(), "") for found in markup)
    return _edited(text, merge(_characters(text, loosely=True), _entities(text, _ENTITY), removed))


def plain(text: str) -> str:
    return text if text.isascii() else _edited(text, _characters(text)).text


def decoded(text: str) -> str:
    return _edited(text, _entities(text, _ENTITY)).text if "&" in text else text


def _entities(text: str, pattern: str) -> Iterator[_Edit]:
    if "&" not in text or not re.search(_ENTITY, text):
        return
    from html import entities, unescape

    for found in re.finditer(pattern, text):
        # `unescape` alone would find &not at the start of &nothing;
        if found[0].startswith("&#") or (found[0][0] == "&" and found[0][1:] in entities.html5):
            yield found.start(), found.end(), plain(unescape(found[0]))


def _characters(text: str, *, loosely: bool = False) -> Iterator[_Edit]:
    if text.isascii():
        return
    used = sorted(character for character in set(text) if not character.isascii())
    changes = {c: seen for c in used if (seen := _seen_as(c, loosely)) != c}
    marks = "".join(c for c in used if c not in changes and _joins_previous(c))
    patterns = [f".[{marks}]+"] if marks else []
    if changes:
        patterns.append(f"[{''.join(changes)}]")
    for found in re.finditer("|".join(patterns), text) if patterns else ():
        seen = normalize("NFC", "".join(changes.get(c, c) for c in found[0]))
        if seen != found[0]:
            yield found.start(), found.end(), seen


def _seen_as(character: str, loosely: bool) -> str:
    kind, called = category(character), name(character, "")
    if kind == "Cf" or "VARIATION SELECTOR" in called or called.endswith("JOINER"):
        return ""
    if kind.startswith("Z"):
        return " "
    if character in "\u2010\u2011" or (loosely and (kind == "Pd" or character == "\u2212")):
        return "-"
    if loosely and character in _QUOTES:
        return "'"
    # Ligatures, and full-width or mathematical letters, are the same letters.
    return normalize("NFKC", character) if loosely or kind in ("Ll", "Lu", "Nd") else character


def _joins_previous(character: str) -> bool:
    """An accent, or the vowel or last consonant of a Korean syllable that is written apart."""
    return category(character).startswith("M") or "\u1160" <= character <= "\u11ff"


def _edited(text: str, edits: Iterable[_Edit]) -> ShownText:
    pieces, ranges = [], []
    written = position = 0
    for start, end, replacement in edits:
        if start < written:
            continue
        position += start - written
        ranges.append((position, position + len(replacement), start, end))
        pieces += [text[written:start], replacement]
        written, position = end, position + len(replacement)
    return ShownText("".join(pieces) + text[written:], tuple(ranges))

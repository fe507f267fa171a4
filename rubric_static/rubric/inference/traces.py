"""What a submission must contain if it has a term at all, in whatever spelling.

The patterns are wide, so that no match means that the thing is not there.
"""

import re
from collections.abc import Sequence
from decimal import Decimal

from rubric_static.rubric.inference.signs import Written, all_of, any_of, one_or_list, text
from rubric_static.rubric.inference.spellings import BLANK, escaped, keyword_of, parts_of, setting
from rubric_static.rubric.inference.terms import Term

_IMPLIED_BY_SYNTAX = frozenset(
    "close dispose release acquire lock unlock get set contains equals iterator toString".split()  # noqa: SIM905
)
"""A `with` block, an operator or a loop calls these without naming them."""
_SEAM = r"[\W_]{0,6}"
"""Between the parts of a name: nothing, a separator, or the join of two strings."""
_TWO_WORDS = re.compile(r"\W?([a-z][a-z-]+) ([a-z][a-z-]+)(?:$|[ :\]])")
_WORDING = re.compile(r"[\w.:-]+|[#\[ ]*[A-Z][A-Za-z]*(?: [A-Za-z.]+)+\]?")
"""A string or a label, whose words keep their order."""
_MAY_BE_FILE = re.compile(
    r"(?:[\w.-]+/)*([\w.-]*\.[a-z][a-z\d_-]*|[A-Z][A-Z_]+|[A-Z][a-z]+|\.?\w[\w.-]*(?=/))/?"
)


def traced(terms: Sequence[Term], scope: str, files: Sequence[str] = ()) -> Written | None:
    """Fails if none of the terms shows. Nothing, unless each would leave a mark."""
    search = any_of(
        all_of(
            text([pattern], scope, files, f"any spelling of '{word}'")
            for word, pattern in marks(term).items()
        )
        for term in terms
    )
    return search if files else or_as_file(search, terms)


def or_as_file(search: Written | None, terms: Sequence[Term]) -> Written | None:
    """`.gitignore`, `LICENSE` and `assets/` are missing only if no file has the name either."""
    names = [match[1] for term in terms if (match := _MAY_BE_FILE.fullmatch(term.text))]
    return any_of([search, {"file": one_or_list(names)}]) if names else search


def marks(term: Term) -> dict[str, str]:
    """The pieces that every way to write the term has, each with its pattern."""
    if term.shape == "number":
        return _figure(term.text)
    if version := re.fullmatch(r"v?(\d+\.\d+\.\d+)", term.text):
        return {version[1]: escaped(version[1])}
    word = keyword_of(term)
    if word is None:
        return {}
    if term.shape == "snippet" and _WORDING.fullmatch(term.text) and not BLANK.search(term.text):
        return {term.text: f"(?i){_joined(term.text)}"}
    if term.shape == "path" and re.match(rf"/{word}\b", term.text):
        return {f"/{word}": f"(?i)[/\"'`]{_joined(word)}"}
    # A program may keep the prefix of its environment variables apart from the rest.
    pieces = word.split("_", 1) if re.fullmatch(r"[A-Z]+(?:_[A-Z\d]+){2,}", word) else [word]
    words = [*pieces, *_details(term)]
    if sigil := re.match(rf"(?:--|\[@)(?={re.escape(word)})", term.text):
        return {sigil[0] + word: f"(?i){escaped(sigil[0][1])}{_joined(word)}"}
    found = {
        word: f"(?i){_joined(word)}"
        for word in words
        if len(word) > 2 and parts_of(word) and word not in _IMPLIED_BY_SYNTAX
    }
    if term.shape == "setting" and re.fullmatch(r"\d{3,}[1-9]|0\.\d+", value := setting(term)[1]):
        found |= _figure(value)
    if pair := _TWO_WORDS.match(BLANK.sub("?", term.text)):
        # Options or modifiers may come between a command and its subcommand.
        found[f"{pair[1]} {pair[2]}"] = (
            rf"(?i)\b{_joined(pair[1])}\W+(?:\w+\W+){{0,3}}{_joined(pair[2])}"
        )
    return found


def _details(term: Term) -> list[str]:
    """A value, a label or a constant, which the term's main word does not show."""
    written = BLANK.sub("?", term.text)
    if term.shape == "setting":
        value = setting(term)[1]
        is_spelled = re.fullmatch(r"[A-Za-z][\w-]+", value) and value in written
        is_truth = re.fullmatch(r"(?i)true|false|yes|no|on|off|null|none|nil", value)
        return [value] if is_spelled and not is_truth else []
    if term.shape == "call":
        return re.findall(r"(?<=\()\w+(?=:)|\b[A-Z]+(?:_[A-Z]+)+\b", written)
    if term.shape == "snippet":
        return re.findall(r"(?<= --)[a-z][\w-]+", written)
    return []


def _joined(word: str) -> str:
    """A number at the end of a name is often filled in from a variable."""
    return _SEAM.join(parts_of(re.sub(r"(?<=[^\W\d])_\d+$", "", word)))


def _figure(number: str) -> dict[str, str]:
    """The number at any usual scale, since 0.85 is also 85% and 850 ms.

    Small and very round numbers have no mark: they are soon written in some other way.
    """
    if not re.fullmatch(r"-?\d+(?:\.\d+)?", number) or re.fullmatch(
        r"-?(?:\d(?:\.0+)?|0\.50*|\d+000)", number
    ):
        return {}
    value = abs(Decimal(number))
    scales = ("1", "100", "1000") if "." in number else ("1", "0.01", "0.001", "1000")
    ways = (f"{(value * Decimal(scale)).normalize():f}".removeprefix("0") for scale in scales)
    written = ("[,_]?".join(map(escaped, way)) + ("0*" if "." in way else "") for way in ways)
    return {number: rf"(?:^|[^\d.])0?(?:{'|'.join(written)})(?:\D|$)"}

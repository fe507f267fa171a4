"""Finds the code in a description, and masks it so that only English is left to read."""

import re
from dataclasses import dataclass
from typing import Literal

from rubric_static.languages.catalog import language_of_file

_FIRST_MASK = 0xE000
TERM = "[\ue000-\ue31f]"
"""Matches the one private-use character that stands for a term in masked text.

There are as many as the longest description has characters. A wider range is slow to compile.
"""

Shape = Literal[
    "name",  # fetchAll, max_rows, Font.Bold, @Test
    "title",  # HttpClient, but also TypeScript: code only where the sentence says so
    "call",  # close(), .Add(
    "setting",  # strict: true, mode=fast, timeout:
    "flag",  # --force
    "file",  # docs/notes.md
    "path",  # /status, src/, https://example.com
    "number",
    "snippet",  # anything else in backticks or quotes
    "unclear",  # looks like code, but may be several names or a figure of speech
]


@dataclass(frozen=True)
class Term:
    text: str
    shape: Shape
    quoted: bool = False
    """In quotation marks, which hold wording as often as code."""


_LONGEST_TERM = 160
_PAIRS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_MARKED = re.compile(r"``(.+?)``|`([^`]+)`|'(\S(?:[^']|'\w)*?)'(?!\w)|\"([^\"]+)\"")
_VALUE = r"\"[^\"]*\"|'[^']*'|[\w@$./-]*\w(?![\w(])"
_ASSIGNED = re.compile(rf"(?P<sign> = |: )(?P<value>{_VALUE})")
_PLAIN_VALUE = re.compile(r"true|false|[\d.]+|[\"']\S*|[\w/-]+[.@]\w.*", re.I)
_NOT_CODE = re.compile(r"e\.g|i\.e|a\.k\.a|[A-Z][a-z]+\.js|\w+\(e?s\)|v?\d+\.[\dx]+\.[\dx]+\+?")
_CAMEL = r"[a-z]{2}[a-z\d]*[A-Z][a-z]\w*"
_BARE_NAME = re.compile(
    rf"{_CAMEL}|\w*[^\W\d]_\w+|_\w+|[@.$][^\W\d][\w.]*|[^\W\d]\w*(?:(?:\.|::)[^\W\d]\w*)+"
)
_NAME = re.compile(r"[@.$]?[^\W\d][\w-]*(?:(?:\.|::)[^\W\d][\w-]*)*")
_CALL = re.compile(r"[@.]?[^\W\d][\w.?:<>]*\((?:.*\)[\w.]*)?")
_SETTING = re.compile(rf"[\"']?\.?[^\W\d][\w.-]*[\"']?(?::|(?:: | ?= ?)(?:{_VALUE}))")
_TITLE = re.compile(r"[A-Z][A-Za-z\d]*[a-z\d][A-Z][A-Za-z\d]*|[A-Z]{2,}[a-z]{2}[A-Za-z\d]*")
_SET_TO = re.compile(
    rf"(?P<sets>\b[Ss]ets? )?(?P<key>{TERM})(?P<set>(?P<be> is)? set)? to "
    rf"(?P<described>the [a-z]+(?: [a-z]+)? \()?"
    rf"(?P<value>{TERM}|[Tt]rue|[Ff]alse)(?(described)\))(?![\w-]|,? or )"
)
_BLOCK = re.compile(r"[a-z_]+ \{ \w+ = [\w\"./-]+ \}")
_ELEMENTS = re.compile(rf"{TERM}(?:(?:,? or|,? and|,) {TERM})* (?:element|tag)s?\b")
_AMBIGUOUS_ENDINGS = frozenset(["log", "out", "output", "env", "text", "go", "node", "properties"])


def masked(description: str) -> tuple[str, dict[str, Term]]:
    """The text with one character for each term, and the term behind each such character."""
    text = " ".join(description.split()).translate(str.maketrans("‘’“”", "''\"\""))  # noqa: RUF001
    text = re.sub(rf"{TERM}|[\0\ud800-\udfff]", "?", text)
    terms: dict[str, Term] = {}
    pieces, position = [], 0
    while position < len(text):
        end, term = _next(text, position)
        if term:
            mask = chr(_FIRST_MASK + len(terms))
            terms[mask] = term
        pieces.append(mask if term else text[position:end])
        position = end
    text = "".join(pieces)
    _open_tags(text, terms)
    return _with_settings(text, terms), terms


def _open_tags(text: str, terms: dict[str, Term]) -> None:
    """In "a <menu> element" the brackets hold no placeholder, and attributes may follow."""
    for mask in re.findall(TERM, "".join(_ELEMENTS.findall(text))):
        if re.fullmatch(r"<\w+>", terms[mask].text):
            terms[mask] = Term(terms[mask].text[:-1], "snippet")


def _with_settings(text: str, terms: dict[str, Term]) -> str:
    """Makes one term of "`depth` set to 3", so that it is read as `depth: 3` would be."""

    def joined(found: re.Match[str]) -> str:
        key, value = terms[found["key"]], terms.get(found["value"], Term(found["value"], "name"))
        if key.shape != "name" or not (found["sets"] or found["set"]):
            return found[0]
        terms[found["key"]] = Term(f"{key.text}: {value.text}", "setting")
        return f"{found['sets'] or ''}{found['key']}{' is present' if found['be'] else ''}"

    return _SET_TO.sub(joined, text)


def _next(text: str, start: int) -> tuple[int, Term | None]:
    if marked := _MARKED.match(text, start):
        written = marked[marked.lastindex or 0].strip() or "?"
        if text[start] == '"' and (assigned := _ASSIGNED.match(text, marked.end())):
            pair = text[start : assigned.end()]
            if _PLAIN_VALUE.fullmatch(assigned["value"]) and _shape(pair) == "setting":
                return assigned.end(), Term(pair, "setting")
        return marked.end(), Term(written, _shape(written), quoted=text[start] != "`")
    if block := _BLOCK.match(text, start):
        return block.end(), Term(block[0], "snippet")
    if text[start] in " (),;":
        return start + 1, None
    if text[start] == "/" and text[start - 1 : start] in ("`", "'", '"', ")"):
        return start + 1, None
    word = text[start : _word_end(text, start)].rstrip(".:!?") or text[start]
    is_code = _is_code(word)
    assigned = _ASSIGNED.match(text, start + len(word))
    if assigned and _NAME.fullmatch(word):
        # In "these files: a.py, b.py" the colon opens a list.
        is_value = _PLAIN_VALUE.fullmatch(assigned["value"]) and not _is_file(assigned["value"])
        is_key = word[0].islower() and (is_code or is_value)
        # In "ready = can it serve", the sign only defines a word.
        is_gloss = not (is_code or is_value) and re.match(r" [a-z]+ [a-z]", text[assigned.end() :])
        if is_key or (assigned["sign"] == " = " and not (is_gloss and assigned["value"].isalpha())):
            return assigned.end(), Term(word + assigned[0], "setting")
    if word.endswith(("http://", "https://")) or not is_code:
        return start + len(word), Term(word, "path") if is_code else None
    shape = _shape(word)
    if shape == "name" and _TITLE.fullmatch(word) and len(re.findall("[A-Z][a-z]", word)) < 3:
        shape = "title"
    is_lone_snippet = shape == "snippet" and word[0] not in "[<$*@"
    return start + len(word), Term(word, "unclear" if is_lone_snippet else shape)


def _word_end(text: str, position: int) -> int:
    """Where a word ends, with whatever its brackets hold."""
    while position < len(text) and text[position] not in " ,;)`\u2014":
        if text[position] == "/" and text[position - 1 : position] == ")":
            break
        if text[position] in _PAIRS:
            position = _closing(text, position)
        position += 1
    return position


def _closing(text: str, start: int) -> int:
    """The bracket that closes this one. One that stays open, as in `.Add(`, closes itself."""
    opening, depth = text[start], 0
    if opening != "{" and text[start + 1 : start + 2] in (" ", ","):
        return start
    for position in range(start, min(len(text), start + _LONGEST_TERM)):
        depth += (text[position] == opening) - (text[position] == _PAIRS[opening])
        if not depth:
            return position
    return start


def _is_code(word: str) -> bool:
    if _NOT_CODE.fullmatch(word) or not any(map(str.isalnum, word)):
        return False
    return bool(
        _BARE_NAME.fullmatch(word)
        or _TITLE.fullmatch(word)
        or re.search(rf"[(\[{{<=$*@_]|^--?[a-z]|^[.~]*/|/$|\w\.[a-z]|{_CAMEL}|^-?[\d.]+$", word)
    )


def _shape(text: str) -> Shape:
    if len(text) > _LONGEST_TERM or not any(map(str.isalnum, text)):
        return "unclear"
    if not text.isascii():
        return "snippet"  # RE2 knows the edges of ASCII words only.
    if re.fullmatch(r"-?\d+(?:\.\d+)?", text):
        return "number"
    if re.fullmatch(r"--?[a-zA-Z][\w-]*", text):
        return "flag"
    if _is_file(text):
        return "file"
    if re.fullmatch(r"(?:https?://|[.~]*/)[^\s()]*|[^\s()]+/", text):
        return "path"
    if _NAME.fullmatch(text):
        return "name"
    if _CALL.fullmatch(text):
        return "call"
    return "setting" if _SETTING.fullmatch(text) else "snippet"


def _is_file(text: str) -> bool:
    if not re.fullmatch(r"[\w.*<>-][\w.*<>/-]*", text):
        return False
    ending = text.rpartition(".")[2]
    if "." not in text or not (ending.isalnum() and ending.islower()):
        return False
    return "/" in text or (bool(language_of_file(text)) and ending not in _AMBIGUOUS_ENDINGS)

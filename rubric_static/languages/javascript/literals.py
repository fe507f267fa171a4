"""The values of strings and numbers."""

import re
from contextlib import suppress

_ESCAPE = re.compile(r"\\(?:x(\w{2})|u\{(\w+)\}|u(\w{4})|(\r\n|0\d|.))", re.DOTALL)
_ESCAPED = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v", "0": "\0"}
_LARGEST_EXACT = 2**53


def unescaped(written: str) -> str | None:
    """None for an octal escape, a wrong one or half a surrogate pair."""
    try:
        return _ESCAPE.sub(_character, written).encode("utf-16", "surrogatepass").decode("utf-16")
    except (ValueError, OverflowError):
        return None


def _character(escape: re.Match[str]) -> str:
    letter = escape[4]
    if letter is None:
        return chr(int(escape[1] or escape[2] or escape[3], 16))
    if letter.isdecimal() and letter != "0":
        raise ValueError(letter)
    return "" if letter[0] in "\r\n" else _ESCAPED.get(letter, letter)


def number(written: str) -> int | float | None:
    """There is one type of number, so `1.0` is 1. None for a BigInt or an old-style octal."""
    if re.match(r"0\d", written):
        return None
    with suppress(ValueError, OverflowError):
        value = float(int(written, 0) if written[1:2].lower() in ("x", "o", "b") else written)
        return int(value) if value.is_integer() and value <= _LARGEST_EXACT else value
    return None

"""The values of number and string literals."""

import re
import unicodedata
from contextlib import suppress

_ESCAPE = re.compile(
    r"\\(\r?\n|[0-7]{1,3}|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|N\{[\w -]{1,99}\}|.)"
)
_SIMPLE = dict(zip("\\'\"abfnrtv", "\\'\"\a\b\f\n\r\t\v", strict=True)) | {"\n": "", "\r\n": ""}


def number(written: str) -> int | float | None:
    """None for a number that has no `Constant`, such as a complex one."""
    with suppress(ValueError):
        return int(written, 0) if len(written) < 100 else None
    with suppress(ValueError):
        return float(written)
    return None


def string(written: str, prefix: str) -> str:
    if "f" in prefix:
        written = written.replace("{{", "{").replace("}}", "}")
    return written if "r" in prefix or "\\" not in written else _ESCAPE.sub(_unescaped, written)


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1]
    if code in _SIMPLE:
        return _SIMPLE[code]
    with suppress(ValueError, KeyError, OverflowError):
        if code[0] == "N":
            return unicodedata.lookup(code[2:-1])
        point = int(code[1:], 16) if code[0] in "xuU" else int(code, 8)
        # A lone surrogate could not be printed in a report.
        return "\ufffd" if 0xD800 <= point <= 0xDFFF else chr(point)
    return escape[0]

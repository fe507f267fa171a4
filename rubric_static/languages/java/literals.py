"""The values of Java's numbers, strings and text blocks."""

import re

_ESCAPE = re.compile(r"\\(u+[0-9a-fA-F]{4}|[0-3][0-7]{2}|[0-7]{1,2}|.)", re.DOTALL)
_ESCAPED = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "s": " ", "t": "\t", "\n": ""}


def whole_number(written: str) -> int:
    """Raises `ValueError`."""
    digits = written.replace("_", "").rstrip("lL")
    value = int(digits, 8 if digits.startswith("0") and digits.isdecimal() else 0)
    # Outside base ten, the highest bit is the sign.
    bits = 64 if written[-1] in "lL" else 32
    return value - (1 << bits) if digits.startswith("0") and value >> bits - 1 == 1 else value


def real_number(written: str) -> float:
    """Raises `ValueError`."""
    return float(written.replace("_", "").rstrip("fFdD"))


def text_value(written: str) -> str:
    """Of a string, a character or a text block, given with its quotes."""
    inner = _without_margin(written[3:-3]) if written.startswith('"""') else written[1:-1]
    text = _ESCAPE.sub(_unescape, inner)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _without_margin(block: str) -> str:
    lines = block.replace("\r\n", "\n").split("\n")[1:]
    # The line of the closing quotes counts even if it is blank.
    counted = [line for line in lines if line.strip()] + lines[-1:]
    margin = min((len(line) - len(line.lstrip()) for line in counted), default=0)
    return "\n".join(line[margin:].rstrip() for line in lines)


def _unescape(escape: re.Match[str]) -> str:
    written = escape[1]
    if written[0] in "01234567":
        return chr(int(written, 8))
    return chr(int(written[-4:], 16)) if len(written) > 1 else _ESCAPED.get(written, written)

"""Rewrites an answer's `...`, character for character, into text that a grammar accepts."""

import re

from rubric_static.languages.parsing import one_byte_each
from rubric_static.languages.rules import Range

# Dots with no operand on either side, which no spread or variadic parameter has.
_DOTS = re.compile(
    r"(?:(?P<value>[(\[,=:]|=>|->|\breturn)|^|[{;]|\}(?!\.))\s{0,200}+(?P<dots>\.{3,}+|\u2026)"
    r"(?:(?=[ \t\r]*+(?:[)},;]|\](?![\w*\[])|/[/*]|$))"
    r"|(?P<words>(?: [A-Za-z][\w-]*+,?+)++(?: ?\.{3})?)\r?$)",
    re.MULTILINE,
)


def masked_dots(text: str) -> tuple[bytes, list[Range], list[Range]]:
    """The text with each `...` made a name where a value is due, and blanked elsewhere.

    Then where each kind was. Some may be in strings and comments, which only a parse can tell.
    """
    data = bytearray(one_byte_each(text))
    in_values: list[Range] = []
    dropped: list[Range] = []
    for found in _DOTS.finditer(text) if "..." in text or "\u2026" in text else ():
        start, end = found.span("dots")
        if found["value"] and not found["words"]:
            data[start:end] = b"x" * (end - start)
            in_values.append((start, end))
        else:
            data[start : found.end()] = b" " * (found.end() - start)
            dropped.append((start, end))
    return bytes(data), in_values, dropped

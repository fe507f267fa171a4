"""Bytes to text, however an editor saved them."""

import codecs

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> str | None:
    """The text with `\\n` line ends and no byte-order mark, or None for binary data."""
    wide = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if wide is None and b"\0" in data:
        wide = _unmarked_utf16(data)
        if wide is None:
            return None
    if wide:
        text = data.decode(wide, errors="replace")
        return None if "\0" in text else normalise(text)
    try:
        return normalise(data.decode("utf-8"))
    except UnicodeDecodeError:
        return normalise(data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace"))


def normalise(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        # A lone surrogate, which JSON can hold, would fail every later encoding.
        text = text.lstrip("\ufeff").encode("utf-8", errors="replace").decode("utf-8")
    return text


def _unmarked_utf16(data: bytes) -> str | None:
    """Mostly Latin text in UTF-16 has a zero in every other byte."""
    head = data[:4096]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if odd > len(head) * 0.35 and even < len(head) * 0.02:
        return "utf-16-le"
    if even > len(head) * 0.35 and odd < len(head) * 0.02:
        return "utf-16-be"
    return None

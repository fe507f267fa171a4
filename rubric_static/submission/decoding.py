"""Bytes to text, however an editor saved them."""

from contextlib import suppress

# Latin-1 takes the five bytes that Windows-1252 leaves undefined.
_NARROW = ["utf_8", "utf_16", "cp1252", "latin_1"]
_WIDE = ["utf_32", "utf_16", "utf_16_le", "utf_16_be"]
_PREFERENCE = {"utf_8": 0, "cp1252": 2, "latin_1": 3}


def decode(data: bytes) -> str | None:
    """The text with `\\n` line ends and no byte-order mark, or None for binary data."""
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return normalise(data.decode())

    from charset_normalizer import from_bytes

    # Nearly any bytes are valid UTF-16, and source code is too untidy to be told by its looks.
    readings = from_bytes(
        data,
        cp_isolation=_WIDE if 4 * data.count(0) > len(data) else _NARROW,
        threshold=float("inf"),
        preemptive_behaviour=False,
        steps=1,
        chunk_size=128,
    )
    best = min(readings, key=lambda reading: _PREFERENCE.get(reading.encoding, 1), default=None)
    return None if best is None or "\0" in str(best) else normalise(str(best))


def normalise(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        # A lone surrogate, which JSON can hold, would fail every later encoding.
        text = text.lstrip("\ufeff").encode("utf-8", errors="replace").decode("utf-8")
    return text

"""How long a text is. Where people count in different ways, the size is a range."""

import re
from typing import Literal

from rubric_static.facts.document import Document
from rubric_static.facts.source import Source
from rubric_static.languages.documents.characters import is_unspaced

TextUnit = Literal["lines", "words", "characters", "bytes"]
_BLANK_LINES = re.compile(r"\n(?:[ \t]*+\n){2,}")


def size(source: Source, prose: Document | None, unit: TextUnit) -> tuple[int, int]:
    """The lowest and the highest count that a careful person could give."""
    text = source.text
    if unit == "lines":
        lines = text.removesuffix("\n").count("\n") + bool(text)
        # What was taken out of an answer, such as its reasoning, leaves blank lines behind.
        kept = _BLANK_LINES.sub("\n\n", text.strip()) if prose else text.strip()
        return kept.count("\n") + bool(kept), lines
    if unit == "bytes":
        # The file's line ends may have been two bytes each.
        written = len(text.encode(errors="replace"))
        return written, written + text.count("\n")
    if unit == "characters":
        return len(prose.text if prose else text.strip()), len(text)
    visible = text
    if prose:
        passages = (passage for passage in prose.passages if passage.kind != "code")
        visible = "\n".join(prose.text[passage.start : passage.end] for passage in passages)
    fewest = sum(any(map(str.isalnum, word)) for word in visible.split())
    # Where words run together, each character may be one.
    unspaced = "".join(sorted(filter(is_unspaced, set(text))))
    return fewest, len((re.sub(f"[{unspaced}]", " x ", text) if unspaced else text).split())

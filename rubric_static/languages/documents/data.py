"""JSON or YAML as a document: each key is a section, and each value a passage."""

from collections.abc import Iterator

from rubric_static.facts.document import Document
from rubric_static.facts.source import Source
from rubric_static.languages import structured
from rubric_static.languages.documents.markup import cleaned
from rubric_static.languages.documents.outline import LoosePassage, Title, assembled
from rubric_static.languages.structured import DataValue

"""The data that a report may be written in."""
_NAMING_KEYS = ("name", "check", "title", "heading", "test", "question", "id")


def read_data(source: Source, nesting: int) -> Document:
    """Raises `parsing.Unparsable`."""
    roots = structured.documents(source, nesting)
    return assembled(source, _blocks(roots), nested_by_indent=True)


def _blocks(roots: list[DataValue]) -> Iterator[LoosePassage]:
    pending: list[tuple[str | None, DataValue, int]] = [("", root, 0) for root in reversed(roots)]
    while pending:
        key, value, depth = pending.pop()
        content, is_item = value.content, key is None
        inner: list[tuple[str | None, DataValue]] = []
        if isinstance(content, dict):
            # An object in a list goes by its name, as a row of a table does.
            naming = next((k for k in _NAMING_KEYS if k in content and is_item), None)
            key = content[naming].text if naming else key
            inner = [pair for pair in content.items() if pair[0] != naming]
        elif isinstance(content, list):
            inner = [(None, item) for item in content]
        pending += [(name, item, depth + 1) for name, item in reversed(inner)]
        written = "none" if content is None or content == [] else value.text.replace("\0", "")
        text, masked = cleaned(written)
        title = None
        if key := " ".join((key or "").replace("_", " ").split()):
            opening = f"{key}: " if text else f"{key}:"
            text, masked = opening + text, opening + masked
            title = Title(key, "entry" if is_item else "label", len(opening))
        yield LoosePassage("text", text, masked, value.span, title, depth, is_item)

"""Whether data that was read leniently also meets its format's standard."""

import json
import re

from rubric_static.facts.source import Span
from rubric_static.languages.structured import has_json_comment, json_error

_DIALECT = re.compile(r"(?i)\.json[c5]$")
_LINES = re.compile(r"(?i)\.(?:jsonl|ndjson)$")
_READ_LENIENTLY = re.compile(
    r"(?i)(?:^|/)(?:[jt]sconfig[^/]*|\.[^/]+|(?:\.vscode|\.devcontainer)/[^/]+|deno|biome)\.json$"
)


def standard_error(language: str, span: Span) -> str | None:
    """Why data that `structured.documents` accepts is not valid. Only JSON is read leniently."""
    name = span.source.name
    if not span.text.strip():
        return "it is empty"
    if language != "json" or _DIALECT.search(name) or _LINES.search(name):
        return None

    def refuse(constant: str) -> None:
        raise json.JSONDecodeError(f"{constant} is no number", span.text, span.text.find(constant))

    try:
        json.loads(span.text, parse_constant=refuse)
    except json.JSONDecodeError as error:
        return json_error(span, error)
    return None


def may_be_a_dialect(language: str, span: Span) -> bool:
    """Whether data that breaks the standard may still be what its reader expects."""
    source = span.source
    if language != "json":
        return "{{" in span.text or "{%" in span.text
    is_annotated = source.fenced and has_json_comment(span.text)
    return is_annotated or source.name.endswith("5") or bool(_READ_LENIENTLY.search(source.name))

"""The data that opens a Markdown or plain text: its front matter, or all of it."""

import re

from rubric_static.facts.source import Source, Span

_FORMS = (
    ("yaml", r"---(?:ya?ml)?[ \t\r]*+(\n.*?)^(?:---|\.\.\.)[ \t\r]*+$"),
    ("toml", r"(?:\+\+\+|---toml)[ \t\r]*+(\n.*?)^(?:\+\+\+|---)[ \t\r]*+$"),
    ("json", r"(?:;;;|---json)[ \t\r]*+(\n.*?)^(?:;;;|---)[ \t\r]*+$"),
    # An answer that is asked for in JSON is often saved under the name of any other answer.
    ("json", r'((?:\{\s*+"|\[\s*+[{"]).*[}\]])\s*+\Z'),
    ("json", r'(\{\s*+".*?^\})[ \t\r]*+$'),
    # Cut off, or with something after it: the parser says what is wrong.
    ("json", r'(\{\s*+".*)'),
)


def front_matter(source: Source) -> tuple[str, Span] | None:
    """The data's language, and its place without the lines that enclose it."""
    if source.text.lstrip()[:1] not in ("-", "+", ";", "{", "["):
        return None
    for language, form in _FORMS:
        if found := re.match(rf"(?ms)\s*+{form}", source.text):
            return language, Span(source, *found.span(1))
    return None

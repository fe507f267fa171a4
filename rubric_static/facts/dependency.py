"""A dependency that a build file declares."""

from msgspec import Struct

from rubric_static.facts.source import Span

UNKNOWN = "\0"
"""Stands, in a name or version, for text that could not be worked out."""


class Dependency(Struct, frozen=True):
    span: Span
    name: str
    """`group:artifact` on the JVM; elsewhere the package's name."""
    version: str | None = None
    """As written, such as `1.0.0` or `>=2,<3`. None where none is given."""


def from_coordinates(span: Span, text: str) -> Dependency | None:
    group, artifact, version, *_ = (*text.strip().split(":"), "", "")
    if not artifact and UNKNOWN not in group:
        return None
    return Dependency(span, f"{group}:{artifact}" if artifact else group, version or None)

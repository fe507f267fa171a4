"""A dependency that a build file declares."""

from typing import Literal

from msgspec import Struct

from rubric_static.facts.source import Span

UNKNOWN = "\0"
"""Stands, in a name or version, for text that could not be worked out."""

Ecosystem = Literal["gradle", "maven", "npm", "pypi"]
DependencyScope = Literal["runtime", "optional", "dev", "test", "build"]


class Dependency(Struct, frozen=True):
    span: Span
    ecosystem: Ecosystem
    name: str
    """`group:artifact` on the JVM; elsewhere the package's name."""
    version: str | None = None
    """As written, such as `1.0.0` or `>=2,<3`. None where none is given."""
    scopes: tuple[DependencyScope, ...] = ()
    """What it is needed for. Empty if that is not known."""
    extras: frozenset[str] = frozenset()
    certain: bool = True
    """False where it is named in a place whose meaning is not known."""

"""Where a dependency may be declared without having been read."""

import re
from collections.abc import Iterator, Sequence

from rubric_static.answers.catalog import is_code
from rubric_static.facts.source import Source
from rubric_static.frameworks.dependencies.manifests import manifests
from rubric_static.languages.manifests.names import mentions
from rubric_static.workspace import Workspace

_COORDINATES = r"\b[a-z]\w{0,30}\.[\w.]{1,60}:[\w-]{1,60}:\d+\.\d"
_ELISION = r"(?m)^[ \t]*(?://|#|<!--)?[ \t]*(?:\.\.\.|\u2026)"
_BUILD_LOGIC = ("org.gradle", "setuptools", "pip install")


def dependency_gaps(workspace: Workspace, words: Sequence[str], in_comments: bool) -> Iterator[str]:
    """Why a dependency whose name has one of the words may be declared after all."""
    understood = manifests(workspace).understood
    yield from map(str, (*workspace.submission.refused, *workspace.unread("kotlin")))
    for module in workspace.modules("kotlin"):
        if module.source in understood and (module.damage or module.elisions):
            yield f"part of {module.source.label} is left out or was not understood"
    asides = (s for s in (*workspace.set_aside, *workspace.fences) if s.role == "aside")
    for source in (*workspace.sources, *asides):
        if source in understood:
            if source.incomplete or re.search(_ELISION, source.text):
                yield f"{source.label} leaves something out"
        elif not source.unchanged and _may_declare(source, in_comments):
            for word in (word for word in words if any(mentions(source.text, word))):
                yield f"{source.label} names {word} outside any declaration that was understood"


def _may_declare(source: Source, in_comments: bool) -> bool:
    if source.role == "aside":
        return True
    if source.language == "markdown":
        return False
    if not is_code(source.language) or source.language in ("bash", "groovy", "starlark"):
        return True
    if source.name.endswith((".kts", ".sc")) or any(sign in source.text for sign in _BUILD_LOGIC):
        return True
    return in_comments and versioned_coordinates(source.text) is not None


def versioned_coordinates(text: str) -> re.Match[str] | None:
    """The first `group:name:1.0`. Most text lacks the version, which is far quicker to look for."""
    return re.search(r":\d+\.\d", text) and re.search(_COORDINATES, text)

"""Python's requirements files and `pyproject.toml`, and npm's `package.json`."""

import re
from collections.abc import Iterator

from rubric_static.facts.dependency import UNKNOWN, Dependency
from rubric_static.facts.source import Source, Span
from rubric_static.languages.structured import DataValue

_LINE = re.compile(r"^[ \t]*([^\s#][^#\n\\]*)", re.MULTILINE)
_REQUIREMENT_LISTS = (
    "project.dependencies",
    "project.optional-dependencies.*",
    "dependency-groups.*",
    "tool.uv.dev-dependencies",
)
_NAME_TABLES = (
    "tool.poetry.dependencies",
    "tool.poetry.dev-dependencies",
    "tool.poetry.group.*.dependencies",
    "dependencies",
    "devDependencies",
    "peerDependencies",
    "optionalDependencies",
)


def requirements(source: Source) -> Iterator[Dependency]:
    for line in _LINE.finditer(source.text):
        if not line[1].startswith("-"):
            yield _requirement(Span(source, *line.span(1)), line[1].partition(" --")[0])


def project_dependencies(top: DataValue) -> Iterator[Dependency]:
    for path in _REQUIREMENT_LISTS:
        for listed in _at(top, path):
            for item in listed.content if isinstance(listed.content, list) else ():
                if isinstance(item.content, str):
                    yield _requirement(item.span, item.content)
    for path in _NAME_TABLES:
        for table in _at(top, path):
            for name, entry in table.content.items() if isinstance(table.content, dict) else ():
                version = next(iter(_at(entry, "version")), entry).text
                yield Dependency(entry.span, name, version or None)


def _at(top: DataValue, path: str) -> list[DataValue]:
    found = [top]
    for step in path.split("."):
        tables = [value.content for value in found if isinstance(value.content, dict)]
        found = [value for table in tables for key, value in table.items() if step in (key, "*")]
    return found


def _requirement(span: Span, text: str) -> Dependency:
    from packaging.requirements import InvalidRequirement, Requirement

    try:
        parsed = Requirement(text.strip().partition(";")[0])
    except InvalidRequirement:
        return Dependency(span, UNKNOWN)
    return Dependency(span, parsed.name, str(parsed.specifier) or None)

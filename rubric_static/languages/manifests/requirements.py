"""Python requirements: one alone, a file of them, and the lists in `setup.cfg`."""

import re
from collections.abc import Iterator

from rubric_static.facts.dependency import UNKNOWN, Dependency, DependencyScope
from rubric_static.facts.source import Source, Span
from rubric_static.languages.manifests.names import normalized

SETUP_SCOPES: dict[str, tuple[DependencyScope, ...]] = {
    "install_requires": ("runtime",),
    "setup_requires": ("build",),
    "tests_require": ("dev", "test"),
}
_LINE = r"(?m)^[ \t]*([^\s#](?:[^\s\\]|[ \t]++(?!#))*+)"


def group_scopes(group: str) -> tuple[DependencyScope, ...]:
    """What the name of a group, an extra or a requirements file says that it is for."""
    words = set(normalized(group).replace("/", "-").split("-"))
    if words & {"test", "tests", "testing"}:
        return ("dev", "test")
    return ("dev",) if words & {"dev", "develop", "development", "lint", "docs", "typing"} else ()


def extra_scopes(extra: str) -> tuple[DependencyScope, ...]:
    return ("optional", *group_scopes(extra))


def requirement(span: Span, text: str, scopes: tuple[DependencyScope, ...]) -> Dependency:
    from packaging.requirements import InvalidRequirement, Requirement

    written = text.partition("#egg=")[2].partition("&")[0] or text.partition(";")[0]
    try:
        parsed = Requirement(written.strip().removeprefix("-e "))
    except InvalidRequirement:
        return Dependency(span, "pypi", UNKNOWN, scopes=scopes)
    extras = frozenset(map(normalized, parsed.extras))
    return Dependency(span, "pypi", parsed.name, str(parsed.specifier) or None, scopes, extras)


def included_files(source: Source) -> Iterator[tuple[Span, str, bool]]:
    """Each file that `-r` or `-c` names, and whether it holds requirements."""
    option = r"(?m)^[ \t]*(-r|--requirement|-c|--constraint)[ \t=]*(\S+)"
    for line in re.finditer(option, source.text):
        yield Span(source, *line.span()), line[2], "-r" in line[1]


def file_scopes(path: str) -> tuple[DependencyScope, ...]:
    name = path.casefold().rpartition("/")[2]
    is_main = re.fullmatch(
        r"(?:requirements|base|common|main|prod|production|[-_.])+(txt|in)", name
    )
    return ("runtime",) if is_main else group_scopes(name)


def requirements(source: Source, scopes: tuple[DependencyScope, ...]) -> Iterator[Dependency]:
    for line in re.finditer(_LINE, source.text):
        text = re.sub(r"^(?:-e|--editable)[ =]*", "", line[1]).partition(" --")[0]
        is_the_project = re.fullmatch(r"\.(?:\[.*\])?\s*", text)
        if not text.startswith("-") and not is_the_project:
            yield requirement(Span(source, *line.span(1)), text, scopes)


def setup_config(source: Source) -> Iterator[Dependency]:
    section = ""
    entries = r"(?m)^\[(.+)\]|^([\w.-]+)[ \t]*[=:](.*(?:\n(?:[ \t#].*|$))*)"
    for entry in re.finditer(entries, source.text):
        section = entry[1] or section
        if entry[2] and section == "options.extras_require":
            scopes = extra_scopes(entry[2])
        elif entry[2] in SETUP_SCOPES:
            scopes = SETUP_SCOPES[entry[2]]
        else:
            continue
        # On one line, semicolons part the requirements; on several, they start markers.
        separators = "\n" if "\n" in entry[3].strip() else "\n;"
        for item in re.finditer(rf"(#.*)|[^\s;][^#{separators}]*", entry[3]):
            if not item[1]:
                span = Span(source, entry.start(3) + item.start(), entry.start(3) + item.end())
                yield requirement(span, item[0], scopes)

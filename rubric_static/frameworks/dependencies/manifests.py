"""Finds the build files of a submission, and hands each to its reader."""

import posixpath
import re
from collections.abc import Iterable

from msgspec import Struct, field
from msgspec.structs import replace

from rubric_static.facts.dependency import UNKNOWN, Dependency, DependencyScope, Ecosystem
from rubric_static.facts.source import Source, Span
from rubric_static.languages.manifests import groovy, maven, requirements, tables
from rubric_static.languages.manifests.version_catalog import Catalogs
from rubric_static.languages.parsing import Unparsable
from rubric_static.languages.structured import DataValue, documents
from rubric_static.workspace import Workspace, per_workspace

_PIP_FILE = (
    r"(?:^|/)(?:[\w-]*(?:requirements|constraints)[\w.-]*|requirements/[\w.-]+)\.(?:txt|in)$"
)
_GRADLE_LINE = r":(?:[\w.-]+:|\s*['\"])|libs\."
_TABLE_FILES: dict[str, Ecosystem] = {
    "package.json": "npm",
    "pyproject.toml": "pypi",
    "pipfile": "pypi",
}


class Manifests(Struct):
    dependencies: list[Dependency] = field(default_factory=list)
    understood: dict[Source, None] = field(default_factory=dict)
    """The build files and catalogs that were read, in order."""

    def add(self, source: Source, declared: Iterable[Dependency] = ()) -> None:
        self.understood[source] = None
        self.dependencies += declared


@per_workspace
def manifests(workspace: Workspace) -> Manifests:
    found = Manifests()
    _add_gradle(workspace, found)
    _add_maven(workspace, found)
    pip_files = _PipFiles(workspace, found)
    for source in workspace.sources:
        _add_table(workspace, source, found, pip_files)
        if _file_name(source) == "setup.cfg":
            found.add(source, requirements.setup_config(source))
        elif source.language == "python" and "setup(" in source.text:
            from rubric_static.frameworks.dependencies.setup_script import setup_dependencies

            if (declared := setup_dependencies(workspace, source)) is not None:
                found.add(source, declared)
    pip_files.add_all()
    return found


def _add_table(
    workspace: Workspace, source: Source, found: Manifests, pip_files: "_PipFiles"
) -> None:
    name = _file_name(source)
    ecosystem = _TABLE_FILES.get(name)
    data: Source | None = replace(source, language="toml") if name == "pipfile" else source
    if source.language == "python":
        ecosystem, data = "pypi", tables.inline_metadata(source)
    elif not name and source.language in ("json", "toml"):
        ecosystem = "npm" if source.language == "json" else "pypi"
    if not ecosystem or not data:
        return
    tops = _tables(workspace, data)
    if not tops and source.language == "python":
        found.dependencies.append(Dependency(source.whole(), ecosystem, UNKNOWN))
    for top in tops:
        found.dependencies += tables.dependencies(top, ecosystem)
        if name or source.language == "python":
            found.add(source)
        for span, path, scopes in tables.dynamic_lists(top):
            pip_files.include(span, path, scopes)


class _PipFiles:
    """Requirements files, which are known by their names or by another file's pointing to them."""

    def __init__(self, workspace: Workspace, found: Manifests) -> None:
        self._found = found
        self._by_name = {source.name: source for source in workspace.sources}
        self._named = [s for s in workspace.sources if re.search(_PIP_FILE, s.name.casefold())]
        self._pending: list[tuple[Source, tuple[DependencyScope, ...]]] = []

    def include(self, at: Span, path: str, scopes: tuple[DependencyScope, ...]) -> None:
        if source := self._beside(at, path):
            self._pending.append((source, scopes))
        else:
            self._found.dependencies.append(Dependency(at, "pypi", UNKNOWN, scopes=scopes))

    def add_all(self) -> None:
        constraints = {source for source in self._named if "constraints" in _file_name(source)}
        for source in self._named:
            for span, path, holds_requirements in requirements.included_files(source):
                target = None if holds_requirements else self._beside(span, path)
                # The main file may also constrain another, and is still installed.
                if target and not requirements.file_scopes(target.name):
                    constraints.add(target)
        self._pending += [
            (source, requirements.file_scopes(source.name))
            for source in self._named
            if source not in constraints
        ]
        for source, scopes in self._pending:
            if source not in self._found.understood:
                self._found.add(source, requirements.requirements(source, scopes))
                for span, path, holds_requirements in requirements.included_files(source):
                    if holds_requirements:
                        self.include(span, path, scopes)
        for source in self._by_name.values():
            if source in constraints:
                self._found.add(source)

    def _beside(self, at: Span, path: str) -> Source | None:
        folder = posixpath.dirname(at.source.name)
        return self._by_name.get(posixpath.normpath(posixpath.join(folder, path)))


def _add_maven(workspace: Workspace, found: Manifests) -> None:
    poms = [
        source
        for source in workspace.sources
        if _file_name(source).endswith("pom.xml")
        or (not source.name and source.language == "xml" and "<dependency>" in source.text)
    ]
    found.understood |= dict.fromkeys(poms)
    found.dependencies += maven.dependencies(poms)


def _add_gradle(workspace: Workspace, found: Manifests) -> None:
    properties: dict[str, str] = {}
    catalogs = Catalogs()
    offering = []
    for source in workspace.sources:
        if source.language == "properties":
            properties |= groovy.properties(source)
        elif source.language == "toml" and re.search(r"\[(libraries|versions)\]", source.text):
            for top in _tables(workspace, source):
                catalogs.add(source.name, top.plain())
                offering.append(source)
    declared: list[Dependency] = []
    if any(source.language == "kotlin" for source in workspace.sources):
        from rubric_static.frameworks.dependencies.gradle_kotlin import kotlin_dependencies

        declared += kotlin_dependencies(workspace, properties, catalogs)
    traced = {one.span.source for one in declared if one.certain}
    scripts = [
        groovy.GroovyScript(s) for s in workspace.sources if s not in traced and _may_be_groovy(s)
    ]
    inherited = {name: f"'{value}'" for name, value in properties.items()}
    for script in reversed(scripts):
        inherited |= script.assigned
    for script in scripts:
        declared += script.dependencies(inherited, catalogs)
    declaring = [one.span.source for one in declared if one.certain]
    named = [source for source in workspace.sources if "build.gradle" in _file_name(source)]
    # A catalog only offers libraries; once a script is there, the script says which are used.
    found.understood |= dict.fromkeys([*declaring, *named, *(offering if declaring else ())])
    found.dependencies += declared


def _may_be_groovy(source: Source) -> bool:
    """Groovy's `implementation 'a:b'` is often tagged as Kotlin, and is no call there."""
    is_loose = not source.name and source.language in ("kotlin", "text", "")
    return source.language == "groovy" or (is_loose and bool(re.search(_GRADLE_LINE, source.text)))


def _file_name(source: Source) -> str:
    return source.name.rpartition("/")[2].casefold()


def _tables(workspace: Workspace, source: Source) -> list[DataValue]:
    try:
        tops = documents(source, workspace.limits.nesting)
    except Unparsable:
        return []
    return [top for top in tops if isinstance(top.content, dict)]

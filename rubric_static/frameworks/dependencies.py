"""Every dependency that a submission declares, whatever its build tool."""

import re
from dataclasses import dataclass, field

from rubric_static.facts.dependency import Dependency
from rubric_static.facts.source import Source
from rubric_static.frameworks.gradle import GradleTracer
from rubric_static.graphs.calls import calls
from rubric_static.languages.manifests import groovy, maven, packages
from rubric_static.languages.manifests.version_catalog import Catalog
from rubric_static.languages.parsing import Unparsable
from rubric_static.languages.structured import DataValue, documents
from rubric_static.workspace import Workspace, per_workspace

_REQUIREMENTS = re.compile(
    r"(?:^|/)(?:[\w-]*requirements[\w.-]*|requirements/[\w.-]+)\.(?:txt|in)$"
)
_COORDINATES = re.compile(r":(?:[\w.-]+:|\s*['\"])|libs\.")


@dataclass
class Manifests:
    dependencies: list[Dependency] = field(default_factory=list)
    understood: list[Source] = field(default_factory=list)
    """Build files and catalogs that were read in full."""


@per_workspace
def manifests(workspace: Workspace) -> Manifests:
    found = Manifests()
    properties: dict[str, str] = {}
    catalogs = []
    for source in workspace.sources:
        name = source.name.casefold()
        if source.language == "properties":
            properties |= groovy.properties(source)
        elif source.language == "toml" and "[libraries]" in source.text:
            catalogs += [top.plain() for top in _tables(workspace, source)]
        elif name.endswith(("pyproject.toml", "package.json")) or _is_unnamed(
            source, "toml", "json"
        ):
            for top in _tables(workspace, source):
                found.understood += [source] if name else []
                found.dependencies += packages.project_dependencies(top)
        elif _REQUIREMENTS.search(name):
            found.understood.append(source)
            found.dependencies += packages.requirements(source)
        elif name.endswith("pom.xml") or _is_unnamed(source, "xml"):
            found.understood += [source] if name or "<dependency>" in source.text else []
            found.dependencies += maven.dependencies(source)
    _add_gradle(workspace, properties, Catalog(catalogs), found)
    return found


def _add_gradle(
    workspace: Workspace, properties: dict[str, str], catalog: Catalog, found: Manifests
) -> None:
    declared: list[Dependency] = []
    if workspace.modules("kotlin"):
        declared += GradleTracer(calls(workspace), properties, catalog).dependencies()
    traced = {dependency.span.source for dependency in declared}
    for source in workspace.sources:
        # Groovy's `implementation 'a:b'` is often tagged as Kotlin, and is no call there.
        is_loose = _is_unnamed(source, "kotlin", "text", "") and source not in traced
        if source.language == "groovy" or (is_loose and _COORDINATES.search(source.text)):
            declared += groovy.dependencies(source, properties, catalog)
    scripts = dict.fromkeys(dependency.span.source for dependency in declared)
    named = [source for source in workspace.sources if "build.gradle" in source.name.casefold()]
    # A catalog only offers libraries; once a script is there, the script says which are used.
    offers = [source for source in workspace.sources if scripts and "[libraries]" in source.text]
    found.understood += dict.fromkeys(
        [*scripts, *named, *(s for s in offers if s.language == "toml")]
    )
    found.dependencies += declared


def _is_unnamed(source: Source, *languages: str) -> bool:
    return not source.name and source.language in languages


def _tables(workspace: Workspace, source: Source) -> list[DataValue]:
    try:
        tops = documents(source, workspace.limits.nesting)
    except Unparsable:
        return []
    return [top for top in tops if isinstance(top.content, dict)]

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import Annotated

from rubric_static.answers.catalog import is_prose
from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.combinators import all_of
from rubric_static.checks.document.documents import documents
from rubric_static.checks.finding import Finding
from rubric_static.checks.options import doc, listing
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.checks.quantifier import quantify
from rubric_static.checks.registry import kind
from rubric_static.english.stance import stance
from rubric_static.facts.dependency import UNKNOWN, Dependency, DependencyScope
from rubric_static.facts.document import Excerpt
from rubric_static.facts.source import Evidence, Span
from rubric_static.frameworks.dependencies.gaps import dependency_gaps, versioned_coordinates
from rubric_static.frameworks.dependencies.manifests import manifests
from rubric_static.languages.manifests.gradle import from_coordinates
from rubric_static.languages.manifests.names import (
    distinctive_part,
    is_named,
    mentions,
    split_extras,
)
from rubric_static.languages.manifests.versions import is_at
from rubric_static.workspace import Workspace

_FOR_TESTS = {"build.gradle": "dependencies { testImplementation 'io.mockk:mockk:1.13.12' }"}


@kind("dependency")
class DependencyDeclared(Check, frozen=True):
    """A build file declares a dependency. A constraint on a version is not one.

    It reads Gradle, Maven, `pyproject.toml`, requirements files, `setup.py`, `setup.cfg`,
    `Pipfile`, a script's inline metadata and `package.json`.
    """

    name: Annotated[
        tuple[str, ...], doc("A package, an artifact or `group:artifact`, where `*` is any text.")
    ]
    version: Annotated[
        tuple[str, ...],
        doc(
            "Its version or range, such as `3.*`. A declared `>=3.1`, `^3.1` or `~3.1` counts as "
            "3.1. Any other range that is only partly within it is undecided."
        ),
    ] = ()
    scope: Annotated[
        tuple[DependencyScope, ...],
        doc("What it is needed for; any one will do. `dev` includes `test`. By default, anything."),
    ] = ()
    prose: Annotated[bool, doc("Whether `group:artifact:version` asserted in prose counts.")] = (
        False
    )

    shorthand = "name"
    examples = (
        passes(
            "{name: 'io.ktor:ktor-client-cio', version: 3.0.0}",
            {"build.gradle.kts": 'val v = "3.0.0"\nimplementation("io.ktor:ktor-client-cio:$v")'},
        ),
        passes("typing_extensions", {"requirements.txt": "Typing-Extensions>=4"}),
        passes("{name: mockk, scope: test}", _FOR_TESTS),
        fails("{name: mockk, scope: runtime}", _FOR_TESTS),
        fails("okhttp", {"build.gradle": "// implementation 'com.squareup.okhttp3:okhttp:4.12.0'"}),
        abstains("{name: pydantic, version: 2.*}", {"requirements.txt": "pydantic>=1.10,<3"}),
        abstains("httpx", {"answer.md": "Install httpx first."}),
    )

    def run(self, workspace: Workspace) -> Outcome:
        found = manifests(workspace)
        declared = [one for one in found.dependencies if not one.span.source.unchanged]
        candidates = list(filter(None, map(self._test, declared)))
        read = [s.whole().cite("this was read") for s in found.understood if not s.unchanged]
        if not candidates:
            candidates = list(self._mentions(workspace))
            read = read or [item for outcome in candidates for item in outcome.evidence]
        read = read or _coordinates_in_prose(workspace)
        return quantify(self._sought, candidates, gaps=self._gaps(workspace), searched=read)

    def _test(self, dependency: Dependency) -> Outcome | None:
        name, place = dependency.name, dependency.span
        if UNKNOWN in name:
            if self.scope and self._scope_test(dependency).verdict == "fail":
                return None
            obstacle = f"what `{place.excerpt(40)}` at {place} declares was not worked out"
            return undecided(Finding(self._sought, found=0, obstacle=obstacle, place=place))
        globs = [glob for glob in self.name if is_named(dependency, glob)]
        if not globs:
            return None
        tests = [self._version_test(dependency)] if self.version else []
        if self.scope:
            tests.append(self._scope_test(dependency))
        missing = min((split_extras(glob)[1] - dependency.extras for glob in globs), key=len)
        if missing:
            extras = listing(sorted(missing), "and")
            tests.append(failed(Finding(name, f"is declared without {extras}", place=place)))
        outcome = all_of(tests or [passed(Finding(name, "is declared", place=place))])
        if dependency.certain:
            return outcome
        obstacle = f"{name} is named at {place}, in a place whose meaning is not known"
        return undecided(Finding(obstacle=obstacle, place=place)) if outcome.high else None

    def _version_test(self, dependency: Dependency) -> Outcome:
        name, version, place = dependency.name, dependency.version, dependency.span
        if not version or UNKNOWN in version:
            return undecided(Finding(f"the version of {name}", "is not shown", place=place))
        answers = {is_at(dependency.ecosystem, version, wanted) for wanted in self.version}
        observed = f"is declared at {version}"
        if True in answers:
            return passed(Finding(name, observed, place=place))
        if None in answers:
            observed += f", which may or may not give {listing(self.version)}"
            return undecided(Finding(name, observed, place=place))
        return failed(Finding(name, observed, place=place))

    def _scope_test(self, dependency: Dependency) -> Outcome:
        name, scopes, place = dependency.name, dependency.scopes, dependency.span
        if not scopes:
            return undecided(Finding(f"the scope of {name}", "is not known", place=place))
        finding = Finding(name, f"has the scope {scopes[-1]}", place=place)
        if set(scopes) & set(self.scope):
            return passed(finding)
        if "test" in self.scope and scopes[-1] == "dev":
            return passed(finding).but("the build file does not set tests apart")
        return failed(finding)

    def _mentions(self, workspace: Workspace) -> Iterator[Outcome]:
        """What the prose says of it."""
        words = list(map(distinctive_part, self.name))
        if not any(any(mentions(one.text, word)) for one in workspace.unparsed for word in words):
            return
        in_build_files = {
            (source.path, source.position(start)[0])
            for source in manifests(workspace).understood
            for start in source.line_starts
        }
        for mention in _phrases_with(workspace, words):
            if (mention.span.source.path, mention.span.line) in in_build_files:
                continue
            reading = stance(mention)
            named = from_coordinates(mention.span, mention.text)
            if self.prose and reading == "asserted" and named and named.version:
                yield from filter(None, [self._test(named)])
            elif reading == "denied":
                rejected = Finding("the prose", f"rejects {mention.text}")
                yield failed(rejected, [mention.cite("rejected here")])
            else:
                only_named = Finding(mention.text, "is named only in prose")
                yield undecided(only_named, [mention.cite("named here")])

    def _gaps(self, workspace: Workspace) -> Iterator[str]:
        yield from dependency_gaps(workspace, list(map(distinctive_part, self.name)), self.prose)
        for one in manifests(workspace).dependencies:
            if one.span.source.unchanged and any(is_named(one, glob) for glob in self.name):
                yield f"{one.name} was declared before the task began"

    @property
    def _sought(self) -> str:
        version = f" at {listing(self.version)}" if self.version else ""
        scope = f" with the scope {listing(self.scope)}" if self.scope else ""
        return f"a dependency on {listing(self.name)}{version}{scope}"

    def describe(self) -> str:
        return f"a build file declares {self._sought}"


def _phrases_with(workspace: Workspace, words: list[str]) -> Iterator[Excerpt]:
    for document in documents(workspace):
        text = document.text if is_prose(document.source.language) else ""
        starts = sorted(found.start() for word in words for found in mentions(text, word))
        for found in re.finditer(r"[\w.:+@/-]+", text) if starts else ():
            if bisect_left(starts, found.start()) < bisect_left(starts, found.end()):
                yield Excerpt(document, found.start(), found.start() + len(found[0].rstrip(".:")))


def _coordinates_in_prose(workspace: Workspace) -> list[Evidence]:
    """An answer that lists its dependencies in a sentence has shown what a ban applies to."""
    files = (f for f in workspace.files if is_prose(f.language) and not f.unchanged)
    found = ((file, versioned_coordinates(file.text)) for file in files)
    return [Span(file, *match.span()).cite("named here") for file, match in found if match]

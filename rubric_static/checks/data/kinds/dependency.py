import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Annotated

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.code.absence import prose, tally
from rubric_static.checks.document.documents import documents
from rubric_static.checks.options import AT_LEAST_ONE, doc, listing
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.checks.registry import kind
from rubric_static.english.stance import stance
from rubric_static.facts.dependency import UNKNOWN, Dependency, from_coordinates
from rubric_static.facts.document import Excerpt
from rubric_static.facts.source import Evidence, Span
from rubric_static.frameworks.dependencies import manifests
from rubric_static.languages.catalog import is_code, is_prose
from rubric_static.workspace import Workspace

_LEAVES_OUT = re.compile(r"^[ \t]*(?://|#|<!--)?[ \t]*(?:\.\.\.|\u2026)", re.MULTILINE)
_VERSIONED = re.compile(r"\b[a-z]\w{0,30}\.[\w.]{1,60}:[\w-]{1,60}:\d+\.\d")
_NAME = re.compile(r"[\w.:+-]+")


@kind("dependency")
class DependencyDeclared(Check, frozen=True):
    """A build file declares a dependency.

    It reads Gradle (Kotlin, Groovy, version catalogs, variables, bare lines in a fence), Maven,
    `pyproject.toml`, requirements files and `package.json`.
    """

    name: Annotated[
        tuple[str, ...], doc("A package, an artifact or `group:artifact`, where `*` is any text.")
    ]
    version: Annotated[
        tuple[str, ...],
        doc("Its version, such as `3.*`. A leading `==`, `>=`, `^` or `~` is ignored."),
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
        fails("okhttp", {"build.gradle": "// implementation 'com.squareup.okhttp3:okhttp:4.12.0'"}),
        abstains("httpx", {"answer.md": "Install httpx first."}),
    )

    def run(self, workspace: Workspace) -> Outcome:
        found = manifests(workspace)
        declared = [one for one in found.dependencies if not one.span.source.unchanged]
        outcomes = list(filter(None, map(self._test, declared)))
        mentions = [] if outcomes else list(self._mentions(workspace))
        read = [s.whole().cite("this was read") for s in found.understood if not s.unchanged]
        read = read or [item for outcome in mentions for item in outcome.evidence]
        read = read or _coordinates_in_prose(workspace)
        doubt = next(self._doubts(workspace), None)
        return tally(outcomes + mentions, AT_LEAST_ONE, self._what, doubt, read)

    def _is_named(self, name: str) -> bool:
        spellings = {_folded(name), _folded(name.rpartition(":")[2])}
        # `-jvm` names the JVM variant of the same module.
        spellings |= {spelling.removesuffix("-jvm") for spelling in spellings}
        return any(fnmatchcase(one, _folded(glob)) for one in spellings for glob in self.name)

    def _test(self, dependency: Dependency) -> Outcome | None:
        name, version = dependency.name, dependency.version or ""
        evidence = [dependency.span.cite(dependency.span.excerpt(80))]
        if UNKNOWN in name:
            return undecided(f"the dependency at {dependency.span} was not worked out", evidence)
        if not self._is_named(name):
            return None
        if not self.version:
            return passed(f"{name} is declared", evidence)
        if not version or UNKNOWN in version:
            return undecided(f"the version of {name} is not shown", evidence)
        lowest = version.lstrip("=^~> ")
        if any(fnmatchcase(one, glob) for one in (version, lowest) for glob in self.version):
            return passed(f"{name} {version} is declared", evidence)
        is_range = any(sign in version for sign in "<>*+")
        return (undecided if is_range else failed)(f"{name} is at {version}", evidence)

    @property
    def _words(self) -> list[str]:
        return [
            max(glob.rpartition(":")[2].split("*"), key=len) or glob.partition("*")[0]
            for glob in self.name
        ]

    def _mentions(self, workspace: Workspace) -> Iterator[Outcome]:
        """What the prose says of it."""
        if not any(word in text for _, text in prose(workspace) for word in self._words):
            return
        in_build_files = {
            (source.path, source.first_line + row)
            for source in manifests(workspace).understood
            for row in range(len(source.margins))
        }
        for mention in _phrases_with(workspace, self._words):
            if (mention.span.source.path, mention.span.line) in in_build_files:
                continue
            reading = stance(mention)
            named = from_coordinates(mention.span, mention.text)
            if self.prose and reading == "asserted" and named and named.version:
                yield from filter(None, [self._test(named)])
            elif reading == "denied":
                yield failed(f"the prose rejects {mention.text}", [mention.cite("rejected here")])
            else:
                reason = f"{mention.text} is named only in prose"
                yield undecided(reason, [mention.cite("named here")])

    def _doubts(self, workspace: Workspace) -> Iterator[str]:
        understood = manifests(workspace).understood
        yield from map(str, (*workspace.submission.refused, *workspace.unread("kotlin")))
        for module in workspace.modules("kotlin"):
            if module.source in understood and (module.damage or module.elisions):
                yield f"part of {module.source.label} is left out or was not understood"
        for source in workspace.sources:
            if source in understood:
                if source.incomplete or _LEAVES_OUT.search(source.text):
                    yield f"{source.label} leaves something out"
            elif source.language == "kotlin":
                if self.prose and not source.unchanged and self._has_coordinates(source.text):
                    yield f"{source.label} names it in a comment or a string"
            elif source.language != "markdown" and not source.unchanged:
                declares = any(sign in source.text for sign in ("setup(", "# /// script"))
                is_program = (
                    is_code(source.language)
                    and source.language not in ("bash", "groovy")
                    and not declares
                )
                if not is_program and any(word in source.text for word in self._words):
                    yield f"{source.label} names it, and is not a build file that is understood"
        for one in manifests(workspace).dependencies:
            if one.span.source.unchanged and self._is_named(one.name):
                yield f"{one.name} was declared before the task began"

    def _has_coordinates(self, text: str) -> bool:
        return any(word in text for word in self._words) and bool(_VERSIONED.search(text))

    @property
    def _what(self) -> str:
        version = f" at {listing(self.version)}" if self.version else ""
        return f"dependency on {listing(self.name)}{version}"

    def describe(self) -> str:
        return f"a build file declares a {self._what}"


def _phrases_with(workspace: Workspace, words: list[str]) -> Iterator[Excerpt]:
    for document in documents(workspace):
        for found in _NAME.finditer(document.text) if is_prose(document.source.language) else ():
            if any(word in found[0] for word in words):
                yield Excerpt(document, found.start(), found.start() + len(found[0].rstrip(".:")))


def _coordinates_in_prose(workspace: Workspace) -> list[Evidence]:
    """An answer that lists its dependencies in a sentence has shown what a ban applies to."""
    files = (f for f in workspace.files if is_prose(f.language) and not f.unchanged)
    found = ((file, _VERSIONED.search(file.text)) for file in files)
    return [Span(file, *match.span()).cite("named here") for file, match in found if match]


def _folded(name: str) -> str:
    return name.casefold().replace("_", "-")

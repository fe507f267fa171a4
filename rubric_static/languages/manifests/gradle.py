"""What Gradle's Kotlin and Groovy scripts share: coordinates, configurations and blocks."""

import re
from collections.abc import Mapping, Sequence
from typing import Literal

from rubric_static.facts.dependency import UNKNOWN, Dependency, DependencyScope
from rubric_static.facts.source import Span

COORDINATES = r"[A-Za-z][\w.-]{0,200}:[A-Za-z][\w.\0-]{0,200}(?::[^\s/]{0,200})?"
NOT_A_LIBRARY = frozenset(
    {"project", "projects", "files", "fileTree", "gradleApi", "gradleTestKit", "localGroovy"}
)
WRAPPERS = frozenset({"platform", "enforcedPlatform", "testFixtures"})
_SCOPES: dict[str, tuple[DependencyScope, ...]] = {
    r"(?:\w*[a-z]Test|test)(?:[A-Z]\w*)?": ("dev", "test"),
    r"developmentOnly|debug[A-Z]\w*": ("dev",),
    r"classpath|kapt|ksp|annotationProcessor|compileOnly(?:Api)?|\w+Plugins": ("build",),
    r"implementation|api|compile|runtime(?:Only)?": ("runtime",),
    r"(?:\w+Main|release)(?:Implementation|Api|RuntimeOnly)": ("runtime",),
}
_USUAL_CONFIGURATION = (
    r"implementation|api|compile|compileOnly|runtimeOnly|kapt|ksp|annotationProcessor|classpath"
    r"|developmentOnly|[a-z]\w{0,40}(?:Implementation|Api|CompileOnly|RuntimeOnly)"
)
_CONSTRAINING = frozenset(
    {"constraints", "resolutionStrategy", "components", "modules", "exclude", "force"}
)
_CONTROL_FLOW = frozenset(
    {"also", "apply", "each", "else", "for", "forEach", "if", "let", "onEach", "run", "with"}
)


def meaning_of(name: str, blocks: Sequence[str]) -> Literal["declares", "constrains"] | None:
    """What a call does, given the blocks around it and its receivers, outermost first.

    Plugins add configurations freely, so in `dependencies` any name is one. Only a line that is
    shown without its block has to be known by its name.
    """
    around = [block for block in blocks if block not in _CONTROL_FLOW]
    is_managed = "dependencyManagement" in around and "dependencies" in around
    if is_managed or not _CONSTRAINING.isdisjoint([*around, name]):
        return "constrains"
    if name in _CONTROL_FLOW or name in ("println", "print"):
        return None
    if around[-1:] == ["dependencies"] or re.fullmatch(_USUAL_CONFIGURATION, name):
        return "declares"
    return None


def scopes_of(configuration: str, blocks: Sequence[str]) -> tuple[DependencyScope, ...]:
    # In a multiplatform build, the source set around `dependencies` says what it is for.
    if any(block.endswith("Test") or block == "test" for block in blocks):
        return ("dev", "test")
    if not {"getting", "creating", "named", "getByName", "suites"}.isdisjoint(blocks):
        return ()
    return next((s for name, s in _SCOPES.items() if re.fullmatch(name, configuration)), ())


def rich_version(parts: Mapping[str, str]) -> str | None:
    """The version that `strictly`, `require` and `prefer` ask for together."""
    bound = parts.get("strictly") or parts.get("require")
    is_range = bound is not None and bool(re.search(r"[,+]", bound))
    return (parts.get("prefer") or bound) if is_range or bound is None else bound


def from_coordinates(
    span: Span, text: str, scopes: tuple[DependencyScope, ...] = (), version: str | None = None
) -> Dependency | None:
    """Reads `group:artifact:version:classifier@extension`. A `version` given apart overrules."""
    group, artifact, written, *_ = (*text.strip().partition("@")[0].split(":"), "", "")
    if not artifact and UNKNOWN not in group:
        return None
    strictly, _, prefer = written.partition("!!")
    version = version or rich_version({"strictly": strictly, "prefer": prefer})
    name = f"{group}:{artifact}" if artifact else group
    return Dependency(span, "gradle", name, version or None, scopes)


def possible_dependency(span: Span, text: str) -> Dependency | None:
    """Coordinates in a place that is not understood, where some plugin may take them."""
    found = from_coordinates(span, text) if re.fullmatch(COORDINATES, text) else None
    return found and Dependency(span, "gradle", found.name, found.version, certain=False)

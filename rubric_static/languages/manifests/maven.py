"""A `pom.xml`, or a fragment of one. Read by pattern, since fragments are not well-formed XML."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct, field

from rubric_static.facts.dependency import UNKNOWN, Dependency, DependencyScope
from rubric_static.facts.source import Source, Span

_TAG = r"(?s)<!--.*?(?:-->|\Z)|<(/?)([\w.-]++)[^<>]*?(/?)>([^<]*)"
_ARTIFACTS = ("dependency", "plugin", "parent", "path", "extension")
_SCOPES: dict[str, tuple[DependencyScope, ...]] = {
    "compile": ("runtime",),
    "runtime": ("runtime",),
    "test": ("dev", "test"),
    "provided": ("build",),
}
_DEEPEST = 50


class _Element(Struct):
    span: Span
    path: tuple[str, ...]
    """Its tag, after those of the elements around it."""
    children: dict[str, str] = field(default_factory=dict)


def dependencies(sources: Sequence[Source]) -> Iterator[Dependency]:
    """A module inherits from its parent, so the files of a build are read together."""
    poms = [_elements(source) for source in sources]
    shared = _settings([element for pom in poms for element in pom])
    for pom in poms:
        settings = shared | _settings(pom)
        found = (_dependency(one, settings) for one in pom if one.path[-1] in _ARTIFACTS)
        yield from filter(None, found)


def _elements(source: Source) -> list[_Element]:
    found: list[_Element] = []
    around = [_Element(source.whole(), ())]
    for tag in re.finditer(_TAG, source.text):
        closes, name, is_empty, text = tag.groups()
        if closes and name in around[-1].path:
            while around.pop().path[-1] != name:
                pass
        elif name and not closes and not is_empty and len(around) < _DEEPEST:
            around[-1].children[name] = text.strip()
            span = Span(source, tag.start(), tag.end())
            around.append(_Element(span, (*around[-1].path, name)))
            found.append(around[-1])
    return found


def _settings(elements: Sequence[_Element]) -> dict[str, str]:
    """Properties by name, and managed versions by `group:artifact`."""
    found: dict[str, str] = {}
    # A profile without an activation applies only when the command line asks for it.
    may_activate = any(element.path[-1] == "activation" for element in elements)
    for element in elements:
        given = element.children
        if element.path[-1] == "dependency" and "dependencyManagement" in element.path:
            key = f"{given.get('groupId')}:{given.get('artifactId')}"
            given = {key: given.get("version", UNKNOWN)}
        elif element.path[-1] != "properties":
            continue
        if may_activate or "profile" not in element.path:
            for name, value in given.items():
                found[name] = value if found.get(name, value) == value else UNKNOWN
    return found


def _dependency(element: _Element, settings: dict[str, str]) -> Dependency | None:
    given = {tag: _expanded(text, settings) for tag, text in element.children.items()}
    is_dependency = element.path[-1] == "dependency"
    is_managed = "dependencyManagement" in element.path and given.get("scope") != "import"
    if is_managed or not (is_dependency or "artifactId" in given):
        return None
    group = given.get("groupId", UNKNOWN if is_dependency else "org.apache.maven.plugins")
    name = f"{group}:{given.get('artifactId', UNKNOWN)}"
    scopes = _SCOPES.get(given.get("scope", "compile"), ())
    if "plugin" in element.path:
        scopes = ("build",)
    elif given.get("optional") == "true":
        scopes = ("optional",)
    version = given.get("version") or _expanded(settings.get(name, ""), settings)
    return Dependency(element.span, "maven", name, version or None, scopes, certain=is_dependency)


def _expanded(text: str, settings: dict[str, str]) -> str:
    for _ in range(5):
        if "${" not in text or len(text) > 500:
            break
        text = re.sub(r"\$\{([\w.-]+)\}", lambda name: settings.get(name[1], UNKNOWN), text)
    return UNKNOWN if "${" in text else text

"""Gradle's Groovy scripts, and dependency lines shown alone in a fence."""

import re
from collections.abc import Iterator, Mapping

from rubric_static.facts.dependency import UNKNOWN, Dependency, from_coordinates
from rubric_static.facts.source import Source, Span
from rubric_static.languages.manifests.version_catalog import Catalog

CONFIGURATION = re.compile(
    r"(?:implementation|api|compile|compileOnly|runtimeOnly|kapt|ksp|annotationProcessor"
    r"|[a-z][A-Za-z]{0,40}(?:Implementation|Api|CompileOnly|RuntimeOnly))"
)
_STRING_OR_COMMENT = re.compile(r"""('[^'\n]*'|"[^"\n]*")|//.*|/\*(?s:.*?)(?:\*/|\Z)""")
_DECLARATION = re.compile(
    rf"(?:^|[{{;])[ \t]*({CONFIGURATION.pattern})\b[ \t]*(\(\s*)?"
    r"((?:[^\n{;]|(?<=\$)\{|(?<=,)\n)*)",
    re.MULTILINE,
)
_STRING = re.compile(r"""'([^'\n]*)'|"([^"\n]*)\"""")
_NAMED = re.compile(r"""\b(group|name|version)\s*[:=]\s*('[^'\n]*'|"[^"\n]*"|[\w.]+)""")
_ASSIGNMENT = re.compile(r"""\b(\w+)['"]?[ \t]*[=:,][ \t]*['"]([^'"$\n]*)['"]""")
_VARIABLE = re.compile(r"\$\{([^}\n]{1,100})\}|\$([\w.]+)")
_PROPERTY = re.compile(r"^[ \t]*([\w.-]+)[ \t]*[=:][ \t]*(\S+)", re.MULTILINE)
_BARE = re.compile(r"^[ \t]*(?:[-*] )?(\w+(?:\.[\w-]+)+:[\w.-]+:\d[\w.+-]*)(?=\s|$)", re.MULTILINE)


def properties(source: Source) -> dict[str, str]:
    return dict(_PROPERTY.findall(source.text))


def without_comments(text: str) -> str:
    return _STRING_OR_COMMENT.sub(lambda found: found[1] or " " * len(found[0]), text)


def dependencies(
    source: Source, known: Mapping[str, str], catalog: Catalog
) -> Iterator[Dependency]:
    text = without_comments(source.text)
    variables: dict[str, str] = {**known, **dict(_ASSIGNMENT.findall(text))}

    def variable(reference: str) -> str:
        name = reference.strip("'\") ]").replace("'", ".").replace('"', ".").rpartition(".")[2]
        return variables.get(reference) or variables.get(name, UNKNOWN)

    def value(written: str) -> str:
        if not written.startswith(("'", '"')):
            return variable(written)
        return _VARIABLE.sub(lambda found: variable(found[1] or found[2]), written[1:-1])

    for line in _DECLARATION.finditer(text):
        span, rest = Span(source, line.start(1), line.end()), line[3]
        named = {key: value(written) for key, written in _NAMED.findall(rest)}
        if "name" in named:
            found = [f"{named.get('group')}:{named['name']}:{named.get('version', '')}"]
        elif strings := [string[0] for string in _STRING.finditer(rest)]:
            joined = UNKNOWN if "+" in _STRING.sub("", rest) else ""
            found = [] if rest.startswith("project") else [value(s) + joined for s in strings]
        elif reference := re.match(r"[\w.]+", rest):
            found = catalog.coordinates(reference[0]) or [variable(reference[0])]
        else:
            continue
        yield from filter(None, (from_coordinates(span, one) for one in found))
    for bare in _BARE.finditer(text) if source.fenced else ():
        yield from filter(None, [from_coordinates(Span(source, *bare.span(1)), bare[1])])

"""A `pom.xml`, or a fragment of one. Read by pattern, since fragments are not well-formed XML."""

import re
from collections.abc import Iterator

from rubric_static.facts.dependency import UNKNOWN, Dependency
from rubric_static.facts.source import Source, Span

_NOT_DECLARED = re.compile(
    r"<!--.*?(?:-->|\Z)|<(dependencyManagement|exclusions|plugins)>.*?(?:</\1>|\Z)", re.DOTALL
)
_DEPENDENCY = re.compile(r"<dependency>.*?(?:</dependency>|\Z)", re.DOTALL)
_ELEMENT = re.compile(r"<([\w.-]+)>([^<]*)</\1>")
_PROPERTY = re.compile(r"\$\{([\w.-]+)\}")


def dependencies(source: Source) -> Iterator[Dependency]:
    text = _NOT_DECLARED.sub(lambda found: " " * len(found[0]), source.text)
    properties = dict(_ELEMENT.findall(text))
    for block in _DEPENDENCY.finditer(text):
        given = {
            tag: _PROPERTY.sub(lambda name: properties.get(name[1], UNKNOWN), content).strip()
            for tag, content in _ELEMENT.findall(block[0])
        }
        name = f"{given.get('groupId', UNKNOWN)}:{given.get('artifactId', UNKNOWN)}"
        yield Dependency(Span(source, *block.span()), name, given.get("version"))

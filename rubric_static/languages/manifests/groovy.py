"""Gradle's Groovy scripts, and dependency lines shown alone in a fence."""

import re
from collections.abc import Iterator, Mapping

from msgspec import Struct, field

from rubric_static.facts.dependency import UNKNOWN, Dependency
from rubric_static.facts.source import Source, Span
from rubric_static.languages.manifests import gradle
from rubric_static.languages.manifests.version_catalog import Catalogs

_STRING = r"""'[^'\n]*'|"(?:\$\{[^}\n]{0,100}\}|[^"\n])*+\""""
_COMMENT = r"//.*|/\*(?s:.*?)(?:\*/|\Z)"
_VALUE = rf"{_STRING}|[\w.]+"
_BARE_COORDINATES = r"(?m)^[ \t]*(?:[-*] )?(\w+(?:\.[\w-]+)+:[\w.-]+:\d[\w.+-]*)(?=\s|$)"
_DEEPEST = 50


class _Statement(Struct):
    span: Span
    text: str
    """Without its comments and its closure."""
    blocks: tuple[str, ...]
    closure: list["_Statement"] = field(default_factory=list)


def properties(source: Source) -> dict[str, str]:
    return dict(re.findall(r"(?m)^[ \t]*([\w.-]+)[ \t]*[=:][ \t]*(\S+)", source.text))


class GroovyScript:
    def __init__(self, source: Source) -> None:
        self.source = source
        self._statements = list(_statements(source))
        self.assigned: dict[str, str] = {}
        """Each variable's value as written. A map's entries are under `map.key`."""
        for statement in self._statements:
            for name, value in _assignments(statement.text):
                self.assigned[name] = value if self.assigned.get(name, value) == value else "?"

    def dependencies(self, inherited: Mapping[str, str], catalogs: Catalogs) -> list[Dependency]:
        reader = _DeclarationReader({**inherited, **self.assigned}, catalogs)
        found = [one for statement in self._statements for one in reader.dependencies(statement)]
        for bare in re.finditer(_BARE_COORDINATES, self.source.text) if self.source.fenced else ():
            found.append(gradle.from_coordinates(Span(self.source, *bare.span(1)), bare[1]))
        return [one for one in found if one]


def _statements(source: Source) -> Iterator[_Statement]:
    text = re.sub(rf"({_STRING})|{_COMMENT}", lambda m: m[1] or " " * len(m[0]), source.text)
    start = brackets = 0
    around: list[tuple[_Statement, int]] = []
    for token in re.finditer(rf"{_STRING}|[,+]\s*+|[(\[\]){{}};\n]|\Z", text):
        if token[0] in ("(", "[", ")", "]"):
            brackets = brackets + 1 if token[0] in "([" else max(0, brackets - 1)
        elif token[0] in ("{", "}", "") or (token[0] in (";", "\n") and not brackets):
            written = text[start : token.start()].lstrip()
            span = Span(source, token.start() - len(written), token.start())
            blocks = (block for outer, _ in around[-_DEEPEST:] for block in _head(outer.text)[0])
            statement = _Statement(span, written.rstrip(), tuple(blocks))
            if statement.text:
                for outer, _ in around[-2:]:
                    outer.closure.append(statement)
                yield statement
            if token[0] == "{":
                around.append((statement, brackets))
                brackets = 0
            elif token[0] == "}" and around:
                brackets = around.pop()[1]
            start = token.end()


def _head(text: str) -> tuple[list[str], str]:
    """The dotted name that a statement calls, and its arguments."""
    called = re.match(r"""['"]?([\w.]*)['"]?\s*\(?\s*""", text)
    assert called is not None
    return called[1].split("."), text[called.end() :]


def _assignments(text: str) -> Iterator[tuple[str, str]]:
    plain = re.match(r"(?s)(?:\w+\s+){0,2}([\w.]+)\s*=(?!=)\s*(.*)", text)
    found = plain or re.match(r"""(?s)(?:ext\.)?set\(\s*['"]([\w.]+)['"]\s*,\s*(.*)\)$""", text)
    if found is None:
        return
    path = [_variable_name(found[1])]
    yield path[0], found[2]
    key = ""
    entry = rf"""(?:['"]([\w.-]+)['"]|\b(\w+))\s*:\s*({_VALUE})?|{_STRING}|[\[\]]"""
    for token in re.finditer(entry, found[2][1:]) if found[2].startswith("[") else ():
        key = token[1] or token[2] or key
        if token[3]:
            yield ".".join([*path[:_DEEPEST], key]), token[3]
        elif token[0] == "[":
            path.append(key)
        elif token[0] == "]" and len(path) > 1:
            path.pop()


def _variable_name(reference: str) -> str:
    name = re.sub(r"""(?:\b(?:findP|p)roperty\(|\[)['"]([\w.-]+)['"][)\]]""", r".\1", reference)
    return re.sub(r"^(?:(?:rootProject|project|ext|extra)?\.)+", "", name.strip())


class _DeclarationReader:
    def __init__(self, variables: Mapping[str, str], catalogs: Catalogs) -> None:
        self._variables = variables
        self._catalogs = catalogs

    def dependencies(self, statement: _Statement) -> list[Dependency | None]:
        span, text = statement.span, statement.text
        (*receivers, name), arguments = _head(text)
        blocks = [*statement.blocks, *receivers]
        meaning = gradle.meaning_of(name, blocks)
        if meaning == "constrains":
            return []
        if meaning is None or next(_assignments(text), None) or text.endswith("->"):
            strings = re.findall(_STRING, text)
            return [gradle.possible_dependency(span, self._text(one)) for one in strings]
        if not re.search(r"\w", text):
            return []
        if name == "add":
            configuration, _, arguments = arguments.partition(",")
            name = self._text(configuration)
        scopes = gradle.scopes_of(name, blocks)
        calls = (_head(inner.text) for inner in statement.closure)
        version = gradle.rich_version(
            {called[-1]: self._text(given.rstrip(") ")) for called, given in calls}
        )
        return [
            gradle.from_coordinates(span, one, scopes, version)
            for one in self._coordinates(arguments.strip())
        ]

    def _coordinates(self, arguments: str) -> list[str]:
        written = re.findall(rf"\b(group|name|version)\s*[:=]\s*({_VALUE})", arguments)
        named = {key: self._text(value) for key, value in written}
        if "name" in named:
            return [f"{named.get('group', UNKNOWN)}:{named['name']}:{named.get('version', '')}"]
        arguments = re.sub(rf"\b(?:{'|'.join(gradle.WRAPPERS)})\s*\(", "", arguments)
        found = []
        for argument in re.findall(rf"(?:{_STRING}|\([^()]*\)|[^,()])+", arguments) or [""]:
            if _head(argument.strip())[0][0] not in gradle.NOT_A_LIBRARY:
                found += self._catalogs.coordinates(argument.strip()) or [self._text(argument)]
        return found

    def _text(self, expression: str, depth: int = 4) -> str:
        """The value of strings and variables joined by `+`."""
        if not depth or len(expression) > 300:
            return UNKNOWN
        terms = re.findall(rf"(?:{_STRING}|[^+])+", expression) or [""]
        text = "".join(self._term(term.strip(), depth - 1) for term in terms[:8])
        return text if len(terms) <= 8 else UNKNOWN

    def _term(self, term: str, depth: int) -> str:
        if re.fullmatch(_STRING, term):
            variable = r"\$\{([^}\n]{1,100})\}|\$(\w+(?:\.\w+)*)"
            return re.sub(variable, lambda m: self._term(m[1] or m[2], depth), term[1:-1], count=8)
        name = _variable_name(term.removesuffix(".get()"))
        if name in self._variables:
            return self._text(self._variables[name], depth)
        return self._catalogs.version(name) or UNKNOWN

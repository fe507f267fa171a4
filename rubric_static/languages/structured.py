"""JSON, JSONC, YAML, TOML and Markdown front matter, as plain values that keep their places."""

import json
import re
from collections.abc import Iterator
from typing import Any

import yaml
from msgspec import Struct

from rubric_static.facts.code import Scalar
from rubric_static.facts.source import Source, Span
from rubric_static.languages import yaml_nodes
from rubric_static.languages.guarded import guard_brackets, guarded_tree
from rubric_static.languages.parsing import Unparsable

DATA_LANGUAGES = ("json", "toml", "yaml")

_STRING = r'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"?'
_JSON_COMMENT = re.compile(rf"({_STRING})|//.*|/\*(?s:.*?)(?:\*/|\Z)")
_TRAILING_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[\]}}])")
_JSON_TOKEN = re.compile(rf'{_STRING}|[\[\]{{}}]|[^\s\[\]{{}}:,"]+')
_NOT_SPACE = re.compile(r"\S")
_FRONT_MATTER = re.compile(r"\s*+---[ \t\r]*+(\n(?s:.*?))^(?:---|\.\.\.)[ \t\r]*+$", re.MULTILINE)
_DOTTED_KEY = re.compile(r"""(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.?[ \t]*+)++""")

_Path = tuple[str | int, ...]


class DataValue(Struct, frozen=True, eq=False):
    span: Span
    """Starts at the key, for a value that has one."""
    content: "Scalar | list[DataValue] | dict[str, DataValue]"
    text: str = ""
    """A scalar as it is written, without quotes or escapes: `3.10` stays `3.10`."""

    def members(self) -> "dict[str, DataValue]":
        """What it holds, by key or by position."""
        if isinstance(self.content, list):
            return {str(number): item for number, item in enumerate(self.content)}
        return self.content if isinstance(self.content, dict) else {}

    def plain(self) -> Any:
        if isinstance(self.content, dict):
            return {key: value.plain() for key, value in self.content.items()}
        if isinstance(self.content, list):
            return [item.plain() for item in self.content]
        return self.content


class Malformed(Unparsable):
    """The text breaks its format's rules, unlike one that is only past a limit."""


def documents(source: Source, nesting: int) -> list[DataValue]:
    """The top value of each document in a data file, or a Markdown text's front matter.

    Raises `parsing.Unparsable`, or its subclass `Malformed`.
    """
    if source.language == "json":
        return _json(source, nesting)
    if source.language == "toml":
        return [_toml(source, nesting)]
    span = source.whole() if source.language == "yaml" else front_matter(source)
    return _yaml(span, nesting) if span else []


def front_matter(source: Source) -> Span | None:
    """The text between the `---` lines that open a Markdown text."""
    found = _FRONT_MATTER.match(source.text) if source.language == "markdown" else None
    return Span(source, *found.span(1)) if found else None


def _too_deep(nesting: int) -> Unparsable:
    return Unparsable(f"it nests more than {nesting} deep (limit: nesting)")


def _yaml(span: Span, nesting: int) -> list[DataValue]:
    def convert(node: yaml.Node, first: yaml.Node) -> DataValue:
        start, end = span.start + first.start_mark.index, span.start + node.end_mark.index
        place = Span(span.source, start, max(start, end))
        if isinstance(node, yaml.MappingNode):
            pairs = [pair for pair in yaml_nodes.entries(node) if isinstance(pair[0].value, str)]
            return DataValue(place, {key.value: convert(value, key) for key, value in pairs})
        if isinstance(node, yaml.ScalarNode):
            return DataValue(place, yaml_nodes.scalar(node), node.value)
        return DataValue(place, [convert(item, item) for item in node.value])

    try:
        return [convert(root, root) for root in yaml_nodes.compose(span.text, nesting)]
    except yaml_nodes.BadYaml as error:
        if "nesting" in error.cause:
            raise _too_deep(nesting) from error
        if error.__cause__ is None:
            raise Unparsable(error.cause) from error
        line = span.line + error.line - 1
        raise Malformed(f"line {line} is not valid YAML ({error.cause})") from error


def _json(source: Source, nesting: int) -> list[DataValue]:
    """Several values in a row, as in JSON Lines, are several documents."""
    text = source.text
    for extension in (_JSON_COMMENT, _TRAILING_COMMA):
        text = extension.sub(lambda found: found[1] or " " * len(found[0]), text)
    found, position = [], 0
    while start := _NOT_SPACE.search(text, position):
        try:
            position = json.JSONDecoder().raw_decode(text, start.start())[1]
        except json.JSONDecodeError as error:
            line = source.position(error.pos)[0]
            raise Malformed(f"line {line} is not valid JSON ({error.msg})") from error
        except RecursionError as error:
            raise _too_deep(nesting) from error
        except ValueError as error:
            raise Unparsable("it holds a number too long to read") from error
        found.append(_placed(source, _JSON_TOKEN.finditer(text, start.start(), position), nesting))
    return found


def _placed(source: Source, tokens: Iterator[re.Match[str]], nesting: int) -> DataValue:
    """The value that the tokens of valid JSON spell. The standard decoder keeps no positions."""

    def convert(token: re.Match[str], start: int, depth: int) -> DataValue:
        if token[0] not in ("[", "{"):
            scalar = json.loads(token[0])
            written = scalar if isinstance(scalar, str) else token[0]
            return DataValue(Span(source, start, token.end()), scalar, written)
        if depth >= nesting:
            raise _too_deep(nesting)
        items, members = [], {}
        while (inner := next(tokens))[0] not in ("]", "}"):
            if token[0] == "[":
                items.append(convert(inner, inner.start(), depth + 1))
            else:
                members[json.loads(inner[0])] = convert(next(tokens), inner.start(), depth + 1)
        return DataValue(Span(source, start, inner.end()), items if token[0] == "[" else members)

    first = next(tokens)
    return convert(first, first.start(), 0)


def _toml(source: Source, nesting: int) -> DataValue:
    import tomllib

    guard_brackets(source.text, nesting)
    # tomllib takes time and memory by the square of a key's parts.
    if any(key[0].count(".") > nesting for key in _DOTTED_KEY.finditer(source.text)):
        raise _too_deep(nesting)
    try:
        data = tomllib.loads(source.text)
    except (ValueError, RecursionError) as error:
        raise Malformed(f"it is not valid TOML ({error})") from error
    places = _toml_places(source, nesting)

    def convert(item: Any, path: _Path, around: Span) -> DataValue:
        span = places.get(path, around)
        if isinstance(item, dict):
            return DataValue(span, {key: convert(item[key], (*path, key), span) for key in item})
        if isinstance(item, list):
            return DataValue(span, [convert(x, (*path, n), span) for n, x in enumerate(item)])
        text = str(item).lower() if isinstance(item, bool) else str(item)
        return DataValue(span, item if isinstance(item, int | float) else text, text)

    return convert(data, (), source.whole())


def _toml_places(source: Source, nesting: int) -> dict[_Path, Span]:
    """Where each table, key and array item is first written. tomllib keeps no positions."""
    places: dict[_Path, Span] = {}
    last_index: dict[_Path, int] = {}
    pending: list[tuple[Any, _Path]] = [(guarded_tree(source, nesting).root_node, ())]
    while pending:
        node, path = pending.pop()
        span = Span(source, node.start_byte, node.end_byte)
        inner = [child for child in node.named_children if child.type != "comment"]
        places.setdefault(path, span)
        if node.type in ("pair", "table", "table_array_element") and inner:
            written = source.text[inner[0].start_byte : inner.pop(0).end_byte]
            for part in re.findall(r"""[\w-]+|"[^"]*"|'[^']*'""", written):
                path += (last_index[path],) if path in last_index else ()
                path += (part.strip("\"'"),)
                places.setdefault(path, span)
            if node.type == "table_array_element":
                last_index[path] = last_index.get(path, -1) + 1
                path += (last_index[path],)
                places[path] = span
        paths = [(*path, n) if node.type == "array" else path for n in range(len(inner))]
        pending += reversed(list(zip(inner, paths, strict=True)))
    return places

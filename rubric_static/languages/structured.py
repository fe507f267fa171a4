"""JSON, JSONC, YAML, TOML and Markdown front matter, as plain values that keep their places."""

import json
import re
from collections.abc import Iterator
from typing import Any

import yaml
from msgspec import Struct
from msgspec.structs import replace

from rubric_static import lazy_re
from rubric_static.answers.catalog import is_prose
from rubric_static.facts.code import Scalar
from rubric_static.facts.source import Source, Span
from rubric_static.languages import yaml_nodes
from rubric_static.languages.front_matter import front_matter
from rubric_static.languages.guarded import guard_brackets, guarded_tree
from rubric_static.languages.parsing import Unparsable

DATA_LANGUAGES = ("json", "toml", "yaml")
FRONT_MATTER_LANGUAGE = "markdown"
UNREAD_DATA_LANGUAGES = ("hcl", "ini", "jsonnet", "properties", "xml")

_STRING = r'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"?'
_JSON_COMMENT = lazy_re.compile(rf"({_STRING})|//.*|/\*(?s:.*?)(?:\*/|\Z)")
_TRAILING_COMMA = lazy_re.compile(rf"({_STRING})|,(?=\s*+[\]}}])")
_JSON_TOKEN = lazy_re.compile(rf'{_STRING}|[\[\]{{}}]|[^\s\[\]{{}}:,"]+')
_NOT_SPACE = lazy_re.compile(r"\S")
_DOTTED_KEY = lazy_re.compile(r"""(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.?[ \t]*+)++""")

_Path = tuple[str | int, ...]


class DataValue(Struct, frozen=True, eq=False):
    span: Span
    """Starts at the key, for a value that has one."""
    content: "Scalar | list[DataValue] | dict[str, DataValue]"
    text: str = ""
    """A scalar as it is written, without quotes or escapes: `3.10` stays `3.10`."""
    truth: bool | None = None
    """For `true` and `false`, and YAML's `yes` or `off` as most of its readers take them."""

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
    found = data_in(source)
    if found is None:
        return []
    language, span = found
    if language == "json":
        return _json(span, nesting)
    return [_toml(span, nesting)] if language == "toml" else _yaml(span, nesting)


def data_in(source: Source) -> tuple[str, Span] | None:
    """The language and the place of a source's data."""
    if source.language in DATA_LANGUAGES:
        return source.language, source.whole()
    return front_matter(source) if is_prose(source.language) else None


def has_json_comment(text: str) -> bool:
    return any(not found[1] for found in _JSON_COMMENT.finditer(text))


def json_error(span: Span, error: json.JSONDecodeError) -> str:
    return f"line {span.source.position(span.start + error.pos)[0]} is not valid JSON ({error.msg})"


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
            is_boolean = node.tag.endswith(":bool")
            truth = node.value.casefold() in ("true", "yes", "on") if is_boolean else None
            return DataValue(place, yaml_nodes.scalar(node), node.value, truth)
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


def _json(span: Span, nesting: int) -> list[DataValue]:
    """Several values in a row, as in JSON Lines, are several documents."""
    text = span.text
    for extension in (_JSON_COMMENT, _TRAILING_COMMA):
        text = extension.sub(lambda found: found[1] or " " * len(found[0]), text)
    found, position = [], 0
    while start := _NOT_SPACE.search(text, position):
        try:
            position = json.JSONDecoder().raw_decode(text, start.start())[1]
        except json.JSONDecodeError as error:
            raise Malformed(json_error(span, error)) from error
        except RecursionError as error:
            raise _too_deep(nesting) from error
        except ValueError as error:
            raise Unparsable("it holds a number too long to read") from error
        found.append(_placed(span, _JSON_TOKEN.finditer(text, start.start(), position), nesting))
    return found


def _placed(span: Span, tokens: Iterator[re.Match[str]], nesting: int) -> DataValue:
    """The value that the tokens of valid JSON spell. The standard decoder keeps no positions."""

    def convert(token: re.Match[str], start: int, depth: int) -> DataValue:
        if token[0] not in ("[", "{"):
            scalar = json.loads(token[0])
            written = scalar if isinstance(scalar, str) else token[0]
            truth = scalar if isinstance(scalar, bool) else None
            return DataValue(_part(span, start, token.end()), scalar, written, truth)
        if depth >= nesting:
            raise _too_deep(nesting)
        items, members = [], {}
        while (inner := next(tokens))[0] not in ("]", "}"):
            if token[0] == "[":
                items.append(convert(inner, inner.start(), depth + 1))
            else:
                members[json.loads(inner[0])] = convert(next(tokens), inner.start(), depth + 1)
        return DataValue(_part(span, start, inner.end()), items if token[0] == "[" else members)

    first = next(tokens)
    return convert(first, first.start(), 0)


def _part(span: Span, start: int, end: int) -> Span:
    return Span(span.source, span.start + start, span.start + end)


def _toml(whole: Span, nesting: int) -> DataValue:
    import tomllib

    source = replace(whole.source, text=whole.text, language="toml")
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
        span = _part(whole, places[path].start, places[path].end) if path in places else around
        if isinstance(item, dict):
            return DataValue(span, {key: convert(item[key], (*path, key), span) for key in item})
        if isinstance(item, list):
            return DataValue(span, [convert(x, (*path, n), span) for n, x in enumerate(item)])
        text = str(item).lower() if isinstance(item, bool) else str(item)
        truth = item if isinstance(item, bool) else None
        return DataValue(span, item if isinstance(item, int | float) else text, text, truth)

    return convert(data, (), whole)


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

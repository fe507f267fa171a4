"""Writes YAML, and changes single entries of a file while the rest stays as it was typed."""

import re
import textwrap
from collections.abc import Mapping
from typing import Any

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from rubric_static.report.wording import printable
from rubric_static.rubric.typed_values import VARIABLE

_WIDTH = 100
_TEXT = "tag:yaml.org,2002:str"
_AFTER_LINE_BREAK = re.compile("(?<=[\n\x85\u2028\u2029])")


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        # An anchor would tie one entry to another, and each must be editable alone.
        return True

    def represent_data(self, data: Any) -> Node:
        return _copied(data) if isinstance(data, Node) else super().represent_data(data)

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> ScalarNode:
        if VARIABLE.fullmatch(value):
            style = "'"
        elif "\n" in value:
            style = "|"
        return super().represent_scalar(tag, value, _safe_style(value, style))

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def write_literal(self, text: str) -> None:
        super().write_literal(text)
        self.open_ended = False  # An entry must not end the document that it is put into.


def _safe_style(value: str, style: str | None) -> str | None:
    """Only double quotes escape what YAML would take for a line break."""
    return style if value.replace("\n", "").isprintable() else '"'


def _copied(node: Node) -> Node:
    """The node without its anchors and custom tags."""
    if isinstance(node, MappingNode):
        pairs = [(_copied(key), _copied(value)) for key, value in node.value]
        return MappingNode("tag:yaml.org,2002:map", pairs, flow_style=node.flow_style)
    if isinstance(node, SequenceNode):
        items = list(map(_copied, node.value))
        return SequenceNode("tag:yaml.org,2002:seq", items, flow_style=node.flow_style)
    assert isinstance(node, ScalarNode)
    is_plain = node.tag.rpartition(":")[2] in ("bool", "int", "float", "null", "merge")
    style = _safe_style(node.value, node.style or None)
    return ScalarNode(node.tag if is_plain else _TEXT, node.value, style=style)


def dumped(data: object) -> str:
    """Plain data as YAML. A node in it keeps its spelling, so 1.10 does not become 1.1."""
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=10**6)


def comment(text: str) -> str:
    return "".join(f"# {line}\n" for line in textwrap.wrap(printable(text), _WIDTH - 4))


def appended(text: str, section: str, entries: list[str]) -> str:
    """The text with more entries at the end of a top-level section, which may be new."""
    if not entries:
        return text
    lines, keys, end = _section(text, section)
    margin = " " * (keys[0][0].start_mark.column if keys else 2)
    added = [_indented(entry, margin) for entry in entries]
    if end is None:
        return "".join([*lines, f"{section}:\n", *added])
    return "".join([*lines[:end], *added, *lines[end:]])


def replaced(text: str, section: str, changes: Mapping[str, str | None]) -> str:
    """The text with some of a section's entries replaced. None turns one into a comment."""
    if not changes:
        return text
    lines, keys, _ = _section(text, section)
    for key, end in reversed(keys):
        if key.value in changes:
            start, margin = key.start_mark.line, " " * key.start_mark.column
            entry = changes[key.value]
            if entry is None:
                kept = (line.removeprefix(margin) for line in lines[start:end])
                entry = "".join(f"# {line}" for line in kept)
            lines[start:end] = [_indented(entry, margin)]
    return "".join(lines)


def _indented(entry: str, margin: str) -> str:
    return textwrap.indent(entry, margin, lambda line: line != "\n")


def _section(text: str, name: str) -> tuple[list[str], list[tuple[Any, int]], int | None]:
    """The lines; each key of a section with the line after its entry; and the section's end."""
    root = yaml.compose(text)
    assert isinstance(root, MappingNode)
    for section in [root, *(value for key, value in root.value if key.value == name)]:
        if isinstance(section, MappingNode) and section.flow_style:
            # JSON and one-line sections have no lines to edit.
            section.flow_style = False
            return _section(dumped(root).replace(": {}\n", ":\n"), name)
    lines = _AFTER_LINE_BREAK.split(text if text.endswith("\n") else f"{text}\n")[:-1]
    for (key, section), (_, end) in zip(root.value, _ends(root, len(lines), lines), strict=True):
        if key.value == name:
            keys = _ends(section, end, lines) if isinstance(section, MappingNode) else []
            return lines, keys, end
    return lines, [], None


def _ends(mapping: MappingNode, last: int, lines: list[str]) -> list[tuple[Any, int]]:
    """Each key, and the line after its value. Comments that follow belong to the next key."""
    keys = [key for key, _ in mapping.value]
    found = []
    for key, end in zip(keys, [*(k.start_mark.line for k in keys[1:]), last], strict=True):
        following = re.compile(rf" {{0,{key.start_mark.column}}}#|\s*$|\.\.\.\s")
        while following.match(lines[end - 1]):
            end -= 1
        found.append((key, end))
    return found

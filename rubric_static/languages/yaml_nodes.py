"""YAML as nodes that keep their lines, behind guards against bombs and deep nesting."""

from collections.abc import Iterator

import yaml

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_MOST_EXPANDED_NODES = 200_000
_MERGE = "tag:yaml.org,2002:merge"


class BadYaml(Exception):
    def __init__(self, cause: str, line: int) -> None:
        super().__init__(cause, line)
        self.cause = cause
        self.line = line


def compose(text: str, nesting: int) -> list[yaml.Node]:
    """The root of each document in the text."""
    try:
        _guard(text, nesting)
        return list(yaml.compose_all(text, Loader=_LOADER))
    except yaml.MarkedYAMLError as error:
        cause = " ".join(part for part in (error.problem, error.context) if part)
        raise BadYaml(cause, error.problem_mark.line + 1 if error.problem_mark else 1) from error
    except yaml.YAMLError as error:
        raise BadYaml(str(error).partition("\n")[0], 1) from error


def _guard(text: str, nesting: int) -> None:
    """Measures the text by its events, because composing recurses in native code."""
    # For each open collection: its anchor, then its size and height with aliases expanded.
    anchors: list[str | None] = [None]
    sizes, heights = [0], [0]
    closed: dict[str | None, tuple[int, int]] = {}
    expanded = 0
    for event in yaml.parse(text, Loader=_LOADER):
        line = event.start_mark.line + 1 if event.start_mark else 1
        size = height = 0
        if isinstance(event, yaml.CollectionStartEvent):
            anchors.append(event.anchor)
            sizes.append(1)
            heights.append(0)
        elif isinstance(event, yaml.CollectionEndEvent):
            size, height = closed[anchors.pop()] = sizes.pop(), heights.pop() + 1
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor in anchors:
                raise BadYaml(f"the alias *{event.anchor} contains itself", line)
            size, height = closed.get(event.anchor, (1, 0))
            expanded += size
        elif isinstance(event, yaml.ScalarEvent):
            size = 1
        sizes[-1] += size
        heights[-1] = max(heights[-1], height)
        if len(sizes) - 1 + height > nesting:
            raise BadYaml(f"it nests more than {nesting} deep (limit: nesting)", line)
        if expanded > _MOST_EXPANDED_NODES:
            raise BadYaml(f"its aliases expand to more than {_MOST_EXPANDED_NODES} values", line)


def entries(mapping: yaml.MappingNode) -> Iterator[tuple[yaml.Node, yaml.Node]]:
    """A mapping's keys and values, then those that `<<` adds and it does not override."""
    seen: set[str] = set()
    pending = [mapping]
    while pending:
        own = set()
        for key, value in pending.pop(0).value:
            if key.tag == _MERGE:
                merged = value.value if isinstance(value, yaml.SequenceNode) else [value]
                pending += [node for node in merged if isinstance(node, yaml.MappingNode)]
            elif not isinstance(key.value, str):
                yield key, value
            elif key.value not in seen:
                own.add(key.value)
                yield key, value
        seen |= own


def scalar(node: yaml.ScalarNode) -> str | int | float | bool | None:
    """A scalar's value as YAML 1.2 reads it: `on`, `no` and dates stay text."""
    kind = node.tag.rpartition(":")[2]
    text: str = node.value
    try:
        if kind == "int" and ":" not in text:
            return int(text, 16 if "x" in text else 10)
        if kind == "float":
            return float(text)
    except ValueError:
        return text
    if kind == "bool" and text.casefold() in ("true", "false"):
        return text.casefold() == "true"
    return None if kind == "null" else text

"""Paths into structured data, such as `jobs.*.steps.*.uses`."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from rubric_static.checks.options import TextOption
from rubric_static.languages.structured import DataValue

_KEY = r'"[^"]*"|[^."\[\]]+'
_PATH = re.compile(rf"(?:{_KEY})(?:\.(?:{_KEY}))*")


class DataPath(TextOption):
    """Keys and list positions joined by dots. `*` is any one, and `**` any number of them.

    `a.b` also finds a key that is itself written `a.b`. Put double quotes around a key that has a
    bracket, or to ask for the dotted key alone: `exports."./a.js"`.
    """

    def __init__(self, written: str) -> None:
        super().__init__(written)
        if not _PATH.fullmatch(written):
            raise ValueError(
                'write keys as in jobs.*.steps.0, and quote one that has a dot: files."a.txt"'
            )
        self._steps: list[str] = re.findall(_KEY, written)

    @property
    def last_key(self) -> str:
        """The last step that is spelled out, if there is one."""
        return next((step.strip('"') for step in reversed(self._steps) if "*" not in step), "")

    def find(self, root: DataValue) -> list[DataValue]:
        return _find(self._steps, root)

    def entries(self, root: DataValue) -> Iterator[tuple[DataValue, bool]]:
        """Each value that a `*` stands for, and whether it has the keys that follow."""
        wild = [n for n, step in enumerate(self._steps) if "*" in step and step[0] != '"']
        for at, following in zip(wild, [*wild[1:], len(self._steps)], strict=False):
            keys = self._steps[at + 1 : following]
            if keys and self._steps[at] != "**":
                for entry in _find(self._steps[: at + 1], root):
                    yield entry, bool(_find(keys, entry))


def _find(steps: list[str], root: DataValue) -> list[DataValue]:
    reached: list[list[DataValue]] = [[root], *([] for _ in steps)]
    for at, step in enumerate(steps):
        if step == "**":
            reached[at + 1] += _with_descendants(reached[at])
            continue
        for value in reached[at]:
            for key, member in value.members().items():
                if _is_key(step, key):
                    reached[at + 1].append(member)
                elif "." in key and (parts := key.split(".")) == steps[at : at + len(parts)]:
                    reached[at + len(parts)].append(member)
    return reached[-1]


def _is_key(step: str, key: str) -> bool:
    if step.startswith('"'):
        return step[1:-1] == key
    return fnmatchcase(key, step) if "*" in step else step == key


def _with_descendants(roots: list[DataValue]) -> list[DataValue]:
    found: dict[DataValue, None] = {}
    pending = roots[::-1]
    while pending:
        if (value := pending.pop()) not in found:
            found[value] = None
            pending += reversed(value.members().values())
    return list(found)


def nested(value: DataValue) -> DataValue:
    """The value as some programs read it, where the key `a.b` is the key `b` inside `a`."""
    if isinstance(value.content, list):
        return DataValue(value.span, [nested(item) for item in value.content])
    if not isinstance(value.content, dict):
        return value
    content: dict[str, DataValue] = {}
    for key, member in value.content.items():
        *outer, last = re.split(r"\]?[.\[]", key.removesuffix("]"))
        level = content
        for part in outer:
            if part not in level or not isinstance(level[part].content, dict):
                level[part] = DataValue(member.span, {})
            level = level[part].members()
        level.setdefault(last, nested(member))
    return DataValue(value.span, content)

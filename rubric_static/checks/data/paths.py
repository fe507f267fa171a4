"""Paths into structured data, such as `jobs.*.steps.*.uses`."""

import re
from fnmatch import fnmatchcase

from rubric_static.checks.options import TextOption
from rubric_static.languages.structured import DataValue

_KEY = r'"[^"]*"|[^."\[\]]+'
_PATH = re.compile(rf"(?:{_KEY})(?:\.(?:{_KEY}))*")


class DataPath(TextOption):
    """Keys and list positions joined by dots. `*` is any one, and `**` any number of them.

    Put double quotes around a key that has a dot or a bracket: `exports."./a.js"`.
    """

    def __init__(self, written: str) -> None:
        super().__init__(written)
        if not _PATH.fullmatch(written):
            raise ValueError(
                'write keys as in jobs.*.steps.0, and quote one that has a dot: files."a.txt"'
            )
        self._steps: list[str] = re.findall(_KEY, written)

    def find(self, root: DataValue) -> list[DataValue]:
        found = [root]
        for step in self._steps:
            if step == "**":
                found = _with_descendants(found)
            else:
                found = [
                    member
                    for value in found
                    for key, member in value.members().items()
                    if _is_key(step, key)
                ]
        return found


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

"""Regular expressions that are compiled on first use, since most runs need few of them."""

import re
from typing import Any, cast


def compile(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """As `re.compile`. Use the result's own methods, since the functions of `re` refuse it."""
    return cast(re.Pattern[str], _Pending(pattern, flags))


class _Pending:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        found = vars(self)[name] = getattr(re.compile(self.pattern, self._flags), name)
        return found

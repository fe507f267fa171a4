"""What a value in data, or a cell of a table, must be."""

import re
from typing import Annotated

from msgspec import Struct

from rubric_static.checks.data.paths import DataPath
from rubric_static.checks.options import Alias, Count, Pattern, doc, listing
from rubric_static.checks.three_valued import all_true, any_true
from rubric_static.languages.structured import DataValue

_PLACEHOLDER = re.compile(r"\$\{|\{\{")
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NULLS = frozenset({"null", "~"})


class ValueTest(Struct, frozen=True, kw_only=True):
    """What a value must be. A list meets `one_of`, `matches`, `min` and `max` if an item does."""

    one_of: Annotated[
        tuple[str, ...],
        doc("It is one of these, quoted or not. In YAML, a bare `yes` or `on` is `true`."),
        Alias("equals"),
    ] = ()
    matches: Annotated[Pattern | None, doc("Its text contains this pattern.")] = None
    min: Annotated[float | None, doc("It is a number no lower than this.")] = None
    max: Annotated[float | None, doc("It is a number no higher than this.")] = None
    size: Annotated[Count | None, doc("It is a list or mapping with this many items.")] = None
    has: Annotated[
        dict[str, "ValueTest"] | None, doc("Paths inside it, each with a test that it meets.")
    ] = None

    shorthand = "one_of"

    def __post_init__(self) -> None:
        for path in self.has or ():
            DataPath(path)

    @property
    def is_numeric(self) -> bool:
        return self.min is not None or self.max is not None

    def accepts(self, value: DataValue) -> bool | None:
        """None where the value is a placeholder such as `${PORT}`, which is filled in later."""
        content = value.content
        if self.size and not (
            isinstance(content, list | dict) and self.size.allows(len(content), len(content))
        ):
            return False
        answers = [
            any_true(map(test.accepts, DataPath(path).find(value)))
            for path, test in (self.has or {}).items()
        ]
        if self.one_of or self.matches or self.is_numeric:
            items = content if isinstance(content, list) else [value]
            answers.append(any_true(map(self._accepts_scalar, items)))
        return all_true(answers)

    def _accepts_scalar(self, value: DataValue) -> bool | None:
        if isinstance(value.content, list | dict):
            return False
        if self.matches and not self.matches.search(value.text):
            return False
        is_listed = not self.one_of or any(_equals(value, wanted) for wanted in self.one_of)
        if is_listed and self._is_in_range(value):
            return True
        # Some YAML readers take `y` and `n` for booleans, and others do not.
        may_be_truth = value.text.casefold() in ("y", "n") and _TRUTHS.keys() & set(self.one_of)
        return None if may_be_truth or _PLACEHOLDER.search(value.text) else False

    def _is_in_range(self, value: DataValue) -> bool:
        if not self.is_numeric:
            return True
        try:
            number = float(value.content if type(value.content) is int else value.text)
        except (ValueError, OverflowError):
            return False
        return (self.min is None or self.min <= number) and (self.max is None or number <= self.max)

    def __str__(self) -> str:
        clauses = [
            f"is {listing(self.one_of)}" if self.one_of else "",
            f"matches /{self.matches}/" if self.matches else "",
            "" if self.min is None else f"is at least {self.min:g}",
            "" if self.max is None else f"is at most {self.max:g}",
            f"has {self.size} items" if self.size else "",
            *(f"has a {path} that {test}" for path, test in (self.has or {}).items()),
        ]
        return " and ".join(filter(None, clauses)) or "is present"


def _equals(value: DataValue, wanted: str) -> bool:
    if value.text == wanted:
        return True
    if value.truth is not None:
        return _TRUTHS.get(wanted.casefold()) == value.truth
    if value.content is None:
        return wanted.casefold() in _NULLS
    # 8_080 and 8080.0 are 8080, but the version 3.10 is not 3.1.
    is_whole = isinstance(value.content, int | float) and value.content % 1 == 0
    return is_whole and re.sub(r"\.0+$", "", wanted) == str(value.content).removesuffix(".0")

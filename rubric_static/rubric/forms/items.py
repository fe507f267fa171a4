"""What the forms share in turning a list's items into criteria."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from rubric_static.errors import RubricError
from rubric_static.rubric.model import Criterion, normalised


class BadItem(Exception):
    """An item that is no criterion. `fault` is worded alike for every item that has it."""

    def __init__(self, fault: str, remedy: str, detail: str = "") -> None:
        self.fault = fault
        self.remedy = remedy
        self.detail = detail


def read_items(
    items: Sequence[object], read: Callable[[object], Criterion], where: str, noun: str
) -> tuple[Criterion, ...]:
    """Raises with every fault, each once however many items have it."""
    criteria = []
    faults: defaultdict[str, dict[int, BadItem]] = defaultdict(dict)
    for number, item in enumerate(items, 1):
        try:
            criteria.append(read(item))
        except BadItem as bad:
            faults[bad.fault][number] = bad
    if faults:
        lines = (f"{where}: {_reported(found, len(items), noun)}" for found in faults.values())
        raise RubricError("\n".join(lines))
    return tuple(criteria)


def _reported(found: dict[int, BadItem], total: int, noun: str) -> str:
    (number, first), *others = found.items()
    message = f"{noun} {number} {first.fault}{first.detail}."
    if others and len(found) == total:
        message += f" The same goes for every {noun}."
    elif others:
        message += f" The same goes for {', '.join(str(other) for other, _ in others)}."
    return f"{message} {first.remedy}."


def with_distinct_names(criteria: Iterable[Criterion]) -> tuple[Criterion, ...]:
    """Numbers the repeats, so that a check file or a judge can speak of each alone."""
    listed = tuple(criteria)
    names = distinct([criterion.name for criterion in listed], "{} ({})")
    return tuple(replace(one, name=name) for one, name in zip(listed, names, strict=True))


def distinct(names: Sequence[str], numbered: str) -> list[str]:
    """The first of each name as it is, and each repeat in the `numbered` format."""
    taken = set(map(normalised, names))
    counts: dict[str, int] = {}
    result = []
    for name in names:
        key = normalised(name)
        if key not in counts:
            counts[key] = 1
            result.append(name)
            continue
        renamed = name
        while normalised(renamed) in taken:
            counts[key] += 1
            renamed = numbered.format(name, counts[key])
        taken.add(normalised(renamed))
        result.append(renamed)
    return result


def text_of(value: object) -> str:
    """A name or a sentence as JSON may hold it. Empty if the value is neither."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    is_whole = isinstance(value, float) and value.is_integer()
    return str(int(value) if is_whole else value).strip()

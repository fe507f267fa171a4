"""What files can show about one clause, written in the check language."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

Written = dict[str, Any]


@dataclass(frozen=True)
class Signs:
    sufficient: Written | None = None
    """If it passes, the clause is met."""
    necessary: Written | None = None
    """If it fails, no part of the clause is met."""
    chosen: Written | None = None
    """It finds the wanted thing, though not in its place. That is enough if no rival is used."""
    hint: Written | None = None
    """It finds one of several ways to meet the clause. Its failure counts if a rival is used."""
    is_central: bool = False
    """`necessary` goes to the heart of the criterion, so nothing else makes up for it."""


def all_of(checks: Iterable[Written | None]) -> Written | None:
    """Nothing, unless every one of the checks could be written."""
    return _combined("all", list(checks))


def any_of(checks: Iterable[Written | None]) -> Written | None:
    """Nothing, unless every one of the checks could be written."""
    return _combined("any", list(checks))


def _combined(key: str, checks: list[Written | None]) -> Written | None:
    if not checks or None in checks:
        return None
    distinct = [check for at, check in enumerate(checks) if check not in checks[:at]]
    return distinct[0] if len(distinct) == 1 else {key: distinct}


def negated(check: Written | None) -> Written | None:
    return check and {"not": check}


def text(
    patterns: Sequence[str | None], scope: str, files: Sequence[str], what: str
) -> Written | None:
    """A search for any of the patterns, or nothing unless every one could be written.

    `what` stands for them in the reason that a user reads.
    """
    if not patterns or None in patterns:
        return None
    options: Written = {"what": what, "pattern": one_or_list(patterns)}
    if scope != "anywhere":
        options["scope"] = scope
    if files:
        options["files"] = one_or_list(files)
    return {"text": options}


def one_or_list(items: Sequence[object]) -> object:
    distinct = list(dict.fromkeys(items))
    return distinct[0] if len(distinct) == 1 else distinct

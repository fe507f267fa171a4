"""Versions and ranges of them, compared by the rules of each ecosystem."""

import re
from fnmatch import fnmatchcase
from typing import Any

from rubric_static.facts.dependency import UNKNOWN, Ecosystem

Key = tuple[Any, ...]
"""The release numbers, then what orders the versions of one release. Alone, the numbers are
below all of those."""
Interval = tuple[Key, Key]
"""From the first key up to the second, which is left out."""

_LOWEST: Key = ()
_HIGHEST: Key = ((float("inf"),),)
_LONGEST = 200
_VERSION = r"v?(\d+(?:\.\d+)*)((?:\.[xX*+])*)([\w.+!-]*)"
_CLAUSE = rf"(===?|!=|~=|[<>]=?|[=^~])?\s*({_VERSION})"
_BRACKETS = r"([\[\](])([^,\[\]()]*)(?:(,)([^,\[\]()]*))?([\[\])])"
_QUALIFIERS = {
    **dict.fromkeys(("a", "alpha"), -5),
    **dict.fromkeys(("b", "beta"), -4),
    **dict.fromkeys(("m", "milestone"), -3),
    **dict.fromkeys(("rc", "cr"), -2),
    "snapshot": -1,
    **dict.fromkeys(("", "ga", "final", "release"), 0),
}


def is_at(ecosystem: Ecosystem, declared: str, wanted: str) -> bool | None:
    """Whether all that is declared is wanted. None if only some is, or if it cannot be read."""
    if UNKNOWN in declared or len(declared) > _LONGEST:
        return None
    answers = {_is_at(ecosystem, option.strip(), wanted) for option in declared.split("||")}
    return True if True in answers else None if None in answers else False


def _is_at(ecosystem: Ecosystem, declared: str, wanted: str) -> bool | None:
    # A lone lower bound is how people write the version that they use.
    lone = re.fullmatch(rf"(?:===?|>=|~=|[=^~])?\s*({_VERSION})", declared)
    if declared == wanted or (lone and fnmatchcase(lone[1], wanted)):
        return True
    try:
        allowed = _intervals(ecosystem, declared)
    except ValueError:
        return None
    is_exact = all(high == _just_above(low) for low, high in allowed)
    try:
        accepted = _intervals(ecosystem, wanted)
    except ValueError:
        return False if is_exact else None
    if ecosystem == "gradle" and is_exact and all(b == _just_above(a) for a, b in accepted):
        # To Gradle, 1.0 and 1.0.0 are different versions.
        return declared.strip("[]") == wanted
    stated = _intervals(ecosystem, lone[1]) if lone else allowed
    if stated and _overlap(stated, accepted) == stated:
        return True
    return None if _overlap(allowed, accepted) else False


def _intervals(ecosystem: Ecosystem, written: str) -> list[Interval]:
    """Raises ValueError for a tag, a URL, or anything else that is no range."""
    if written.startswith(("[", "]", "(")):
        return _bracketed(ecosystem, written)
    written = re.sub(r"^(\S+) - (\S+)$", r">=\1 <=\2", written)
    if not written or re.sub(_CLAUSE, "", written).strip(", "):
        raise ValueError(written)
    found = [(_LOWEST, _HIGHEST)]
    for operator, version, *_ in re.findall(_CLAUSE, written):
        found = _overlap(found, _clause(ecosystem, operator, version))
    return found


def _bracketed(ecosystem: Ecosystem, written: str) -> list[Interval]:
    if re.sub(_BRACKETS, "", written).strip(", "):
        raise ValueError(written)
    found = []
    for opening, low, comma, high, closing in re.findall(_BRACKETS, written.replace(" ", "")):
        high = high if comma else low
        above = _clause(ecosystem, ">=" if opening == "[" else ">", low or "0")
        below = _clause(ecosystem, "<=" if closing == "]" else "<", high) if high else above
        found += _overlap(above, below)
    return found


def _clause(ecosystem: Ecosystem, operator: str, version: str) -> list[Interval]:
    parts = re.fullmatch(_VERSION, version)
    if parts is None:
        raise ValueError(version)
    numbers, wildcard, suffix = [int(n) for n in parts[1].split(".")], parts[2], parts[3]
    if wildcard or (ecosystem == "npm" and len(numbers) < 3):
        low, high = _release(numbers), _next_release(numbers)
    else:
        low = (*_release(numbers), _stage(ecosystem, version, suffix))
        high = _just_above(low)
    match operator:
        case "!=":
            return [(_LOWEST, low), (high, _HIGHEST)]
        case ">=":
            return [(low, _HIGHEST)]
        case ">":
            return [(high, _HIGHEST)]
        case "<=":
            return [(_LOWEST, high)]
        case "<":
            # Below 3 leaves out the pre-releases of 3 too.
            return [(_LOWEST, low if suffix else _release(numbers))]
        case "~=":
            return [(low, _next_release(numbers[:-1] or numbers))]
        case "~":
            return [(low, _next_release(numbers[:2]))]
        case "^":
            first = next((n for n, number in enumerate(numbers) if number), len(numbers))
            return [(low, _next_release(numbers[: first + 1]))]
    return [(low, high)]


def _stage(ecosystem: Ecosystem, version: str, suffix: str) -> Any:
    """What orders the pre-releases, the release and the later builds of one release number."""
    if ecosystem == "pypi":
        from packaging.version import Version

        return Version(version)
    if ecosystem == "npm":
        suffix = suffix.partition("+")[0]
    tokens = re.findall(r"\d+|[a-z]+", suffix.casefold())
    order = [(0, int(token), "") if token.isdigit() else (1, 0, token) for token in tokens]
    if ecosystem == "npm":
        return (not tokens, *order)
    rank = _QUALIFIERS.get(tokens[0] if tokens else "")
    return (1, *order) if rank is None else (rank, *order[1:])


def _release(numbers: list[int]) -> Key:
    significant = list(numbers)
    while significant and significant[-1] == 0:
        significant.pop()
    return (tuple(significant),)


def _next_release(numbers: list[int]) -> Key:
    return _release([*numbers[:-1], numbers[-1] + 1])


def _just_above(key: Key) -> Key:
    return (*key, "above")


def _overlap(these: list[Interval], those: list[Interval]) -> list[Interval]:
    shared = ((max(a, c), min(b, d)) for a, b in these for c, d in those)
    return [(low, high) for low, high in shared if low < high]

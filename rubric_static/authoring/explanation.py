"""What each criterion's check is, before any submission is seen."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from msgspec import Struct, structs

from rubric_static.checks.base import Check
from rubric_static.checks.combinators import WeightedParts
from rubric_static.checks.options import listing
from rubric_static.languages import LANGUAGES
from rubric_static.report.numbers import number, shown
from rubric_static.report.wording import printable
from rubric_static.rubric.binding import Binding

EXPLANATION_VERSION = 1
_REACH = {
    "both_ways": "can pass or fail",
    "only_pass": "can only pass",
    "only_fail": "can only fail",
    "in_part": "can settle only some of its points",
    "none": "can neither pass nor fail",
}


def directions(binding: Binding) -> tuple[str, ...]:
    proven = binding.check.proves() if binding.check else ()
    return tuple(way for way in ("pass", "fail") if way in proven)


def titles(languages: Iterable[str]) -> list[str]:
    return [LANGUAGES[name].title if name in LANGUAGES else name for name in languages]


def explanation(bindings: Sequence[Binding]) -> dict[str, Any]:
    points = dict.fromkeys(_REACH, Fraction(0))
    for binding in bindings:
        points[_reach(binding)] += binding.criterion.max_score
    return {
        "schema_version": EXPLANATION_VERSION,
        "points": {
            "covered": number(points["both_ways"] + points["only_pass"] + points["only_fail"]),
            "both_ways": number(points["both_ways"]),
            "max": number(sum(points.values(), Fraction(0))),
            **{key: number(points[key]) for key in ("only_pass", "only_fail", "in_part")},
        },
        "criteria": [
            {
                "name": binding.criterion.name,
                "max_score": number(binding.criterion.max_score),
                "digest": binding.criterion.digest,
                "source": binding.source,
                "stale": binding.stale,
                "tests": binding.check.describe() if binding.check else None,
                "proves": list(directions(binding)),
                "reach": _reach(binding),
                "languages": [list(one) for one in _languages(binding.check)],
            }
            for binding in bindings
        ],
    }


def _reach(binding: Binding) -> str:
    ways = directions(binding)
    if ways:
        return "both_ways" if len(ways) == 2 else f"only_{ways[0]}"
    shared = (check for check in _checks_in(binding.check) if isinstance(check, WeightedParts))
    has_part = any(part.proves() for check in shared for _, part in check.parts)
    return "in_part" if has_part else "none"


def _languages(check: Check | None) -> list[tuple[str, ...]]:
    """What each of its kinds reads, without repeats. An empty one is any language."""
    kinds = (one for one in _checks_in(check) if one.proves() and not _holds_checks(one))
    return sorted({one.languages_read() for one in kinds}, reverse=True)


def _holds_checks(check: Check) -> bool:
    return next(_checks_in(structs.astuple(check)), None) is not None


def _checks_in(value: object) -> Iterator[Check]:
    """A check and every check within it, wherever among its options."""
    if isinstance(value, Check):
        yield value
    if isinstance(value, Struct):
        value = structs.astuple(value)
    elif isinstance(value, dict):
        value = tuple(value.values())
    for item in value if isinstance(value, tuple) else ():
        yield from _checks_in(item)


def explanation_text(explained: dict[str, Any]) -> str:
    lines = []
    for item in explained["criteria"]:
        unit = "point" if item["max_score"] == 1 else "points"
        lines.append(f"{printable(item['name'])} ({shown(item['max_score'])} {unit})")
        if item["stale"]:
            lines.append(f"  file, stale: review its check, then pin the digest {item['digest']}")
        elif item["tests"] is None:
            lines.append("  no check: left to the judge")
        else:
            lines.append(f"  {item['source']}, {_REACH[item['reach']]}{_reads(item['languages'])}")
            lines.append(f"  {printable(item['tests'])}")
    return "\n".join([*lines, "", coverage(explained), ""])


def _reads(languages: Sequence[Sequence[str]]) -> str:
    if not any(languages):
        return ", whatever the language" if languages else ""
    if len(languages) == 1:
        return f", and reads {listing(titles(languages[0]), 'and')}"
    steps = [f"a step that reads {listing(titles(one), 'and')}" for one in languages if one]
    return f", and has {listing(steps, 'and')}"


def coverage(explained: dict[str, Any]) -> str:
    """Only a check that decides both ways spares the judge whatever is handed in."""
    points = explained["points"]
    both_ways, most = points["both_ways"], points["max"]
    share = f" ({both_ways / most:.0%})" if most else ""
    text = f"Checks can pass or fail {shown(both_ways)} of {shown(most)} points{share}."
    limited = {"only_pass": "only pass", "only_fail": "only fail", "in_part": "partly settle"}
    more = [f"{verb} {shown(points[key])}" for key, verb in limited.items() if points[key]]
    if more:
        text += f" Of the rest, they can {listing(more, 'and')}."
    if points["covered"] or more:
        text += " A check may still abstain."
    return text

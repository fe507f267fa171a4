"""What each criterion's check is, before any submission is seen."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from rubric_static.report.numbers import number, shown
from rubric_static.report.wording import printable
from rubric_static.rubric.binding import Binding

EXPLANATION_VERSION = 1
_PROVES = {
    ("pass", "fail"): "can pass or fail",
    ("pass",): "can only pass",
    ("fail",): "can only fail",
    (): "can neither pass nor fail",
}


def directions(binding: Binding) -> tuple[str, ...]:
    proven = binding.check.proves() if binding.check else ()
    return tuple(way for way in ("pass", "fail") if way in proven)


def explanation(bindings: Sequence[Binding]) -> dict[str, Any]:
    def points(*counts: int) -> float:
        chosen = [binding for binding in bindings if len(directions(binding)) in counts]
        return number(sum((binding.criterion.max_score for binding in chosen), Fraction(0)))

    return {
        "schema_version": EXPLANATION_VERSION,
        "points": {"covered": points(1, 2), "both_ways": points(2), "max": points(0, 1, 2)},
        "criteria": [
            {
                "name": binding.criterion.name,
                "max_score": number(binding.criterion.max_score),
                "digest": binding.criterion.digest,
                "source": binding.source,
                "stale": binding.stale,
                "tests": binding.check.describe() if binding.check else None,
                "proves": list(directions(binding)),
            }
            for binding in bindings
        ],
    }


def explanation_text(explained: dict[str, Any]) -> str:
    lines = []
    for item in explained["criteria"]:
        lines.append(f"{printable(item['name'])} ({shown(item['max_score'])} points)")
        if item["stale"]:
            lines.append(f"  file, stale: review its check, then pin the digest {item['digest']}")
        elif item["tests"] is None:
            lines.append("  no check: left to the judge")
        else:
            lines.append(f"  {item['source']}, {_PROVES[tuple(item['proves'])]}")
            lines.append(f"  {printable(item['tests'])}")
    return "\n".join([*lines, "", coverage(explained), ""])


def coverage(explained: dict[str, Any]) -> str:
    covered, both_ways, most = explained["points"].values()
    share = f" ({covered / most:.0%})" if most else ""
    return (
        f"Checks cover {shown(covered)} of {shown(most)} points{share}, "
        f"{shown(both_ways)} of them in both directions."
    )

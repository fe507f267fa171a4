"""What the text and the page of a suite say in the same way."""

from rubric_static.suite.statistics import Difference, Range


def percent(value: Range | None) -> str:
    if value is None:
        return "n/a"
    return f"{value.low:.1%}" if value.is_exact else f"{100 * value.low:.1f} to {value.high:.1%}"


def signed(value: Range | None) -> str:
    """In percentage points."""
    if value is None:
        return "n/a"
    low, high = (f"{100 * end:+.1f}" if end else "0.0" for end in (value.low, value.high))
    return low if value.is_exact else f"{low} to {high}"


def with_interval(found: Difference) -> str:
    interval = f", 95% interval {signed(found.interval)}" if found.interval else ""
    return f"{signed(found.mean)} points{interval}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or f'{one}s'}"


def conclusion(arm: str, control: str, found: Difference) -> str:
    interval = found.interval
    if interval is None:
        return f"There are too few runs to tell whether {arm} differs from {control}"
    if interval == Range(0, 0):
        return f"{arm} scores the same as {control} in every scenario"
    if interval.is_exact:
        return (
            f"{arm} differs from {control} by the same in every scenario, so the noise is unknown"
        )
    if interval.low > 0:
        return f"{arm} scores higher than {control}"
    if interval.high < 0:
        return f"{arm} scores lower than {control}"
    if found.mean.low < 0 < found.mean.high:
        return f"Undecided points leave open whether {arm} differs from {control}"
    return f"These runs do not prove that {arm} differs from {control}"


def basis(found: Difference) -> str:
    if found.method == "paired":
        return f"paired over {found.scenarios:,} scenarios"
    return "from the runs of one scenario"

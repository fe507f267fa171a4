"""Points are exact fractions inside, and plain numbers outside."""

from fractions import Fraction

from rubric_static.errors import UsageError


def number(exact: Fraction) -> float:
    """A whole number as an int, so that JSON shows 15 and not 15.0."""
    return exact.numerator if exact.denominator == 1 else float(exact)


def exact_threshold(threshold: object) -> Fraction:
    """The fraction that a float stands for: 0.7 is 7/10, so that 7 of 10 points reach it."""
    if (
        isinstance(threshold, bool)
        or not isinstance(threshold, int | float | Fraction)
        or not 0 <= threshold <= 1
    ):
        raise UsageError(
            f"The threshold {threshold!r:.40} is not a number from 0 to 1. "
            "Give a fraction of the maximum score, such as 0.7."
        )
    return Fraction(threshold).limit_denominator(10**12)


def shown(points: float) -> str:
    return f"{points:.2f}".rstrip("0").removesuffix(".")


def shown_range(low: float, high: float) -> str:
    return shown(low) if low == high else f"{shown(low)} to {shown(high)}"

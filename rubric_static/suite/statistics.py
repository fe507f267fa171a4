"""Means and 95% intervals of scores that are known only as ranges.

An interval's lower end comes from the least favourable value of every range, and its upper end
from the most favourable. So undecided points widen it, and never count as zero.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from math import cos, exp, fsum, hypot, lgamma, pi, sqrt, tan
from typing import Literal

from msgspec import Struct

_LEVEL = 0.95
_Z = 1.959963984540054
_STEPS = 200
# Rounding to this many digits lets a mean of exactly 0.7 reach a threshold of 0.7.
_DIGITS = 12


class Range(Struct, frozen=True):
    low: float
    high: float

    @property
    def is_exact(self) -> bool:
        return self.low == self.high


Method = Literal["paired", "welch", "newcombe"]
ByScenario = Mapping[str, Sequence[Range]]
"""One arm's scores, as shares of the maximum. No scenario's list is empty."""


class Estimate(Struct, frozen=True):
    """One arm. What too few runs cannot tell is None."""

    runs: int
    scenarios: int
    mean: Range
    sd: Range | None
    interval: Range | None


class Difference(Struct, frozen=True):
    """An arm minus the control, over the scenarios that both have."""

    scenarios: int
    mean: Range
    interval: Range | None
    method: Method | None


def estimate(scores: ByScenario) -> Estimate:
    """The mean over runs. Runs of one scenario are alike, so the interval counts scenarios."""
    runs = [score for group in scores.values() for score in group]
    if not runs:
        return Estimate(0, 0, Range(0, 1), None, None)
    if len(runs) == 1:
        return Estimate(1, 1, _mean(runs), None, None)
    clusters = list(scores.values()) if len(scores) > 1 else [[run] for run in runs]
    low = _clustered([[run.low for run in cluster] for cluster in clusters])[0]
    high = _clustered([[run.high for run in cluster] for cluster in clusters])[1]
    return Estimate(len(runs), len(scores), _mean(runs), _sd(runs), _within(low, high, 0))


def difference(arm: ByScenario, control: ByScenario, *, is_verdict: bool) -> Difference | None:
    """`is_verdict` is for a single criterion, whose scores are mostly 0 or 1."""
    pairs = [(arm[name], control[name]) for name in arm if name in control]
    if not pairs:
        return None
    means = [(_mean(ours), _mean(theirs)) for ours, theirs in pairs]
    gaps = [Range(ours.low - theirs.high, ours.high - theirs.low) for ours, theirs in means]
    if len(pairs) > 1:
        low = _clustered([[gap.low] for gap in gaps])[0]
        high = _clustered([[gap.high] for gap in gaps])[1]
        return Difference(len(pairs), _mean(gaps), _within(low, high, -1), "paired")
    [(ours, theirs)] = pairs
    if min(len(ours), len(theirs)) < 2:
        return Difference(1, _mean(gaps), None, None)
    # Welch's interval has no width where no run differs from the others of its arm.
    is_flat = len(set(ours)) == len(set(theirs)) == 1
    method: Method = "newcombe" if is_verdict or is_flat else "welch"
    low = _TWO_SAMPLES[method]([run.low for run in ours], [run.high for run in theirs])[0]
    high = _TWO_SAMPLES[method]([run.high for run in ours], [run.low for run in theirs])[1]
    return Difference(1, _mean(gaps), _within(low, high, -1), method)


def _within(low: float, high: float, least: float) -> Range:
    low, high = (round(min(max(end, least), 1), _DIGITS) + 0.0 for end in (low, high))
    return Range(low, high)


def _mean(scores: Sequence[Range]) -> Range:
    return _within(_average([s.low for s in scores]), _average([s.high for s in scores]), -1)


def _average(values: Sequence[float]) -> float:
    return fsum(values) / len(values)


def _variance(values: Sequence[float]) -> float:
    mean = _average(values)
    return fsum((value - mean) ** 2 for value in values) / (len(values) - 1)


def _sd(scores: Sequence[Range]) -> Range:
    """Bounds on the sample's standard deviation, by the triangle inequality."""
    middle = sqrt(_variance([(s.low + s.high) / 2 for s in scores]))
    slack = sqrt(fsum(((s.high - s.low) / 2) ** 2 for s in scores) / (len(scores) - 1))
    most = sqrt(len(scores) / (len(scores) - 1)) / 2
    return _within(middle - slack, min(middle + slack, most), 0)


def _clustered(clusters: Sequence[Sequence[float]]) -> tuple[float, float]:
    """Student's interval with a cluster-robust error. Clusters of one give the usual interval."""
    values = [value for cluster in clusters for value in cluster]
    mean, count = _average(values), len(clusters)
    squares = fsum((fsum(cluster) - mean * len(cluster)) ** 2 for cluster in clusters)
    margin = t_quantile(count - 1) * sqrt(squares * count / (count - 1)) / len(values)
    return mean - margin, mean + margin


def _welch(ours: Sequence[float], theirs: Sequence[float]) -> tuple[float, float]:
    gap = _average(ours) - _average(theirs)
    a, b = _variance(ours) / len(ours), _variance(theirs) / len(theirs)
    if not round(a + b, _DIGITS):
        return gap, gap
    freedom = (a + b) ** 2 / (a**2 / (len(ours) - 1) + b**2 / (len(theirs) - 1))
    margin = t_quantile(freedom) * sqrt(a + b)
    return gap - margin, gap + margin


def _newcombe(ours: Sequence[float], theirs: Sequence[float]) -> tuple[float, float]:
    """For a difference of proportions, from Wilson's interval for each."""
    p, q = _average(ours), _average(theirs)
    (p_low, p_high), (q_low, q_high) = _wilson(p, len(ours)), _wilson(q, len(theirs))
    return p - q - hypot(p - p_low, q_high - q), p - q + hypot(p_high - p, q - q_low)


def _wilson(share: float, count: int) -> tuple[float, float]:
    """With the continuity correction, or two passes against two fails would be proof."""
    weight = _Z**2 / count

    def lower(share: float) -> float:
        least = max(0, share - 0.5 / count)
        return (least + weight / 2 - sqrt(weight * least * (1 - least) + weight**2 / 4)) / (
            1 + weight
        )

    return lower(share), 1 - lower(1 - share)


_TWO_SAMPLES: dict[Method, Callable[[Sequence[float], Sequence[float]], tuple[float, float]]] = {
    "welch": _welch,
    "newcombe": _newcombe,
}


@cache
def t_quantile(freedom: float) -> float:
    """The t that holds 95% of Student's distribution between -t and t.

    With t = sqrt(freedom) * tan(angle), the density is a power of cos(angle). Simpson's rule
    integrates it, and Newton's method finds the angle.
    """
    scale = 2 * exp(lgamma((freedom + 1) / 2) - lgamma(freedom / 2)) / sqrt(pi)

    def density(angle: float) -> float:
        return scale * float(cos(angle) ** (freedom - 1))

    angle, missing = 0.0, _LEVEL
    while abs(missing) > 1e-11:
        angle += missing / density(angle)
        step = angle / _STEPS
        inner = fsum((4 if i % 2 else 2) * density(i * step) for i in range(1, _STEPS))
        missing = _LEVEL - (density(0) + inner + density(angle)) * step / 3
    return sqrt(freedom) * tan(angle)

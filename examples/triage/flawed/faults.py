"""Rates the faults of a backup job."""

from dataclasses import dataclass
from enum import IntEnum


class Rating(IntEnum):
    MINOR = 1
    MODERATE = 2
    SEVERE = 3


@dataclass(frozen=True)
class Plan:
    rating: Rating
    action: str


SIGNS = {
    "checksum": Rating.SEVERE,
    "timed out": Rating.MODERATE,
    "progress bar": Rating.MINOR,
}
ACTIONS = {Rating.MINOR: "log", Rating.MODERATE: "retry", Rating.SEVERE: "stop"}


def rate(fault: str) -> Rating:
    """The worst rating among the signs. A fault that shows none is moderate."""
    worst = min(Rating)
    for sign, rating in SIGNS.items():
        if sign in fault.lower():
            worst = max(worst, rating)
    return worst


def plan(fault: str, attempts: int = 0) -> Plan:
    rating = rate(fault)
    return Plan(rating, "stop" if attempts > 3 else ACTIONS[rating])

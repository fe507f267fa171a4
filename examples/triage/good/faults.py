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
    found = [rating for sign, rating in SIGNS.items() if sign in fault.lower()]
    return max(found, default=Rating.MODERATE)


def plan(fault: str) -> Plan:
    rating = rate(fault)
    return Plan(rating, ACTIONS[rating])

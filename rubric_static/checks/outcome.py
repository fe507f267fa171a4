"""What a check found: yes, no, or a range that says how much it cannot tell."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from rubric_static.facts.source import Evidence

Verdict = Literal["pass", "partial", "fail", "undecided"]
NOTHING = Fraction(0)
FULL = Fraction(1)


class Outcome(Struct, frozen=True):
    low: Fraction
    """The share of the points that is proven."""
    high: Fraction
    """The share that is still possible."""
    reason: str
    """States a fact about the submission, so that it also reads well under `not`."""
    evidence: tuple[Evidence, ...] = ()
    subject: tuple[Evidence, ...] = ()
    """What was found and read on the way to a fail. Without it, a ban cannot pass."""

    @property
    def verdict(self) -> Verdict:
        if self.low == FULL:
            return "pass"
        if self.high == NOTHING:
            return "fail"
        return "partial" if self.low == self.high else "undecided"


def passed(reason: str, evidence: Iterable[Evidence]) -> Outcome:
    return Outcome(FULL, FULL, reason, tuple(evidence))


def failed(
    reason: str, evidence: Iterable[Evidence] = (), *, subject: Iterable[Evidence] = ()
) -> Outcome:
    """`evidence` shows what is wrong; `subject` is where a missing thing was looked for."""
    cited = tuple(evidence)
    return Outcome(NOTHING, NOTHING, reason, cited, tuple(subject) or cited)


def undecided(reason: str, evidence: Iterable[Evidence] = ()) -> Outcome:
    return Outcome(NOTHING, FULL, reason, tuple(evidence))

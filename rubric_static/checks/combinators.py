"""Checks made of other checks, in three-valued logic."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from msgspec.structs import replace

from rubric_static.checks.base import BOTH, Check, Direction
from rubric_static.checks.outcome import FULL, NOTHING, Outcome, undecided
from rubric_static.workspace import Workspace


def merge(low: Fraction, high: Fraction, outcomes: Sequence[Outcome]) -> Outcome:
    """A range, with the reasons and evidence of the outcomes that explain it."""
    if len(outcomes) == 1:
        return replace(outcomes[0], low=low, high=high)
    reasons = dict.fromkeys("; ".join([outcome.reason for outcome in outcomes]).split("; "))
    evidence = dict.fromkeys([item for outcome in outcomes for item in outcome.evidence])
    subject = dict.fromkeys([item for outcome in outcomes for item in outcome.subject])
    return Outcome(low, high, "; ".join(reasons), tuple(evidence), tuple(subject))


def all_of(outcomes: Sequence[Outcome]) -> Outcome:
    if len(outcomes) == 1:
        return outcomes[0]
    low = min(outcome.low for outcome in outcomes)
    high = min(outcome.high for outcome in outcomes)
    if high < FULL:
        return merge(low, high, [outcome for outcome in outcomes if outcome.high < FULL])
    result = merge(low, high, sorted(outcomes, key=lambda outcome: outcome.low))
    if low == FULL:
        return result
    return replace(result, reason=merge(low, high, [o for o in outcomes if o.low < FULL]).reason)


def any_of(outcomes: Sequence[Outcome]) -> Outcome:
    low = max(outcome.low for outcome in outcomes)
    high = max(outcome.high for outcome in outcomes)
    if low == FULL:
        return next(outcome for outcome in outcomes if outcome.low == FULL)
    result = merge(low, high, [outcome for outcome in outcomes if outcome.high == high])
    # A ban on several things has been checked only if the subject of each was found.
    return result if all(o.subject for o in outcomes) else replace(result, subject=())


def _joined(checks: Iterable[Check], conjunction: str) -> str:
    return f" {conjunction} ".join(
        f"({check.describe()})" if isinstance(check, All | Any) else check.describe()
        for check in checks
    )


def _directions(can_pass: bool, can_fail: bool) -> frozenset[Direction]:
    return frozenset(way for way in BOTH if (can_pass if way == "pass" else can_fail))


class All(Check, frozen=True):
    checks: tuple[Check, ...]

    def run(self, workspace: Workspace) -> Outcome:
        return all_of([check.run(workspace) for check in self.checks])

    def describe(self) -> str:
        return _joined(self.checks, "and")

    def proves(self) -> frozenset[Direction]:
        ways = [check.proves() for check in self.checks]
        return _directions(all("pass" in way for way in ways), any("fail" in way for way in ways))


class Any(Check, frozen=True):
    checks: tuple[Check, ...]

    def run(self, workspace: Workspace) -> Outcome:
        outcomes = []
        for check in self.checks:
            outcomes.append(check.run(workspace))
            if outcomes[-1].low == FULL:
                break
        return any_of(outcomes)

    def describe(self) -> str:
        return _joined(self.checks, "or")

    def proves(self) -> frozenset[Direction]:
        ways = [check.proves() for check in self.checks]
        return _directions(any("pass" in way for way in ways), all("fail" in way for way in ways))


class Not(Check, frozen=True):
    check: Check

    def run(self, workspace: Workspace) -> Outcome:
        inner = self.check.run(workspace)
        if inner.high == FULL:
            return Outcome(NOTHING, FULL - inner.low, inner.reason, inner.evidence, inner.evidence)
        if not inner.subject:
            reason = f"{inner.reason}, but nothing that the ban applies to was found"
            return Outcome(NOTHING, FULL - inner.low, reason)
        cited = inner.evidence or inner.subject
        return Outcome(FULL - inner.high, FULL - inner.low, inner.reason, cited, cited)

    def describe(self) -> str:
        return f"it is not so that {_joined([self.check], '')}"

    def proves(self) -> frozenset[Direction]:
        return _directions("fail" in self.check.proves(), "pass" in self.check.proves())


class Parts(Check, frozen=True):
    parts: tuple[tuple[Fraction, Check], ...]
    requires: Check | None = None

    def run(self, workspace: Workspace) -> Outcome:
        required = self.requires.run(workspace) if self.requires else None
        if required and required.high == NOTHING:
            return required
        shown = [check.run(workspace) for _, check in self.parts]
        low = high = total = NOTHING
        for (weight, _), outcome in zip(self.parts, shown, strict=True):
            total += weight
            low += weight * outcome.low
            high += weight * outcome.high
        low, high = low / total, high / total
        if required and required.low < FULL:
            low = NOTHING
            shown.append(required)
        short = sorted((o for o in shown if o.low < FULL), key=lambda outcome: outcome.high)
        result = merge(low, high, [*short, *shown])
        return replace(result, reason=merge(low, high, short).reason) if short else result

    def describe(self) -> str:
        total = sum(weight for weight, _ in self.parts)
        shares = "; ".join(
            f"{weight / total} if {check.describe()}" for weight, check in self.parts
        )
        return f"provided {self.requires.describe()}: {shares}" if self.requires else shares

    def proves(self) -> frozenset[Direction]:
        ways = [check.proves() for _, check in self.parts]
        required = self.requires.proves() if self.requires else frozenset({"pass"})
        return _directions(
            "pass" in required and all("pass" in way for way in ways),
            "fail" in required or all("fail" in way for way in ways),
        )


class Bounds(Check, frozen=True):
    """`necessary` sets the most that can be earned, and `sufficient` the least."""

    necessary: Check | None = None
    sufficient: Check | None = None

    def run(self, workspace: Workspace) -> Outcome:
        needed = self.necessary.run(workspace) if self.necessary else None
        enough = self.sufficient.run(workspace) if self.sufficient else None
        low = enough.low if enough else NOTHING
        high = needed.high if needed else FULL
        both = merge(low, high, [outcome for outcome in (needed, enough) if outcome])
        if low > high:
            return undecided(f"the signs disagree: {both.reason}", both.evidence)
        if enough and low == FULL:
            return enough
        if needed and high == NOTHING:
            return needed
        if low == NOTHING and high == FULL and (enough or needed or both).verdict != "undecided":
            return replace(both, reason=f"{both.reason}; the rest needs a judge")
        return both

    def describe(self) -> str:
        sides = [("fails unless", self.necessary), ("passes if", self.sufficient)]
        if isinstance(self.necessary, Not):
            sides[0] = ("fails if", self.necessary.check)
        return "; ".join(f"{lead} {check.describe()}" for lead, check in sides if check)

    def proves(self) -> frozenset[Direction]:
        return _directions(
            self.sufficient is not None and "pass" in self.sufficient.proves(),
            self.necessary is not None and "fail" in self.necessary.proves(),
        )

"""Checks made of other checks, in three-valued logic."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from rubric_static.checks.base import Check, Direction, directions, run_once
from rubric_static.checks.finding import Finding
from rubric_static.checks.outcome import FULL, NOTHING, Outcome, findings, merge
from rubric_static.workspace import Workspace

_STANDING = {
    "pass": "is met",
    "partial": "is partly met",
    "fail": "is not met",
    "undecided": "is undecided",
}


def all_of(outcomes: Sequence[Outcome]) -> Outcome:
    if len(outcomes) == 1:
        return outcomes[0]
    low = min(outcome.low for outcome in outcomes)
    high = min(outcome.high for outcome in outcomes)
    if high < FULL:
        outcomes = [outcome for outcome in outcomes if outcome.high < FULL]
    return _explained(low, high, outcomes)


def any_of(outcomes: Sequence[Outcome]) -> Outcome:
    low = max(outcome.low for outcome in outcomes)
    high = max(outcome.high for outcome in outcomes)
    if low == FULL:
        return next(outcome for outcome in outcomes if outcome.low == FULL)
    best = [outcome for outcome in outcomes if outcome.high == high]
    # Under a ban, the first that had nothing to read is the one to blame.
    result = _explained(low, high, sorted(best, key=lambda o: o.high < FULL and bool(o.subject)))
    if all(outcome.subject for outcome in outcomes):
        return result
    # A ban on several things has been checked only if the subject of each was found.
    return Outcome(low, high, result.finding, result.evidence)


def negated(inner: Outcome) -> Outcome:
    if inner.high == FULL:
        return Outcome(NOTHING, FULL - inner.low, inner.finding, inner.evidence, inner.evidence)
    if not inner.subject:
        return Outcome(NOTHING, FULL - inner.low, silent(inner).finding)
    cited = inner.evidence or inner.subject
    return Outcome(FULL - inner.high, FULL - inner.low, inner.finding, cited, cited)


def silent(inner: Outcome) -> Outcome:
    """A search under a ban that had nothing to read."""
    caveat = "but nothing shows the opposite, and silence does not settle a ban"
    return with_caveat(Outcome(NOTHING, FULL, inner.finding, inner.evidence), caveat)


def labelled(label: str, inner: Outcome, observed: str = "") -> Outcome:
    finding = Finding(label, observed, children=findings([inner]))
    return Outcome(inner.low, inner.high, finding, inner.evidence, inner.subject)


def with_caveat(inner: Outcome, caveat: str) -> Outcome:
    finding = Finding(children=findings([inner]), caveat=caveat)
    return Outcome(inner.low, inner.high, finding, inner.evidence, inner.subject)


def _explained(low: Fraction, high: Fraction, outcomes: Sequence[Outcome]) -> Outcome:
    """A range, explained by what lost points; else by the first obstacle; else by every pass."""
    lost = sorted((o for o in outcomes if o.high < FULL), key=lambda outcome: outcome.high)
    unsettled = [o for o in outcomes if o.low < FULL and o.high == FULL]
    passing = [o for o in outcomes if o.low == FULL]
    if lost:
        result = merge(low, high, lost, [*unsettled, *passing])
        return with_caveat(result, "and the rest is undecided") if low < high else result
    if unsettled:
        return merge(low, high, unsettled[:1], [*unsettled[1:], *passing])
    if len(passing) > 1 and all(_is_labelled_pass(o.finding) for o in passing):
        # With their labels, there would be room for only one of the parts.
        passing = [
            Outcome(FULL, FULL, o.finding.children[0], o.evidence, o.subject) for o in passing
        ]
    return merge(low, high, sorted(passing, key=lambda outcome: _says_little(outcome.finding)))


def _is_labelled_pass(finding: Finding) -> bool:
    return finding.observed == _STANDING["pass"] and len(finding.children) == 1


def _says_little(finding: Finding) -> bool:
    if finding.found is None and finding.children:
        return all(map(_says_little, finding.children))
    return finding.is_minor or finding.found == 0


def _joined(checks: Iterable[Check], conjunction: str) -> str:
    return f" {conjunction} ".join(
        f"({check.describe()})" if isinstance(check, All | Any) else check.describe()
        for check in checks
    )


class All(Check, frozen=True):
    checks: tuple[Check, ...]

    def run(self, workspace: Workspace) -> Outcome:
        return all_of([run_once(check, workspace) for check in self.checks])

    def describe(self) -> str:
        return _joined(self.checks, "and")

    def proves(self) -> frozenset[Direction]:
        ways = [check.proves() for check in self.checks]
        return directions(all("pass" in way for way in ways), any("fail" in way for way in ways))


class Any(Check, frozen=True):
    checks: tuple[Check, ...]

    def run(self, workspace: Workspace) -> Outcome:
        outcomes = []
        for check in self.checks:
            outcomes.append(run_once(check, workspace))
            if outcomes[-1].low == FULL:
                break
        return any_of(outcomes)

    def describe(self) -> str:
        return _joined(self.checks, "or")

    def proves(self) -> frozenset[Direction]:
        ways = [check.proves() for check in self.checks]
        return directions(any("pass" in way for way in ways), all("fail" in way for way in ways))


class Not(Check, frozen=True):
    check: Check

    def run(self, workspace: Workspace) -> Outcome:
        outcome = run_once(self.check, workspace)
        # An edit without its original leaves absence open, unless it is seen to remove the thing.
        if outcome.verdict == "undecided" and (sides := workspace.before_and_after):
            before, after = sides
            was_there = run_once(self.check, before).verdict == "pass"
            if was_there and (now := run_once(self.check, after)).verdict == "fail":
                outcome = now
        return negated(outcome)

    def describe(self) -> str:
        return f"it is not so that {_joined([self.check], '')}"

    def proves(self) -> frozenset[Direction]:
        return directions("fail" in self.check.proves(), "pass" in self.check.proves())


class Labelled(Check, frozen=True):
    """A check with a `what`."""

    check: Check
    what: str

    def run(self, workspace: Workspace) -> Outcome:
        inner = run_once(self.check, workspace)
        return labelled(f'"{self.what}"', inner, _STANDING[inner.verdict])

    def describe(self) -> str:
        return f"{self.what} ({self.check.describe()})"

    def proves(self) -> frozenset[Direction]:
        return self.check.proves()


class WeightedParts(Check, frozen=True):
    parts: tuple[tuple[Fraction, Check], ...]
    requires: Check | None = None

    def run(self, workspace: Workspace) -> Outcome:
        required = run_once(self.requires, workspace) if self.requires else None
        if required and required.high == NOTHING:
            return required
        heaviest_first = sorted(self.parts, key=lambda part: -part[0])
        shown = [run_once(check, workspace) for _, check in heaviest_first]
        low = high = total = NOTHING
        for (weight, _), outcome in zip(heaviest_first, shown, strict=True):
            total += weight
            low += weight * outcome.low
            high += weight * outcome.high
        low, high = low / total, high / total
        if required and required.low < FULL:
            low = NOTHING
            shown.append(required)
        return _explained(low, high, shown)

    def describe(self) -> str:
        total = sum(weight for weight, _ in self.parts)
        shares = "; ".join(
            f"{weight / total} if {check.describe()}" for weight, check in self.parts
        )
        return f"provided {self.requires.describe()}: {shares}" if self.requires else shares

    def proves(self) -> frozenset[Direction]:
        ways = [check.proves() for _, check in self.parts]
        required = self.requires.proves() if self.requires else frozenset({"pass"})
        return directions(
            "pass" in required and all("pass" in way for way in ways),
            "fail" in required or all("fail" in way for way in ways),
        )


class Bounds(Check, frozen=True):
    """`necessary` sets the most that can be earned, and `sufficient` the least."""

    necessary: Check | None = None
    sufficient: Check | None = None

    def run(self, workspace: Workspace) -> Outcome:
        needed = run_once(self.necessary, workspace) if self.necessary else None
        enough = run_once(self.sufficient, workspace) if self.sufficient else None
        low = enough.low if enough else NOTHING
        high = needed.high if needed else FULL
        sides = [outcome for outcome in (needed, enough) if outcome]
        if low > high:
            return labelled(
                "the check finds grounds both to pass and to fail", merge(NOTHING, FULL, sides)
            )
        if enough and low == FULL:
            return enough
        if needed and high == NOTHING:
            return needed
        if low > NOTHING or high < FULL:
            return _explained(low, high, sides)
        # An obstacle tells most, and next the proof that is missing.
        sides.sort(key=lambda side: (side.verdict != "undecided", side is not enough))
        both = merge(low, high, sides[:1], sides[1:])
        if sides[0].verdict == "undecided":
            return both
        if enough:
            return with_caveat(both, "but there may be another way to pass")
        return with_caveat(both, "but that alone is not enough to pass")

    def describe(self) -> str:
        sides = [("fails unless", self.necessary), ("passes if", self.sufficient)]
        if isinstance(self.necessary, Not):
            sides[0] = ("fails if", self.necessary.check)
        return "; ".join(f"{lead} {check.describe()}" for lead, check in sides if check)

    def proves(self) -> frozenset[Direction]:
        return directions(
            self.sufficient is not None and "pass" in self.sufficient.proves(),
            self.necessary is not None and "fail" in self.necessary.proves(),
        )

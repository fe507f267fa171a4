"""`any` with a `count`: so many of these checks pass."""

from rubric_static.checks.base import Check, Direction, directions, run_once
from rubric_static.checks.combinators import silent
from rubric_static.checks.finding import Finding
from rubric_static.checks.options import Count
from rubric_static.checks.outcome import FULL, Outcome, findings
from rubric_static.checks.quantifier import quantify
from rubric_static.workspace import Workspace


class Several(Check, frozen=True):
    checks: tuple[Check, ...]
    count: Count

    def run(self, workspace: Workspace) -> Outcome:
        outcomes = [run_once(check, workspace) for check in self.checks]
        unmet = [outcome for outcome in outcomes if outcome.high < FULL]
        is_read = all(outcome.subject for outcome in unmet)
        if self.count.max is not None and not is_read:
            # An upper bound is a ban, which a check that had nothing to read cannot satisfy.
            outcomes = [silent(o) if o in unmet and not o.subject else o for o in outcomes]
        searched = [item for outcome in unmet for item in outcome.subject] if is_read else []
        result = quantify("a check that passes", outcomes, searched=searched, count=self.count)
        if result.verdict == "undecided":
            return result
        met = [outcome for outcome in outcomes if outcome.low == FULL]
        is_short = len(met) < self.count.min
        finding = Finding(
            f"{len(met)} of {len(outcomes)} checks",
            "passed",
            str(self.count) if result.verdict == "fail" else "",
            children=findings(unmet if is_short else met),
        )
        subject = tuple(searched) if is_short else result.subject
        return Outcome(result.low, result.high, finding, result.evidence, subject)

    def describe(self) -> str:
        return f"{self.count} of these hold: {'; '.join(check.describe() for check in self.checks)}"

    def proves(self) -> frozenset[Direction]:
        can_pass = sum("pass" in check.proves() for check in self.checks)
        cannot_fail = sum("fail" not in check.proves() for check in self.checks)
        most = len(self.checks) if self.count.max is None else self.count.max
        return directions(
            can_pass >= self.count.min and cannot_fail <= most,
            cannot_fail < self.count.min or can_pass > most,
        )

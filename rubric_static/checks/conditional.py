"""`if`, `then` and `else`: a check that applies only where another passes."""

from rubric_static.checks.base import Check, Direction, run_once
from rubric_static.checks.combinators import labelled
from rubric_static.checks.outcome import FULL, NOTHING, Outcome, merge, undecided
from rubric_static.workspace import Workspace


class IfThen(Check, frozen=True):
    condition: Check
    then: Check
    otherwise: Check | Direction | None = None

    def run(self, workspace: Workspace) -> Outcome:
        condition = run_once(self.condition, workspace)
        if condition.low == FULL:
            return run_once(self.then, workspace)
        otherwise = self._otherwise(workspace, condition)
        if condition.high < FULL:
            return otherwise
        then = run_once(self.then, workspace)
        low, high = min(then.low, otherwise.low), max(then.high, otherwise.high)
        if low == high:
            return then
        return merge(low, high, [condition], [then])

    def _otherwise(self, workspace: Workspace, condition: Outcome) -> Outcome:
        if isinstance(self.otherwise, Check):
            return run_once(self.otherwise, workspace)
        if self.otherwise is None:
            return labelled("the check does not apply", undecided(condition.finding))
        if self.otherwise == "fail":
            return Outcome(NOTHING, NOTHING, condition.finding, (), condition.subject)
        if condition.high < FULL and not condition.subject:
            return condition.but("there was nothing to read for the condition")
        return Outcome(FULL, FULL, condition.finding, condition.evidence or condition.subject)

    def describe(self) -> str:
        if isinstance(self.otherwise, Check):
            otherwise = self.otherwise.describe()
        else:
            otherwise = self.otherwise or "undecided"
        return f"if {self.condition.describe()}, then {self.then.describe()}; else {otherwise}"

    def proves(self) -> frozenset[Direction]:
        ways = self.then.proves() if "pass" in self.condition.proves() else frozenset()
        if self.otherwise is None or "fail" not in self.condition.proves():
            return ways
        if isinstance(self.otherwise, Check):
            return ways | self.otherwise.proves()
        return ways | {self.otherwise}

"""A graded suite."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct, to_builtins

from rubric_static.errors import UsageError
from rubric_static.report.numbers import exact_threshold
from rubric_static.suite import summary
from rubric_static.suite.discovery import natural
from rubric_static.suite.graded import GradedRun, ProblemCode
from rubric_static.suite.model import SCHEMA_VERSION, Suite
from rubric_static.suite.pipeline import missing_rubric
from rubric_static.suite.wording import percent, signed


class Listed(Struct, frozen=True):
    """A problem, and where."""

    where: str
    code: ProblemCode
    message: str
    is_counted: bool
    """The run is in the means all the same."""


class SuiteResult:
    """Its public members are `to_dict()`, `failed_gates()` and `str()`."""

    def __init__(self, suite: Suite, runs: Sequence[GradedRun], control: str | None) -> None:
        self.runs = runs
        names = sorted({run.arm for run in suite.runs}, key=natural)
        control = control or summary.usual_control(names)
        self.has_control = control is not None and len(names) > 1
        self.control = control or names[0]
        self.arms = sorted(names, key=lambda arm: arm != self.control)
        comparer = summary.Comparer(runs, self.arms, self.control)
        self.overall = comparer.overall(suite.name)
        self.scenarios = comparer.scenarios()
        self.categories = comparer.categories()
        self.criteria = comparer.criteria()
        self.constants = [item for item in self.criteria.values() if item.constant]
        self.disagreements = list(summary.disagreements(runs))
        self.problems = list(_problems(suite, runs))
        self.saved = summary.savings(runs)
        self.calls = sum(run.cost.calls for run in runs)
        self.cached = sum(run.cost.cached for run in runs)
        self.audited = self.gradings_written = 0

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        data: dict[str, Any] = to_builtins(
            {
                "schema_version": SCHEMA_VERSION,
                "name": self.overall.name,
                "control": self.control,
                "arms": self.overall.arms,
                "differences": self.overall.differences,
                "scenarios": self.scenarios,
                "categories": self.categories,
                "criteria": list(self.criteria.values()),
                "disagreements": self.disagreements,
                "problems": self.problems,
                "saved": self.saved,
                "judge": {"calls": self.calls, "cached": self.cached},
            }
        )
        return data | {"runs": [_run(graded) for graded in self.runs]}

    def failed_gates(
        self,
        fail_under: float | None = None,
        min_difference: float | None = None,
        *,
        strict: bool = False,
    ) -> list[str]:
        """A sentence for each gate that an arm fails. The control is held to none.

        A gate fails if it is out of reach, whatever the undecided points turn out to be. With
        `strict` it also fails if it is not proven, or if a run could not be graded.
        """
        validate_gates(fail_under, min_difference)
        held = self.arms[1:] if self.has_control else self.arms
        failures = []
        if fail_under is not None:
            failures += [self._too_low(arm, fail_under, strict) for arm in held]
        if min_difference is not None:
            if not self.has_control:
                raise UsageError(
                    f"A difference needs two arms, and the control among them. The arms are "
                    f"{', '.join(self.arms)}. Name it with --control or control=."
                )
            failures += [self._too_close(arm, min_difference, strict) for arm in held]
        if strict and (ungraded := sum(run.report is None for run in self.runs)):
            failures.append(f"{ungraded} of the {len(self.runs)} runs could not be graded")
        return [failure for failure in failures if failure]

    def _too_low(self, arm: str, least: float, strict: bool) -> str:
        found = self.overall.arms[arm]
        if not found.runs:
            return f"no run of {arm} could be graded"
        if (found.mean.low if strict else found.mean.high) >= round(least, 12):
            return ""
        return f"the mean of {arm} is {percent(found.mean)}, and {least:.1%} is needed"

    def _too_close(self, arm: str, least: float, strict: bool) -> str:
        found = self.overall.differences.get(arm)
        if found is None:
            return f"{arm} and {self.control} have no graded scenario in common"
        needed = f"and {100 * least:+.1f} is needed"
        if found.mean.high < least:
            return f"{arm} differs from {self.control} by {signed(found.mean)} points, {needed}"
        if strict and found.interval is None:
            return f"there are too few runs to prove that {arm} differs from {self.control}"
        if strict and found.interval and found.interval.low < least:
            return f"the 95% interval for {arm} is {signed(found.interval)} points, {needed}"
        return ""

    def __str__(self) -> str:
        from rubric_static.suite.text import as_text

        return as_text(self, verbose=False)


def validate_gates(fail_under: float | None, min_difference: float | None) -> None:
    if fail_under is not None:
        exact_threshold(fail_under)
    if min_difference is not None and not -1 <= min_difference <= 1:
        raise UsageError(
            f"The least difference is {min_difference!r}. Give a fraction of the maximum score "
            "from -1 to 1, such as 0.05."
        )


def _problems(suite: Suite, runs: Sequence[GradedRun]) -> Iterator[Listed]:
    for graded in runs:
        for problem in graded.problems:
            yield Listed(graded.run.id, problem.code, problem.message, graded.report is not None)
    ran = {(run.scenario.name, run.arm) for run in suite.runs}
    arms = sorted({arm for _, arm in ran}, key=natural)
    for scenario in {scenario.name: scenario for scenario in suite.scenarios}.values():
        absent = [arm for arm in arms if (scenario.name, arm) not in ran]
        if absent == arms and scenario.is_broken:
            yield Listed(scenario.name, "unusable", missing_rubric(scenario).message, False)
        elif absent:
            which = "" if absent == arms else f" in {', '.join(absent)}"
            yield Listed(scenario.name, "no-runs", f"it has no runs{which}", False)


def _run(graded: GradedRun) -> dict[str, Any]:
    run = graded.run
    return {
        "id": run.id,
        "scenario": run.scenario.name,
        "arm": run.arm,
        "run": run.name,
        "outputs": run.outputs and run.outputs.as_posix(),
        "score": to_builtins(graded.score),
        "report": graded.report and graded.report.to_dict(),
    }

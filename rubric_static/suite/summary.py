"""The answer: how the arms compare, overall and by scenario, category and criterion."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from msgspec import Struct

from rubric_static.report.comparison import CriterionKey, by_criterion, disagree
from rubric_static.report.model import CriterionResult
from rubric_static.suite.graded import GradedRun
from rubric_static.suite.statistics import Difference, Estimate, Range, difference, estimate

# The names of a control, the surest first.
_CONTROLS = ("without", "no", "baseline", "control", "base", "old", "before", "original")


class Comparison(Struct, frozen=True, kw_only=True):
    name: str
    arms: dict[str, Estimate]
    differences: dict[str, Difference]
    """Of each other arm from the control."""


class CriterionComparison(Comparison, frozen=True, kw_only=True):
    scenario: str
    description: str
    constant: Literal["pass", "fail"] | None
    """The verdict of every run, if there are several and they are all the same."""


class Disagreement(Struct, frozen=True):
    run: str
    criterion: str
    check: str
    reason: str
    judge: str
    reasoning: str


class Saved(Struct, frozen=True):
    saved: int
    of: int


def usual_control(arms: Sequence[str]) -> str | None:
    for word in _CONTROLS:
        for arm in arms:
            if word in re.split(r"[\W_]+", arm.casefold()):
                return arm
    return None


class Comparer:
    def __init__(self, runs: Sequence[GradedRun], arms: Sequence[str], control: str) -> None:
        self._runs = [run for run in runs if run.report]
        self._arms = arms
        self._control = control

    def overall(self, name: str) -> Comparison:
        scores = ((run, run.score) for run in self._runs if run.score)
        found = self._compare(name, scores)
        arms = {arm: found.arms.get(arm) or estimate({}) for arm in self._arms}
        return Comparison(name=name, arms=arms, differences=found.differences)

    def scenarios(self) -> list[Comparison]:
        groups = defaultdict(list)
        for run in self._runs:
            if score := run.score:
                groups[run.run.scenario.name].append((run, score))
        return [self._compare(name, scores) for name, scores in groups.items()]

    def categories(self) -> list[Comparison]:
        """By the `category` of the criteria that have one."""
        groups = defaultdict(list)
        for run in self._runs:
            for name, results in _by_category(run).items():
                groups[name].append((run, _share(results)))
        return [self._compare(name, scores) for name, scores in sorted(groups.items())]

    def criteria(self) -> dict[tuple[str, CriterionKey], CriterionComparison]:
        groups = defaultdict(list)
        for run in self._runs:
            for key, result in by_criterion(run.report).items():
                if result.max_score:
                    groups[run.run.scenario.name, key].append((run, result))
        return {key: self._criterion(*key, results) for key, results in groups.items()}

    def _criterion(
        self, scenario: str, key: CriterionKey, results: list[tuple[GradedRun, CriterionResult]]
    ) -> CriterionComparison:
        scores = ((run, _share([result])) for run, result in results)
        found = self._compare(key.name, scores, is_verdict=True)
        first, *others = (result.verdict for _, result in results)
        is_constant = set(others) == {first}
        return CriterionComparison(
            name=key.name,
            arms=found.arms,
            differences=found.differences,
            scenario=scenario,
            description=key.description,
            constant=first if is_constant and (first == "pass" or first == "fail") else None,
        )

    def _compare(
        self, name: str, scores: Iterable[tuple[GradedRun, Range]], *, is_verdict: bool = False
    ) -> Comparison:
        grouped: defaultdict[str, dict[str, list[Range]]] = defaultdict(dict)
        for graded, score in scores:
            grouped[graded.run.arm].setdefault(graded.run.scenario.name, []).append(score)
        arms = {arm: grouped[arm] for arm in self._arms if arm in grouped}
        control = arms.get(self._control, {})
        differences = {
            arm: found
            for arm in arms
            if arm != self._control
            and (found := difference(arms[arm], control, is_verdict=is_verdict))
        }
        estimates = {arm: estimate(scores) for arm, scores in arms.items()}
        return Comparison(name=name, arms=estimates, differences=differences)


def _by_category(graded: GradedRun) -> dict[str, list[CriterionResult]]:
    rubric = graded.run.scenario.rubric
    criteria = rubric.criteria if rubric else ()
    categories = {(item.name, item.description): item.extra.get("category") for item in criteria}
    groups = defaultdict(list)
    for result in graded.report.criteria if graded.report else ():
        if result.max_score and (category := categories.get((result.name, result.description))):
            groups[str(category)].append(result)
    return groups


def _share(results: Sequence[CriterionResult]) -> Range:
    most = sum(result.max_score for result in results)
    return Range(sum(r.low for r in results) / most, sum(r.high for r in results) / most)


def disagreements(runs: Iterable[GradedRun]) -> Iterator[Disagreement]:
    for graded in runs:
        checks = by_criterion(graded.checked)
        for key, judge in by_criterion(graded.opinion).items():
            if (check := checks.get(key)) and disagree(check, judge):
                yield Disagreement(
                    graded.run.id,
                    key.name,
                    check.verdict,
                    check.reason,
                    judge.verdict,
                    judge.reason,
                )


def savings(runs: Sequence[GradedRun]) -> dict[str, Saved]:
    """Against a judge that is sent every criterion of every run that was checked."""
    costs = [run.cost for run in runs if run.cost.criteria]

    def saved(pairs: list[tuple[int, int]]) -> Saved:
        return Saved(sum(whole - left for whole, left in pairs), sum(whole for whole, _ in pairs))

    return {
        "calls": saved([(1, cost.criteria_left > 0) for cost in costs]),
        "criteria": saved([(cost.criteria, cost.criteria_left) for cost in costs]),
        "characters": saved([(cost.characters, cost.characters_left) for cost in costs]),
    }

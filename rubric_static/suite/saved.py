"""Takes the grading file beside a run as the judge's answer."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from rubric_static.report.comparison import unchecked
from rubric_static.report.model import Report
from rubric_static.rubric.model import Criterion, Rubric
from rubric_static.suite.graded import GradedRun, Problem
from rubric_static.suite.grades import Grade, GradingError, as_scores, matched, read_grades


def with_saved_grades(graded: GradedRun, *, has_judge: bool) -> GradedRun:
    """A run with no outputs or no rubric counts too, since its grades say what they are of."""
    file, rubric = graded.run.grading, graded.run.scenario.rubric
    if not file.exists():
        return _noted(graded, Problem("no-grades", f"there is no {file.name}"))
    try:
        grades = read_grades(file)
    except GradingError as error:
        return _noted(graded, Problem("no-grades", str(error)))
    found = matched(grades, rubric) if rubric else []
    foreign = [grade for grade in grades if not any(grade is own for own in found)]
    can_judge_the_rest = has_judge and graded.checked is not None
    checked = graded.checked or (unchecked(rubric) if rubric else None)
    if rubric is None or (foreign and rubric.eval and not can_judge_the_rest):
        if rubric:
            cause = f"{len(foreign)} of its {len(grades)} grades are of assertions that the rubric "
            graded = _noted(graded, Problem("other-assertions", f"{cause}does not have"))
        rubric, checked = _as_graded(rubric, checked, found, foreign)
        found = [*filter(None, found), *foreign]
    elif missing := _ungraded(rubric, found):
        cause = f"{file.name} has no grade for {missing} of its {len(found)} criteria"
        graded = _noted(graded, Problem("no-grades", cause))
    assert checked
    scores = as_scores(found, rubric.criteria)
    opinions = [grade if grade and not grade.is_from_check else None for grade in found]
    opinion = unchecked(rubric).merge(as_scores(opinions, rubric.criteria))
    return replace(graded, report=checked.merge(scores), checked=checked, opinion=opinion)


def _ungraded(rubric: Rubric, found: Sequence[Grade | None]) -> int:
    pairs = zip(rubric.criteria, found, strict=True)
    return sum(not grade or grade.share is None for item, grade in pairs if item.max_score)


def _as_graded(
    rubric: Rubric | None,
    checked: Report | None,
    found: Sequence[Grade | None],
    foreign: Sequence[Grade],
) -> tuple[Rubric, Report]:
    """The assertions as they were when the run was graded. No grade goes to other words."""
    added = tuple(Criterion(grade.text, grade.text, Fraction(1)) for grade in foreign)
    blank = unchecked(Rubric(added))
    if rubric is None or checked is None:
        return Rubric(added), blank
    kept = [position for position, grade in enumerate(found) if grade]
    amended = replace(rubric, criteria=(*(rubric.criteria[i] for i in kept), *added))
    results = (*(checked.criteria[i] for i in kept), *blank.criteria)
    return amended, Report(results, checked.diagnostics, amended)


def _noted(graded: GradedRun, problem: Problem) -> GradedRun:
    return replace(graded, problems=(*graded.problems, problem))

"""The rubrics under a path, each with the files that its draft goes to."""

from pathlib import Path

from rubric_static.drafting.saving import Destination
from rubric_static.errors import RubricError, UsageError
from rubric_static.rubric.companions import check_file_path, examples_path
from rubric_static.rubric.model import Rubric
from rubric_static.suite.discovery import find_suite


def destinations(
    path: str, eval: str | None, output: Path | None
) -> tuple[list[Destination], list[str]]:
    """Also gives what is wrong with each scenario that cannot be drafted."""
    rubrics, problems = ([Rubric.load(path, eval=eval)], []) if eval else _rubrics_under(path)
    if not rubrics:
        raise RubricError("\n".join(problems))
    if output is None:
        found = [Destination(r, check_file_path(r), examples_path(r)) for r in rubrics]
        return list({item.checks: item for item in found}.values()), problems
    if len(rubrics) > 1:
        raise UsageError(f"--output takes one rubric, and {path} has {len(rubrics)}. Name one.")
    name = output.name
    examples = name.replace("checks", "examples") if "checks" in name else f"examples.{name}"
    return [Destination(rubrics[0], output, output.with_name(examples))], problems


def _rubrics_under(path: str) -> tuple[list[Rubric], list[str]]:
    rubrics, problems = [], []
    for scenario in find_suite(path).scenarios:
        if scenario.rubric is None:
            problems.append(f"{scenario.name}: {scenario.problem}")
        elif scenario.rubric.path is None:
            problems.append(f"{scenario.name}: only its grading files list its assertions")
        else:
            rubrics.append(scenario.rubric)
    return rubrics, problems

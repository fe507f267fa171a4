"""Finds the work: the scenarios of a tree, an `evals.json` or a workspace, and their runs."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from rubric_static.errors import RubricError, UsageError, did_you_mean
from rubric_static.rubric.model import normalised
from rubric_static.suite import layouts
from rubric_static.suite.layouts import Place
from rubric_static.suite.model import ONLY_ARM, ONLY_RUN, Run, Scenario, Suite
from rubric_static.suite.naming import RunNames, names_in, own_rubric
from rubric_static.suite.patterns import by_pattern
from rubric_static.suite.rubrics import (
    WorkspaceRubrics,
    called,
    from_metadata,
    scenarios_of,
    scenarios_under,
)

PathLike = str | os.PathLike[str]


def find_suite(path: PathLike, runs: PathLike | None = None) -> Suite:
    """There may be no runs, and a scenario may have no rubric.

    Args:
        path: A tree of scenarios, a file of evals, or a workspace.
        runs: A workspace, or a pattern with `{scenario}`, `{arm}` and `{run}`.
    """
    root = Path(path)
    if not os.path.exists(root):
        raise UsageError(f"{root}: no such file or folder. Give scenarios, evals or a workspace.")
    if runs is not None:
        scenarios, found = _with_runs(root, os.fspath(runs))
    else:
        found = list(_workspace_runs(root)) if root.is_dir() else []
        scenarios = list(_without_runs(root, found)) if found else _scenarios(root, set())
    if not found and not scenarios:
        raise RubricError(
            f"{root}: there is no criteria.json, evals.json or eval_metadata.json in it, "
            "and no run. Give a folder of scenarios, a file of evals, or a workspace."
        )
    found.sort(key=lambda run: [natural(part) for part in (run.scenario.name, run.arm, run.name)])
    every = dict.fromkeys([*(run.scenario for run in found), *scenarios])
    ordered = sorted(every, key=lambda scenario: natural(scenario.name))
    return Suite(root.resolve().name, tuple(ordered), tuple(_numbered(found)))


def only_eval(suite: Suite, wanted: str | int | None) -> Suite:
    """The scenario of this name, or the eval of this id or name. With None, all of them."""
    if wanted is None:
        return suite

    def is_wanted(scenario: Scenario) -> bool:
        eval = scenario.rubric.eval if scenario.rubric else None
        names = (scenario.name, eval.id, eval.name) if eval else (scenario.name,)
        return normalised(str(wanted)) in map(normalised, names)

    scenarios = tuple(filter(is_wanted, suite.scenarios))
    if not scenarios:
        hint = did_you_mean(str(wanted), (scenario.name for scenario in suite.scenarios))
        raise UsageError(f"There is no scenario or eval '{wanted}'. {hint}")
    return Suite(suite.name, scenarios, tuple(r for r in suite.runs if is_wanted(r.scenario)))


def natural(name: str) -> list[str]:
    """Sorts `run-2` before `run-10`."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name)]


def _scenarios(root: Path, skipped: set[Path]) -> list[Scenario]:
    if root.is_dir():
        scenarios = scenarios_under(root, skipped)
    else:
        scenarios = scenarios_of(root, root.resolve().parent.name)
    if len(scenarios) == 1 and scenarios[0].is_broken:
        raise RubricError(scenarios[0].problem)
    return scenarios


def _workspace_runs(root: Path) -> Iterator[Run]:
    located = _in_workspace(root)
    rubrics = WorkspaceRubrics(root, {names.scenario for names, _ in located})
    runs = [_run(rubrics.scenario(names.scenario, place), names, place) for names, place in located]
    # A harness may fill in the metadata of one arm only.
    with_rubric = {run.scenario.name: run.scenario for run in runs if run.scenario.rubric}
    for run in runs:
        if run.scenario.rubric or run.scenario.is_broken:
            yield run
        else:
            yield replace(run, scenario=with_rubric.get(run.scenario.name, run.scenario))


def _in_workspace(root: Path) -> list[tuple[RunNames, Place]]:
    places = layouts.in_workspace(root)
    return list(zip(names_in(root, [place.path for place in places]), places, strict=True))


def _without_runs(root: Path, runs: Sequence[Run]) -> Iterator[Scenario]:
    """The scenarios of a workspace that were never run."""
    taken = {folder for run in runs for folder in run.grading.parents}
    for folder in layouts.subfolders(root):
        if folder not in taken and (file := own_rubric(folder)):
            yield from scenarios_of(file, folder.name)


def _with_runs(root: Path, runs: str) -> tuple[list[Scenario], list[Run]]:
    if os.path.isdir(runs) and "{" not in runs:
        located = _in_workspace(Path(runs))
        scenarios = _scenarios(root, {place.path.resolve() for _, place in located})
    else:
        # The runs may lie inside the tree, and what an agent wrote is no scenario.
        guessed = [place for names, place in by_pattern(runs, ()) if "scenario" in names]
        inside = {place.path.resolve() for place in guessed}
        scenarios = _scenarios(root, inside - {root.resolve()})
        located = list(_by_pattern(runs, scenarios))
    if not located:
        raise UsageError(
            f"No run matches {runs!r}. Give a workspace, or a pattern that starts at the working "
            "folder, such as 'runs/{scenario}/{arm}/{run}'."
        )
    folders = {names.scenario for names, _ in located}
    chosen = {name: called(name, scenarios, folders) for name in folders}
    answered: dict[str, Scenario] = {}
    for (name, _, _), place in located:
        if name not in answered:
            given = chosen[name] or Scenario(name, None, f"{root} has no scenario of that name")
            own = None if given.rubric or given.is_broken else from_metadata(name, place)
            answered[name] = own or replace(given, name=name)
    unanswered = [scenario for scenario in scenarios if scenario not in chosen.values()]
    return unanswered, [_run(answered[names.scenario], names, place) for names, place in located]


def _by_pattern(pattern: str, scenarios: list[Scenario]) -> Iterator[tuple[RunNames, Place]]:
    if "{scenario}" not in pattern and len(scenarios) != 1:
        raise UsageError(
            f"There are {len(scenarios)} scenarios, and {pattern!r} does not say which one a run "
            "answers. Put {scenario} in it."
        )
    for names, place in by_pattern(pattern, [scenario.name for scenario in scenarios]):
        scenario = names.get("scenario") or scenarios[0].name
        arm = names.get("arm", ONLY_ARM)
        repeats = [] if "run" in names else layouts.repeats_in(place)
        for repeat in repeats:
            yield RunNames(scenario, arm, repeat.path.name), repeat
        if not repeats:
            yield RunNames(scenario, arm, names.get("run", ONLY_RUN)), place


def _run(scenario: Scenario, names: RunNames, place: Place) -> Run:
    return Run(scenario, names.arm, names.run, place.outputs, place.grading)


def _numbered(runs: Sequence[Run]) -> Iterator[Run]:
    """A `*` in a pattern can give two runs one name."""
    seen: Counter[str] = Counter()
    for run in runs:
        seen[run.id] += 1
        yield run if seen[run.id] == 1 else replace(run, name=f"{run.name} ({seen[run.id]})")

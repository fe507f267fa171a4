"""Finds the rubric of a run: in a folder above it, or among the evals of its skill."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from rubric_static.errors import RubricError
from rubric_static.rubric.companions import check_file_beside
from rubric_static.rubric.files import find_in
from rubric_static.rubric.loading import load_all
from rubric_static.rubric.model import Rubric, normalised
from rubric_static.suite.layouts import Place, subfolders
from rubric_static.suite.model import Scenario
from rubric_static.suite.naming import own_rubric

_EVALS = ("evals.json",)
_LEVELS_ABOVE = 4


def scenarios_of(file: Path, name: str) -> list[Scenario]:
    """`name` is for a file that holds one rubric. The evals of a list go by their own."""
    try:
        rubrics = load_all(file)
    except RubricError as error:
        return [Scenario(name, None, str(error), is_broken=True)]
    return [
        _scenario(rubric.eval.id if rubric.eval and _is_listed(rubric) else name, rubric)
        for rubric in rubrics
    ]


def scenarios_under(root: Path, skipped: set[Path]) -> list[Scenario]:
    """Those of a tree. Nothing is looked for inside a scenario, or in a `skipped` folder."""
    found: list[tuple[str, list[Scenario]]] = []
    pending, seen = [root], set(skipped)
    while pending:
        folder = pending.pop(0)
        if folder.resolve() in seen or folder.name == "outputs":
            continue
        seen.add(folder.resolve())
        name = folder.relative_to(root).as_posix() if folder != root else root.resolve().name
        if file := own_rubric(folder) or next(iter(find_in(folder, _EVALS)), None):
            found.append((name, scenarios_of(file, name)))
        else:
            pending += subfolders(folder)
    return [
        item if len(found) == 1 or item.name == name else replace(item, name=f"{name}/{item.name}")
        for name, scenarios in found
        for item in scenarios
    ]


def called(name: str, scenarios: Sequence[Scenario], siblings: set[str]) -> Scenario | None:
    """The scenario that a folder is named after: `3`, `eval-3`, `eval-003-title` or `title`."""
    if exact := [scenario for scenario in scenarios if scenario.name == name]:
        return exact[0]
    evals = {item: item.rubric.eval for item in scenarios if item.rubric and item.rubric.eval}
    number, title = _number_and_title(name)
    by_title = [item for item, eval in evals.items() if title in (_slug(eval.id), _slug(eval.name))]
    if title and by_title:
        return by_title[0] if len(by_title) == 1 else None
    # Folders that count from 0, beside ids that count from 1, do not give ids.
    ids = [_number_and_title(item.name)[0] for item in scenarios]
    counts_from_zero = 0 not in ids and any(_number_and_title(other)[0] == 0 for other in siblings)
    if number is None or counts_from_zero or ids.count(number) != 1:
        return None
    found = scenarios[ids.index(number)]
    return found if found in evals or not found.rubric else None


def from_metadata(name: str, place: Place) -> Scenario | None:
    """Many files of evals have no assertions, and leave them to the workspace."""
    for folder in (place.path, *place.path.parents[:2]):
        for file in find_in(folder, ("eval_metadata.json",)):
            return scenarios_of(file, name)[0]
    return None


class WorkspaceRubrics:
    """Reads each file once, and gives runs with the same criteria the same scenario."""

    def __init__(self, root: Path, names: set[str]) -> None:
        self._root = root
        self._names = names
        self._read = cache(scenarios_of)
        self._evals_near = cache(self._find_evals)
        self._known: dict[tuple[object, ...], Scenario] = {}

    def scenario(self, name: str, place: Place) -> Scenario:
        folders = [place.path, *place.path.parents]
        folders = folders[: folders.index(self._root) + 1]
        found = replace(self._find(name, folders, place), name=name)
        rubric = found.rubric
        key = (name, found.problem, rubric and (rubric.criteria, rubric.task))
        known = self._known.setdefault(key, found)
        has_checks = rubric and check_file_beside(rubric)
        return found if has_checks and known.rubric is not rubric else known

    def _find(self, name: str, folders: list[Path], place: Place) -> Scenario:
        # A submission cannot bring its own rubric, but a harness puts its metadata anywhere.
        files = [
            file
            for folder in folders
            if (file := own_rubric(folder))
            and (folder != place.outputs or file.name == "eval_metadata.json")
        ]
        own = [self._read(file, name)[0] for file in files]
        nearest = next((item for item in own if item.rubric or item.is_broken), None)
        if nearest and not (nearest.rubric and nearest.rubric.eval):
            return nearest
        evals = self._evals_near(place.path.parent if len(folders) > 1 else self._root)
        if nearest:
            return _with_checks(nearest, evals)
        if evals and evals[0].is_broken:
            return evals[0]
        found = _by_metadata(files, evals) or called(name, evals, self._names)
        if found and (found.rubric or not own):
            return found
        problem = "no eval_metadata.json, criteria.json or evals.json gives its assertions"
        return own[0] if own else Scenario(name, None, problem)

    def _find_evals(self, folder: Path) -> list[Scenario]:
        for file in _evals_files(Path(os.path.abspath(folder)), Path(os.path.abspath(self._root))):
            return self._read(file, "")
        return []


def _evals_files(folder: Path, root: Path) -> Iterator[Path]:
    """The nearest first. `NAME-workspace` belongs to the skill `NAME` beside it."""
    for above in (folder, *folder.parents):
        homes = [above, above / "evals"]
        if above.name.endswith("-workspace"):
            homes.append(above.with_name(above.name.removesuffix("-workspace")) / "evals")
        for home in homes:
            yield from find_in(home, _EVALS)
        if (above / ".git").exists() or len(root.parts) - len(above.parts) >= _LEVELS_ABOVE:
            return


def _with_checks(own: Scenario, evals: Sequence[Scenario]) -> Scenario:
    """A workspace's copy of an eval uses the check file that was written for the original."""
    assert own.rubric
    if not check_file_beside(own.rubric):
        for rubric in (item.rubric for item in evals if item.rubric):
            if rubric.criteria == own.rubric.criteria and check_file_beside(rubric):
                return replace(own, rubric=replace(rubric, task=own.rubric.task or rubric.task))
    return own


def _by_metadata(files: list[Path], evals: Sequence[Scenario]) -> Scenario | None:
    """The eval with the prompt of metadata that has no assertions."""
    tasks = {normalised(load_all(file)[0].task) for file in files} - {""}
    same = [item for item in evals if item.rubric and normalised(item.rubric.task) in tasks]
    return same[0] if len(same) == 1 else None


def _scenario(name: str, rubric: Rubric) -> Scenario:
    if any(criterion.max_score for criterion in rubric.criteria):
        return Scenario(name, rubric)
    if rubric.criteria:
        return Scenario(name, None, "its criteria are worth no points")
    return Scenario(name, None, f"its eval has no assertions in {rubric.path and rubric.path.name}")


def _is_listed(rubric: Rubric) -> bool:
    return rubric.eval is not None and rubric.eval.listed_with is not None


def _number_and_title(name: str) -> tuple[int | None, str]:
    found = re.fullmatch(r"(?:eval-?)?(?:(\d{1,9})(?:-|$))?(.*)", _slug(name.rpartition("/")[2]))
    assert found
    return (int(found[1]) if found[1] else None), found[2]


def _slug(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", normalised(text)))

"""Reads a run's scenario, arm and number off its path in a workspace."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from rubric_static.rubric.files import find_in
from rubric_static.suite.layouts import ARM, RUN
from rubric_static.suite.model import ONLY_ARM, ONLY_RUN

_OWN_RUBRICS = ("eval_metadata.json", "criteria.json", "rubric.json", "criteria.md", "rubric.md")
_ITERATION = re.compile(r"iter(ation)?[-_]?\d.*", re.IGNORECASE)
_EVAL = re.compile(r"eval([-_].+|\d.*)", re.IGNORECASE)


class RunNames(NamedTuple):
    scenario: str
    arm: str
    run: str


def own_rubric(folder: Path) -> Path | None:
    found = find_in(folder, _OWN_RUBRICS)
    return min(found, key=lambda file: _OWN_RUBRICS.index(file.name.casefold()), default=None)


def names_in(root: Path, paths: Sequence[Path]) -> list[RunNames]:
    """Several iterations are arms of their own, as in `iteration-2/with_skill`."""
    split = [_split(root, path) for path in paths]
    is_one_iteration = len({iteration for iteration, _ in split}) == 1
    return [
        names
        if is_one_iteration or not iteration
        else names._replace(arm=f"{iteration}/{names.arm}".removesuffix(f"/{ONLY_ARM}"))
        for iteration, names in split
    ]


def _split(root: Path, path: Path) -> tuple[str, RunNames]:
    parts = list(path.relative_to(root).parts)
    start = max((i + 1 for i, part in enumerate(parts) if _ITERATION.fullmatch(part)), default=0)
    iteration, parts = parts[:start], parts[start:]
    top = root.joinpath(*iteration)
    # A bare number may be an eval's id, as in `with_skill/3`.
    is_repeat = bool(parts and RUN.fullmatch(parts[-1])) and (
        len(parts) > 2 or not parts[-1].isdigit()
    )
    run = parts.pop() if is_repeat else ONLY_RUN
    index = _scenario_index(top, parts)
    if index is None:
        scenario, arm = [top.resolve().name], parts
    elif index == len(parts) - 1:
        scenario, arm = parts[index:], parts[:index]
    else:
        scenario, arm = parts[: index + 1], parts[index + 1 :]
    return "/".join(iteration), RunNames("/".join(scenario), "/".join(arm) or ONLY_ARM, run)


def _scenario_index(top: Path, parts: list[str]) -> int | None:
    """Which folder on the way to a run is its scenario. None if that is `top` itself."""
    candidates = [index for index, part in enumerate(parts) if not ARM.fullmatch(part)]
    for index in candidates:
        if index < len(parts) - 1 and own_rubric(top.joinpath(*parts[: index + 1])):
            return index
    if named := [index for index in candidates if _EVAL.fullmatch(parts[index])]:
        return named[-1]
    if not candidates or (len(parts) == 1 and own_rubric(top)):
        return None
    return candidates[-1] if len(candidates) < len(parts) else max(0, len(parts) - 2)

"""Finds the runs of a workspace, in the layouts that harnesses write."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from rubric_static.errors import UsageError
from rubric_static.submission.generated import is_generated

_OUTPUTS = ("outputs", "output")
_NOT_RUNS = (*_OUTPUTS, "inputs", "input", "fixtures")
_GRADING = "grading.json"
ARM = re.compile(r"(with|without|old|new|no)[-_]skills?", re.IGNORECASE)
RUN = re.compile(r"(run|trial|attempt)[-_]?\d+|\d+", re.IGNORECASE)
_NAMED_GRADING = re.compile(r"(.+)[-_.]grading\.json")
_BOOKKEEPING = re.compile(
    r"\.(gitkeep|keep|DS_Store)|(.*[-_.])?(grading|timing|metrics|eval_metadata)([-_].*)?\.json",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Place:
    """One run's files."""

    path: Path
    """Its folder, or a path that stands for it where several runs share one."""
    outputs: Path | None
    grading: Path


def subfolders(folder: Path) -> list[Path]:
    """Without those that tools fill."""
    names = _listing(folder)
    return [
        folder / name
        for name in names
        if os.path.isdir(folder / name) and not is_generated(name, names, ())
    ]


def in_workspace(root: Path) -> list[Place]:
    places = list(_search(root, ()))
    # Where runs have an outputs folder, the other files of a run are inputs and logs.
    if any(place.outputs and place.outputs.name in _OUTPUTS for place in places):
        return [replace(p, outputs=None) if p.outputs == p.path else p for p in places]
    return places


def _search(folder: Path, above: tuple[Path, ...]) -> Iterator[Place]:
    real = folder.resolve()
    if real in above:
        return
    names = _listing(folder)
    inside = [child for child in subfolders(folder) if child.name not in _NOT_RUNS]
    own = place_at(folder)
    is_marked = own.grading.exists() or _outputs_folder(folder) is not None
    is_arm = bool(ARM.fullmatch(folder.name))
    repeats = [child for child in inside if RUN.fullmatch(child.name)]
    if repeats and (is_marked or is_arm) and not any(map(_holds_arms, repeats)):
        yield from _repeats(own, repeats)
    elif flat := list(_named_runs(folder, names)):
        yield from flat
    elif is_marked and (is_arm or not _holds_arms(folder)):
        yield own
    else:
        below = [place for child in inside for place in _search(child, (*above, real))]
        if below:
            yield from below
            yield from _unmarked_repeats(repeats, below)
        elif is_arm:
            yield own


def repeats_in(arm: Place) -> list[Place]:
    """The `run-N` folders of an arm."""
    inside = subfolders(arm.path) if arm.path.is_dir() else []
    return list(_repeats(arm, [child for child in inside if re.fullmatch(r"run-\d+", child.name)]))


def _holds_arms(folder: Path) -> bool:
    inside = [child for child in subfolders(folder) if child.name not in _NOT_RUNS]
    if any(ARM.fullmatch(child.name) for child in inside):
        return True
    return not _outputs_folder(folder) and any(os.path.isdir(child / "outputs") for child in inside)


def _repeats(arm: Place, folders: list[Path]) -> Iterator[Place]:
    """The outputs may lie one level above, and so may the grades of a single run."""
    for place in map(place_at, folders):
        if not _outputs_folder(place.path) and _outputs_folder(arm.path):
            place = replace(place, outputs=arm.outputs)
        if len(folders) == 1 and arm.grading.exists() and not place.grading.exists():
            place = replace(place, grading=arm.grading)
        yield place


def _unmarked_repeats(folders: list[Path], found: list[Place]) -> Iterator[Place]:
    """A run that left nothing is known by its siblings."""
    if any(place.path in folders for place in found):
        taken = {folder for place in found for folder in (place.path, *place.path.parents)}
        yield from (place_at(folder) for folder in folders if folder not in taken)


def _named_runs(folder: Path, names: list[str]) -> Iterator[Place]:
    """Runs that share a folder, as `eval-1-grading.json` and `eval-1-output.md` do."""
    gradings = {found[1]: name for name in names if (found := _NAMED_GRADING.fullmatch(name))}
    answers = {
        found[1]: name for name in names if (found := re.fullmatch(r"(.+)[-_.]output\.\w+", name))
    }
    if gradings.keys() & answers.keys():
        for run in sorted(gradings.keys() | answers.keys()):
            outputs = folder / answers[run] if run in answers else None
            yield Place(folder / run, outputs, folder / gradings.get(run, f"{run}-{_GRADING}"))


def place_at(path: Path) -> Place:
    if not path.is_dir():
        stem = re.sub(r"[-_.]output$", "", path.stem)
        return Place(path, path, path.with_name(f"{stem}-{_GRADING}"))
    folder = path.parent if path.name in _OUTPUTS else path
    outputs = path if folder != path else _outputs_folder(folder) or folder
    gradings = [
        folder / _GRADING,
        outputs / _GRADING,
        *(folder.parent / f"grading{joint}{folder.name}.json" for joint in "_-"),
    ]
    grading = next((file for file in gradings if file.exists()), gradings[0])
    return Place(folder, outputs if _has_work(outputs) else None, grading)


def _outputs_folder(folder: Path) -> Path | None:
    if os.path.isdir(folder / "outputs"):
        return folder / "outputs"
    # A project may have an `output` folder of its own, beside its code.
    work = [name for name in _listing(folder) if not is_harness_file(name)]
    return folder / "output" if work == ["output"] and os.path.isdir(folder / "output") else None


def _has_work(folder: Path) -> bool:
    return not all(is_harness_file(name) for _, _, files in os.walk(folder) for name in files)


def is_harness_file(name: str) -> bool:
    return bool(_BOOKKEEPING.fullmatch(name))


def _listing(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except OSError as error:
        raise UsageError(f"{folder}: {error.strerror}. Make it readable, or move it.") from error

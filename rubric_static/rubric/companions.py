"""The files that lie beside a rubric: its task, its check file and its examples."""

import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from rubric_static.errors import RubricError
from rubric_static.rubric.files import find_in, read_text
from rubric_static.rubric.model import Rubric

TASK_NAME = "task.md"
_SHARED_CHECK_FILES = ("checks.yaml", "checks.yml")


def task_beside(rubric_file: Path) -> str:
    for path in find_in(rubric_file.parent, (TASK_NAME,)):
        if path != rubric_file and path.is_file():
            # No verdict rests on the task, so one that cannot be read must not stop the checks.
            with suppress(RubricError):
                return read_text(path, "the task", RubricError).strip()
    return ""


def check_file_path(rubric: Rubric) -> Path:
    """Where the rubric's own check file lies, or would be written."""
    return _own_file(rubric, "checks")


def examples_path(rubric: Rubric) -> Path:
    """Where the examples that test its checks lie, or would be written."""
    return _own_file(rubric, "examples")


def check_file_beside(rubric: Rubric) -> Path | None:
    """The rubric's own check file, if it has one."""
    if rubric.path is None:
        return None
    path = check_file_path(rubric)
    return path if path.exists() or path.is_symlink() else None


def unused_check_file(rubric: Rubric) -> Path | None:
    """A `checks.yaml` beside several evals, which does not say which of them it is for."""
    if not (rubric.path and rubric.eval) or check_file_beside(rubric):
        return None
    return next(iter(find_in(rubric.path.parent, _SHARED_CHECK_FILES)), None)


def grading_files(rubric: Rubric) -> list[Path]:
    """The rubric and its companions, none of which is evidence."""
    if rubric.path is None:
        return []
    beside = find_in(rubric.path.parent, (TASK_NAME, *_SHARED_CHECK_FILES))
    if rubric.eval:
        beside += sorted(rubric.path.parent.glob("checks.*.y*ml"))
    return [rubric.path, *beside]


def _own_file(rubric: Rubric, stem: str) -> Path:
    folder = rubric.path.parent if rubric.path else Path()
    stems = [stem]
    if rubric.eval and rubric.eval.listed_with is not None:
        # An id is the user's text, and must not lead out of the folder.
        id = re.sub(r"[^\w.-]", lambda found: quote(found[0], "", errors="replace"), rubric.eval.id)
        stems = [f"{stem}.{id}"] if rubric.eval.listed_with else [f"{stem}.{id}", stem]
    for name in stems:
        if found := find_in(folder, (f"{name}.yaml".casefold(), f"{name}.yml".casefold())):
            return found[0]
    return folder / f"{stems[0]}.yaml"

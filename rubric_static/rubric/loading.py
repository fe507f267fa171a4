"""Finds a rubric's file, tells which form it has, and picks one eval of several."""

import os
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from rubric_static.errors import RubricError
from rubric_static.rubric.companions import TASK_NAME, task_beside
from rubric_static.rubric.files import find_in, parse_json, read_text
from rubric_static.rubric.forms.checklist import read_checklist
from rubric_static.rubric.forms.evals import evals_in, read_eval
from rubric_static.rubric.model import Eval, Rubric, RubricLike, normalised

# A folder stands for its file from the first of these groups that it has.
_NAMES = (
    ("criteria.json", "rubric.json"),
    ("eval_metadata.json",),
    ("evals.json",),
    ("criteria.md", "rubric.md"),
)
_WHAT = "a rubric such as criteria.json or evals.json"


def load_one(rubric: RubricLike, eval: str | int | None) -> Rubric:
    """The rubric to grade with. It has at least one criterion."""
    data, path = _opened(rubric)
    where = _where(path)
    if evals := evals_in(data, where):
        chosen = _choose(evals, eval, where)
        loaded = _placed(read_eval(chosen, evals[chosen], where), path)
    else:
        loaded = _single(data, path)
        if eval is not None:
            _choose([loaded.eval] if loaded.eval else [], eval, _where(loaded.path))
    if loaded.eval and not loaded.criteria:
        raise RubricError(
            f"{_where(path or loaded.path)}: eval {loaded.eval} has no assertions. "
            "Add some, or name the file that has them: the workspace's eval_metadata.json, "
            "or the skill's evals.json."
        )
    return loaded


def load_all(rubric: RubricLike) -> list[Rubric]:
    """Every rubric of a file, in order. An eval without assertions has no `criteria`."""
    data, path = _opened(rubric)
    where = _where(path)
    if evals := evals_in(data, where):
        return [_placed(read_eval(eval, written, where), path) for eval, written in evals.items()]
    return [_single(data, path)]


def rubric_file_in(folder: Path) -> Path | None:
    """The file that a folder stands for. A skill keeps its own in `evals/`."""
    for names in _NAMES:
        found = find_in(folder, names)
        if len(found) > 1:
            held = " and ".join(file.name for file in found)
            raise RubricError(f"{folder}: the folder holds {held}. Name the rubric's file.")
        if found:
            return found[0]
    return next(iter(find_in(folder / "evals", ("evals.json",))), None)


def _opened(rubric: RubricLike) -> tuple[object, Path | None]:
    """Parsed JSON or a finished rubric, and the file that it is from."""
    if not isinstance(rubric, str | os.PathLike):
        return rubric, None
    path = Path(rubric)
    if os.path.isdir(path):
        found = rubric_file_in(path)
        if found is None:
            names = ", ".join(name for group in _NAMES for name in group)
            raise RubricError(f"{path}: the folder holds none of {names}. Name the rubric's file.")
        path = found
    text = read_text(path, _WHAT, RubricError)
    is_markdown = path.suffix.casefold() in (".md", ".markdown")
    if is_markdown and not text.lstrip().startswith("{"):
        from rubric_static.rubric.forms.markdown import read_markdown

        return read_markdown(text, str(path), is_task=path.name.casefold() == TASK_NAME), path
    return parse_json(text, path, _WHAT, RubricError), path


def _single(data: object, path: Path | None) -> Rubric:
    return _placed(data if isinstance(data, Rubric) else read_checklist(data, _where(path)), path)


def _placed(rubric: Rubric, path: Path | None) -> Rubric:
    if path is None:
        return rubric
    return replace(rubric, path=path.absolute(), task=rubric.task or task_beside(path))


def _where(path: Path | None) -> str:
    return str(path or "The rubric")


def _choose(evals: Collection[Eval], wanted: str | int | None, where: str) -> Eval:
    if not evals:
        raise RubricError(f"{where}: this rubric holds no evals. Leave out --eval or eval=.")
    if wanted is None:
        found = list(evals)
        problem = f"the file holds {len(evals)} evals"
    else:
        key = normalised(str(wanted))
        found = [eval for eval in evals if normalised(eval.id) == key]
        found = found or [eval for eval in evals if eval.name and normalised(eval.name) == key]
        problem = f"{'several evals are' if found else 'no eval is'} called '{wanted}'"
    if len(found) == 1:
        return found[0]
    choices = "".join(f"\n  {eval}" for eval in found or evals)
    raise RubricError(
        f"{where}: {problem}. Choose one by its id or name, with --eval or eval=:{choices}"
    )

"""The pre-commit hook: the one caller that trusts a repository's own settings and check file."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rubric_static.api import Grader
from rubric_static.errors import UsageError
from rubric_static.integrations.settings import CheckSettings, read_settings
from rubric_static.integrations.staged import staged
from rubric_static.report.model import Report
from rubric_static.rubric.companions import check_file_beside
from rubric_static.rubric.files import read_text
from rubric_static.rubric.model import Rubric

_TABLE = "[tool.rubric-static]"
_MAY_BLOCK = ("file", "calibrated", "pack")


class Target(CheckSettings, frozen=True, kw_only=True, rename="kebab"):
    """A folder of the repository, and what it is held to."""

    path: str = "."
    fail_under: float | None = None
    strict: bool = False


@dataclass(frozen=True)
class Reports:
    shown: Report
    binding: Report
    """Without the verdicts that only advise."""


def targets(root: Path, flags: Mapping[str, Any]) -> list[Target]:
    """Flags override the repository's settings. With a rubric among them, they replace them."""
    if "rubric" in flags:
        return [read_settings(flags, Target, "The hook's arguments")]
    file = root / "pyproject.toml"
    shared = _table(file)
    each = shared.pop("submissions", [{}])
    if not each or not isinstance(each, list) or not all(isinstance(item, dict) for item in each):
        raise UsageError(
            f"{file}: write each folder as a [[tool.rubric-static.submissions]] table."
        )
    return [
        read_settings({**shared, **item, **flags}, Target, f"{file}: {_TABLE}") for item in each
    ]


def _table(file: Path) -> dict[str, Any]:
    text = read_text(file, "the repository's settings", UsageError) if file.exists() else ""
    try:
        tools = tomllib.loads(text).get("tool")
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{file}: not valid TOML: {error}. Mend the syntax there.") from error
    table = tools.get("rubric-static") if isinstance(tools, dict) else None
    if not isinstance(table, dict):
        raise UsageError(
            "The hook has no rubric. Give it 'args: [--rubric, criteria.json]', "
            f"or set 'rubric' under {_TABLE} in pyproject.toml."
        )
    return table


def check_staged(root: Path, target: Target) -> Reports:
    rubric = Rubric.load(root / target.rubric, eval=target.eval)
    options = target.options(root)
    options["checks"] = options["checks"] or check_file_beside(rubric)
    grader = Grader(rubric, **options)
    workspace = grader.workspace(staged(root, target.path, grader.exclude, grader.limits))
    shown = grader.report(workspace)
    if target.sources is not None:
        return Reports(shown, shown)
    options["sources"] = _MAY_BLOCK
    return Reports(shown, Grader(rubric, **options).report(workspace))

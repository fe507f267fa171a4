"""Flags that several commands share."""

from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click

from rubric_static.api import CheckOptions
from rubric_static.errors import UsageError
from rubric_static.report.numbers import exact_threshold
from rubric_static.submission import Limits

Function = TypeVar("Function", bound=Callable[..., Any])
_LIMITS = {
    "file_bytes": "Refuse a file larger than this.",
    "total_bytes": "Refuse files past this total size.",
    "files": "Refuse files past this many.",
    "nesting": "Refuse brackets, blocks or folders nested deeper than this.",
}
SECONDS = click.FloatRange(min=0, max=1e6, min_open=True)

rubric_option = click.option(
    "--rubric", required=True, metavar="PATH", help="A rubric, or a folder that holds one."
)
eval_option = click.option(
    "--eval", metavar="ID_OR_NAME", help="Which eval, if the rubric's file holds several."
)
checks_option = click.option(
    "--checks", metavar="FILE", help="A check file.  [default: the one beside the rubric]"
)
verbose_option = click.option(
    "-v", "--verbose", is_flag=True, help="Also explain the passes, and list all the evidence."
)


def _all_of(*flags: Callable[[Function], Function]) -> Callable[[Function], Function]:
    def apply(function: Function) -> Function:
        for flag in reversed(flags):
            function = flag(function)
        return function

    return apply


check_flags = _all_of(
    eval_option,
    checks_option,
    click.option("--baseline", metavar="PATH", help="The files that the task started from."),
    click.option(
        "--exclude", multiple=True, metavar="GLOB", help="Leave out matching files. Repeatable."
    ),
    click.option(
        "--sources",
        multiple=True,
        metavar="LIST",
        help="Which checks may decide.  [default: file,drafted,pack,inferred]",
    ),
    *(
        click.option(
            f"--max-{name.replace('_', '-')}",
            type=click.IntRange(min=1),
            metavar="N",
            help=f"{_LIMITS[name]}  [default: {default}]",
        )
        for name, default in asdict(Limits()).items()
    ),
)
gate_flags = _all_of(
    click.option(
        "--fail-under",
        type=float,
        metavar="FRACTION",
        help="Exit 1 if the score cannot reach this share of the maximum, such as 0.7.",
    ),
    click.option(
        "--strict", is_flag=True, help="With --fail-under, also exit 1 if that is not proven."
    ),
)


def check_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add a flag for each option of `check()`, and pass those that were given as `options`."""

    @check_flags
    @wraps(command)
    def gathered(**flags: Any) -> None:
        options = CheckOptions()
        if (eval := flags.pop("eval")) is not None:
            options["eval"] = eval
        if (checks := flags.pop("checks")) is not None:
            options["checks"] = checks
        if (baseline := flags.pop("baseline")) is not None:
            options["baseline"] = baseline
        if exclude := flags.pop("exclude"):
            options["exclude"] = exclude
        if sources := flags.pop("sources"):
            options["sources"] = [name.strip() for name in ",".join(sources).split(",")]
        if limits := {name: value for name in _LIMITS if (value := flags.pop(f"max_{name}"))}:
            options["limits"] = Limits(**limits)
        command(options=options, **flags)

    return gathered


def as_given(path: Path, rubric: str) -> Path:
    """The rubric's file or a companion, as a relative path if the rubric was given as one."""
    return path if Path(rubric).is_absolute() else path.relative_to(Path.cwd())


def validate_gate(fail_under: float | None, strict: bool) -> None:
    if fail_under is not None:
        exact_threshold(fail_under)
    elif strict:
        raise UsageError("--strict needs a threshold. Add one, such as --fail-under 0.7.")

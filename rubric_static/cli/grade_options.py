"""Flags of the commands that compare checks with a judge's saved scores."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from rubric_static.api import CheckOptions, Grader
from rubric_static.authoring.audit import audit
from rubric_static.authoring.graded_runs import graded_runs
from rubric_static.cli.exits import INTERNAL
from rubric_static.cli.options import check_options, rubric_option
from rubric_static.errors import UsageError


def compared_with_grades(command: Callable[..., None]) -> Callable[..., None]:
    """Add RESULTS and its flags, and pass the `grader` and what was `audited`."""

    @click.argument("results")
    @rubric_option
    @click.option(
        "--submissions",
        multiple=True,
        metavar="PATH",
        help="What a saved report or batch graded, if RESULTS does not say. Repeatable.",
    )
    @click.option(
        "--answer-key", default="answer", metavar="KEY", help="As for batch, in a .jsonl file."
    )
    @click.option(
        "--tolerance",
        type=float,
        default=0.0,
        metavar="FRACTION",
        help="Scores agree within this share of a criterion's points.  [default: 0]",
    )
    @click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
    @check_options
    @wraps(command)
    def compared(
        results: str,
        rubric: str,
        submissions: tuple[str, ...],
        answer_key: str,
        tolerance: float,
        options: CheckOptions,
        **flags: Any,
    ) -> None:
        if not 0 <= tolerance < 1:
            raise UsageError(f"--tolerance is {tolerance}. Give a fraction below 1, such as 0.1.")
        grader = Grader(rubric, **options)
        graded = graded_runs(Path(results), grader.rubric, submissions, answer_key)
        audited = audit(grader, graded, tolerance)
        command(grader=grader, audited=audited, **flags)
        if audited.has_internal_error:
            click.echo("internal error: a check broke. Run 'check' to see which.", err=True)
            raise SystemExit(INTERNAL)

    return compared

"""Flags that name a judge: a program, or a model."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from rubric_static.cli.options import SECONDS
from rubric_static.errors import UsageError
from rubric_static.judging import Judge
from rubric_static.judging.request import DEFAULT_TIMEOUT

base_url_option = click.option(
    "--base-url", metavar="URL", help="Where the model is served, if not by its provider."
)


def judge_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the flags, and pass the `judge` that they name, or None."""

    @click.option(
        "--judge-command",
        metavar="COMMAND",
        help="A program that scores what is left undecided. It reads a prompt and prints JSON.",
    )
    @click.option("--judge-model", metavar="PROVIDER/NAME", help="A model that does so.")
    @base_url_option
    @click.option(
        "--judge-timeout",
        type=SECONDS,
        default=DEFAULT_TIMEOUT,
        show_default=True,
        metavar="SECONDS",
        help="How long the judge may take.",
    )
    @wraps(command)
    def with_judge(
        judge_command: str | None,
        judge_model: str | None,
        base_url: str | None,
        judge_timeout: float,
        **flags: Any,
    ) -> None:
        if judge_command is not None and judge_model is not None:
            raise UsageError("--judge-command and --judge-model each name a judge. Keep one.")
        if base_url is not None and judge_model is None:
            raise UsageError("--base-url is for a model. Name one with --judge-model.")
        judge: Judge | None = None
        if judge_command is not None:
            from rubric_static.judging.command import CommandJudge

            judge = CommandJudge(judge_command, judge_timeout)
        elif judge_model is not None:
            from rubric_static.judging.model import ModelJudge

            judge = ModelJudge(judge_model, base_url=base_url, timeout=judge_timeout)
        command(judge=judge, **flags)

    return with_judge

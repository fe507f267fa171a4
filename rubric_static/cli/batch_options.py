"""Flags of the commands that grade many submissions."""

from collections.abc import Callable

import click

from rubric_static.batch.isolation import DEFAULT_TIMEOUT
from rubric_static.batch.judge_pool import DEFAULT_JUDGE_JOBS
from rubric_static.cli.options import SECONDS

_FLAGS = (
    click.option(
        "--judge-jobs",
        type=click.IntRange(min=1),
        default=DEFAULT_JUDGE_JOBS,
        show_default=True,
        metavar="N",
        help="How many calls of the judge are under way at once.",
    ),
    click.option("--cache", metavar="DIR", help="Keep the judge's replies here, and reuse them."),
    click.option(
        "-j",
        "--jobs",
        type=click.IntRange(min=1),
        metavar="N",
        help="How many to check at once.  [default: one for each core]",
    ),
    click.option(
        "--timeout",
        type=SECONDS,
        default=DEFAULT_TIMEOUT,
        show_default=True,
        metavar="SECONDS",
        help="How long checking one submission may take.",
    ),
)


def batch_flags(command: Callable[..., None]) -> Callable[..., None]:
    for flag in reversed(_FLAGS):
        command = flag(command)
    return command

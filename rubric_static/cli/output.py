"""Fits output to where it goes: a terminal or a pipe."""

import os
import sys
from contextlib import suppress

import click

from rubric_static.report.terminal import Terminal

_WIDEST = 120


def terminal(verbose: bool = False) -> Terminal:
    if not sys.stdout.isatty():
        return Terminal(verbose=verbose)
    import shutil

    colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Terminal(colour, min(shutil.get_terminal_size().columns, _WIDEST), verbose)


def show(output: str | bytes) -> None:
    """Print a whole report. A reader that leaves early must not change the exit code."""
    try:
        click.echo(output, nl=False)
    except BrokenPipeError:
        discard_output()


def discard_output() -> None:
    """The reader, such as `head`, has had enough, and the last flush must not complain."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

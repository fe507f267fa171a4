from pathlib import Path

import click

from rubric_static.api import bindings
from rubric_static.authoring.explanation import coverage, explanation
from rubric_static.authoring.starter import starter, write_new
from rubric_static.cli.options import as_given, eval_option
from rubric_static.cli.output import show
from rubric_static.rubric.companions import check_file_path
from rubric_static.rubric.model import Rubric


@click.command("init")
@click.argument("rubric")
@eval_option
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    help="Where to write, or - to print.  [default: beside the rubric]",
)
def command(rubric: str, eval: str | None, output: str | None) -> None:
    """Write a check file to edit. It never overwrites one."""
    loaded = Rubric.load(rubric, eval=eval)
    bound = bindings(loaded, None, None)
    if output == "-":
        show(starter(bound))
        return
    path = as_given(check_file_path(loaded), rubric) if output is None else Path(output)
    write_new(path, starter(bound))
    show(f"Wrote {path}. {coverage(explanation(bound))}\n")

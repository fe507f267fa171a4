from pathlib import Path

import click

from rubric_static.api import bindings, check_file_beside
from rubric_static.authoring.explanation import coverage, explanation
from rubric_static.authoring.starter import already_there, starter, write_new
from rubric_static.cli.output import show
from rubric_static.rubric.check_file import CHECK_FILE_NAMES
from rubric_static.rubric.model import Rubric


@click.command("init")
@click.argument("rubric")
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    help="Where to write, or - to print.  [default: checks.yaml beside the rubric]",
)
def command(rubric: str, output: str | None) -> None:
    """Write a check file to edit. It never overwrites one."""
    loaded = Rubric.load(rubric)
    bound = bindings(loaded, None, None)
    if output == "-":
        show(starter(bound))
        return
    if output is None and (existing := check_file_beside(loaded)):
        raise already_there(existing)
    folder = Path(rubric) if Path(rubric).is_dir() else Path(rubric).parent
    path = folder / CHECK_FILE_NAMES[0] if output is None else Path(output)
    write_new(path, starter(bound))
    show(f"Wrote {path}. {coverage(explanation(bound))}\n")

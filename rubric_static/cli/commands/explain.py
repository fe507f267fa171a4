import json

import click

from rubric_static.api import bindings, check_file_beside
from rubric_static.authoring.explanation import explanation, explanation_text
from rubric_static.cli.output import show
from rubric_static.rubric.model import Rubric


@click.command("explain")
@click.argument("rubric")
@click.option(
    "--checks", metavar="FILE", help="A check file.  [default: checks.yaml beside the rubric]"
)
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
def command(rubric: str, checks: str | None, form: str) -> None:
    """Say what each criterion's check tests, and where it comes from."""
    loaded = Rubric.load(rubric)
    named = check_file_beside(loaded) if checks is None else checks
    explained = explanation(bindings(loaded, named, None))
    show(json.dumps(explained, indent=2) + "\n" if form == "json" else explanation_text(explained))

import json

import click

from rubric_static.api import bindings
from rubric_static.authoring.explanation import explanation, explanation_text
from rubric_static.cli.options import checks_option, eval_option
from rubric_static.cli.output import show
from rubric_static.rubric.companions import check_file_beside
from rubric_static.rubric.model import Rubric


@click.command("explain")
@click.argument("rubric")
@eval_option
@checks_option
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
def command(rubric: str, eval: str | None, checks: str | None, form: str) -> None:
    """Say what each criterion's check tests, and where it comes from."""
    loaded = Rubric.load(rubric, eval=eval)
    named = check_file_beside(loaded) if checks is None else checks
    explained = explanation(bindings(loaded, named, None))
    show(json.dumps(explained, indent=2) + "\n" if form == "json" else explanation_text(explained))

import json
import os
from pathlib import Path
from typing import Any

import click

from rubric_static.api import bindings
from rubric_static.authoring.explanation import explanation, explanation_text
from rubric_static.cli.options import checks_option, eval_option
from rubric_static.cli.output import show
from rubric_static.rubric.companions import check_file_beside
from rubric_static.rubric.loading import load_all, rubric_file_in
from rubric_static.rubric.model import Rubric


@click.command("explain")
@click.argument("rubric")
@eval_option
@checks_option
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
def command(rubric: str, eval: str | None, checks: str | None, form: str) -> None:
    """Say what each criterion's check tests, and where it comes from.

    RUBRIC may also be a whole suite: a tree of scenarios, an evals.json or a workspace.
    """

    def explain(loaded: Rubric) -> dict[str, Any]:
        named = check_file_beside(loaded) if checks is None else checks
        return explanation(bindings(loaded, named, None))

    if _is_suite(Path(rubric), eval):
        from rubric_static.authoring.suite_explanation import suite_explanation, suite_text
        from rubric_static.suite.discovery import find_suite, only_eval

        explained = suite_explanation(only_eval(find_suite(rubric), eval), explain)
        text = suite_text(explained)
    else:
        explained = explain(Rubric.load(rubric, eval=eval))
        text = explanation_text(explained)
    show(json.dumps(explained, indent=2) + "\n" if form == "json" else text)


def _is_suite(path: Path, eval: str | None) -> bool:
    file = rubric_file_in(path) if os.path.isdir(path) else path
    # A rubric that comes through a pipe can be read only once.
    return file is None or (eval is None and os.path.isfile(file) and len(load_all(file)) > 1)

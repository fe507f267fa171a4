import sys
from pathlib import Path

import click

from rubric_static.api import CheckOptions, Grader
from rubric_static.authoring.expectations import run_examples, trials_text
from rubric_static.cli.exits import GATE_FAILED, INTERNAL
from rubric_static.cli.options import as_given, check_options
from rubric_static.cli.output import show
from rubric_static.report.model import has_internal_error
from rubric_static.rubric.companions import examples_path


@click.command("test")
@click.argument("rubric")
@click.option(
    "--examples",
    metavar="FILE",
    help="The expected verdicts.  [default: examples.yaml beside the rubric]",
)
@click.option("--strict", is_flag=True, help="Also exit 1 on an abstention.")
@check_options
def command(rubric: str, examples: str | None, strict: bool, options: CheckOptions) -> None:
    """Try the checks on submissions whose verdicts you know. Exit 1 on a wrong or stale one."""
    grader = Grader(rubric, **options)
    path = Path(examples) if examples else as_given(examples_path(grader.rubric), rubric)
    trials, reports = run_examples(grader, path)
    show(trials_text(trials, reports))
    if any(map(has_internal_error, reports.values())):
        sys.exit(INTERNAL)
    allowed = ("right",) if strict else ("right", "abstained")
    is_stale = any(d.code == "stale-check" for one in reports.values() for d in one.diagnostics)
    if is_stale or any(trial.finding not in allowed for trial in trials):
        sys.exit(GATE_FAILED)

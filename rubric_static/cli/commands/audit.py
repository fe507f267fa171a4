import json
import sys
from pathlib import Path

import click

from rubric_static.api import CheckOptions, Grader
from rubric_static.authoring.audit import audit, audit_text
from rubric_static.cli.exits import INTERNAL
from rubric_static.cli.options import check_options, rubric_option
from rubric_static.cli.output import show
from rubric_static.errors import UsageError
from rubric_static.report.model import has_internal_error


@click.command("audit")
@click.argument("results")
@rubric_option
@click.option(
    "--tolerance",
    type=float,
    default=0.0,
    metavar="FRACTION",
    help="Scores agree within this share of a criterion's points.  [default: 0]",
)
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
@check_options
def command(results: str, rubric: str, tolerance: float, form: str, options: CheckOptions) -> None:
    """Show where the checks and a judge's saved RESULTS agree, and where they do not."""
    if not 0 <= tolerance < 1:
        raise UsageError(f"--tolerance is {tolerance}. Give a fraction below 1, such as 0.1.")
    summary, reports = audit(Grader(rubric, **options), Path(results), tolerance)
    show(json.dumps(summary, indent=2) + "\n" if form == "json" else audit_text(summary))
    if any(map(has_internal_error, reports)):
        click.echo("internal error: a check broke. Run 'check' to see which.", err=True)
        sys.exit(INTERNAL)

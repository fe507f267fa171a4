import json
import sys

import click

from rubric_static.api import CheckOptions, Grader
from rubric_static.cli.exits import exit_code
from rubric_static.cli.options import check_options, gate_flags, rubric_option, validate_gate
from rubric_static.cli.output import show, terminal


@click.command("check")
@click.argument("submission")
@rubric_option
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
@click.option("-v", "--verbose", is_flag=True, help="Also explain the passes, and list everything.")
@gate_flags
@check_options
def command(
    submission: str,
    rubric: str,
    form: str,
    verbose: bool,
    fail_under: float | None,
    strict: bool,
    options: CheckOptions,
) -> None:
    """Score a submission against a rubric."""
    validate_gate(fail_under, strict)
    grader = Grader(rubric, **options)
    report = grader.report(grader.workspace(submission))
    if form == "json":
        show(json.dumps(report.to_dict(), indent=2) + "\n")
    else:
        show(terminal(verbose).render(report, fail_under))
    sys.exit(exit_code(report, fail_under, strict))

import json
import sys
from typing import Any

import click

from rubric_static.api import CheckOptions
from rubric_static.cli.batch_options import batch_flags
from rubric_static.cli.exits import GATE_FAILED, INTERNAL, UNUSABLE
from rubric_static.cli.judge_options import judge_options
from rubric_static.cli.options import check_options
from rubric_static.cli.output import show
from rubric_static.errors import UsageError
from rubric_static.report.wording import printable
from rubric_static.suite.grading import DEFAULT_AUDIT_OUTPUT, grade_suite
from rubric_static.suite.result import SuiteResult, validate_gates
from rubric_static.suite.text import as_text
from rubric_static.suite.wording import counted

_EXITS = {"unusable": UNUSABLE, "timeout": INTERNAL, "crash": INTERNAL, "internal-error": INTERNAL}
_WARNINGS = {"judge-failed": "the judge failed on", "no-grades": "saved grades are missing for"}


@click.command("suite")
@click.argument("suite")
@click.option(
    "--runs",
    metavar="PATTERN",
    help="Where the runs are, as in 'runs/{scenario}/{arm}/{run}'. A workspace needs none.",
)
@click.option("--control", metavar="ARM", help="The arm that the others are compared with.")
@click.option("--saved-grades", is_flag=True, help="Take each run's grading.json as the judge's.")
@click.option("--judge-only", is_flag=True, help="Switch the checks off, as a baseline.")
@judge_options
@batch_flags
@click.option(
    "--audit",
    type=float,
    metavar="FRACTION",
    help="Have the judge also grade this share of the runs in full, for 'calibrate'.",
)
@click.option(
    "--audit-output",
    default=DEFAULT_AUDIT_OUTPUT,
    show_default=True,
    metavar="FILE",
    help="Where those grades go.",
)
@click.option("--seed", default=0, show_default=True, help="Chooses the runs of the audit.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json"]),
    default="text",
    show_default=True,
    help="How to print the result.",
)
@click.option("-v", "--verbose", is_flag=True, help="Shorten no list.")
@click.option("--html", metavar="FILE", help="Also write a page for a browser.")
@click.option(
    "--write-grades",
    is_flag=True,
    help="Write a grading.json for each fully graded run that has none.",
)
@click.option(
    "--fail-under",
    type=float,
    metavar="FRACTION",
    help="Exit 1 if the mean of an arm other than the control cannot reach this, such as 0.7.",
)
@click.option(
    "--min-difference",
    type=float,
    metavar="FRACTION",
    help="Exit 1 if an arm cannot be this far above the control, such as 0.05.",
)
@click.option(
    "--strict",
    is_flag=True,
    help="Also exit 1 if a gate is not proven, or if a run could not be graded.",
)
@check_options
def command(
    form: str,
    verbose: bool,
    fail_under: float | None,
    min_difference: float | None,
    strict: bool,
    options: CheckOptions,
    **arguments: Any,
) -> None:
    """Grade every run of many scenarios, and compare their arms.

    SUITE is a tree of criteria.json scenarios, an evals.json, or a workspace of runs.
    """
    validate_gates(fail_under, min_difference)
    if strict and fail_under is None and min_difference is None:
        raise UsageError("--strict needs a gate. Add --fail-under or --min-difference.")
    result = grade_suite(progress=sys.stderr.isatty(), **arguments, **options)
    if form == "json":
        show(json.dumps(result.to_dict(), indent=2, default=str) + "\n")
    else:
        show(as_text(result, verbose))
    for line in _notes(result, arguments):
        click.echo(printable(line), err=True)
    if not any(run.report for run in result.runs):
        first = result.runs[0]
        causes = "; ".join(problem.message for problem in first.problems)
        click.echo(printable(f"error: no run was graded. {first.run.id}: {causes}"), err=True)
        sys.exit(max(UNUSABLE, _worst(result)))
    failures = result.failed_gates(fail_under, min_difference, strict=strict)
    for failure in failures:
        click.echo(printable(f"gate failed: {failure}."), err=True)
    sys.exit(max(_worst(result), GATE_FAILED if failures else 0))


def _worst(result: SuiteResult) -> int:
    """Saved grades stand in for a rubric that cannot be read."""
    codes = {p.code for p in result.problems if not (p.is_counted and p.code == "unusable")}
    return max((_EXITS.get(code, 0) for code in codes), default=0)


def _notes(result: SuiteResult, arguments: dict[str, Any]) -> list[str]:
    notes = []
    for code, what in _WARNINGS.items():
        if found := [problem for problem in result.problems if problem.code == code]:
            runs = counted(len({problem.where for problem in found}), "run")
            notes.append(f"warning: {what} {runs}. {found[0].where}: {found[0].message}")
    if left_out := sum(run.report is None for run in result.runs):
        notes.append(f"warning: the means leave out {counted(left_out, 'run')} with no grade.")
    is_open = any(run.score and not run.score.is_exact for run in result.runs)
    if is_open and not (arguments["judge"] or arguments["saved_grades"]):
        notes.append(
            "note: with no judge, scores are ranges. "
            "Add --judge-command, --judge-model or --saved-grades."
        )
    if arguments["audit"]:
        audited = counted(result.audited, "audited run")
        notes.append(f"Wrote {audited} to {arguments['audit_output']}.")
    if arguments["write_grades"]:
        notes.append(f"Wrote {counted(result.gradings_written, 'grading file')}.")
    if arguments["html"]:
        notes.append(f"Wrote {arguments['html']}.")
    return notes

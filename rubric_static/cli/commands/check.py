import json
import sys
from pathlib import Path

import click

from rubric_static.api import CheckOptions, Grader
from rubric_static.cli.exits import exit_code
from rubric_static.cli.judge_options import judge_options
from rubric_static.cli.options import (
    as_given,
    check_options,
    gate_flags,
    rubric_option,
    validate_gate,
    verbose_option,
)
from rubric_static.cli.output import show, terminal
from rubric_static.errors import RubricError
from rubric_static.facts.source import Diagnostic
from rubric_static.judging import Judge
from rubric_static.judging.screening import Screening
from rubric_static.report.model import INTERNAL_ERROR, Report, with_diagnostics
from rubric_static.rubric.files import read_text
from rubric_static.workspace import Workspace


@click.command("check")
@click.argument("submission")
@rubric_option
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "sarif", "junit", "markdown", "html"]),
    default="text",
    show_default=True,
    help="How to print the report.",
)
@verbose_option
@gate_flags
@judge_options
@check_options
def command(
    submission: str,
    rubric: str,
    form: str,
    verbose: bool,
    fail_under: float | None,
    strict: bool,
    judge: Judge | None,
    options: CheckOptions,
) -> None:
    """Score a submission, which is a folder or a file, against a rubric.

    Exits 0 when checked, 1 when the gate fails, 2 on unusable input and 3 on an internal error.
    """
    validate_gate(fail_under, strict)
    grader = Grader(rubric, **options)
    screening = Screening(grader, submission, fail_under)
    report = screening.ask(judge)
    if form == "text":
        show(terminal(verbose).render(report, fail_under))
    elif form == "json":
        show(json.dumps(report.to_dict(), indent=2) + "\n")
    elif form == "sarif":
        show(_sarif(report, Path(submission), Path(rubric), grader, screening.workspace))
    elif form == "html":
        from rubric_static.report.html.page import render

        show(
            render(
                report,
                screening.report,
                screening.workspace,
                submission,
                grader.rubric.task,
                fail_under,
            )
        )
    elif form == "junit":
        from rubric_static.report import junit

        show(junit.render(report, submission).encode())
    else:
        from rubric_static.report import markdown

        report, diagrams = _diagrams(report, screening.workspace)
        show(markdown.render(report, fail_under, diagrams).encode())
    sys.exit(exit_code(report, fail_under, strict))


def _sarif(
    report: Report, submission: Path, rubric: Path, grader: Grader, workspace: Workspace
) -> str:
    from rubric_static.report import sarif

    if grader.rubric.path:
        rubric = as_given(grader.rubric.path, str(rubric))
    # A rubric that came through a pipe cannot be read a second time.
    text = read_text(rubric, "a rubric", RubricError) if rubric.is_file() else ""
    folder = submission if submission.is_dir() else submission.parent
    files = {file.path: file.text or "" for file in workspace.submission.files}
    return sarif.render(report, folder, rubric, text, files)


def _diagrams(report: Report, workspace: Workspace) -> tuple[Report, list[str]]:
    """The workflows in Mermaid. Trouble in drawing them must not cost a report that is ready."""
    from rubric_static.frameworks import workflows
    from rubric_static.graphs.diagram import mermaid

    try:
        return report, [mermaid(workflow.graph()) for workflow in workflows(workspace)]
    except RecursionError:
        return report, []
    except Exception as error:
        broke = Diagnostic(INTERNAL_ERROR, f"Drawing the workflow raised {error!r}.")
        return with_diagnostics(report, [broke]), []

import json
import os
from pathlib import Path

import click

from rubric_static.api import Grader
from rubric_static.authoring.audit import Audit
from rubric_static.authoring.calibration import calibrated, calibration_summary, calibration_text
from rubric_static.authoring.starter import write_new
from rubric_static.batch.writing import replace_file
from rubric_static.cli.grade_options import compared_with_grades
from rubric_static.cli.output import show
from rubric_static.errors import CheckFileError
from rubric_static.rubric.check_file import FORMAT_VERSION
from rubric_static.rubric.files import read_text


@click.command("calibrate")
@compared_with_grades
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="FILE",
    help="Where to write the calibrated copy: a new file, or the check file itself.",
)
def command(grader: Grader, audited: Audit, form: str, output: str) -> None:
    """Leave to the judge each direction of a check that its saved RESULTS contradict."""
    source = grader.checks if isinstance(grader.checks, str) else grader.beside
    text = f"version: {FORMAT_VERSION}\n"
    if source is not None:
        text = read_text(Path(source), "a check file", CheckFileError)
    text = calibrated(text, audited, grader.rubric)
    if source is not None and os.path.realpath(source) == os.path.realpath(output):
        replace_file(Path(output), [text.encode()])
    else:
        write_new(Path(output), text)
    summary = calibration_summary(audited, grader.rubric)
    if form == "json":
        show(json.dumps(summary, indent=2) + "\n")
    else:
        show(f"{calibration_text(summary)}Wrote {output}.\n")

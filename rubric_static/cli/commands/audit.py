import json

import click

from rubric_static.api import Grader
from rubric_static.authoring.audit import Audit, audit_summary, audit_text
from rubric_static.cli.grade_options import compared_with_grades
from rubric_static.cli.output import show


@click.command("audit")
@compared_with_grades
def command(grader: Grader, audited: Audit, form: str) -> None:
    """Show where the checks and a judge's saved RESULTS agree, and where they do not."""
    summary = audit_summary(audited)
    show(json.dumps(summary, indent=2) + "\n" if form == "json" else audit_text(summary))

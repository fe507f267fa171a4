import json

import click

from rubric_static.api import check


@click.command("check")
@click.argument("submission")
@click.option("--rubric", required=True, metavar="PATH")
@click.option("--checks", metavar="FILE")
def command(submission: str, rubric: str, checks: str | None) -> None:
    """Score a submission against a rubric."""
    click.echo(json.dumps(check(submission, rubric, checks=checks).to_dict(), indent=2))

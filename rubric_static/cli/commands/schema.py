import click

from rubric_static.authoring.schema import schema_text
from rubric_static.checks.registry import kind_names
from rubric_static.cli.output import show


@click.command("schema")
def command() -> None:
    """Print the JSON Schema of check files, with any installed custom kinds."""
    show(schema_text(kind_names()))

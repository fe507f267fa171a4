import click

from rubric_static.authoring.facts import TOPICS, facts_text
from rubric_static.authoring.syntax_tree import trees_text
from rubric_static.cli.output import show
from rubric_static.submission import Submission
from rubric_static.workspace import Workspace


@click.command("facts")
@click.argument("submission")
@click.option(
    "--only", multiple=True, type=click.Choice(list(TOPICS)), help="Show this topic. Repeatable."
)
@click.option("--tree", is_flag=True, help="Show each file's syntax tree instead.")
@click.option("--baseline", metavar="PATH", help="The files that the task started from.")
@click.option(
    "--exclude", multiple=True, metavar="GLOB", help="Leave out matching files. Repeatable."
)
def command(
    submission: str,
    only: tuple[str, ...],
    tree: bool,
    baseline: str | None,
    exclude: tuple[str, ...],
) -> None:
    """Show what the checks can see in a submission."""
    if tree and only:
        raise click.UsageError("--tree has no topics. Leave out --only.")
    original = None if baseline is None else Submission.load(baseline)
    workspace = Workspace(Submission.load(submission, exclude=exclude), original)
    show(trees_text(workspace) if tree else facts_text(workspace, only or list(TOPICS)))

import click

from rubric_static.errors import UsageError
from rubric_static.frameworks import workflows
from rubric_static.graphs import diagram
from rubric_static.graphs.networks import call_graph, symbol_graph
from rubric_static.submission import Submission
from rubric_static.workspace import Workspace


@click.command("graph")
@click.argument("submission")
@click.option(
    "--of",
    type=click.Choice(["workflow", "calls", "symbols"]),
    help="Which graph. By default the workflows, or the calls if there is no workflow.",
)
@click.option("--format", "form", type=click.Choice(["mermaid", "dot"]), default="mermaid")
def command(submission: str, of: str | None, form: str) -> None:
    """Print a submission's workflow, call or symbol graph."""
    workspace = Workspace(Submission.load(submission))
    draw = diagram.mermaid if form == "mermaid" else diagram.dot
    flows = workflows(workspace) if of in (None, "workflow") else []
    if of == "workflow" and not flows:
        raise UsageError(f"{submission}: it has no Koog or LangGraph workflow. Try --of calls.")
    if not workspace.modules():
        raise UsageError(f"{submission}: it has no Kotlin or Python code, so there is no graph.")
    other = symbol_graph if of == "symbols" else call_graph
    click.echo("\n\n".join([draw(flow.graph()) for flow in flows] or [draw(other(workspace))]))

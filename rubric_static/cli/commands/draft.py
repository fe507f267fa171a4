import os
import sys
from pathlib import Path

import click

from rubric_static.batch.writing import require_writable
from rubric_static.cli.exits import UNUSABLE
from rubric_static.cli.judge_options import base_url_option
from rubric_static.cli.options import SECONDS, eval_option
from rubric_static.cli.output import show
from rubric_static.drafting.rounds import Draft, Model
from rubric_static.drafting.saving import Destination
from rubric_static.drafting.summary import summary
from rubric_static.drafting.targets import destinations
from rubric_static.errors import RubricStaticError, UsageError
from rubric_static.judging.command import Command
from rubric_static.judging.model import ModelJudge
from rubric_static.report.wording import printable
from rubric_static.rubric.files import read_text


@click.command("draft")
@click.argument("rubric")
@eval_option
@click.option("--model", metavar="PROVIDER/NAME", help="The model that writes the checks.")
@base_url_option
@click.option(
    "--model-command", metavar="COMMAND", help="A program that reads a prompt and prints a reply."
)
@click.option(
    "--prompt", is_flag=True, help="Print the prompt, or after --reply the one for repairs."
)
@click.option(
    "--reply",
    "replies",
    multiple=True,
    metavar="FILE",
    help="A model's answer to the prompt. Repeat it for the answers to the repairs.",
)
@click.option(
    "--repairs",
    type=click.IntRange(0, 10),
    default=2,
    show_default=True,
    metavar="N",
    help="How often what fails goes back to the model.",
)
@click.option(
    "--timeout",
    type=SECONDS,
    default=900,
    show_default=True,
    metavar="SECONDS",
    help="How long one reply may take.",
)
@click.option(
    "-o", "--output", metavar="FILE", help="The check file.  [default: the one beside the rubric]"
)
def command(
    rubric: str,
    eval: str | None,
    model: str | None,
    base_url: str | None,
    model_command: str | None,
    prompt: bool,
    replies: tuple[str, ...],
    repairs: int,
    timeout: float,
    output: str | None,
) -> None:
    """Have a model write checks for RUBRIC, or for a whole suite, and keep those that stand up.

    It adds only the criteria that are new or reworded, and saves examples for `test`.
    """
    is_by_hand = prompt or bool(replies)
    if [model is not None, model_command is not None, is_by_hand].count(True) != 1:
        raise UsageError("Give one of --model, --model-command, or --prompt and then --reply.")
    if base_url is not None and model is None:
        raise UsageError("--base-url is for a model. Name one with --model.")
    targets, problems = destinations(rubric, eval, Path(output) if output else None)
    if is_by_hand:
        if len(targets) > 1:
            raise UsageError(
                f"--prompt and --reply take one rubric, and {rubric} has {len(targets)}. "
                "Name its folder, or choose one with --eval."
            )
        _by_hand(targets[0], replies, prompt)
        return
    for problem in problems:
        click.echo(printable(f"skipped: {problem}"), err=True)
    if model is not None:
        _with_model(targets, ModelJudge(model, base_url=base_url, timeout=timeout).ask, repairs)
    elif model_command is not None:
        _with_model(targets, Command(model_command, timeout).ask, repairs)


def _by_hand(target: Destination, replies: tuple[str, ...], wants_prompt: bool) -> None:
    draft = Draft(target.rubric, target.wanted())
    for reply in replies:
        draft.take(read_text(Path(reply), "a model's reply", UsageError))
    if not wants_prompt:
        _conclude(target, draft)
    elif text := draft.prompt():
        show(text.encode(errors="replace"))
    else:
        click.echo("There is nothing left to ask.", err=True)


def _with_model(targets: list[Destination], model: Model, repairs: int) -> None:
    has_failed = False
    for number, target in enumerate(targets, 1):
        click.echo(printable(f"[{number}/{len(targets)}] {_shown(target.checks)}"), err=True)
        try:
            draft = Draft(target.rubric, target.wanted())
            if draft.wanted:  # Before a reply is paid for.
                require_writable(target.checks)
                require_writable(target.examples)
            draft.ask(model, repairs)
            _conclude(target, draft)
        except RubricStaticError as error:
            # One scenario must not cost the rest of a suite.
            click.echo(f"error: {error}", err=True)
            has_failed = True
    if has_failed:
        sys.exit(UNUSABLE)


def _conclude(target: Destination, draft: Draft) -> None:
    checks, results = _shown(target.checks), draft.results()
    if not draft.wanted:
        target.save({})
        show(f"Nothing to draft for {checks}: no criterion is new, reworded or without a pack.\n")
        return
    if not any(vetted.check for vetted in results.values()):
        causes = [problem for vetted in results.values() for problem in vetted.problems]
        cause = f"no check stood up: {causes[0]}" if causes else draft.failure
        raise UsageError(printable(f"Nothing was written to {checks}. From the model, {cause}."))
    target.save(results)
    show(f"{summary(draft)}Wrote {checks}.\n")
    if any(vetted.examples for vetted in results.values()):
        show(f"Its examples are in {_shown(target.examples)}, for `rubric-static test`.\n")


def _shown(path: Path) -> str:
    return os.path.relpath(path) if path.is_relative_to(Path.cwd()) else str(path)

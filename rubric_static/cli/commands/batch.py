import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

import click

from rubric_static.api import CheckOptions
from rubric_static.batch.journal import as_line
from rubric_static.batch.results import BatchResult
from rubric_static.batch.running import REPEATED_ID, check_many
from rubric_static.batch.spreadsheet import ENCODING, Spreadsheet, is_spreadsheet
from rubric_static.batch.summary import Summary
from rubric_static.batch.writing import naming_faults
from rubric_static.cli.batch_options import batch_flags
from rubric_static.cli.exits import INTERNAL, INTERRUPTED, UNUSABLE, exit_code
from rubric_static.cli.judge_options import judge_options
from rubric_static.cli.options import (
    check_options,
    gate_flags,
    rubric_option,
    validate_gate,
)
from rubric_static.cli.output import discard_output
from rubric_static.errors import UsageError
from rubric_static.judging import Judge
from rubric_static.judging.screening import JUDGE_FAILED
from rubric_static.report.wording import printable


@click.command("batch")
@click.argument(
    "submissions", nargs=-1, required=True, type=click.Path(exists=True, readable=False)
)
@rubric_option
@click.option("-o", "--output", metavar="FILE", help="JSON Lines.  [default: standard output]")
@click.option("--resume", is_flag=True, help="Keep the results in --output that still hold.")
@click.option("--csv", "table", metavar="FILE", help="Also write the results as CSV.")
@click.option(
    "--answer-key",
    default="answer",
    show_default=True,
    metavar="KEY",
    help="The key that holds the answer in a .jsonl file.",
)
@gate_flags
@judge_options
@batch_flags
@check_options
def command(
    submissions: tuple[str, ...],
    rubric: str,
    output: str | None,
    resume: bool,
    table: str | None,
    jobs: int | None,
    timeout: float,
    answer_key: str,
    fail_under: float | None,
    strict: bool,
    judge: Judge | None,
    judge_jobs: int,
    cache: str | None,
    options: CheckOptions,
) -> None:
    """Score many submissions against one rubric.

    Each argument is one submission, as in runs/*/, or a .jsonl file with one on each line.
    The summary goes to standard error.
    """
    validate_gate(fail_under, strict)
    if table and output and os.path.realpath(table) == os.path.realpath(output):
        raise UsageError("--csv and --output name the same file. Give each its own.")
    results = check_many(
        submissions,
        rubric,
        output=output,
        resume=resume,
        jobs=jobs,
        timeout=timeout,
        progress=sys.stderr.isatty() and bool(output or not sys.stdout.isatty()),
        answer_key=answer_key,
        judge=judge,
        threshold=fail_under,
        judge_jobs=judge_jobs,
        cache=cache,
        **options,
    )
    is_taken = table and os.path.isfile(table) and os.path.getsize(table)
    if table and is_taken and not (resume and is_spreadsheet(table)):
        raise UsageError(f"{table} is not empty. Remove it, or name another file.")
    summary = Summary(fail_under)
    worst = 0
    with ExitStack() as stack:
        spreadsheet = None
        for result in stack.enter_context(closing(results)):
            if not output:
                _stream(result)
            if table:
                # Opened late, so that a refused --resume leaves the earlier table as it was.
                spreadsheet = spreadsheet or stack.enter_context(_spreadsheet(table))
                with naming_faults(table):
                    spreadsheet.add(result)
            for line in _complaints(result):
                # Unlike click.echo, print lets the progress bar make room for the line.
                print(printable(line), file=sys.stderr)
            summary.add(result)
            worst = max(worst, _exit_code(result, fail_under, strict))
    if not summary.checked and not summary.errors:
        raise UsageError("The input holds no submissions. Give one JSON object a line.")
    click.echo(summary, err=True)
    if len(submissions) == 1 and os.path.isdir(submissions[0]):
        each = printable(os.path.join(submissions[0], "*", ""))
        click.echo(
            f"note: that folder was one submission. To check each subfolder, give {each}", err=True
        )
    sys.exit(worst)


def _stream(result: BatchResult) -> None:
    try:
        click.echo(as_line(result), nl=False)
    except BrokenPipeError:
        # The rest goes unchecked, so this must not look like a gate that passed.
        discard_output()
        sys.exit(INTERRUPTED)


@contextmanager
def _spreadsheet(path: str) -> Iterator[Spreadsheet]:
    with ExitStack() as stack:
        with naming_faults(path):
            stream = stack.enter_context(open(path, "w", encoding=ENCODING, newline=""))
        try:
            yield Spreadsheet(stream)
        finally:
            with naming_faults(path):
                stream.close()


def _complaints(result: BatchResult) -> Iterator[str]:
    if result.error:
        yield f"error: {result.id}: {result.error.message.removeprefix(f'{result.id}: ')}"
    for note in result.report.diagnostics if result.report else ():
        if note.code in (REPEATED_ID.code, JUDGE_FAILED):
            yield f"warning: {result.id}: {note.message} ({note.code})"


def _exit_code(result: BatchResult, fail_under: float | None, strict: bool) -> int:
    if result.report:
        return exit_code(result.report, fail_under, strict)
    return UNUSABLE if result.error and result.error.code == "unusable" else INTERNAL

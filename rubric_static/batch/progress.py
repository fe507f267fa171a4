"""A progress bar on standard error."""

from collections.abc import Generator
from contextlib import closing

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from rubric_static.batch.results import BatchResult


def with_progress(
    results: Generator[BatchResult, None, None], total: int | None
) -> Generator[BatchResult, None, None]:
    bar = Progress(
        "Checking",
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=Console(stderr=True),
        refresh_per_second=2,
        redirect_stdout=False,
    )
    with bar, closing(results):
        task = bar.add_task("", total=total)
        for result in results:
            bar.advance(task)
            yield result

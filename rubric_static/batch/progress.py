"""A progress bar on standard error."""

from collections.abc import Generator
from contextlib import closing
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

Result = TypeVar("Result")


def with_progress(
    results: Generator[Result, None, None], total: int | None, label: str
) -> Generator[Result, None, None]:
    bar = Progress(
        label,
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

"""`check_many()`: results in the input's order, with a bounded number under way."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Unpack

from rubric_static.api import CheckOptions, Grader
from rubric_static.batch import inputs, settings
from rubric_static.batch.inputs import Entry, Submissions
from rubric_static.batch.isolation import check_isolated
from rubric_static.batch.journal import Journal, open_journal
from rubric_static.batch.results import BatchResult, Failure
from rubric_static.errors import UsageError
from rubric_static.report.model import Report
from rubric_static.rubric.model import RubricLike
from rubric_static.submission import SubmissionLike

DEFAULT_TIMEOUT = 60.0
# Enough that the other workers stay busy while one has a slow submission.
_AHEAD_PER_JOB = 32
Pending = Future[Report | Failure]


def check_many(
    submissions: Submissions,
    rubric: RubricLike,
    *,
    output: str | os.PathLike[str] | None = None,
    resume: bool = False,
    jobs: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    executor: Executor | None = None,
    progress: bool = False,
    answer_key: str = "answer",
    **options: Unpack[CheckOptions],
) -> Generator[BatchResult, None, None]:
    """Check many submissions, and yield a result for each as it is iterated, in their order.

    Args:
        submissions: Whatever `check()` takes, `(id, submission)` pairs, or `.jsonl` files.
        output: A JSON Lines file. Each result is written to it before it is yielded.
        resume: Yield the results that `output` already holds, then check the rest.
        jobs: How many to check at once. By default, one for each core.
        timeout: The seconds that one submission may take.
        executor: Where to run the checks. It is left open. Give its size as `jobs`.
        progress: Show a progress bar on standard error.
        answer_key: The key that holds the answer in a `.jsonl` file.
        options: As for `check()`.
    """
    if resume and output is None:
        raise UsageError("There is nothing to resume from. Name the file with --output or output=.")
    if jobs is not None and (type(jobs) is not int or jobs < 1):
        raise UsageError(f"'jobs' is {jobs!r}. Give a positive integer.")
    if not isinstance(timeout, int | float) or not 0 < timeout <= 1e6:
        raise UsageError(f"'timeout' is {timeout!r}. Give a number of seconds.")
    items = inputs.as_items(submissions)
    total = inputs.count(items)
    grader = Grader(rubric, **options)
    setup, digest = settings.packed(grader), settings.digest(grader)
    workers = jobs or _cores()

    def results() -> Generator[BatchResult, None, None]:
        remaining = inputs.entries(items, answer_key)
        with ExitStack() as stack:
            journal = stack.enter_context(open_journal(Path(output), resume)) if output else None
            if journal:
                yield from _resumed(journal, remaining, digest)
            pool = executor or stack.enter_context(ThreadPoolExecutor(workers))

            def start(submission: SubmissionLike) -> Pending:
                return pool.submit(check_isolated, setup, submission, timeout)

            checked = _in_order(remaining, start, workers * _AHEAD_PER_JOB, digest)
            for result in stack.enter_context(closing(checked)):
                if journal:
                    journal.add(result)
                yield result

    if progress:
        from rubric_static.batch.progress import with_progress

        return with_progress(results(), total)
    return results()


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _resumed(journal: Journal, remaining: Iterator[Entry], digest: str) -> Iterator[BatchResult]:
    for number, result in enumerate(journal.saved(), 1):
        entry = next(remaining, None)
        if result.settings != digest:
            cause = "was checked with another rubric, check file or options"
        # A line that could not be read had no id of its own, and may have been mended since.
        elif entry is None or (entry.id != result.id and not result.error):
            cause = f"is {result.id!r}, where the input {f'has {entry.id!r}' if entry else 'ends'}"
        else:
            yield result
            continue
        raise UsageError(
            f"{journal.path}:{number}: this result {cause}. "
            "Resume with the same arguments, or name another output file."
        )


def _in_order(
    entries: Iterable[Entry], start: Callable[[SubmissionLike], Pending], ahead: int, digest: str
) -> Generator[BatchResult, None, None]:
    waiting: deque[tuple[str, Pending]] = deque()
    try:
        for name, submission in entries:
            future = _known(submission) if isinstance(submission, Failure) else start(submission)
            waiting.append((name, future))
            while waiting and (len(waiting) >= ahead or waiting[0][1].done()):
                yield _result(*waiting.popleft(), digest)
        while waiting:
            yield _result(*waiting.popleft(), digest)
    finally:
        for _, future in waiting:
            future.cancel()


def _known(failure: Failure) -> Pending:
    future = Pending()
    future.set_result(failure)
    return future


def _result(name: str, future: Pending, digest: str) -> BatchResult:
    # An exception here is the executor's and not the submission's. It ends the batch, so that a
    # resumed one checks this submission again.
    outcome = future.result()
    if isinstance(outcome, Failure):
        return BatchResult(name, digest, error=outcome)
    return BatchResult(name, digest, report=outcome)

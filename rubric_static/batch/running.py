"""`check_many()`: results in the input's order, with a bounded number under way."""

import os
from collections.abc import Generator, Iterable
from concurrent.futures import Executor, Future
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Unpack

from rubric_static.api import CheckOptions, Grader
from rubric_static.batch import inputs, settings
from rubric_static.batch.inputs import BatchItem, Submissions
from rubric_static.batch.isolation import DEFAULT_TIMEOUT, Workers
from rubric_static.batch.journal import Journal, open_journal
from rubric_static.batch.judge_pool import DEFAULT_JUDGE_JOBS, Judged, JudgePool, judge_pool
from rubric_static.batch.ordering import in_order, known
from rubric_static.batch.results import BatchResult, Failure
from rubric_static.errors import SubmissionError, UsageError
from rubric_static.facts.source import Diagnostic
from rubric_static.judging import Judge
from rubric_static.judging.request import JudgeRequest
from rubric_static.judging.screening import Screening, needs_judge
from rubric_static.report.model import Report, with_diagnostics
from rubric_static.report.numbers import exact_threshold
from rubric_static.rubric.model import RubricLike
from rubric_static.submission import Submission, SubmissionLike

REPEATED_ID = Diagnostic("repeated-id", "This id is repeated: an earlier submission has it too.")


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
    judge: Judge | None = None,
    threshold: float | None = None,
    judge_jobs: int = DEFAULT_JUDGE_JOBS,
    cache: str | os.PathLike[str] | None = None,
    **options: Unpack[CheckOptions],
) -> Generator[BatchResult, None, None]:
    """Check many submissions, and yield a result for each as it is iterated, in their order.

    Args:
        submissions: Whatever `check()` takes, `(id, submission)` pairs, or `.jsonl` files.
        output: A JSON Lines file. Each result is written to it before it is yielded.
        resume: Keep each result in `output` whose submission is unchanged, and check the rest.
        jobs: How many to check at once. By default, one for each core.
        timeout: The seconds that checking one submission may take.
        executor: Where to run the checks. It is left open. Give its size as `jobs`.
        progress: Show a progress bar on standard error.
        answer_key: The key that holds the answer in a `.jsonl` file.
        judge, threshold: As for `prefilter()`. The judge is called from several threads.
        judge_jobs: How many calls of the judge are under way at once.
        cache: A folder that keeps the judge's replies. The judge needs an `identity`, as text.
        options: As for `check()`.
    """
    if resume and output is None:
        raise UsageError("There is nothing to resume from. Name the file with --output or output=.")
    if threshold is not None:
        exact_threshold(threshold)
    workers = Workers(jobs, timeout, executor)
    items = inputs.as_items(submissions)
    total = inputs.count(items)
    grader = Grader(rubric, **options)
    judges = judge_pool(judge, judge_jobs, cache)
    batch = _Batch(grader, workers, judges, threshold, answer_key)
    results = batch.results(inputs.entries(items, answer_key), output, resume)
    if progress:
        from rubric_static.batch.progress import with_progress

        return with_progress(results, total, "Checking")
    return results


@dataclass(frozen=True)
class _Checked:
    content: str
    report: Report
    request: JudgeRequest | None


_Outcome = _Checked | Failure | BatchResult
"""What checking a submission came to. A `BatchResult` is one that was saved before."""


def _check(
    grader: Grader, submission: SubmissionLike, *, threshold: float | None, has_judge: bool
) -> _Checked:
    loaded = Submission.load(submission, exclude=grader.exclude, limits=grader.limits)
    screening = Screening(grader, loaded, threshold)
    request = screening.request if has_judge else None
    return _Checked(settings.content_digest(loaded), screening.report, request)


class _Batch:
    def __init__(
        self,
        grader: Grader,
        workers: Workers,
        judges: JudgePool | None,
        threshold: float | None,
        answer_key: str,
    ) -> None:
        self._grader = grader
        self._workers = workers
        self._judges = judges
        self._threshold = threshold
        self._setup = settings.packed(grader)
        self._digests = settings.digests(
            grader, answer_key, judges and (judges.identity, threshold)
        )

    def results(
        self, entries: Iterable[BatchItem], output: str | os.PathLike[str] | None, resume: bool
    ) -> Generator[BatchResult, None, None]:
        seen: set[str] = set()
        with ExitStack() as stack:
            journal = stack.enter_context(open_journal(Path(output), resume)) if output else None
            if journal:
                journal.index(self._digests)
            stack.enter_context(self._workers)
            checked = in_order(entries, partial(self._start_check, journal), self._workers.jobs)
            stack.enter_context(closing(checked))
            judged = in_order(checked, self._start_judge, self._judges.jobs if self._judges else 1)
            for (entry, outcome), ruling in stack.enter_context(closing(judged)):
                result = self._result(entry, outcome, ruling)
                if entry.id in seen and result.report:
                    result = replace(result, report=with_diagnostics(result.report, [REPEATED_ID]))
                seen.add(entry.id)
                if journal and not isinstance(outcome, BatchResult):
                    journal.add(result)
                yield result
            if journal:
                journal.drop_superseded(seen)

    def _start_check(self, journal: Journal | None, entry: BatchItem) -> Future[_Outcome]:
        if journal and (saved := self._saved(journal, entry)):
            return known(saved)
        if isinstance(entry.submission, Failure):
            return known(entry.submission)
        task = partial(_check, threshold=self._threshold, has_judge=self._judges is not None)
        return self._workers.submit(self._setup, task, entry.submission)

    def _start_judge(self, checked: tuple[BatchItem, _Outcome]) -> Future[Any]:
        _, outcome = checked
        if self._judges and isinstance(outcome, _Checked) and outcome.request:
            return self._judges.submit(outcome.report, outcome.request)
        return known(None)

    def _result(self, entry: BatchItem, outcome: _Outcome, judged: Judged | None) -> BatchResult:
        if isinstance(outcome, BatchResult):
            return outcome
        if isinstance(outcome, Failure):
            content = self._content(entry) or settings.digest(outcome.message)
            return BatchResult(entry.id, self._digests.settings, None, outcome, content)
        report = judged.report if judged else outcome.report
        return BatchResult(entry.id, self._digests.settings, report, None, outcome.content)

    def _saved(self, journal: Journal, entry: BatchItem) -> BatchResult | None:
        if not journal.holds(entry.id) or entry.is_bad_line:
            return None
        if content := self._content(entry):
            return journal.claim(entry.id, content, self._is_final)
        # What cannot be read any more cannot be checked again, so its report is all there is.
        return journal.claim(entry.id, None, lambda result: result.report is not None)

    def _is_final(self, result: BatchResult) -> bool:
        """Not one that the judge failed on."""
        return not (self._judges and result.report and needs_judge(result.report, self._threshold))

    def _content(self, entry: BatchItem) -> str | None:
        if isinstance(entry.submission, Failure):
            return None
        grader = self._grader
        try:
            loaded = Submission.load(entry.submission, exclude=grader.exclude, limits=grader.limits)
        except SubmissionError:
            return None
        return settings.content_digest(loaded)

"""Asks a judge about many submissions, several at once, and pays for no reply twice."""

import os
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from threading import Lock, Semaphore, Thread
from weakref import WeakValueDictionary

from rubric_static.batch.cache import ReplyCache, read_scores, write_scores
from rubric_static.batch.ordering import job_count
from rubric_static.errors import UsageError
from rubric_static.judging import Judge, require_callable
from rubric_static.judging.reply import JudgeError, scores_in
from rubric_static.judging.request import JudgeRequest
from rubric_static.judging.screening import needs_judge, unanswered
from rubric_static.report.model import Report

DEFAULT_JUDGE_JOBS = 4


@dataclass(frozen=True)
class Judged:
    report: Report
    is_cached: bool = False

    @property
    def is_whole(self) -> bool:
        """The judge gave a usable score for everything that it was asked."""
        return not needs_judge(self.report, None)


class JudgePool:
    def __init__(self, judge: Judge, jobs: int, cache: str | os.PathLike[str] | None) -> None:
        require_callable(judge)
        self.jobs = job_count("judge_jobs", jobs)
        identity = getattr(judge, "identity", None)
        if cache is not None and not isinstance(identity, str):
            raise UsageError(
                "A cache must tell one judge from another. Name yours, with its model and "
                "settings: judge.identity = 'my-model, temperature 0'."
            )
        self.identity = str(identity or getattr(judge, "__qualname__", type(judge).__qualname__))
        self._judge = judge
        self._cache = None if cache is None else ReplyCache(Path(cache), self.identity)
        self._slots = Semaphore(self.jobs)
        self._turns: WeakValueDictionary[Path, Lock] = WeakValueDictionary()
        self._turns_guard = Lock()

    def submit(self, report: Report, request: JudgeRequest) -> Future[Judged]:
        future = Future[Judged]()

        def run() -> None:
            with self._slots:
                if future.set_running_or_notify_cancel():
                    try:
                        future.set_result(self._judged(report, request))
                    except BaseException as error:
                        future.set_exception(error)

        # Not an executor's thread, which Ctrl-C would have to wait for.
        Thread(target=run, daemon=True).start()
        return future

    def _judged(self, report: Report, request: JudgeRequest) -> Judged:
        if self._cache is None:
            return self._asked(report, request, None)
        file = self._cache.file_for(request)
        with self._turns_guard:
            turn = self._turns.setdefault(file, Lock())
        # Equal requests take turns, so that the first reply serves them all, now and next time.
        with turn:
            cached = Judged(report.merge(read_scores(file)), is_cached=True)
            return cached if cached.is_whole else self._asked(report, request, file)

    def _asked(self, report: Report, request: JudgeRequest, file: Path | None) -> Judged:
        try:
            scores = scores_in(self._judge(request))
        except JudgeError as error:
            return Judged(unanswered(report, error))
        judged = Judged(report.merge(scores))
        if file and judged.is_whole:
            write_scores(file, scores)
        return judged


def judge_pool(
    judge: Judge | None, jobs: int, cache: str | os.PathLike[str] | None
) -> JudgePool | None:
    if judge is None and cache is not None:
        raise UsageError("The cache holds a judge's replies, and there is no judge. Name one.")
    return None if judge is None else JudgePool(judge, jobs, cache)

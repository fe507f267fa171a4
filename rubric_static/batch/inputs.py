"""The submissions of a batch, each with its id, read only as they are needed."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from rubric_static.batch.results import Failure
from rubric_static.errors import SubmissionError, UsageError
from rubric_static.submission import Submission, SubmissionLike

Item = SubmissionLike | tuple[str | int, SubmissionLike]
Submissions = Iterable[Item] | str | os.PathLike[str]
_JSON_LINES = (".jsonl", ".ndjson")
_ANSWER_FILE = "answer.md"


class BatchItem(NamedTuple):
    id: str
    submission: SubmissionLike | Failure
    is_bad_line: bool = False


def as_items(submissions: Submissions) -> Iterable[Item]:
    if isinstance(submissions, str | os.PathLike):
        return [submissions]
    if isinstance(submissions, Mapping) or not isinstance(submissions, Iterable):
        raise UsageError(
            f"The submissions are a {type(submissions).__name__}. Give a list of them, "
            "or of (id, submission) pairs, such as a dict's items()."
        )
    return submissions


def entries(items: Iterable[Item], answer_key: str) -> Iterator[BatchItem]:
    for position, item in enumerate(items, 1):
        if isinstance(item, tuple) and len(item) == 2:
            yield _given(str(item[0]), item[1])
        elif path := json_lines_path(item):
            for number, line in _lines(path):
                yield _entry(line, f"{path}:{number}", answer_key)
        elif isinstance(item, str | os.PathLike):
            yield _given(os.fspath(item), item)
        else:
            yield _given(str(position), item)


def _given(name: str, submission: object) -> BatchItem:
    """In a form that pickles, and that means the same in a worker's own folder."""
    if isinstance(submission, str | os.PathLike) and submission != "":
        return BatchItem(name, Path(submission).absolute())
    if isinstance(submission, Submission):
        return BatchItem(name, submission)
    if isinstance(submission, Mapping) and all(
        isinstance(content, str | bytes) for content in submission.values()
    ):
        return BatchItem(name, dict(submission))
    advice = "Give a path, a mapping of paths to text, or a Submission."
    return BatchItem(name, Failure("unusable", f"{submission!r:.60} is not a submission. {advice}"))


def count(items: Iterable[Item]) -> int | None:
    """How many entries there are, if that can be told without using them up."""
    if not isinstance(items, list | tuple):
        return None
    paths = [path for item in items if (path := json_lines_path(item))]
    if any(path.is_fifo() for path in paths):
        return None
    return len(items) - len(paths) + sum(1 for path in paths for _ in _lines(path))


def json_lines_path(item: object) -> Path | None:
    if isinstance(item, str | os.PathLike) and Path(item).suffix.lower() in _JSON_LINES:
        return Path(item)
    return None


def _lines(path: Path) -> Iterator[tuple[int, bytes]]:
    try:
        with path.open("rb") as stream:
            for number, line in enumerate(stream, 1):
                if number == 1 and b"\0" in line[:4]:
                    raise SubmissionError(f"{path}: it is not UTF-8. Save it as UTF-8.")
                if line.strip():
                    yield number, line
    except OSError as error:
        raise SubmissionError(
            f"{path}: {error.strerror}. Give the path of a JSON Lines file."
        ) from error


def _entry(line: bytes, place: str, answer_key: str) -> BatchItem:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        failure = Failure("unusable", f"{place}: not valid JSON ({error}). Mend the line.")
        return BatchItem(place, failure, is_bad_line=True)
    if not isinstance(record, dict):
        record = {}
    name = place if record.get("id") is None else str(record["id"])
    answer, files = record.get(answer_key), record.get("files")
    if isinstance(answer, str) and files is None:
        return BatchItem(name, {_ANSWER_FILE: answer})
    if isinstance(files, dict) and answer is None:
        return _given(name, files)
    advice = (
        f"give an object with either '{answer_key}' as text, or 'files' as paths and their text"
    )
    failure = Failure("unusable", f"{place}: {advice}. Another key can be named with --answer-key.")
    return BatchItem(name, failure, is_bad_line=True)

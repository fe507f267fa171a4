"""The files that an evaluation harness leaves among an agent's outputs, and transcripts."""

import re
from typing import Literal

from rubric_static import lazy_re
from rubric_static.answers.catalog import is_prose
from rubric_static.facts.source import Source

_RESERVED = ("grading.json", "timing.json", "eval_metadata.json")
_HARNESS_FOLDER = lazy_re.compile(r"outputs?|(?:run|eval|iteration)[-_].*|\w+_skill")
_HARNESS_NAME = lazy_re.compile(
    r"(?:^|[-_.])(?:grading|grades?|timings?|metrics|meta(?:data)?|benchmark|feedback|assertions)"
    r"(?:[-_.].*)?\.(?:jsonl?|txt|md)$"
)
_GRADES = r'"(?:expectations|assertions|assertion_results|evidence|text)"\s*+:'
_VERDICTS = r'"(?:passed|pass|pass_rate)"\s*+:'
_RUN_RECORD = (
    r'"(?:eval_id|eval_name|total_tokens|total_duration_seconds|executor_\w{1,30}|grader_\w{1,30}'
    r'|total_tool_calls|transcript_chars|run_summary)"\s*+:'
)
_TRANSCRIPT_NAME = lazy_re.compile(r"(?:^|[-_./])(?:transcripts?|trajectory|traj)[-_./]")
_LOG_NAME = lazy_re.compile(
    r"(?:^|[-_./])(?:conversation|chat|session|messages|history|events)[-_.]"
)
_TURN = r"(?im)^[ \t#*>\[]{0,8}(?:%s)(?:[*\]]{0,2}:|[*\] \t]{0,4}$)"
_ASSISTANT_RECORD = r'"(?:role|type)"\s*+:\s*+"assistant"'


def harness_origin(path: str, text: str) -> Literal["sure", "likely"] | None:
    """Whether a harness wrote the file. A solution may have its own `config/timing.json`."""
    *folders, name = path.casefold().split("/")
    if not _HARNESS_NAME.search(name):
        return None
    is_where_harnesses_write = all(map(_HARNESS_FOLDER.fullmatch, folders[-1:]))
    if name not in _RESERVED and not is_where_harnesses_write:
        return None
    if _has_harness_content(name, text):
        return "sure"
    return "likely" if name in _RESERVED and is_where_harnesses_write else None


def _has_harness_content(name: str, text: str) -> bool:
    if name.endswith((".md", ".txt")):
        speaks_of_assertions = re.search(r"(?i)\b(?:assertion|expectation)", text)
        return "grading" in name and bool(speaks_of_assertions and re.search("PASS|FAIL", text))
    has_grades = re.search(_GRADES, text) and re.search(_VERDICTS, text)
    is_task = '"assertions"' in text and '"prompt"' in text
    is_timing = name in _RESERVED and '"duration_ms"' in text
    return bool(has_grades or is_task or is_timing or re.search(_RUN_RECORD, text))


def is_transcript(file: Source) -> bool:
    """Whether the file is a record of the conversation in which the work was done."""
    if not is_prose(file.language) and file.language != "json":
        return False
    path = f"{file.path.casefold()}."
    if _TRANSCRIPT_NAME.search(path):
        return True
    if file.language == "json":
        return bool(_LOG_NAME.search(path) and re.search(_ASSISTANT_RECORD, file.text))
    user = _TURN % "user|human"
    may_be_log = _LOG_NAME.search(path) or re.match(user, file.text[:200].lstrip())
    return bool(
        may_be_log and re.search(user, file.text) and re.search(_TURN % "assistant", file.text)
    )

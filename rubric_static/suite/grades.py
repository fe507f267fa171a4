"""`grading.json`: the grades that a harness saved beside a run."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from rubric_static.errors import RubricStaticError
from rubric_static.rubric.files import read_json
from rubric_static.rubric.model import Criterion, Rubric, normalised

_LISTS = ("expectations", "assertion_results", "assertions", "results", "checks", "grades")
_TEXTS = ("text", "assertion", "expectation", "criterion", "description", "name", "id")
_VERDICTS = ("passed", "pass", "verdict", "result", "status")
_EVIDENCE = ("evidence", "reason", "reasoning", "notes")
_PASSES = ("true", "pass", "passed", "yes", "1")
_FAILS = ("false", "fail", "failed", "no", "0")
# Scripts that are written without spaces are compared character by character.
_UNSPACED = "\u3040-\u9fff\uac00-\ud7af"
_WORD = rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+|[<>]"
_NEGATIONS = frozenset({"no", "not", "never", "without", "avoids", "t", "不", "未", "无", "没"})
_OPENING_WORDS = 4
_LEAST_OVERLAP = 0.7


class GradingError(RubricStaticError):
    """A grading file cannot be read."""


@dataclass(frozen=True)
class Grade:
    text: str
    """The assertion, in the grader's words."""
    share: float | None
    """1 for a pass and 0 for a fail. None if the entry has no verdict that is understood."""
    evidence: str = ""
    label: str = ""
    """Its `name` or `id`."""
    is_from_check: bool = False
    """This tool wrote it from a check's verdict, so it is no second opinion."""


def read_grades(path: Path) -> list[Grade]:
    data = read_json(path, "a grading file", GradingError)
    lists = [data.get(key) for key in _LISTS] if isinstance(data, Mapping) else [data]
    for entries in lists:
        grades = list(_grades(entries)) if isinstance(entries, list) else []
        if any(grade.share is not None for grade in grades):
            return grades
    raise GradingError(
        f"{path}: there are no grades. Give 'expectations', a list of objects with "
        "'text', 'passed' and 'evidence'."
    )


def _grades(entries: list[Any]) -> Iterator[Grade]:
    for entry in entries:
        if isinstance(entry, Mapping) and (text := _first(entry, _TEXTS)):
            is_from_check = "check_source" in entry
            label = _first(entry, ("name", "id"))
            yield Grade(text, _share(entry), _first(entry, _EVIDENCE), label, is_from_check)


def _first(entry: Mapping[str, Any], keys: Sequence[str]) -> str:
    for key in keys:
        parts = entry[key] if isinstance(entry.get(key), list) else [entry.get(key)]
        if text := "\n".join(str(part) for part in parts if part is not None).strip():
            return text
    return ""


def _share(entry: Mapping[str, Any]) -> float | None:
    verdict = _first(entry, _VERDICTS).casefold()
    if verdict in _PASSES:
        return 1
    if verdict not in _FAILS:
        return None
    # What `--write-grades` adds to a criterion that got part of its points.
    share = entry.get("share")
    return share if isinstance(share, float) and 0 < share < 1 else 0


def matched(grades: Sequence[Grade], rubric: Rubric) -> list[Grade | None]:
    """The grade of each criterion, in the rubric's order, or None where none is surely its own."""
    criteria = rubric.criteria
    found: list[Grade | None] = [None] * len(criteria)
    left = dict(enumerate(grades))
    for is_same in (_has_both, _has_its_text, _has_its_name):
        for position, criterion in enumerate(criteria):
            if found[position] is None:
                index = next((i for i, grade in left.items() if is_same(grade, criterion)), None)
                found[position] = None if index is None else left.pop(index)
    for index, grade in left.items():
        overlaps = [_overlap(grade.text, criterion) for criterion in criteria]
        best = max(overlaps, default=0)
        if len(grades) == len(criteria) and overlaps[index] == best >= _LEAST_OVERLAP:
            position = index
        elif best == 1 and overlaps.count(best) == 1:
            position = overlaps.index(best)
        else:
            continue
        found[position] = found[position] or grade
    return found


def as_scores(grades: Sequence[Grade | None], criteria: Sequence[Criterion]) -> list[Any]:
    """Matched grades as a judge would have replied."""
    return [
        {
            "name": criterion.name,
            "score": grade.share * float(criterion.max_score),
            "max_score": float(criterion.max_score),
            "reasoning": _reasoning(grade, criterion),
        }
        for grade, criterion in zip(grades, criteria, strict=True)
        if grade and grade.share is not None
    ]


def _reasoning(grade: Grade, criterion: Criterion) -> str:
    if _has_its_text(grade, criterion) or _plain(grade.text) == _plain(criterion.name):
        return grade.evidence
    return f"{grade.evidence} (graded as: {grade.text})".strip()


@lru_cache(maxsize=4096)
def _plain(text: str) -> str:
    return re.sub("[`'\"\u2018\u2019\u201c\u201d]", "", normalised(text)).rstrip(".")


def _has_both(grade: Grade, criterion: Criterion) -> bool:
    return grade.label == criterion.name and _has_its_text(grade, criterion)


def _has_its_text(grade: Grade, criterion: Criterion) -> bool:
    spellings = (criterion.description, f"{criterion.name}: {criterion.description}")
    return _plain(grade.text) in map(_plain, spellings)


def _has_its_name(grade: Grade, criterion: Criterion) -> bool:
    names = (grade.text, grade.label, grade.text.partition(": ")[0])
    return _plain(criterion.name) in map(_plain, names)


def _overlap(text: str, criterion: Criterion) -> float:
    """The share of a grade's words that the criterion has. Graders often shorten an assertion."""
    words = set(re.findall(_WORD, normalised(text)))
    wording = re.findall(_WORD, normalised(criterion.description or criterion.name))
    added = words.difference(wording)
    adds_meaning = any(word in _NEGATIONS or not word.isalpha() for word in added)
    is_ban = not _NEGATIONS.isdisjoint(wording[:_OPENING_WORDS])
    if not words or adds_meaning or (is_ban and _NEGATIONS.isdisjoint(words)):
        return 0
    return 1 - len(added) / len(words)

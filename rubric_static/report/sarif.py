"""SARIF 2.1.0, for code scanning: one result for each criterion that falls short."""

import hashlib
import json
import os
import re
from collections.abc import Mapping
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from rubric_static.report import wording
from rubric_static.report.model import CriterionResult, Report, has_internal_error
from rubric_static.report.numbers import shown
from rubric_static.rubric.model import normalised

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
# In a SARIF message, square brackets make a link and braces a placeholder.
_ESCAPES = str.maketrans({"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})


class _Place(NamedTuple):
    path: Path
    line: int
    column: int
    text: str
    """The whole line."""
    message: str | None = None


def render(
    report: Report, folder: Path, rubric: Path, rubric_text: str, files: Mapping[str, str]
) -> str:
    """`folder` is what the `files` are relative to. Both paths appear as they are given."""
    ids = _rule_ids(report)
    lines = cache(lambda text: text.split("\n"))

    def line_of(text: str, number: int) -> str:
        return "".join(lines(text)[number - 1 : number])

    def places(result: CriterionResult) -> list[_Place]:
        cited = [
            _Place(
                folder / e.path, e.line, e.column, line_of(files.get(e.path, ""), e.line), e.message
            )
            for e in result.evidence
        ]
        number = _line_number(result.name, rubric_text)
        return cited or [_Place(rubric, number, 1, line_of(rubric_text, number))]

    results = [
        {
            "ruleId": ids[index],
            "ruleIndex": index,
            "level": "error" if result.verdict == "fail" else "warning",
            "message": _message(f"{result.name} ({wording.points(result)}): {result.reason}"),
            **_locations(ids[index], places(result)),
            "properties": {
                key: getattr(result, key)
                for key in ("verdict", "low", "high", "max_score", "source")
            },
        }
        for index, result in enumerate(report.criteria)
        if result.falls_short
    ]
    rules = [
        {
            "id": rule_id,
            "shortDescription": _message(result.name),
            "fullDescription": _message(result.description or result.name),
            "help": _help(result),
        }
        for rule_id, result in zip(ids, report.criteria, strict=True)
    ]
    invocation = {
        "executionSuccessful": not has_internal_error(report),
        "toolExecutionNotifications": [
            {"level": "warning", "message": _message(wording.note(diagnostic))}
            for diagnostic in report.diagnostics
        ],
    }
    driver = {"name": "rubric-static", "version": version("rubric-static"), "rules": rules}
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "invocations": [invocation],
        "results": results,
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _rule_ids(report: Report) -> list[str]:
    """From the names, so that an alert keeps its identity when the rubric is reordered."""
    ids: dict[str, None] = {}
    for position, result in enumerate(report.criteria, 1):
        slug = "-".join(re.findall(r"\w+", normalised(result.name)))[:200] or "criterion"
        ids[f"{slug}.{position}" if slug in ids else slug] = None
    return list(ids)


def _message(text: str) -> dict[str, str]:
    return {"text": wording.printable(text).translate(_ESCAPES)}


def _help(result: CriterionResult) -> dict[str, str]:
    worth = f"The rubric gives up to {shown(result.max_score)} for this criterion"
    return _message(f"{worth}: {result.description or result.name}")


def _locations(rule_id: str, places: list[_Place]) -> dict[str, Any]:
    first, *rest = places
    # Without the line's number, so that an alert keeps its identity when code moves.
    identity = json.dumps([rule_id, first.path.as_posix(), first.text.split()])
    digest = hashlib.sha256(identity.encode()).hexdigest()[:16]
    return {
        "locations": [_location(first)],
        "relatedLocations": [{"id": n, **_location(place)} for n, place in enumerate(rest, 1)],
        "partialFingerprints": {"primaryLocationLineHash": f"{digest}:1"},
    }


def _location(place: _Place) -> dict[str, Any]:
    path = place.path
    uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
    region = {
        "startLine": place.line,
        "startColumn": place.column,
        "endLine": place.line,
        "endColumn": max(place.column, len(place.text.rstrip()) + 1),
    }
    message = {} if place.message is None else {"message": _message(place.message)}
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}, **message}


def _line_number(name: str, rubric_text: str) -> int:
    spellings = (json.dumps(name, ensure_ascii=escaped) for escaped in (False, True))
    offset = max(0, *(rubric_text.find(spelling) for spelling in spellings))
    return rubric_text.count("\n", 0, offset) + 1

"""SARIF 2.1.0, for code scanning: one result for each criterion that falls short."""

import json
import os
import re
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from rubric_static.facts.source import Evidence
from rubric_static.report import wording
from rubric_static.report.model import CriterionResult, Report, has_internal_error
from rubric_static.rubric.model import normalised

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
# In a SARIF message, square brackets make a link and braces a placeholder.
_ESCAPES = str.maketrans({"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})


def render(report: Report, folder: Path, rubric: Path, rubric_text: str) -> str:
    """`folder` is what evidence paths are relative to. Both paths appear as they are given."""
    ids = _rule_ids(report)
    results = [
        {
            "ruleId": ids[index],
            "ruleIndex": index,
            "level": "error" if result.verdict == "fail" else "warning",
            "message": _message(f"{result.name} ({wording.points(result)}): {result.reason}"),
            **_locations(result, folder, _location(rubric, _line_of(result.name, rubric_text), 1)),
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


def _locations(result: CriterionResult, folder: Path, in_rubric: dict[str, Any]) -> dict[str, Any]:
    def cited(item: Evidence) -> dict[str, Any]:
        place = _location(folder / item.path, item.line, item.column)
        return place | {"message": _message(item.message)}

    first, *rest = [cited(item) for item in result.evidence] or [in_rubric]
    related = [{"id": number, **place} for number, place in enumerate(rest, 1)]
    return {"locations": [first], "relatedLocations": related}


def _location(path: Path, line: int, column: int) -> dict[str, Any]:
    uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
    region = {"startLine": line, "startColumn": column}
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}


def _line_of(name: str, rubric_text: str) -> int:
    spellings = (json.dumps(name, ensure_ascii=escaped) for escaped in (False, True))
    offset = max(0, *(rubric_text.find(spelling) for spelling in spellings))
    return rubric_text.count("\n", 0, offset) + 1

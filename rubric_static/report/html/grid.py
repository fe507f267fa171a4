"""The data of the grid of criteria by runs. The page's script draws only the part in view."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rubric_static.facts.source import Evidence
from rubric_static.report import wording
from rubric_static.report.comparison import CriterionKey, by_criterion, disagree
from rubric_static.report.html.drawing import Drawing
from rubric_static.report.html.exhibits import Exhibits
from rubric_static.report.model import CriterionResult, Report

_MOST_NOTES = 10
_NOTHING_SHOWN = Exhibits({}, [])


@dataclass(frozen=True, kw_only=True)
class Column:
    """One run."""

    arm: str
    name: str
    path: str
    report: Report | None
    checked: Report | None
    """Before any judge."""
    opinion: Report | None = None
    """A judge's view of the criteria that the checks decided too."""
    exhibits: Exhibits | None = None
    notes: Sequence[str] = ()


class _Table:
    """Holds each distinct value once, because runs repeat each other."""

    def __init__(self) -> None:
        self.values: list[object] = []
        self._indexes: dict[str, int] = {}

    def index(self, value: object) -> int:
        index = self._indexes.setdefault(json.dumps(value), len(self.values))
        if index == len(self.values):
            self.values.append(value)
        return index


class ResultGrid:
    def __init__(self) -> None:
        self.drawings: dict[Drawing, int] = {}
        self._scenarios: list[dict[str, Any]] = []
        self._cells = _Table()
        self._views = _Table()
        self._places = _Table()

    def add(
        self,
        name: str,
        task: str,
        columns: Sequence[Column],
        remark: str = "",
        remarks: Mapping[CriterionKey, Mapping[str, str]] | None = None,
    ) -> None:
        """One scenario. `remarks` say more about a criterion than its cells do."""
        keys = list(dict.fromkeys(key for column in columns for key in by_criterion(column.report)))
        criteria = [
            {"name": key.name, "description": key.description, **(remarks or {}).get(key, {})}
            for key in keys
        ]
        runs = [self._run(column, keys) for column in columns]
        self._scenarios.append(
            {"name": name, "task": task, "remark": remark, "criteria": criteria, "runs": runs}
        )

    def data(self) -> dict[str, Any]:
        return {
            "scenarios": self._scenarios,
            "cells": self._cells.values,
            "views": self._views.values,
            "places": self._places.values,
        }

    def _run(self, column: Column, keys: Sequence[CriterionKey]) -> dict[str, Any]:
        report, exhibits = column.report, column.exhibits or _NOTHING_SHOWN
        results, checks, opinions = map(by_criterion, (report, column.checked, column.opinion))
        diagnostics = report.diagnostics if report else ()
        return {
            "arm": column.arm,
            "name": column.name,
            "path": column.path,
            "score": report and wording.total(report),
            "share": report and _percent(report),
            "notes": [*column.notes, *map(wording.note, diagnostics[:_MOST_NOTES])],
            "flagged": bool(column.notes) or any(d.code != "harness-file" for d in diagnostics),
            "drawings": [
                self.drawings.setdefault(d, len(self.drawings)) for d in exhibits.drawings
            ],
            "cells": [
                self._cell(results[key], checks[key], opinions.get(key), exhibits)
                if key in results
                else None
                for key in keys
            ],
        }

    def _cell(
        self,
        result: CriterionResult,
        check: CriterionResult,
        opinion: CriterionResult | None,
        exhibits: Exhibits,
    ) -> int:
        is_judged = result.source == "judge"
        judge = result if is_judged else opinion
        # Where the judge gave nothing usable, the result's reason says so after the check's.
        own = _view(check if is_judged else result)
        own["source"] = check.source
        own["places"] = [self._place(item, exhibits) for item in check.evidence]
        return self._cells.index(
            {
                "verdict": result.verdict,
                "source": result.source,
                "short": result.falls_short,
                "disagree": disagree(check, opinion),
                "check": self._views.index(own),
                "judge": self._views.index(_view(judge))
                if judge and judge.source == "judge"
                else None,
            }
        )

    def _place(self, cited: Evidence, exhibits: Exhibits) -> int:
        place = {"path": wording.printable(cited.path), "line": cited.line}
        place["message"] = wording.printable(cited.message)
        if excerpt := exhibits.excerpts.get((cited.path, cited.line)):
            place |= {"first": excerpt.first_line, "lines": excerpt.lines}
        return self._places.index(place)


def _view(result: CriterionResult) -> dict[str, Any]:
    reason = "\n".join(map(wording.printable, result.reason.splitlines()))
    return {"verdict": result.verdict, "points": wording.points(result), "reason": reason}


def _percent(report: Report) -> str:
    score = report.score
    if not score.max:
        return ""
    low, high = (f"{100 * points / score.max:.0f}" for points in (score.low, score.high))
    return low if score.low == score.high else f"{low}\N{EN DASH}{high}"

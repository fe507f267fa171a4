"""What a graded suite leaves for other tools: grading files, and an audit."""

import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from rubric_static.batch.writing import naming_faults, replace_file
from rubric_static.errors import UsageError
from rubric_static.judging.screening import needs_judge
from rubric_static.report.model import CriterionResult, Report
from rubric_static.report.wording import place
from rubric_static.suite.graded import GradedRun

_VERSION = 1
_AUDIT_START = f'{{"schema_version": {_VERSION}, "submission": '.encode()


def write_gradings(runs: Iterable[GradedRun]) -> int:
    """For each fully graded run that has none. Gives how many were written."""
    written = 0
    for graded in runs:
        file = graded.run.grading
        if graded.report and not needs_judge(graded.report, None) and not os.path.lexists(file):
            text = json.dumps(_grading(graded.report), indent=2) + "\n"
            with naming_faults(file):
                written += _create(file, text)
    return written


def _create(file: Path, text: str) -> bool:
    try:
        stream = file.open("x", encoding="utf-8")
    except FileExistsError:
        return False
    try:
        with stream:
            stream.write(text)
    except BaseException:
        # Half a file would never be written over.
        file.unlink()
        raise
    return True


def _grading(report: Report) -> dict[str, Any]:
    results = [result for result in report.criteria if result.max_score]
    passed = sum(result.verdict == "pass" for result in results)
    return {
        "schema_version": _VERSION,
        "expectations": list(map(_expectation, results)),
        "summary": {
            "passed": passed,
            "failed": len(results) - passed,
            "total": len(results),
            "pass_rate": passed / len(results),
        },
    }


def _expectation(result: CriterionResult) -> dict[str, Any]:
    places = ", ".join(dict.fromkeys(map(place, result.evidence)))
    entry = {
        "text": result.description or result.name,
        "passed": result.verdict == "pass",
        "evidence": f"{result.reason} ({places})" if places else result.reason,
        "name": result.name,
    }
    if result.verdict == "partial":
        entry["share"] = result.low / result.max_score
    if result.source != "judge":
        entry["check_source"] = result.source
    return entry


def refuse_foreign_audit(path: Path) -> None:
    if path.is_file() and path.stat().st_size:
        with naming_faults(path), path.open("rb") as stream:
            if stream.read(len(_AUDIT_START)) != _AUDIT_START:
                raise UsageError(
                    f"{path} is not an earlier audit. Remove it, or name another file."
                )


def write_audit(runs: Iterable[GradedRun], path: Path) -> int:
    """Gives how many runs it holds. With none, an earlier audit stays."""
    lines = [json.dumps(line).encode() + b"\n" for line in _audits(runs, path.resolve().parent)]
    if lines:
        replace_file(path, lines)
    return len(lines)


def _audits(runs: Iterable[GradedRun], folder: Path) -> Iterator[dict[str, Any]]:
    def relative(path: Path) -> str:
        return Path(os.path.relpath(path.parent.resolve() / path.name, folder)).as_posix()

    for graded in runs:
        run, rubric = graded.run, graded.run.scenario.rubric
        results = graded.opinion.criteria if graded.is_audited and graded.opinion else ()
        scores = [
            {"name": r.name, "score": r.low, "max_score": r.max_score, "reasoning": r.reason}
            for r in results
            if r.source == "judge"
        ]
        if scores and run.outputs and rubric and rubric.path:
            yield {
                "schema_version": _VERSION,
                "submission": relative(run.outputs),
                "scenario": run.scenario.name,
                "arm": run.arm,
                "run": run.name,
                "rubric": relative(rubric.path),
                "eval": rubric.eval and rubric.eval.id,
                "scores": scores,
            }

"""What the checks of a whole suite are, scenario by scenario."""

from collections.abc import Callable
from textwrap import indent
from typing import Any

from rubric_static.authoring.explanation import (
    EXPLANATION_VERSION,
    coverage,
    explanation,
    explanation_text,
)
from rubric_static.report.wording import printable
from rubric_static.rubric.model import Rubric
from rubric_static.suite.model import Suite


def suite_explanation(suite: Suite, explain: Callable[[Rubric], dict[str, Any]]) -> dict[str, Any]:
    scenarios: list[dict[str, Any]] = []
    points = explanation(())["points"]
    for scenario in suite.scenarios:
        scenarios.append({"name": scenario.name, "problem": scenario.problem or None})
        if scenario.rubric:
            explained = explain(scenario.rubric)
            scenarios[-1] |= {key: explained[key] for key in ("points", "criteria")}
            points = {key: total + explained["points"][key] for key, total in points.items()}
    return {"schema_version": EXPLANATION_VERSION, "points": points, "scenarios": scenarios}


def suite_text(explained: dict[str, Any]) -> str:
    blocks = []
    for item in explained["scenarios"]:
        problem = item["problem"] and f"No rubric: {printable(item['problem'])}\n"
        blocks.append(
            f"{printable(item['name'])}\n{indent(problem or explanation_text(item), '  ')}"
        )
    return "\n".join([*blocks, f"All scenarios: {coverage(explained)}\n"])

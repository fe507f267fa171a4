"""A Python assertion for promptfoo."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rubric_static.api import Grader
from rubric_static.integrations.settings import CheckSettings, read_settings
from rubric_static.judging import Judge
from rubric_static.judging.command import CommandJudge
from rubric_static.judging.request import DEFAULT_TIMEOUT
from rubric_static.judging.screening import Screening
from rubric_static.report import wording
from rubric_static.report.terminal import Terminal
from rubric_static.submission import Submission

__all__ = ["get_assert"]


class _Config(CheckSettings, frozen=True, kw_only=True):
    threshold: float
    judge_command: str | list[str] | None = None
    judge_timeout: float = DEFAULT_TIMEOUT


def get_assert(
    output: object, context: Mapping[str, Any], judge: Judge | None = None
) -> dict[str, Any]:
    """Pass an answer that is shown to reach the `threshold` in the assertion's `config`.

    promptfoo cannot skip a later assertion, so the judge is called from here: the given function,
    or else the config's `judge_command`.
    """
    config = read_settings(context.get("config") or {}, _Config, "The assertion's config")
    if judge is None and config.judge_command is not None:
        judge = CommandJudge(config.judge_command, config.judge_timeout)
    grader = Grader(config.rubric, **config.options(Path()))
    answer = output if isinstance(output, str) else json.dumps(output, indent=2)
    submission = Submission.from_text(answer, limits=grader.limits)
    report = Screening(grader, submission, config.threshold).ask(judge)
    score = report.score
    return {
        "pass": report.gate(config.threshold) == "accept",
        "score": score.low / score.max if score.max else 1,
        "reason": f"{wording.gate(report, config.threshold)}\n\n{Terminal().render(report)}",
        "namedScores": {
            result.name: result.low / result.max_score
            for result in report.criteria
            if result.max_score and not result.needs_judge
        },
        "metadata": {"report": report.to_dict()},
    }

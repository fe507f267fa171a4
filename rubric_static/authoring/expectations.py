"""Runs checks on example submissions whose verdicts are known."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from yaml import Node

from rubric_static.api import Grader
from rubric_static.checks.base import Files
from rubric_static.checks.outcome import Verdict
from rubric_static.errors import UsageError, did_you_mean
from rubric_static.report.model import CriterionResult, Report
from rubric_static.report.wording import note, place, printable
from rubric_static.rubric.check_file import check_version, read_root
from rubric_static.rubric.mistakes import Gathering, located, mistake
from rubric_static.rubric.model import Rubric, normalised
from rubric_static.rubric.typed_values import ValueBuilder

SUBMISSIONS = "submissions"
"""The section for examples that are written out in the file, and do not lie beside it."""
_OTHERS = "*"

Finding = Literal["wrong pass", "wrong fail", "abstained", "right"]
_HEADINGS: dict[Finding, str] = {
    "wrong pass": "Wrong passes",
    "wrong fail": "Wrong fails",
    "abstained": "Abstentions",
}


@dataclass(frozen=True)
class Trial:
    example: str
    expected: Verdict
    result: CriterionResult

    @property
    def finding(self) -> Finding:
        """A range is wrong too, if it rules out the expected verdict."""
        result = self.result
        if result.verdict == self.expected:
            return "right"
        if result.verdict == "fail" or (self.expected == "pass" and result.falls_short):
            return "wrong fail"
        if result.verdict != "undecided" or (self.expected == "fail" and result.low > 0):
            return "wrong pass"
        return "abstained"


def run_examples(grader: Grader, path: Path) -> tuple[list[Trial], dict[str, Report]]:
    trials, reports = [], {}
    examples, written = _read(path, grader.rubric)
    for example, expected in examples.items():
        submission = written.get(example, path.parent / example)
        report = reports[example] = grader.report(grader.workspace(submission))
        for result in report.criteria:
            if verdict := expected.get(normalised(result.name), expected.get(_OTHERS)):
                trials.append(Trial(example, verdict, result))
    return trials, reports


def _read(path: Path, rubric: Rubric) -> tuple[dict[str, dict[str, Verdict]], dict[str, Files]]:
    """Each example's verdicts under normalised names, and the submissions that are written out."""
    root = read_root(path, "a file of examples", UsageError)
    names = {normalised(criterion.name): criterion.name for criterion in rubric.criteria}
    values, errors = ValueBuilder({}), Gathering()
    written: dict[str, Files] = {}

    def verdicts(example: str, node: Node) -> dict[str, Verdict]:
        if example not in written and not (path.parent / example).exists():
            errors.problems.append((node, f"there is no '{example}' beside this file. Add it."))
        found = {}
        for name, value in values.mapping(node, None, errors).items():
            if name != _OTHERS and normalised(name) not in names:
                hint = did_you_mean(name, names.values())
                errors.problems.append((value, f"the rubric has no criterion '{name}'. {hint}"))
            found[normalised(name)] = errors.attempt(values.build, value, Verdict)
        return found

    def examples() -> dict[str, dict[str, Verdict]]:
        top = values.mapping(root, ("version", "examples", SUBMISSIONS), errors)
        if SUBMISSIONS in top and top[SUBMISSIONS].value:
            written.update(values.build(top[SUBMISSIONS], dict[str, dict[str, str]]))
        errors.attempt(check_version, root, top.get("version"))
        listed = values.mapping(top["examples"], None, errors) if "examples" in top else {}
        found = {name: errors.attempt(verdicts, name, node) for name, node in listed.items()}
        if not any(found.values()) and not errors.problems:
            raise mistake(root, "nothing is expected. Add a submission under 'examples'.")
        return found

    found: dict[str, dict[str, Verdict]] = errors.attempt(examples)
    if errors.problems:
        raise UsageError(located(errors.problems, path))
    return found, written


def trials_text(trials: list[Trial], reports: dict[str, Report]) -> str:
    grouped = {kind: [t for t in trials if t.finding == kind] for kind in get_args(Finding)}
    lines = []
    for finding, heading in _HEADINGS.items():
        lines += [heading] if grouped[finding] else []
        for trial in grouped[finding]:
            result = trial.result
            where = f" ({place(result.evidence[0])})" if result.evidence else ""
            summary = f"{trial.example}: {result.name}: {result.verdict}, not {trial.expected}"
            lines += [f"  {printable(summary)}", f"    {printable(result.reason + where)}"]
    for example, report in reports.items():
        lines += [printable(f"note: {example}: {note(item)}") for item in report.diagnostics]
    counts = [f"{heading.lower()}: {len(grouped[kind])}" for kind, heading in _HEADINGS.items()]
    return "\n".join([*lines, f"Right: {len(grouped['right'])}, {', '.join(counts)}", ""])

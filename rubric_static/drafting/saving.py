"""Puts a draft into a check file and a file of examples, around whatever they hold already."""

import os
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import yaml

from rubric_static.authoring.expectations import SUBMISSIONS
from rubric_static.authoring.yaml_text import appended, comment, dumped, replaced
from rubric_static.batch.writing import replace_file
from rubric_static.drafting.vetting import Vetted
from rubric_static.errors import CheckFileError, UsageError
from rubric_static.rubric.binding import bind
from rubric_static.rubric.check_file import FORMAT_VERSION, CheckFile, root_in
from rubric_static.rubric.files import read_text
from rubric_static.rubric.model import Criterion, Rubric, normalised

_CHECKS_HEAD = f"""\
# A model wrote the checks that say `drafted: true`, and each was tried on examples of its own.
# Compare them with a judge's grades before you rely on them: `rubric-static calibrate`.
version: {FORMAT_VERSION}
criteria:
"""
_EXAMPLES_HEAD = f"""\
# The examples named drafted/... are a model's. `rubric-static test` runs them.
version: {FORMAT_VERSION}
examples:
"""
_DRAFTED = "drafted/"


@dataclass(frozen=True)
class Destination:
    """Where a rubric's draft goes."""

    rubric: Rubric
    checks: Path
    examples: Path

    def wanted(self) -> list[Criterion]:
        """The criteria that are new or reworded. One entry cannot tell namesakes apart."""
        names = Counter(normalised(criterion.name) for criterion in self.rubric.criteria)
        self._examples_text()  # A file that cannot be added to must not cost a paid reply.
        kept = CheckFile.from_text(self._without_outdated(), self.checks)
        return [
            binding.criterion
            for binding in bind(self.rubric, kept, {"file", "drafted", "pack"})
            if binding.source == "none" and names[normalised(binding.criterion.name)] == 1
        ]

    def save(self, results: Mapping[Criterion, Vetted]) -> None:
        entries = [f"\n{_entry(criterion, vetted)}" for criterion, vetted in results.items()]
        checks = appended(self._without_outdated(), "criteria", entries)
        graded = CheckFile.from_text(checks, self.checks).calibration
        redrafted = {criterion.digest for criterion in results}
        # Grades say nothing of a check that they were not compared with.
        outdated = {name: "" for name, item in graded.items() if item.digest in redrafted}
        checks = replaced(checks, "calibration", outdated)
        CheckFile.from_text(checks, self.checks).entries_for(self.rubric)
        if (examples := self._with_examples(results)) != self._examples_text():
            replace_file(self.examples, [examples.encode()])
        if checks != self._checks_text():
            replace_file(self.checks, [checks.encode()])

    def _checks_text(self) -> str:
        if not os.path.lexists(self.checks):
            return _CHECKS_HEAD
        return read_text(self.checks, "a check file", CheckFileError)

    def _without_outdated(self) -> str:
        """The check file, with the entries for wordings that are gone turned into comments."""
        text = self._checks_text()
        digests = {normalised(c.name): c.digest for c in self.rubric.criteria}
        outdated = [
            name
            for name, pins in CheckFile.from_text(text, self.checks).pins().items()
            if pins and digests.get(normalised(name)) not in pins
        ]
        return replaced(text, "criteria", dict.fromkeys(outdated))

    def _examples_text(self) -> str:
        if not os.path.lexists(self.examples):
            return _EXAMPLES_HEAD
        text = read_text(self.examples, "a file of examples", UsageError)
        root = root_in(text, self.examples, UsageError)
        if not isinstance(root, yaml.MappingNode) or "examples" not in _keys(root):
            raise UsageError(f"{self.examples} is not a file of examples. Move it out of the way.")
        return text

    def _with_examples(self, results: Mapping[Criterion, Vetted]) -> str:
        text = self._examples_text()
        current = tuple(
            f"{_DRAFTED}{criterion.digest}/"
            for criterion in self.rubric.criteria
            if criterion not in results
        )
        names = _keys(_keys(yaml.compose(text))["examples"])
        outdated = {n: "" for n in names if n.startswith(_DRAFTED) and not n.startswith(current)}
        verdicts, submissions = [], []
        for criterion, vetted in results.items():
            for example in vetted.examples:
                name = f"{_DRAFTED}{criterion.digest}/{example.name}"
                verdicts.append(dumped({name: {criterion.name: example.verdict}}))
                submissions.append(dumped({name: example.files}))
        for section, entries in (("examples", verdicts), (SUBMISSIONS, submissions)):
            text = appended(replaced(text, section, outdated), section, entries)
        return text


def _keys(node: yaml.Node | None) -> dict[str, yaml.Node]:
    return {str(k.value): v for k, v in node.value} if isinstance(node, yaml.MappingNode) else {}


def _entry(criterion: Criterion, vetted: Vetted) -> str:
    about = comment(criterion.description) if criterion.description != criterion.name else ""
    pinned = {"digest": criterion.digest, "drafted": True}
    if vetted.check is None:
        cause = f"its drafted check did not stand up: {vetted.problems[0]}"
        return about + dumped({criterion.name: pinned | {"judge": cause}})
    for problem in vetted.problems:
        about += comment(f"One direction is left to the judge, because {problem}.")
    return about + dumped({criterion.name: pinned | vetted.check})

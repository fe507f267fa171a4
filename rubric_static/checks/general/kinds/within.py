from typing import Annotated

from rubric_static.checks.base import Direction, abstains, fails, passes
from rubric_static.checks.combinators import silent
from rubric_static.checks.document.confinement import Confined
from rubric_static.checks.options import AT_LEAST_ONE, Count, doc
from rubric_static.checks.outcome import Outcome
from rubric_static.checks.quantifier import quantify
from rubric_static.checks.registry import kind
from rubric_static.workspace import Workspace

_CALL = "{section: Usage, check: {call: connect}}"
_CODE = "```python\nconnect()\n```\n"
_DATED = r"{unit: item, count: 2, check: {text: {pattern: '\d{4}'}}}"


@kind("within")
class Within(Confined, frozen=True):
    """A check passes within one file, section, list item or code block, or within `count` of them.

    It fails if there is no such part. It abstains if a title only resembles `section`, or if the
    answer depends on where a section without a Markdown heading ends.
    """

    count: Annotated[Count, doc("How many parts pass the check.")] = AT_LEAST_ONE

    examples = (
        passes(_CALL, {"answer.md": f"## Usage\n{_CODE}"}),
        passes(_DATED, {"answer.md": "- Born in 1990\n- Left\n- Back in 2001"}),
        passes(
            "{unit: block, language: sql, check: {all: [text: BEGIN, text: COMMIT]}}",
            {"answer.md": "```sql\nBEGIN; DELETE FROM a; COMMIT;\n```"},
        ),
        fails(_CALL, {"answer.md": f"## Setup\n{_CODE}## Usage\n```python\nclose()\n```"}),
        fails(_DATED, {"answer.md": "- Born in 1990, back in 2001\n- Left"}),
        fails(
            "{files: '*.md', check: {all: [text: alpha, text: beta]}}",
            {"a.md": "Only alpha.", "b.md": "Only beta."},
        ),
        abstains(_CALL, {"answer.md": f"## Basic usage\n{_CODE}"}),
        abstains(_DATED, {"answer.md": "\u2022 Born in 1990\n\u2022 Back in 2001"}),
        abstains(
            "{unit: block, language: sql, check: {text: COMMIT}}", {"answer.md": "```\nCOMMIT\n```"}
        ),
    )

    def run(self, workspace: Workspace) -> Outcome:
        parts = self.parts(workspace)
        outcomes = []
        for part in parts.found:
            outcome = self.outcome(workspace, part)
            if part.doubt and outcome.verdict == "pass":
                outcome = outcome.but(part.doubt)
            elif self.count.max is not None and outcome.verdict == "fail" and not outcome.subject:
                outcome = silent(outcome)
            outcomes.append(outcome)
            if self.count == AT_LEAST_ONE and outcome.verdict == "pass":
                break
        searched = tuple(item for outcome in outcomes for item in outcome.subject)
        sought = f"{self.sought} that passes the check" if outcomes else self.sought
        result = quantify(
            sought, outcomes, gaps=parts.gaps, searched=searched, count=self.count, within=""
        )
        if result.verdict != "fail" or any(outcome.verdict == "pass" for outcome in outcomes):
            return result
        # A part in which the check found nothing to read is no ground for a ban.
        finding = outcomes[0].finding if len(outcomes) == self.count.min == 1 else result.finding
        return Outcome(result.low, result.high, finding, result.evidence, searched)

    def describe(self) -> str:
        which = (
            self.sought if self.count == AT_LEAST_ONE else f"{self.count} parts, each {self.sought}"
        )
        return f"within {which}: {self.check.describe()}"

    def proves(self) -> frozenset[Direction]:
        return self.check.proves() | {"fail"} if self.count.max is None else super().proves()

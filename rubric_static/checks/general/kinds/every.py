from rubric_static.checks.base import Direction, abstains, fails, passes
from rubric_static.checks.combinators import all_of
from rubric_static.checks.document.confinement import Confined
from rubric_static.checks.finding import Finding
from rubric_static.checks.outcome import NOTHING, Outcome, passed
from rubric_static.checks.quantifier import quantify
from rubric_static.checks.registry import kind
from rubric_static.workspace import Workspace

_TASKS = "{files: 'task-*.md', check: {section: Owner}}"
_OWNED = "## Owner\nThe web team."
_RISKS = "{unit: item, section: Risks, check: {text: {terms: owner, ignore_case: true}}}"


@kind("every")
class Every(Confined, frozen=True):
    """A check passes within every matching file, section, list item or code block.

    It fails if there is no such part. It abstains if one may have been missed: an unread file, an
    unnamed fence, a list that is not in Markdown. For entries in JSON or YAML see `data`, and for
    rows see `table`.
    """

    examples = (
        passes(_TASKS, {"task-1.md": _OWNED, "task-2.md": _OWNED, "notes.md": "None."}),
        passes(_RISKS, {"plan.md": "## Risks\n- Delay\n  - Owner: ops\n## Steps\n- Ship"}),
        passes(
            "{unit: subsection, section: Findings, check: {field: {label: Risk, one_of: LOW}}}",
            {"audit.md": "## Findings\n### Logs\nRisk: LOW\n### Keys\nRisk: LOW"},
        ),
        fails(_TASKS, {"task-1.md": _OWNED, "task-2.md": "## Goal\nSpeed."}),
        fails(_RISKS, {"plan.md": "## Risks\n- Delay (owner: ops)\n- Cost"}),
        abstains(_TASKS, {"answer.md": f"```markdown\n{_OWNED}\n```"}),
        abstains(_RISKS, {"plan.md": "## Risks\nDelay, whose owner is ops."}),
    )

    def run(self, workspace: Workspace) -> Outcome:
        parts = self.parts(workspace)
        outcomes = []
        for part in parts.found:
            outcome = self.outcome(workspace, part)
            is_settled = outcome.verdict == "undecided" or not part.doubt
            if not is_settled and (outcome.verdict != "pass" or all(p.doubt for p in parts.found)):
                outcome = outcome.but(part.doubt)
            outcomes.append(outcome)
        if outcomes and (together := all_of(outcomes)).high < 1:
            # A part that earns half earns the whole check no more than half.
            low = NOTHING if any(parts.gaps) else together.low
            return Outcome(
                low, together.high, together.finding, together.evidence, together.subject
            )
        result = quantify(self.sought, outcomes, gaps=parts.gaps, every=True, within="")
        if result.verdict != "pass":
            return result
        finding = Finding(f"each {self.noun}", f"passes the check ({len(outcomes)} in all)")
        return passed(finding, result.evidence)

    def describe(self) -> str:
        return f"within every {self.noun}: {self.check.describe()}"

    def proves(self) -> frozenset[Direction]:
        return self.check.proves() | {"fail"}

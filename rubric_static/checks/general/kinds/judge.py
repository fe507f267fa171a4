from typing import Annotated

from rubric_static.checks.base import Check, Direction, abstains
from rubric_static.checks.options import doc
from rubric_static.checks.outcome import Outcome, undecided
from rubric_static.checks.registry import kind
from rubric_static.workspace import Workspace


@kind("judge")
class Judge(Check, frozen=True):
    """Always undecided. It leaves a criterion, or one of its parts, to the judge."""

    reason: Annotated[str, doc("Why files cannot settle it.")]

    shorthand = "reason"
    examples = (abstains("whether the tone is friendly", {"reply.md": "Glad to help!"}),)

    def run(self, workspace: Workspace) -> Outcome:
        return undecided(self.describe())

    def describe(self) -> str:
        return f"left to the judge: {self.reason}"

    def proves(self) -> frozenset[Direction]:
        return frozenset()

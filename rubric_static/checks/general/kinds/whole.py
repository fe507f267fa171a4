from typing import Annotated

from msgspec.structs import replace

from rubric_static.checks.base import Check, Direction, abstains, fails, passes, run_once
from rubric_static.checks.options import doc
from rubric_static.checks.outcome import Outcome
from rubric_static.checks.registry import kind
from rubric_static.workspace import Workspace, per_workspace

_GONE = "{check: {not: {text: legacy}}}"


@kind("whole")
class Whole(Check, frozen=True):
    """A check has the same verdict when files unchanged from the baseline count too.

    Such files break no ban, but a thing is not gone while one of them still has it.
    """

    check: Annotated[Check, doc("Any check.")]

    examples = (
        passes(_GONE, {"a.py": "new()", "b.py": "go()"}, {"a.py": "legacy()", "b.py": "go()"}),
        fails(_GONE, {"a.py": "legacy()"}),
        abstains(_GONE, {"a.py": "new()", "b.py": "legacy()"}, {"b.py": "legacy()"}),
    )

    def run(self, workspace: Workspace) -> Outcome:
        outcome = run_once(self.check, workspace)
        if outcome.verdict == "undecided" or not any(file.unchanged for file in workspace.files):
            return outcome
        if run_once(self.check, _all_new(workspace)).verdict == outcome.verdict:
            return outcome
        return outcome.but("the files that are unchanged from the baseline may say otherwise")

    def describe(self) -> str:
        return f"{self.check.describe()}, unchanged files included"

    def proves(self) -> frozenset[Direction]:
        return self.check.proves()


@per_workspace
def _all_new(workspace: Workspace) -> Workspace:
    whole = Workspace(workspace.submission)
    whole.files = [replace(file, unchanged=False) for file in workspace.files]
    return whole

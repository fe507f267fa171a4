from typing import Annotated, Literal

from rubric_static.checks.base import Check, Direction, abstains, fails, passes
from rubric_static.checks.combinators import All, Any, Bounds, Not
from rubric_static.checks.options import doc
from rubric_static.checks.outcome import Outcome, undecided
from rubric_static.checks.registry import kind
from rubric_static.workspace import Workspace

_SCHEME = "{right: {text: 'https://'}, wrong: {text: 'http://'}}"


@kind("contrast")
class Contrast(Check, frozen=True):
    """One way is taken and not the other, for a criterion of the form "X, not Y".

    It passes on the right way alone and fails on the wrong way alone. Both together are left to
    the judge, who can tell whether the wrong one matters.
    """

    right: Annotated[Check, doc("The sign of what is asked for.")]
    wrong: Annotated[Check, doc("The sign of the mistake.")]
    neither: Annotated[
        Literal["undecided", "fail"], doc("The verdict when there is no sign of either.")
    ] = "undecided"

    examples = (
        passes(_SCHEME, {"api.py": "URL = 'https://example.org'"}),
        fails(_SCHEME, {"api.py": "URL = 'http://example.org'"}),
        abstains(
            _SCHEME, {"api.py": "URL = 'http://localhost' if debug else 'https://example.org'"}
        ),
        abstains(_SCHEME, {"api.py": "URL = setting('url')"}),
    )

    def run(self, workspace: Workspace) -> Outcome:
        right, wrong = self.right.run(workspace), self.wrong.run(workspace)
        if (right.verdict, wrong.verdict) == ("pass", "fail"):
            return right
        if (right.verdict, wrong.verdict) == ("fail", "pass"):
            reason = f"{wrong.reason}; {right.reason}"
            return Outcome(right.low, right.high, reason, wrong.evidence, wrong.evidence)
        if right.verdict == self.neither == "fail":
            return right
        return undecided(f"{right.reason}, and {wrong.reason}", right.evidence + wrong.evidence)

    def describe(self) -> str:
        return f"{self.right.describe()}, rather than: {self.wrong.describe()}"

    def proves(self) -> frozenset[Direction]:
        signs = (self.right, Not(self.wrong))
        needed = self.right if self.neither == "fail" else Any(signs)
        return Bounds(necessary=needed, sufficient=All(signs)).proves()

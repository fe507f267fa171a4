from typing import Annotated, Literal

from rubric_static.checks.base import Check, Direction, abstains, fails, passes, run_once
from rubric_static.checks.combinators import All, Any, Bounds, Not, labelled, with_caveat
from rubric_static.checks.finding import Finding
from rubric_static.checks.options import doc
from rubric_static.checks.outcome import FULL, NOTHING, Outcome, failed, findings, merge, undecided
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
        right, wrong = run_once(self.right, workspace), run_once(self.wrong, workspace)
        if (right.verdict, wrong.verdict) == ("pass", "fail"):
            return with_caveat(right, "and the mistake that the check looks for is absent")
        if (right.verdict, wrong.verdict) == ("fail", "pass"):
            finding = Finding(children=findings([wrong, right]))
            return failed(finding, wrong.evidence)
        if right.verdict == self.neither == "fail":
            return right
        if right.verdict == wrong.verdict == "pass":
            doubt = labelled(
                "both the right and the wrong way appear", merge(NOTHING, FULL, [right, wrong])
            )
        elif right.verdict == wrong.verdict == "fail":
            doubt = labelled(
                "neither the right nor the wrong way appears", merge(NOTHING, FULL, [right, wrong])
            )
        elif right.verdict in ("pass", "fail"):
            doubt = merge(NOTHING, FULL, [wrong], [right])
        else:
            doubt = merge(NOTHING, FULL, [right], [wrong])
        return undecided(doubt.finding, doubt.evidence)

    def describe(self) -> str:
        return f"{self.right.describe()}, rather than: {self.wrong.describe()}"

    def proves(self) -> frozenset[Direction]:
        signs = (self.right, Not(self.wrong))
        needed = self.right if self.neither == "fail" else Any(signs)
        return Bounds(necessary=needed, sufficient=All(signs)).proves()

from typing import Annotated

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.flow.classifiers import classifiers, without_code
from rubric_static.checks.flow.fallbacks import fallback_readings, inner_defaults, is_closed
from rubric_static.checks.flow.function_roles import Role
from rubric_static.checks.options import doc, listing
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.checks.registry import kind
from rubric_static.workspace import Workspace


@kind("fallback")
class Fallback(Check, frozen=True):
    """The result of a Python or Kotlin function for an input that no rule recognises.

    Raising, or returning None, is a fail. Where the function is found by what it returns, the
    outermost one counts, so a caller that changes the value is seen.
    """

    of: Annotated[Role, doc("The function.")]
    in_: Annotated[tuple[str, ...], doc("The values, or the classes of `returns`, allowed.")]

    examples = (
        passes(
            "{of: access, in: deny}",
            {"acl.py": "def access(user):\n  return {'root': 'allow'}.get(user, 'deny')"},
        ),
        passes(
            "{of: {returns: {open: allow, closed: [deny, block]}}, in: closed}",
            {
                "Acl.kt": """
                    enum class Access { ALLOW, BLOCK }
                    fun access(user: String) = when (user) {
                        "root" -> Access.ALLOW
                        else -> Access.BLOCK
                    }
                """
            },
        ),
        fails(
            "{of: access, in: deny}",
            {
                "acl.py": """
                    def access(user):
                        verdict = "allow"  # deny by default
                        if user == "guest":
                            verdict = "deny"
                        return verdict
                """
            },
        ),
        abstains(
            "{of: access, in: deny}",
            {
                "acl.py": """
                    import os
                    def access(user):
                        return "allow" if user == "root" else os.getenv("ACCESS", "deny")
                """
            },
        ),
    )

    def __post_init__(self) -> None:
        classes = self.of.returns
        if classes and (stray := [name for name in self.in_ if name not in classes]):
            raise ValueError(f"'{stray[0]}' is not one of the classes under 'returns'")

    def run(self, workspace: Workspace) -> Outcome:
        if absent := without_code(workspace, self.of):
            return absent
        found = classifiers(workspace, self.of)
        readings = [
            reading
            for one in found.classifiers
            for reading in fallback_readings(one)
            if not (reading.is_empty and found.acts_on_another(one))
        ]
        # A function that merely uses the classifier adds nothing where it cannot be followed.
        readings = [
            r for r in readings if r.classifier.is_direct or not (r.doubt or r.ending.doubt)
        ] or readings
        if doubt := found.doubt or next((r.doubt for r in readings if r.doubt), None):
            return undecided(
                f"the fallback is not known: {doubt}",
                [one.function.span.cite(one.name) for one in found.classifiers],
            )
        inner = (reading for one in found.classifiers for reading in inner_defaults(one))
        usual = [reading for reading in readings if not reading.is_for_empty_input]
        if usual and all(reading.is_among(self.in_) is False for reading in usual):
            readings = usual
        else:
            readings += [reading for reading in inner if not reading.is_among(self.in_)]
        evidence = [item for reading in readings[:3] for item in reading.evidence()]
        answers = {reading.is_among(self.in_) for reading in readings}
        said = listing(list(dict.fromkeys(map(str, readings)))[:4])
        reason = f"when nothing matches, {readings[0].classifier.name} {said}"
        if answers == {True}:
            return passed(reason, evidence)
        if answers != {False}:
            why = "which of these is the fallback" if len(answers) > 1 else "what that value means"
            return undecided(f"{reason}, and the code does not say {why}", evidence)
        if any(reading.is_empty and is_closed(reading) for reading in readings):
            return undecided(f"{reason}, but every entry of the input's enum matches", evidence)
        if found.users and any(reading.is_empty for reading in readings):
            return undecided(f"{reason}, but {found.users[0].name} may make up for it", evidence)
        return failed(reason, evidence)

    def describe(self) -> str:
        return f"when nothing matches, {self.of} gives {listing(self.in_)}"

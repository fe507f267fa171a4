from typing import Annotated

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.finding import Finding
from rubric_static.checks.flow.classifiers import Found, classifiers, without_code
from rubric_static.checks.flow.fallbacks import (
    Reading,
    fallback_readings,
    inner_defaults,
    is_closed,
)
from rubric_static.checks.flow.function_filter import FunctionFilter
from rubric_static.checks.options import Alias, doc, listing
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.checks.registry import kind
from rubric_static.workspace import Workspace

_UNMATCHED = "the result for an input that no rule matches"

_ACL = "class Acl { String access(String user) { return %s; } }"


@kind("fallback")
class Fallback(Check, frozen=True):
    """The result of a function for an input that no rule recognises.

    Raising, or returning None, is a fail. Where the function is found by what it returns, the
    outermost one counts, so a caller that changes the value is seen.
    """

    of: Annotated[FunctionFilter, doc("The function.")]
    one_of: Annotated[
        tuple[str, ...], doc("The values, or the classes of `returns`, allowed."), Alias("in")
    ]

    capability = "paths"
    examples = (
        passes(
            "{of: access, one_of: deny}",
            {"acl.py": "def access(user):\n  return {'root': 'allow'}.get(user, 'deny')"},
        ),
        passes(
            "{of: {returns: {open: allow, closed: [deny, block]}}, one_of: closed}",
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
            "{of: access, one_of: deny}",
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
            "{of: access, one_of: deny}",
            {
                "acl.py": """
                    import os
                    def access(user):
                        return "allow" if user == "root" else os.getenv("ACCESS", "deny")
                """
            },
        ),
        passes(
            "{of: access, one_of: deny}",
            {"Acl.java": _ACL % 'Map.of("root", "allow").getOrDefault(user, "deny")'},
        ),
        fails(
            "{of: access, one_of: deny}",
            {"Acl.java": _ACL % 'switch (user) { case "guest" -> "deny"; default -> "allow"; }'},
        ),
        abstains(
            "{of: access, one_of: deny}",
            {"Acl.java": _ACL % 'user.equals("root") ? "allow" : System.getenv("ACCESS")'},
        ),
        passes(
            "{of: access, one_of: deny}",
            {"acl.ts": "const access = (user) => ({ root: 'allow' })[user] ?? 'deny';"},
        ),
        fails(
            "{of: access, one_of: deny}",
            {"acl.js": "function access(user) {\n  if (user === 'guest') return 'deny';\n}"},
        ),
        abstains(
            "{of: access, one_of: deny}",
            {"acl.js": "const access = (user) => (user === 'root' ? 'allow' : process.env.ACL);"},
        ),
    )

    def __post_init__(self) -> None:
        classes = self.of.returns
        if classes and (stray := [name for name in self.one_of if name not in classes]):
            raise ValueError(f"'{stray[0]}' is not one of the classes under 'returns'")

    def run(self, workspace: Workspace) -> Outcome:
        if absent := without_code(workspace, self.of):
            return absent
        found = classifiers(workspace, self.of)
        readings = [] if found.doubt else _readings(found)
        if doubt := found.doubt or next((r.doubt for r in readings if r.doubt), None):
            cited = [one.function.span.cite(one.name) for one in found.classifiers]
            return undecided(Finding(_UNMATCHED, obstacle=doubt), cited)
        inner = (reading for one in found.classifiers for reading in inner_defaults(one))
        usual = [reading for reading in readings if not reading.is_for_malformed_input]
        if usual and all(reading.is_among(self.one_of) is False for reading in usual):
            readings = usual
        else:
            readings += [reading for reading in inner if not reading.is_among(self.one_of)]
        evidence = [item for reading in readings[:3] for item in reading.evidence()]
        answers = {reading.is_among(self.one_of) for reading in readings}
        said = listing(list(dict.fromkeys(map(str, readings)))[:4])
        finding = Finding(f"for an input that no rule matches, {readings[0].classifier.name}", said)
        if answers == {True}:
            return passed(finding, evidence)
        if obstacle := _obstacle(found, readings, answers):
            return undecided(Finding(obstacle=obstacle, background=(finding,)), evidence)
        return failed(finding, evidence)

    def describe(self) -> str:
        return f"for an input that no rule matches, {self.of} gives {listing(self.one_of)}"


def _readings(found: Found) -> list[Reading]:
    """Those of each classifier, up to the first that leaves the check undecided."""
    readings: list[Reading] = []
    for one in found.classifiers:
        own = [r for r in fallback_readings(one) if not (r.is_empty and found.acts_on_another(one))]
        readings += own
        if one.is_direct and any(reading.doubt for reading in own):
            break
    # A function that merely uses the classifier adds nothing where it cannot be followed.
    kept = [r for r in readings if r.classifier.is_direct or not (r.doubt or r.ending.doubt)]
    return kept or readings


def _obstacle(found: Found, readings: list[Reading], answers: set[bool | None]) -> str | None:
    """Why readings that are not all allowed make no fail."""
    name = readings[0].classifier.name
    if len(answers) > 1:
        said = listing(list(dict.fromkeys(map(str, readings)))[:3])
        conditions = (reading.condition for reading in readings if reading.condition)
        return next(conditions, f"{name} {said} for different inputs that no rule matches")
    if answers == {None}:
        return f"{name} {readings[0]}, which the code does not place among the classes"
    if any(reading.is_empty and is_closed(reading) for reading in readings):
        return f"{name} has a rule for every entry of its input's enum"
    if found.users and any(reading.is_empty for reading in readings):
        return f"{name} {readings[0]}, which {found.users[0].name} may make up for"
    return None

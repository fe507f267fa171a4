from collections import Counter
from typing import Annotated, Literal

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.code.absence import CodeSearch, tally
from rubric_static.checks.koog.access_words import (
    Access,
    Vocabulary,
    check_access_names,
    vocabulary_of,
)
from rubric_static.checks.koog.tool_access import access_of
from rubric_static.checks.options import AT_LEAST_ONE, Count, doc
from rubric_static.checks.outcome import FULL, Outcome, failed, passed, undecided
from rubric_static.checks.registry import kind
from rubric_static.frameworks.koog.tools import ToolSet, other_tools, tool_sets
from rubric_static.graphs.gaps import damage_in, elisions
from rubric_static.workspace import Workspace

_SHARES = {
    "all": "tool set purely for {}",
    "most": "tool set at least half for {}",
    "not all": "tool set that mixes {} with another",
}
_READS = """
    access: {read: {says: '^(get|list) '}, write: {says: '^(set|delete) ', calls: '^delete'}}
    of: read
"""


def _reads(*methods: str) -> dict[str, str]:
    body = "".join(f"  @Tool fun {method}\n" for method in methods)
    return {"Tools.kt": f"class Reads : ToolSet {{\n{body}}}"}


@kind("tool_set")
class ToolSetExists(Check, frozen=True):
    """A Koog `ToolSet` holds tools of one access. The name of its class is no evidence."""

    access: Annotated[dict[str, Access], doc("The signs of each access, under a name you choose.")]
    of: Annotated[str | None, doc("The access that its tools have. By default, any one.")] = None
    share: Annotated[
        Literal["all", "most", "not all"],
        doc("How many of its tools have that access. Half is `most`."),
    ] = "all"
    count: Annotated[Count, doc("How many such sets.")] = AT_LEAST_ONE

    examples = (
        passes(_READS, _reads("getUser() = db.user()", "listUsers() = db.users()")),
        fails(_READS, _reads("getUser() = db.user()", "deleteUser() = db.delete()")),
        abstains(_READS, _reads("getUser() = db.delete()")),
    )

    def __post_init__(self) -> None:
        check_access_names(self.access, [self.of] if self.of else [])

    def run(self, workspace: Workspace) -> Outcome:
        search = CodeSearch(workspace, languages=("kotlin",))
        found = [one for one in tool_sets(workspace) if search.covers(one.cls.span)]
        doubt = search.doubt(["ToolSet"], hidden_in=(type(None),), found=bool(found))
        doubt = doubt or other_tools(workspace)
        read = [one.cls.span.cite(f"the tool set {one.cls.name}") for one in found]
        vocabulary = vocabulary_of(self.access)
        outcomes = [self._test(workspace, one, vocabulary) for one in found]
        if self.count.min == 0:
            # Only what breaks a ban is worth citing.
            outcomes = [outcome for outcome in outcomes if outcome.high == FULL]
        return tally(outcomes, self.count, self._what, doubt, read)

    def _test(self, workspace: Workspace, tool_set: ToolSet, vocabulary: Vocabulary) -> Outcome:
        cls = tool_set.cls
        findings = {tool: access_of(workspace, tool, vocabulary) for tool in tool_set.tools}
        counts = Counter(finding.access for finding in findings.values() if finding.access)
        unknown = len(findings) - counts.total()
        place = [cls.span.cite(f"the tool set {cls.name}")]
        if not findings or damage_in(workspace, cls.span):
            return undecided(f"the tools of {cls.name} are not all shown", place)
        having = counts[self.of] if self.of else max(counts.values(), default=0)
        answers = {self._is_met(having + extra, len(findings)) for extra in (0, unknown)}
        held = ", ".join(f"{number} {name}" for name, number in sorted(counts.items()))
        if len(answers) > 1:
            tool, finding = next(item for item in findings.items() if item[1].access is None)
            return undecided(finding.reason, [tool.span.cite(finding.reason)])
        reason = f"the tools of {cls.name} are {held or 'not known'}"
        if len(counts) > 1:
            rarest = min(sorted(counts), key=counts.__getitem__)
            place += [t.span.cite(f.reason) for t, f in findings.items() if f.access == rarest]
        if not answers.pop():
            is_open = self.share == "most" and cls in elisions(workspace)
            return (
                undecided(f"{reason}, and more", place)
                if is_open and having
                else failed(reason, place)
            )
        if not tool_set.declared:
            return undecided(f"{reason}, but does not implement ToolSet", place)
        return passed(reason, place)

    def _is_met(self, having: int, total: int) -> bool:
        if self.share == "most":
            return having * 2 >= total
        return (having == total) == (self.share == "all")

    @property
    def _what(self) -> str:
        return _SHARES[self.share].format(self.of or "one access")

    def describe(self) -> str:
        return f"the code has {self.count} {self._what}"

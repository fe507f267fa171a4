from collections import Counter
from itertools import chain
from typing import Annotated, Literal

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.code.search import CodeSearch
from rubric_static.checks.finding import Finding
from rubric_static.checks.koog.access_words import (
    Access,
    AccessVocabulary,
    check_access_names,
    vocabulary_of,
)
from rubric_static.checks.koog.tool_access import access_of
from rubric_static.checks.options import AT_LEAST_ONE, Count, doc, listing
from rubric_static.checks.outcome import FULL, Outcome, failed, passed, undecided
from rubric_static.checks.quantifier import quantify
from rubric_static.checks.registry import kind
from rubric_static.frameworks.koog import LANGUAGE
from rubric_static.frameworks.koog.tools import ToolSet, other_tools, tool_sets
from rubric_static.graphs.gaps import damage_in, elisions
from rubric_static.workspace import Workspace

_SHARES = {
    "all": "tool set with only {} tools",
    "most": "tool set with mostly {} tools",
    "not all": "tool set that mixes {} tools with others",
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

    capability = "values"
    only_languages = (LANGUAGE,)
    examples = (
        passes(_READS, _reads("getUser() = db.user()", "listUsers() = db.users()")),
        fails(_READS, _reads("getUser() = db.user()", "deleteUser() = db.delete()")),
        abstains(_READS, _reads("getUser() = db.delete()")),
    )

    def __post_init__(self) -> None:
        check_access_names(self.access, [self.of] if self.of else [])

    def run(self, workspace: Workspace) -> Outcome:
        search = CodeSearch(workspace, languages=self.only_languages)
        found = [one for one in tool_sets(workspace) if search.covers(one.cls.span)]
        unread = search.gaps(["ToolSet"], hidden_in=(type(None),), found=bool(found))
        gaps = chain(unread, other_tools(workspace))
        read = [one.cls.span.cite(f"the tool set {one.cls.name}") for one in found]
        vocabulary = vocabulary_of(self.access)
        outcomes = [self._test(workspace, one, vocabulary) for one in found]
        if self.count.min == 0:
            # Only what breaks a ban is worth citing.
            outcomes = [outcome for outcome in outcomes if outcome.high == FULL]
        return quantify(f"a {self._what}", outcomes, gaps=gaps, searched=read, count=self.count)

    def _test(
        self, workspace: Workspace, tool_set: ToolSet, vocabulary: AccessVocabulary
    ) -> Outcome:
        cls = tool_set.cls
        accesses = {tool: access_of(workspace, tool, vocabulary) for tool in tool_set.tools}
        counts = Counter(one.access for one in accesses.values() if one.access)
        unknown = [tool for tool, one in accesses.items() if not one.access]
        place = [cls.span.cite(f"the tool set {cls.name}")]
        if not accesses or damage_in(workspace, cls.span):
            return undecided(Finding(f"the tools of {cls.name}", "are not all shown"), place)
        having = counts[self.of] if self.of else max(counts.values(), default=0)
        may_have = [t for t in unknown if not self.of or accesses[t].may_be([self.of])]
        answers = {self._is_met(having + extra, len(accesses)) for extra in (0, len(may_have))}
        if len(answers) > 1:
            tool = may_have[0]
            return undecided(Finding(obstacle=accesses[tool].reason, place=tool.span))
        numbers = [f"{number} {name}" for name, number in sorted(counts.items())]
        numbers += [f"{len(unknown)} unclear"] if unknown else []
        noun = "tool" if numbers[-1].startswith("1 ") else "tools"
        held = Finding(f"`{cls.name}`", f"has {listing(numbers, 'and')} {noun}")
        if len(counts) > 1:
            rarest = min(sorted(counts), key=counts.__getitem__)
            place += [
                t.span.cite(one.reason) for t, one in accesses.items() if one.access == rarest
            ]
        if not answers.pop():
            if self.share == "most" and having and cls in elisions(workspace):
                return failed(held, place).but(f"some tools of {cls.name} are left out")
            return failed(held, place)
        if not tool_set.declared:
            return passed(held, place).but(f"{cls.name} does not implement ToolSet")
        return passed(held, place)

    def _is_met(self, having: int, total: int) -> bool:
        if self.share == "most":
            return having * 2 >= total
        return (having == total) == (self.share == "all")

    @property
    def _what(self) -> str:
        if self.share == "not all" and not self.of:
            return "tool set that mixes kinds of tools"
        return _SHARES[self.share].format(self.of or "one kind of")

    def describe(self) -> str:
        return f"the code has {self.count} {self._what}"

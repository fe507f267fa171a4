"""Whether a phase is offered the accesses that it needs, and none that it must not have."""

from collections.abc import Sequence
from fractions import Fraction

from rubric_static.analysis.tracing.values import (
    Code,
    Instance,
    Items,
    Symbol,
    Value,
    lost,
    options,
)
from rubric_static.checks.koog.access_words import Vocabulary
from rubric_static.checks.koog.tool_access import Finding, access_by_name, access_of
from rubric_static.checks.options import listing
from rubric_static.checks.outcome import Outcome, failed, merge, passed, undecided
from rubric_static.facts.code import Function
from rubric_static.frameworks.koog.phases import granted_tools
from rubric_static.frameworks.koog.tools import short, tool_sets, tools_of
from rubric_static.frameworks.koog.tracing import MoreOfTheSame
from rubric_static.graphs.symbols import symbols
from rubric_static.graphs.workflow import WorkflowNode
from rubric_static.workspace import Workspace


def grant_test(
    workspace: Workspace,
    node: WorkflowNode,
    vocabulary: Vocabulary,
    granted: Sequence[str],
    withheld: Sequence[str],
) -> Outcome:
    def test(grant: Value) -> Outcome:
        if isinstance(grant, Items):
            findings = [f for tool in grant.items for f in _findings(workspace, tool, vocabulary)]
        elif isinstance(grant, Symbol):
            tools = [tool for tool_set in tool_sets(workspace) for tool in tool_set.tools]
            findings = [access_of(workspace, tool, vocabulary) for tool in tools]
            findings.append(Finding(None, "it gets every tool that the agent has"))
        else:
            findings = [Finding(None, lost(grant).reason)]
        gets = f"{node.name} gets {'every tool' if isinstance(grant, Symbol) else 'tools'}"
        if wrong := next((one for one in findings if one.access in withheld), None):
            reason = f"{gets} with {wrong.access} access ({wrong.reason})"
            return failed(reason, [node.span.cite(reason)])
        missing = [name for name in granted if all(one.access != name for one in findings)]
        unclear = (one for one in findings if one.access is None)
        if unknown := next((one for one in unclear if one.may_be([*missing, *withheld])), None):
            reason = f"the tools of {node.name} are not settled: {unknown.reason}"
            return undecided(reason, [node.span.cite(reason)])
        if unseen := [name for name in missing if not _any_tool_has(workspace, name, vocabulary)]:
            reason = f"no tool at all reads as {unseen[0]}, so its words may have been missed"
            return undecided(reason, [node.span.cite(reason)])
        if missing:
            reason = f"{node.name} gets no {listing(missing)} tool"
            share = Fraction(len(granted) - len(missing), len(granted))
            return merge(share, share, [failed(reason, [node.span.cite(reason)])])
        held = listing(sorted({one.access for one in findings if one.access}), "and")
        return passed(f"{node.name} gets {held}", [node.span.cite(f"{node.name} gets {held}")])

    outcomes = [test(grant) for grant in options(granted_tools(workspace, node))]
    if len({(outcome.low, outcome.high) for outcome in outcomes}) > 1:
        return undecided(f"the tools of {node.name} depend on a condition", outcomes[0].evidence)
    return outcomes[0]


def _any_tool_has(workspace: Workspace, access: str, vocabulary: Vocabulary) -> bool:
    tools = (tool for tool_set in tool_sets(workspace) for tool in tool_set.tools)
    return any(access_of(workspace, tool, vocabulary).access == access for tool in tools)


def _findings(workspace: Workspace, tool: Value, vocabulary: Vocabulary) -> list[Finding]:
    if isinstance(tool, Code) and isinstance(tool.node, Function):
        return [access_of(workspace, tool.node, vocabulary)]
    if isinstance(tool, MoreOfTheSame) and tool.cls:
        shown = tools_of(symbols(workspace), tool.cls)
        if len({access_of(workspace, one, vocabulary).access for one in shown}) == 1:
            return []
    if isinstance(tool, Symbol) and short(tool.name)[:1].isupper():
        return [access_by_name(short(tool.name), vocabulary)]
    if isinstance(tool, Instance):
        # A bare tool set is the wrong type, but it still shows what the phase was meant to get.
        meant = [
            access_of(workspace, one, vocabulary) for one in tools_of(symbols(workspace), tool.cls)
        ]
        return [*meant, Finding(None, f"{tool.cls.name} is not a list of annotated tools")]
    return [Finding(None, lost(tool).reason)]

"""Whether a phase is offered the accesses that it needs, and none that it must not have."""

from collections.abc import Sequence
from fractions import Fraction

from rubric_static.analysis.values import (
    Code,
    Instance,
    Items,
    Symbol,
    Value,
    lost,
    options,
)
from rubric_static.checks.finding import Finding
from rubric_static.checks.koog.access_words import AccessVocabulary
from rubric_static.checks.koog.phases import the_phase
from rubric_static.checks.koog.tool_access import ToolAccess, access_by_name, access_of
from rubric_static.checks.options import listing
from rubric_static.checks.outcome import Outcome, failed, merge, passed, undecided
from rubric_static.facts.code import Function
from rubric_static.frameworks.koog.phases import granted_tools
from rubric_static.frameworks.koog.tools import short, tool_sets, tools_of
from rubric_static.frameworks.koog.tracing import ElidedTools
from rubric_static.graphs.workflow import WorkflowNode
from rubric_static.workspace import Workspace


def grant_test(
    workspace: Workspace,
    node: WorkflowNode,
    vocabulary: AccessVocabulary,
    granted: Sequence[str],
    withheld: Sequence[str],
) -> Outcome:
    def test(grant: Value) -> Outcome:
        if isinstance(grant, Items):
            accesses = [f for tool in grant.items for f in _accesses(workspace, tool, vocabulary)]
        elif isinstance(grant, Symbol):
            tools = [tool for tool_set in tool_sets(workspace) for tool in tool_set.tools]
            accesses = [access_of(workspace, tool, vocabulary) for tool in tools]
            accesses.append(ToolAccess(None, f"`{node.name}` gets every tool that the agent has"))
        else:
            accesses = [ToolAccess(None, lost(grant).reason)]
        if wrong := next((one for one in accesses if one.access in withheld), None):
            given = "every tool, even the" if isinstance(grant, Symbol) else "the"
            return failed(gets(f"{given} {wrong.access} tool `{wrong.tool}`"))
        missing = [name for name in granted if all(one.access != name for one in accesses)]
        unclear = (one for one in accesses if one.access is None)
        if unknown := next((one for one in unclear if one.may_be([*missing, *withheld])), None):
            return unsettled(unknown.reason)
        if unseen := [name for name in missing if not _any_tool_has(workspace, name, vocabulary)]:
            return unsettled(f"no tool at all reads as a {unseen[0]} tool")
        if missing:
            share = Fraction(len(granted) - len(missing), len(granted))
            return merge(share, share, [failed(gets(f"no {listing(missing)} tool"))])
        held = sorted({one.access for one in accesses if one.access})
        return passed(gets(f"{listing(held, 'and')} tools" if held else "no tools"))

    def gets(what: str) -> Finding:
        return Finding(the_phase(node), f"is given {what}", place=node.span)

    def unsettled(obstacle: str) -> Outcome:
        return undecided(Finding(f"what `{node.name}` can do", obstacle=obstacle, place=node.span))

    outcomes = [test(grant) for grant in options(granted_tools(workspace, node))]
    if len({(outcome.low, outcome.high) for outcome in outcomes}) > 1:
        return unsettled("the list of tools depends on a condition")
    return outcomes[0]


def _any_tool_has(workspace: Workspace, access: str, vocabulary: AccessVocabulary) -> bool:
    tools = (tool for tool_set in tool_sets(workspace) for tool in tool_set.tools)
    return any(access_of(workspace, tool, vocabulary).access == access for tool in tools)


def _accesses(workspace: Workspace, tool: Value, vocabulary: AccessVocabulary) -> list[ToolAccess]:
    if isinstance(tool, Code) and isinstance(tool.node, Function):
        return [access_of(workspace, tool.node, vocabulary)]
    if isinstance(tool, ElidedTools) and tool.cls:
        shown = tools_of(workspace, tool.cls)
        if len({access_of(workspace, one, vocabulary).access for one in shown}) == 1:
            return []
    if isinstance(tool, Symbol) and short(tool.name)[:1].isupper():
        return [access_by_name(short(tool.name), vocabulary)]
    if isinstance(tool, Instance):
        # A bare tool set is the wrong type, but it still shows what the phase was meant to get.
        meant = [access_of(workspace, one, vocabulary) for one in tools_of(workspace, tool.cls)]
        return [*meant, ToolAccess(None, f"{tool.cls.name} is not a list of annotated tools")]
    return [ToolAccess(None, lost(tool).reason)]

"""All that a custom kind of check needs. The other modules are private."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rubric_static.checks.absence import CodeSearch
from rubric_static.checks.base import Check
from rubric_static.checks.options import Count, NameGlob, PathGlob, Pattern, doc
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.checks.registry import kind
from rubric_static.facts import code
from rubric_static.frameworks import workflows
from rubric_static.graphs.calls import calls
from rubric_static.graphs.tracing import tracer
from rubric_static.graphs.values import Known, options
from rubric_static.workspace import Workspace

if TYPE_CHECKING:
    import networkx

__all__ = [
    "Check",
    "CodeSearch",
    "Count",
    "NameGlob",
    "Outcome",
    "PathGlob",
    "Pattern",
    "Workspace",
    "call_graph",
    "code",
    "constants",
    "doc",
    "failed",
    "kind",
    "names",
    "passed",
    "undecided",
    "workflow_graphs",
]


def names(workspace: Workspace, call: code.Call) -> list[str]:
    """The full names of what a call may reach, with imports and aliases undone."""
    return calls(workspace).names(call)


def constants(workspace: Workspace, expr: code.Expr) -> list[code.Scalar] | None:
    """Every value that an expression may have, or None unless each is a known constant."""
    values = options(tracer(workspace).value(expr))
    known = [value.value for value in values if isinstance(value, Known)]
    return known if len(known) == len(values) else None


def call_graph(workspace: Workspace) -> networkx.DiGraph[code.Function]:
    """The submission's functions, with an edge to each one that a call in them may reach."""
    import networkx

    index = calls(workspace)
    scopes = index.symbols.scopes
    graph: networkx.DiGraph[code.Function] = networkx.DiGraph()
    graph.add_nodes_from(scopes.all(code.Function))
    for call in scopes.all(code.Call):
        if caller := scopes.enclosing(call, code.Function):
            callees = (c for c in index.callees(call) if isinstance(c, code.Function))
            graph.add_edges_from((caller, callee) for callee in callees)
    return graph


def workflow_graphs(workspace: Workspace) -> list[networkx.MultiDiGraph[str]]:
    """Each Koog or LangGraph workflow. `graph.graph["doubts"]` says why it may have more."""
    graphs = []
    for workflow in workflows(workspace):
        graphs.append(workflow.graph())
        graphs[-1].graph["doubts"] = list(workflow.doubts)
    return graphs

"""All that a custom kind of check needs. The other modules are private."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rubric_static.analysis.tracing.tracer import tracer
from rubric_static.analysis.values import Known, options
from rubric_static.checks.base import Check
from rubric_static.checks.code.search import CodeSearch
from rubric_static.checks.finding import Finding
from rubric_static.checks.options import Count, NameGlob, PathGlob, Pattern, doc
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.checks.quantifier import quantify
from rubric_static.checks.registry import kind
from rubric_static.facts import code
from rubric_static.frameworks import workflows
from rubric_static.graphs.calls import calls
from rubric_static.graphs.control_flow import Step, control_flow
from rubric_static.graphs.networks import call_graph, symbol_graph
from rubric_static.graphs.scopes import scopes
from rubric_static.submission import Submission, SubmissionLike
from rubric_static.workspace import Workspace

if TYPE_CHECKING:
    import networkx

__all__ = [
    "Check",
    "CodeSearch",
    "Count",
    "Finding",
    "NameGlob",
    "Outcome",
    "PathGlob",
    "Pattern",
    "Workspace",
    "analyse",
    "call_graph",
    "code",
    "constants",
    "control_flow_graph",
    "doc",
    "failed",
    "kind",
    "names",
    "passed",
    "quantify",
    "symbol_graph",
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


def analyse(submission: SubmissionLike) -> Workspace:
    """A submission's workspace, for reading its facts and graphs outside a check."""
    return Workspace(Submission.load(submission))


def control_flow_graph(workspace: Workspace, function: code.Function) -> networkx.DiGraph[Step]:
    """The order in which a function's statements can run, from "entry" to "exit"."""
    return control_flow(workspace, scopes(workspace).inside[function]).graph()


def workflow_graphs(workspace: Workspace) -> list[networkx.MultiDiGraph[str]]:
    """Each Koog or LangGraph workflow. `graph.graph["doubts"]` says why it may have more."""
    graphs = []
    for workflow in workflows(workspace):
        graphs.append(workflow.graph())
        graphs[-1].graph["doubts"] = list(workflow.doubts)
    return graphs

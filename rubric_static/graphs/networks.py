"""A submission's symbols and calls as networkx graphs, keyed by full name."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rubric_static.facts.code import Call, Class, Function
from rubric_static.graphs.calls import calls
from rubric_static.graphs.symbols import Symbols, symbols
from rubric_static.workspace import Workspace

if TYPE_CHECKING:
    import networkx


def _declared(names: Symbols, title: str) -> networkx.DiGraph[str]:
    import networkx

    graph: networkx.DiGraph[str] = networkx.DiGraph(name=title)
    declarations: list[Class | Function] = [*names.scopes.all(Class), *names.scopes.all(Function)]
    for node in declarations:
        kind = node.kind if isinstance(node, Class) else "function"
        graph.add_node(
            names.full_name(node),
            declaration=node,
            kind=kind,
            path=node.span.source.path,
            line=node.span.line,
        )
    return graph


def symbol_graph(workspace: Workspace) -> networkx.DiGraph[str]:
    """Classes and functions. An edge's `label` is `declares` or `extends`."""
    names = symbols(workspace)
    graph = _declared(names, "symbols")
    for cls in names.scopes.all(Class):
        owner = names.full_name(cls)
        for member in cls.body:
            if isinstance(member, Class | Function):
                graph.add_edge(owner, names.full_name(member), label="declares")
        for supertype in cls.supertypes:
            graph.add_edges_from(
                ((owner, name) for name in names.names(supertype)), label="extends"
            )
    return graph


def call_graph(workspace: Workspace) -> networkx.DiGraph[str]:
    """Calls among the submission's own functions. Top-level code is named after its file."""
    index = calls(workspace)
    names = index.symbols
    graph = _declared(names, "calls")
    for call in names.scopes.all(Call):
        function = names.scopes.enclosing(call, Function)
        caller = names.full_name(function) if function else call.span.source.label
        for callee in index.callees(call):
            graph.add_edge(caller, names.full_name(callee), line=call.span.line)
    return graph

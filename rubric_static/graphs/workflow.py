"""An agent workflow as nodes and ordered edges, whichever framework declared it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rubric_static.facts.code import Call
from rubric_static.facts.source import Span

if TYPE_CHECKING:
    import networkx

START = "start"
FINISH = "finish"


@dataclass(frozen=True, eq=False)
class WorkflowNode:
    name: str
    kind: str
    """`start`, `finish`, `task`, `verify`, `subgraph`, `llm`, `node`, or `unknown`."""
    span: Span
    input: str | None = None
    output: str | None = None
    call: Call | None = None
    """The call that builds it."""


@dataclass(frozen=True)
class Condition:
    """What an edge asks of its source's output."""

    subject: str | None
    """A property such as `successful`, or a router's value. None if it was not understood."""
    holds: bool = True

    def __str__(self) -> str:
        return f"{'' if self.holds else 'not '}{self.subject or 'a condition'}"


@dataclass(frozen=True, eq=False)
class WorkflowEdge:
    source: WorkflowNode
    target: WorkflowNode
    span: Span
    conditions: tuple[Condition, ...] = ()
    """All must hold. They include the failing of earlier edges, where the first match wins."""
    transform: str | None = None
    """What the edge passes on, such as `it.input`; `?` if that was not understood."""
    dead: bool = False
    """Earlier edges leave no case for this one."""


@dataclass(eq=False)
class Workflow:
    name: str
    span: Span
    nodes: list[WorkflowNode] = field(default_factory=list)
    edges: list[WorkflowEdge] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    """Why there may be nodes or edges besides these."""

    @property
    def live_edges(self) -> list[WorkflowEdge]:
        return [edge for edge in self.edges if not edge.dead]

    def graph(self) -> networkx.MultiDiGraph[str]:
        """Nodes have `kind`, `input` and `output`; edges have `label`, `when` and `transform`."""
        import networkx

        graph: networkx.MultiDiGraph[str] = networkx.MultiDiGraph(name=self.name)
        ids: dict[WorkflowNode, str] = {}
        for node in self.nodes:
            ids[node] = node.name if node.name not in graph else f"{node.name} ({len(ids)})"
            place = {"path": node.span.source.path, "line": node.span.line}
            graph.add_node(ids[node], kind=node.kind, input=node.input, output=node.output, **place)
        for edge in self.live_edges:
            when = " and ".join(map(str, edge.conditions))
            label = " \u2192 ".join(filter(None, (when, edge.transform)))
            graph.add_edge(
                ids[edge.source], ids[edge.target], label=label, when=when, transform=edge.transform
            )
        return graph

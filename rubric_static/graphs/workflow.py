"""An agent workflow as nodes and ordered edges, whichever framework declared it."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct, field

from rubric_static.facts.source import Span

if TYPE_CHECKING:
    import networkx

START = "start"
FINISH = "finish"
SAME = "it"
UNKNOWN_TRANSFORM = "?"
CRITICS = ("verify", "judge")
CRITIC_FLAG = "successful"


class WorkflowNode(Struct, eq=False):
    name: str
    kind: str
    """`start`, `finish`, `task`, `verify`, `judge`, `subgraph`, `llm`, `node`, or `unknown`."""
    span: Span
    input: str | None = None
    output: str | None = None
    transform: str | None = None
    """What a plain node makes of its input, written as for an edge. None for other nodes."""
    parent: WorkflowNode | None = None
    """The subgraph that it is in."""
    is_end: bool = False
    """It is where its parent ends, and the parent's edges leave from it."""
    is_copy: bool = False
    """It belongs to a subgraph that is also a workflow of its own."""

    @property
    def is_boundary(self) -> bool:
        """Whether it only leads into a subgraph or out of one."""
        return self.is_end or self.kind == "subgraph"

    def new_end(self) -> WorkflowNode:
        name = f"{self.name} (end)"
        return WorkflowNode(name, "node", self.span, transform=SAME, parent=self, is_end=True)


class Condition(Struct, frozen=True):
    """What an edge asks of its source's output."""

    subject: str | None
    """A property such as `successful`, or a router's value. None if it was not understood."""
    holds: bool = True
    implied_by: tuple[Condition, ...] = ()
    """For one that was not understood, the conditions that are each enough for it."""
    is_certain: bool = True
    """False for an unknown operator, which may be no condition at all."""

    def contrary(self) -> Condition:
        return Condition(self.subject, not self.holds)

    def __str__(self) -> str:
        return f"{'' if self.holds else 'not '}{self.subject or 'a condition'}"


class WorkflowEdge(Struct, frozen=True, eq=False):
    source: WorkflowNode
    target: WorkflowNode
    span: Span
    conditions: tuple[Condition, ...] = ()
    """All must hold. They include the failing of earlier edges, where the first match wins."""
    transform: str = SAME
    """What the edge passes on, such as `it.input`; `?` if that was not understood."""
    dead: bool = False
    """Earlier edges leave no case for this one."""


class Workflow(Struct, eq=False, dict=True):
    name: str
    span: Span
    nodes: list[WorkflowNode] = field(default_factory=list)
    edges: list[WorkflowEdge] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    """Why there may be nodes or edges besides these."""

    @classmethod
    def empty(cls, name: str, span: Span) -> Workflow:
        return cls(name, span, [WorkflowNode(end, end, span) for end in (START, FINISH)])

    @property
    def start(self) -> WorkflowNode:
        return self.nodes[0]

    @property
    def finish(self) -> WorkflowNode:
        return self.nodes[1]

    @property
    def live_edges(self) -> list[WorkflowEdge]:
        return [edge for edge in self.edges if not edge.dead]

    @cached_property
    def leaving(self) -> dict[WorkflowNode, list[WorkflowEdge]]:
        """The live edges out of each node. It is for a workflow that is complete."""
        found: dict[WorkflowNode, list[WorkflowEdge]] = {node: [] for node in self.nodes}
        for edge in self.live_edges:
            found[edge.source].append(edge)
        return found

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
            transform = None if edge.transform == SAME else edge.transform
            label = " \u2192 ".join(filter(None, (when, transform)))
            graph.add_edge(
                ids[edge.source], ids[edge.target], label=label, when=when, transform=transform
            )
        return graph


def composed(first: str, second: str) -> str:
    """One transform after another."""
    if UNKNOWN_TRANSFORM in (first, second):
        return UNKNOWN_TRANSFORM
    return first + second.removeprefix(SAME)

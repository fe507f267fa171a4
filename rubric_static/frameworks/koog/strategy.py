"""One Koog strategy: its workflow, and the calls that built it."""

from msgspec import Struct, field
from msgspec.structs import replace

from rubric_static.facts.code import Node
from rubric_static.frameworks.koog.builders import Builder
from rubric_static.frameworks.koog.edges import first_match_wins
from rubric_static.frameworks.koog.tracing import BuiltNode, Delegated
from rubric_static.graphs.workflow import UNKNOWN_TRANSFORM, Workflow, WorkflowEdge, WorkflowNode

_MOST_EDGES = 300


class Strategy(Struct):
    workflow: Workflow
    builders: dict[WorkflowNode, Builder] = field(default_factory=dict)
    """The strategy's own call is under its start."""
    built: list[BuiltNode] = field(default_factory=list)
    outside: dict[Delegated, BuiltNode | None] = field(default_factory=dict)
    """The nodes that are declared outside its body."""
    _branches: list[WorkflowEdge] = field(default_factory=list)

    def doubt(self, at: Node, why: str = "was not understood") -> None:
        self.workflow.doubts.append(f"`{at.span.excerpt(40)}` at {at.span} {why}")

    def add_node(self, node: WorkflowNode, builder: Builder, holds_others: bool) -> BuiltNode:
        if builder.outer is not self.workflow.start:
            node.parent = builder.outer
        last = node.new_end() if holds_others else node
        self.workflow.nodes += dict.fromkeys((node, last))
        self.builders[node] = builder
        self.built.append(BuiltNode(node.span, node, last))
        return self.built[-1]

    def add_edge(self, edge: WorkflowEdge, at: Node) -> None:
        if len(self.workflow.edges) < _MOST_EDGES:
            self.workflow.edges.append(replace(edge, span=at.span))
        else:
            self.doubt(at, f"comes after the first {_MOST_EDGES} edges")

    def add_branch(self, parallel: BuiltNode, branch: BuiltNode) -> None:
        """All the branches of `parallel` run, so the first of them does not win."""
        self._branches += [
            WorkflowEdge(parallel.entry, branch.entry, parallel.span),
            WorkflowEdge(branch.exit, parallel.exit, parallel.span, transform=UNKNOWN_TRANSFORM),
        ]

    def node_named(self, name: str | None) -> BuiltNode | None:
        found = [one for one in self.built if one.entry.name == name]
        return found[0] if len(found) == 1 else None

    def complete(self) -> None:
        edges = [*first_match_wins(self.workflow.edges), *self._branches]
        sources = {edge.source for edge in edges}
        for one in self.built:
            if one.entry is not one.exit:
                one.exit.name = one.entry.new_end().name
                if one.entry not in sources:
                    # Whatever a subgraph holds, Koog requires that it can reach its end.
                    edges.append(WorkflowEdge(one.entry, one.exit, one.span, (), UNKNOWN_TRANSFORM))
        self.workflow.edges[:] = edges
        self.workflow.doubts[:] = dict.fromkeys(self.workflow.doubts)

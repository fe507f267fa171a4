"""One `StateGraph`, put together from the calls that are made on it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from rubric_static.analysis.values import Items, Known, Result, Table, Value, elements
from rubric_static.facts.code import Call, Node, Opaque
from rubric_static.facts.source import Span
from rubric_static.frameworks.langgraph.successors import destinations, successors_of
from rubric_static.frameworks.langgraph.tracing import (
    END_KEY,
    START_KEY,
    CompiledGraph,
    LangGraphTracer,
    Origin,
    key_of,
)
from rubric_static.graphs.workflow import Condition, Workflow, WorkflowEdge, WorkflowNode


@dataclass(frozen=True)
class Link:
    """An edge by the names of its ends, which may be added as nodes later."""

    source: str
    target: str
    span: Span
    conditions: tuple[Condition, ...] = ()


@dataclass
class Graph:
    tracer: LangGraphTracer
    workflow: Workflow
    nodes: dict[str, WorkflowNode] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)
    subgraphs: dict[str, Origin] = field(default_factory=dict)
    parent_links: list[Link] = field(default_factory=list)
    """Jumps from its nodes to those of the graph around it."""
    _may_jump: dict[str, str] = field(default_factory=dict)
    """The nodes that may choose a successor that is not known, each with the doubt."""
    _returns_unknown: dict[str, Node] = field(default_factory=dict)

    def doubt(self, at: Node, why: str = "was not followed") -> None:
        self.workflow.doubts.append(_doubt(at, why))

    def add(self, call: Call, given: Mapping[str, Value]) -> None:
        start, end = Known(call.span, START_KEY), Known(call.span, END_KEY)
        match call.name, given:
            case "add_node", {"node": node}:
                self._add_node(call, node, given.get("action", node), given.get("destinations"))
                if handler := given.get("error_handler"):
                    self._add_jumps(call, key_of(node) or "", handler, None)
            case "add_sequence", {"nodes": Items(items=items)}:
                pairs = [
                    one.items if isinstance(one, Items) and one.items else (one,) for one in items
                ]
                for pair in pairs:
                    self._add_node(call, pair[0], pair[-1], None)
                for source, target in pairwise(pairs):
                    self._add_edge(call, source[0], target[0])
            case "add_edge", {"start_key": sources, "end_key": target_key}:
                for one in sources.items if isinstance(sources, Items) else (sources,):
                    self._add_edge(call, one, target_key)
            case "add_conditional_edges", {"source": source_key, "path": router}:
                self._add_routes(call, source_key, router, given.get("path_map"))
            case "set_conditional_entry_point", {"path": router}:
                self._add_routes(call, start, router, given.get("path_map"))
            case "set_entry_point", {"key": key}:
                self._add_edge(call, start, key)
            case "set_finish_point", {"key": key}:
                self._add_edge(call, key, end)
            case _:
                self.doubt(call)

    def _add_node(self, call: Call, key: Value, action: Value, listed: Value | None) -> None:
        name = key_of(key) or _default_name(key)
        if name is None:
            self.doubt(call)
            return
        is_subgraph = isinstance(action, CompiledGraph)
        self.nodes[name] = WorkflowNode(name, "subgraph" if is_subgraph else "node", call.span)
        if isinstance(action, CompiledGraph):
            self.subgraphs[name] = action.origin
        else:
            self._add_jumps(call, name, action, listed)

    def _add_jumps(self, call: Call, name: str, action: Value, listed: Value | None) -> None:
        found = successors_of(self.tracer, action, _operands(call))
        targets = list(found.jumps)
        if found.unfollowed or not found.is_shown or found.returns_a_call:
            targets += destinations(listed) or found.hints
        if found.unfollowed:
            self._may_jump[name] = _doubt(found.unfollowed[0], f"may send the run on from {name}")
        elif not found.is_shown:
            self._may_jump[name] = _doubt(call, "adds a node whose function is not shown")
        elif found.returns_a_call:
            self._returns_unknown[name] = call
        targets = list(dict.fromkeys(targets))
        is_choice = len(targets) > 1 or bool(found.answers)
        for target in targets:
            self.links.append(Link(name, target, call.span, (Condition(target),) * is_choice))
        self.parent_links += [Link(name, target, call.span) for target in found.parent_jumps]

    def _add_edge(self, call: Call, source: Value, target: Value, *asked: Condition) -> None:
        start, end = key_of(source), key_of(target)
        if start is None or end is None:
            self.doubt(call)
        else:
            self.links.append(Link(start, end, call.span, asked))

    def _add_routes(self, call: Call, source: Value, router: Value, routes: Value | None) -> None:
        found = successors_of(self.tracer, router, _operands(call))
        answers = [key_of(answer) for answer in found.answers]
        if found.unfollowed:
            self.doubt(found.unfollowed[0])
        # A `Send` goes to its node whatever the map says.
        for target in dict.fromkeys(found.jumps):
            self._add_edge(call, source, Known(call.span, target), Condition(target))
        if isinstance(routes, Table):
            pairs = list(routes.entries)
        elif routes is not None and routes != Known(call.span, None):
            pairs = [(one, one) for one in elements(routes)]
        elif None in answers and found.hints:
            pairs = [(Known(call.span, name),) * 2 for name in found.hints]
        else:
            pairs = [(one, one) for one in dict.fromkeys(found.answers)]
        for key, value in pairs:
            answer = key_of(key)
            if None in answers or answer is None or answer in answers:
                self._add_edge(call, source, value, Condition(answer))

    def complete(self) -> None:
        """Turns the links into edges. A node that nothing follows ends the run."""
        workflow = self.workflow
        sources = {link.source for link in self.links}
        for name, call in self._returns_unknown.items():
            if name not in sources:
                self._may_jump[name] = _doubt(call, "adds a node that may choose its successor")
        is_partial = bool(workflow.doubts) or not self.nodes
        for name in dict.fromkeys(link.target for link in self.links) if not is_partial else ():
            if name in self.nodes and name not in sources and name not in self._may_jump:
                self.links.append(Link(name, END_KEY, self.nodes[name].span))
        workflow.doubts[:] = dict.fromkeys([*workflow.doubts, *self._may_jump.values()])
        ends = {START_KEY: workflow.start, END_KEY: workflow.finish}
        for link in self.links:
            for name in (link.source, link.target) if is_partial else ():
                if name not in self.nodes and name not in ends:
                    self.nodes[name] = WorkflowNode(name, "node", link.span)
            # LangGraph refuses an edge to a node that was never added.
            source, target = (ends.get(n) or self.nodes.get(n) for n in (link.source, link.target))
            if source and target:
                workflow.edges.append(WorkflowEdge(source, target, link.span, link.conditions))
        workflow.nodes += self.nodes.values()


def _doubt(at: Node, why: str) -> str:
    return f"`{at.span.excerpt(40)}` at {at.span} {why}"


def _operands(call: Call) -> Node:
    """The arguments alone, since the receiver leads to the whole graph."""
    return Opaque(call.span, tuple(argument.value for argument in call.arguments))


def _default_name(action: Value) -> str | None:
    if isinstance(action, Result) and action.name.endswith("ToolNode"):
        return None if any(one.name == "name" for one in action.call.arguments) else "tools"
    return None

"""LangGraph's `StateGraph`, as a workflow."""

from collections.abc import Iterator
from itertools import pairwise

from rubric_static.analysis.tracing.tracer import NO_FRAME, tracer
from rubric_static.analysis.tracing.values import (
    Code,
    Frame,
    Items,
    Known,
    Result,
    Symbol,
    Table,
    Unknown,
    Value,
    elements,
    options,
)
from rubric_static.facts import code
from rubric_static.facts.code import Call, Expr
from rubric_static.graphs.control_flow import guards, place_of
from rubric_static.graphs.gaps import damage_in
from rubric_static.graphs.workflow import (
    FINISH,
    START,
    Condition,
    Workflow,
    WorkflowEdge,
    WorkflowNode,
)
from rubric_static.workspace import Workspace

_BUILDERS = ("StateGraph", "MessageGraph")
_PARAMETERS = {
    "add_node": ("node", "action"),
    "add_sequence": ("nodes",),
    "add_edge": ("start_key", "end_key"),
    "add_conditional_edges": ("source", "path", "path_map"),
    "set_entry_point": ("key",),
    "set_conditional_entry_point": ("path", "path_map"),
    "set_finish_point": ("key",),
}
_ENDS = {"START": "__start__", "END": "__end__"}
_MOST_TURNS = 200


def workflows(workspace: Workspace) -> list[Workflow]:
    texts = (module.source.text for module in workspace.modules("python"))
    if not any(name in text for text in texts for name in _BUILDERS):
        return []
    trace = tracer(workspace)
    every = [c for c in trace.symbols.scopes.all(Call) if c.span.source.language == "python"]
    builders = {
        call: _Builder(workspace, call)
        for call in every
        if any(name.rpartition(".")[2] in _BUILDERS for name in trace.symbols.names(call.callee))
        if not trace.calls.callees(call)
    }
    steps = (call for call in every if call.name in _PARAMETERS and call.receiver)
    for call in sorted(
        steps, key=lambda call: (call.span.source.path, call.span.source.first_line, call.span.end)
    ):
        owner = trace.value(_root(call))
        own = [
            builders.get(one.call) if isinstance(one, Result) else None for one in options(owner)
        ]
        if len(own) == 1 and own[0]:
            own[0].add(call)
        elif any(own) or not isinstance(owner, Result):
            for builder in builders.values():
                builder.doubt(call, "may belong to this graph")
    return [builder.workflow for builder in builders.values()]


def _root(call: Call) -> Expr:
    """The graph at the head of a chain of calls."""
    receiver: Expr = call
    while isinstance(receiver, Call) and receiver.name in _PARAMETERS and receiver.receiver:
        receiver = receiver.receiver
    return receiver


class _Builder:
    def __init__(self, workspace: Workspace, call: Call) -> None:
        self._workspace = workspace
        self._tracer = tracer(workspace)
        self._call = call
        index = self._tracer.symbols.scopes
        assign = index.enclosing(call, code.Assign)
        self.workflow = Workflow(assign.targets[0].span.excerpt() if assign else "graph", call.span)
        self._nodes = {
            "__start__": WorkflowNode(START, START, call.span),
            "__end__": WorkflowNode(FINISH, FINISH, call.span),
        }
        self.workflow.nodes += self._nodes.values()
        scope = index.around[call]
        region = scope.node.span if scope.node else call.span.source.whole()
        for left_out in scope.module.elisions:
            # What is left out of a node's own function hides no edge.
            holders = (
                f
                for f in index.all(code.Function)
                if f is not scope.node and region.contains(f.span)
            )
            if region.contains(left_out) and not any(f.span.contains(left_out) for f in holders):
                self.workflow.doubts.append(f"something is left out at {left_out}")
                break
        if damage := damage_in(workspace, region):
            self.workflow.doubts.append(f"the code at {damage} was not understood")

    def doubt(self, call: Call, why: str = "was not followed") -> None:
        self.workflow.doubts.append(f"`{call.span.excerpt(40)}` at {call.span} {why}")

    def add(self, call: Call) -> None:
        _, flow, step = place_of(self._workspace, call)
        names = _PARAMETERS[call.name]
        written = {
            name: a.value for name, a in zip(names, call.arguments, strict=False) if not a.name
        }
        written |= {argument.name: argument.value for argument in call.arguments if argument.name}
        for frame in self._frames(call) if step in flow.reachable else ():
            given = [
                self._tracer.value(written[name], frame) if name in written else None
                for name in names
            ]
            match call.name, given:
                case "add_node", [node, action]:
                    self._add_node(call, node, action or node)
                case "add_sequence", [Items(items=items)]:
                    pairs = [item.items if isinstance(item, Items) else (item,) for item in items]
                    for pair in filter(None, pairs):
                        self._add_node(call, pair[0], pair[-1])
                    for source, target in pairwise(filter(None, pairs)):
                        self._add_edge(call, source[0], target[0])
                case "add_edge", [source, target]:
                    for one in source.items if isinstance(source, Items) else (source,):
                        self._add_edge(call, one, target)
                case "add_conditional_edges", [source, router, routes]:
                    self._add_routes(call, source, router, routes)
                case "set_conditional_entry_point", [router, routes]:
                    self._add_routes(call, Known(call.span, "__start__"), router, routes)
                case "set_entry_point", [target]:
                    self._add_edge(call, Known(call.span, "__start__"), target)
                case "set_finish_point", [source]:
                    self._add_edge(call, source, Known(call.span, "__end__"))
                case _:
                    self.doubt(call)

    def _frames(self, call: Call) -> list[Frame]:
        """One for each turn of the loops around the call. None, with a doubt, if it may not run."""
        frames = [NO_FRAME]
        for outer, test in reversed(list(guards(self._workspace, call))):
            if outer.span.contains(self._call.span):
                continue
            if not isinstance(outer, code.For) or len(frames) > _MOST_TURNS:
                self.doubt(call, "depends on a condition")
                return []
            frames = [
                frame.with_values({(outer, ""): item})
                for frame in frames
                for item in elements(self._tracer.value(test, frame))[:_MOST_TURNS]
            ]
        return frames

    def _node(self, call: Call, value: Value | None) -> WorkflowNode | None:
        name = _name(value)
        if name is None:
            self.doubt(call)
        elif name not in self._nodes:
            self._nodes[name] = WorkflowNode(name, "node", call.span, call=call)
            self.workflow.nodes.append(self._nodes[name])
        return None if name is None else self._nodes[name]

    def _add_node(self, call: Call, name: Value | None, action: Value | None) -> None:
        self._node(call, name)
        body = code.walk(action.node) if isinstance(action, Code) else ()
        if any(isinstance(node, code.Argument) and node.name == "goto" for node in body):
            self.doubt(call, "adds a node that chooses its own successor")

    def _add_edge(
        self, call: Call, source: Value | None, target: Value | None, *conditions: Condition
    ) -> None:
        start, end = self._node(call, source), self._node(call, target)
        if start and end:
            self.workflow.edges.append(WorkflowEdge(start, end, call.span, conditions))

    def _add_routes(
        self, call: Call, source: Value | None, router: Value | None, routes: Value | None
    ) -> None:
        answers = list(self._answers(call, router))
        names = [_name(answer) for answer in answers]
        if isinstance(routes, Table):
            pairs = list(routes.entries)
        else:
            pairs = [(one, one) for one in (answers if routes is None else elements(routes))]
        for key, target in pairs:
            name = _name(key)
            if None in names or name in names or name is None:
                self._add_edge(call, source, target, Condition(name))

    def _answers(self, call: Call, router: Value | None) -> Iterator[Value]:
        state = Unknown(call.span, "the state is not known")
        if isinstance(router, Symbol) and router.name.endswith("tools_condition"):
            yield from (Known(call.span, name) for name in ("tools", "__end__"))
            return
        for answer in options(self._tracer.apply(router, [state]) if router else state):
            yield from answer.items if isinstance(answer, Items) else (answer,)


def _name(value: Value | None) -> str | None:
    match value:
        case Known(value=str() | bool() as name):
            return str(name)
        case Symbol(name=name):
            return _ENDS.get(name.rpartition(".")[2])
        case Code(node=code.Function(name=name)):
            return name
    return None

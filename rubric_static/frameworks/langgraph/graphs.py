"""Finds each LangGraph graph, and the calls that build it."""

from rubric_static.analysis.values import Frame, Items, Result, Value, options
from rubric_static.facts import code
from rubric_static.facts.code import Call, Class, Function, Node
from rubric_static.frameworks.langgraph.builder import Graph, Link
from rubric_static.frameworks.langgraph.runs import StepRuns
from rubric_static.frameworks.langgraph.subgraphs import embed
from rubric_static.frameworks.langgraph.tracing import (
    BUILDERS,
    END_KEY,
    SETTINGS,
    START_KEY,
    STEPS,
    Origin,
    langgraph_tracer,
)
from rubric_static.graphs.gaps import damage_in, elisions, gap_in
from rubric_static.graphs.workflow import Condition, Workflow, WorkflowNode
from rubric_static.workspace import Workspace

_LANGUAGE = "python"
_SIGNS = (*BUILDERS, "langgraph", "create_agent")
_HARMLESS = (*SETTINGS, "compile", "isinstance", "print")
_PLAIN_AGENT = (None, "model", "tools", "prompt", "system_prompt", "checkpointer", "name", "store")


def workflows(workspace: Workspace) -> list[Workflow]:
    texts = (module.source.text for module in workspace.modules(_LANGUAGE))
    if not any(sign in text for text in texts for sign in _SIGNS):
        return []
    return _GraphFinder(workspace).find()


class _GraphFinder:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._tracer = langgraph_tracer(workspace)
        self._scopes = self._tracer.symbols.scopes
        calls = (call for call in self._scopes.all(Call) if call.span.source.language == _LANGUAGE)
        self._calls = sorted(calls, key=_order)
        self._graphs: dict[Origin, Graph] = {}
        self._compiled_at: dict[Origin, list[Call]] = {}

    def find(self) -> list[Workflow]:
        for call in self._calls:
            if self._tracer.makes_builder(call):
                self._note_gaps(self._new_graph(call), call)
            elif model_node := self._tracer.prebuilt_agent(call):
                self._add_agent(self._new_graph(call), call, model_node)
        for cls in filter(self._tracer.is_builder_class, self._scopes.all(Class)):
            self._add_subclass(self._new_graph(cls), cls)
        if not self._graphs:
            return self._unknown_workflows()
        for call in self._calls:
            if call.name == "compile" and call.receiver:
                for origin in self._origins(self._tracer.value(call.receiver)):
                    self._compiled_at.setdefault(origin, []).append(call)
        for call in self._calls:
            if call.name in STEPS and call.receiver:
                self._add_step(call, call.receiver)
            else:
                self._note_escapes(call)
        for graph in self._graphs.values():
            graph.complete()
        embedded: set[Origin] = set()
        for origin in self._graphs:
            self._embed_subgraphs(origin, embedded)
        return [graph.workflow for graph in self._graphs.values()]

    def _new_graph(self, origin: Origin) -> Graph:
        assign = self._scopes.enclosing(origin, code.Assign)
        name = assign.targets[0].span.excerpt() if assign else "graph"
        workflow = Workflow.empty(origin.name if isinstance(origin, Class) else name, origin.span)
        self._graphs[origin] = Graph(self._tracer, workflow)
        return self._graphs[origin]

    def _note_gaps(self, graph: Graph, beside: Node) -> None:
        """What is left out of a node's own function hides no edge."""
        scope = self._scopes.around[beside]
        region = scope.node.span if scope.node else beside.span.source.whole()
        owner = self._scopes.enclosing(beside, Function)
        spans = elisions(self._workspace).get(owner, ())
        if left_out := next(filter(region.contains, spans), None):
            graph.workflow.doubts.append(f"code is left out at {left_out}")
        if damage := damage_in(self._workspace, region):
            graph.workflow.doubts.append(damage)

    def _add_agent(self, graph: Graph, call: Call, model: str) -> None:
        """A prebuilt agent calls tools until the model asks for none."""
        tools = self._tracer.argument(Result(call.span, "", call, Frame()), "tools", 1)
        has_tools = tools is not None and not (isinstance(tools, Items) and not tools.items)
        graph.links += [Link(START_KEY, model, call.span)]
        if has_tools:
            graph.links += [Link(model, n, call.span, (Condition(n),)) for n in ("tools", END_KEY)]
            graph.links += [Link("tools", model, call.span)]
        for name in (model, "tools") if has_tools else (model,):
            graph.nodes[name] = WorkflowNode(name, "node", call.span)
        if not has_tools or any(one.name not in _PLAIN_AGENT for one in call.arguments):
            graph.links += [] if has_tools else [Link(model, END_KEY, call.span)]
            graph.doubt(call, "builds a graph whose shape depends on its arguments")

    def _add_subclass(self, graph: Graph, cls: Class) -> None:
        for method in cls.methods:
            if method.body:
                self._note_gaps(graph, method.body[0])
            if method.name in STEPS:
                graph.doubt(method, "changes how the graph is built")
        bases = self._tracer.symbols.lineage(cls)[1:]
        if len(self._tracer.calls.sites(cls)) > 1 or any(isinstance(b, Class) for b in bases):
            graph.doubt(cls, "stands for more than one graph")

    def _unknown_workflows(self) -> list[Workflow]:
        """LangGraph and its add-ons have other ways to make a graph."""
        names = self._tracer.symbols.names
        used: list[code.Expr | code.Annotation] = [call.callee for call in self._calls]
        for one in [*used, *self._scopes.all(code.Annotation)]:
            if any(name.startswith("langgraph") for name in names(one)):
                graph = Graph(self._tracer, Workflow.empty("graph", one.span))
                graph.doubt(one, "may build a graph in a way that is not known")
                return [graph.workflow]
        return []

    def _origins(self, value: Value) -> list[Origin]:
        return list(filter(None, map(self._tracer.origin_of, options(value))))

    def _add_step(self, call: Call, receiver: code.Expr) -> None:
        while isinstance(receiver, Call) and receiver.name in STEPS and receiver.receiver:
            receiver = receiver.receiver
        owner = self._tracer.value(receiver)
        origins = self._origins(owner)
        if not origins and not isinstance(owner, Result):
            for graph in self._graphs.values():
                graph.doubt(call, "may belong to this graph")
        positional = [argument.value for argument in call.arguments if not argument.name]
        written = dict(zip(STEPS[call.name], positional, strict=False))
        written |= {argument.name: argument.value for argument in call.arguments if argument.name}
        for origin in origins:
            for frame in self._runs(origin).frames(call):
                meant = self._tracer.value(receiver, frame)
                if self._tracer.origin_of(meant) is origin:
                    given = {name: self._tracer.value(one, frame) for name, one in written.items()}
                    self._graphs[origin].add(call, given)
                elif self._tracer.origin_of(meant) is None:
                    self._graphs[origin].doubt(call, "may belong to this graph")

    def _runs(self, origin: Origin) -> StepRuns:
        compiles = self._compiled_at.get(origin, [])
        return StepRuns(self._workspace, self._graphs[origin], origin, compiles)

    def _note_escapes(self, call: Call) -> None:
        """A builder may gain nodes and edges from whatever is handed it, and is not shown."""
        callees = self._tracer.calls.callees(call)
        is_shown = callees and not any(gap_in(self._workspace, one) for one in callees)
        if call.name in _HARMLESS or is_shown:
            return
        holder = call.receiver
        while isinstance(holder, code.Attribute) and holder.name in ("edges", "nodes", "branches"):
            holder = holder.target
        for one in (holder, *(argument.value for argument in call.arguments)):
            if isinstance(one, code.Name | code.Attribute):
                for origin in self._origins(self._tracer.value(one)):
                    self._graphs[origin].doubt(call, "may add to the graph")

    def _embed_subgraphs(self, origin: Origin, embedded: set[Origin]) -> None:
        if origin in embedded:
            return
        embedded.add(origin)
        graph = self._graphs[origin]
        for name, inner in graph.subgraphs.items():
            self._embed_subgraphs(inner, embedded)
            if inner is not origin:
                embed(graph, graph.nodes[name], self._graphs[inner])


def _order(call: Call) -> tuple[str, int, int]:
    """In a chain of calls, the one that ends first runs first."""
    return call.span.source.path, call.span.source.first_line, call.span.end

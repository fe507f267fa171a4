"""Tracing that knows LangGraph's builders, and the wrappers around a node's function."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from rubric_static.analysis.tracing.tracer import Tracer
from rubric_static.analysis.values import (
    Code,
    Frame,
    Instance,
    Items,
    Known,
    Result,
    Symbol,
    Value,
)
from rubric_static.facts import code
from rubric_static.facts.code import Call, Class, Expr
from rubric_static.graphs.symbols import External
from rubric_static.workspace import Workspace, per_workspace

START_KEY, END_KEY = "__start__", "__end__"
BUILDERS = ("StateGraph", "MessageGraph")
PREBUILT_AGENTS = {"create_react_agent": "agent", "create_agent": "model"}
"""For each, the name of the node that calls the model."""
STEPS = {
    "add_node": ("node", "action"),
    "add_sequence": ("nodes",),
    "add_edge": ("start_key", "end_key"),
    "add_conditional_edges": ("source", "path", "path_map"),
    "set_entry_point": ("key",),
    "set_conditional_entry_point": ("path", "path_map"),
    "set_finish_point": ("key",),
}
"""The methods that add to a graph, and their parameters."""
SETTINGS = ("set_node_defaults", "validate")

Origin = Call | Class
"""What stands for one graph: the call that makes its builder, or a subclass of the builder."""


@dataclass(slots=True, unsafe_hash=True)
class GraphBuilder(Value):
    origin: Origin


@dataclass(slots=True, unsafe_hash=True)
class CompiledGraph(Value):
    origin: Origin


class LangGraphTracer(Tracer):
    def _value(self, expr: Expr, frame: Frame) -> Value:
        match expr:
            case Call() if self.makes_builder(expr):
                return GraphBuilder(expr.span, expr)
            case Call() if self.prebuilt_agent(expr):
                return CompiledGraph(expr.span, expr)
            case code.Comprehension(element=Call() as sent) if self.library_name(sent) == "Send":
                # However many are sent, they go where this one does.
                return Items(expr.span, (self.value(sent, frame),))
            case code.Attribute(target=code.Name(name="self")) if stored := self._stored(expr):
                return self.value(stored)
        return super()._value(expr, frame)

    def library_call(self, name: str, receiver: Value | None, call: Call, frame: Frame) -> Value:
        origin = self.origin_of(receiver)
        if origin and (name in STEPS or name in SETTINGS):
            return GraphBuilder(call.span, origin)
        if origin and name == "compile":
            return CompiledGraph(call.span, origin)
        if isinstance(receiver, CompiledGraph) and name == "with_config":
            return receiver
        return super().library_call(name, receiver, call, frame)

    def library_name(self, call: Call) -> str:
        """The last part of what is called, if that is not the submission's own."""
        callee = call.callee.target if isinstance(call.callee, code.Index) else call.callee
        match self.symbols.resolve(callee):
            case [External(name=name), *_]:
                return name.rpartition(".")[2]
        return ""

    def makes_builder(self, call: Call) -> bool:
        return self.library_name(call) in BUILDERS

    def prebuilt_agent(self, call: Call) -> str | None:
        # LangChain has a `create_react_agent` too, which makes no graph.
        name = self.library_name(call)
        package = "langgraph." if name == "create_react_agent" else "langchain."
        if name in PREBUILT_AGENTS and self.symbols.names(call.callee)[0].startswith(package):
            return PREBUILT_AGENTS[name]
        return None

    def is_builder_class(self, cls: Class) -> bool:
        bases = (one.name for one in self.symbols.lineage(cls) if isinstance(one, External))
        return any(name.rpartition(".")[2] in BUILDERS for name in bases)

    def origin_of(self, value: Value | None) -> Origin | None:
        if isinstance(value, Instance) and self.is_builder_class(value.cls):
            return value.cls
        return value.origin if isinstance(value, GraphBuilder) else None

    def _stored(self, attribute: code.Attribute) -> Expr | None:
        """What `self.name` holds, where one statement in the submission sets such a name."""
        match self._assignments.get(attribute.name, []):
            case [code.Assign(value=Call() as value, operator="=") as only]:
                owner = self.symbols.scopes.enclosing
                if owner(only, Class) is owner(attribute, Class):
                    return value
        return None

    @cached_property
    def _assignments(self) -> dict[str, list[code.Assign]]:
        found = defaultdict(list)
        for assign in self.symbols.scopes.all(code.Assign):
            for target in assign.targets:
                if isinstance(target, code.Attribute):
                    found[target.name].append(assign)
        return found

    def argument(self, result: Result, name: str, position: int | None = None) -> Value | None:
        given = [a for a in result.call.arguments if a.name == name]
        if position is not None:
            given += [a for a in result.call.arguments[position : position + 1] if not a.name]
        return self.value(given[0].value, result.frame) if given else None


def key_of(value: Value | None) -> str | None:
    """The name of a node, or a router's answer."""
    match value:
        case Known(value=str() | int() as name):
            return str(name)
        case Symbol(name=name):
            return {"START": START_KEY, "END": END_KEY}.get(name.rpartition(".")[2])
        case Code(node=code.Function(name=name)):
            return name
        case Instance(entry=str(entry)):
            held = value.fields.get("value")
            return str(held.value) if isinstance(held, Known) else entry.casefold()
    return None


@per_workspace
def langgraph_tracer(workspace: Workspace) -> LangGraphTracer:
    return LangGraphTracer(workspace)

"""Tracing that knows Koog's tool lists, registries and node builders."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rubric_static.analysis.tracing.tracer import Tracer
from rubric_static.analysis.values import (
    Code,
    Frame,
    Instance,
    Items,
    Known,
    Result,
    Symbol,
    Unknown,
    Value,
    elements,
    for_each,
    items,
    lost,
    options,
)
from rubric_static.facts import code
from rubric_static.facts.code import Call, Class, Expr, Function
from rubric_static.facts.source import Source
from rubric_static.frameworks.koog.builders import node_kind
from rubric_static.frameworks.koog.tools import annotation, is_tool_set, short, tools_of
from rubric_static.graphs.gaps import gap_in
from rubric_static.graphs.workflow import WorkflowEdge, WorkflowNode
from rubric_static.workspace import Workspace, per_workspace

_ENDS = code.Node(Source("", "", "", "").whole())
"""The key under which a frame holds `nodeStart` and `nodeFinish`."""


@dataclass(slots=True, unsafe_hash=True)
class BuiltNode(Value):
    """A node of the graph. Edges enter a subgraph at one node, and leave it from another."""

    entry: WorkflowNode
    exit: WorkflowNode


@dataclass(slots=True, unsafe_hash=True)
class DescribedEdge(Value):
    """What `a forwardTo b` gives, which is no edge until it is passed to `edge`."""

    edge: WorkflowEdge


@dataclass(slots=True, unsafe_hash=True)
class Delegated(Value):
    """`val name by builder(...)`, where that has not been read as part of a strategy's body."""

    declaration: code.Assign
    owner: Value | None
    frame: Frame = field(compare=False)
    builder: Value | None = field(default=None, compare=False)


def with_ends(frame: Frame, start: WorkflowNode, finish: WorkflowNode) -> Frame:
    ends = {"nodeStart": start, "nodeFinish": finish}
    return frame.with_values({(_ENDS, name): BuiltNode(n.span, n, n) for name, n in ends.items()})


class KoogTracer(Tracer):
    """A tool is the function behind it, and so is its descriptor. A registry is a list of them."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace

    def _value(self, expr: Expr, frame: Frame) -> Value:
        if known := frame.fields.get((expr, "")):
            return known
        name = expr.name if isinstance(expr, code.Name | code.Attribute) else ""
        if end := frame.fields.get((_ENDS, name)):
            return end
        value = super()._value(expr, frame)
        parent = self.symbols.scopes.parent.get(expr)
        if isinstance(parent, code.Assign) and parent.delegated and _is_builder_call(value):
            is_member = isinstance(self.symbols.scopes.around[parent].node, Class)
            owner = frame.receiver if is_member else None
            return Delegated(parent.span, parent, owner, frame, value)
        if name and any(map(_is_from_outside, options(value))):
            return self._by_declared_type(expr, value)
        return value

    def _by_declared_type(self, expr: Expr, value: Value) -> Value:
        """A tool set, or a holder of some, is known by its type wherever it was constructed."""
        cls = self.calls.type_of(expr)
        if not isinstance(cls, Class):
            return value
        held = (self.symbols.class_of(one.type) for one in cls.parameters if one.type)
        if not any(one and is_tool_set(self.symbols, one) for one in (cls, *held)):
            return value
        return for_each(value, lambda v: Instance(expr.span, cls) if _is_from_outside(v) else v)

    def member(self, owner: Value, name: str, at: Expr) -> Value:
        if name == "tools" and isinstance(owner, Items):
            return owner
        if name == "descriptor" and isinstance(owner, Code | Symbol):
            return owner
        if name == "name" and isinstance(owner, Code) and isinstance(owner.node, Function):
            marker = annotation(self.symbols, owner.node, "Tool")
            renamed = marker.arguments if marker else ()
            return self.value(renamed[0].value) if renamed else Known(at.span, owner.node.name)
        return super().member(owner, name, at)

    def library_call(self, name: str, receiver: Value | None, call: Call, frame: Frame) -> Value:
        given = [argument.value for argument in call.arguments]
        is_registry = isinstance(receiver, Symbol) and short(receiver.name) == "ToolRegistry"
        if name == "asTools" and receiver:
            return items(call.span, self._exposed(receiver))
        if name == "asTool" and isinstance(receiver, Code):
            return receiver
        if name == "getTool" and receiver and len(given) == 1:
            wanted = self.value(given[0], frame)
            named = (t for t in self._exposed(receiver) if self.member(t, "name", call) == wanted)
            return next(named, Unknown(call.span))
        if short(name) == "ToolRegistry" and given and isinstance(given[-1], code.Lambda):
            return items(call.span, self._registered(given[-1], frame))
        if is_registry and name == "builder":
            return Items(call.span, ())
        if isinstance(receiver, Items) and name in ("tool", "tools", "build"):
            return items(call.span, (*receiver.items, *self._added(call, frame)))
        if short(name) == "Tools" and len(given) == 1:
            return self.value(given[0], frame)
        return super().library_call(name, receiver, call, frame)

    def _exposed(self, holder: Value) -> Iterator[Value]:
        if not isinstance(holder, Instance) or not self._is_exact(holder):
            yield replace(lost(holder), spread=True)
            return
        for tool in tools_of(self._workspace, holder.cls):
            yield Code(tool.span, tool, Frame())
        lineage = [one for one in self.symbols.lineage(holder.cls) if isinstance(one, Class)]
        for gap in filter(None, (gap_in(self._workspace, cls) for cls in lineage)):
            yield ElidedTools(holder.span, gap, True, holder.cls)

    def _is_exact(self, holder: Instance) -> bool:
        """A value known only by a base type may be any of its subclasses."""
        if holder.call is not None or holder.cls.kind == "object":
            return True
        heirs = (c for c in self.symbols.scopes.all(Class) if holder.cls in self.symbols.lineage(c))
        own = {tool.name for tool in tools_of(self._workspace, holder.cls)}
        return all({tool.name for tool in tools_of(self._workspace, heir)} == own for heir in heirs)

    def _registered(self, block: code.Lambda, frame: Frame) -> Iterator[Value]:
        for statement in block.body:
            call = statement.value if isinstance(statement, code.Evaluate) else None
            if isinstance(call, Call) and call.name in ("tool", "tools"):
                yield from self._added(call, frame)
            else:
                yield replace(Unknown(statement.span), spread=True)

    def _added(self, call: Call, frame: Frame) -> Iterator[Value]:
        def as_list(value: Value) -> Value:
            if isinstance(value, Instance) and is_tool_set(self.symbols, value.cls):
                return items(value.span, self._exposed(value))
            return value if call.name == "tools" else Items(value.span, (value,))

        for argument in call.arguments:
            yield from elements(for_each(self.value(argument.value, frame), as_list))


def _is_builder_call(value: Value) -> bool:
    return isinstance(value, Result) and node_kind(short(value.name)) is not None


def _is_from_outside(value: Value) -> bool:
    return isinstance(value, Symbol | Result | Unknown)


@dataclass(slots=True, unsafe_hash=True)
class ElidedTools(Unknown):
    """The tools that an elision in a tool set stands for."""

    cls: Class | None = None


@per_workspace
def koog_tracer(workspace: Workspace) -> KoogTracer:
    return KoogTracer(workspace)

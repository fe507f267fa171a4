"""The functions that build Koog's nodes, and the code in a submission that calls them."""

import re
from collections import defaultdict
from collections.abc import Mapping

from msgspec import Struct

from rubric_static.analysis.values import Frame
from rubric_static.facts import code
from rubric_static.facts.code import Call, Node, TypeRef
from rubric_static.frameworks.koog import LANGUAGE
from rubric_static.frameworks.koog.lambdas import transform_of
from rubric_static.frameworks.koog.tools import short
from rubric_static.graphs.calls import Calls
from rubric_static.graphs.symbols import Symbols
from rubric_static.graphs.workflow import CRITICS, SAME, UNKNOWN_TRANSFORM, WorkflowNode

_STRATEGIES = ("strategy", "graphStrategy")
_KINDS = {
    "subgraphWithTask": "task",
    "subgraphWithVerification": "verify",
    "llmAsAJudge": "judge",
    "subgraph": "subgraph",
    "subgraphWithRetry": "subgraph",
    "subgraphWithRetrySimple": "subgraph",
    "parallel": "node",
}
_EDGE_CALLS = ("edge", "then", "forwardTo", "onCondition", "transformed")
_RETURNS_ITS_INPUT = (
    "nodeAppendPrompt",
    "nodeDoNothing",
    "nodeLLMCompressHistory",
    "nodeLoad",
    "nodeSaveToMemory",
    "nodeUpdatePrompt",
)


class Builder(Struct, frozen=True):
    """The call that builds a node or a whole strategy, with the values that it sees."""

    call: Call
    frame: Frame
    outer: WorkflowNode | None = None
    """The subgraph around it, or the start of its strategy."""
    types: tuple[TypeRef, ...] = ()

    def give_types(self, node: WorkflowNode, names: Symbols) -> None:
        if self.types:
            node.input, node.output = (type_name(names, self.types[end]) for end in (0, -1))
            if node.kind in CRITICS:
                node.output = f"CriticResult<{node.input}>"
            elif node.kind == "task" and len(self.types) == 1:
                node.output = None


def written_types(name: str, call: Call) -> tuple[TypeRef, ...]:
    """A verifier's one type may stand on the parameter of its lambda instead."""
    last = call.arguments[-1].value if call.arguments else None
    if call.type_arguments or node_kind(name) != "verify" or not isinstance(last, code.Lambda):
        return call.type_arguments
    return tuple(one.type for one in last.parameters[:1] if one.type)


def node_kind(builder: str) -> str | None:
    if builder.startswith(("nodeLLMRequest", "nodeLLMSend")):
        return "llm"
    return _KINDS.get(builder) or ("node" if re.fullmatch(r"node([A-Z]\w*)?", builder) else None)


def new_node(names: Symbols, name: str, builder: Builder) -> WorkflowNode:
    """The node that the library's function of that name builds."""
    call, kind = builder.call, node_kind(name) or "unknown"
    node = WorkflowNode(name, kind, call.span)
    builder.give_types(node, names)
    if name == "node" and call.arguments:
        node.transform = transform_of(call.arguments[-1].value)
    elif kind == "subgraph" or name.startswith(_RETURNS_ITS_INPUT):
        node.transform = SAME
    elif kind == "node":
        node.transform = UNKNOWN_TRANSFORM
    return node


def substituted(
    types: tuple[TypeRef, ...], parameters: Mapping[str, TypeRef | None]
) -> tuple[TypeRef, ...]:
    """The types with a helper's type parameters filled in. Empty if one of those is not known."""
    found = []
    for one in types:
        inner = substituted(one.arguments, parameters)
        given = parameters.get(one.name, one)
        if given is None or inner != one.arguments:
            return ()
        found.append(given)
    return tuple(found)


def type_name(names: Symbols, written: TypeRef, depth: int = 3) -> str:
    """A type as text, with aliases undone and packages left off."""
    name = short(next(iter(names.names(written)), "?"))
    if not written.arguments or not depth:
        return name
    return f"{name}<{', '.join(type_name(names, one, depth - 1) for one in written.arguments)}>"


class GraphCode:
    """The calls that build strategies, and all code that runs one that adds a node or an edge."""

    def __init__(self, calls: Calls) -> None:
        self._calls = calls
        scopes = calls.symbols.scopes
        self._aliases = {one.alias: one.name for one in scopes.all(code.Import) if one.alias}
        self._own_names = {*self._aliases, *(one.name for one in scopes.all(code.Function))}
        self._named: defaultdict[str, list[Call]] = defaultdict(list)
        for call in scopes.all(Call):
            if call.span.source.language == LANGUAGE:
                self._named[self._aliases.get(call.name) or call.name].append(call)
        self.strategies = [c for c in self.calls_of(*_STRATEGIES) if c.arguments]
        self._wiring: set[Node] = set()
        self._mark(self.calls_of(*filter(node_kind, self._named), *_EDGE_CALLS))

    def library_name(self, call: Call) -> str:
        """What is called, with an alias undone. Empty for a function of the submission's."""
        declared = self._calls.callees(call) if call.name in self._own_names else []
        # A wrapper may take the name of the function that it wraps.
        if any(not one.span.contains(call.span) for one in declared):
            return ""
        return self._aliases.get(call.name) or call.name

    def calls_of(self, *names: str) -> list[Call]:
        return [c for name in names for c in self._named.get(name, ()) if self.library_name(c)]

    def wires(self, node: Node) -> bool:
        return node in self._wiring

    def _mark(self, calls: list[Call]) -> None:
        parent, strategies = self._calls.symbols.scopes.parent, set(self.strategies)
        for call in calls:
            node: Node | None = call
            while node is not None and node not in self._wiring and node not in strategies:
                self._wiring.add(node)
                if isinstance(node, code.Function):
                    callers = self._named.get(node.name, ())
                    calls += [one for one in callers if node in self._calls.callees(one)]
                    break
                node = parent.get(node)

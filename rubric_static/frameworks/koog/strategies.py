"""Koog strategies as workflows. A nested subgraph's nodes join the workflow around it."""

from dataclasses import dataclass, field

from rubric_static.analysis.tracing.values import Known, Result, Symbol
from rubric_static.facts import code
from rubric_static.facts.code import Call, Expr, Node, TypeRef
from rubric_static.frameworks.koog.edges import first_match_wins, meaning, steps_of
from rubric_static.frameworks.koog.tools import short
from rubric_static.frameworks.koog.tracing import BuiltNode, koog_tracer, node_kind
from rubric_static.graphs.dead_code import is_dead
from rubric_static.graphs.gaps import gap_in
from rubric_static.graphs.scopes import Definition
from rubric_static.graphs.symbols import Symbols
from rubric_static.graphs.workflow import FINISH, START, Workflow, WorkflowEdge, WorkflowNode
from rubric_static.workspace import Workspace, per_workspace

_STRATEGIES = ("strategy", "graphStrategy")
_PHASE_BUILDERS = ("subgraphWithTask", "subgraphWithVerification", "functionalStrategy")
_MOST_EDGES = 300
_CONDITIONAL = (code.If, code.Match, code.For, code.While, code.Conditional)


@dataclass
class _Block:
    """The body of a strategy or a subgraph, which has its own `nodeStart` and `nodeFinish`."""

    workflow: Workflow
    start: WorkflowNode
    finish: WorkflowNode


@dataclass
class Strategies:
    workflows: list[Workflow] = field(default_factory=list)
    builders: dict[WorkflowNode, Result] = field(default_factory=dict)
    types: dict[WorkflowNode, tuple[TypeRef, ...]] = field(default_factory=dict)
    """The type arguments of each node's builder."""
    nested: set[WorkflowNode] = field(default_factory=set)


class _Reader:
    def __init__(self, workspace: Workspace) -> None:
        self.found = Strategies()
        self._workspace = workspace
        self._tracer = koog_tracer(workspace)
        self._symbols = self._tracer.symbols
        self._blocks: dict[Node, _Block] = {}
        self._outermost: list[_Block] = []
        self._nodes: dict[Node, WorkflowNode] = {}
        self._exits: dict[WorkflowNode, WorkflowNode] = {}

    def read(self) -> Strategies:
        scopes = self._symbols.scopes
        calls = [call for call in scopes.all(Call) if call.span.source.language == "kotlin"]
        for call in calls:
            if call.arguments and call.arguments[-1].trailing and self._name(call) in _STRATEGIES:
                first = self._tracer.value(call.arguments[0].value)
                name = str(first.value) if isinstance(first, Known) else "strategy"
                self._open(self._new_workflow(name, call), call.arguments[-1].value)
        for declaration in scopes.all(code.Assign):
            if (
                declaration.delegated
                and declaration.value
                and declaration.span.source.language == "kotlin"
            ):
                self._add_node(declaration, declaration.value)
        links = [call for call in calls if call.name in ("edge", "then") and call.arguments]
        for workflow in self.found.workflows if len(links) > _MOST_EDGES else ():
            workflow.doubts.append(f"only the first {_MOST_EDGES} edges were read")
        for call in sorted(
            links[:_MOST_EDGES],
            key=lambda c: (not self._block_around(c), c.span.source.first_line, c.span.end),
        ):
            if not is_dead(self._workspace, call):
                self._add_edge(call)
        self._note_strays(calls)
        for workflow in self.found.workflows:
            workflow.edges[:] = first_match_wins(workflow.edges)
        return self.found

    def _note_strays(self, calls: list[Call]) -> None:
        """Phases that are built, but not in a way that gave a node."""
        built = {node.call for node in self._nodes.values()}
        for call in calls:
            is_stray = call.name in _PHASE_BUILDERS and call not in built
            if is_stray and not is_dead(self._workspace, call) and (block := self._owner(call)):
                block.workflow.doubts.append(f"the phase at {call.span} was not understood")

    def _name(self, call: Call) -> str:
        return short(next(iter(self._symbols.names(call.callee)), ""))

    def _new_workflow(self, name: str, at: Node) -> _Block:
        start, finish = WorkflowNode(START, START, at.span), WorkflowNode(FINISH, FINISH, at.span)
        block = _Block(Workflow(name, at.span, [start, finish]), start, finish)
        self.found.workflows.append(block.workflow)
        self._outermost.append(block)
        return block

    def _open(self, block: _Block, body: Expr) -> None:
        self._blocks[body] = block
        if isinstance(body, code.Lambda) and (gap := gap_in(self._workspace, body)):
            block.workflow.doubts.append(gap)

    def _block_around(self, node: Node) -> _Block | None:
        around = self._symbols.scopes.ancestors(node)
        return next((self._blocks[above] for above in around if above in self._blocks), None)

    def _owner(self, node: Node) -> _Block | None:
        """A loose statement joins the only strategy that it can belong to."""
        if block := self._block_around(node):
            return block
        if len(self._outermost) > 1:
            for workflow in self.found.workflows:
                workflow.doubts.append(f"it is not clear which strategy {node.span} belongs to")
            return None
        return self._outermost[0] if self._outermost else self._new_workflow("strategy", node)

    def _add_node(self, declaration: code.Assign, value: Expr) -> None:
        built = self._tracer.value(value)
        kind = node_kind(built.builder.name) if isinstance(built, BuiltNode) else None
        if kind is None and not (self._block_around(declaration) and isinstance(value, Call)):
            return
        if (block := self._owner(declaration)) is None:
            return
        name = code.dotted(declaration.targets[0]) or "node"
        types = (
            self._type_arguments(built.builder.call, value) if isinstance(built, BuiltNode) else ()
        )
        names: list[str | None] = [type_name(self._symbols, one) for one in types] or [None]
        output = f"CriticResult<{names[0]}>" if kind in ("verify", "judge") and types else names[-1]
        call = built.builder.call if isinstance(built, BuiltNode) else None
        node = WorkflowNode(name, kind or "unknown", declaration.span, names[0], output, call)
        self._nodes[declaration] = node
        block.workflow.nodes.append(node)
        self.found.types[node] = types
        if block not in self._outermost:
            self.found.nested.add(node)
        if isinstance(built, BuiltNode):
            self.found.builders[node] = built.builder
        if kind == "subgraph" and call and call.arguments:
            end = self._exits[node] = WorkflowNode(f"{name} (end)", "node", declaration.span)
            block.workflow.nodes.append(end)
            self._open(_Block(block.workflow, node, end), call.arguments[-1].value)

    def _type_arguments(self, builder: Call, written: Expr) -> tuple[TypeRef, ...]:
        """The builder's, with a helper's type parameters replaced by what its caller gives."""
        helper = self._symbols.scopes.enclosing(builder, code.Function)
        if helper is None or not helper.type_parameters:
            return builder.type_arguments
        outer = (
            written.type_arguments if isinstance(written, Call) and written is not builder else ()
        )
        given = dict(zip(helper.type_parameters, outer, strict=False))
        found = tuple(given.get(one.name, one) for one in builder.type_arguments)
        return (
            ()
            if any(one.name in helper.type_parameters and one not in outer for one in found)
            else found
        )

    def _add_edge(self, call: Call) -> None:
        link, steps = (
            (call, []) if call.name == "then" else steps_of(self._written(call.arguments[0].value))
        )
        first = link.receiver if link else None
        if isinstance(first, Call) and first.name == "then" and first.arguments:
            first = first.arguments[0].value
        if (
            call.name == "then"
            and not (first and self._is_node(first))
            and not self._block_around(call)
        ):
            return
        if (link is None and not self._outermost) or (block := self._owner(call)) is None:
            return
        source = first and self._endpoint(first, block)
        target = link and self._endpoint(link.arguments[0].value, block)
        if not source or not target:
            block.workflow.doubts.append(f"the edge at {call.span} was not understood")
        elif self._is_conditional(call):
            block.workflow.doubts.append(f"the edge at {call.span} is added only sometimes")
        else:
            is_outgoing = source is not block.start
            leaving = self._exits.get(source, source) if is_outgoing else source
            block.workflow.edges.append(
                WorkflowEdge(leaving, target, call.span, *meaning(source, steps))
            )

    def _written(self, description: Expr) -> Expr:
        """An edge may be described in a val first."""
        match self._symbols.resolve(description):
            case [Definition(kind="variable", position=(), value=Expr() as value)]:
                return value
        return description

    def _is_conditional(self, call: Call) -> bool:
        for above in self._symbols.scopes.ancestors(call):
            if above in self._blocks:
                break
            if isinstance(above, _CONDITIONAL):
                return True
        return False

    def _is_node(self, expr: Expr) -> bool:
        value = self._tracer.value(expr)
        if isinstance(value, Symbol):
            return value.name in ("nodeStart", *(node.name for node in self._nodes.values()))
        return isinstance(value, BuiltNode)

    def _endpoint(self, expr: Expr, block: _Block) -> WorkflowNode | None:
        value = self._tracer.value(expr)
        if isinstance(value, BuiltNode):
            node = self._nodes.get(value.declaration)
            return node if node in block.workflow.nodes else None
        name = value.name if isinstance(value, Symbol) else code.dotted(expr)
        if name in ("nodeStart", "nodeFinish"):
            return block.start if name == "nodeStart" else block.finish
        named = [node for node in block.workflow.nodes[2:] if node.name == name]
        is_undeclared = isinstance(value, Symbol)
        return (
            named[0] if len(named) == 1 and (is_undeclared or named[0].kind == "unknown") else None
        )


def type_name(names: Symbols, written: TypeRef, depth: int = 3) -> str:
    """A type as text, with aliases undone and packages left off."""
    name = short(next(iter(names.names(written)), "?"))
    if not written.arguments or not depth:
        return name
    return f"{name}<{', '.join(type_name(names, one, depth - 1) for one in written.arguments)}>"


@per_workspace
def strategies(workspace: Workspace) -> Strategies:
    return _Reader(workspace).read()


def workflows(workspace: Workspace) -> list[Workflow]:
    return strategies(workspace).workflows

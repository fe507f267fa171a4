"""What the calls in a strategy's body add to its graph."""

from itertools import pairwise

from msgspec.structs import replace

from rubric_static.analysis.values import (
    Items,
    Result,
    Symbol,
    Unknown,
    Value,
)
from rubric_static.facts import code
from rubric_static.facts.code import Call, Expr, Function, Lambda
from rubric_static.frameworks.koog.builders import (
    Builder,
    new_node,
    node_kind,
    substituted,
    written_types,
)
from rubric_static.frameworks.koog.edges import with_operator
from rubric_static.frameworks.koog.escapes import direct_run, is_given_nodes, may_wire
from rubric_static.frameworks.koog.statements import BodyContext, StatementReader, known_items
from rubric_static.frameworks.koog.tools import short
from rubric_static.frameworks.koog.tracing import BuiltNode, Delegated, DescribedEdge, with_ends
from rubric_static.graphs.workflow import WorkflowEdge

_OTHER_DELEGATES = frozenset({"inject", "lazy", "notNull", "observable"})
_SCOPE_FUNCTIONS = frozenset({"also", "apply", "let", "run", "with"})


class WiringReader(StatementReader):
    def declare(self, declaration: code.Assign, context: BodyContext) -> Value | None:
        expr = declaration.value
        if expr is None:
            return None
        known = len(self.strategy.built)
        if declaration.delegated and isinstance(expr, Call) and expr.name in _OTHER_DELEGATES:
            value = self.evaluate(expr, context) if self._code.wires(expr) else None
        elif declaration.delegated:
            value = self._delegate(expr, context)
        elif self._code.wires(expr):
            value = self.evaluate(expr, context)
        else:
            value = None
            if is_given_nodes(self._tracer, expr, context.frame):
                self.strategy.doubt(expr, "is given part of the graph")
        if isinstance(value, BuiltNode) and value in self.strategy.built[known:]:
            self._name(value, declaration)
        return value

    def _delegate(self, expr: Expr, context: BodyContext) -> Value:
        value = self.evaluate(expr, context)
        if isinstance(value, Delegated) and value.builder and value.declaration.value is expr:
            value = value.builder
        if isinstance(value, Result):
            self.visited.add(value.call)
            return self._build(short(value.name), value.call, context, value)
        if isinstance(value, BuiltNode) or not isinstance(expr, Call):
            return value
        return self._build("", expr, context)

    def _name(self, built: BuiltNode, declaration: code.Assign) -> None:
        node, declared = built.entry, declaration.type
        node.name = code.dotted(declaration.targets[0]) or node.name
        node.span = declaration.span
        builder = self.strategy.builders[node]
        if declared and len(declared.arguments) == 2 and not builder.types:
            ends = declared.arguments[:1] if node.kind == "verify" else declared.arguments
            builder = self.strategy.builders[node] = replace(builder, types=ends)
            builder.give_types(node, self._tracer.symbols)

    def perform(self, expr: Expr, context: BodyContext) -> Value:
        if not self._code.wires(expr) and may_wire(self._tracer, expr, context.frame):
            self.strategy.doubt(expr, "may add to the graph")
        return self.evaluate(expr, context)

    def evaluate(self, expr: Expr, context: BodyContext) -> Value:
        if not self._code.wires(expr):
            return self._tracer.value(expr, context.frame)
        if isinstance(expr, code.Block):
            return self.read(expr.body, context)[0] or Unknown(expr.span)
        if not isinstance(expr, Call):
            self.strategy.doubt(expr)
            return Unknown(expr.span)
        chain = [expr]
        while isinstance(inner := chain[-1].receiver, Call) and self._code.wires(inner):
            chain.append(inner)
        value = self.evaluate(inner, context) if inner else None
        for call in reversed(chain):
            value = self._call(call, value, context)
        assert value is not None
        return value

    def _call(self, call: Call, receiver: Value | None, context: BodyContext) -> Value:
        name = self._code.library_name(call)
        given = [argument.value for argument in call.arguments]
        if isinstance(receiver, DescribedEdge):
            return DescribedEdge(receiver.span, with_operator(receiver.edge, call))
        if name in ("then", "forwardTo") and receiver and len(given) == 1:
            return self._link(call, receiver, context)
        if name == "edge" and len(given) == 1:
            described = self.evaluate(given[0], context)
            if isinstance(described, DescribedEdge):
                self.strategy.add_edge(described.edge, call)
                return Unknown(call.span)
        elif node_kind(name):
            return self._build(name, call, context)
        elif value := self._other_call(call, receiver, context):
            return value
        self.strategy.doubt(call)
        return Unknown(call.span)

    def _link(self, call: Call, receiver: Value, context: BodyContext) -> Value:
        """`a forwardTo b` describes an edge, and `a then b` adds one."""
        source = self._node(receiver, call.receiver, context)
        written = call.arguments[0].value
        target = self._node(self.evaluate(written, context), written, context)
        if not source or not target:
            self.strategy.doubt(call)
            # The rest of `a then b then c` still stands.
            return target if target and call.name == "then" else Unknown(call.span)
        edge = WorkflowEdge(source.exit, target.entry, call.span)
        if call.name == "forwardTo":
            return DescribedEdge(call.span, edge)
        self.strategy.add_edge(edge, call)
        return target

    def _other_call(self, call: Call, receiver: Value | None, context: BodyContext) -> Value | None:
        block = call.arguments[-1].value if call.arguments else None
        callees = self._tracer.calls.callees(call)
        if isinstance(block, Lambda) and self._code.wires(block) and not callees:
            return self._with_block(call, block, receiver, context)
        if receiver and call.receiver:
            context = context.knowing(call.receiver, receiver)
        for argument in call.arguments:
            if self._code.wires(argument.value):
                context = context.knowing(argument.value, self.evaluate(argument.value, context))
        helpers = [one for one in callees if isinstance(one, Function) and self._code.wires(one)]
        if len(helpers) == len(callees) == 1:
            return self.enter_helper(helpers[0], call, receiver, context)
        value = self._tracer.value(call, context.frame)
        return None if helpers or isinstance(value, Result | Unknown) else value

    def _with_block(
        self, call: Call, block: Lambda, receiver: Value | None, context: BodyContext
    ) -> Value | None:
        if call.name == "with":
            receiver = self.evaluate(call.arguments[0].value, context)
        is_null_safe = isinstance(call.callee, code.Attribute) and call.callee.null_safe
        if call.name in _SCOPE_FUNCTIONS and not is_null_safe:
            if receiver and call.name not in ("also", "let"):
                context = replace(context, frame=replace(context.frame, receiver=receiver))
            value = self.enter_lambda(block, [receiver] if receiver else [], context)
            return receiver if call.name in ("also", "apply") else value
        if call.name in ("forEach", "map", "zipWithNext") and (items := known_items(receiver)):
            turns = pairwise(items) if call.name == "zipWithNext" else zip(items)
            results = [self.enter_lambda(block, list(turn), context) for turn in turns]
            return Items(call.span, tuple(results))
        if call.name.startswith("subgraph"):
            return self._build(call.name, call, context)
        return None

    def _node(self, value: Value, written: Expr | None, context: BodyContext) -> BuiltNode | None:
        if isinstance(value, Delegated):
            return self.declared_outside(value, context)
        if isinstance(value, BuiltNode):
            return value
        # A line in a fence of its own can see no declaration, and still means the node.
        if isinstance(written, code.Name) and isinstance(value, Symbol):
            return self.strategy.node_named(written.name)
        return None

    def declared_outside(self, value: Delegated, context: BodyContext) -> BuiltNode | None:
        """The node of a property that is not in the strategy's body, built on its first use."""
        declaration = value.declaration
        function = self._tracer.symbols.scopes.enclosing(declaration, Function)
        if function and not function.span.contains(self.strategy.workflow.span):
            return None
        if value not in self.strategy.outside:
            self.visited.add(declaration)
            self.strategy.outside[value] = None
            built = self.declare(declaration, replace(context, frame=value.frame))
            self.strategy.outside[value] = built if isinstance(built, BuiltNode) else None
        return self.strategy.outside[value]

    def _build(
        self, name: str, call: Call, context: BodyContext, made: Result | None = None
    ) -> Value:
        frame = made.frame if made else context.frame
        types = substituted(written_types(name, call), context.type_parameters)
        builder = Builder(call, frame, context.outer, types)
        node = new_node(self._tracer.symbols, name, builder)
        body = call.arguments[-1].value if call.arguments else None
        holds_others = node.kind == "subgraph" or (
            node.kind == "unknown" and body is not None and self._code.wires(body)
        )
        built = self.strategy.add_node(node, builder, holds_others or name == "parallel")
        inside = replace(context, frame=frame)
        if holds_others and isinstance(body, Lambda):
            self.enter(
                body, BodyContext(with_ends(frame, node, built.exit), node, inside.type_parameters)
            )
        elif name == "parallel":
            self._add_branches(built, call, inside)
        elif body is not None and (run := direct_run(self._tracer, body, frame)):
            self.strategy.doubt(run, "runs a node without an edge")
        is_understood = isinstance(body, Lambda) and name == "subgraph"
        if node.kind == "unknown" or (holds_others and not is_understood):
            self.strategy.doubt(call, "may hold more nodes and edges than are shown")
        return built

    def _add_branches(self, parallel: BuiltNode, call: Call, context: BodyContext) -> None:
        for argument in call.arguments:
            if not argument.name and not argument.trailing:
                value = self.evaluate(argument.value, context)
                if branch := self._node(value, argument.value, context):
                    self.strategy.add_branch(parallel, branch)
                else:
                    self.strategy.doubt(argument)

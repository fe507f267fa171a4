"""Follows the statements of a strategy's body in order, into its loops and helpers."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from rubric_static.analysis.tracing.bodies import possible_bodies
from rubric_static.analysis.values import Frame, Items, Unknown, Value
from rubric_static.facts import code
from rubric_static.facts.code import Call, Expr, Function, Lambda, Node, TypeRef
from rubric_static.frameworks.koog.builders import GraphCode, substituted
from rubric_static.frameworks.koog.strategy import Strategy
from rubric_static.frameworks.koog.tracing import koog_tracer
from rubric_static.graphs.gaps import gap_in
from rubric_static.graphs.workflow import WorkflowNode
from rubric_static.workspace import Workspace

_DEEPEST = 12
_MOST_STATEMENTS = 3000


class BodyContext(Struct, frozen=True):
    frame: Frame
    outer: WorkflowNode
    """The subgraph that is being built, or the start of the strategy."""
    type_parameters: Mapping[str, TypeRef | None]

    def knowing(self, node: Node, value: Value, name: str = "") -> "BodyContext":
        return replace(self, frame=self.frame.with_values({(node, name): value}))


class StatementReader:
    """A subclass says what expressions do. A statement that is not understood is a doubt."""

    def __init__(self, workspace: Workspace, graph_code: GraphCode, strategy: Strategy) -> None:
        self.strategy = strategy
        self.visited: set[Node] = set()
        self._workspace = workspace
        self._code = graph_code
        self._tracer = koog_tracer(workspace)
        self._depth = 0
        self._statements = 0

    def evaluate(self, expr: Expr, context: BodyContext) -> Value:
        raise NotImplementedError

    def declare(self, declaration: code.Assign, context: BodyContext) -> Value | None:
        """The value of the variable, if it is part of the graph."""
        raise NotImplementedError

    def perform(self, expr: Expr, context: BodyContext) -> Value:
        """An expression that stands as a statement."""
        raise NotImplementedError

    def enter(self, function: Function | Lambda, context: BodyContext) -> Value:
        self.visited.add(function)
        if gap := gap_in(self._workspace, function):
            self.strategy.workflow.doubts.append(gap)
        value, _ = self.read(function.body, context)
        return value or Unknown(function.span)

    def read(self, body: code.Body, context: BodyContext) -> tuple[Value | None, bool]:
        """The value that the statements end with, and whether they jump out."""
        value, leaves = None, False
        self._depth += 1
        for statement in body:
            self._statements += 1
            if self._depth > _DEEPEST or self._statements > _MOST_STATEMENTS:
                self.strategy.doubt(statement, "is past the limit on what is followed")
                break
            if isinstance(statement, code.Assign):
                if (value := self.declare(statement, context)) and statement.value:
                    context = context.knowing(statement.value, value)
            else:
                value, leaves = self._statement(statement, context)
            if leaves:
                break
        self._depth -= 1
        return value, leaves

    def _statement(self, statement: code.Stmt, context: BodyContext) -> tuple[Value | None, bool]:
        match statement:
            case code.Evaluate():
                return self.perform(statement.value, context), False
            case code.Return():
                return self.perform(statement.value, context) if statement.value else None, True
            case code.Raise():
                return None, True
            case Function() | code.Class() | code.Import() | code.TypeAlias():
                return None, False
            case code.For() if not _jumps(statement):
                turns = known_items(self.evaluate(statement.iterable, context))
                for item in turns or ():
                    self.read(statement.body, context.knowing(statement, item))
                if turns is not None:
                    return None, False
        bodies = list(possible_bodies(self._tracer, statement, context.frame))
        if len(bodies) == 1 and isinstance(statement, code.If | code.Match):
            return self.read(bodies[0], context)
        jumps = _jumps(statement)
        if jumps or self._code.wires(statement) or not bodies:
            self.strategy.doubt(statement, "builds the graph in a way that depends on a condition")
            return None, jumps
        for body in bodies:
            self.read(body, context)
        return None, False

    def enter_lambda(self, block: Lambda, arguments: list[Value], context: BodyContext) -> Value:
        if not block.parameters and arguments:
            context = context.knowing(block, arguments[0], "it")
        for parameter, value in zip(block.parameters, arguments, strict=False):
            context = context.knowing(parameter, value, parameter.name)
        return self.enter(block, context)

    def enter_helper(
        self, helper: Function, call: Call, receiver: Value | None, context: BodyContext
    ) -> Value:
        given = self._tracer.arguments(call.arguments, helper.parameters, context.frame)
        if given is None:
            self.strategy.doubt(call)
            return Unknown(call.span)
        bound: dict[tuple[Node, str], Value] = {
            (p, p.name): given[p.name] for p in helper.parameters if p.name in given
        }
        frame = context.frame.with_values(bound)
        written = substituted(call.type_arguments, context.type_parameters)
        types = {**context.type_parameters, **dict.fromkeys(helper.type_parameters)}
        types.update(zip(helper.type_parameters, written, strict=False))
        inside = BodyContext(
            replace(frame, receiver=receiver or frame.receiver), context.outer, types
        )
        return self.enter(helper, inside)


def known_items(listed: Value | None) -> tuple[Value, ...] | None:
    if isinstance(listed, Items) and not any(isinstance(one, Unknown) for one in listed.items):
        return tuple(listed.items)
    return None


def _jumps(statement: code.Stmt) -> bool:
    """Whether it may leave the body that it is in, other than by an error."""
    pending: list[Node] = [statement]
    for node in pending:
        if isinstance(node, code.Return | code.Jump):
            return True
        if not isinstance(node, Function | Lambda):
            pending += code.children(node)
    return False

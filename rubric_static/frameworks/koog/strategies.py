"""Koog strategies as workflows. A nested subgraph's nodes join the workflow around it."""

from rubric_static.analysis.values import Code, Frame, Known
from rubric_static.facts import code
from rubric_static.facts.code import Call, Function, Lambda, Node
from rubric_static.frameworks.koog import LANGUAGE
from rubric_static.frameworks.koog.builders import Builder, GraphCode
from rubric_static.frameworks.koog.statements import BodyContext
from rubric_static.frameworks.koog.strategy import Strategy
from rubric_static.frameworks.koog.tracing import Delegated, koog_tracer, with_ends
from rubric_static.frameworks.koog.wiring import WiringReader
from rubric_static.graphs.dead_code import is_dead
from rubric_static.graphs.workflow import Workflow, WorkflowNode
from rubric_static.workspace import Workspace, per_workspace

_TELLTALE_CALLS = ("forwardTo", "subgraphWithTask", "subgraphWithVerification", "llmAsAJudge")


class _StrategyFinder:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._tracer = koog_tracer(workspace)
        self._scopes = self._tracer.symbols.scopes
        self._code = GraphCode(self._tracer.calls)
        self._readers: list[WiringReader] = []

    def find(self) -> list[Strategy]:
        for call in self._code.strategies:
            self._read_strategy(call)
        is_shown_whole = bool(self._readers)
        for module in self._workspace.modules(LANGUAGE) if len(self._readers) < 2 else ():
            self._read_loose(module)
        for call in self._strays() if not is_shown_whole else ():
            self._read_uncalled(call)
        for call in [*self._strays(), *self._code.calls_of("functionalStrategy")]:
            for reader in self._readers or [self._new_reader("strategy", call)]:
                reader.strategy.doubt(call, "is in no strategy that was understood")
        for reader in self._readers:
            reader.strategy.complete()
        return [reader.strategy for reader in self._readers]

    def _read_strategy(self, call: Call) -> None:
        body = self._tracer.value(call.arguments[-1].value)
        if not isinstance(body, Code) or not isinstance(body.node, Function | Lambda):
            return
        name = self._tracer.value(call.arguments[0].value)
        reader = self._new_reader(str(name.value) if isinstance(name, Known) else "strategy", call)
        reader.strategy.builders[reader.strategy.workflow.start] = Builder(call, Frame())
        reader.enter(body.node, self._context(reader, call))

    def _read_loose(self, module: code.Module) -> None:
        """Lines shown outside any strategy join the only one that they can belong to."""
        for statement in module.body:
            if not self._code.wires(statement) or isinstance(statement, Function | code.Class):
                continue
            if isinstance(statement, code.Assign) and not statement.delegated:
                continue
            if not self._readers and not _mentions_nodes(module.source.text):
                return
            reader = self._only_reader(statement)
            context = self._context(reader, statement)
            reader.visited.add(statement)
            if isinstance(statement, code.Assign):
                reader.declared_outside(
                    Delegated(statement.span, statement, None, context.frame), context
                )
            else:
                reader.read((statement,), context)

    def _read_uncalled(self, call: Call) -> None:
        """Where no strategy is shown, a function that nobody calls stands for its body."""
        function = self._scopes.enclosing(call, Function)
        if function and not self._tracer.calls.sites(function) and not self._was_read(call):
            reader = self._only_reader(function)
            reader.enter(function, self._context(reader, call))

    def _strays(self) -> list[Call]:
        links = self._code.calls_of("then")
        telltales = self._code.calls_of(*_TELLTALE_CALLS)
        telltales += [call for call in links if _mentions_nodes(call.span.source.text)]
        return [c for c in telltales if not self._was_read(c) and not is_dead(self._workspace, c)]

    def _was_read(self, call: Call) -> bool:
        around = {call, *self._scopes.ancestors(call)}
        return any(not around.isdisjoint(reader.visited) for reader in self._readers)

    def _only_reader(self, at: Node) -> WiringReader:
        return self._readers[0] if self._readers else self._new_reader("strategy", at)

    def _new_reader(self, name: str, at: Node) -> WiringReader:
        strategy = Strategy(Workflow.empty(name, at.span))
        self._readers.append(WiringReader(self._workspace, self._code, strategy))
        return self._readers[-1]

    def _context(self, reader: WiringReader, at: Node) -> BodyContext:
        workflow = reader.strategy.workflow
        functions = (one for one in self._scopes.ancestors(at) if isinstance(one, Function))
        unknown_types = dict.fromkeys(name for one in functions for name in one.type_parameters)
        frame = with_ends(Frame(), workflow.start, workflow.finish)
        return BodyContext(frame, workflow.start, unknown_types)


def _mentions_nodes(text: str) -> bool:
    """Other libraries have a `then` and a `node` too."""
    return any(word in text for word in (*_TELLTALE_CALLS, "nodeStart", "nodeFinish", " by node"))


@per_workspace
def _strategies(workspace: Workspace) -> list[Strategy]:
    return _StrategyFinder(workspace).find()


@per_workspace
def builders(workspace: Workspace) -> dict[WorkflowNode, Builder]:
    return {node: one for s in _strategies(workspace) for node, one in s.builders.items()}


def workflows(workspace: Workspace) -> list[Workflow]:
    return [strategy.workflow for strategy in _strategies(workspace)]

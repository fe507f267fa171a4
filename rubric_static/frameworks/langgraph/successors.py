"""Where a node's function or a router sends the run: its answers, `Command(goto)` and `Send`."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rubric_static.analysis.values import (
    Code,
    Instance,
    Items,
    Known,
    Result,
    Symbol,
    Table,
    Unknown,
    Value,
    elements,
    lost,
    options,
)
from rubric_static.facts import code
from rubric_static.facts.code import Call, Node
from rubric_static.frameworks.langgraph.tracing import END_KEY, LangGraphTracer, key_of
from rubric_static.graphs.scopes import Definition

_WRAPPERS = ("partial", "RunnableLambda", "RunnableCallable", "ToolNode", "tool")
_MOST_FUNCTIONS = 100


@dataclass
class Successors:
    answers: list[Value] = field(default_factory=list)
    """What it returns, other than jumps."""
    jumps: list[str] = field(default_factory=list)
    """The nodes that it sends the run to by itself."""
    parent_jumps: list[str] = field(default_factory=list)
    """Likewise, in the graph around this one."""
    hints: list[str] = field(default_factory=list)
    """The names in its `Literal` return type."""
    unfollowed: list[Node] = field(default_factory=list)
    """Code that it can reach, and that may send the run elsewhere too."""
    is_shown: bool = True

    @property
    def returns_a_call(self) -> bool:
        """Whether it returns what some function that is not shown does, which may be a jump."""
        return any(
            isinstance(one, Result) and not one.name.endswith("Command") for one in self.answers
        )


def successors_of(tracer: LangGraphTracer, function: Value, written: Node) -> Successors:
    found = Successors()
    followed: set[Node] = set()
    for one in _functions(tracer, function):
        if isinstance(one, Symbol) and one.name.rpartition(".")[2] == "tools_condition":
            found.answers += [Known(one.span, name) for name in ("tools", END_KEY)]
        elif isinstance(one, Code) and not isinstance(one.node, code.Class):
            found.hints += _hints(tracer, one.node)
            for answer in _flattened(_returned(tracer, one)):
                if isinstance(answer, Result) and _add_jumps(tracer, answer, found):
                    followed.add(answer.call)
                else:
                    found.answers.append(answer)
        else:
            found.answers.append(lost(one))
            found.is_shown = found.is_shown and isinstance(one, Result | Instance)
    start = function.node if isinstance(function, Code) else written
    found.unfollowed = [c for c in _calls_reached(tracer, start) if c not in followed]
    return found


def _functions(tracer: LangGraphTracer, function: Value) -> list[Value]:
    """The functions behind a wrapper, a list of tools or a callable object."""
    pending, found = list(options(function)), []
    for one in pending:
        is_wrapper = isinstance(one, Result) and one.name.rpartition(".")[2] in _WRAPPERS
        if len(pending) > _MOST_FUNCTIONS:
            return [lost(function)]
        if isinstance(one, Result) and is_wrapper and one.call.arguments:
            pending += options(tracer.value(one.call.arguments[0].value, one.frame))
        elif isinstance(one, Items):
            # A library's ready-made tool sends the run nowhere.
            pending += [item for item in one.items if not isinstance(item, Symbol)]
        elif isinstance(one, Instance) and tracer.symbols.member(one.cls, "__call__"):
            pending += options(tracer.member(one, "__call__", code.Elided(one.span)))
        else:
            found.append(one)
    return found


def _returned(tracer: LangGraphTracer, function: Code) -> Value:
    assert not isinstance(function.node, code.Class)
    state = Unknown(function.span, "the state is not known")
    given = [p for p in function.node.parameters if p.binds_self][:1]
    owner = [function.frame.receiver or state for _ in given]
    return tracer.apply(
        function, [*owner, *(state for _ in function.node.parameters[len(given) :])]
    )


def _flattened(value: Value) -> Iterator[Value]:
    for one in options(value):
        for item in one.items if isinstance(one, Items) else (one,):
            yield from options(item)


def _add_jumps(tracer: LangGraphTracer, result: Result, found: Successors) -> bool:
    """Whether it is a `Command` or a `Send` whose every target is known."""
    name = tracer.library_name(result.call)
    if name not in ("Command", "Send") or not _is_jump(tracer, result.call):
        return False
    goto = result if name == "Send" else tracer.argument(result, "goto")
    keys = [
        key_of(tracer.argument(one, "node", 0) if isinstance(one, Result) else one)
        if not isinstance(one, Result) or tracer.library_name(one.call) == "Send"
        else None
        for one in _flattened(goto or lost(result))
    ]
    graph = tracer.argument(result, "graph")
    is_outward = graph is not None and graph != Known(graph.span, None)
    (found.parent_jumps if is_outward else found.jumps).extend(filter(None, keys))
    return None not in keys


def _is_jump(tracer: LangGraphTracer, call: Call) -> bool:
    name = tracer.library_name(call)
    may_go = (a.name == "goto" or isinstance(a.value, code.Spread) for a in call.arguments)
    return name == "Send" or (name == "Command" and any(may_go))


def _hints(tracer: LangGraphTracer, function: code.Function | code.Lambda) -> list[str]:
    returns = function.returns if isinstance(function, code.Function) else None
    types = [one for one in code.walk(returns) if isinstance(one, code.TypeRef)] if returns else []
    return list(filter(None, (key_of(tracer.value(v)) for one in types for v in one.values)))


def _calls_reached(tracer: LangGraphTracer, start: Node) -> Iterator[Call]:
    """The jumps, and the graphs that are built, in all the code that the start refers to."""
    regions = {start: None}
    pending = [start]
    for region in pending:
        for node in code.walk(region):
            referred: list[Node] = []
            if isinstance(node, Call):
                is_nested = node.name != "Command" and _is_in_command(tracer, node)
                if (_is_jump(tracer, node) and not is_nested) or tracer.makes_builder(node):
                    yield node
                referred += tracer.calls.callees(node)
            elif isinstance(node, code.Name | code.Attribute):
                referred += _definitions(tracer, node)
            for one in referred:
                if one not in regions and not region.span.contains(one.span):
                    regions[one] = None
                    pending.append(one)


def _is_in_command(tracer: LangGraphTracer, call: Call) -> bool:
    outer = tracer.symbols.scopes.enclosing(call, Call)
    return outer is not None and tracer.library_name(outer) == "Command"


def _definitions(tracer: LangGraphTracer, name: code.Name | code.Attribute) -> Iterator[Node]:
    for found in tracer.symbols.resolve(name):
        if isinstance(found, Definition) and found.kind in ("function", "class"):
            yield found.node
        elif isinstance(found, Definition) and found.value is not None:
            yield found.value


def destinations(listed: Value | None) -> list[str]:
    """The names that `add_node` is told a node may jump to."""
    items = elements(listed) if isinstance(listed, Items | Table) else ()
    return list(filter(None, map(key_of, items)))

"""What a value depends on, through data and through the tests that choose it."""

from collections.abc import Callable, Hashable, Iterator, Mapping

from msgspec import Struct, field

from rubric_static.analysis.tracing.writes import is_writing
from rubric_static.facts import code
from rubric_static.facts.code import Call, Expr, Function, Name, Node
from rubric_static.graphs.calls import calls
from rubric_static.graphs.control_flow import ENTRY, guards, place_of
from rubric_static.graphs.gaps import damage_in
from rubric_static.graphs.scopes import Definition, scopes
from rubric_static.graphs.symbols import External, symbols
from rubric_static.languages import language_of
from rubric_static.workspace import Workspace, per_workspace

_MOST_STEPS = 2000
_OWN = ("self", "cls", "this")
_IMPURE = ("input", "open", "eval", "next")


class Context(Struct, frozen=True, eq=False):
    """A call that was followed into its function."""

    arguments: Mapping[str, list[Expr]]
    caller: "Context | None"


Question = tuple[Node, Context | None, tuple[int, ...]]
"""An expression, the call it is evaluated in, and the position wanted from it if it is a tuple."""


class Origins(Struct):
    sources: list[Expr] = field(default_factory=list)
    """Where it reads the value that was asked about."""
    others: list[Node] = field(default_factory=list)
    """What else it reads that is not constant: parameters, changing state, the outside world."""


def origins(workspace: Workspace, roots: list[Expr], is_source: Callable[[Expr], bool]) -> Origins:
    found, slicer = Origins(), _Slicer(workspace)
    pending: list[Question] = [(root, None, ()) for root in roots]
    seen = set(pending)
    for count, (node, context, position) in enumerate(pending):
        if count > _MOST_STEPS:
            found.others.append(node)
            break
        if isinstance(node, Expr) and is_source(node):
            found.sources.append(node)
            continue
        for question in slicer.inputs(node, context, position):
            if question is None:
                found.others.append(node)
            elif question not in seen:
                seen.add(question)
                pending.append(question)
    return found


def reaching(workspace: Workspace, name: Name) -> list[Definition]:
    """The definitions of a variable that can be its latest one where it is read."""
    definitions = symbols(workspace).visible(name.name, name)
    if len(definitions) < 2:
        return definitions
    scope, flow, step = place_of(workspace, name)
    if any(scopes(workspace).around[d.node] is not scope for d in definitions):
        return definitions
    steps = {d: ENTRY if d.kind == "parameter" else d.node for d in definitions}
    latest = flow.last_before(step, set(steps.values()))
    return [definition for definition, at in steps.items() if at in latest]


class _Slicer:
    """Each method yields what a node depends on directly, and None for something outside."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._symbols = symbols(workspace)
        self._contexts: dict[tuple[Call, Context | None], Context] = {}

    def inputs(
        self, node: Node, context: Context | None, position: tuple[int, ...]
    ) -> Iterator[Question | None]:
        match node:
            case Name():
                yield from self._name(node, context, position)
            case code.Attribute() if _spelling(node) in _changed(self._workspace):
                yield None
            case Call():
                yield from self._call(node, context, position)
            case code.Collection() if position and position[0] < len(node.items):
                yield node.items[position[0]], context, position[1:]
            case code.Elided():
                yield None
            case _:
                yield from ((child, context, ()) for child in code.children(node))

    def _name(
        self, name: Name, context: Context | None, position: tuple[int, ...]
    ) -> Iterator[Question | None]:
        if name.name in _OWN:
            return
        if _spelling(name) in _changed(self._workspace):
            yield None
        for definition in reaching(self._workspace, name):
            node = definition.node
            if isinstance(node, code.Parameter):
                if isinstance(definition.scope.node, code.Lambda):
                    continue
                if context is None:
                    yield None
                else:
                    passed = context.arguments.get(node.name, [])
                    yield from ((argument, context.caller, position) for argument in passed)
            elif isinstance(definition.scope.node, Function | code.Lambda | code.Comprehension):
                if definition.kind in ("opaque", "function"):
                    yield None
                elif definition.value is not None:
                    is_loop = definition.kind == "loop"
                    yield (
                        definition.value,
                        context,
                        () if is_loop else definition.position + position,
                    )
                    if isinstance(node, code.Assign) and node.operator != "=":
                        yield node.targets[0], context, ()
                    yield from ((test, context, ()) for test in self._choosing(node, name))

    def _choosing(self, definition: Node, use: Node) -> Iterator[Expr]:
        """The tests that decide whether a definition has run, given that the use does."""
        shared = {test for _, test in guards(self._workspace, use)}
        around = list(guards(self._workspace, definition))
        yield from (test for _, test in around if test not in shared)
        for outer in (definition, *self._symbols.scopes.ancestors(definition)):
            if isinstance(outer, code.For | code.While) and not outer.span.contains(use.span):
                for jump in code.walk(*outer.body):
                    if isinstance(jump, code.Jump):
                        yield from (test for _, test in guards(self._workspace, jump))
            elif isinstance(outer, code.Try) and not outer.span.contains(use.span):
                yield from _values_in(outer.body)

    def _call(
        self, call: Call, context: Context | None, position: tuple[int, ...]
    ) -> Iterator[Question | None]:
        index = calls(self._workspace)
        callees = index.callees(call)
        if len(callees) == 1 and isinstance(function := callees[0], Function):
            bound = index.bind(call, function)
            is_overridden = (
                call.receiver and _method_counts(self._workspace).get(function.name, 0) > 1
            )
            if bound is None or is_overridden or damage_in(self._workspace, function.span):
                yield None
                return
            inner = self._contexts.setdefault((call, context), Context(bound, context))
            yield from (
                (expr, inner, at) for expr, at in returned(self._workspace, function, position)
            )
            if call.receiver:
                yield call.receiver, context, ()
            return
        outside = [t.name for t in self._symbols.resolve(call.callee) if isinstance(t, External)]
        if any("." in name or name in _IMPURE for name in outside):
            yield None
        if (
            call.receiver
            and not callees
            and _method_counts(self._workspace).get(call.name)
            and call.name != "get"
        ):
            # The method is the submission's, but which one depends on the receiver.
            yield from [None] if call.arguments or code.dotted(call.receiver) in _OWN else []
        yield from ((child, context, ()) for child in code.children(call))


def returned(
    workspace: Workspace, function: Function, position: tuple[int, ...] = ()
) -> Iterator[tuple[Expr, tuple[int, ...]]]:
    """What a function returns, and the tests that choose among its returns."""
    index = scopes(workspace)
    for node in code.walk(*function.body):
        if isinstance(node, code.Return) and index.enclosing(node, Function) is function:
            if node.value:
                yield node.value, position
            yield from ((test, ()) for _, test in guards(workspace, node))
        elif isinstance(node, code.Elided):
            yield node, ()


def _values_in(body: code.Body) -> Iterator[Expr]:
    statements = (
        node for node in code.walk(*body) if isinstance(node, code.Assign | code.Evaluate)
    )
    return (statement.value for statement in statements if statement.value)


@per_workspace
def _method_counts(workspace: Workspace) -> dict[str, int]:
    counts: dict[str, int] = {}
    for cls in scopes(workspace).all(code.Class):
        for method in cls.methods:
            counts[method.name] = counts.get(method.name, 0) + 1
    return counts


def _spelling(node: Name | code.Attribute) -> Hashable:
    """Where a member needs no `this`, it cannot be told from a variable of its name."""
    is_member = type(node) is code.Attribute and not language_of(node).scoping.implicit_receiver
    return node.span.source, node.name, is_member


@per_workspace
def _changed(workspace: Workspace) -> set[Hashable]:
    """By source, the attributes and variables that a function changes after they are set up."""
    index = scopes(workspace)
    changes: list[tuple[Node, Expr | None]] = [
        (call, call.receiver) for call in index.all(Call) if is_writing(call)
    ]
    changes += [
        (assign, target)
        for assign in index.all(code.Assign)
        for target in assign.targets
        if not isinstance(target, Name) or target.name in index.around[assign].outer_names
    ]
    names = set()
    for node, target in changes:
        while isinstance(target, code.Index):
            target = target.target
        function = index.enclosing(node, Function)
        is_later = function and function.name not in ("__init__", "__post_init__", "__new__")
        if is_later and isinstance(target, Name | code.Attribute):
            names.add(_spelling(target))
    return names

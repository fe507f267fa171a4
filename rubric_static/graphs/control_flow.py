"""The order in which the statements of a function or a module can run, in any language."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

from msgspec import Struct, field

from rubric_static.facts import code
from rubric_static.facts.code import Body, Node
from rubric_static.graphs.scopes import Scope, scopes
from rubric_static.workspace import Workspace, per_workspace

if TYPE_CHECKING:
    import networkx

ENTRY = "entry"
EXIT = "exit"
Step = Node | str
"""A statement, the test of a `Branch` or a `Case`, a `Handler`, `ENTRY` or `EXIT`."""


class _Loop(Struct):
    """Or a `switch`, which `break` leaves and `continue` passes through."""

    is_switch: bool = False
    breaks: list[Step] = field(default_factory=list)
    continues: list[Step] = field(default_factory=list)


class ControlFlow:
    def __init__(self, body: Body) -> None:
        self.successors: dict[Step, list[Step]] = {ENTRY: [], EXIT: []}
        self._loops: list[_Loop] = []
        self._order: list[Step] = []
        self._link(self._body(body, [ENTRY]), EXIT)

    @cached_property
    def predecessors(self) -> dict[Step, list[Step]]:
        found: dict[Step, list[Step]] = {step: [] for step in self.successors}
        for step, following in self.successors.items():
            for later in following:
                found[later].append(step)
        return found

    @cached_property
    def reachable(self) -> set[Step]:
        return set(self.routes())

    def routes(self, avoiding: Container[Step] = ()) -> dict[Step, Step]:
        """Each step that can be reached without passing one of these, and the step before it."""
        before: dict[Step, Step] = {ENTRY: ENTRY}
        pending: list[Step] = [ENTRY]
        for step in pending:
            for later in () if step in avoiding else self.successors[step]:
                if later not in before:
                    before[later] = step
                    pending.append(later)
        return before

    def last_before(self, step: Step, candidates: Container[Step]) -> set[Step]:
        """The candidates that can be the latest to have run, and `ENTRY` if none need have."""
        found: set[Step] = set()
        pending, seen = list(self.predecessors[step]), set(self.predecessors[step])
        for earlier in pending:
            if earlier in candidates or earlier == ENTRY:
                found.add(earlier)
            else:
                pending += [one for one in self.predecessors[earlier] if one not in seen]
                seen.update(self.predecessors[earlier])
        return found & self.reachable

    def graph(self) -> networkx.DiGraph[Step]:
        import networkx

        graph: networkx.DiGraph[Step] = networkx.DiGraph()
        graph.add_nodes_from(self.successors)
        graph.add_edges_from((a, b) for a, later in self.successors.items() for b in later)
        return graph

    def dominators(self, step: Step) -> list[Step]:
        """The steps that run before a reachable one on every path, nearest first."""
        import networkx

        nearest = networkx.immediate_dominators(self.graph(), ENTRY)
        found = []
        while step != ENTRY:
            found.append(step := nearest[step])
        return found

    def _link(self, sources: Iterable[Step], target: Step) -> list[Step]:
        if target not in self.successors:
            self.successors[target] = []
            self._order.append(target)
        for source in sources:
            self.successors[source].append(target)
        return [target]

    def _body(self, body: Body, open_ends: list[Step]) -> list[Step]:
        for statement in body:
            open_ends = self._statement(statement, open_ends)
        return open_ends

    def _step(self, node: Node, expr: code.Expr | None, open_ends: list[Step]) -> list[Step]:
        """A step, after the statements that its expression holds."""
        for block in _blocks(expr):
            after = self._body(block.body, open_ends)
            open_ends = after if block is expr else list(dict.fromkeys(open_ends + after))
        return self._link(open_ends, node)

    def _statement(self, node: code.Stmt, ends: list[Step]) -> list[Step]:
        match node:
            case code.If():
                done = []
                for branch in node.branches:
                    tested, always = self._step(branch, branch.test, ends), _constant(branch.test)
                    done += self._body(branch.body, [] if always is False else tested)
                    ends = [] if always else tested
                return done + self._body(node.otherwise or (), ends)
            case code.Match():
                return self._match(node, ends)
            case code.For() | code.While():
                return self._loop(node, ends)
            case code.Try():
                return self._try(node, ends)
            case code.With():
                return self._body(node.items + node.body, ends)
            case code.Return() | code.Raise():
                self._link(self._step(node, node.value, ends), EXIT)
                return []
            case code.Jump():
                ends = self._link(ends, node)
                # Loops carry no labels, so a labelled jump may mean any of those around it.
                around = [one for one in self._loops if node.kind == "break" or not one.is_switch]
                for loop in around if node.label else around[-1:]:
                    (loop.breaks if node.kind == "break" else loop.continues).extend(ends)
                return []
            case code.Assign() | code.Evaluate():
                return self._step(node, node.value, ends)
        return self._link(ends, node)

    def _match(self, node: code.Match, ends: list[Step]) -> list[Step]:
        ends = self._step(node, node.subject, ends)
        for case in node.as_tried:
            tested = self._link(ends, case)
            ends = tested if case.patterns or case.guard else []
        depth, switch = len(self._loops), _Loop(is_switch=True)
        if node.is_switch:
            self._loops.append(switch)
        done: list[Step] = []
        falling: list[Step] = []
        for case in node.cases:
            left = self._body(case.body, [case, *falling])
            falling = left if case.falls_through else []
            done += [] if case.falls_through else left
        del self._loops[depth:]
        return done + falling + switch.breaks + ends

    def _loop(self, node: code.For | code.While, ends: list[Step]) -> list[Step]:
        always = _constant(node.test) if isinstance(node, code.While) else None
        self._loops.append(loop := _Loop())
        if isinstance(node, code.While) and node.tests_last:
            head = self._link([], node)
            turned = self._body(node.body, ends + head)
        else:
            head = self._step(
                node, node.test if isinstance(node, code.While) else node.iterable, ends
            )
            turned = self._body(node.body, [] if always is False else head)
        self._loops.pop()
        step = node.step if isinstance(node, code.While) else ()
        self._link(self._body(step, turned + loop.continues), node)
        return loop.breaks + self._body(node.otherwise or (), [] if always else head)

    def _try(self, node: code.Try, ends: list[Step]) -> list[Step]:
        first = len(self._order)
        done = self._body(node.body, self._link(ends, node))
        may_raise = self._order[first:]
        done = self._body(node.otherwise, done)
        for handler in node.handlers:
            done = done + self._body(handler.body, self._link(may_raise, handler))
        if not node.final:
            return done
        leaving = [
            step
            for step in self._order[first:]
            if isinstance(step, code.Return | code.Raise | code.Jump)
        ]
        after = self._body(node.final, done + leaving)
        self._link(after if leaving else [], EXIT)
        return after if done else []


def _constant(test: code.Expr) -> bool | None:
    return bool(test.value) if isinstance(test, code.Constant) else None


def _blocks(expr: code.Expr | None) -> Iterator[code.Block]:
    pending: list[Node] = [expr] if expr else []
    while pending:
        node = pending.pop()
        if isinstance(node, code.Block):
            is_declaration = [type(one) for one in node.body] == [code.Function]
            yield from () if is_declaration else (node,)
        elif not isinstance(node, code.Lambda):
            pending += reversed(code.children(node))


@per_workspace
def control_flow(workspace: Workspace, scope: Scope) -> ControlFlow:
    node = scope.node
    return ControlFlow(() if isinstance(node, code.Comprehension) else (node or scope.module).body)


def place_of(workspace: Workspace, node: Node) -> tuple[Scope, ControlFlow, Step]:
    """The scope that a node runs in, its flow, and the step that the node is part of."""
    index, known = scopes(workspace), _places(workspace)
    passed = []
    for candidate in chain([node], index.ancestors(node)):
        if place := known.get(candidate):
            break
        passed.append(candidate)
        scope = index.around[candidate]
        if candidate in (flow := control_flow(workspace, scope)).successors:
            place = scope, flow, candidate
            break
    place = place or (scope, flow, ENTRY)
    known.update(dict.fromkeys(passed, place))
    return place


@per_workspace
def _places(workspace: Workspace) -> dict[Node, tuple[Scope, ControlFlow, Step]]:
    """So that the links of a long chain of calls do not each climb all of it."""
    return {}


def guards(workspace: Workspace, node: Node) -> Iterator[tuple[Node, code.Expr]]:
    """The statements around a node in its function, with the tests that decide whether it runs."""
    inner = node
    for outer in scopes(workspace).ancestors(node):
        tests: list[code.Expr | None] = []
        match outer:
            case code.Function() | code.Lambda() | code.Class():
                return
            case code.If():
                reached = outer.branches.index(inner) + 1 if inner in outer.branches else None
                tests += [branch.test for branch in outer.branches[:reached]]
            case code.Match() if inner is not outer.subject:
                tests += [outer.subject, *(case.guard for case in outer.cases)]
            case code.For() if inner is not outer.iterable:
                tests.append(outer.iterable)
            case code.While() | code.Conditional():
                tests.append(outer.test)
        yield from ((outer, test) for test in tests if test and not test.span.contains(node.span))
        inner = outer

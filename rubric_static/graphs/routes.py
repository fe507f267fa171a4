"""Ways through a workflow, and the conditions on which they are taken."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator

from msgspec import Struct

from rubric_static.graphs.workflow import (
    CRITIC_FLAG,
    CRITICS,
    SAME,
    UNKNOWN_TRANSFORM,
    Condition,
    Workflow,
    WorkflowEdge,
    WorkflowNode,
    composed,
)

Passable = Callable[[WorkflowNode], bool]
_MOST_VISITS = 4


def reached(
    workflow: Workflow, first_edges: Iterable[WorkflowEdge], passable: Passable
) -> dict[WorkflowNode, WorkflowEdge]:
    """Each node that is reached, nearest first, with the edge that it is reached by."""
    found: dict[WorkflowNode, WorkflowEdge] = {}
    pending = list(first_edges)
    for edge in pending:
        if edge.target not in found:
            found[edge.target] = edge
            pending += workflow.leaving[edge.target] if passable(edge.target) else ()
    return found


def shortest_route(
    workflow: Workflow,
    first: WorkflowEdge,
    goals: Container[WorkflowNode],
    passable: Passable,
) -> list[WorkflowEdge]:
    """The shortest way to a goal that starts with an edge. Empty if there is none."""
    arrivals = reached(workflow, [first], passable)
    steps = [edge for node, edge in arrivals.items() if node in goals][:1]
    while steps and steps[-1] is not first:
        steps.append(arrivals[steps[-1].source])
    return steps[::-1]


class Route(Struct, frozen=True):
    """Edges in a row, taken as one: what they ask of the first node's output, and pass on."""

    edges: tuple[WorkflowEdge, ...]
    conditions: tuple[Condition, ...]
    transform: str

    @property
    def source(self) -> WorkflowNode:
        return self.edges[0].source

    @property
    def target(self) -> WorkflowNode:
        return self.edges[-1].target

    def is_taken_only_when(self, wanted: Condition) -> bool | None:
        if wanted in self.conditions:
            return True
        if wanted.contrary() in self.conditions:
            return False
        return None if any(map(self._is_unclear, self.conditions)) else False

    def is_taken_whenever(self, given: Condition) -> bool | None:
        left = [one for one in self.conditions if one != given and given not in one.implied_by]
        if not left:
            return True
        return None if all(map(self._is_unclear, left)) else False

    def is_always_taken(self) -> bool | None:
        if any(condition.is_certain for condition in self.conditions):
            return False
        return None if self.conditions else True

    def _is_unclear(self, condition: Condition) -> bool:
        # A critic's result has no other flag, so another name is a slip of unknown meaning.
        is_slip = self.source.kind in CRITICS and condition.subject != CRITIC_FLAG
        return condition.subject is None or is_slip


def routes_from(workflow: Workflow, first: WorkflowEdge, passable: Passable) -> Iterator[Route]:
    """The edge itself, then each way on through the nodes that may be passed, shortest first."""
    pending = [Route((first,), first.conditions, first.transform)]
    visits: Counter[WorkflowEdge] = Counter()
    for route in pending:
        yield route
        for edge in workflow.leaving[route.target] if passable(route.target) else ():
            longer = _extended(route, edge)
            asked = longer.conditions
            if edge in route.edges or any(c.subject and c.contrary() in asked for c in asked):
                continue
            visits[edge] += 1
            if visits[edge] < _MOST_VISITS:
                pending.append(longer)
            elif visits[edge] == _MOST_VISITS:
                # This one stands for all further ways to the edge, so nothing is known of it.
                unknown = Condition(None, is_certain=False)
                pending.append(Route(longer.edges, (unknown,), UNKNOWN_TRANSFORM))


def _extended(route: Route, edge: WorkflowEdge) -> Route:
    arriving = composed(route.transform, route.target.transform or UNKNOWN_TRANSFORM)
    # Once the value is another, a condition on it says nothing certain of the first.
    asked = edge.conditions if arriving == SAME else [Condition(None) for _ in edge.conditions]
    conditions = tuple(dict.fromkeys([*route.conditions, *asked]))
    return Route((*route.edges, edge), conditions, composed(arriving, edge.transform))

"""How often, and with which values, a call that adds to a graph runs."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from rubric_static.analysis.values import Frame, elements
from rubric_static.facts import code
from rubric_static.facts.code import Call, Function
from rubric_static.frameworks.langgraph.builder import Graph
from rubric_static.frameworks.langgraph.tracing import Origin
from rubric_static.graphs.control_flow import guards
from rubric_static.graphs.dead_code import is_dead
from rubric_static.graphs.scopes import scopes
from rubric_static.workspace import Workspace

_MOST_RUNS = 200
_DEEPEST_HELPER = 3


@dataclass(frozen=True)
class StepRuns:
    workspace: Workspace
    graph: Graph
    origin: Origin
    compiles: list[Call]

    def frames(self, call: Call, depth: int = _DEEPEST_HELPER) -> list[Frame]:
        """One for each run, through the loops and helpers around it. The rest is a doubt."""
        if is_dead(self.workspace, call) or self._comes_too_late(call):
            return []
        if isinstance(scopes(self.workspace).around[call].node, code.Lambda | code.Comprehension):
            self.graph.doubt(call)
            return []
        frames = self._bounded(call, self._entries(call, depth))
        for outer, test in reversed(list(guards(self.workspace, call))):
            if outer.span.contains(self.origin.span):
                continue
            if not isinstance(outer, code.For):
                self.graph.doubt(call, "depends on a condition")
                return []
            turns = (
                frame.with_values({(outer, ""): item})
                for frame in frames
                for item in elements(self.graph.tracer.value(test, frame))
            )
            frames = self._bounded(call, turns)
        return frames

    def _entries(self, call: Call, depth: int) -> Iterator[Frame]:
        """The frames in which the function around the call is entered."""
        tracer, index = self.graph.tracer, scopes(self.workspace)
        helper, factory = (index.enclosing(one, Function) for one in (call, self.origin))
        sites = tracer.calls.sites(helper) if helper and helper is not factory else []
        if helper and sites and depth:
            parameters = tracer.calls.parameters(helper)
            for site in sites:
                for outer in self.frames(site, depth - 1):
                    given = tracer.arguments(site.arguments, parameters, outer) or {}
                    known = [one for one in parameters if one.name in given]
                    yield outer.with_values({(one, one.name): given[one.name] for one in known})
        elif sites:
            self.graph.doubt(call)
        elif factory and helper is not factory and len(tracer.calls.sites(factory)) > 1:
            self.graph.doubt(call, "adds to one of several graphs that the same function makes")
        else:
            yield Frame()

    def _bounded(self, call: Call, frames: Iterator[Frame]) -> list[Frame]:
        found = list(islice(frames, _MOST_RUNS + 1))
        if len(found) > _MOST_RUNS:
            self.graph.doubt(call, f"runs more than {_MOST_RUNS} times")
        return found

    def _comes_too_late(self, call: Call) -> bool:
        """What is added after `compile()` is not in the compiled graph."""
        around = scopes(self.workspace).around
        return bool(self.compiles) and all(
            around[one] is around[call] and one.span.end <= call.span.start for one in self.compiles
        )

"""One function that may sort its input into classes, and the paths through it."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from rubric_static.analysis.symbolic import exploration
from rubric_static.analysis.symbolic.entries import Caller
from rubric_static.analysis.symbolic.exploration import EACH, NOTHING, Ending, Leaf, Slot
from rubric_static.analysis.symbolic.paths import Paths, Sample
from rubric_static.analysis.symbolic.values import Input
from rubric_static.checks.flow.function_roles import Role, best_named, rank
from rubric_static.facts import code

_MOST_PATHS = 200


@dataclass(eq=False)
class Classifier:
    role: Role
    caller: Caller
    slots: list[Slot] = field(default_factory=list)
    """Where its result holds the class. Several, if nothing tells them apart."""
    variable: str | None = None
    """Where the function holds the class, if its result does not."""

    @property
    def function(self) -> code.Function:
        return self.caller.entry.function

    @property
    def name(self) -> str:
        return self.caller.entry.name

    @cached_property
    def sample(self) -> Sample:
        return self._varied.sampled()

    @property
    def samples(self) -> list[Ending]:
        return self.sample.endings

    @cached_property
    def unmatched(self) -> list[Ending]:
        paths = Paths(self.caller.machine, self.caller) if self.caller.has_options else self._varied
        return paths.every(_MOST_PATHS, matching=False)

    @cached_property
    def every_ending(self) -> list[Ending]:
        return self._varied.every(_MOST_PATHS)

    @cached_property
    def _varied(self) -> Paths:
        return Paths(self.caller.machine, replace(self.caller, overrides_defaults=True))

    def yielded(self) -> list[Leaf]:
        """The distinct values that it yields for some input."""
        leaves = [self.leaves(ending)[0] for ending in self.samples if ending.is_plausible]
        known = [leaf for leaf in leaves if leaf and not leaf.doubt and leaf != NOTHING]
        return list({leaf.names[0].lower(): leaf for leaf in known}.values())

    @property
    def is_direct(self) -> bool:
        """It returns the class of one input, and does not only use it or gather several."""
        return bool(self.slots) and EACH not in self.slots[0]

    @cached_property
    def withholds(self) -> bool:
        """It raises or gives nothing in place of some class, as one that acts on a class does."""
        return len(self.yielded()) < len(self.role.returns or ()) and any(
            not ending.lost and not any(leaf and leaf != NOTHING for leaf in self.leaves(ending))
            for ending in self.samples
            if any(fork.kind == "match" and fork.answer for fork in ending.path.forks)
        )

    @cached_property
    def entered(self) -> set[code.Function | code.Lambda]:
        """The functions that it calls, and itself."""
        return {call.function for ending in self.samples for call in ending.path.invocations}

    @property
    def compares_input(self) -> bool:
        forks = (fork for ending in self.samples for fork in ending.path.forks)
        return any(not isinstance(fork.about, Input) or fork.about.is_flag for fork in forks)

    def leaves(self, ending: Ending) -> list[Leaf | None]:
        if self.variable:
            return [ending.variables.get(self.variable)]
        return [ending.slots.get(slot) for slot in self.slots]

    def locate_class(self, fewest: int) -> bool:
        """Finds the slot or the variable in which at least so many classes turn up."""
        role = self.role
        held: dict[tuple[Slot | str, str], Leaf] = {}
        for ending in self.samples:
            held |= {(slot, leaf.shown): leaf for slot, leaf in ending.slots.items()}
            held |= {(name, leaf.shown): leaf for name, leaf in ending.variables.items()}
        seen: dict[Slot | str, set[str]] = {}
        for (place, shown), leaf in held.items():
            if (isinstance(place, tuple) or rank(place, role.field)) and role.classes_of(leaf):
                seen.setdefault(place, set()).add(shown)
        places = [place for place, values in seen.items() if len(values) >= fewest]
        slots = [place for place in places if isinstance(place, tuple)]

        def fit(slot: Slot) -> tuple[object, ...]:
            ranks = [found for name in slot if (found := rank(name, role.field))]
            return (EACH in slot, min(ranks, default=(3, 0)), len(slot))

        best = min(map(fit, slots), default=None)
        self.slots = [slot for slot in slots if fit(slot) == best]
        if not slots:
            self.variable = best_named((p for p in places if isinstance(p, str)), role.field)
        return bool(self.slots or self.variable)

    def takes_a_class(self) -> bool:
        """Its input is a class already, as with a function that picks an action for one."""
        tests = [
            f for ending in self.samples for f in ending.path.forks if f.kind in ("match", "open")
        ]
        named = [
            fork.relation == "==" and self.role.classes_of(exploration.leaf_of(fork.about))
            for fork in tests
            if fork.about is not None
        ]
        takes = any(
            rank(p.name, self.role.field[:1]) for p in self.function.parameters if not p.default
        )
        return takes or (any(named) and sum(map(bool, named)) * 10 > len(named) * 9)

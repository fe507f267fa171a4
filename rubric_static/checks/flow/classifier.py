"""One function that may sort its input into classes, and the paths through it."""

from collections.abc import Iterable
from functools import cached_property

from msgspec import Struct, field
from msgspec.structs import replace

from rubric_static.analysis.paths.endings import EACH, NOTHING, Ending, Leaf, Slot, leaf_of
from rubric_static.analysis.paths.entry_points import Caller
from rubric_static.analysis.paths.exploration import Paths, Sample
from rubric_static.checks.flow.function_filter import FunctionFilter, best_named, rank
from rubric_static.checks.flow.scales import placed
from rubric_static.facts import code

_FEW_PATHS = 8
_FEW_STEPS = 20_000
_MOST_TESTS = 2000
Place = Slot | str
"""A part of the result, or a variable."""


class Classifier(Struct, eq=False, dict=True):
    wanted: FunctionFilter
    caller: Caller
    slots: list[Slot] = field(default_factory=list)
    """Where its result holds the class. Several, if nothing tells them apart."""
    variable: str | None = None
    """Where the function holds the class, if its result does not."""

    @property
    def function(self) -> code.Function | code.Lambda:
        return self.caller.entry.function

    @property
    def name(self) -> str:
        return self.caller.entry.name

    @cached_property
    def sample(self) -> Sample:
        return Sample(self.caller.state, self._varied)

    @cached_property
    def samples(self) -> list[Ending]:
        """Enough paths to show each test, and each class if there is one."""
        seen: dict[Place, set[str]] = {}
        enough = len(self.wanted.returns or ()) or float("inf")
        for ending in self.sample:
            for place, leaf in _places(ending):
                if self.wanted.classes_of(leaf) or self._is_on_scale(place, leaf):
                    seen.setdefault(place, set()).add(leaf.shown)
            most = max(map(len, seen.values()), default=0)
            is_last = ending is self.sample.endings[-1] and self.sample.has_tried_each_test
            is_tried = is_last and len(self.sample.endings) > _FEW_PATHS
            is_dear = self.sample.spent > _FEW_STEPS and len(self.sample.endings) > 2
            is_futile = bool(self.wanted.returns) and not most and (is_tried or is_dear)
            if is_futile or (is_last and most >= enough):
                break
        return list(self.sample.endings)

    def _is_on_scale(self, place: Place, leaf: Leaf) -> bool:
        """Whether it is one of an ordered set of values, in a place that is named for the class."""
        if leaf.scale is None or not self.wanted.leads_to:
            return False
        name = (
            place if isinstance(place, str) else place[-1] if place else f"{leaf.scale} {self.name}"
        )
        fit = rank(name, self.wanted.field)
        return fit is not None and (fit[0] < 2 or not place)

    @cached_property
    def unmatched(self) -> list[Ending]:
        paths = Paths(self.caller.state, self.caller) if self.caller.has_options else self._varied
        return paths.every(matching=False)

    @cached_property
    def every_ending(self) -> list[Ending]:
        return self._varied.every()

    @cached_property
    def _varied(self) -> Paths:
        return Paths(self.caller.state, replace(self.caller, overrides_defaults=True))

    def yielded(self, endings: Iterable[Ending] | None = None) -> list[Leaf]:
        """The distinct values that it yields for some input."""
        leaves = [self.leaves(one)[0] for one in endings or self.samples if not one.lost]
        listed = (one for leaf in leaves if leaf for one in leaf.options or (leaf,))
        known = [leaf for leaf in listed if not leaf.doubt and leaf != NOTHING]
        return list({leaf.names[0].lower(): leaf for leaf in known}.values())

    def classes_of(self, leaf: Leaf | None) -> list[str]:
        """By its name, or else by its place among the others that this function yields."""
        named = self.wanted.classes_of(leaf)
        if leaf is None or len(named) == 1 or leaf.scale is None or not self.wanted.leads_to:
            return named
        return self._scale.get(leaf.shown, named)

    @cached_property
    def _scale(self) -> dict[str, list[str]]:
        led_by = {leaf: set[str]() for leaf in self.yielded(self.sample)}
        by_name = {leaf.shown: signs for leaf, signs in led_by.items()}
        for ending in self.sample:
            if (leaf := self.leaves(ending)[0]) and leaf.shown in by_name:
                others = (one for slot, one in ending.slots.items() if slot not in self.slots)
                by_name[leaf.shown] |= self.wanted.classes_led_by(others)
        return placed(self.wanted, led_by) if led_by else {}

    @property
    def is_direct(self) -> bool:
        """It returns the class of one input, and does not only use it or gather several."""
        return bool(self.slots) and EACH not in self.slots[0]

    @cached_property
    def withholds(self) -> bool:
        """It raises or gives nothing in place of some class, as one that acts on a class does."""
        return len(self.yielded()) < len(self.wanted.returns or ()) and any(
            not ending.lost and not any(leaf and leaf != NOTHING for leaf in self.leaves(ending))
            for ending in self.samples
            if any(fork.kind == "match" and fork.answer for fork in ending.path.forks)
        )

    @cached_property
    def entered(self) -> set[code.Node]:
        """The functions that it calls, and itself."""
        return {function for ending in self.samples for function in ending.entered}

    @property
    def compares_input(self) -> bool:
        forks = (fork for ending in self.samples for fork in ending.path.forks)
        return any(fork.question.relation not in ("blank", "null", "doubt") for fork in forks)

    def leaves(self, ending: Ending) -> list[Leaf | None]:
        if self.variable:
            return [ending.variables.get(self.variable)]
        return [ending.slots.get(slot) for slot in self.slots]

    def locate_class(self, fewest: int) -> bool:
        """Finds the slot or the variable in which at least so many classes turn up."""
        named: dict[Place, set[str]] = {}
        ordered: dict[Place, set[str]] = {}
        for ending in self.samples:
            for place, leaf in _places(ending):
                if self.wanted.classes_of(leaf):
                    named.setdefault(place, set()).add(leaf.shown)
                if self._is_on_scale(place, leaf):
                    ordered.setdefault(place, set()).add(leaf.shown)
        places = [place for place, values in named.items() if len(values) >= fewest]
        enough = max(2, len(self.wanted.returns or ())) if fewest > 1 else 1
        places += [place for place, values in ordered.items() if len(values) >= enough]
        slots = [place for place in dict.fromkeys(places) if isinstance(place, tuple)]

        def fit(slot: Slot) -> tuple[object, ...]:
            ranks = [found for name in slot if (found := rank(name, self.wanted.field))]
            return (EACH in slot, min(ranks, default=(3, 0)), len(slot))

        best = min(map(fit, slots), default=None)
        self.slots = [slot for slot in slots if fit(slot) == best]
        # An opaque result may be the class, changed.
        results = (ending.slots.get(()) for ending in self.samples)
        if not slots and not any(leaf and leaf.doubt and not leaf.options for leaf in results):
            self.variable = best_named((p for p in places if isinstance(p, str)), self.wanted.field)
        return bool(self.slots or self.variable)

    def takes_a_class(self) -> bool:
        """Its input is a class already, as with a function that picks an action for one."""
        tests = [
            f for ending in self.samples for f in ending.path.forks if f.kind in ("match", "open")
        ]
        named = [
            fork.question.relation == "==" and self.wanted.classes_of(leaf_of(fork.about))
            for fork in tests[:_MOST_TESTS]
            if fork.about is not None
        ]
        takes = any(
            rank(p.name, self.wanted.field[:1]) for p in self.function.parameters if not p.default
        )
        return takes or (any(named) and sum(map(bool, named)) * 10 > len(named) * 9)


def _places(ending: Ending) -> list[tuple[Place, Leaf]]:
    held: list[tuple[Place, Leaf]] = [*ending.slots.items(), *ending.variables.items()]
    return [(place, one) for place, leaf in held for one in leaf.options or (leaf,)]

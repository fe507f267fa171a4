"""Finds the function that sorts its input into classes, by what it can yield."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from rubric_static.checks.function_roles import Role, best_named, rank
from rubric_static.checks.options import matches_name
from rubric_static.facts import code
from rubric_static.facts.source import Source
from rubric_static.graphs.calls import calls
from rubric_static.graphs.symbolic import exploration
from rubric_static.graphs.symbolic.entries import Caller, entries
from rubric_static.graphs.symbolic.exploration import EACH, NOTHING, Ending, Leaf, Slot
from rubric_static.graphs.symbolic.machine import Machine
from rubric_static.graphs.symbolic.values import Input
from rubric_static.graphs.symbols import symbols
from rubric_static.languages.catalog import is_test
from rubric_static.workspace import Workspace, per_workspace

_STEPS = 300_000
_MOST_ENTRIES = 150
_MOST_PATHS = 200
_NO_CLASS = ("None", "bool", "int", "float", "list", "List", "Counter", "Unit", "Boolean")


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
    def samples(self) -> list[Ending]:
        caller = replace(self.caller, overrides_defaults=True)
        return list(exploration.sampled(caller.machine, caller))

    @cached_property
    def unmatched(self) -> list[Ending]:
        return exploration.every_path(self.caller.machine, self.caller, _MOST_PATHS, matching=False)

    @cached_property
    def every_ending(self) -> list[Ending]:
        caller = replace(self.caller, overrides_defaults=True)
        return exploration.every_path(caller.machine, caller, _MOST_PATHS)

    def yielded(self) -> list[Leaf]:
        """The distinct values that it certainly yields for some input."""
        leaves = [self.leaves(ending)[0] for ending in self.samples if not ending.doubt]
        known = [leaf for leaf in leaves if leaf and not leaf.doubt and leaf != NOTHING]
        return list({leaf.names[0].lower(): leaf for leaf in known}.values())

    @property
    def is_direct(self) -> bool:
        """It returns the class of one input, and does not only use it or gather several."""
        return bool(self.slots) and EACH not in self.slots[0]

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
        seen: dict[Slot | str, set[str]] = {}
        for ending in self.samples:
            named = {n: leaf for n, leaf in ending.variables.items() if rank(n, role.field)}
            held: list[tuple[Slot | str, Leaf]] = [*ending.slots.items(), *named.items()]
            for place, leaf in held:
                if role.classes_of(leaf):
                    seen.setdefault(place, set()).add(leaf.shown)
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
            self.role.classes_of(exploration.leaf_of(fork.about))
            for fork in tests
            if fork.about is not None
        ]
        takes = any(
            rank(p.name, self.role.field[:1]) for p in self.function.parameters if not p.default
        )
        return takes or (any(named) and sum(map(bool, named)) * 10 > len(named) * 9)


@dataclass
class Found:
    classifiers: list[Classifier]
    """The outermost ones, those that return the class of one input first."""
    doubt: str | None
    """Why something else may have the last word, or why there is none."""
    inner: set[code.Function | code.Lambda] = field(default_factory=set)
    """Every function that they call, and they themselves."""
    users: list[Classifier] = field(default_factory=list)
    """Functions that call one, and are not seen to hold its class."""


@per_workspace
def classifiers(workspace: Workspace, role: Role) -> Found:
    modules = _relevant(workspace, role)
    if not modules:
        return Found([], f"no code has {role}")
    index, machine = calls(workspace), Machine(workspace, _STEPS, role.catch_all)
    libraries = [module for module in modules if module in _imported(workspace)]
    candidates = [
        Classifier(role, Caller(machine, index, entry, libraries))
        for entry in entries(index, modules)
        if not role.name or matches_name(role.name, index.symbols.full_name(entry.function))
        if not entry.function.span.source.unchanged
    ]
    if len(candidates) > _MOST_ENTRIES:
        return Found([], f"more than {_MOST_ENTRIES} functions may be {role}")
    found: list[Classifier] = []
    hidden: set[code.Function | code.Lambda] = set()
    # Callers tend to come after what they call, and finding one spares the look at its helpers.
    for candidate in reversed(candidates):
        if candidate.function in hidden and not role.name:
            continue
        if candidate.locate_class(1 if role.name else 2) and (
            role.name or not candidate.takes_a_class()
        ):
            found.append(candidate)
            if candidate.is_direct:
                hidden |= exploration.entered(candidate.samples) - {candidate.function}
    found = [one for one in reversed(found) if role.name or one.function not in hidden]
    # Beside one that looks at its input, a function that only reads a switch is no rival.
    found = [one for one in found if role.name or one.compares_input] or found
    functions = {one.function for one in found}
    callers = [
        candidate
        for candidate in candidates
        if candidate.function not in hidden | functions
        and functions & exploration.entered(candidate.samples)
    ]
    # A caller can flatten every class into one, and so not look like a classifier.
    found += [caller for caller in callers if caller.locate_class(1)]
    found.sort(key=lambda one: not one.is_direct)
    inner = hidden | {f for one in found for f in exploration.entered(one.samples)}
    others = [candidate for candidate in candidates if candidate.function not in inner]
    doubts = [f"{item.path} was not read, because {item.cause}" for item in workspace.unread()]
    doubts += _rivals(workspace, others, found)
    if not found:
        doubts.append(f"found no {str(role).removeprefix('the ')}")
    homes = _homes(workspace, found)
    users = [one for one in callers if one not in found and one.function.span.source in homes]
    return Found(found, next(iter(doubts), None), inner, users)


def _homes(workspace: Workspace, found: list[Classifier]) -> set[Source]:
    """The files that are the solution itself, and not a script that tries it out."""
    return {one.function.span.source for one in found} | {m.source for m in _imported(workspace)}


def _rivals(
    workspace: Workspace, others: list[Classifier], found: list[Classifier]
) -> Iterator[str]:
    """Why a function that was not seen to classify may do so, or may change the class."""
    homes = _homes(workspace, found)
    for other in others:
        function = other.function
        if found and function.span.source not in homes:
            continue
        nodes = list(code.walk(*function.body))
        hint = function.returns.name if function.returns else ""
        if hint in _NO_CLASS or not any(isinstance(n, code.Return) and n.value for n in nodes):
            continue
        called = {node.name for node in nodes if isinstance(node, code.Call)}
        is_wrapper = not found or any(one.function.name in called for one in found)
        for ending in other.samples:
            if ending.lost and (hint != "str" or is_wrapper):
                yield ending.lost
            for slot, leaf in (
                ending.slots.items() if is_wrapper or not ending.path.invocations else ()
            ):
                if leaf.doubt and (not slot or rank(slot[-1], other.role.field)):
                    yield leaf.doubt
            if (
                other.is_direct
                and calls(workspace).sites(function)
                and _changes_class(other, ending)
            ):
                yield f"{other.name} at {function.span} can change one class into another"


def _changes_class(other: Classifier, ending: Ending) -> bool:
    given = [other.role.classes_of(exploration.leaf_of(v)) for v in ending.path.equals.values()]
    returned = other.role.classes_of(other.leaves(ending)[0])
    return bool(returned) and returned not in given


@per_workspace
def _imported(workspace: Workspace) -> dict[code.Module, list[code.Module]]:
    """Each Python module that another imports, with its importers. Tests do not count."""
    names = symbols(workspace)
    found: dict[code.Module, list[code.Module]] = {}
    for statement in names.scopes.all(code.Import):
        importer = names.scopes.around[statement].module
        if importer.source.language == "python" and not is_test(importer.source.name):
            for module in names.modules_loaded_by(statement):
                found.setdefault(module, []).append(importer)
    return found


def _relevant(workspace: Workspace, role: Role) -> list[code.Module]:
    """The modules that spell out the name or the classes, and those that build on them."""
    modules = [module for module in workspace.modules() if not is_test(module.source.name)]
    texts = {module: module.source.text.lower() for module in modules}

    def spelling(groups: list[Sequence[str]], fewest: int) -> list[code.Module]:
        return [
            module
            for module, text in texts.items()
            if sum(any(word.lower() in text for word in group) for group in groups) >= fewest
        ]

    classes = role.returns or {}
    synonyms: list[Sequence[str]] = [(cls, *others) for cls, others in classes.items()]
    if role.name:
        found = spelling([[glob.word for glob in role.name]], 1)
    else:
        # Other words for a class are common in any code, so they are the second choice.
        found = spelling([[cls] for cls in classes], 2) or spelling(synonyms, min(2, len(classes)))
    if any(module.source.language == "kotlin" for module in found):
        found += [
            m for m in spelling(synonyms, 1) if m.source.language == "kotlin" and m not in found
        ]
    chosen = set(found)
    for module in found:
        fresh = [one for one in _imported(workspace).get(module, ()) if one not in chosen]
        chosen.update(fresh)
        found += fresh
    return [module for module in modules if module in chosen]

"""Finds the function that sorts its input into classes, by what it can yield."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rubric_static.analysis.symbolic import exploration
from rubric_static.analysis.symbolic.entries import Caller, entries
from rubric_static.analysis.symbolic.exploration import Ending
from rubric_static.analysis.symbolic.machine import Machine
from rubric_static.answers.catalog import is_code, is_test
from rubric_static.checks.code.search import CodeSearch
from rubric_static.checks.flow.classifier import Classifier
from rubric_static.checks.flow.function_roles import Role, rank
from rubric_static.checks.options import matches_name
from rubric_static.checks.outcome import Outcome, failed
from rubric_static.facts import code
from rubric_static.facts.source import Source
from rubric_static.graphs.calls import calls
from rubric_static.graphs.symbols import symbols
from rubric_static.workspace import Workspace, per_workspace

_STEPS = 300_000
_MOST_ENTRIES = 150
_NO_CLASS = ("None", "bool", "int", "float", "list", "List", "Counter", "Unit", "Boolean")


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
    helpers: list[Classifier] = field(default_factory=list)
    """Functions that one calls, which may be classifiers too."""

    def acts_on_another(self, one: Classifier) -> bool:
        """Where it raises or gives nothing, that is its response to another's class."""
        inner = (other for other in self.classifiers if one.function not in other.entered)
        return one.withholds and any(other.function in one.entered for other in inner)


def without_code(workspace: Workspace, role: Role) -> Outcome | None:
    """The fail for a submission that has no code, and does not speak of the function either."""
    blocks = (*workspace.files, *workspace.fences)
    if any(is_code(one.language) or not one.language for one in blocks):
        return None
    said = [glob.word for glob in role.name] + [*(role.returns or ()), *role.field]
    if CodeSearch(workspace).doubt(form for w in said for form in (w, w.title(), w.upper())):
        return None
    return failed(f"there is no code that could hold {role}")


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
            if candidate.is_direct and not candidate.withholds:
                hidden |= candidate.entered - {candidate.function}
    found = [one for one in reversed(found) if role.name or one.function not in hidden]
    # Beside one that looks at its input, a function that only reads a switch is no rival.
    found = [one for one in found if role.name or one.compares_input] or found
    functions = {one.function for one in found}
    callers = [
        candidate
        for candidate in candidates
        if candidate.function not in hidden | functions and functions & candidate.entered
    ]
    # A caller can flatten every class into one, and so not look like a classifier.
    found += [caller for caller in callers if caller.locate_class(1)]
    found.sort(key=lambda one: not one.is_direct)
    inner = hidden | {f for one in found for f in one.entered}
    others = [candidate for candidate in candidates if candidate.function not in inner]
    doubts = [str(item) for item in workspace.unread()]
    doubts += _rivals(workspace, others, found)
    if not found:
        doubts.append(f"found no {str(role).removeprefix('the ')}")
    homes = _homes(workspace, found)
    users = [one for one in callers if one not in found and one.function.span.source in homes]
    helpers = [candidate for candidate in candidates if candidate.function in hidden]
    return Found(found, next(iter(doubts), None), inner, users, helpers)


def _homes(workspace: Workspace, found: list[Classifier]) -> set[Source]:
    """The files that are the solution itself, and not a script that tries it out."""
    return {one.function.span.source for one in found} | {m.source for m in _imported(workspace)}


def _rivals(
    workspace: Workspace, others: list[Classifier], found: list[Classifier]
) -> Iterator[str]:
    """Why a function that was not seen to classify may do so, or may change the class."""
    homes = _homes(workspace, found)
    # One that is called by name is not merely a part of something that was not followed.
    names = {one.function.name for one in found}
    sites = (call for call in symbols(workspace).scopes.all(code.Call) if call.name in names)
    is_in_use = any(not is_test(site.span.source.name) for site in sites)
    has_records = bool(found) and all(one.slots and one.slots[0] for one in found)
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
        runs_a_job = any(parameter.name in called for parameter in function.parameters)
        only_renders = hint == "str" and has_records
        if not found or not (runs_a_job or only_renders or (is_in_use and not is_wrapper)):
            yield from _unknown_results(other, is_wrapper)
        is_used = other.is_direct and calls(workspace).sites(function)
        if is_used and any(_changes_class(other, ending) for ending in other.samples):
            yield f"{other.name} at {function.span} can change one class into another"


def _unknown_results(other: Classifier, is_wrapper: bool) -> Iterator[str]:
    hint = other.function.returns
    for ending in other.samples:
        if ending.lost and (is_wrapper or not hint or hint.name != "str"):
            yield ending.lost
        for slot, leaf in ending.slots.items() if is_wrapper or not ending.path.invocations else ():
            if leaf.doubt and (not slot or rank(slot[-1], other.role.field)):
                yield leaf.doubt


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

"""Finds the function that sorts its input into classes, by what it can yield."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial

from msgspec import Struct, field

from rubric_static.analysis.paths.endings import Ending, leaf_of
from rubric_static.analysis.paths.entry_points import Caller, entry_points
from rubric_static.analysis.paths.machine import Machine, budget
from rubric_static.analysis.values import Value
from rubric_static.answers.catalog import is_code, is_test
from rubric_static.checks.code.search import CodeSearch
from rubric_static.checks.flow.classifier import Classifier
from rubric_static.checks.flow.function_filter import FunctionFilter, rank
from rubric_static.checks.options import matches_name
from rubric_static.checks.outcome import Outcome, failed
from rubric_static.facts import code
from rubric_static.facts.source import Source
from rubric_static.graphs.calls import calls
from rubric_static.graphs.symbols import symbols
from rubric_static.languages import can
from rubric_static.workspace import Workspace, per_workspace

_MOST_ENTRIES = 150
_NO_RESULT = ("None", "Unit", "void", "bool", "Boolean", "boolean", "float")
_NO_CLASS = (*_NO_RESULT, "int", "list", "List", "Counter")


class Found(Struct):
    classifiers: list[Classifier]
    """The outermost ones, those that return the class of one input first."""
    doubt: str | None
    """Why something else may have the last word, or why there is none."""
    inner: set[code.Node] = field(default_factory=set)
    """Every function that they call, and they themselves."""
    users: list[Classifier] = field(default_factory=list)
    """Functions that call one, and are not seen to hold its class."""
    helpers: list[Classifier] = field(default_factory=list)
    """Functions that one calls, which may be classifiers too."""

    def acts_on_another(self, one: Classifier) -> bool:
        """Where it raises or gives nothing, that is its response to another's class."""
        inner = (other for other in self.classifiers if one.function not in other.entered)
        return one.withholds and any(other.function in one.entered for other in inner)


def without_code(workspace: Workspace, wanted: FunctionFilter) -> Outcome | None:
    """The fail for a submission that has no code, and does not speak of the function either."""
    blocks = (*workspace.files, *workspace.fences)
    if any(is_code(one.language) or not one.language for one in blocks):
        return None
    said = [*wanted.words, *wanted.field]
    if CodeSearch(workspace).doubt(form for w in said for form in (w, w.title(), w.upper())):
        return None
    return failed(f"there is no code that could hold {wanted}")


@per_workspace
def classifiers(workspace: Workspace, wanted: FunctionFilter) -> Found:
    modules = _relevant(workspace, wanted)
    if not modules:
        gaps = CodeSearch(workspace, capability="paths").gaps(wanted.words, (), found=True)
        return Found([], next(gaps, _not_found(wanted)))
    machine = Machine(workspace, budget(workspace))
    machine.catch_alls, machine.watched = (
        wanted.catch_all,
        cache(partial(rank, wanted=wanted.field)),
    )
    libraries = [module for module in modules if module in _imported(workspace)]
    built: dict[object, Value] = {}
    candidates = [
        Classifier(wanted, Caller(machine, entry, libraries, built))
        for entry in entry_points(machine.calls, modules, lambda c: not is_test(c.span.source.name))
        if not wanted.name or matches_name(wanted.name, machine.symbols.full_name(entry.definition))
        if not entry.function.span.source.unchanged
    ]
    idle = [one for one in candidates if not wanted.name and _holds_no_class(workspace, one)]
    candidates = [one for one in candidates if one not in idle]
    if len(candidates) > _MOST_ENTRIES:
        return Found([], f"more than {_MOST_ENTRIES} functions may be {wanted}")
    found: list[Classifier] = []
    hidden: set[code.Node] = set()
    # Callers tend to come after what they call, and finding one spares the look at its helpers.
    # An instance that is built without arguments is the quickest to follow.
    for candidate in sorted(candidates, key=_is_built_bare)[::-1]:
        if candidate.function in hidden and not wanted.name:
            continue
        if candidate.locate_class(1 if wanted.name else 2) and (
            wanted.name or not candidate.takes_a_class()
        ):
            found.append(candidate)
            if candidate.is_direct and not candidate.withholds:
                hidden |= candidate.entered - {candidate.function}
    found = [one for one in candidates if one in found]
    found = [one for one in found if wanted.name or one.function not in hidden]
    # A function that only reads a switch sorts nothing.
    found = [one for one in found if wanted.name or one.compares_input]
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
    doubts += _rivals(workspace, others, found) if found else _suspects(others)
    if not found:
        doubts.append(_not_found(wanted))
    homes = _homes(workspace, found)
    names = {one.caller.entry.definition.name for one in found}
    callers += [one for one in idle if any(f"{name}(" in one.function.span.text for name in names)]
    users = [one for one in callers if one not in found and one.function.span.source in homes]
    helpers = [candidate for candidate in candidates if candidate.function in hidden]
    return Found(found, next(iter(doubts), None), inner, users, helpers)


def _is_built_bare(candidate: Classifier) -> bool:
    site = candidate.caller.entry.built_by
    return not (site and site.arguments)


def _holds_no_class(workspace: Workspace, candidate: Classifier) -> bool:
    """It has no result that could be a class, and no variable that is named for one."""
    function = candidate.function
    if not isinstance(function, code.Function):
        return False
    hint = function.returns.name if function.returns else ""
    gives_none = (
        hint in _NO_RESULT or function.name == "main" or function not in _returning(workspace)
    )
    # What it gives is the result of a job that it is handed.
    jobs = (one.name for one in function.parameters if not one.binds_self and not one.default)
    gives_none |= any(
        re.search(rf"(?<![\w.]){re.escape(job)}\(\)", function.span.text) for job in jobs
    )
    variables = symbols(workspace).scopes.inside[function].definitions
    return gives_none and not any(rank(name, candidate.wanted.field) for name in variables)


@per_workspace
def _returning(workspace: Workspace) -> set[code.Function | None]:
    index = symbols(workspace).scopes
    returns = [node for node in index.all(code.Return) if node.value]
    yields = [node for node in index.all(code.Operation) if node.operator.startswith("yield")]
    return {index.enclosing(node, code.Function) for node in (*returns, *yields)}


def _homes(workspace: Workspace, found: list[Classifier]) -> set[Source]:
    """The files that are the solution itself, and not a script that tries it out."""
    return {one.function.span.source for one in found} | {m.source for m in _imported(workspace)}


def _not_found(wanted: FunctionFilter) -> str:
    return f"no {str(wanted).removeprefix('the ')} was found"


def _suspects(candidates: list[Classifier]) -> Iterator[str]:
    """With no classifier, what hid the result of a function that shows some sign of being one."""
    for one in candidates:
        slots = [(slot, leaf) for ending in one.samples for slot, leaf in ending.slots.items()]
        text = one.function.span.text.lower()
        has_class = any(one.wanted.classes_of(leaf) for _, leaf in slots)
        is_suspect = (
            has_class or one.wanted.name or any(w.lower() in text for w in one.wanted.words)
        )
        yield from _unknown_results(one) if is_suspect else ()
        named = (leaf for slot, leaf in slots if slot and rank(slot[-1], one.wanted.field[:2]))
        yield from (leaf.doubt for leaf in named if leaf.doubt)


def _rivals(
    workspace: Workspace, others: list[Classifier], found: list[Classifier]
) -> Iterator[str]:
    """Why a function that was not seen to classify may do so, or may change the class."""
    homes = _homes(workspace, found)
    # One that is called by name is not merely a part of something that was not followed.
    names = {one.caller.entry.definition.name for one in found}
    sites = (call for call in symbols(workspace).scopes.all(code.Call) if call.name in names)
    is_in_use = any(not is_test(site.span.source.name) for site in sites)
    has_records = all(one.slots and one.slots[0] for one in found)
    for other in others:
        function = other.function
        if function.span.source not in homes or not isinstance(function, code.Function):
            continue
        hint = function.returns.name if function.returns else ""
        if hint in _NO_CLASS or function not in _returning(workspace):
            continue
        called = {node.name for node in code.walk(*function.body) if isinstance(node, code.Call)}
        is_wrapper = not names.isdisjoint(called)
        runs_a_job = any(parameter.name in called for parameter in function.parameters)
        only_renders = hint == "str" and has_records
        if is_wrapper and not (runs_a_job or only_renders):
            yield from _unknown_results(other)
        elif not is_in_use and not is_wrapper:
            yield from _suspects([other])
        is_used = other.is_direct and other.takes_a_class() and calls(workspace).sites(function)
        if is_used and any(_changes_class(other, ending) for ending in other.samples):
            yield f"{other.name} at {function.span} can change one class into another"


def _unknown_results(other: Classifier) -> Iterator[str]:
    for ending in other.samples:
        if ending.lost:
            yield ending.lost
        for slot, leaf in ending.slots.items():
            if leaf.doubt and (not slot or rank(slot[-1], other.wanted.field)):
                yield leaf.doubt


def _changes_class(other: Classifier, ending: Ending) -> bool:
    given = [other.wanted.classes_of(leaf_of(v)) for v in ending.path.pinned.values()]
    returned = other.wanted.classes_of(other.leaves(ending)[0])
    return bool(returned) and returned not in given


@per_workspace
def _imported(workspace: Workspace) -> dict[code.Module, list[code.Module]]:
    """Each module that another imports, with its importers. Tests do not count."""
    names = symbols(workspace)
    found: dict[code.Module, list[code.Module]] = {}
    for statement in names.scopes.all(code.Import):
        importer = names.scopes.around[statement].module
        if can(importer.source.language, "paths") and not is_test(importer.source.name):
            for module in names.modules_loaded_by(statement):
                found.setdefault(module, []).append(importer)
    return found


def _relevant(workspace: Workspace, wanted: FunctionFilter) -> list[code.Module]:
    """The modules that spell out the name or the classes, and those that build on them."""
    modules = [module for module in workspace.modules() if not is_test(module.source.name)]
    modules = [module for module in modules if can(module.source.language, "paths")]
    texts = {module: module.source.text.lower() for module in modules}

    def spelling(groups: list[Sequence[str]], fewest: int) -> list[code.Module]:
        return [
            module
            for module, text in texts.items()
            if sum(any(word.lower() in text for word in group) for group in groups) >= fewest
        ]

    classes = wanted.returns or {}
    synonyms: list[Sequence[str]] = [(cls, *others) for cls, others in classes.items()]
    if wanted.name:
        found = spelling([[glob.word for glob in wanted.name]], 1)
    else:
        # Other words for a class are common in any code, so they are the second choice.
        named = spelling([[cls] for cls in classes], 2)
        found = named or spelling(synonyms, min(2, len(classes)))
        if not named and wanted.leads_to:
            groups: list[Sequence[str]] = [wanted.field, *wanted.leads_to.values()]
            found += [one for one in spelling(groups, len(groups)) if one not in found]
        # The classes may be numbered, or be written only in a data file.
        files = _rule_files(workspace, list(classes))
        signs = [*files, *(wanted.field[:3] if files or not found else ())]
        found += [one for one in spelling([signs], 1) if one not in found]
    if any(symbols(workspace).scopes.of_module[module].family.shared for module in found):
        # Files of one package use each other without an import.
        found += [module for module in spelling(synonyms, 1) if module not in found]
    chosen = set(found)
    for module in found:
        fresh = [one for one in _imported(workspace).get(module, ()) if one not in chosen]
        chosen.update(fresh)
        found += fresh
    return [module for module in modules if module in chosen]


def _rule_files(workspace: Workspace, classes: list[str]) -> list[str]:
    """The base names of the data files that spell out two of the classes."""
    data = (file for file in workspace.sources if file.language in ("json", "toml", "yaml"))
    rules = (
        file for file in data if sum(name.lower() in file.text.lower() for name in classes) > 1
    )
    return [file.name.rpartition("/")[2] for file in rules if file.name]

"""What a Python script does when it is started with no arguments."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass

from rubric_static.analysis.symbolic.exploration import Ending, slots_of
from rubric_static.analysis.symbolic.machine import Machine
from rubric_static.analysis.symbolic.paths import Paths
from rubric_static.analysis.symbolic.state import Path, is_ordinary
from rubric_static.analysis.symbolic.values import Thrown
from rubric_static.checks.general.kinds.file import FileExists
from rubric_static.checks.options import PathGlob, listing
from rubric_static.checks.outcome import Outcome, failed, undecided
from rubric_static.checks.selection import select
from rubric_static.facts import code
from rubric_static.graphs.symbols import symbols
from rubric_static.workspace import Workspace, per_workspace

_STEPS = 200_000
_MOST_PATHS = 64


@dataclass
class Script:
    module: code.Module
    endings: list[Ending]
    """One for each way that tests on unknown values can come out."""

    @property
    def name(self) -> str:
        return self.module.source.label

    @property
    def lost(self) -> str | None:
        return next((ending.lost for ending in self.endings if ending.lost), None)

    def crash(self, ending: Ending) -> str | None:
        thrown = ending.thrown
        if thrown is None or thrown.name == "SystemExit":
            return None
        return f"{self.name} stops with {thrown.name} at {thrown.span}"


@per_workspace
def script(
    workspace: Workspace, globs: tuple[PathGlob, ...], stays_inside: bool
) -> Script | Outcome:
    """The script with its paths, or the outcome for one that is absent or cannot start."""
    selection = select(workspace, globs, ["python"])
    chosen = [
        module for module in workspace.modules("python") if module.source in selection.certain
    ]
    if len(chosen) != 1:
        exists = FileExists(files=globs).run(workspace)
        if exists.verdict == "fail":
            return exists
        return undecided(f"no single file that was read matches {listing(globs)}")
    if obstacle := _obstacle(workspace, chosen[0]):
        return obstacle
    machine = Machine(workspace, _STEPS)
    machine.script, machine.stays_in_script = chosen[0].source, stays_inside
    machine.at = chosen[0].source.whole()

    def follow(ending: Ending) -> None:
        machine.modules, machine.spoiled = {}, {}
        try:
            machine.load(chosen[0])
        finally:
            for call in [c for c in machine.path.invocations if is_ordinary(c.function)]:
                thrown = call.result if isinstance(call.result, Thrown) else None
                slots = {} if thrown else dict(slots_of(machine, call.result))
                ending.results[call] = Ending(Path(), slots, thrown=thrown)
            # Each path loads everything anew, so what it built can be read afterwards.
            machine.keep_changes()

    every = Script(chosen[0], Paths(machine, follow).every(_MOST_PATHS))
    # Refusing a setting that was only supposed to be bad is no crash.
    kept = [ending for ending in every.endings if not (ending.doubt and every.crash(ending))]
    return Script(chosen[0], kept or every.endings)


def outline(workspace: Workspace, globs: Sequence[PathGlob]) -> Script | Outcome:
    """The script, followed into other files if that can be done, and by itself otherwise."""
    whole = script(workspace, tuple(globs), False)
    is_lost = isinstance(whole, Script) and any(ending.doubt for ending in whole.endings)
    return script(workspace, tuple(globs), True) if is_lost else whole


def _obstacle(workspace: Workspace, start: code.Module) -> Outcome | None:
    names = symbols(workspace)
    folder = tuple(start.source.name.split("/")[:-1])
    loaded = [start]
    for module in loaded:
        if (error := module.syntax_error) and not (module.source.incomplete or module.elisions):
            reason = (
                f"{module.source.label} has a syntax error at {error}, so the script cannot start"
            )
            return failed(reason, [error.cite("Python rejects this line")])
        if module.source.incomplete or (
            module.source.fenced and module is start and module.elisions
        ):
            return undecided(f"{module.source.label} is not shown in full")
        for statement in module.body:
            if isinstance(statement, code.Import):
                loaded += [m for m in names.modules_loaded_by(statement) if m not in loaded]
    for statement in (node for node in start.body if isinstance(node, code.Import)):
        parts = tuple(statement.module.split("."))
        found = names.imported_module(statement)
        is_beside = found is not None and found.path == folder + parts
        is_arranged = found is not None and "sys.path" in start.source.text
        is_standard = parts[0] in sys.stdlib_module_names
        if statement.level or not (is_beside or is_arranged or is_standard):
            reason = f"whether `{statement.span.excerpt()}` works depends on what is installed"
            return undecided(reason, [statement.span.cite("not beside the script")])
    return None

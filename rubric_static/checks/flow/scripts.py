"""What a script does when it is started with no arguments."""

from msgspec import Struct

from rubric_static.analysis.driver import Thrown
from rubric_static.analysis.forks import Path
from rubric_static.analysis.paths.endings import Ending, slots_of
from rubric_static.analysis.paths.entry_points import is_ordinary
from rubric_static.analysis.paths.exploration import Paths
from rubric_static.analysis.paths.machine import Machine, budget
from rubric_static.analysis.paths.state import Event
from rubric_static.analysis.values import Choice, Value, lost
from rubric_static.checks.general.kinds.file import FileExists
from rubric_static.checks.options import PathGlob, listing
from rubric_static.checks.outcome import Outcome, failed, undecided
from rubric_static.checks.selection import select
from rubric_static.facts import code
from rubric_static.graphs.symbols import symbols
from rubric_static.languages import LANGUAGES, language_of, languages_with
from rubric_static.workspace import Workspace, per_workspace


class Script(Struct):
    module: code.Module
    endings: list[Ending]
    """One for each way that it can end, where opaque values decide that."""
    machine: Machine

    def result(self, call: Event) -> Ending:
        """What a call gave, as far as all the branches that make it agree."""
        results = [one.result for one in (call, *call.variants)]
        values = [result for result in results if isinstance(result, Value)]
        if len(values) < len(results):
            thrown = call.result if isinstance(call.result, Thrown) and not values else None
            return Ending(
                Path(),
                thrown=thrown,
                lost=None if thrown else f"the call at {call.site} may not return",
            )
        self.machine.steps = budget(self.machine.workspace)
        return Ending(Path(), slots_of(self.machine, Choice(call.site, tuple(values))))

    @property
    def name(self) -> str:
        return self.module.source.label

    @property
    def lost(self) -> str | None:
        return next((ending.lost for ending in self.endings if ending.lost), None)

    def crash(self, ending: Ending) -> str | None:
        thrown = ending.thrown
        if thrown is None or (thrown.name == "SystemExit" and thrown.is_certain):
            return None
        return f"{self.name} stops with {thrown.name} at {thrown.span}"

    def doubt(self, ending: Ending) -> str | None:
        """Why the calls on a path may not be all that the script makes."""
        unsure = (
            event.doubt for event in calls_in(ending) if event.site.source is self.module.source
        )
        cause = next(filter(None, unsure), None)
        return ending.doubt or self.crash(ending) or (lost(cause).reason if cause else None)


def calls_in(ending: Ending) -> list[Event]:
    return [event for event in ending.events if event.function and is_ordinary(event.function)]


def script_languages() -> tuple[str, ...]:
    return tuple(name for name in languages_with("paths") if LANGUAGES[name].scripts)


@per_workspace
def script(workspace: Workspace, globs: tuple[PathGlob, ...]) -> Script | Outcome:
    """The script with its paths, or the outcome for one that is absent or cannot start."""
    certain = select(workspace, globs, languages_with("paths")).certain
    chosen = [module for module in workspace.modules() if module.source in certain]
    if len(chosen) != 1:
        exists = FileExists(files=globs).run(workspace)
        if exists.verdict == "fail":
            return exists
        return undecided(f"no single file that was read matches {listing(globs)}")
    [module] = chosen
    if module.source.language not in script_languages():
        return undecided(f"a script in {language_of(module).title} is not followed from its start")
    if obstacle := _obstacle(workspace, module):
        return obstacle
    machine = Machine(workspace, budget(workspace))
    machine.script, machine.is_lenient, machine.at = module.source, True, module.source.whole()

    def follow(ending: Ending) -> None:
        machine.modules = {}
        try:
            machine.load(module)
        finally:
            ending.events = machine.events

    return Script(module, Paths(machine, follow).every(), machine)


def _obstacle(workspace: Workspace, start: code.Module) -> Outcome | None:
    names = symbols(workspace)
    folder = tuple(start.source.name.split("/")[:-1])
    loaded = [start]
    for module in loaded:
        if (error := module.syntax_error) and not (module.source.incomplete or module.elisions):
            reason = (
                f"{module.source.label} has a syntax error at {error}, so the script cannot start"
            )
            return failed(reason, [error.cite("this line is rejected")])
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
        is_standard = parts[0] in language_of(start).semantics.standard_modules
        if statement.level or not (is_beside or is_arranged or is_standard):
            reason = f"whether `{statement.span.excerpt()}` works depends on what is installed"
            return undecided(reason, [statement.span.cite("not beside the script")])
    return None

from typing import Annotated

from rubric_static.analysis.paths.endings import Ending
from rubric_static.analysis.paths.state import Event
from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.finding import Finding
from rubric_static.checks.flow.scripts import Script, calls_in, script, script_languages
from rubric_static.checks.options import Alias, PathGlob, doc, listing
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.checks.registry import kind
from rubric_static.workspace import Workspace

_MAIN = "def main():\n  print('done')\n"


@kind("entry_point")
class EntryPoint(Check, frozen=True):
    """A script is valid and, when started, really calls a function or prints."""

    files: Annotated[
        tuple[PathGlob, ...], doc("Patterns for the script; any one will do."), Alias("file")
    ]

    shorthand = "files"
    only_languages = script_languages()
    capability = "paths"
    examples = (
        passes("run.py", {"run.py": _MAIN + "if __name__ == '__main__':\n  main()"}),
        fails("run.py", {"run.py": _MAIN + "if __name__ == 'main':\n  main()"}),
        fails("run.py", {"run.py": "print 'done'"}),
        abstains("run.py", {"run.py": "import click\n@click.command()\n" + _MAIN + "main()"}),
    )

    def run(self, workspace: Workspace) -> Outcome:
        run = script(workspace, self.files)
        if not isinstance(run, Script):
            return run
        if run.lost:
            return undecided(Finding(f"whether {run.name} runs", obstacle=run.lost))
        for ending in run.endings:
            if (crash := run.crash(ending)) and ending.thrown:
                evidence = [ending.thrown.span.cite(f"{ending.thrown.name} is raised here")]
                is_certain = ending.thrown.name == "ImportError" and not ending.doubt
                return failed(crash, evidence) if is_certain else undecided(crash, evidence)
        own = [
            [e for e in _work(ending) if e.site.source is run.module.source]
            for ending in run.endings
        ]
        starts = [next((event.site for event in work if not event.doubt), None) for work in own]
        if all(starts) and (first := starts[0]):
            return passed(
                Finding(run.name, f"runs `{first.excerpt(40)}` when started", place=first)
            )
        whole = run.module.source.whole()
        unmodelled = [
            span for e in run.endings for span in e.unmodelled if span.source is whole.source
        ]
        if cause := next(
            (event.site for work in own for event in work), next(iter(unmodelled), None)
        ):
            obstacle = f"`{cause.excerpt(40)}` at {cause} depends on code that was not followed"
            return undecided(
                Finding(f"whether {run.name} does anything", place=cause, obstacle=obstacle)
            )
        return failed(
            Finding(run.name, "only declares things, and calls none of them", place=whole)
        )

    def describe(self) -> str:
        return f"{listing(self.files)} does something when it is started"


def _work(ending: Ending) -> list[Event]:
    return [*calls_in(ending), *(event for event in ending.events if not event.function)]

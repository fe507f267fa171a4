from typing import Annotated

from rubric_static.analysis.symbolic.exploration import Ending
from rubric_static.analysis.symbolic.state import is_ordinary
from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.flow.scripts import Script, outline
from rubric_static.checks.options import PathGlob, doc, listing
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.checks.registry import kind
from rubric_static.facts.source import Span
from rubric_static.workspace import Workspace

_MAIN = "def main():\n  print('done')\n"


@kind("entry_point")
class EntryPoint(Check, frozen=True):
    """A Python script is valid and, when started, really calls a function or prints."""

    file: Annotated[tuple[PathGlob, ...], doc("Patterns for the script; any one will do.")]

    shorthand = "file"
    examples = (
        passes("run.py", {"run.py": _MAIN + "if __name__ == '__main__':\n  main()"}),
        fails("run.py", {"run.py": _MAIN + "if __name__ == 'main':\n  main()"}),
        fails("run.py", {"run.py": "print 'done'"}),
        abstains("run.py", {"run.py": "import click\n@click.command()\n" + _MAIN + "main()"}),
    )

    def run(self, workspace: Workspace) -> Outcome:
        script = outline(workspace, self.file)
        if not isinstance(script, Script):
            return script
        if script.lost:
            return undecided(f"{script.name} was not followed to its end: {script.lost}")
        for ending in script.endings:
            if (crash := script.crash(ending)) and ending.thrown:
                evidence = [ending.thrown.span.cite(f"{ending.thrown.name} is raised here")]
                is_certain = ending.thrown.name == "ImportError" and not ending.doubt
                return failed(crash, evidence) if is_certain else undecided(crash, evidence)
        starts = [_first_work(script, ending) for ending in script.endings]
        if all(starts) and (first := starts[0]):
            return passed(f"{script.name} reaches `{first.excerpt(40)}`", [first.cite("this runs")])
        whole = script.module.source.whole()
        unfollowed = (
            span for e in script.endings for _, span in e.path.risks if span.source is whole.source
        )
        risk = next(
            (span for span in unfollowed if not span.text.startswith(("sys.", "os.", "Path("))),
            None,
        )
        if any(starts) or risk:
            return undecided(
                f"whether {script.name} does anything depends on code that was not followed"
            )
        return failed(
            f"{script.name} only declares things, and calls none of them",
            [whole.cite("nothing here runs")],
        )

    def describe(self) -> str:
        return f"{listing(self.file)} does something when it is started"


def _first_work(script: Script, ending: Ending) -> Span | None:
    calls = (c.site for c in ending.path.invocations if is_ordinary(c.function))
    places = (*calls, *(span for span, _ in ending.path.outputs))
    return next((span for span in places if span.source is script.module.source), None)

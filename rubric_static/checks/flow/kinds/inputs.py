from collections.abc import Hashable, Sequence
from itertools import islice
from typing import Annotated

from rubric_static.analysis.paths.endings import Ending
from rubric_static.analysis.paths.state import Event
from rubric_static.analysis.values import (
    Choice,
    Instance,
    Items,
    Native,
    Table,
    Unknown,
    Value,
    contents,
)
from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.finding import Finding
from rubric_static.checks.flow.classifiers import classifiers
from rubric_static.checks.flow.function_filter import FunctionFilter
from rubric_static.checks.flow.scripts import Script, calls_in, script, script_languages
from rubric_static.checks.options import Alias, Count, PathGlob, doc, listing
from rubric_static.checks.outcome import Outcome, passed, undecided
from rubric_static.checks.quantifier import counted, quantify
from rubric_static.checks.registry import kind
from rubric_static.facts.source import Span
from rubric_static.workspace import Workspace

_CHECK = "{files: demo.py, count: 3}"
_LIBRARY = {"slugs.py": "def slug(title):\n  return title.lower()"}
_DEMO = "import sys\nfrom slugs import slug\nfor title in {}:\n  print(slug(title))"
_DEEPEST = 4
_WIDEST = 40


@kind("inputs")
class Inputs(Check, frozen=True):
    """A script tries a function on several inputs. Loops and helpers are followed."""

    files: Annotated[
        tuple[PathGlob, ...], doc("Patterns for the script; any one will do."), Alias("file")
    ]
    count: Annotated[Count, doc("How many inputs.")]
    of: Annotated[
        FunctionFilter | None,
        doc("The function. Without it, or if it is not found, one in another file."),
    ] = None

    only_languages = script_languages()
    capability = "paths"
    examples = (
        passes(_CHECK, _LIBRARY | {"demo.py": _DEMO.format("['A', 'B c', '']")}),
        fails(_CHECK, _LIBRARY | {"demo.py": _DEMO.format("['A', 'B c', 'A']")}),
        abstains(_CHECK, _LIBRARY | {"demo.py": _DEMO.format("sys.stdin")}),
    )

    def run(self, workspace: Workspace) -> Outcome:
        run = script(workspace, self.files)
        if not isinstance(run, Script):
            return run
        if run.lost:
            return undecided(Finding(f"what {run.name} passes", obstacle=run.lost))
        found = [self._inputs(workspace, run, ending) for ending in run.endings]
        fewest = min(found, key=len)
        gaps = [run.doubt(ending) for ending in run.endings]
        unknown = (span for inputs in found for key, span in inputs.items() if _has_unknown(key))
        gaps += [f"an input at {span} is not known" for span in unknown]
        gaps += [] if fewest else [f"{run.name} was not seen to call {self.of or 'a function'}"]
        outcome = quantify(
            "a distinct input",
            [
                passed(Finding(f"`{span.excerpt(40)}`", "passes an input", place=span))
                for span in fewest.values()
            ],
            gaps=gaps,
            searched=[run.module.source.whole().cite("searched here")],
            count=self.count,
        )
        return counted(outcome, run.name, "tries", "distinct input")

    def _inputs(self, workspace: Workspace, run: Script, ending: Ending) -> dict[Hashable, Span]:
        found = classifiers(workspace, self.of) if self.of else None
        every, source = [call for call in calls_in(ending) if not call.doubt], run.module.source
        wanted = {one.function for one in found.classifiers} if found else set()
        calls = [call for call in every if call.function in wanted] or [
            call
            for call in every
            if call.site.source is source
            and call.function
            and call.function.span.source is not source
            if getattr(call.result, "value", True) is not None
        ]
        by_function: dict[object, dict[Hashable, Span]] = {}
        for call in calls:
            for given in _batch(call):
                by_function.setdefault(call.function, {}).setdefault(_shape(given), call.site)
        return max(by_function.values(), key=len, default={})

    def describe(self) -> str:
        function = self.of or "a function"
        return f"{listing(self.files)} passes {self.count} distinct inputs to {function}"


def _batch(call: Event) -> Sequence[Value]:
    """The items of a list that a call turns into a list; otherwise the one input."""
    first = call.values[0] if call.values else None
    if (
        isinstance(first, Items)
        and first.kind == "list"
        and isinstance(call.result, Items | Unknown)
    ):
        return first.items
    return [Items(call.site, call.values)]


def _shape(value: Value, depth: int = 0) -> Hashable:
    """Equal for inputs that are not known to differ."""
    if isinstance(value, Unknown | Choice) or depth > _DEEPEST:
        return Unknown
    if not isinstance(value, Instance | Items | Native | Table) or getattr(value, "entry", None):
        return value
    kind = value.cls if isinstance(value, Instance) else value.kind
    if isinstance(value, Native):
        kind = value.data[0] if value.kind == "exception" else kind
    return (kind, *(_shape(part, depth + 1) for part in islice(contents(value), _WIDEST)))


def _has_unknown(shape: Hashable) -> bool:
    return shape is Unknown or (isinstance(shape, tuple) and any(map(_has_unknown, shape)))

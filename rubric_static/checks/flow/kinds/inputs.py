from collections.abc import Hashable
from typing import Annotated

from rubric_static.analysis.symbolic.exploration import Ending
from rubric_static.analysis.symbolic.state import Invocation
from rubric_static.analysis.symbolic.values import Object, Table, Unknown, Value
from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.flow.classifiers import classifiers
from rubric_static.checks.flow.function_roles import Role
from rubric_static.checks.flow.scripts import Script, outline
from rubric_static.checks.options import Count, PathGlob, doc, listing
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.checks.registry import kind
from rubric_static.facts.source import Span
from rubric_static.workspace import Workspace

_CHECK = "{file: demo.py, count: 3}"
_LIBRARY = {"slugs.py": "def slug(title):\n  return title.lower()"}
_DEMO = "import sys\nfrom slugs import slug\nfor title in {}:\n  print(slug(title))"
_DEEPEST = 3
_WIDEST = 20


@kind("inputs")
class Inputs(Check, frozen=True):
    """A Python script tries a function on several inputs. Loops and helpers are followed."""

    file: Annotated[tuple[PathGlob, ...], doc("Patterns for the script; any one will do.")]
    count: Annotated[Count, doc("How many inputs.")]
    of: Annotated[
        Role | None, doc("The function. Without it, or if it is not found, one in another file.")
    ] = None

    examples = (
        passes(_CHECK, _LIBRARY | {"demo.py": _DEMO.format("['A', 'B c', '']")}),
        fails(_CHECK, _LIBRARY | {"demo.py": _DEMO.format("['A', 'B c', 'A']")}),
        abstains(_CHECK, _LIBRARY | {"demo.py": _DEMO.format("sys.stdin")}),
    )

    def run(self, workspace: Workspace) -> Outcome:
        script = outline(workspace, self.file)
        if not isinstance(script, Script):
            return script
        if script.lost:
            return undecided(f"{script.name} was not followed to its end: {script.lost}")
        found = [self._inputs(workspace, script, ending) for ending in script.endings]
        fewest = min(found, key=len)
        doubts = [ending.doubt or script.crash(ending) for ending in script.endings]
        if any(_has_unknown(key) for inputs in found for key in inputs):
            doubts.append("some of them are not known")
        if not fewest:
            doubts.append("no call to the function was recognised")
        doubt = next(filter(None, doubts), None)
        allowed = self.count.allows(len(fewest), float("inf") if doubt else len(fewest))
        reason = f"{script.name} passes {len(fewest)} distinct input{'s' * (len(fewest) != 1)}"
        evidence = [span.cite("an input is passed here") for span in fewest.values()]
        if allowed is None:
            return undecided(f"{reason}, but {doubt}", evidence)
        return (
            passed(reason, evidence) if allowed else failed(f"{reason}, not {self.count}", evidence)
        )

    def _inputs(self, workspace: Workspace, script: Script, ending: Ending) -> dict[Hashable, Span]:
        found = classifiers(workspace, self.of) if self.of else None
        every = ending.path.invocations
        wanted = {one.function for one in found.classifiers} if found else set()
        calls = [call for call in every if call.function in wanted]
        if not calls:
            source = script.module.source
            calls = [call for call in every if call.leaves(source) and call.result is not None]
        by_function: dict[object, dict[Hashable, Span]] = {}
        for call in calls:
            for given in _batch(call):
                by_function.setdefault(call.function, {}).setdefault(_shape(given), call.site)
        return max(by_function.values(), key=len, default={})

    def describe(self) -> str:
        return (
            f"{listing(self.file)} passes {self.count} distinct inputs to {self.of or 'a function'}"
        )


def _batch(call: Invocation) -> list[Value]:
    """The items of a list that a call turns into a list; otherwise the one input."""
    given = call.values
    is_batch = given and isinstance(given[0], list) and isinstance(call.result, list | Unknown)
    return given[0] if is_batch else [given]


def _shape(value: Value, depth: int = 0) -> Hashable:
    """Equal for inputs that are not known to differ."""
    if isinstance(value, Unknown) or depth > _DEEPEST:
        return Unknown
    if isinstance(value, Object):
        return (value.cls, value.entry or _shape(list(value.fields.values()), depth))
    if isinstance(value, Table):
        return tuple(
            (key, _shape(item, depth + 1))
            for key, (_, item) in list(value.entries.items())[:_WIDEST]
        )
    if isinstance(value, list | tuple):
        return tuple(_shape(item, depth + 1) for item in value[:_WIDEST])
    hashable: Hashable = value
    return hashable


def _has_unknown(shape: Hashable) -> bool:
    return shape is Unknown or (isinstance(shape, tuple) and any(map(_has_unknown, shape)))

from collections.abc import Iterator
from itertools import islice
from typing import Annotated

from msgspec import field

from rubric_static.analysis.symbolic.exploration import Ending
from rubric_static.analysis.symbolic.state import Invocation
from rubric_static.analysis.symbolic.values import Input, Object, Table, Unknown, Value
from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.flow.scripts import Script, outline
from rubric_static.checks.options import NameGlob, PathGlob, doc, listing, matches_name
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.checks.registry import kind
from rubric_static.facts import code
from rubric_static.facts.source import Span
from rubric_static.workspace import Workspace

_CHECK = "{file: probe.py, function: accept, values: {age: [17, 18]}}"
_LIBRARY = {"rules.py": "ADULT = 18\ndef accept(person):\n  return person['age'] >= ADULT"}
_PROBE = "from rules import ADULT, accept\nfor age in {}:\n  print(accept({{'age': age}}))"
_MOST_PARTS = 2000


@kind("probes")
class Probes(Check, frozen=True):
    """A Python script passes given values to a function, through loops, helpers and arithmetic.

    This shows what the script would try, and not that it was run.
    """

    file: Annotated[tuple[PathGlob, ...], doc("Patterns for the script; any one will do.")]
    function: Annotated[tuple[NameGlob, ...], doc("A function that the submission defines.")]
    values: Annotated[
        dict[str, tuple[str | int | float | bool | None, ...]],
        doc("For a parameter, or a key or field within one, the values that it must be given."),
    ] = field(default_factory=dict)
    lengths: Annotated[
        dict[str, tuple[int, ...]], doc("The same for the length of a text or a list.")
    ] = field(default_factory=dict)

    examples = (
        passes(_CHECK, _LIBRARY | {"probe.py": _PROBE.format("(ADULT - 1, ADULT)")}),
        fails(_CHECK, _LIBRARY | {"probe.py": _PROBE.format("range(18, 21)")}),
        abstains(_CHECK, _LIBRARY | {"probe.py": _PROBE.format("eval(input())")}),
    )

    def __post_init__(self) -> None:
        if not self.values and not self.lengths:
            raise ValueError("there is nothing to look for; give 'values' or 'lengths'")

    def run(self, workspace: Workspace) -> Outcome:
        script = outline(workspace, self.file)
        if not isinstance(script, Script):
            return script
        if script.lost or not script.endings:
            return undecided(f"{script.name} was not followed to its end: {script.lost}")
        tried = [self._tried(ending) for ending in script.endings]
        passes_to = f"{script.name} passes {listing(self.function)}"
        if all(wanted in found for found in tried for wanted in self._wanted):
            cited = [tried[0][wanted].cite(f"{wanted} is passed here") for wanted in self._wanted]
            return passed(f"{passes_to} {listing(self._wanted, 'and')}", cited)
        missing = [w for w in self._wanted if not any(w in found for found in tried)]
        doubts = (self._doubt(script, ending) for ending in script.endings)
        if doubt := next(filter(None, doubts), None if missing else "that depends on a test"):
            return undecided(f"it is not known what {passes_to}: {doubt}")
        subject = [call.site.cite("it is called here") for call in self._calls(script.endings[0])]
        return failed(f"{passes_to} no {listing(missing)}", subject=subject[:3])

    @property
    def _wanted(self) -> list[str]:
        values = [_value(key, value) for key in self.values for value in self.values[key]]
        return values + [_length(key, size) for key in self.lengths for size in self.lengths[key]]

    def _calls(self, ending: Ending) -> list[Invocation]:
        return [
            call
            for call in ending.path.invocations
            if isinstance(call.function, code.Function)
            if matches_name(self.function, call.function.name)
        ]

    def _tried(self, ending: Ending) -> dict[str, Span]:
        found: dict[str, Span] = {}
        for call in self._calls(ending):
            for key, value in islice(_parts(call), _MOST_PARTS):
                if value is None or isinstance(value, str | int | float):
                    found.setdefault(_value(key, value), call.site)
                if isinstance(value, str | list | tuple):
                    found.setdefault(_length(key, len(value)), call.site)
        return found

    def _doubt(self, script: Script, ending: Ending) -> str | None:
        calls = self._calls(ending)
        if not calls:
            return "no call was reached by starting the script"
        for call in calls:
            for number, (_, value) in enumerate(_parts(call)):
                is_open = isinstance(value, Table) and not value.is_definite
                if is_open or isinstance(value, Unknown | Input) or number >= _MOST_PARTS:
                    return f"a value at {call.site} is not known"
        return ending.doubt or script.crash(ending)

    def describe(self) -> str:
        return (
            f"{listing(self.file)} passes {listing(self.function)} {listing(self._wanted, 'and')}"
        )


def _value(key: str, value: code.Scalar) -> str:
    # As text, True is not 1 and 1.0 is not 1: a probe of types tells them apart.
    return f"{key}={value!r}"


def _length(key: str, size: int) -> str:
    return f"{key} of length {size}"


def _parts(call: Invocation) -> Iterator[tuple[str, Value]]:
    """Each argument, and each value within one, under the nearest name."""
    pending = list(call.arguments)
    while pending:
        key, value = pending.pop()
        yield key, value
        if isinstance(value, Table):
            pending += [(str(inner), item) for inner, item in value.entries.values()]
        elif isinstance(value, Object):
            pending += value.fields.items()
        elif isinstance(value, list | tuple):
            pending += [(key, item) for item in value]

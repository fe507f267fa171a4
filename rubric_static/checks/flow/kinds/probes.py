from collections.abc import Iterator
from itertools import islice
from typing import Annotated

from msgspec import field

from rubric_static.analysis.paths.endings import Ending
from rubric_static.analysis.paths.state import Event
from rubric_static.analysis.values import (
    Choice,
    Instance,
    Items,
    Known,
    Native,
    Table,
    Unknown,
    Value,
    is_spread,
)
from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.finding import Finding
from rubric_static.checks.flow.scripts import Script, calls_in, script, script_languages
from rubric_static.checks.options import Alias, NameGlob, PathGlob, doc, listing, matches_name
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.checks.registry import kind
from rubric_static.facts import code
from rubric_static.facts.source import Span
from rubric_static.workspace import Workspace

_CHECK = "{files: probe.py, function: accept, values: {age: [17, 18]}}"
_LIBRARY = {"rules.py": "ADULT = 18\ndef accept(person):\n  return person['age'] >= ADULT"}
_PROBE = "from rules import ADULT, accept\nfor age in {}:\n  print(accept({{'age': age}}))"
_MOST_PARTS = 2000


@kind("probes")
class Probes(Check, frozen=True):
    """A script passes given values to a function, through loops, helpers and arithmetic.

    This shows what the script would try, and not that it was run.
    """

    files: Annotated[
        tuple[PathGlob, ...], doc("Patterns for the script; any one will do."), Alias("file")
    ]
    function: Annotated[tuple[NameGlob, ...], doc("A function that the submission defines.")]
    values: Annotated[
        dict[str, tuple[str | int | float | bool | None, ...]],
        doc("For a parameter, or a key or field within one, the values that it must be given."),
    ] = field(default_factory=dict)
    lengths: Annotated[
        dict[str, tuple[int, ...]], doc("The same for the length of a text or a list.")
    ] = field(default_factory=dict)

    only_languages = script_languages()
    capability = "paths"
    examples = (
        passes(_CHECK, _LIBRARY | {"probe.py": _PROBE.format("(ADULT - 1, ADULT)")}),
        fails(_CHECK, _LIBRARY | {"probe.py": _PROBE.format("range(18, 21)")}),
        abstains(_CHECK, _LIBRARY | {"probe.py": _PROBE.format("eval(input())")}),
    )

    def __post_init__(self) -> None:
        if not self.values and not self.lengths:
            raise ValueError("there is nothing to look for; give 'values' or 'lengths'")

    def run(self, workspace: Workspace) -> Outcome:
        run = script(workspace, self.files)
        if not isinstance(run, Script):
            return run
        function = listing(self.function)
        what = f"what {run.name} passes to {function}"
        if run.lost:
            return undecided(Finding(what, obstacle=run.lost))
        tried = [self._tried(ending) for ending in run.endings]
        if all(wanted in found for found in tried for wanted in self._wanted):
            cited = [tried[0][wanted].cite(f"{wanted} is passed here") for wanted in self._wanted]
            return passed(
                Finding(run.name, f"passes {function} {listing(self._wanted, 'and')}"), cited
            )
        missing = [w for w in self._wanted if not any(w in found for found in tried)]
        doubts = (self._doubt(run, ending) for ending in run.endings)
        if doubt := next(filter(None, doubts), None):
            return undecided(Finding(what, obstacle=doubt))
        subject = [call.site.cite("it is called here") for call in self._calls(run.endings[0])]
        return failed(
            Finding(run.name, f"passes {function} no {listing(missing)}"), subject=subject[:3]
        )

    @property
    def _wanted(self) -> list[str]:
        values = [_value(key, value) for key in self.values for value in self.values[key]]
        return values + [_length(key, size) for key in self.lengths for size in self.lengths[key]]

    def _calls(self, ending: Ending) -> list[Event]:
        calls = calls_in(ending)
        return [
            one for one in calls if one.function and matches_name(self.function, one.function.name)
        ]

    def _tried(self, ending: Ending) -> dict[str, Span]:
        found: dict[str, Span] = {}
        for call in self._calls(ending):
            variants = [set(islice(_tried(one), _MOST_PARTS)) for one in (call, *call.variants)]
            for probe in () if call.doubt else sorted(set.intersection(*variants)):
                found.setdefault(probe, call.site)
        return found

    def _doubt(self, run: Script, ending: Ending) -> str | None:
        calls = self._calls(ending)
        if not calls:
            return f"starting {run.name} reaches no call of it"
        for call in calls:
            for number, (_, value) in enumerate(_parts(call)):
                is_open = call.doubt or call.variants or (isinstance(value, Table) and value.loose)
                if is_open or isinstance(value, Unknown | Choice) or number >= _MOST_PARTS:
                    return f"a value at {call.site} is not known"
        return run.doubt(ending)

    def describe(self) -> str:
        return (
            f"{listing(self.files)} passes {listing(self.function)} {listing(self._wanted, 'and')}"
        )


def _value(key: str, value: code.Scalar) -> str:
    # As text, True is not 1 and 1.0 is not 1: a probe of types tells them apart.
    return f"{key}={value!r}"


def _length(key: str, size: int) -> str:
    return f"{key} of length {size}"


def _tried(call: Event) -> Iterator[str]:
    for key, value in _parts(call):
        if isinstance(value, Known):
            yield _value(key, value.value)
        if isinstance(value, Known) and isinstance(value.value, str):
            yield _length(key, len(value.value))
        elif isinstance(value, Items) and not any(map(is_spread, value.items)):
            yield _length(key, len(value.items))


def _parts(call: Event) -> Iterator[tuple[str, Value]]:
    """Each argument, and each value within one, under the nearest name."""
    pending = list(zip(call.names, call.values, strict=True))
    for key, value in islice(pending, _MOST_PARTS + 1):
        yield key, value
        if isinstance(value, Table):
            pending += [(str(getattr(inner, "value", "")), item) for inner, item in value.entries]
        elif isinstance(value, Instance | Native):
            pending += [(str(name), item) for name, item in value.fields.items()]
        elif isinstance(value, Items):
            pending += [(key, item) for item in value.items]

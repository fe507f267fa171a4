from collections import Counter
from collections.abc import Iterator
from itertools import compress
from typing import Annotated

from rubric_static.analysis.paths.endings import Ending, Leaf
from rubric_static.analysis.paths.state import Event
from rubric_static.analysis.values import Instance, Known, Unknown, Value, contents
from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.finding import Finding
from rubric_static.checks.flow.classifier import Classifier
from rubric_static.checks.flow.classifiers import Found, classifiers
from rubric_static.checks.flow.fallbacks import Reading, fallback_readings
from rubric_static.checks.flow.function_filter import FunctionFilter
from rubric_static.checks.flow.scripts import Script, calls_in, script, script_languages
from rubric_static.checks.options import Alias, PathGlob, doc, listing
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.checks.registry import kind
from rubric_static.facts.source import Evidence
from rubric_static.workspace import Workspace

_CHECK = "{files: demo.py, of: access, one_of: deny}"
_LIBRARY = {"acl.py": "def access(user):\n  return 'allow' if user in ('ann', 'bo') else 'deny'"}
_DEMO = "import os\nfrom acl import access\nfor user in {}:\n  print(access(user))"
_MOST_PRINTED = 5000


@kind("shows_fallback")
class ShowsFallback(Check, frozen=True):
    """A script passes an input that matches nothing, and prints an allowed value for it."""

    files: Annotated[
        tuple[PathGlob, ...], doc("Patterns for the script; any one will do."), Alias("file")
    ]
    of: Annotated[FunctionFilter, doc("The function.")]
    one_of: Annotated[
        tuple[str, ...], doc("The values, or the classes of `returns`, allowed."), Alias("in")
    ]

    only_languages = script_languages()
    capability = "paths"
    examples = (
        passes(_CHECK, _LIBRARY | {"demo.py": _DEMO.format("['ann', 'stranger']")}),
        fails(_CHECK, _LIBRARY | {"demo.py": _DEMO.format("['ann', 'bo']")}),
        abstains(_CHECK, _LIBRARY | {"demo.py": _DEMO.format("[os.getenv('USER')]")}),
    )

    def run(self, workspace: Workspace) -> Outcome:
        run = script(workspace, self.files)
        if not isinstance(run, Script):
            # What a script that cannot start was meant to show is for the judge to weigh.
            return undecided(run.finding, run.evidence) if run.evidence else run
        found = classifiers(workspace, self.of)
        # What is shown before the only path is lost stays shown.
        is_straight = len(run.endings) == 1 and not run.endings[0].path.forks
        if doubt := found.doubt or (None if is_straight else run.lost):
            return undecided(Finding(f"what {run.name} shows", obstacle=doubt))
        known = _called(run, found)
        outcomes = [self._on_path(run, ending, known) for ending in run.endings]
        if run.lost and outcomes[0].verdict != "pass":
            return undecided(Finding(f"what {run.name} shows", obstacle=run.lost))
        if len({outcome.verdict for outcome in outcomes}) > 1:
            return undecided(Finding(f"what {run.name} shows", obstacle=run.endings[0].doubt or ""))
        return outcomes[0]

    def _on_path(self, run: Script, ending: Ending, known: list[Classifier]) -> Outcome:
        examples = [
            (call, Reading(one, result := run.result(call), one.leaves(result)[0]))
            for one in known
            if one.slots and (one.is_direct or not known[0].is_direct)
            for call in calls_in(ending)
            if call.function is one.function
        ]
        if not examples:
            return undecided(f"{run.name} does not call {self.of}")
        fallbacks = {one: fallback_readings(one) for one in known}
        doubts = (r.doubt for _, one in examples for r in fallbacks[one.classifier])
        if doubt := next(filter(None, doubts), None):
            return undecided(doubt)
        fell = [_fell_back(ending, call, one, fallbacks[one.classifier]) for call, one in examples]
        unmatched = list(compress(examples, fell))
        for call, reading in unmatched:
            if (
                reading.is_among(self.one_of)
                and reading.leaf
                and not (call.doubt or run.crash(ending))
            ):
                finding = Finding(_quoted(call), f"matches no rule and {reading}")
                shown = passed(finding, [_place(call), *reading.evidence()[:1]])
                if not _is_printed(reading.leaf, ending.events[ending.events.index(call) :]):
                    return shown.but(f"{run.name} was not seen to print {reading.leaf.shown}")
                if self.of.catch_all and not (self._is_announced(run) or _has_rules_too(reading)):
                    return shown.but(
                        f"no rule gives {reading.leaf.shown}, and no input is called unclear"
                    )
                return shown
        if doubt := next((reading.doubt for _, reading in examples if reading.doubt), None):
            return undecided(doubt)
        evidence = [_place(call) for call, _ in unmatched or examples]
        if (crash := run.crash(ending)) and not any(r.ending.thrown for _, r in unmatched):
            return undecided(crash, evidence)
        if not crash and (doubt := run.doubt(ending)):
            return undecided(Finding(f"what {run.name} shows", obstacle=doubt), evidence)
        if None in fell:
            return undecided(f"it is unclear which inputs in {run.name} match a rule", evidence)
        if doubt := self._may_be_meant(run, examples, unmatched):
            return undecided(doubt, evidence)
        if unmatched:
            return failed(
                f"{_quoted(unmatched[-1][0])} matches no rule and {unmatched[-1][1]}", evidence
            )
        return failed(f"each of the {len(examples)} inputs in {run.name} matches a rule", evidence)

    def _may_be_meant(
        self,
        run: Script,
        examples: list[tuple[Event, Reading]],
        unmatched: list[tuple[Event, Reading]],
    ) -> str | None:
        """Why an example may still be the unrecognised one, with an allowed value."""
        if any(reading.is_among(self.one_of) is not False for _, reading in unmatched):
            return f"an input in {run.name} matches nothing, but what is shown for it is unclear"
        marks = self.of.catch_all
        if not unmatched and self._is_announced(run):
            return f"every input in {run.name} matches a condition, but one is presented as unclear"
        for call, reading in examples:
            is_marked = any(
                mark in str(text.value).lower() for text in _texts(call.values) for mark in marks
            )
            if is_marked and reading.is_among(self.one_of) is not False:
                return f"{_quoted(call)} matches a condition, but may be meant as the unclear one"
        return None

    def _is_announced(self, run: Script) -> bool:
        text = run.module.source.text.lower()
        return any(mark in text for mark in self.of.catch_all)

    def describe(self) -> str:
        return (
            f"{listing(self.files)} prints {listing(self.one_of)} for an input that matches nothing"
        )


def _called(run: Script, found: Found) -> list[Classifier]:
    """The outermost classifiers, unless the script passes them by and calls an inner one."""
    calls = [call for ending in run.endings for call in calls_in(ending)]
    if {one.function for one in found.classifiers} & {call.function for call in calls}:
        return found.classifiers
    direct = {call.function for call in calls if call.site.source is run.module.source}
    inner = [one for one in found.helpers if one.function in direct and one.locate_class(2)]
    return [one for one in inner if not one.takes_a_class()]


def _fell_back(
    ending: Ending, call: Event, reading: Reading, fallbacks: list[Reading]
) -> bool | None:
    """Whether each test that fails on the way to the fallback failed here. None if unclear."""
    same = [other for other in fallbacks if other.leaf == reading.leaf]
    endings = [other.ending for other in same or fallbacks]
    # A flag that leaves the result as it is, where it is written, is no rule.
    classifier = reading.classifier
    endings += [one for one in classifier.unmatched if classifier.leaves(one)[0] == reading.leaf]
    marks = {mark for one in endings for mark in one.path.marks}
    held = (span for span, outcome in ending.path.marks[call.marks] if outcome)
    differing = {span for span in held if (span, False) in marks and (span, True) not in marks}
    if not (differing or same):
        # One test may serve every rule, down to one that takes anything.
        misses = [Counter(one.path.marks) for one in endings]
        own = Counter(ending.path.marks[call.marks])
        differing = {
            span
            for span, outcome in own
            if outcome and all(own[span, False] < one[span, False] for one in misses)
        }
    if not differing:
        return True if same else None
    # A test on something other than the input, such as a count of calls, may differ too.
    tested = {fork.span for other in fallbacks for fork in other.ending.path.forks}
    return False if any(span.contains(test) for span in differing for test in tested) else None


def _has_rules_too(reading: Reading) -> bool:
    """Whether the value is also given for a match, so that an unmatched input is a strange one."""
    classifier = reading.classifier
    return any(
        leaf and reading.leaf and leaf.shown == reading.leaf.shown
        for ending in classifier.sample
        if any(fork.kind in ("match", "flag") and fork.answer for fork in ending.path.forks)
        for leaf in classifier.leaves(ending)
    )


def _texts(values: list[Value]) -> Iterator[Known]:
    """The text that shows when the values are printed."""
    pending = list(reversed(values))
    for _ in range(_MOST_PRINTED):
        if not pending:
            return
        value = pending.pop()
        if isinstance(value, Known) and isinstance(value.value, str):
            yield value
        elif isinstance(value, Instance) and value.entry:
            yield Known(value.span, value.entry)
        elif isinstance(value, Unknown):
            pending += reversed(value.parts)
        elif not isinstance(value, Instance) or not value.traits.isdisjoint(("record", "error")):
            pending += reversed(list(contents(value)))


def _is_printed(leaf: Leaf, later: list[Event]) -> bool:
    def shows(output: Event) -> bool:
        texts = (str(text.value).lower() for text in _texts(output.values))
        return any(name.lower() in text for text in texts for name in leaf.names)

    outputs = (event for event in later if not event.function and not event.doubt)
    return any(all(map(shows, (output, *output.variants))) for output in outputs)


def _quoted(call: Event) -> str:
    longest = max((str(text.value) for text in _texts(call.values)), key=len, default=None)
    return f"the input at {call.site}" if longest is None else f"the input {longest[:50]!r}"


def _place(call: Event) -> Evidence:
    return next((text.span for text in _texts(call.values)), call.site).cite(_quoted(call))

"""Which of a classifier's paths are its fallback, and what each of them yields."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from rubric_static.analysis import inputs
from rubric_static.analysis.forks import Fork
from rubric_static.analysis.paths.endings import NOTHING, Ending, Leaf
from rubric_static.analysis.values import Input, Instance
from rubric_static.checks.flow.classifier import Classifier
from rubric_static.checks.flow.function_filter import words
from rubric_static.facts.source import Evidence

_MOST_STEPS_SHOWN = 6
_STATUS_WORDS = frozenset({"code", "errno", "exit", "exitcode", "rc", "returncode", "status"})
_SUCCESS_BOUNDS = (300, 400)
_TESTS_OF_FORM = ("blank", "null", "instance", "lacks", "parses")
_SEARCHES = ("has", "start", "end", "search", "match", "fullmatch")


class Reading(Struct, frozen=True):
    """What a classifier gave on one path."""

    classifier: Classifier
    ending: Ending
    leaf: Leaf | None
    """None where it raised, or gave something that has no class in it."""
    condition: str | None = None
    """Why it may not be the one, where an opaque value picks among several."""

    @property
    def is_empty(self) -> bool:
        if self.leaf:
            return self.leaf == NOTHING
        return not self.ending.lost and set(self.ending.slots.values()) <= {NOTHING}

    @property
    def doubt(self) -> str | None:
        if self.leaf or self.is_empty:
            return self.leaf.doubt if self.leaf else None
        unknown = (leaf.doubt for leaf in self.ending.slots.values() if leaf.doubt)
        return self.ending.lost or next(unknown, f"{self.classifier.name} returns something else")

    @property
    def is_for_malformed_input(self) -> bool:
        """No rule was tried, because the input is not of the form that the function takes."""
        forks = self.ending.path.forks
        is_early = bool(forks) and not any(fork.kind == "match" for fork in forks)
        return is_early and forks[-1].question.relation in _TESTS_OF_FORM

    def is_among(self, allowed: Sequence[str]) -> bool | None:
        names = {name.lower() for name in allowed}
        if self.is_empty:
            return "none" in names and not self.ending.thrown
        answers = {name in names for name in self.classifier.classes_of(self.leaf)}
        if self.classifier.wanted.returns is None and answers:
            return True in answers
        return answers.pop() if len(answers) == 1 else None

    def __str__(self) -> str:
        if self.leaf is None and self.ending.thrown:
            return f"raises {self.ending.thrown.name}"
        return f"yields {self.leaf.shown if self.leaf else 'nothing'}"

    def evidence(self) -> list[Evidence]:
        """Where the value is written, and then the way there."""
        function, thrown = self.classifier.function, self.ending.thrown
        place = (self.leaf and self.leaf.span) or (thrown and thrown.span) or function.span
        misses = dict.fromkeys(f.span for f in self.ending.path.forks if f.kind == "match")
        return [
            place.cite(f"an input that matches nothing {self}"),
            function.span.cite(f"the path starts in {self.classifier.name}"),
            *(
                span.cite(f"`{span.excerpt()}` does not match")
                for span in list(misses)[:_MOST_STEPS_SHOWN]
            ),
        ]


def fallback_readings(classifier: Classifier) -> list[Reading]:
    endings = [one for one in classifier.unmatched if one.lost or not _answers_a_flag(one)]
    rules = [fork for ending in endings for fork in ending.path.forks if fork.kind == "match"]
    searched = {
        inputs.subject(f.question.given)
        for f in rules
        if f.question.given and f.question.relation in _SEARCHES
    }
    endings = [
        one for one in endings if not (rules and _has_nothing_to_classify(one, searched))
    ] or endings
    readings = [
        Reading(classifier, ending, one, leaf.doubt if leaf and leaf.options else ending.doubt)
        for ending in endings
        for leaf in classifier.leaves(ending)
        for one in (leaf and leaf.options) or (leaf,)
    ]
    return [r for r in readings if not (r.is_empty and _is_a_safeguard(r.ending))] or readings


def _finds_lacking(fork: Fork) -> bool:
    relation = fork.question.relation
    return fork.answer == (relation in ("blank", "null", "lacks")) and relation != "doubt"


def _has_nothing_to_classify(ending: Ending, searched: set[Input]) -> bool:
    """Whether it returns early for an input that is empty, or that reports a success."""
    forks = ending.path.forks
    if ending.lost or not forks or any(fork.kind == "match" for fork in forks):
        return False
    return any(_is_empty_or_success(fork, searched) for fork in forks[-2:])


def _is_empty_or_success(fork: Fork, searched: set[Input]) -> bool:
    given, relation = fork.question.given, fork.question.relation
    if given is None or fork.kind == "doubt" or not _finds_lacking(fork):
        return False
    is_status = _is_status(given)
    number = getattr(fork.about, "value", None)
    if relation in (">", ">="):
        return is_status and number in _SUCCESS_BOUNDS
    if relation not in ("blank", "null", "set"):
        return False
    given = inputs.subject(given)
    return given.owner is None or given in searched or (is_status and number == 0)


def inner_defaults(classifier: Classifier) -> Iterator[Reading]:
    """What may be a fallback though something matched.

    That is the default of a later look-up, or the value for all numbers above a threshold,
    which may be where a code that no rule lists ends up.
    """
    grades_a_quantity = all(
        _is_on_a_quantity(fork)
        for ending in classifier.samples
        for fork in ending.path.forks
        if fork.kind == "match"
    )
    for ending in classifier.samples:
        forks = [fork for fork in ending.path.forks if fork.kind == "match"]
        if not forks:
            continue
        last = forks[-1]
        is_above = last.answer and last.question.relation in (">", ">=")
        is_unbounded = is_above and not grades_a_quantity and last is ending.path.forks[-1]
        for leaf in filter(None, classifier.leaves(ending)):
            is_default = not last.answer and leaf.span and last.span.contains(leaf.span)
            if is_default or is_unbounded:
                yield Reading(classifier, ending, leaf)


def _is_on_a_quantity(fork: Fork) -> bool:
    given = fork.question.given
    return fork.question.relation in (">", ">=") and given is not None and not _is_status(given)


def _is_status(given: Input) -> bool:
    return not _STATUS_WORDS.isdisjoint(words(given.name))


def _answers_a_flag(ending: Ending) -> bool:
    """A flag was set, and nothing was looked for after that: the flag was the match."""
    for fork in reversed(ending.path.forks):
        if fork.kind == "match":
            return False
        if fork.kind == "flag" and fork.answer:
            return True
    return False


def _is_a_safeguard(ending: Ending) -> bool:
    """Whether a path that yields nothing only turns away input that should not exist.

    It left before anything was looked for, or passed over a catch-all.
    """
    forks = ending.path.forks
    if any(
        f.kind == "doubt" and f.answer and getattr(f.about, "depends_on_input", False)
        for f in forks
    ):
        return False
    has_catch_all = any(f.kind == "open" and isinstance(f.about, Instance) for f in forks)
    return has_catch_all or not any(fork.kind == "match" for fork in forks)


def is_closed(reading: Reading) -> bool:
    """The input was compared with every entry of an enum, so this path may be impossible."""
    entries = [f.about for f in reading.ending.path.forks if isinstance(f.about, Instance)]
    info = reading.classifier.caller.state.classes[entries[0].cls] if entries else None
    return bool(info and info.entries and info.entries.keys() <= {one.entry for one in entries})

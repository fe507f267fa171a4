"""Which of a classifier's paths are its fallback, and what each of them yields."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rubric_static.analysis.symbolic.exploration import NOTHING, Ending, Leaf
from rubric_static.analysis.symbolic.regexes import Regex
from rubric_static.analysis.symbolic.values import Input, Object
from rubric_static.checks.flow.classifier import Classifier
from rubric_static.facts.source import Evidence

_MOST_STEPS_SHOWN = 6


@dataclass(frozen=True)
class Reading:
    """What a classifier gave on one path."""

    classifier: Classifier
    ending: Ending
    leaf: Leaf | None
    """None where it raised, or gave something that has no class in it."""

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
    def is_for_empty_input(self) -> bool:
        forks = self.ending.path.forks
        return bool(forks) and all(
            isinstance(f.about, Input) and not f.about.is_flag for f in forks
        )

    def is_among(self, allowed: Sequence[str]) -> bool | None:
        wanted = {name.lower() for name in allowed}
        if self.is_empty:
            return "none" in wanted and not self.ending.thrown
        role = self.classifier.role
        answers = {name in wanted for name in role.classes_of(self.leaf)}
        if role.returns is None and answers:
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
    readings = [
        Reading(classifier, ending, leaf)
        for ending in classifier.unmatched
        if ending.lost or not _answers_a_flag(ending)
        for leaf in classifier.leaves(ending)
    ]
    return [r for r in readings if not (r.is_empty and _is_a_safeguard(r.ending))] or readings


def inner_defaults(classifier: Classifier) -> Iterator[Reading]:
    """What may be a fallback though something matched.

    That is the default of a later look-up, or the value for all numbers above a threshold.
    """
    for ending in classifier.samples:
        forks = [fork for fork in ending.path.forks if fork.kind == "match"]
        if not forks:
            continue
        last = forks[-1]
        is_above = last.answer and last.relation in (">", ">=")
        is_unbounded = is_above and last is ending.path.forks[-1]
        for leaf in filter(None, classifier.leaves(ending)):
            is_default = not last.answer and leaf.span and last.span.contains(leaf.span)
            if is_default or is_unbounded:
                yield Reading(classifier, ending, leaf)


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
    passed_over = (f for f in forks if f.kind == "open" and isinstance(f.about, Object | Regex))
    has_catch_all = any(isinstance(f.about, Object) or f.about.takes_all for f in passed_over)
    return has_catch_all or not any(fork.kind == "match" for fork in forks)


def is_closed(reading: Reading) -> bool:
    """The input was compared with every entry of an enum, so this path may be impossible."""
    entries = [f.about for f in reading.ending.path.forks if isinstance(f.about, Object)]
    members = getattr(entries[0].cls, "members", None) if entries else None
    return bool(members) and set(members or ()) <= {entry.entry for entry in entries}

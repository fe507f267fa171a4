"""What a check found: yes, no, or a range that says how much it cannot tell."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rubric_static.checks.finding import Finding
from rubric_static.facts.source import Evidence, Span

Verdict = Literal["pass", "partial", "fail", "undecided"]
NOTHING = Fraction(0)
FULL = Fraction(1)


class _Fields(Struct, frozen=True):
    low: Fraction
    """The share of the points that is proven."""
    high: Fraction
    """The share that is still possible."""
    reason: Finding | str
    evidence: tuple[Evidence, ...] = ()
    subject: tuple[Evidence, ...] = ()
    """What was found and read on the way to a fail. Without it, a ban cannot pass."""


_given_reason: Callable[[_Fields], Finding | str] = vars(_Fields)["reason"].__get__


class Outcome(_Fields, frozen=True):
    """Its `reason` is given as text or as a finding, and is put into words only when it is read."""

    @property
    def finding(self) -> Finding:
        given = _given_reason(self)
        return Finding(given) if isinstance(given, str) else given

    @property
    def verdict(self) -> Verdict:
        if self.low == FULL:
            return "pass"
        if self.high == NOTHING:
            return "fail"
        return "partial" if self.low == self.high else "undecided"

    @property  # type: ignore[misc]
    def reason(self) -> str:
        """The finding in words, for reports and custom kinds. Bundled kinds never read it."""
        from rubric_static.report.reasons import sentence

        finding = self.finding
        return finding.subject if finding == Finding(finding.subject) else sentence(finding)

    def but(self, obstacle: str) -> "Outcome":
        """Undecided, because something keeps what was found from settling the question."""
        if self.verdict == "undecided":
            finding = Finding(obstacle=obstacle, background=findings([self]))
        else:
            finding = Finding(obstacle=obstacle, children=findings([self]))
        return Outcome(NOTHING, FULL, finding, self.evidence)


def passed(reason: Finding | str, evidence: Iterable[Evidence] = ()) -> Outcome:
    return Outcome(FULL, FULL, reason, _cited(reason, evidence))


def failed(
    reason: Finding | str, evidence: Iterable[Evidence] = (), *, subject: Iterable[Evidence] = ()
) -> Outcome:
    """`evidence` shows what is wrong; `subject` is where a missing thing was looked for."""
    cited = _cited(reason, evidence)
    return Outcome(NOTHING, NOTHING, reason, cited, tuple(subject) or cited)


def undecided(reason: Finding | str, evidence: Iterable[Evidence] = ()) -> Outcome:
    return Outcome(NOTHING, FULL, reason, _cited(reason, evidence))


def _cited(reason: Finding | str, evidence: Iterable[Evidence]) -> tuple[Evidence, ...]:
    """The evidence that was given, or else the finding's own place."""
    cited = tuple(evidence)
    if cited or isinstance(reason, str) or reason.place is None:
        return cited
    place = reason.place
    return (place.cite(place.excerpt()) if isinstance(place, Span) else place,)


def findings(outcomes: Iterable[Outcome]) -> tuple[Finding, ...]:
    """The outcomes' findings, each with a place if its outcome has one."""
    placed = []
    for outcome in outcomes:
        cited = outcome.evidence or outcome.subject
        if cited and outcome.finding.place is None:
            placed.append(replace(outcome.finding, place=cited[0]))
        else:
            placed.append(outcome.finding)
    return tuple(placed)


def merge(
    low: Fraction, high: Fraction, deciding: Sequence[Outcome], others: Sequence[Outcome] = ()
) -> Outcome:
    """A range, explained by the deciding outcomes. The others only add their evidence."""
    every = [*deciding, *others]
    if len(every) == 1:
        return Outcome(low, high, every[0].finding, every[0].evidence, every[0].subject)
    finding = Finding(children=findings(deciding), background=findings(others))
    evidence = dict.fromkeys([item for outcome in every for item in outcome.evidence])
    subject = dict.fromkeys([item for outcome in every for item in outcome.subject])
    return Outcome(low, high, finding, tuple(evidence), tuple(subject))

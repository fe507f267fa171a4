"""Words a finding: one sentence for what decided, and evidence for the rest."""

import sys
from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from rubric_static.checks.finding import Finding
from rubric_static.checks.outcome import Outcome, findings
from rubric_static.facts.source import Evidence, Span

LONGEST = 200
_UNCUT = sys.maxsize
_CUTS = (110, 80, 55, 40)
_MOST_CLAUSES = 3
_MOST_EVIDENCE = 20
_ARTICLES = ("a", "an", "any", "the")


def worded(outcome: Outcome) -> Outcome:
    """The outcome as a report holds it. What the reason has no room for joins the evidence."""
    reason = sentence(outcome.finding)
    [finding] = findings([outcome])
    rest = [item for item in _as_evidence(finding) if item.message not in reason]
    rest = rest[: _MOST_EVIDENCE // 2]
    explained = {(item.path, item.line, item.column): item for item in reversed(rest)}
    first = [explained.get((i.path, i.line, i.column), i) for i in outcome.evidence]
    evidence = dict.fromkeys([*first[: _MOST_EVIDENCE - len(rest)], *rest, *first])
    return Outcome(outcome.low, outcome.high, reason, tuple(evidence)[:_MOST_EVIDENCE])


def unanswered(outcome: Outcome, fault: str) -> Outcome:
    """A worded outcome, with why the judge's answer did not settle it either."""
    if outcome.reason.startswith(fault):
        return outcome
    reason = shortened(f"{fault}, and {outcome.reason}", LONGEST)
    return Outcome(outcome.low, outcome.high, reason, outcome.evidence)


def sentence(finding: Finding) -> str:
    """At most `LONGEST` characters."""
    for most in range(_MOST_CLAUSES, 0, -1):
        text, untold = _clause(finding, most, _UNCUT)
        if len(whole := text + _more(untold)) <= LONGEST:
            return whole
    # Long parts are cut before the end of the sentence is, since the verb may come last.
    for widest in _CUTS if finding != Finding(finding.subject) else ():
        text, untold = _clause(finding, 1, widest)
        if len(whole := text + _more(untold)) <= LONGEST:
            return whole
    return shortened(text, LONGEST)


def shortened(text: str, room: int) -> str:
    if len(text) <= room:
        return text
    kept = text[: max(room - 3, 0)]
    whole_words = kept.rpartition(" ")[0].rstrip(",;:")
    return f"{whole_words if len(whole_words) > room * 0.7 else kept}..."


def _clause(finding: Finding, most: int, widest: int) -> tuple[str, int]:
    """The finding with up to `most` of its children, and how many of them are left out."""
    if finding.obstacle:
        return _obstructed(finding, widest), 0
    head = _statement(finding, widest)
    if not finding.children:
        return head, 0
    members = list(dict.fromkeys(_unplaced(member) for member in _members(finding.children)))
    # A series is easy to read only while its members are simple.
    simple = list(takewhile(lambda member: not member.children, members[:most]))
    told = [_clause(member, most, widest) for member in simple or members[:1]]
    untold = len(members) - len(told) + sum(more for _, more in told)
    series = _series([text for text, _ in told])
    return f"{head}: {series}" if head else series, untold


def _statement(finding: Finding, widest: int) -> str:
    """The finding's own clause, with no part wider than `widest`."""
    subject, observed, expected, within = (
        shortened(part, widest)
        for part in (finding.subject, finding.observed, finding.expected, finding.within)
    )
    if finding.found is None:
        return f"{subject} {observed}".strip() + (f", not {expected}" if expected else "")
    if finding.found == 0:
        return f"no {_bare(subject)} was found {within}".strip()
    seen = f"{subject} was found {_times(finding.found)} {within}".strip()
    return f"{seen}, where the check asks for {expected}" if expected else seen


def _obstructed(finding: Finding, widest: int) -> str:
    """Where room is short, the obstacle is kept whole and what follows from it is left out."""
    subject = shortened(finding.subject, widest)
    if widest == _CUTS[-1] or not (subject or finding.children):
        return finding.obstacle
    if finding.found == 0:
        rest = f"{subject} cannot be ruled out"
    elif finding.found:
        rest = f"{subject} may be there more than {_times(finding.found)}"
    elif subject.startswith("whether ") and not finding.observed:
        rest = f"it is not known {subject}"
    elif subject and not finding.observed:
        rest = f"{subject} is not known"
    else:
        seen = finding if subject else next(_members(finding.children))
        text = _statement(seen, widest) if seen.observed else _clause(seen, 1, widest)[0]
        rest = f"it is not conclusive that {text}"
    return f"{finding.obstacle}, so {rest}"


def _unplaced(finding: Finding) -> Finding:
    """What is said of two places alike is said once."""
    return replace(finding, place=None, background=())


def _members(children: Sequence[Finding]) -> Iterator[Finding]:
    """The findings, with a mere group replaced by those in it."""
    for child in children:
        if child.children and not (child.subject or child.observed or child.obstacle):
            yield from _members(child.children)
        else:
            yield child


def _as_evidence(finding: Finding) -> Iterator[Evidence]:
    """Each single finding, if it has a place."""
    place = finding.place.cite("") if isinstance(finding.place, Span) else finding.place
    if place and not finding.children:
        message = _clause(finding, 1, _UNCUT)[0]
        yield Evidence(place.path, place.line, place.column, message)
    for inner in (*finding.children, *finding.background):
        yield from _as_evidence(inner)


def _series(clauses: Sequence[str]) -> str:
    *first, last = clauses
    return f"{', '.join(first)}, and {last}" if first else last


def _more(number: int) -> str:
    return {0: "", 1: " (and 1 more finding)"}.get(number, f" (and {number} more findings)")


def _times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def _bare(noun: str) -> str:
    article, _, rest = noun.partition(" ")
    return rest if rest and article.casefold() in _ARTICLES else noun

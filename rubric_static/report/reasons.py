"""Words a finding: one sentence for what decided, and evidence for the rest."""

from collections.abc import Iterator, Sequence

from rubric_static.checks.finding import Finding
from rubric_static.checks.outcome import Outcome, findings
from rubric_static.facts.source import Evidence, Span

LONGEST = 200
_LONGEST_PART = 70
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


def sentence(finding: Finding, room: int = LONGEST) -> str:
    if finding.obstacle:
        return _obstructed(finding, room)
    head = _statement(finding)
    if not finding.children:
        return _fitted(finding, room)
    if not head:
        return _together(finding.children, room)
    if not finding.observed and finding.found is None:
        label = shortened(head, _LONGEST_PART)
        return f"{label}: {_together(finding.children, room - len(label) - 2)}"
    whole = f"{head}: {_together(finding.children, max(room - len(head) - 2, _LONGEST_PART))}"
    return whole if len(whole) <= room else _fitted(finding, room)


def shortened(text: str, room: int) -> str:
    if len(text) <= room:
        return text
    kept = text[: max(room - 3, 0)]
    whole_words = kept.rpartition(" ")[0].rstrip(",;:")
    return f"{whole_words if len(whole_words) > room * 0.7 else kept}..."


def _statement(finding: Finding, widest: int = 10**6) -> str:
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


def _fitted(finding: Finding, room: int) -> str:
    """A long part is cut before the end of the clause is, since the verb may come last."""
    whole = _statement(finding)
    if len(whole) > room and whole != finding.subject:
        whole = _statement(finding, room // 2)
    return shortened(whole, room)


def _obstructed(finding: Finding, room: int) -> str:
    lead = f"{finding.obstacle}, so "
    if finding.found == 0:
        rest = f"{finding.subject} cannot be ruled out"
    elif finding.found:
        rest = f"{finding.subject} may be there more than {_times(finding.found)}"
    elif finding.observed:
        rest = f"it is not conclusive that {_statement(finding)}"
    elif finding.subject:
        rest = f"{finding.subject} is not known"
    elif finding.children:
        rest = "it is not conclusive that "
        rest += _together(finding.children, max(room - len(lead + rest), _LONGEST_PART))
    else:
        return shortened(finding.obstacle, room)
    return lead + rest if len(lead + rest) <= room else shortened(finding.obstacle, room)


def _together(children: Sequence[Finding], room: int) -> str:
    """As many of the findings as fit whole, and how many more there are."""
    members = list(_members(children))
    clauses = list(dict.fromkeys(sentence(member) for member in members))
    for shown in range(min(len(clauses), _MOST_CLAUSES), 0, -1):
        text = _series(clauses[:shown]) + _more(len(clauses) - shown)
        if len(text) <= room:
            return text
    more = _more(len(clauses) - 1)
    return sentence(members[0], room - len(more)) + more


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
        message = _obstructed(finding, 10**6) if finding.obstacle else _statement(finding)
        yield Evidence(place.path, place.line, place.column, message)
    for inner in (*finding.children, *finding.background):
        yield from _as_evidence(inner)


def _series(clauses: Sequence[str]) -> str:
    *first, last = clauses
    return f"{', '.join(first)}, and {last}" if first else last


def _more(number: int) -> str:
    return f" (and {number} more)" if number else ""


def _times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def _bare(noun: str) -> str:
    article, _, rest = noun.partition(" ")
    return rest if rest and article.casefold() in _ARTICLES else noun

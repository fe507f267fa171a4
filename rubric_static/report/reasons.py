"""Words a finding: one sentence for what decided, and evidence for the rest."""

import sys
from collections.abc import Iterator, Sequence
from itertools import takewhile, zip_longest

from msgspec.structs import replace

from rubric_static.checks.finding import Finding
from rubric_static.checks.options import listing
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
    rest = [item for item in _as_evidence(finding) if not _is_told(item.message, reason)]
    rest = rest[: _MOST_EVIDENCE // 2]
    explained = {(item.path, item.line, item.column): item for item in reversed(rest)}
    first = [explained.get((i.path, i.line, i.column), i) for i in outcome.evidence]
    evidence = dict.fromkeys([*first[: _MOST_EVIDENCE - len(rest)], *rest, *first])
    return Outcome(outcome.low, outcome.high, reason, tuple(evidence)[:_MOST_EVIDENCE])


def _is_told(message: str, reason: str) -> bool:
    """Whether the reason has it, whole or in a series of things that were not found."""
    missing, was_found, within = message.partition(" was found")
    ends = (", no ", " and no ", was_found + within)
    return was_found + within in reason and any(missing + end in reason for end in ends)


def unanswered(outcome: Outcome, fault: str) -> Outcome:
    """A worded outcome, with why the judge's answer did not settle it either."""
    if outcome.reason.startswith(fault):
        return outcome
    reason = shortened(f"{fault}, and {outcome.reason}", LONGEST)
    return Outcome(outcome.low, outcome.high, reason, outcome.evidence)


def sentence(finding: Finding) -> str:
    """At most `LONGEST` characters."""
    for text in _wordings(finding):
        if len(text) <= LONGEST:
            break
    return shortened(text, LONGEST)


def _wordings(finding: Finding) -> Iterator[str]:
    """Ever shorter: fewer clauses, then no examples, and only then words that are cut."""
    for most in range(_MOST_CLAUSES, -1, -1):
        text, untold = _clause(finding, most, _UNCUT)
        yield text + _more(untold)
    yield text
    # Long parts are cut before the end of the sentence is, since the verb may come last.
    for widest in _CUTS if finding != Finding(finding.subject) else ():
        yield _clause(finding, 0, widest)[0]


def shortened(text: str, room: int) -> str:
    if len(text) <= room:
        return text
    kept = text[: max(room - 4, 0)]
    whole_words = kept.rpartition(" ")[0].rstrip(",;:")
    if len(whole_words) > room * 0.7:
        kept = whole_words
    return f"{kept}...`" if kept.count("`") % 2 else f"{kept}..."


def _clause(finding: Finding, most: int, widest: int) -> tuple[str, int]:
    """The finding with up to `most` of its children, and how many of them are left out.

    With `most` at 0, a search gives no examples, and any other finding gives its first child.
    """
    if finding.obstacle:
        return _obstructed(finding, widest), 0
    head = _statement(finding, widest)
    is_search = finding.found is not None
    if not finding.children or (is_search and not most):
        return head, 0
    members = list(dict.fromkeys(_unplaced(member) for member in _members(finding.children)))
    # A series is easy to read only while its members are simple.
    if simple := list(takewhile(lambda member: not member.children, members[: most or 1])):
        text, untold = _series(simple, widest), len(members) - len(simple)
    else:
        text, untold = _clause(members[0], most, widest)
        untold += len(members) - 1
    if is_search:
        is_sample = finding.found and (untold or finding.found > len(members))
        return f"{head}: {'for example, ' if is_sample else ''}{text}", 0
    if finding.caveat:
        return f"{text.removesuffix(f', {finding.caveat}')}, {finding.caveat}", 0
    return f"{head}: {text}" if head else text, untold


def _series(members: Sequence[Finding], widest: int) -> str:
    """Findings without children, saying only once what they have in common."""
    first = members[0]
    if len(members) > 1 and not any(one.obstacle or one.caveat for one in members):
        if all(one.found == 0 and one.within == first.within for one in members):
            missing = listing([f"no {_bare(one.subject)}" for one in members], "and")
            return f"{missing} was found {first.within}".strip()
        verb = first.observed.partition(" ")[0]
        if all(_continues(one, first.subject, verb) for one in members):
            rests = [one.observed.partition(" ")[2] for one in members]
            rests = [one for one in rests if not any(r.startswith(f"{one} with ") for r in rests)]
            return f"{first.subject} {verb} {listing(rests, 'and')}"
    *others, last = [_clause(member, 1, widest)[0] for member in members]
    return f"{', '.join(others)}, and {last}" if others else last


def _continues(finding: Finding, subject: str, verb: str) -> bool:
    """After "is" or "does", a "not" would seem to cover the rest of the series."""
    is_plain = not finding.expected and verb not in ("is", "are", "was", "does", "may", "can")
    return is_plain and finding.subject == subject and finding.observed.startswith(f"{verb} ")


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
        if seen.found == 0 and not seen.obstacle:
            rest = f"{shortened(seen.subject, widest)} cannot be ruled out"
        else:
            text = _statement(seen, widest) if seen.observed else _clause(seen, 0, widest)[0]
            rest = f"it is not conclusive that {text}"
    return f"{finding.obstacle}, so {rest}"


def _unplaced(finding: Finding) -> Finding:
    """What is said of two places alike is said once."""
    return replace(finding, place=None, background=())


def _members(children: Sequence[Finding]) -> Iterator[Finding]:
    """The findings, with mere groups opened. They take turns, so that one cannot fill a reason."""
    groups = [_members(child.children) if _is_group(child) else [child] for child in children]
    return (member for turn in zip_longest(*groups) for member in turn if member)


def _is_group(finding: Finding) -> bool:
    says = finding.subject or finding.observed or finding.obstacle or finding.caveat
    return bool(finding.children) and not says


def _as_evidence(finding: Finding) -> Iterator[Evidence]:
    """Each single finding, if it has a place."""
    place = finding.place.cite("") if isinstance(finding.place, Span) else finding.place
    if place and not finding.children:
        message = _clause(finding, 1, _UNCUT)[0]
        yield Evidence(place.path, place.line, place.column, message)
    for inner in (*finding.children, *finding.background):
        yield from _as_evidence(inner)


def _more(number: int) -> str:
    return f" (and {number} more supporting fact{'' if number == 1 else 's'})" if number else ""


def _times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def _bare(noun: str) -> str:
    article, _, rest = noun.partition(" ")
    return rest if rest and article.casefold() in _ARTICLES else noun

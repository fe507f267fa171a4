"""The one rule that settles every search: sure matches, possible matches and gaps."""

from collections.abc import Iterable, Sequence
from math import inf

from msgspec.structs import replace

from rubric_static.checks.finding import Finding
from rubric_static.checks.options import AT_LEAST_ONE, Count, listing
from rubric_static.checks.outcome import (
    FULL,
    NOTHING,
    Outcome,
    failed,
    findings,
    merge,
    passed,
    undecided,
)
from rubric_static.facts.source import Evidence

_MOST_SHOWN = 4


def quantify(
    sought: str,
    candidates: Iterable[Outcome],
    *,
    gaps: Iterable[str | None] = (),
    searched: Sequence[Evidence] = (),
    count: Count = AT_LEAST_ONE,
    every: bool = False,
    within: str | None = None,
) -> Outcome:
    """Whether an allowed number of the candidates match, and with `every`, whether all do.

    Args:
        sought: One such thing, with its article: "a call of fetch".
        candidates: A pass is a sure match, a fail a near miss, and any other a possible match.
        gaps: Why there may be more candidates. Only the first is read, and only if it matters.
        searched: What was read. Without it, absence proves no ban.
        within: Where that is, in words. By default, the searched files.
    """
    sure, possible, missed = _sorted(candidates)
    evidence = [item for outcome in sure for item in outcome.evidence]
    if within is None:
        within = _files(searched)
    search = Finding(sought, found=len(sure), within=within, children=findings(sure[:_MOST_SHOWN]))
    if every and missed:
        return merge(NOTHING, NOTHING, missed[:_MOST_SHOWN])

    most = len(sure) + len(possible)
    allowed = count.allows(len(sure), most)
    if allowed is None or (every and possible and allowed):
        return merge(NOTHING, FULL, possible[:1], [*possible[1:_MOST_SHOWN], *sure])
    is_open_to_more = allowed != count.allows(len(sure), inf) or (every and allowed)
    if is_open_to_more and (gap := next(filter(None, gaps), None)):
        doubted = replace(search, obstacle=gap, children=(), background=findings(possible[:1]))
        return undecided(doubted, evidence)

    if allowed and not sure and not searched:
        return undecided(replace(search, obstacle="there was nothing to search"))
    if allowed and count == AT_LEAST_ONE and not every:
        return passed(sure[0].finding, evidence)
    if allowed:
        return passed(search, evidence or searched)
    if len(sure) > count.min:
        return failed(replace(search, expected=str(count)), evidence)
    near = missed[:_MOST_SHOWN]
    search = replace(search, expected=str(count), children=findings(near) or search.children)
    evidence += [item for outcome in near for item in outcome.evidence]
    return failed(search, evidence, subject=searched)


def each_passes(sought: str, candidates: Sequence[Outcome], gaps: Iterable[str | None]) -> Outcome:
    """Whether there is a candidate and all of them pass. A pass gives their own findings."""
    result = quantify(sought, candidates, gaps=gaps, every=True, within="")
    return merge(FULL, FULL, candidates) if result.verdict == "pass" else result


def counted(outcome: Outcome, subject: str, verb: str, noun: str) -> Outcome:
    """A settled search, told as "f() yields 2 values", where "found twice" would mislead."""
    search = outcome.finding
    if not search.found or search.obstacle:
        return outcome
    observed = f"{verb} {search.found} {noun}{'' if search.found == 1 else 's'}"
    finding = Finding(subject, observed, search.expected, children=search.children)
    return Outcome(outcome.low, outcome.high, finding, outcome.evidence, outcome.subject)


def _sorted(candidates: Iterable[Outcome]) -> tuple[list[Outcome], list[Outcome], list[Outcome]]:
    sure, possible, missed = [], [], []
    for outcome in candidates:
        if outcome.low == FULL:
            sure.append(outcome)
        elif outcome.high == FULL:
            possible.append(outcome)
        else:
            missed.append(outcome)
    return sure, possible, missed


def _files(searched: Sequence[Evidence]) -> str:
    paths = list(dict.fromkeys(item.path for item in searched))
    if len(paths) > 2:
        return "in the files searched"  # Only the first few are cited, so their number is unknown.
    return f"in {listing(paths)}" if paths else ""

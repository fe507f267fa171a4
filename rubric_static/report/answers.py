"""Reads a judge's answers, trusting nothing about their shape."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from numbers import Real
from typing import Any

from rubric_static.checks.outcome import Outcome
from rubric_static.report.numbers import number, shown_range
from rubric_static.rubric.model import normalised
from rubric_static.submission.decoding import normalise

Answer = Mapping[str, Any]


def by_name(scores: object) -> dict[str, list[Answer]]:
    """The answers that name a criterion, under its normalised name."""
    named = defaultdict(list)
    for answer in scores if isinstance(scores, list | tuple) else ():
        if isinstance(answer, Mapping) and isinstance(answer.get("name"), str):
            named[normalised(answer["name"])].append(answer)
    return dict(named)


def paired(
    answers: Sequence[Answer], asked: Sequence[int], namesakes: Sequence[int]
) -> dict[int, Sequence[Answer]]:
    """The answers of one name, for each criterion of that name that the judge was asked about.

    Criteria that share a name can be told apart only by their order: among those that were
    asked, or among all of them if the judge scored the whole rubric.
    """
    if len(namesakes) == 1:
        return dict.fromkeys(asked, answers)
    for order in (asked, namesakes):
        if len(order) == len(answers):
            return {index: [answers[order.index(index)]] for index in asked}
    return {index: [] for index in asked}


def ruling(answers: Sequence[Answer], proven: Outcome, worth: Fraction) -> Outcome:
    """The outcome that a judge gave. Raises ValueError with the reason why there is none."""
    if not answers:
        raise ValueError("the judge gave no answer for it")
    shares = {_share(answer, proven, worth) for answer in answers}
    if len(shares) > 1:
        raise ValueError("the judge gave it different scores")
    [share] = shares
    reasoning = answers[0].get("reasoning")
    if not isinstance(reasoning, str) or not reasoning.strip():
        reasoning = "the judge gave no reasoning"
    return Outcome(share, share, normalise(reasoning).strip(), proven.evidence)


def _share(answer: Answer, proven: Outcome, worth: Fraction) -> Fraction:
    score, most = answer.get("score"), answer.get("max_score", number(worth))
    if isinstance(score, bool) or not isinstance(score, Real):
        raise ValueError(f"the judge's score, {score!r:.40}, is not a number")
    if isinstance(most, bool) or most != number(worth):
        raise ValueError(f"the judge scored it out of {most!r:.40}, not {number(worth)}")
    low, high = float(proven.low * worth), float(proven.high * worth)
    # A bound such as 17/3 cannot be written exactly.
    for share, bound in ((proven.low, low), (proven.high, high)):
        if score in (bound, round(bound, 2)):
            return share
    if not (score <= high and not score < low):
        raise ValueError(
            f"the judge's score, {score!r:.40}, is outside the proven range, "
            f"{shown_range(low, high)}"
        )
    return Fraction(repr(float(score))) / worth

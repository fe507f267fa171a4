"""What a match must meet: the pattern's own literals, `where`, `inside` and `has`."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Generic, TypeVar

from rubric_static.checks.code.metavariables import (
    CaptureFilter,
    capture_test,
    captured,
    literal_test,
    sameness_test,
)
from rubric_static.checks.code.pattern_search import PatternSearch, doubt
from rubric_static.checks.code.search import is_abridged
from rubric_static.checks.combinators import all_of, any_of
from rubric_static.checks.finding import Finding
from rubric_static.checks.outcome import Outcome, failed, passed
from rubric_static.facts.source import Source, Span
from rubric_static.languages.patterns.matching import Capture, Lookalike, PatternMatch
from rubric_static.languages.patterns.tokens import WORD
from rubric_static.workspace import Workspace

T = TypeVar("T")


def own_tests(
    workspace: Workspace, match: PatternMatch, beside: PatternMatch | None = None
) -> list[Outcome]:
    """Whether it is a match at all. The rule leaves literals and repeated metavariables open."""
    tests = [
        literal_test(workspace, match.captures[name], value, match.span)
        for name, value in match.pattern.literals.items()
    ]
    first: dict[str, Capture] = dict(captured(beside)) if beside else {}
    for name, capture in captured(match):
        if first.setdefault(name, capture) is not capture:
            tests.append(sameness_test(workspace, name, first[name], capture))
    return tests


def where_tests(
    workspace: Workspace, match: PatternMatch, where: Mapping[str, CaptureFilter]
) -> list[Outcome]:
    return [
        capture_test(workspace, name, capture, where[name], match.span)
        for name, capture in dict(captured(match)).items()
        if name in where
    ]


class _Placed(Generic[T]):
    """Things in one source, found by what they lie around or within."""

    def __init__(self, things: Iterable[T], span_of: Callable[[T], Span]) -> None:
        self._items = sorted(((span_of(t), t) for t in things), key=lambda item: item[0].start)
        self._by_end = defaultdict(list)
        for span, thing in self._items:
            self._by_end[span.end].append((span, thing))

    def around(self, match: PatternMatch) -> Iterator[T]:
        for end in match.enclosing_ends():
            for span, thing in self._by_end.get(end, ()):
                if span.contains(match.span) and span != match.span:
                    yield thing

    def within(self, outer: Span) -> Iterator[T]:
        first = bisect_left(self._items, outer.start, key=lambda item: item[0].start)
        last = bisect_left(self._items, outer.end, key=lambda item: item[0].start)
        return (thing for span, thing in self._items[first:last] if outer.contains(span))


class Relation:
    """A second pattern, which must match around a match or within it."""

    def __init__(
        self,
        workspace: Workspace,
        text: str,
        sources: Sequence[Source],
        where: Mapping[str, CaptureFilter],
    ) -> None:
        self._workspace = workspace
        self._search = PatternSearch(workspace, text, sources)
        self._sources = sources
        self._where = where
        self._matches: dict[Source, _Placed[PatternMatch]] = {}
        self._lookalikes: dict[Source, _Placed[Lookalike]] = {}

    def inside(self, match: PatternMatch) -> Outcome:
        others = self._matches_in(match.span.source).around(match)
        return self._settle(match, others, "is inside", "is not inside", self._outer_gaps(match))

    def has(self, match: PatternMatch) -> Outcome:
        others = self._matches_in(match.span.source).within(match.span)
        return self._settle(match, others, "has", "lacks", self._inner_gaps(match))

    def _settle(
        self,
        match: PatternMatch,
        others: Iterable[PatternMatch],
        holds: str,
        lacks: str,
        gaps: Iterator[str],
    ) -> Outcome:
        subject, wanted = f"`{match.span.excerpt(50)}`", shown_pattern(self._search.text)
        outcomes = []
        for other in others:
            tests = own_tests(self._workspace, other, match)
            tests += where_tests(self._workspace, other, self._where)
            if all(test.verdict == "pass" for test in tests):
                return passed(Finding(subject, f"{holds} {wanted}", place=match.span))
            outcomes.append(all_of(tests))
        if any(outcome.verdict == "undecided" for outcome in outcomes):
            return any_of(outcomes)
        missing = failed(Finding(subject, f"{lacks} {wanted}", place=match.span))
        return missing.but(gap) if (gap := next(gaps, None)) else missing

    def _outer_gaps(self, match: PatternMatch) -> Iterator[str]:
        yield from map(doubt, self._lookalikes_in(match.span.source).around(match))
        if self._has_a_match:
            for name in match.enclosing_functions():
                if self._word_counts[name] > 1:
                    yield f"{name} at {match.span} may be called from elsewhere"

    def _inner_gaps(self, match: PatternMatch) -> Iterator[str]:
        span = match.span
        yield from map(doubt, self._lookalikes_in(span.source).within(span))
        if match.has_error() or is_abridged(span, self._workspace):
            yield f"not all of the code at {span} is shown or understood"
        own = (*match.enclosing_functions(), *match.declared_names())
        for name in WORD.findall(span.text):
            if name in self._helpers and name not in own:
                yield f"{name}, which is used at {span}, may supply it"

    @cached_property
    def _has_a_match(self) -> bool:
        return any(map(self._search.matches, self._sources))

    @cached_property
    def _word_counts(self) -> Counter[str]:
        return Counter(word for source in self._sources for word in WORD.findall(source.text))

    @cached_property
    def _helpers(self) -> set[str]:
        """The functions and variables that hold a match."""
        found = (match for source in self._sources for match in self._search.matches(source))
        return {n for one in found for n in one.enclosing_functions() + one.enclosing_variables()}

    def _matches_in(self, source: Source) -> _Placed[PatternMatch]:
        if source not in self._matches:
            self._matches[source] = _Placed(self._search.matches(source), lambda one: one.span)
        return self._matches[source]

    def _lookalikes_in(self, source: Source) -> _Placed[Lookalike]:
        if source not in self._lookalikes:
            found = self._search.lookalikes(source)
            self._lookalikes[source] = _Placed(found, lambda one: one.statement)
        return self._lookalikes[source]


def shown_pattern(text: str) -> str:
    return f"`{' '.join(text.split())}`"

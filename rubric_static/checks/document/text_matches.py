"""Finds terms and patterns in a source, as a reader sees it."""

import re
from collections.abc import Iterable, Iterator
from heapq import merge
from itertools import islice

from msgspec import Struct

from rubric_static.answers.catalog import is_prose
from rubric_static.checks.document import terms
from rubric_static.checks.options import Pattern
from rubric_static.facts.shown_text import ShownText
from rubric_static.facts.source import Source, Span
from rubric_static.languages.documents.characters import lookalike, shown
from rubric_static.workspace import Workspace, per_workspace

MOST_MATCHES = 1000
_Range = tuple[int, int]


class Matcher(Struct, frozen=True):
    terms: tuple[str, ...]
    patterns: tuple[Pattern, ...]
    ignore_case: bool
    whole_words: bool

    def ranges(self, text: str) -> Iterator[_Range]:
        finders = [pattern.ranges(text) for pattern in self.patterns]
        if self.terms:
            finders.append(
                _ranges(terms.exact(self.terms, self.ignore_case, self.whole_words), text)
            )
        return _disjoint(finders)

    def matches(self, workspace: Workspace, source: Source) -> Iterator[Span]:
        seen = _shown(workspace, source)
        finders: list[Iterable[_Range]] = [(seen.written_range(*r) for r in self.ranges(seen.text))]
        if seen.edits:
            # What spells out an entity or an unusual character asks how the text is written.
            written = self.ranges(source.text)
            finders.append(r for r in written if _is_unusual(source.text[r[0] : r[1]]))
        return (Span(source, *found) for found in _disjoint(finders))

    def alike(self, workspace: Workspace, source: Source) -> Iterator[Span]:
        """The matches, then what differs from a term so little that it may be meant as one."""
        yield from self.matches(workspace, source)
        if not self.terms:
            return
        in_prose = is_prose(source.language)
        similar = terms.loose(self.terms, self.ignore_case, self.whole_words, in_prose)
        for without_markup in (False, True) if in_prose else (False,):
            seen = _lookalike(workspace, source, without_markup)
            for found in islice(_ranges(similar, seen.text), MOST_MATCHES):
                yield Span(source, *seen.written_range(*found))


def _ranges(pattern: re.Pattern[str], text: str) -> Iterator[_Range]:
    return (match.span() for match in pattern.finditer(text))


def _disjoint(finders: Iterable[Iterable[_Range]]) -> Iterator[_Range]:
    """The first ranges in order, with those that overlap an earlier one left out."""

    def kept() -> Iterator[_Range]:
        reached = 0
        for start, end in merge(*finders):
            if reached <= start < end:
                reached = end
                yield start, end

    return islice(kept(), MOST_MATCHES)


def _is_unusual(text: str) -> bool:
    return "&" in text or not text.isascii()


@per_workspace
def _shown(workspace: Workspace, source: Source) -> ShownText:
    return shown(source)


@per_workspace
def _lookalike(workspace: Workspace, source: Source, without_markup: bool) -> ShownText:
    return lookalike(source.text, without_markup=without_markup)

"""What a search for text asks, and the matches that it finds."""

from collections.abc import Iterator
from itertools import islice
from typing import Annotated

from msgspec import Meta, Struct, field

from rubric_static.answers.catalog import is_prose, language_of_tag
from rubric_static.checks.base import Check
from rubric_static.checks.document.documents import Globs, disowned_lines, document_of, reports
from rubric_static.checks.document.sections import Heading
from rubric_static.checks.document.text_matches import MOST_MATCHES, Matcher
from rubric_static.checks.document.text_places import (
    CODE_SCOPES,
    Scope,
    SearchArea,
    in_code_scope,
    in_section,
    section_ranges,
)
from rubric_static.checks.options import Pattern, doc
from rubric_static.checks.three_valued import all_true
from rubric_static.english.restatement import is_restated
from rubric_static.english.sentences import sentences_around
from rubric_static.english.stance import Stance, stance
from rubric_static.facts.document import Excerpt
from rubric_static.facts.source import Source, Span
from rubric_static.workspace import Workspace

_OPPOSITE = {"asserted": "denied", "denied": "asserted"}


class Matches(Struct):
    enough: float
    """More matches than this change nothing."""
    counted: list[Span] = field(default_factory=list)
    doubts: list[tuple[Span, str]] = field(default_factory=list)
    """Matches that may count, each with what stands in the way."""
    contrary: list[Span] = field(default_factory=list)
    """Matches with the opposite stance."""

    @property
    def is_enough(self) -> bool:
        return len(self.counted) >= self.enough

    def doubt_first(self, matches: Iterator[Span], why: str) -> None:
        self.doubts += [(match, why) for match in islice(matches, 1)]


class TextQuery(Check, frozen=True):
    terms: Annotated[
        tuple[str, ...], doc("Literal text; any one will do. Line wrapping does not matter.")
    ] = ()
    pattern: Annotated[
        tuple[Pattern, ...],
        doc("RE2 patterns; any one will do. For `^` and `$` on each line, start with `(?m)`."),
    ] = ()
    ignore_case: Annotated[
        bool, doc("Set it for words of prose. It is for `terms`: a pattern says `(?i)` itself.")
    ] = False
    whole_words: Annotated[bool, doc("Whether a term may not be part of a longer word.")] = True
    files: Annotated[
        Globs, doc("The files to search. By default all, so leave it out for a chat answer.")
    ] = ()
    language: Annotated[tuple[str, ...], doc("Search only sources in these languages.")] = ()
    scope: Annotated[
        Scope, doc("Where a match counts. `anywhere` takes in fences; `prose` leaves them out.")
    ] = "anywhere"
    section: Annotated[tuple[Heading, ...], doc("Search only under one of these titles.")] = ()
    stance: Annotated[
        tuple[Stance, ...], doc("Count only English prose that plainly says it in this way.")
    ] = ()
    near: Annotated[
        tuple[Pattern, ...], doc("Patterns that must all match in the prose close by.")
    ] = ()
    restated: Annotated[
        Pattern | None,
        doc("A pattern close by. What follows it must be named there again, or be a pronoun."),
    ] = None
    within: Annotated[
        int, Meta(ge=0, le=20), doc("How many sentences on each side count as close by.")
    ] = 0

    def __post_init__(self) -> None:
        if not self.terms and not self.pattern:
            raise ValueError("there is nothing to look for; give 'terms' or 'pattern'")
        if not all(term.strip() for term in self.terms):
            raise ValueError("a term is blank")
        if self.scope in CODE_SCOPES and self._reads_prose:
            raise ValueError(
                f"'stance', 'near' and 'restated' read prose, and the scope is '{self.scope}'"
            )
        for name in self.language:
            if not language_of_tag(name):
                raise ValueError(f"the language '{name}' is not known; choose by 'files' instead")

    def search(self, workspace: Workspace, area: SearchArea, enough: float) -> Matches:
        found = Matches(enough)
        for source in area.searched:
            if self._reads_prose:
                self._search_prose(workspace, source, found)
            elif not found.is_enough:
                self._search_as_written(workspace, source, found)
        for source, where in area.doubtful:
            shown = (
                s
                for s in self._matcher.alike(workspace, source)
                if source.role != "solution" or s.line not in disowned_lines(workspace, source.path)
            )
            found.doubt_first(shown, where)
        return found

    @property
    def _reads_prose(self) -> bool:
        return self.scope == "prose" or bool(self.stance or self.near or self.restated)

    @property
    def _matcher(self) -> Matcher:
        return Matcher(self.terms, self.pattern, self.ignore_case, self.whole_words)

    def _search_as_written(self, workspace: Workspace, source: Source, found: Matches) -> None:
        seen = []
        for match in self._matcher.matches(workspace, source):
            seen.append(match)
            self._record(workspace, found, match, None)
            if found.is_enough:
                return
        if not seen and is_prose(source.language):
            # Markup or a line break may stand in the middle of what is looked for.
            seen = [match.span for match in self._excerpts(workspace, source)]
            for match in seen:
                self._record(workspace, found, match, None)
        if self.terms or len(seen) >= MOST_MATCHES:
            self._note_what_is_missed(workspace, source, found, seen)

    def _search_prose(self, workspace: Workspace, source: Source, found: Matches) -> None:
        document = document_of(workspace, source)
        is_chosen = self.files or self.language or document in reports(workspace, ())
        if document is None or not is_chosen:
            if self.scope != "prose":
                found.doubt_first(self._matcher.alike(workspace, source), "outside the report")
            return
        matches = self._excerpts(workspace, source)
        spans = [match.span for match in matches]
        for match, span in zip(matches, spans, strict=True):
            has_context = self.near or self.restated
            context = sentences_around(match, self.within).text if has_context else ""
            if not all(pattern.search(context) for pattern in self.near):
                continue
            said = stance(match) if self.stance else None
            if said == "unclear":
                self._record(workspace, found, span, "without plainly asserting or denying it")
            elif said is None or said in self.stance:
                self._record(workspace, found, span, self._doubt(match, context))
            elif _OPPOSITE.get(said) in self.stance and self._placed(workspace, span):
                found.contrary.append(span)
        self._note_what_is_missed(workspace, source, found, spans)

    def _doubt(self, match: Excerpt, context: str) -> str | None:
        if self.scope == "prose" and match.passage.kind == "code":
            return "in a code block"
        if self.restated and not is_restated(
            context, (e for _, e in self.restated.ranges(context))
        ):
            return "but perhaps about something else"
        return None

    def _excerpts(self, workspace: Workspace, source: Source) -> list[Excerpt]:
        document = document_of(workspace, source)
        if document is None:
            return []
        return [Excerpt(document, *r) for r in self._matcher.ranges(document.text)]

    def _record(self, workspace: Workspace, found: Matches, match: Span, doubt: str | None) -> None:
        placed = self._placed(workspace, match)
        if placed and not doubt:
            found.counted.append(match)
        elif placed is not False:
            found.doubts.append((match, doubt or "where it may not count"))

    def _note_what_is_missed(
        self, workspace: Workspace, source: Source, found: Matches, seen: list[Span]
    ) -> None:
        if len(seen) >= MOST_MATCHES:
            found.doubts.append((seen[-1], "too many times to count"))
        elif not found.is_enough:
            lines = {row for span in seen for row in _rows(span)}
            missed = (
                span
                for span in self._matcher.alike(workspace, source)
                if lines.isdisjoint(_rows(span))
            )
            found.doubt_first(
                (span for span in missed if self._placed(workspace, span) is not False),
                "in a form or a place that may not count",
            )

    def _placed(self, workspace: Workspace, match: Span) -> bool | None:
        """Whether a match is in the section and the scope."""
        answers = (
            [in_section(section_ranges(workspace, self.section), match)] if self.section else []
        )
        if self.scope in CODE_SCOPES:
            answers.append(in_code_scope(workspace, match, self.scope))
        elif workspace.is_set_apart(match):
            answers.append(None)
        return all_true(answers)


def _rows(span: Span) -> range:
    return range(span.line, span.source.position(span.end - 1)[0] + 1)

from collections.abc import Iterator
from itertools import islice
from typing import Annotated

from msgspec import Meta, Struct

from rubric_static.checks import terms
from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.documents import (
    Globs,
    Heading,
    document_of,
    near_title,
    possibly_asserted,
    reports,
)
from rubric_static.checks.options import AT_LEAST_ONE, Count, Pattern, doc, listing
from rubric_static.checks.outcome import NOTHING, Outcome, passed, undecided
from rubric_static.checks.registry import kind
from rubric_static.checks.text_places import (
    CODE_SCOPES,
    Scope,
    extents,
    in_code_scope,
    in_counterexample,
    in_section,
    select,
)
from rubric_static.facts.document import Document, Excerpt
from rubric_static.facts.source import Evidence, Source, Span
from rubric_static.languages.catalog import is_prose, language_of_tag
from rubric_static.languages.documents.sentences import sentences_around
from rubric_static.languages.documents.stance import Stance, stance
from rubric_static.workspace import Workspace

_MOST_MATCHES = 1000
_OPPOSITE = {"asserted": "denied", "denied": "asserted"}


class _Tally(Struct):
    counted: list[Span] = []
    doubts: list[tuple[Span, str]] = []
    """Matches that may count, each with what stands in the way."""
    contrary: list[Span] = []
    """Matches with the opposite stance."""


@kind("text")
class Text(Check, frozen=True):
    """A term or a pattern occurs, in any language, within a scope and with a stance."""

    terms: Annotated[
        tuple[str, ...], doc("Literal text; any one will do. Line wrapping does not matter.")
    ] = ()
    pattern: Annotated[tuple[Pattern, ...], doc("RE2 patterns; any one will do.")] = ()
    ignore_case: Annotated[bool, doc("For `terms`. A pattern says `(?i)` itself.")] = False
    whole_words: Annotated[bool, doc("Whether a term may not be part of a longer word.")] = True
    files: Annotated[Globs, doc("Patterns for the files to search. By default, all.")] = ()
    language: Annotated[tuple[str, ...], doc("Search only sources in these languages.")] = ()
    scope: Annotated[Scope, doc("The part of each source in which a match counts.")] = "anywhere"
    section: Annotated[tuple[Heading, ...], doc("Search only under one of these titles.")] = ()
    stance: Annotated[tuple[Stance, ...], doc("Count only prose that says it in this way.")] = ()
    near: Annotated[
        tuple[Pattern, ...], doc("Patterns that must all match in the prose close by.")
    ] = ()
    within: Annotated[
        int, Meta(ge=0, le=20), doc("How many sentences on each side `near` reaches.")
    ] = 0
    unless: Annotated[
        tuple[Pattern, ...],
        doc("What would contradict it. If the prose may assert one, a match is undecided."),
    ] = ()
    count: Annotated[Count, doc("How many matches.")] = AT_LEAST_ONE

    shorthand = "terms"
    examples = (
        passes("roll back", {"plan.md": "If it breaks, we roll\nback."}),
        passes("{terms: fetch, scope: code}", {"app.ts": "const reply = await fetch(url);"}),
        passes(
            "{terms: queue, section: Advice, stance: denied}",
            {"design.md": "## Advice\nDo not add a queue."},
        ),
        fails("{terms: fetch, scope: code}", {"app.ts": "// TODO: fetch the list\nlet list = [];"}),
        fails("{terms: queue, stance: asserted}", {"design.md": "Do not add a queue."}),
        abstains("{terms: fetch, scope: code}", {"answer.md": "Call `fetch` to get the list."}),
        abstains("{terms: fetch, files: app.ts}", {"answer.md": "```ts\nfetch(url);\n```"}),
    )

    def __post_init__(self) -> None:
        if not self.terms and not self.pattern:
            raise ValueError("there is nothing to look for; give 'terms' or 'pattern'")
        if not all(term.strip() for term in self.terms):
            raise ValueError("a term is blank")
        if self.scope in CODE_SCOPES and (self.stance or self.near or self.unless):
            raise ValueError(f"'stance', 'near' and 'unless' read prose, not '{self.scope}'")
        for name in self.language:
            if not language_of_tag(name):
                raise ValueError(f"the language '{name}' is not known; choose by 'files' instead")

    def run(self, workspace: Workspace) -> Outcome:
        languages = tuple(map(language_of_tag, self.language))
        selection = select(workspace, self.files, languages, self.scope in CODE_SCOPES)
        tally = _Tally()
        for source in selection.searched:
            self._search(workspace, source, tally)
        for source, where in selection.doubtful:
            match = next(self._matches_outside(workspace, source), None)
            tally.doubts += [(match, where)] if match else []
        subject = self._subject(workspace, selection.searched, tally)
        doubt = selection.unread
        if self.section and not self._sections(workspace, selection.searched):
            doubt = doubt or near_title(workspace, self.section, self.files)
        if tally.doubts:
            doubt = f"{tally.doubts[0][0]} has it {tally.doubts[0][1]}"
        return self._outcome(workspace, tally, subject, doubt)

    def _outcome(
        self, workspace: Workspace, tally: _Tally, subject: list[Evidence], doubt: str | None
    ) -> Outcome:
        found = len(tally.counted)
        cited = [span.cite(f"'{span.excerpt()}' is here") for span in tally.counted[:20]]
        reason = f"{self._wanted} is not {self._where}"
        if found:
            times = f" {found} times" if found > 1 else ""
            reason = f"'{tally.counted[0].excerpt()}' is {self._where}{times}"
            if against := (tally.contrary or self._contradictions(workspace))[:1]:
                cited.append(against[0].cite("this says otherwise"))
                return undecided(f"{reason}, but {against[0]} says otherwise", cited)
        allowed = self.count.allows(found, float("inf") if doubt else found)
        if allowed is None:
            cited += [span.cite(f"it is here, {why}") for span, why in tally.doubts[:3]]
            return undecided(f"{reason}, but {doubt}", cited)
        if allowed and not (cited or subject):
            return undecided(f"{reason}, but nothing that the ban applies to was found")
        if allowed:
            return passed(reason, cited or subject)
        if found:
            reason += f", where {self.count} should be"
        return Outcome(NOTHING, NOTHING, reason, tuple(cited), tuple(cited or subject))

    @property
    def _reads_prose(self) -> bool:
        return self.scope == "prose" or bool(self.stance or self.near)

    def _ranges(self, text: str) -> list[tuple[int, int]]:
        """The matches in order, with those that overlap an earlier one left out."""
        finders = [pattern.ranges(text) for pattern in self.pattern]
        if self.terms:
            literal = terms.exact(self.terms, self.ignore_case, self.whole_words)
            finders.append(match.span() for match in literal.finditer(text))
        kept: list[tuple[int, int]] = []
        for start, end in sorted(r for ranges in finders for r in islice(ranges, _MOST_MATCHES)):
            if end > start and (not kept or start >= kept[-1][1]):
                kept.append((start, end))
        return kept

    def _resemblance(self, source: Source) -> Span | None:
        """Text that differs from a term only in spacing, in quotes or, in prose, in case."""
        if not self.terms:
            return None
        folded = self.ignore_case or is_prose(source.language)
        found = terms.loose(self.terms, folded, self.whole_words).search(source.text)
        return Span(source, *found.span()) if found else None

    def _matches_outside(self, workspace: Workspace, source: Source) -> Iterator[Span]:
        spans = [Span(source, *found) for found in self._ranges(source.text)]
        spans += [] if spans or not (like := self._resemblance(source)) else [like]
        return (span for span in spans if not in_counterexample(workspace, span))

    def _search(self, workspace: Workspace, source: Source, tally: _Tally) -> None:
        as_written = self._ranges(source.text)
        # Markup or a line break may stand in the middle of what is looked for.
        cleaned = self._reads_prose or (not as_written and is_prose(source.language))
        document = document_of(workspace, source) if cleaned else None
        if self._reads_prose and document is None and self.scope == "prose":
            return
        ranges = self._ranges(document.text) if document else as_written
        if len(ranges) >= _MOST_MATCHES:
            tally.doubts.append((source.whole(), "too many times to count"))
        if not ranges:
            like = Span(source, *as_written[0]) if as_written else self._resemblance(source)
            if like and self._placed(workspace, like) is not False:
                tally.doubts.append((like, "in another spelling"))
        for start, end in ranges:
            excerpt = Excerpt(document, start, end) if document else None
            span = excerpt.span if excerpt else Span(source, start, end)
            placed = self._placed(workspace, span)
            reading = self._reading(workspace, excerpt) if placed is not False else "elsewhere"
            if reading == "contrary":
                tally.contrary.append(span)
            elif reading == "counts" and placed:
                tally.counted.append(span)
            elif reading != "elsewhere":
                tally.doubts.append((span, reading if placed else "where it may not count"))

    def _placed(self, workspace: Workspace, span: Span) -> bool | None:
        answers = [in_section(extents(workspace, self.section), span)] if self.section else []
        if self.scope in CODE_SCOPES:
            answers.append(in_code_scope(workspace, span, self.scope))
        elif in_counterexample(workspace, span):
            answers.append(None)
        return False if False in answers else None if None in answers else True

    def _reading(self, workspace: Workspace, match: Excerpt | None) -> str:
        """`counts`, `contrary`, `elsewhere`, or what makes the match doubtful."""
        if not self._reads_prose:
            return "counts"
        if match is None:
            return "outside prose"
        if not self._is_report(workspace, match.document):
            return "elsewhere" if self.scope == "prose" else "in an input or a log"
        context = sentences_around(match, self.within).text if self.near else ""
        if not all(pattern.search(context) for pattern in self.near):
            return "elsewhere"
        if self.stance and (said := stance(match)) not in self.stance:
            if said == "unclear":
                return "in words whose stance is unclear"
            return "contrary" if _OPPOSITE.get(said) in self.stance else "elsewhere"
        return (
            "in a code block"
            if self.scope == "prose" and match.passage.kind == "code"
            else "counts"
        )

    def _is_report(self, workspace: Workspace, document: Document) -> bool:
        return bool(self.files or self.language) or document in reports(workspace, ())

    def _contradictions(self, workspace: Workspace) -> list[Span]:
        excerpts = (
            possibly_asserted(reports(workspace, self.files), self.unless) if self.unless else []
        )
        return [excerpt.span for excerpt in islice(excerpts, 1)]

    def _sections(self, workspace: Workspace, searched: list[Source]) -> list[Span]:
        found = extents(workspace, self.section)
        return [s.title for path in sorted({s.path for s in searched}) for s in found.get(path, ())]

    def _subject(
        self, workspace: Workspace, searched: list[Source], tally: _Tally
    ) -> list[Evidence]:
        if self.stance:
            # Silence takes no side, so a ban on a stance needs the contrary to be said.
            return [span.cite("the contrary is said here") for span in tally.contrary[:3]]
        if self.section:
            return [
                title.cite("this was searched") for title in self._sections(workspace, searched)[:3]
            ]
        if self.scope == "prose":
            searched = [source for source in searched if document_of(workspace, source)]
        return [s.whole().cite("this was searched") for s in searched if s.text.strip()][:3]

    @property
    def _wanted(self) -> str:
        shown = [f"'{term}'" for term in self.terms]
        shown += [f"/{p}/" if len(str(p)) <= 60 else f"/{str(p)[:57]}.../" for p in self.pattern]
        return listing(shown)

    @property
    def _where(self) -> str:
        parts = [
            listing(self.stance) if self.stance else "found",
            "" if self.scope == "anywhere" else f"in {self.scope.replace('_', ' ')}",
            f"under {listing(self.section)}" if self.section else "",
            f"in {listing(self.files or self.language)}" if self.files or self.language else "",
            "with what must be near it" if self.near else "",
        ]
        return " ".join(part for part in parts if part)

    def describe(self) -> str:
        times = "" if self.count == AT_LEAST_ONE else f" {self.count} times"
        return f"{self._wanted} is {self._where}{times}"

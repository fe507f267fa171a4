from typing import Annotated

from rubric_static.checks.base import abstains, fails, passes
from rubric_static.checks.document.documents import (
    MAY_BE_MEANT,
    document_of,
    near_title,
    once_per_workspace,
    reports,
    said,
)
from rubric_static.checks.document.text_places import CODE_SCOPES, extents, places_to_search
from rubric_static.checks.document.text_query import Tally, TextQuery
from rubric_static.checks.options import AT_LEAST_ONE, Count, Pattern, doc, listing
from rubric_static.checks.outcome import NOTHING, Outcome, passed, undecided
from rubric_static.checks.registry import kind
from rubric_static.facts.source import Evidence, Source, Span
from rubric_static.languages.catalog import dialects, language_of_tag
from rubric_static.workspace import Workspace

_MOST_CITED = 5


@kind("text")
class Text(TextQuery, frozen=True):
    """A term or a pattern occurs, in any language, within a scope and with a stance."""

    unless: Annotated[
        tuple[Pattern, ...],
        doc("What would contradict it. If the prose may assert one, a match is undecided."),
    ] = ()
    count: Annotated[Count, doc("How many matches.")] = AT_LEAST_ONE
    what: Annotated[str, doc("What is looked for, in plain words, for the reason given.")] = ""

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

    @once_per_workspace
    def run(self, workspace: Workspace) -> Outcome:
        languages = tuple(one for tag in self.language for one in dialects(language_of_tag(tag)))
        places = places_to_search(workspace, self.files, languages, self.scope in CODE_SCOPES)
        enough = max(self.count.min, _MOST_CITED) if self.count.max is None else float("inf")
        tally = self.tally(workspace, places, enough)
        subject = self._subject(workspace, places.searched, tally)
        doubt = places.unread
        if self.section and not self._sections(workspace, places.searched):
            doubt = doubt or near_title(workspace, self.section, self.files)
        if tally.doubts:
            doubt = f"{tally.doubts[0][0]} has it {tally.doubts[0][1]}"
        return self._outcome(workspace, tally, subject, doubt)

    def _outcome(
        self, workspace: Workspace, tally: Tally, subject: list[Evidence], doubt: str | None
    ) -> Outcome:
        found = len(tally.counted)
        cited = [span.cite(f"'{span.excerpt()}' is here") for span in tally.counted[:_MOST_CITED]]
        reason = f"{self._wanted} is not {self._where}"
        if found:
            times = f" {found} times" if self.count != AT_LEAST_ONE and not tally.is_enough else ""
            shown = f"'{tally.counted[0].excerpt()}'"
            reason = f"{f'{self.what} ({shown})' if self.what else shown} is {self._where}{times}"
            if against := next(iter(tally.contrary), None) or self._contradiction(workspace, tally):
                cited.append(against.cite("this may say otherwise"))
                return undecided(f"{reason}, but {against} says '{against.excerpt()}'", cited)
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

    def _contradiction(self, workspace: Workspace, tally: Tally) -> Span | None:
        """The words of a match do not contradict that match."""
        if not self.unless:
            return None
        found = (e.span for e in said(reports(workspace, self.files), self.unless, MAY_BE_MEANT))
        return next((s for s in found if not any(_holds(own, s) for own in tally.counted)), None)

    def _sections(self, workspace: Workspace, searched: list[Source]) -> list[Span]:
        found = extents(workspace, self.section)
        return [s.title for path in sorted({s.path for s in searched}) for s in found.get(path, ())]

    def _subject(
        self, workspace: Workspace, searched: list[Source], tally: Tally
    ) -> list[Evidence]:
        if self.stance:
            # Silence takes no side, so only saying the opposite can satisfy a ban.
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
        return self.what or listing(shown)

    @property
    def _where(self) -> str:
        parts = [
            listing(self.stance) if self.stance else "found",
            "" if self.scope == "anywhere" else f"in {self.scope.replace('_', ' ')}",
            f"under {listing(self.section)}" if self.section else "",
            f"in {listing(self.files or self.language)}" if self.files or self.language else "",
            "with what must be near it" if self.near and not self.what else "",
        ]
        return " ".join(part for part in parts if part)

    def describe(self) -> str:
        times = "" if self.count == AT_LEAST_ONE else f" {self.count} times"
        return f"{self._wanted} is {self._where}{times}"


def _holds(outer: Span, inner: Span) -> bool:
    return outer.source is inner.source and outer.start <= inner.start and inner.end <= outer.end

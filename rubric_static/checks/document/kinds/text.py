import re
from collections.abc import Iterator
from math import inf
from typing import Annotated

from msgspec.structs import replace

from rubric_static.answers.catalog import dialects, language_of_tag
from rubric_static.checks.base import abstains, fails, passes
from rubric_static.checks.document.documents import MAY_BE_MEANT, document_of, reports, said
from rubric_static.checks.document.sections import near_title, quoted
from rubric_static.checks.document.text_places import (
    CODE_SCOPES,
    SearchArea,
    search_area,
    section_ranges,
)
from rubric_static.checks.document.text_query import Matches, TextQuery
from rubric_static.checks.finding import Finding
from rubric_static.checks.options import (
    AT_LEAST_ONE,
    Count,
    Pattern,
    doc,
    files_in_words,
    listing,
    with_article,
)
from rubric_static.checks.outcome import Outcome, passed, undecided
from rubric_static.checks.quantifier import quantify
from rubric_static.checks.registry import kind
from rubric_static.facts.source import Evidence, Source, Span
from rubric_static.workspace import Workspace

_MOST_CITED = 5
_VERBS: dict[tuple[str, ...], str] = {("asserted",): "asserts", ("denied",): "denies"}
_NOUNS: dict[tuple[str, ...], str] = {("asserted",): "statement", ("denied",): "denial"}
_WORD_START, _WORD_END = re.compile(r"[A-Za-z]*\Z"), re.compile(r"[A-Za-z]*")
_LONGEST_WORD = 20


@kind("text")
class Text(TextQuery, frozen=True):
    """A term or a pattern occurs, in any language, within a scope and with a stance.

    It reads as a person does: line wrapping, invisible characters and HTML entities do not matter.
    It knows no synonyms. It abstains if a term is there only in another case, number or spacing,
    only in what is shown as a mistake, or in words whose stance is unclear.
    """

    unless: Annotated[
        tuple[Pattern, ...],
        doc("What would contradict it. If the prose may assert one, a match is undecided."),
    ] = ()
    count: Annotated[Count, doc("How many matches.")] = AT_LEAST_ONE
    what: Annotated[str, doc("What is looked for, in plain words, for the reason given.")] = ""

    shorthand = "terms"
    examples = (
        passes("roll back", {"plan.md": "If it breaks, we roll\nback."}),
        passes("List<String>", {"answer.md": "Return a List&lt;String&gt;."}),
        passes("{pattern: '(?m)^fix\\('}", {"answer.md": "```\nfix(ui): close the menu\n```"}),
        passes("{terms: fetch, scope: code}", {"app.ts": "const reply = await fetch(url);"}),
        passes(
            "{terms: queue, section: Advice, stance: denied}",
            {"design.md": "## Advice\nDo not add a queue."},
        ),
        fails("{terms: fetch, scope: code}", {"app.ts": "// TODO: fetch the list\nlet list = [];"}),
        fails("{terms: queue, stance: asserted}", {"design.md": "Do not add a queue."}),
        abstains("rollback", {"answer.md": "Rollbacks are cheap."}),
        abstains("{terms: fetch, scope: code}", {"answer.md": "Call `fetch` to get the list."}),
        abstains("{terms: fetch, files: app.ts}", {"answer.md": "```ts\nfetch(url);\n```"}),
    )

    def run(self, workspace: Workspace) -> Outcome:
        area = search_area(workspace, self.files, self.languages_read(), self.scope in CODE_SCOPES)
        found = self.search(workspace, area, _MOST_CITED if self.count == AT_LEAST_ONE else inf)
        candidates = [passed(self._finding(match)) for match in found.counted]
        if candidates and (against := self._contradiction(workspace, found)):
            doubted = candidates[0].but(f"{against} may say otherwise ({_quoted(against)})")
            return undecided(doubted.finding, (*doubted.evidence, against.cite("this disagrees")))
        doubts = [f"{match} has {_quoted(match, 40)} {why}" for match, why in found.doubts[:3]]
        for (match, _), doubt in zip(found.doubts, doubts, strict=False):
            question = f"whether that counts as {self._sought if self.what else 'a match'}"
            candidates.append(undecided(Finding(question, obstacle=doubt, place=match)))
        outcome = quantify(
            self._sought,
            candidates,
            gaps=self._gaps(workspace, area, doubts),
            searched=self._searched(workspace, area.searched, found),
            count=self.count,
            within=self._where or None,
        )
        if outcome.verdict != "undecided" and not found.counted:
            return self._with_hint_on_anchors(workspace, area, outcome)
        return outcome

    def _finding(self, match: Span) -> Finding:
        shown = _quoted(match)
        verb = _VERBS.get(self.stance, "mentions" if self.what or self.stance else "has")
        thing = f"{self.what} ({shown})" if self.what else shown
        return Finding(str(match), f"{verb} {thing}", place=match)

    def _gaps(
        self, workspace: Workspace, area: SearchArea, doubts: list[str]
    ) -> Iterator[str | None]:
        yield from doubts
        yield area.unread
        if self.section and not self._sections(workspace, area.searched):
            yield near_title(workspace, self.section, self.files)

    def _with_hint_on_anchors(
        self, workspace: Workspace, area: SearchArea, outcome: Outcome
    ) -> Outcome:
        """The verdict stands, but its author may have expected `^` or `$` to match on each line."""
        by_line = tuple(filter(None, (pattern.on_each_line() for pattern in self.pattern)))
        missed = by_line and replace(self, terms=(), pattern=by_line).search(workspace, area, 1)
        if not missed or not missed.counted:
            return outcome
        match = missed.counted[0]
        hint = "^ and $ are the ends of the whole text, unless the pattern starts with (?m)"
        message = f"/{self.pattern[0]}/ would match line {match.line}, but {hint}."
        workspace.warn("pattern-anchors", message, match.source.path)
        finding = Finding(self._sought, f"is only inside the text, at {match}: {hint}")
        return Outcome(outcome.low, outcome.high, finding, outcome.evidence, outcome.subject)

    def _contradiction(self, workspace: Workspace, found: Matches) -> Span | None:
        """The words of a match do not contradict that match."""
        if found.contrary or not self.unless:
            return next(iter(found.contrary), None)
        spans = (e.span for e in said(reports(workspace, self.files), self.unless, MAY_BE_MEANT))
        return next((s for s in spans if not any(own.contains(s) for own in found.counted)), None)

    def _sections(self, workspace: Workspace, searched: list[Source]) -> list[Span]:
        found = section_ranges(workspace, self.section)
        return [s.title for path in sorted({s.path for s in searched}) for s in found.get(path, ())]

    def _searched(
        self, workspace: Workspace, searched: list[Source], found: Matches
    ) -> list[Evidence]:
        if self.stance:
            # Silence takes no side, so only saying the opposite can satisfy a ban.
            return [span.cite("the contrary is said here") for span in found.contrary[:3]]
        if self.section:
            return [
                title.cite("this was searched") for title in self._sections(workspace, searched)[:3]
            ]
        if self.scope == "prose":
            searched = [source for source in searched if document_of(workspace, source)]
        return [s.whole().cite("this was searched") for s in searched if s.text.strip()][:3]

    @property
    def _sought(self) -> str:
        patterns = [f"/{p}/" if len(str(p)) <= 60 else f"/{str(p)[:57]}.../" for p in self.pattern]
        thing = self.what or listing([*quoted(self.terms), *patterns])
        if self.stance:
            noun = _NOUNS.get(self.stance, f"{listing(self.stance)} mention")
            return with_article(f"{noun} of {thing}")
        return f"a mention of {thing}" if self.what else f"a match for {thing}"

    @property
    def _where(self) -> str:
        scope = "" if self.scope == "anywhere" else self.scope.replace("_", " ")
        if self.language and not self.files:
            scope = f"{listing(self.language)} {scope or 'files'}"
        parts = [
            f"in {scope}" if scope else "",
            f"under {listing(quoted(self.section))}" if self.section else "",
            f"in {files_in_words(self.files)}" if self.files else "",
            "with what must be near it" if self.near and not self.what else "",
        ]
        return " ".join(part for part in parts if part)

    def languages_read(self) -> tuple[str, ...]:
        named = (one for tag in self.language for one in dialects(language_of_tag(tag)))
        return tuple(dict.fromkeys(named))

    def describe(self) -> str:
        times = "" if self.count == AT_LEAST_ONE else f" {self.count} times"
        return f"{self._sought} is found {self._where}".strip() + times


def _quoted(match: Span, width: int = 60) -> str:
    """A pattern may match half a word, and the reader needs all of it."""
    text, start, end = match.source.text, match.start, match.end
    if match.text[:1].isalpha():
        start -= len(_WORD_START.findall(text[max(start - _LONGEST_WORD, 0) : start])[0])
    if match.text[-1:].isalpha():
        end += len(_WORD_END.findall(text[end : end + _LONGEST_WORD])[0])
    return f"'{Span(match.source, start, end).excerpt(width)}'"

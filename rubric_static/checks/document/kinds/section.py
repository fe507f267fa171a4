from itertools import pairwise
from typing import Annotated

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.combinators import all_of, any_of
from rubric_static.checks.document.documents import Globs, cite_read, reports
from rubric_static.checks.document.sections import Heading, near_title, quoted, titled
from rubric_static.checks.finding import Finding
from rubric_static.checks.options import doc, listing
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.checks.quantifier import quantify
from rubric_static.checks.registry import kind
from rubric_static.facts.document import Document, Excerpt, Section
from rubric_static.facts.source import Evidence
from rubric_static.languages.documents.markup import is_placeholder
from rubric_static.workspace import Workspace


@kind("section")
class HasSections(Check, frozen=True):
    """A report has sections with these titles, in any style of heading or as keys.

    Case, numbering and emoji do not count. It abstains on a title that shares a word with the one
    asked for, or is in a list, a table or a sample in a fence. A title in other words fails.
    """

    titles: Annotated[tuple[Heading, ...], doc("The titles; each one is needed.")]
    in_order: Annotated[bool, doc("Whether they must come in the order given.")] = False
    allow_empty: Annotated[bool, doc("Whether a title with nothing under it counts.")] = False
    files: Annotated[Globs, doc("The files to read. By default, the report.")] = ()

    shorthand = "titles"
    examples = (
        passes("[Cause, Fix]", {"report.md": "## 1. Cause\nA race.\n\n## 2. Fix\nA lock."}),
        passes("[Cause, Fix]", {"notes.txt": "CAUSE\nA race.\n\nFix: a lock."}),
        fails("[Cause, Fix]", {"report.md": "## Cause\nA race, which is easy to fix."}),
        fails(
            "{titles: [Cause, Fix], in_order: true}",
            {"report.md": "## Fix\nA lock.\n\n## Cause\nA race."},
        ),
        abstains(
            "Cause", {"report.md": "# Plan\nWrite it up like so, later:\n```md\n## Cause\nA\n```"}
        ),
        abstains("Cause", {"report.md": "## Root cause\nA race."}),
    )

    def run(self, workspace: Workspace) -> Outcome:
        found = reports(workspace, self.files)
        outcome = all_of([self._has(workspace, found, title) for title in self.titles])
        if outcome.verdict != "pass":
            return outcome
        if self.in_order and len(self.titles) > 1:
            return any_of([self._order(workspace, document) for document in found])
        return passed(Finding("the report", f"has {self._names}"), outcome.evidence)

    def _has(self, workspace: Workspace, found: list[Document], title: Heading) -> Outcome:
        outcomes = [
            self._judge(workspace, document, sections)
            for document in found
            if (sections := titled(workspace, document, [title]))
        ]
        if outcomes:
            return any_of(outcomes)
        gap = near_title(workspace, [title], self.files)
        return quantify(
            f"a section titled '{title}'", (), gaps=[gap], searched=cite_read(found), within=""
        )

    def _judge(self, workspace: Workspace, document: Document, sections: list[Section]) -> Outcome:
        own = [s for s in sections if not document.passage_at(s.start).quoted]
        headings = [section for section in own if section.style == "heading"]
        labels = [section for section in own if section.style == "label"]
        # A label that comes again and again is part of each item, and no section.
        candidates = headings or (labels if len(labels) <= 2 else [])
        first = (candidates or sections)[0]
        cited = [_cite(document, first)]
        if not candidates:
            return undecided(
                f"'{first.title}' is only a label in a list, a table or a quote", cited
            )
        others = {section.start for section in titled(workspace, document, self.titles)}
        for section in candidates:
            body = document.text[section.body : section.end]
            starts = section.body + len(body) - len(body.lstrip())
            runs_on = starts in others and section.limit > section.end
            if self.allow_empty or not (is_placeholder(body) or runs_on):
                return passed(
                    Finding(
                        "the report",
                        f"has the section '{section.title}'",
                        place=_cite(document, section),
                    )
                )
        if first.limit > first.end:
            return undecided(f"the section '{first.title}' may be empty", cited)
        return failed(Finding(f"the section '{first.title}'", "is empty"), cited)

    def _order(self, workspace: Workspace, document: Document) -> Outcome:
        found = [titled(workspace, document, [title]) for title in self.titles]
        if not all(found):
            return undecided("the sections are not all in one document")
        places = [[s for s in same if s.style == "heading"] or same for same in found]
        cited = [_cite(document, same[0]) for same in places]
        for earlier, later in pairwise(places):
            if earlier[0].start > later[-1].start:
                return failed(
                    Finding(f"'{later[0].title}'", f"comes before '{earlier[0].title}'"), cited
                )
        if any(earlier[0].start > later[0].start for earlier, later in pairwise(places)):
            return undecided("a title comes twice, so the order is unclear", cited)
        return passed(Finding("the report", f"has {self._names}, in that order"), cited)

    @property
    def _names(self) -> str:
        plural = "sections" if len(self.titles) > 1 else "section"
        return f"the {plural} {listing(quoted(self.titles), 'and')}"

    def describe(self) -> str:
        order = ", in that order" if self.in_order else ""
        return f"{listing(self.files) if self.files else 'the report'} has {self._names}{order}"


def _cite(document: Document, section: Section) -> Evidence:
    title = Excerpt(document, section.start, section.body)
    return title.cite(f"the section '{section.title}' starts here")

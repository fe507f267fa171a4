from itertools import pairwise
from typing import Annotated

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.document.documents import Globs, reports
from rubric_static.checks.document.sections import Heading, near_title, quoted, titled
from rubric_static.checks.finding import Finding
from rubric_static.checks.options import Count, doc, listing
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.checks.quantifier import quantify
from rubric_static.checks.registry import kind
from rubric_static.english.sentences import breaks
from rubric_static.facts.document import Document, Excerpt, Section
from rubric_static.languages.documents.characters import is_unspaced
from rubric_static.languages.documents.markup import is_placeholder
from rubric_static.workspace import Workspace

_FEWEST_WORDS = 3


@kind("sentences")
class Sentences(Check, frozen=True):
    """A section of a report has so many sentences.

    It abstains if a list, a remark in brackets or an abbreviation decides the count.
    """

    section: Annotated[tuple[Heading, ...], doc("The section's title; any one will do.")]
    count: Annotated[Count, doc("How many sentences.")]
    files: Annotated[Globs, doc("The files to read. By default, the report.")] = ()

    examples = (
        passes(
            "{section: Summary, count: {min: 1, max: 1}}",
            {"report.md": "## Summary\nOld clients (e.g. Version 2.1) can no\nlonger log in."},
        ),
        fails(
            "{section: Summary, count: {max: 1}}",
            {"report.md": "Summary: Login is broken. It began on Monday."},
        ),
        abstains(
            "{section: Summary, count: {max: 1}}",
            {"report.md": "## Summary\nTwo things broke:\n- login\n- search"},
        ),
    )

    def run(self, workspace: Workspace) -> Outcome:
        outcomes = [
            self._judge(document, section)
            for document in reports(workspace, self.files)
            for section in titled(workspace, document, self.section)[:20]
        ]
        if not outcomes:
            gap = near_title(workspace, self.section, self.files)
            return quantify(f"a section titled {listing(quoted(self.section))}", (), gaps=[gap])
        if len({outcome.verdict for outcome in outcomes}) > 1:
            cited = [item for outcome in outcomes for item in outcome.evidence]
            return undecided(f"several sections are titled {listing(quoted(self.section))}", cited)
        return outcomes[0]

    def _judge(self, document: Document, section: Section) -> Outcome:
        certain, possible = _count(document, section)
        number = str(certain) if certain == possible else f"{certain} to {possible}"
        subject = f"the section '{section.title}'"
        observed = f"has {number} sentence{'' if number == '1' else 's'}"
        place = Excerpt(document, section.start, section.end).cite(f"{subject} {observed}")
        # An empty section says nothing in few sentences, and its text may be just below it.
        allowed = self.count.allows(certain, possible) if certain else None
        if allowed is None:
            return undecided(f"{subject} {observed}, depending on what counts as one", [place])
        if allowed:
            return passed(Finding(subject, observed, place=place))
        return failed(Finding(subject, observed, str(self.count), place))

    def describe(self) -> str:
        return f"the section {listing(self.section)} has {self.count} sentences"


def _is_whole(sentence: str) -> bool:
    return len(sentence.split()) + sum(map(is_unspaced, sentence)) // 2 >= _FEWEST_WORDS


def _count(document: Document, section: Section) -> tuple[int, int]:
    """The sentences that the section certainly has, and those that it may have."""
    passages = document.passages_in(section.body, section.end)
    inner_titles = {inner.start for inner in document.sections_in(section.body, section.end)}
    has_quote = any(passage.quoted for passage in passages)
    certain = possible = 0
    for number, passage in enumerate(passages):
        text = document.masked[max(passage.start, section.body) : passage.end]
        stops = list(breaks(text))
        cuts = [0, *(offset for offset, is_sure in stops if is_sure), len(text)]
        whole = [text[a:b] for a, b in pairwise(cuts) if _is_whole(text[a:b])]
        if text.endswith(":") and number + 1 < len(passages) and not stops:
            continue  # It leads into the next passage, and is part of that sentence.
        possible += len(stops) + 1
        is_remark = number > 0 and (
            passage.start in inner_titles or section.style != "heading" or text.startswith("(")
        )
        is_fragment = (
            passage.item and number > 0 and not (text[:1].isupper() and text.endswith("."))
        )
        is_prose = passage.kind == "text" or (passage.kind == "heading" and len(passages) == 1)
        is_own = passage.quoted == has_quote and not is_placeholder(text)
        if is_prose and is_own and not is_remark and not is_fragment:
            certain += len(whole)
    return certain, possible

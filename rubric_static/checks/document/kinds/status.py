from typing import Annotated

from msgspec import field

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.combinators import all_of
from rubric_static.checks.document import terms
from rubric_static.checks.document.documents import (
    Globs,
    cite_read,
    mentioned_elsewhere,
    reports,
    unread_report,
)
from rubric_static.checks.finding import Finding
from rubric_static.checks.options import doc, listing
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.checks.quantifier import quantify
from rubric_static.checks.registry import kind
from rubric_static.english.results import Result
from rubric_static.english.statuses import Status, other_results, statuses
from rubric_static.facts.document import Document, Excerpt
from rubric_static.workspace import Workspace, per_workspace


@kind("status")
class StatusList(Check, frozen=True):
    """One list of a report gives each of some items a result.

    The list may be a table, bullets, emoji, headings, keys or aligned text in a fence. Of
    "FAIL -> PASS", or of columns Before and After, the later counts. It abstains on an item that is
    mentioned without a plain result, or with two.
    """

    items: Annotated[tuple[str, ...], doc("A word for each item that the list must cover.")]
    aliases: Annotated[
        dict[str, tuple[str, ...]],
        doc("Other words for an item. Name the list's other items here too, to tell them from it."),
    ] = field(default_factory=dict)
    results: Annotated[
        dict[str, tuple[Result, ...]], doc("The results allowed for an item. By default, any.")
    ] = field(default_factory=dict)
    in_sentences: Annotated[
        bool, doc("Whether a sentence such as 'the build failed' counts as an entry.")
    ] = False
    files: Annotated[Globs, doc("The files to read. By default, the report.")] = ()

    shorthand = "items"
    examples = (
        passes("[lint, build]", {"report.md": "- \u2705 Lint\n- \u274c Build: two errors"}),
        passes(
            "{items: [lint, build], results: {build: fail}}",
            {"report.md": "| Step | Result |\n|---|---|\n| Lint | OK |\n| Build | FAILED |"},
        ),
        fails("[lint, build]", {"report.md": "Lint: PASS"}),
        fails("{items: build, results: {build: fail}}", {"report.txt": "[PASS] build"}),
        abstains("[lint, build]", {"report.md": "Lint and build gave no trouble."}),
    )

    def __post_init__(self) -> None:
        for item in sorted(self.results.keys() - set(self.items)):
            raise ValueError(f"'{item}' has a result, but is not among the 'items'")
        if not all(word.strip() for i in (*self.items, *self.aliases) for word in self._words(i)):
            raise ValueError("an item or an alias is blank")

    def run(self, workspace: Workspace) -> Outcome:
        found = reports(workspace, self.files)
        given = {
            item: [s for d in found for s in _statuses(workspace, d, self._words(item))]
            for item in self.items
        }
        outcome = all_of([self._judge(workspace, item, given[item]) for item in self.items])
        lists = [{_list_of(status) for status in given[item] if status.listed} for item in given]
        is_one_list = self.in_sentences or set.intersection(*lists)
        if outcome.verdict == "pass" and not is_one_list:
            return outcome.but("the results are not in one list")
        return outcome

    def _words(self, item: str) -> tuple[str, ...]:
        return (item, *self.aliases.get(item, ()))

    def _judge(self, workspace: Workspace, item: str, given: list[Status]) -> Outcome:
        counted = [status for status in given if status.listed or self.in_sentences]
        if not counted:
            return self._without_result(workspace, item)
        cited = [s.place.cite(f"{item}: {s.result or 'unclear'}") for s in counted[:3]]
        results = {status.result for status in given}
        subject = f"the reported result of '{item}'"
        marked = f"is {listing(sorted(r for r in results if r), 'and')}"
        if allowed := set(self.results.get(item, ())):
            if results <= allowed:
                return passed(Finding(subject, marked), cited)
            # A warning may be somebody's word for a fail, or for a pass.
            if not results & {*allowed, None, "warning"}:
                return failed(Finding(subject, marked, listing(self.results[item])), cited)
        elif None not in results and "skipped" not in results:
            return passed(Finding(subject, marked), cited)
        return undecided(f"{subject} is unclear", cited)

    def _without_result(self, workspace: Workspace, item: str) -> Outcome:
        found = reports(workspace, self.files)
        mention = terms.word_starts(self._words(item))
        for document in found:
            if match := mention.search(document.text):
                cited = [Excerpt(document, *match.span()).cite(f"{item} is mentioned here")]
                return undecided(
                    f"the report mentions '{item}', but gives it no plain result", cited
                )
        if any(document.is_foreign for document in found):
            return undecided(f"the report does not name '{item}', but may not be in English")
        known = tuple(word for name in (*self.items, *self.aliases) for word in self._words(name))
        allowed = self.results.get(item)
        for document in found:
            for other in other_results(document, terms.within_names(known)):
                if not allowed or other.result in (*allowed, "warning"):
                    cited = [other.place.cite("a result for something else")]
                    doubt = f"the report does not name '{item}', but another result may be for it"
                    return undecided(doubt, cited)
        gap = unread_report(workspace, self.files) or mentioned_elsewhere(
            workspace, self.files, terms.word_starts((item,))
        )
        return quantify(f"a result for '{item}'", (), gaps=[gap], searched=cite_read(found))

    def describe(self) -> str:
        wanted = [
            f"{item} as {listing(self.results[item])}" if item in self.results else item
            for item in self.items
        ]
        return f"the report lists a result for {listing(wanted, 'and')}"


@per_workspace
def _statuses(workspace: Workspace, document: Document, words: tuple[str, ...]) -> list[Status]:
    found = statuses(document, terms.within_names(words))
    return [status for status in found if not workspace.is_set_apart(status.place.span)]


def _list_of(status: Status) -> tuple[object, ...]:
    """Entries are in one list when they have one shape, with no heading between them."""
    document, passage = status.place.document, status.place.passage
    if passage.kind == "heading":
        return (document, "headings")
    headings = (
        s.start for s in reversed(document.sections_in(0, passage.start)) if s.style == "heading"
    )
    return (document, passage.kind, passage.item, next(headings, None))

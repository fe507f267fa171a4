from math import inf
from typing import Annotated, Literal

from rubric_static.answers.catalog import is_prose
from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.document.documents import Globs, document_of
from rubric_static.checks.document.parts import Part, Parts, inner_parts, parts
from rubric_static.checks.document.sections import Heading, quoted
from rubric_static.checks.finding import Finding
from rubric_static.checks.options import Count, doc, listing
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.checks.quantifier import each_passes
from rubric_static.checks.registry import kind
from rubric_static.facts.document import Document
from rubric_static.facts.source import Source
from rubric_static.languages.documents.sizes import size
from rubric_static.workspace import Workspace, markdown_tokens

_STEPS = "{unit: items, section: Steps, count: 3}"
_SHORT = "{unit: words, count: {max: 4}}"


@kind("length")
class Length(Check, frozen=True):
    """The report, a file or a section has so many lines, words, characters, items or blocks.

    It abstains if the way of counting decides: words with or without code and markup, Chinese or
    Japanese by word or by character, items with or without nested ones.
    """

    unit: Annotated[
        Literal["lines", "words", "characters", "bytes", "items", "blocks"],
        doc("What to count. Blank `lines` count; `items` are in lists; `blocks` are fenced code."),
    ]
    count: Annotated[Count, doc("How many.")]
    section: Annotated[tuple[Heading, ...], doc("Count only under one of these titles.")] = ()
    files: Annotated[
        Globs, doc("Each matching file must have that length. By default, the report.")
    ] = ()

    examples = (
        passes(_SHORT, {"answer.md": "Use a **lock**."}),
        passes(_STEPS, {"plan.md": "## Steps\n1. Build\n2. Test\n3. Ship"}),
        passes("{unit: lines, files: '*.py', count: {max: 2}}", {"a.py": "a\nb\n", "b.py": "c\n"}),
        fails(_STEPS, {"plan.md": "## Steps\n1. Build\n2. Ship\n## Risks\n- Delay"}),
        fails("{unit: lines, files: '*.py', count: {max: 1}}", {"a.py": "a\nb\n", "b.py": "c\n"}),
        abstains(_SHORT, {"answer.md": "Run this:\n```sh\nmake clean all\n```"}),
        abstains(_STEPS, {"plan.md": "## Steps\n1. Build\n   - Test\n2. Ship"}),
        abstains(_STEPS, {"plan.md": "## Steps\nBuild, test and ship."}),
    )

    def run(self, workspace: Workspace) -> Outcome:
        found = parts(workspace, "section" if self.section else "file", self.files, self.section)
        sizes = [self._size(workspace, part) for part in found.found]
        outcomes = [self._judge(p, *size) for p, size in zip(found.found, sizes, strict=True)]
        if not outcomes and not (self.files or self.section):
            return undecided(Finding(obstacle="there is no report to measure; give 'files'"))
        if not self.files and outcomes:
            total = self.count.allows(sum(low for low, _ in sizes), sum(high for _, high in sizes))
            verdicts = {outcome.verdict for outcome in outcomes} | {_VERDICTS[total]}
            if len(verdicts) > 1:
                return outcomes[0].but(f"{len(outcomes)} texts may be meant as {self._subject}")
            if gap := next(filter(None, found.gaps), None):
                return outcomes[0].but(gap)
            return outcomes[0]
        return each_passes(self._sought, outcomes, found.gaps)

    def _judge(self, part: Part, low: int, high: float) -> Outcome:
        number = f"at least {low}" if high == inf else f"{low} to {high}" if low < high else low
        observed = f"has {number} {self.unit.removesuffix('s') if high == low == 1 else self.unit}"
        allowed = None if part.doubt else self.count.allows(low, high)
        if allowed is None:
            obstacle = part.doubt or f"{part.name} {observed}, depending on what is counted"
            return undecided(Finding(obstacle=obstacle, place=part.cite()))
        if allowed:
            return passed(Finding(part.name, observed, place=part.cite()))
        return failed(Finding(part.name, observed, str(self.count), part.cite()))

    def _size(self, workspace: Workspace, part: Part) -> tuple[int, float]:
        whole = part.widest or part.source
        high: float
        if self.unit == "items" or self.unit == "blocks":
            inner = inner_parts(workspace, "item" if self.unit == "items" else "block", [part])
            low = sum(not one.doubt for one in inner.found)
            high = self._most(workspace, whole, inner)
        else:
            low, high = size(part.source, _prose(workspace, part.source), self.unit)
            if part.widest:
                high = size(whole, _prose(workspace, whole), self.unit)[1]
        return low, inf if whole.incomplete else high

    def _most(self, workspace: Workspace, whole: Source, inner: Parts) -> float:
        if any(inner.gaps) or not is_prose(whole.language):
            return inf
        types = [token.type for token in markdown_tokens(workspace, whole)]
        if self.unit == "blocks":
            return max(len(inner.found), types.count("fence") + types.count("code_block"))
        # A section may list things as the rows of a table, or under headings.
        others = types.count("tr_open") + types.count("heading_open")
        return types.count("list_item_open") + (others if self.section and self.count.min else 0)

    @property
    def _sought(self) -> str:
        if self.section:
            return f"a section titled {listing(quoted(self.section))}"
        return f"a file matching {listing(self.files)}"

    @property
    def _subject(self) -> str:
        if self.section:
            return f"the section {listing(quoted(self.section))}"
        return f"each file matching {listing(self.files)}" if self.files else "the report"

    def describe(self) -> str:
        return f"{self._subject} has {self.count} {self.unit}"


_VERDICTS = {True: "pass", False: "fail", None: "undecided"}


def _prose(workspace: Workspace, source: Source) -> Document | None:
    return document_of(workspace, source) if is_prose(source.language) else None

"""Runs any check on one part of a submission, as if that part were all of it."""

from typing import Annotated

from msgspec.structs import replace

from rubric_static.answers.catalog import dialects, is_prose, language_of_tag
from rubric_static.checks.base import Check, run_once
from rubric_static.checks.combinators import labelled
from rubric_static.checks.document.documents import Globs
from rubric_static.checks.document.parts import Part, Parts, Unit, holds, parts
from rubric_static.checks.document.sections import Heading, quoted
from rubric_static.checks.options import doc, listing, with_article
from rubric_static.checks.outcome import Outcome
from rubric_static.facts.code import Module
from rubric_static.facts.source import Source
from rubric_static.submission import Submission
from rubric_static.workspace import Workspace, per_workspace

_NOUNS = {"item": "list item", "block": "code block"}


class Confined(Check, frozen=True):
    """The options that `within` and `every` share."""

    check: Annotated[Check, doc("Any check. It sees one part at a time.")]
    unit: Annotated[
        Unit | None,
        doc(
            "What one part is. A `section` is what is under its title; a `subsection` has its "
            "heading too; an `item` is a top-level list item with all under it; a `block` is "
            "fenced code. By default, `section` if one is named, else `file`."
        ),
    ] = None
    section: Annotated[tuple[Heading, ...], doc("Only under one of these titles.")] = ()
    files: Annotated[Globs, doc("Only in these files. By default, the report.")] = ()
    language: Annotated[tuple[str, ...], doc("Only blocks in these languages.")] = ()

    def __post_init__(self) -> None:
        if self._unit == "file" and (self.section or not self.files):
            raise ValueError("say which parts: give 'files', a 'section', or another 'unit'")
        if self._unit == "section" and not self.section:
            raise ValueError("give the 'section', or use 'unit: subsection' for all of them")
        if self.language and self._unit != "block":
            raise ValueError("'language' goes with 'unit: block'")
        for name in self.language:
            if not language_of_tag(name):
                raise ValueError(f"the language '{name}' is not known")

    @property
    def _unit(self) -> Unit:
        return self.unit or ("section" if self.section else "file")

    @property
    def noun(self) -> str:
        """One part, such as "list item under 'Risks'"."""
        words = [_NOUNS.get(self._unit, self._unit)]
        if self.language:
            words.insert(0, listing(self.language))
        if self.section:
            words += ["titled" if self._unit == "section" else "under"]
            words += [listing(quoted(self.section))]
        if self.files:
            words += ["matching" if self._unit == "file" else "in", listing(self.files)]
        return " ".join(words)

    @property
    def sought(self) -> str:
        return with_article(self.noun)

    def parts(self, workspace: Workspace) -> Parts:
        result = parts(workspace, self._unit, self.files, self.section)
        if self.language:
            wanted = {one for tag in self.language for one in dialects(language_of_tag(tag))}
            unsaid = [part.name for part in result.found if not part.source.language]
            result.gaps += [f"{name} does not say what language it is in" for name in unsaid]
            result.found = [part for part in result.found if part.source.language in wanted]
        return result

    def outcome(self, workspace: Workspace, part: Part) -> Outcome:
        outcome = run_once(self.check, _narrowed(workspace, part.source))
        if part.widest and outcome.verdict != "undecided":
            widely = run_once(self.check, _narrowed(workspace, part.widest))
            if widely.verdict != outcome.verdict:
                return outcome.but(f"it is not clear where {part.name} ends")
        if not outcome.evidence and outcome.verdict == "fail":
            outcome = Outcome(
                outcome.low, outcome.high, outcome.finding, (part.cite(),), outcome.subject
            )
        return labelled(f"in {part.name}", outcome)


class _Narrowed(Workspace):
    """The other code stays, as if from the baseline: it resolves names, and earns nothing."""

    def __init__(self, whole: Workspace, part: Source) -> None:
        super().__init__(Submission(files=(), limits=whole.limits))
        self.baseline = whole.baseline
        self.diagnostics = whole.diagnostics
        self._whole = whole
        self.fences = [block for block in whole.fences if holds(part, block)]
        own = [part, *(block for block in self.fences if block.role == "solution")]
        self._own = set(own)
        others = [twin for source, twin in _twins(whole).items() if source not in self._own]
        self._visible = self._own | set(others)
        self.sources = own + others
        self.files = [source for source in self.sources if not source.fenced]

    def modules(self, language: str | None = None) -> list[Module]:
        """Each source is parsed twice at most, however many parts there are."""
        parsed = self._whole.modules(language) + _background(self._whole).modules(language)
        return [module for module in parsed if module.source in self._visible]


@per_workspace
def _narrowed(workspace: Workspace, part: Source) -> Workspace:
    return _Narrowed(workspace, part)


@per_workspace
def _twins(workspace: Workspace) -> dict[Source, Source]:
    code = (source for source in workspace.sources if not is_prose(source.language))
    return {source: replace(source, unchanged=True) for source in code}


@per_workspace
def _background(workspace: Workspace) -> Workspace:
    background = Workspace(workspace.submission)
    background.sources = list(_twins(workspace).values())
    return background

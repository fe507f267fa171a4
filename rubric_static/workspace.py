"""One submission as the checks see it. Everything is built on demand, and once."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, TypeVar, TypeVarTuple

from rubric_static.answers.catalog import is_code, language_of_file
from rubric_static.answers.edit_log import Side
from rubric_static.answers.final import FinalAnswer
from rubric_static.answers.formats import is_office_document, may_hold_code
from rubric_static.answers.lines import without_lines
from rubric_static.answers.unpacking import Unpacked
from rubric_static.facts.code import Module
from rubric_static.facts.source import DISOWNED, Diagnostic, Source, Span
from rubric_static.languages import LANGUAGES
from rubric_static.languages.parsing import Unparsable
from rubric_static.submission import Refused, Submission

if TYPE_CHECKING:
    from markdown_it.token import Token

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
_NOT_BUILT = object()


def per_workspace(
    build: Callable[[Workspace, *Arguments], T],
) -> Callable[[Workspace, *Arguments], T]:
    """Remember a function's result for each workspace and each set of positional arguments."""

    @wraps(build)
    def remembered(workspace: Workspace, *arguments: *Arguments) -> T:
        key = (build, *arguments)
        found: T = workspace.memory.get(key, _NOT_BUILT)
        if found is _NOT_BUILT:
            found = workspace.memory[key] = build(workspace, *arguments)
        return found

    return remembered


class Workspace:
    def __init__(
        self, submission: Submission, baseline: Submission | None = None, side: Side = "shown"
    ) -> None:
        self._given = submission
        self._unpacked = Unpacked(submission, baseline, side)
        self.submission = self._unpacked.submission
        self.handed_in = self._unpacked.handed_in
        """The text files as they were written, without a harness's. This is what a judge sees."""
        self.baseline = baseline
        self.limits = submission.limits
        self.memory: dict[Hashable, Any] = {}
        binary = (file.path for file in self.submission.files if file.text is None)
        self._refused = [
            *self.submission.refused,
            *(Refused(path, "it is binary") for path in binary if language_of_file(path)),
        ]
        self.diagnostics = self._unpacked.diagnostics | {
            Diagnostic("file-refused", f"Not read, because {item.cause}.", item.path)
            for item in self._refused
        }
        if submission.root and not self.submission.files and not self._refused:
            self.warn("no-files", "The submission has no files, or all of them are excluded.")

    @cached_property
    def _answer(self) -> FinalAnswer:
        answer = FinalAnswer(self._unpacked)
        for place in answer.edits.misfits:
            message = (
                f"The edit at line {place.first_line} does not fit {place.label}, "
                "so only the lines that it shows are read."
            )
            self.warn("edit-not-applied", message, place.path)
        return answer

    @cached_property
    def files(self) -> list[Source]:
        """The text files, less what was taken back. Patches and notebooks give way to theirs."""
        return self._answer.files

    @cached_property
    def fences(self) -> list[Source]:
        """Every block in the Markdown and text files, whatever its role."""
        return self._answer.fences

    @cached_property
    def sources(self) -> list[Source]:
        """The files, then the fences that are part of the solution."""
        return self.files + [block for block in self.fences if block.role == "solution"]

    @property
    def set_aside(self) -> list[Source]:
        """What was handed in and is not the solution: raw patches, transcripts, outputs."""
        return self._answer.set_aside

    @property
    def deleted(self) -> dict[str, Source]:
        """The files that edits delete, each with the place that says so."""
        return self._answer.edits.deleted

    @property
    def is_edited(self) -> bool:
        """Whether some of the work came as edits, which leave in place what they do not name."""
        return bool(self._answer.edits.places)

    @cached_property
    def unlisted(self) -> list[Refused]:
        """Files and folders that exist, or may, and are not among the sources."""
        return [*self.submission.refused, *self._unpacked.harness_files, *self._answer.unshown]

    @cached_property
    def unparsed(self) -> list[Source]:
        """Changed text that could hold code, less what is parsed or is surely not the answer."""
        settled: defaultdict[str, set[int]] = defaultdict(set)
        for block in self.fences:
            if block.role in DISOWNED or (block.role == "solution" and block.language in LANGUAGES):
                settled[block.path].update(block.real_lines)
        # Beside code, a transcript only tells how that code came about.
        has_code = any(is_code(one.language) and not one.unchanged for one in self.sources)
        roles = ("aside",) if has_code else ("aside", "transcript")
        files = [file for file in self.files if not file.unchanged and may_hold_code(file)]
        return [without_lines(file, settled[file.path]) for file in files] + [
            source for source in self.set_aside if source.role in roles and not source.unchanged
        ]

    def is_set_apart(self, span: Span) -> bool:
        """Whether a span of a document lies in a block that is not, or may not be, the answer."""
        return (span.source.path, span.line) in self._lines_set_apart

    @cached_property
    def _lines_set_apart(self) -> set[tuple[str, int]]:
        blocks = (block for block in self.fences if block.role in (*DISOWNED, "aside"))
        return {(block.path, line) for block in blocks for line in block.real_lines}

    @cached_property
    def before_and_after(self) -> tuple[Workspace, Workspace] | None:
        """Where edits lack their originals: what they show of the old text, and of the new."""
        if self._answer.edits.side != "shown" or not self._answer.edits.lacking_originals:
            return None
        before = Workspace(self._given, self.baseline, "before")
        return before, Workspace(self._given, self.baseline, "after")

    def modules(self, language: str | None = None) -> list[Module]:
        """The parsed sources, unchanged ones included, of one language or of all."""
        languages = LANGUAGES if language is None else (language,)
        return [module for name in languages for module in _parsed(self, name)[0]]

    def unread(self, language: str | None = None) -> list[Refused]:
        """What could hold code in the language (or any code) but was refused or not parsed."""
        languages = LANGUAGES if language is None else (language,)

        def could_hold_code(item: Refused) -> bool:
            named = language_of_file(item.path)
            if item.folder or named == "markdown":
                return True
            return is_code(named) if language is None else named == language

        refused = [item for item in self._refused if could_hold_code(item)] + self._answer.unshown
        if not any(is_code(source.language) for source in self.sources):
            documents = (
                file.path for file in self.submission.files if is_office_document(file.path)
            )
            refused += [Refused(path, "its format is not read") for path in documents]
        return refused + [item for name in languages for item in _parsed(self, name)[1]]

    def warn(self, code: str, message: str, path: str = "") -> None:
        self.diagnostics.add(Diagnostic(code, message, path))


@per_workspace
def markdown_tokens(workspace: Workspace, source: Source) -> list[Token]:
    from rubric_static.answers.markdown import block_tokens

    return workspace._answer.tokens.get(source) or block_tokens(source.text)


@per_workspace
def _parsed(workspace: Workspace, language: str) -> tuple[list[Module], list[Refused]]:
    modules, refused = [], []
    for source in workspace.sources:
        if source.language != language:
            continue
        try:
            modules.append(LANGUAGES[language].parse(source, workspace.limits.nesting))
        except Unparsable as error:
            refused.append(Refused(source.label, str(error)))
            workspace.warn("file-refused", f"Not parsed, because {error}.", source.path)
    return modules, refused

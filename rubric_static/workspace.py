"""One submission as the checks see it. Everything is built on demand, and once."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, TypeVar, TypeVarTuple

from msgspec.structs import replace

from rubric_static.answers.catalog import is_code, is_prose, language_of_file
from rubric_static.answers.fences import fences, may_have_fences
from rubric_static.answers.markdown import block_tokens
from rubric_static.facts.code import Module
from rubric_static.facts.source import Diagnostic, Source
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
    def __init__(self, submission: Submission, baseline: Submission | None = None) -> None:
        self.submission = submission
        self.baseline = baseline
        self.limits = submission.limits
        self.memory: dict[Hashable, Any] = {}
        binary = (file.path for file in submission.files if file.text is None)
        self._refused = [
            *submission.refused,
            *(Refused(path, "it is binary") for path in binary if language_of_file(path)),
        ]
        self.diagnostics = {
            Diagnostic("file-refused", f"Not read, because {item.cause}.", item.path)
            for item in self._refused
        }
        if submission.root and not submission.files and not self._refused:
            self.warn("no-files", "The submission has no files, or all of them are excluded.")

    @cached_property
    def files(self) -> list[Source]:
        """The real text files."""
        original = (
            {(_base_name(f.path), f.text) for f in self.baseline.files} if self.baseline else ()
        )
        return [
            Source(
                path=file.path,
                name=file.path,
                language=language_of_file(file.path, file.text),
                text=file.text,
                unchanged=(_base_name(file.path), file.text) in original,
            )
            for file in self.submission.files
            if file.text is not None
        ]

    @cached_property
    def fences(self) -> list[Source]:
        """Every fenced block in the real Markdown and text files, whatever its role."""
        real = [file for file in self.files if not file.unchanged]
        written = {file.language for file in real if is_code(file.language)}
        names = {_base_name(file.name) for file in real}

        def illustrates(block: Source) -> bool:
            # Beside real code, a snippet in a README shows that code and does not add to it.
            return _base_name(block.name) in names if block.name else block.language in written

        return [
            replace(block, role="illustration")
            if block.role == "solution" and illustrates(block)
            else block
            for file in self.files
            if is_prose(file.language) and may_have_fences(file.text)
            for block in fences(file, markdown_tokens(self, file))
        ]

    @cached_property
    def sources(self) -> list[Source]:
        """The real files, then the fences that are part of the solution."""
        return self.files + [block for block in self.fences if block.role == "solution"]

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

        refused = [item for item in self._refused if could_hold_code(item)]
        return refused + [item for name in languages for item in _parsed(self, name)[1]]

    def warn(self, code: str, message: str, path: str = "") -> None:
        self.diagnostics.add(Diagnostic(code, message, path))


def _base_name(path: str) -> str:
    return path.rpartition("/")[2].casefold()


@per_workspace
def markdown_tokens(workspace: Workspace, source: Source) -> list[Token]:
    return block_tokens(source.text)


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

"""The sources that a check on some languages reads, and what it may have missed."""

from collections.abc import Collection, Sequence

from msgspec import Struct, field

from rubric_static.answers.catalog import is_build_script, is_code, is_prose, language_of_file
from rubric_static.answers.formats import may_hold_text
from rubric_static.checks.file_patterns import in_files
from rubric_static.checks.general.kinds.file import FileExists
from rubric_static.checks.named_files import asked_for, beside_the_answer
from rubric_static.checks.options import PathGlob, listing, matches_path
from rubric_static.facts.source import Source, Span
from rubric_static.submission import Refused
from rubric_static.workspace import Workspace


class Selection(Struct):
    certain: list[Source] = field(default_factory=list)
    possible: list[Source] = field(default_factory=list)
    """Fences that may be the files asked for, but do not say so."""
    set_aside: list[Source] = field(default_factory=list)
    """Transcripts and the like, where a match proves nothing and rules out absence."""
    doubts: list[str] = field(default_factory=list)
    """Why there may be more than was read. A check adds its own."""

    @property
    def sources(self) -> list[Source]:
        return self.certain + self.possible

    def split(self, found: Sequence[Span]) -> tuple[list[Span], list[Span]]:
        """The spans in certain sources, and those in possible ones."""
        certain = set(self.certain)
        return (
            [span for span in found if span.source in certain],
            [span for span in found if span.source not in certain],
        )


def unnamed(fence: Source) -> str:
    return f"{fence.label} may be the file in question"


def _is_nested_data(source: Source) -> bool:
    is_data = not is_code(source.language) and not is_prose(source.language)
    return is_data and source.incomplete and source.text.lstrip("\n").startswith((" ", "\t"))


def select(
    workspace: Workspace, globs: Sequence[PathGlob], languages: Collection[str] | None
) -> Selection:
    """The changed sources that match a pattern, or all if there is none. None is any language."""

    def matches(name: str) -> bool:
        return not globs or in_files(globs, name)

    def is_wanted(language: str) -> bool:
        return languages is None or language in languages

    selection = Selection()
    wanted = listing(sorted(filter(None, languages or ())))
    changed = [source for source in workspace.sources if not source.unchanged]
    # Prose is left out: a chat answer is a Markdown file, and may show another in a fence.
    real = [source for source in changed if not source.fenced and not is_prose(source.language)]
    on_disk = {source.language for source in real if matches(source.name)}
    is_on_disk = any(map(is_wanted, on_disk))
    base_names = [PathGlob(str(glob).rpartition("/")[2] or "*") for glob in globs]
    # A notebook is code and prose under one name.
    readable = {source.name for source in changed if is_wanted(source.language)}
    as_written = {source.name: source for source in asked_for(workspace, globs)}
    for source in (*as_written.values(), *(s for s in changed if s.name not in as_written)):
        if source.name and matches(source.name):
            if languages is not None and is_wanted(source.language) and _is_nested_data(source):
                selection.doubts.append(f"{source.label} does not show what its keys are under")
            elif is_wanted(source.language):
                selection.certain.append(source)
            elif globs and source.name not in readable:
                selection.doubts.append(f"{source.label} is not in {wanted}")
        elif source.fenced and is_wanted(source.language) and source.language not in on_disk:
            if not source.name or matches_path(base_names, source.name):
                # Beside real files, data in a fence is as likely an example as an answer.
                is_unsure = globs or (real and not is_code(source.language))
                (selection.possible if is_unsure else selection.certain).append(source)
        elif source.fenced and not (source.name or source.language or is_on_disk):
            selection.doubts.append(f"{source.label} does not say what language it is in")
    selection.set_aside = [s for s in beside_the_answer(workspace, globs) if is_wanted(s.language)]
    # The rest of a build script is no place for what a check on programs looks for.
    is_on_programs = not globs and languages is not None and all(map(is_code, languages))
    selection.doubts += [
        f"{source.label} is not complete"
        for source in selection.sources
        if source.incomplete and not (is_on_programs and is_build_script(source.name))
    ]
    # An image holds no text, but a file that is asked for by name may.
    binary = [
        Refused(file.path, "it is binary")
        for file in workspace.submission.files
        if file.text is None
        if globs or language_of_file(file.path) or may_hold_text(file.path)
    ]
    selection.doubts += [
        str(item)
        for item in (*workspace.submission.refused, *binary)
        if item.folder or (matches(item.path) and is_wanted(language_of_file(item.path)))
    ]
    if not selection.sources and globs:
        if FileExists(files=tuple(globs)).run(workspace).verdict != "fail":
            selection.doubts.append(f"no file that matches {listing(globs)} could be read")
    elif not selection.sources and languages is not None:
        selection.doubts.append(f"there is no source in {wanted}")
    return selection

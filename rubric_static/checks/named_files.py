"""The files that a check names, on disk or as fences, and why there may be more of them."""

from collections import Counter
from collections.abc import Sequence

from rubric_static.answers.catalog import is_prose, language_of_file
from rubric_static.checks.file_patterns import in_files
from rubric_static.checks.options import PathGlob, matches_path
from rubric_static.facts.source import Source
from rubric_static.workspace import Workspace

_READ_BY_NAME = ("patch", "transcript")


def named_sources(workspace: Workspace, globs: Sequence[PathGlob]) -> list[Source]:
    """The new or changed text of each matching file. A file on disk outranks a fence."""
    found = {
        source.name: source
        for source in reversed([*asked_for(workspace, globs), *workspace.sources])
        if source.name and not source.unchanged and in_files(globs, source.name)
    }
    return [found[name] for name in sorted(found)]


def asked_for(workspace: Workspace, globs: Sequence[PathGlob]) -> list[Source]:
    """The patches and transcripts that a pattern singles out. `*.md` does not; `*.patch` does."""

    def singles_out(source: Source) -> bool:
        folder, slash, name = source.name.rpartition("/")
        extension = "" if source.role == "patch" else f".{name.rpartition('.')[2]}"
        another = f"{folder}{slash}other{extension}"
        return any(in_files([g], source.name) and not in_files([g], another) for g in globs)

    return [s for s in workspace.set_aside if s.role in _READ_BY_NAME and singles_out(s)]


def beside_the_answer(workspace: Workspace, globs: Sequence[PathGlob]) -> list[Source]:
    """Transcripts, outputs and the like. What they hold counts for nothing, but is a doubt."""
    chosen = asked_for(workspace, globs)
    return [
        source
        for source in workspace.set_aside
        if source.role != "patch" and not source.unchanged and source not in chosen
        # A document that is asked for by name may be meant to show old code, as a guide does.
        if (in_files(globs, source.name) if globs else source.role != "superseded")
    ]


def named_binaries(workspace: Workspace, globs: Sequence[PathGlob]) -> list[str]:
    inherited = workspace.baseline.files if workspace.baseline else ()
    return [
        file.path
        for file in workspace.submission.files
        if file.text is None and in_files(globs, file.path) and file not in inherited
    ]


def unread_match(workspace: Workspace, globs: Sequence[PathGlob]) -> str | None:
    """A file or folder that was passed over, and may match."""
    for item in workspace.unlisted:
        if item.folder or in_files(globs, item.path):
            return str(item)
    for folder in workspace.submission.generated:
        if any(folder.rpartition("/")[2] in str(glob).split("/") for glob in globs):
            return f"{folder} was skipped as a tool's output"
    return None


def stand_in(workspace: Workspace, globs: Sequence[PathGlob]) -> str | None:
    """What may be a matching file, though its name or its folder does not say so."""
    wanted = {language_of_file(str(glob)) for glob in globs}
    names = [str(glob).rpartition("/")[2].casefold() for glob in globs]
    is_answer = all(is_prose(file.language) for file in workspace.files if not file.unchanged)
    spoken_of: Counter[str] = Counter()
    found = {source.name for source in named_sources(workspace, globs)}
    for source in workspace.set_aside:
        if source.name not in found and source.name and in_files(globs, source.name):
            return f"{source.name} matches, but is not read as part of the solution"
    for source in (*workspace.sources, *(b for b in workspace.fences if b.role == "aside")):
        if source.unchanged or source.name in found:
            continue
        if any(matches_path(globs, name) or name.casefold() in names for name in source.other_than):
            spoken_of[source.path] += 1
            continue
        if source.fenced and source.name.casefold() in names:
            return f"{source.name} is shown without its folder"
        if source.name and _has_another_root(globs, source.name):
            return f"{source.name} may be that file, from another root folder"
        is_unnamed = source.fenced and not source.name and source.language in wanted
        if is_unnamed and (is_answer or not is_prose(source.language)):
            return f"{source.label} has no name and may be that file"
    for source in workspace.files if is_answer else ():
        is_other = not source.unchanged and source.name not in found
        if is_other and _headings(source.text, names) > spoken_of[source.path]:
            return f"{source.path} may give that file's content under its name"
    return None


def _has_another_root(globs: Sequence[PathGlob], path: str) -> bool:
    """What is handed in may be one folder of the project, or have the project deep inside it."""
    for glob in globs:
        steps = str(glob).rstrip("/").split("/")
        if len(steps) == 1 or "{" in "".join(steps[:-1]) or not steps[-1].strip("*"):
            continue
        # What starts with `*` says too little about a file that has lost its folders.
        named = (start for start in range(1, len(steps)) if not steps[start].startswith("*"))
        shorter = [PathGlob("/" + "/".join(steps[start:])) for start in named]
        if matches_path([*shorter, PathGlob(f"**/{str(glob).lstrip('/')}")], path):
            return True
    return False


def _headings(text: str, names: list[str]) -> int:
    """How many short lines have one of the names."""
    lines = (line for line in text.casefold().split("\n") if len(line.split()) <= 8)
    return sum(any(name in line for name in names if name) for line in lines)

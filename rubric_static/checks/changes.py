"""What became of each file, against the baseline."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from rubric_static.checks.file_patterns import in_files
from rubric_static.checks.options import PathGlob
from rubric_static.facts.source import Evidence
from rubric_static.submission import Submission
from rubric_static.workspace import Workspace

ChangeKind = Literal["added", "modified", "unchanged", "removed"]


class Change(Struct, frozen=True):
    path: str
    kind: ChangeKind | None
    place: Evidence | None
    obstacle: str = ""
    """Why its kind is not known."""
    is_new: bool = False


def changes(
    workspace: Workspace, baseline: Submission, globs: Sequence[PathGlob]
) -> Iterator[Change]:
    before = {file.path: file.text for file in baseline.files}
    after: dict[str, tuple[str | None, Evidence]] = {
        file.path: (None, Evidence(file.path, 1, 1, f"{file.path} is here"))
        for file in workspace.submission.files
        if file.text is None
    }
    # A file is compared as it was handed in, unless an edit elsewhere gives its text.
    edited = [source for source in workspace.files if source.path != source.name]
    for source in (*workspace.files, *workspace.handed_in, *edited):
        after[source.name] = (source.text, source.whole().cite(f"{source.name} is here"))
    shown = {_base_name(s.name): s for s in workspace.sources if s.fenced and not s.unchanged}
    after = _in_the_baselines_folder(after, before)
    for path in sorted(path for path in before.keys() | after.keys() if in_files(globs, path)):
        if path not in after:
            yield _absent(workspace, path, before, after)
            continue
        text, place = after[path]
        if path not in before:
            is_unread = any(item.folder or item.path == path for item in baseline.refused)
            if is_unread or _base_name(path) in map(_base_name, before.keys() - after.keys()):
                yield Change(path, None, place, f"{path} may be a file of the baseline")
            else:
                yield Change(path, "added", place, is_new=True)
        elif text is None and before[path] is None:
            yield Change(path, None, place, f"{path} is binary, and was not compared")
        elif text != before[path]:
            yield Change(path, "modified", place)
        elif block := shown.get(_base_name(path)):
            yield Change(path, None, place, f"{block.path} may give a new version of {path}")
        else:
            yield Change(path, "unchanged", place)


def _in_the_baselines_folder(
    after: dict[str, tuple[str | None, Evidence]], before: dict[str, str | None]
) -> dict[str, tuple[str | None, Evidence]]:
    """The whole submission may sit in one more folder than the baseline does."""
    inner = {path.partition("/")[2]: file for path, file in after.items() if "/" in path}
    folders = {path.partition("/")[0] for path in after}
    is_nested = len(folders) == 1 and after.keys().isdisjoint(before)
    return inner if is_nested and not inner.keys().isdisjoint(before) else after


def _absent(
    workspace: Workspace,
    path: str,
    before: dict[str, str | None],
    after: dict[str, tuple[str | None, Evidence]],
) -> Change:
    """A file is removed only if the submission is the whole project, and not just what changed."""
    if place := workspace.deleted.get(path):
        return Change(path, "removed", place.whole().cite(f"{path} is deleted here"))
    for item in workspace.submission.refused:
        if item.folder or _base_name(item.path) == _base_name(path):
            return Change(path, None, None, str(item))
    for name in (*(block.name for block in workspace.fences), *after.keys() - before.keys()):
        if _base_name(name) == _base_name(path):
            return Change(path, None, None, f"{path} is not there, but may be given as {name}")
    kept = sorted(before.keys() & after.keys())
    copied = [name for name in kept if after[name][0] == before[name]]
    if copied and not workspace.is_edited and len(kept) * 2 >= len(before) - 1:
        there = after[copied[0]][1]
        return Change(path, "removed", Evidence(there.path, 1, 1, "the project's other files stay"))
    return Change(path, None, None, f"{path} is absent, but only changed files may be handed in")


def _base_name(path: str) -> str:
    return path.rpartition("/")[2].casefold()

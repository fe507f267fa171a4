from typing import Annotated

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.file_patterns import in_files
from rubric_static.checks.options import AT_LEAST_ONE, Count, PathGlob, doc, listing
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.checks.registry import kind
from rubric_static.facts.source import Evidence
from rubric_static.languages.catalog import is_prose, language_of_file
from rubric_static.workspace import Workspace


@kind("file")
class FileExists(Check, frozen=True):
    """A file exists, on disk or as a fence that a heading, label or comment names."""

    path: Annotated[tuple[PathGlob, ...], doc("Patterns for the file; any one will do.")]
    count: Annotated[Count, doc("How many such files.")] = AT_LEAST_ONE
    allow_empty: Annotated[bool, doc("Whether a blank file counts.")] = True

    shorthand = "path"
    examples = (
        passes("NOTES.md", {"docs/notes.md": "# Notes"}),
        passes("main.py", {"answer.md": "### main.py\n```python\nprint(1)\n```"}),
        fails("NOTES.md", {"main.py": "print(1)"}),
        abstains("main.py", {"answer.md": "```python\nprint(1)\n```"}),
    )

    def run(self, workspace: Workspace) -> Outcome:
        found = self._found(workspace)
        doubt = self._doubt(workspace)
        allowed = self.count.allows(len(found), float("inf") if doubt else len(found))
        read = [
            s.whole().cite("a file of the submission") for s in workspace.files if not s.unchanged
        ]
        reason = f"found {listing(list(found)[:5], 'and')}" if found else self._missing
        if allowed is None or (allowed and not found and not read):
            return undecided(f"{reason}, but {doubt or 'the submission is empty'}", found.values())
        if allowed:
            return passed(reason, found.values() or read[:1])
        if found:
            reason += f", where {self.count} should match"
        return failed(reason, found.values(), subject=read[:1])

    @property
    def _missing(self) -> str:
        blank = "" if self.allow_empty else " with content"
        return f"no file{blank} matches {listing(self.path)}"

    def _found(self, workspace: Workspace) -> dict[str, Evidence]:
        found = {
            source.name: source.whole().cite(f"{source.name} is here")
            for source in reversed(workspace.sources)
            if source.name and not source.unchanged and in_files(self.path, source.name)
            if self.allow_empty or source.text.strip()
        }
        for file in workspace.submission.files:
            inherited = workspace.baseline is not None and file in workspace.baseline.files
            if file.text is None and in_files(self.path, file.path) and not inherited:
                found[file.path] = Evidence(file.path, 1, 1, f"{file.path} is here")
        return dict(sorted(found.items()))

    def _doubt(self, workspace: Workspace) -> str | None:
        """Why there may be more matching files than were found."""
        for item in workspace.submission.refused:
            if item.folder or in_files(self.path, item.path):
                return str(item)
        for folder in workspace.submission.generated:
            if any(folder.rpartition("/")[2] in str(glob).split("/") for glob in self.path):
                return f"{folder} was skipped as a tool's output"
        wanted = {language_of_file(str(glob)) for glob in self.path}
        names = [str(glob).rpartition("/")[2].casefold() for glob in self.path]
        is_answer = all(is_prose(f.language) for f in workspace.files if not f.unchanged)
        for source in workspace.sources:
            if source.unchanged or (source.name and in_files(self.path, source.name)):
                continue
            if source.fenced and source.name.casefold() in names:
                return f"{source.name} is shown without its folder"
            if source.fenced and not source.name and source.language in wanted:
                if is_answer or not is_prose(source.language):
                    return f"{source.label} has no name and may be that file"
            elif is_answer and not source.fenced and _has_heading(source.text, names):
                return f"{source.path} may give that file's content under its name"
        return None

    def describe(self) -> str:
        if self.count == AT_LEAST_ONE:
            return f"a file matches {listing(self.path)}"
        return f"{self.count} files match {listing(self.path)}"


def _has_heading(text: str, names: list[str]) -> bool:
    lines = text.casefold().split("\n")
    return any(name in line and len(line.split()) <= 8 for line in lines for name in names)

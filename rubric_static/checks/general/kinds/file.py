from typing import Annotated, Literal

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.changes import Change, changes
from rubric_static.checks.finding import Finding
from rubric_static.checks.named_files import named_binaries, named_sources, stand_in, unread_match
from rubric_static.checks.options import (
    AT_LEAST_ONE,
    Alias,
    Count,
    PathGlob,
    doc,
    files_in_words,
    listing,
    with_article,
)
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.checks.quantifier import each_passes, quantify
from rubric_static.checks.registry import kind
from rubric_static.facts.source import Evidence
from rubric_static.workspace import Workspace

_BEFORE = {"app.py": "x = 1", "old.py": "y = 1"}
_WAS = {"added": "is new", "modified": "was changed", "unchanged": "is unchanged"}


@kind("file")
class FileExists(Check, frozen=True):
    """A file exists, on disk or as a named fence; or is added, changed, unchanged or removed.

    It abstains if an unnamed fence, or a file of that name in another folder, may be the file. A
    `state` is undecided without a baseline, and so is a removal if only changed files may have
    been handed in.
    """

    files: Annotated[
        tuple[PathGlob, ...],
        doc("Patterns as in .gitignore: a bare name matches in any folder. Any one will do."),
        Alias("path"),
    ]
    count: Annotated[Count, doc("How many such files.")] = AT_LEAST_ONE
    allow_empty: Annotated[bool, doc("Whether a blank file counts.")] = True
    state: Annotated[
        Literal["added", "changed", "unchanged", "removed"] | None,
        doc(
            "Against the baseline. A new file is also `changed`. Without a `count`, `unchanged` "
            "and `removed` must hold for every matching file of the baseline."
        ),
    ] = None

    shorthand = "files"
    examples = (
        passes("NOTES.md", {"docs/notes.md": "# Notes"}),
        passes("main.py", {"answer.md": "### main.py\n```python\nprint(1)\n```"}),
        passes("{files: app.py, state: unchanged}", _BEFORE | {"old.py": "y = 2"}, _BEFORE),
        passes("{files: old.py, state: removed}", {"app.py": "x = 1"}, _BEFORE),
        fails("NOTES.md", {"main.py": "print(1)"}),
        fails("{files: app.py, state: changed}", _BEFORE | {"old.py": "y = 2"}, _BEFORE),
        abstains("main.py", {"answer.md": "```python\nprint(1)\n```"}),
        abstains("docs/plan.md", {"plan.md": "# Plan"}),
        abstains("{files: app.py, state: changed}", {"app.py": "x = 1"}),
        abstains("{files: old.py, state: removed}", {"app.py": "x = 2"}, _BEFORE),
    )

    def __post_init__(self) -> None:
        if self.state and not self.allow_empty:
            raise ValueError("'allow_empty' does not go with 'state'")

    def run(self, workspace: Workspace) -> Outcome:
        if self.state:
            return self._against_baseline(workspace)
        places = {
            source.name: source.whole().cite(f"{source.name} is here")
            for source in named_sources(workspace, self.files)
            if self.allow_empty or source.text.strip()
        }
        for path in named_binaries(workspace, self.files):
            places[path] = Evidence(path, 1, 1, f"{path} is here")
        found = [
            passed(Finding(name, "exists", place=places[name], is_minor=True))
            for name in sorted(places)
        ]
        return self._quantify(workspace, found)

    def _against_baseline(self, workspace: Workspace) -> Outcome:
        if workspace.baseline is None:
            return undecided("there is no baseline to compare the files with")
        found = list(changes(workspace, workspace.baseline, self.files))
        if self.state in ("added", "changed"):
            fenced = [s for s in named_sources(workspace, self.files) if s.fenced]
            shown = [undecided(f"{source.name} is only shown in a fence") for source in fenced]
            return self._quantify(workspace, [*map(self._judge, found), *shown])
        outcomes = [self._judge(change) for change in found if not change.is_new]
        if not outcomes:
            return undecided(f"no file of the baseline matches {listing(self.files)}")
        gaps = [str(item) for item in workspace.baseline.refused]
        if self.count == AT_LEAST_ONE:
            return each_passes(self._sought, outcomes, gaps)
        read = [item for outcome in outcomes for item in outcome.evidence]
        return quantify(self._sought, outcomes, gaps=gaps, searched=read, count=self.count)

    def _judge(self, change: Change) -> Outcome:
        if change.kind is None:
            return undecided(change.obstacle)
        finding = Finding(change.path, _WAS.get(change.kind, "was removed"), place=change.place)
        if self.state == "changed" and change.kind == "removed":
            return passed(finding).but("a removal may or may not count as a change")
        is_changed = self.state == "changed" and change.kind != "unchanged"
        return passed(finding) if is_changed or change.kind == self.state else failed(finding)

    def _quantify(self, workspace: Workspace, outcomes: list[Outcome]) -> Outcome:
        gaps = (gap(workspace, self.files) for gap in (unread_match, stand_in))
        new = [source for source in workspace.files if not source.unchanged]
        read = [source.whole().cite("a file of the submission") for source in new[:1]]
        return quantify(
            self._sought, outcomes, gaps=gaps, searched=read, count=self.count, within=""
        )

    @property
    def _sought(self) -> str:
        quality = self.state or ("" if self.allow_empty else "non-empty")
        noun = f"{quality} file matching {files_in_words(self.files)}".strip()
        return with_article(noun)

    def describe(self) -> str:
        files = listing(self.files)
        state = f" and is {self.state}" if self.state else ""
        if self.count != AT_LEAST_ONE:
            return f"{self.count} files match {files}{state.replace('is', 'are', 1)}"
        if self.state in ("unchanged", "removed"):
            return f"each file of the baseline that matches {files} is {self.state}"
        return f"a file matches {files}{state}"

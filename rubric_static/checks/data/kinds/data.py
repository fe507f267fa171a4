from typing import Annotated

from msgspec import Struct

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.data.paths import DataPath
from rubric_static.checks.options import AT_LEAST_ONE, Count, PathGlob, Pattern, doc, listing
from rubric_static.checks.outcome import Outcome, failed, undecided
from rubric_static.checks.registry import kind
from rubric_static.checks.selection import Selection, cited, select, unnamed
from rubric_static.facts.source import Source
from rubric_static.languages.catalog import is_prose
from rubric_static.languages.elisions import stands_for_code
from rubric_static.languages.parsing import Unparsable
from rubric_static.languages.structured import DATA_LANGUAGES, DataValue, Malformed, documents
from rubric_static.workspace import Workspace, per_workspace

_WORKFLOW = "jobs:\n  test:\n    steps:\n      - uses: a/b@v4\n      - uses: c/d@main\n"


class ValueTest(Struct, frozen=True, kw_only=True):
    """What a value must be. A list meets `equals`, `matches`, `min` and `max` if an item does."""

    equals: Annotated[tuple[str, ...], doc("It is one of these, quoted or not.")] = ()
    matches: Annotated[Pattern | None, doc("Its text contains this pattern.")] = None
    min: Annotated[float | None, doc("It is a number no lower than this.")] = None
    max: Annotated[float | None, doc("It is a number no higher than this.")] = None
    size: Annotated[Count | None, doc("It is a list or mapping with this many items.")] = None
    has: Annotated[
        dict[str, "ValueTest"] | None, doc("Paths inside it, each with a test that it meets.")
    ] = None

    shorthand = "equals"

    def __post_init__(self) -> None:
        for path in self.has or ():
            DataPath(path)

    def accepts(self, value: DataValue) -> bool:
        content = value.content
        if self.size and not (
            isinstance(content, list | dict) and self.size.allows(len(content), len(content))
        ):
            return False
        for path, test in (self.has or {}).items():
            if not any(map(test.accepts, DataPath(path).find(value))):
                return False
        if not self.equals and (self.matches, self.min, self.max) == (None, None, None):
            return True
        return any(map(self._accepts_scalar, content if isinstance(content, list) else [value]))

    def _accepts_scalar(self, value: DataValue) -> bool:
        if isinstance(value.content, list | dict):
            return False
        spellings = {value.text, value.text.lower() if type(value.content) is bool else value.text}
        if self.equals and spellings.isdisjoint(self.equals):
            return False
        if self.matches and not self.matches.search(value.text):
            return False
        if self.min is None and self.max is None:
            return True
        try:
            number = float(value.content if type(value.content) is int else value.text)
        except (ValueError, OverflowError):
            return False
        return (self.min is None or self.min <= number) and (self.max is None or number <= self.max)

    def __str__(self) -> str:
        clauses = [
            f"is {listing(self.equals)}" if self.equals else "",
            f"matches /{self.matches}/" if self.matches else "",
            "" if self.min is None else f"is at least {self.min:g}",
            "" if self.max is None else f"is at most {self.max:g}",
            f"has {self.size} items" if self.size else "",
            *(f"has a {path} that {test}" for path, test in (self.has or {}).items()),
        ]
        return " and ".join(filter(None, clauses)) or "is present"


@kind("data")
class Data(Check, frozen=True):
    """A key or value in JSON, JSONC, YAML, TOML or a Markdown file's front matter.

    A file that does not parse leaves absence undecided.
    """

    path: Annotated[tuple[DataPath, ...], doc("Where the value is; any one will do.")]
    files: Annotated[tuple[PathGlob, ...], doc("The files to read. By default, all.")] = ()
    value: Annotated[ValueTest, doc("What it must be. By default, anything.")] = ValueTest()
    every: Annotated[bool, doc("Whether every value at the path must pass the test.")] = False
    count: Annotated[Count, doc("How many values pass the test.")] = AT_LEAST_ONE
    what: Annotated[str, doc("What the value test means, in plain words, for the reason.")] = ""

    shorthand = "path"
    examples = (
        passes(
            "{files: tsconfig.json, path: compilerOptions.strict, value: true}",
            {"tsconfig.json": '{"compilerOptions": {"strict": true}} // checked'},
        ),
        passes("{path: name, value: {matches: '\\S'}}", {"spec.md": "---\nname: Stock\n---\n"}),
        passes(
            "{path: '**.steps.*', value: {has: {uses: {matches: '@main$'}}}}", {"ci.yml": _WORKFLOW}
        ),
        fails(
            "{path: jobs.*.steps.*.uses, every: true, value: {matches: '@v\\d'}}",
            {"ci.yml": _WORKFLOW},
        ),
        fails("project.name", {"pyproject.toml": "[project]\n# name = 'shop'"}),
        abstains("scripts.test", {"package.json": '{"scripts": {'}),
    )

    def run(self, workspace: Workspace) -> Outcome:
        selection = select(workspace, self.files, self._languages(workspace))
        at_path = [
            value
            for document in _read(workspace, selection)
            for value in dict.fromkeys(v for path in self.path for v in path.find(document))
        ]
        accepted = {value: self.value.accepts(value) for value in at_path}
        if self.every:
            wrong, unsure = selection.split([v.span for v in at_path if not accepted[v]])
            if wrong:
                return failed(f"not every {self._claim}: {wrong[0].excerpt()}", cited(wrong))
            if doubts := [*selection.doubts, *(unnamed(span.source) for span in unsure)]:
                return undecided(f"cannot tell whether every {self._claim}, as {doubts[0]}")
        found = [value.span for value in at_path if accepted[value]]
        outcome = selection.counted(found, self.count, f"where {self._claim}")
        others, _ = selection.split([value.span for value in at_path])
        if outcome.verdict == "fail" and others and not found:
            return failed(f"{outcome.reason}, only {others[0].excerpt()}", cited(others))
        return outcome

    def _languages(self, workspace: Workspace) -> tuple[str, ...]:
        """Unless it is asked for, Markdown counts only where some has front matter."""
        prose = [source for source in workspace.sources if is_prose(source.language)]
        if self.files or any(_documents(workspace, source) for source in prose):
            return (*DATA_LANGUAGES, "markdown")
        return DATA_LANGUAGES

    @property
    def _claim(self) -> str:
        return f"{listing(self.path)} {self.what or self.value}"

    def describe(self) -> str:
        where = f" in {listing(self.files)}" if self.files else ""
        times = "" if self.count == AT_LEAST_ONE else f", {self.count} times"
        return f"{'every' if self.every else 'the key'} {self._claim}{where}{times}"


def _read(workspace: Workspace, selection: Selection) -> list[DataValue]:
    found = []
    for source in selection.sources:
        parsed = _documents(workspace, source)
        if isinstance(parsed, Unparsable):
            selection.doubts.append(f"{source.label} was not read, because {parsed}")
            continue
        found += parsed
        if source.fenced and source.language in DATA_LANGUAGES and _is_abridged(source):
            selection.doubts.append(f"{source.label} leaves something out")
    return found


def _is_abridged(source: Source) -> bool:
    lines = (line.strip() for line in source.text.split("\n"))
    return any(
        line.endswith("...") or (line.startswith(("#", "//")) and stands_for_code(line))
        for line in lines
    )


@per_workspace
def _documents(workspace: Workspace, source: Source) -> list[DataValue] | Unparsable:
    try:
        return documents(source, workspace.limits.nesting)
    except Unparsable as error:
        if not isinstance(error, Malformed):
            workspace.warn("file-refused", f"Not parsed, because {error}.", source.path)
        return error

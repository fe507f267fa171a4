from collections.abc import Iterator
from typing import Annotated

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.data.paths import DataPath, nested
from rubric_static.checks.data.reading import is_abridged, parsed, select_data
from rubric_static.checks.data.value_test import ValueTest
from rubric_static.checks.finding import Finding
from rubric_static.checks.options import AT_LEAST_ONE, Count, PathGlob, doc, listing
from rubric_static.checks.outcome import Outcome, failed, passed
from rubric_static.checks.quantifier import quantify
from rubric_static.checks.registry import kind
from rubric_static.checks.selection import unnamed
from rubric_static.facts.source import Source
from rubric_static.languages.parsing import Unparsable
from rubric_static.languages.structured import UNREAD_DATA_LANGUAGES, DataValue
from rubric_static.workspace import Workspace

_WORKFLOW = "jobs:\n  test:\n    steps:\n      - uses: a/b@v4\n      - uses: c/d@main\n"
_MAILED = "{path: users.*.mail, every: true, value: {matches: '@'}}"


@kind("data")
class Data(Check, frozen=True):
    """A key or value in JSON, JSONC, YAML, TOML, front matter, or an answer that is all JSON.

    It abstains on absence if a file does not parse or a fence leaves something out, and on a
    value that is a placeholder such as `${PORT}`.
    """

    path: Annotated[tuple[DataPath, ...], doc("Where the value is; any one will do.")]
    files: Annotated[tuple[PathGlob, ...], doc("The files to read. By default, all.")] = ()
    value: Annotated[ValueTest, doc("What it must be. By default, anything.")] = ValueTest()
    every: Annotated[
        bool,
        doc(
            "Whether every entry that a `*` stands for must have the key and pass the test. "
            "With `**.key`, only the entries that have the key are tested."
        ),
    ] = False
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
        passes(_MAILED, {"answer.md": '{"users": [{"mail": "a@b"}, {"mail": "c@d"}]}'}),
        fails("{path: '**.uses', every: true, value: {matches: '@v\\d'}}", {"ci.yml": _WORKFLOW}),
        fails(_MAILED, {"a.yml": "users: [{id: 1, mail: a@b}, {id: 2}]"}),
        fails("project.name", {"pyproject.toml": "[project]\n# name = 'shop'"}),
        abstains("scripts.test", {"package.json": '{"scripts": {'}),
        abstains(_MAILED, {"a.yml": "users: [{mail: a@b}, {group: admins}]"}),
        abstains("{path: port, value: 80}", {"a.yml": "port: ${PORT}"}),
    )

    def run(self, workspace: Workspace) -> Outcome:
        selection = select_data(workspace, self.files)
        outcomes: list[Outcome] = []
        gaps = list(selection.doubts)
        roots: list[DataValue] = []
        for source in selection.sources:
            found = parsed(workspace, source)
            if isinstance(found, Unparsable):
                gaps.append(f"{source.label} was not read, because {found}")
                continue
            if is_abridged(source):
                gaps.append(f"{source.label} leaves something out")
            roots += found
            own = [outcome for root in found for outcome in self._judge_all(source, root)]
            if source in selection.possible:
                own = [o.but(unnamed(source)) for o in own if self._could_decide(o)]
            elif self.every and self.files and found and not own:
                gaps.append(f"{source.label} has no {listing(self.path)} at all")
            outcomes += own
        return quantify(
            f"a value for {self._claim}",
            outcomes,
            gaps=self._gaps(workspace, gaps, roots),
            searched=[source.whole().cite("searched here") for source in selection.certain],
            count=self.count,
            every=self.every,
        )

    def _could_decide(self, outcome: Outcome) -> bool:
        return self.every or outcome.verdict != "fail"

    def _values(self, root: DataValue) -> list[DataValue]:
        return list(dict.fromkeys(value for path in self.path for value in path.find(root)))

    def _judge_all(self, source: Source, root: DataValue) -> Iterator[Outcome]:
        for value in self._values(root):
            finding = Finding(source.label, f"has `{value.span.excerpt()}`", place=value.span)
            accepted = self.value.accepts(value)
            if accepted is None:
                yield passed(finding).but("the value is filled in later")
            else:
                yield passed(finding) if accepted else failed(self._unmet(finding))
        if self.every:
            yield from self._lacking(source, root)

    def _unmet(self, finding: Finding) -> Finding:
        expected = f"a value that {self.what or self.value}" if self.every else ""
        return Finding(finding.subject, finding.observed, expected, finding.place)

    def _lacking(self, source: Source, root: DataValue) -> Iterator[Outcome]:
        entries = [pair for path in self.path for pair in path.entries(root)]
        having = {entry for entry, has_keys in entries if has_keys}
        usual = {key for entry in having for key in entry.members()}
        for entry in dict.fromkeys(entry for entry, _ in entries if entry not in having):
            lacks = f"has no {listing([f'`{path.last_key}`' for path in self.path])}"
            outcome = failed(Finding(f"the entry at {entry.span}", lacks, place=entry.span))
            # A test of each step's `uses` does not speak of a step that has `run` in its place.
            is_like_the_rest = entry.content is None or (
                isinstance(entry.content, dict) and entry.content.keys() <= usual
            )
            if is_abridged(source) or source.incomplete:
                yield outcome.but(f"{source.label} leaves something out")
            elif having and not is_like_the_rest and self.value != ValueTest():
                yield outcome.but("the test may not be meant for an entry with other keys")
            else:
                yield outcome

    def _gaps(
        self, workspace: Workspace, known: list[str], roots: list[DataValue]
    ) -> Iterator[str]:
        yield from known
        for root in roots:
            as_written, as_nested = (
                sum(self.value.accepts(value) is not False for value in self._values(reading))
                for reading in (root, nested(root))
            )
            if as_nested > as_written:
                yield f"a key with a dot in {root.span.source.label} may stand for nested keys"
        keys = [path.last_key for path in self.path if path.last_key]
        for source in () if self.files else workspace.sources:
            is_unread = source.language in UNREAD_DATA_LANGUAGES and not source.unchanged
            if is_unread and any(key in source.text for key in keys):
                yield f"{source.label} is in a format that this check does not read"

    @property
    def _claim(self) -> str:
        test = self.what or ("" if self.value == ValueTest() else str(self.value))
        keys = listing([f"`{path}`" for path in self.path])
        return f"{keys} that {test}" if test else keys

    def describe(self) -> str:
        where = f" in {listing(self.files)}" if self.files else ""
        times = "" if self.count == AT_LEAST_ONE else f", {self.count} times"
        claim = f"{listing(self.path)} {self.what or self.value}"
        return f"{'every' if self.every else 'the key'} {claim}{where}{times}"

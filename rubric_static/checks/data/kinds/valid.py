from typing import Annotated

from msgspec.structs import replace

from rubric_static.answers.catalog import language_of_tag
from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.data.reading import is_abridged, parsed, select_data
from rubric_static.checks.finding import Finding
from rubric_static.checks.options import PathGlob, doc, listing
from rubric_static.checks.outcome import Outcome, failed, passed, undecided
from rubric_static.checks.quantifier import each_passes
from rubric_static.checks.registry import kind
from rubric_static.checks.selection import unnamed
from rubric_static.facts.source import Source
from rubric_static.languages.data_validity import may_be_a_dialect, standard_error
from rubric_static.languages.parsing import Unparsable
from rubric_static.languages.structured import DATA_LANGUAGES, Malformed, data_in
from rubric_static.workspace import Workspace


@kind("valid")
class Valid(Check, frozen=True):
    """Every matching file, fence or front matter is valid JSON, YAML or TOML, and there is one.

    Comments and trailing commas are not valid in a `.json` file. It abstains where they are usual
    (`tsconfig.json`, a fence with comments or `...`), and on a template that does not parse.
    """

    files: Annotated[tuple[PathGlob, ...], doc("The files to read. By default, all data.")] = ()
    language: Annotated[tuple[str, ...], doc("Only data in these formats. By default, any.")] = ()

    shorthand = "files"
    examples = (
        passes("config.yml", {"config.yml": "port: 80"}),
        passes("{language: json}", {"answer.md": 'Here:\n```json\n{"port": 80}\n```'}),
        fails("'*.json'", {"a.json": "{}", "b.json": '{"port": 80,}'}),
        fails("SKILL.md", {"SKILL.md": "---\nname: a: b\n---\nText."}),
        abstains("tsconfig.json", {"tsconfig.json": "{} // the defaults"}),
        abstains("{language: json}", {"answer.md": '```json\n{"port": 80, ...}\n```'}),
    )

    def __post_init__(self) -> None:
        for name in self.language:
            if language_of_tag(name) not in DATA_LANGUAGES:
                raise ValueError(f"'{name}' is not one of {listing(DATA_LANGUAGES)}")

    @property
    def _languages(self) -> tuple[str, ...]:
        return tuple(map(language_of_tag, self.language)) or DATA_LANGUAGES

    def run(self, workspace: Workspace) -> Outcome:
        selection = select_data(workspace, self.files, self._languages)
        outcomes, gaps = [], list(selection.doubts)
        for source in selection.sources:
            outcome = self._judge(workspace, source)
            if outcome is None and self.files and source in selection.certain:
                gaps.append(f"{source.label} does not open with {self._formats}")
            elif outcome and source in selection.certain:
                outcomes.append(outcome)
            elif outcome and not selection.certain:
                outcomes.append(outcome.but(unnamed(source)))
        sought = (
            f"a file matching {listing(self.files)}"
            if self.files
            else f"any data in {self._formats}"
        )
        return each_passes(sought, outcomes, gaps)

    def _judge(self, workspace: Workspace, source: Source) -> Outcome | None:
        """None if the source has no data in one of the formats."""
        data = data_in(source)
        if data is None or data[0] not in self._languages:
            return None
        language, span = data
        valid = Finding(source.label, f"is valid {language.upper()}", place=span)
        found = parsed(workspace, source)
        if isinstance(found, Unparsable) and not isinstance(found, Malformed):
            return undecided(f"{source.label} was not read, because {found}")
        error = str(found) if isinstance(found, Malformed) else standard_error(language, span)
        outcome = passed(valid)
        if error:
            outcome = failed(replace(valid, observed=f"does not parse, because {error}"))
        if source.incomplete or (error and is_abridged(source)):
            return outcome.but(f"{source.label} leaves something out")
        if error and may_be_a_dialect(language, span):
            return outcome.but(f"{source.label} may be a template or a lenient dialect")
        return outcome

    @property
    def _formats(self) -> str:
        return listing([language.upper() for language in self._languages])

    def describe(self) -> str:
        which = f"each file matching {listing(self.files)}" if self.files else "all data"
        return f"{which} is valid {self._formats}"

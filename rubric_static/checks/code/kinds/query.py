from pathlib import Path
from typing import Annotated

from msgspec.structs import replace

from rubric_static.answers.catalog import dialects, language_of_tag
from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.code.search import is_abridged
from rubric_static.checks.finding import Finding
from rubric_static.checks.options import (
    AT_LEAST_ONE,
    CHECK_FILE_FOLDER,
    Count,
    PathGlob,
    TextOption,
    doc,
    how_often,
    listing,
)
from rubric_static.checks.outcome import Outcome, passed
from rubric_static.checks.quantifier import quantify
from rubric_static.checks.registry import kind
from rubric_static.checks.selection import select, unnamed
from rubric_static.errors import did_you_mean
from rubric_static.facts.source import Span
from rubric_static.languages.guarded import grammar_names
from rubric_static.languages.parsing import Unparsable
from rubric_static.languages.user_query import user_query
from rubric_static.workspace import Workspace

_FETCH = """
    language: typescript
    match: '(call_expression function: (identifier) @name (#eq? @name "fetch"))'
"""


class Grammar(TextOption):
    """The name of a grammar in tree-sitter-language-pack, or its file extension."""

    def __init__(self, written: str) -> None:
        super().__init__(language_of_tag(written) or written)
        if self.written not in grammar_names():
            raise ValueError(f"no grammar has it. {did_you_mean(written, grammar_names())[:-1]}")


class QueryText(TextOption):
    """A tree-sitter query, or the path of a `.scm` file from the check file's folder."""

    def __init__(self, written: str) -> None:
        if written.endswith(".scm") and "\n" not in written and "(" not in written:
            path = CHECK_FILE_FOLDER.get(Path()) / written
            try:
                written = path.read_text("utf-8-sig") + "\n"
            except (OSError, ValueError) as error:
                cause = getattr(error, "strerror", "it is not UTF-8")
                raise ValueError(f"{path}: {cause}. Paths start at the check file") from error
        super().__init__(written)


@kind("query")
class TreeQuery(Check, frozen=True):
    """A tree-sitter query matches, in any language that has a grammar.

    It sees syntax only: no name is resolved. The predicates are `#eq?`, `#match?` (RE2) and
    `#any-of?`, with their `not-` and `any-` forms. A syntax error leaves absence undecided.
    """

    language: Annotated[tuple[Grammar, ...], doc("The grammars to run it on.")]
    match: Annotated[QueryText, doc("The query. It needs a capture, which is what is cited.")]
    files: Annotated[tuple[PathGlob, ...], doc("The files to read. By default, all.")] = ()
    count: Annotated[Count, doc("How many matches.")] = AT_LEAST_ONE

    examples = (
        passes(_FETCH, {"api.ts": 'const reply = await fetch("/users");'}),
        fails(_FETCH, {"api.ts": '// fetch("/users")\nconst hint = "fetch()";'}),
        abstains(_FETCH, {"api.ts": "const reply = await ((("}),
    )

    def __post_init__(self) -> None:
        for language in self.language:
            user_query(str(language), str(self.match))

    def run(self, workspace: Workspace) -> Outcome:
        asked = [str(language) for language in self.language]
        languages = set(self.languages_read())
        # A file of an unknown type is in the query's language, if the check names it.
        selection = select(workspace, self.files, languages | {""} if self.files else languages)
        gaps = list(selection.doubts)
        candidates = []
        for source in selection.sources:
            try:
                typed = replace(source, language=source.language or asked[0])
                query = user_query(typed.language, str(self.match))
                matches = query.matches(typed, workspace.limits.nesting)
                if source.fenced and is_abridged(typed.whole(), workspace):
                    gaps.append(f"{source.label} leaves something out")
            except ValueError:
                gaps.append(f"the query does not fit the grammar of {source.label}")
            except Unparsable as error:
                gaps.append(f"{source.label} was not read, because {error}")
                workspace.warn("file-refused", f"Not parsed, because {error}.", source.path)
            else:
                is_unsure = source in selection.possible
                candidates += [_match(replace(s, source=source), is_unsure) for s in matches.found]
                if not matches.complete:
                    gaps.append(f"not all of {source.label} was understood")
        searched = [source.whole().cite("searched here") for source in selection.certain]
        sought = f"a match for the syntax query `{self._shown}`"
        return quantify(sought, candidates, gaps=gaps, searched=searched, count=self.count)

    @property
    def _shown(self) -> str:
        lines = (line for line in str(self.match).split("\n") if not line.lstrip().startswith(";"))
        text = " ".join(" ".join(lines).split())
        return text if len(text) <= 80 else f"{text[:77]}..."

    def languages_read(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(one for name in self.language for one in dialects(str(name))))

    def describe(self) -> str:
        where = f" in {listing(self.files)}" if self.files else ""
        return f"{listing(self.language)} code matches {self._shown}{where}{how_often(self.count)}"


def _match(span: Span, is_unsure: bool) -> Outcome:
    seen = f"`{span.excerpt()}` at {span}"
    outcome = passed(Finding(seen, "matches the check's syntax query", place=span))
    return outcome.but(unnamed(span.source)) if is_unsure else outcome

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import field

from rubric_static.answers.catalog import dialects, is_code, is_prose, language_of_tag
from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.code.metavariables import CaptureFilter, fact_at
from rubric_static.checks.code.pattern_conditions import (
    Relation,
    own_tests,
    shown_pattern,
    where_tests,
)
from rubric_static.checks.code.pattern_search import PatternSearch, patterns_for
from rubric_static.checks.code.search import distinct, has_word, is_abridged, only_mentioned
from rubric_static.checks.combinators import all_of, any_of
from rubric_static.checks.file_patterns import in_files
from rubric_static.checks.finding import Finding
from rubric_static.checks.options import (
    AT_LEAST_ONE,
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
from rubric_static.checks.selection import select
from rubric_static.errors import did_you_mean
from rubric_static.facts.source import Source, Span
from rubric_static.graphs.dead_code import is_dead
from rubric_static.languages import LANGUAGES, can
from rubric_static.languages.patterns.compiling import code_pattern
from rubric_static.languages.patterns.matching import PatternMatch
from rubric_static.languages.patterns.trees import PATTERN_LANGUAGES
from rubric_static.workspace import Workspace

_POOL = "{pattern: 'Executors.newFixedThreadPool($N)', language: java, where: {N: {max: 8}}}"
_WAIT = "{pattern: 'setTimeout($F, $MS)', language: typescript, where: {MS: {max: 500}}}"
_LOG = "{pattern: 'console.log($$$)', language: typescript}"


class PatternLanguage(TextOption):
    def __init__(self, written: str) -> None:
        super().__init__(language_of_tag(written) or written.casefold())
        if self.written not in PATTERN_LANGUAGES:
            hint = did_you_mean(written, sorted(PATTERN_LANGUAGES))
            raise ValueError(f"patterns cannot be written in it. {hint[:-1]}")


PatternLanguage.__doc__ = (
    f"{listing(sorted(PATTERN_LANGUAGES))}. Each of javascript, typescript and tsx reads all three."
)


@kind("code")
class CodeMatches(Check, frozen=True):
    """Code matches a pattern that is written as code: one expression, statement or declaration.

    `$NAME` stands for one part, and for the same one wherever it is used again. `$_` stands for any
    one, and `$$$` for any number. Layout, comments and quotes do not matter, and nor do modifiers,
    annotations and types that the pattern leaves out. It sees syntax only, so it abstains where
    there is no match but the pattern's names are used in another form. Prefer `call`, `class`,
    `function` and `import` where they can read the language, as they resolve names.
    """

    pattern: Annotated[tuple[str, ...], doc("The pattern, in single quotes; any one will do.")]
    language: Annotated[tuple[PatternLanguage, ...], doc("The languages to read.")]
    where: Annotated[
        dict[str, CaptureFilter],
        doc(
            "For a metavariable's name, what it must stand for. Values are traced in the languages "
            "that `assignment` reads; in others only a literal decides."
        ),
    ] = field(default_factory=dict)
    inside: Annotated[tuple[str, ...], doc("A pattern around the match; any one will do.")] = ()
    has: Annotated[tuple[str, ...], doc("Patterns that each match within the match.")] = ()
    files: Annotated[tuple[PathGlob, ...], doc("The files to read. By default, all.")] = ()
    count: Annotated[Count, doc("How many matches.")] = AT_LEAST_ONE
    every: Annotated[bool, doc("Whether every match must meet `where`, `inside` and `has`.")] = (
        False
    )

    examples = (
        passes(
            _POOL, {"Jobs.java": "class Jobs { Object pool = Executors.newFixedThreadPool(4); }"}
        ),
        passes(
            "{pattern: 'pool.submit($JOB, $N)', language: python, where: {N: {max: 8}}}",
            {"jobs.py": "LIMIT = 2 * 4\npool.submit(job, LIMIT)"},
        ),
        passes(
            "{pattern: '$L.lock()', language: ts, inside: 'function $F($$$) { $$$ }'}",
            {"db.js": "async function save(row) { mutex.lock(); }"},
        ),
        passes(
            "{pattern: 'if err != nil { $$$ }', language: go, has: 'return $$$'}",
            {"db.go": "package db\nfunc f() error { if err != nil { return err }; return nil }"},
        ),
        fails(
            _POOL, {"Jobs.java": "class Jobs { Object pool = Executors.newFixedThreadPool(64); }"}
        ),
        fails(_LOG, {"app.ts": "// console.log(user)\nconsole.error(problem);"}),
        fails("{pattern: '$A == $A', language: js}", {"app.js": "const same = left == right;"}),
        abstains(_LOG, {"app.ts": "const { log } = console;\nlog(user);"}),
        abstains(_LOG, {"answer.md": "```ts\nfunction save() {\n  // ...\n}\n```"}),
        abstains(
            _POOL, {"Jobs.java": "class Jobs { Object p = Executors.newFixedThreadPool(n()); }"}
        ),
        passes(
            _POOL,
            {"answer.md": "```java\nint n = 2 * 4;\nExecutors.newFixedThreadPool(n);\n```"},
        ),
        passes(_WAIT, {"poll.ts": "const GAP = 2 * 100;\nsetTimeout(poll, GAP);"}),
        fails(_WAIT, {"poll.js": "const gaps = { long: 900 };\nsetTimeout(poll, gaps.long);"}),
        abstains(_WAIT, {"poll.ts": "import { GAP } from '@/pace';\nsetTimeout(poll, GAP);"}),
    )

    def __post_init__(self) -> None:
        variables: set[str] = set()
        for text in (*self.pattern, *self.inside, *self.has):
            for language in map(str, self.language):
                parsed = list(patterns_for(text, dialects(language)).values())
                # If no dialect takes it, this raises the error that says why.
                variables.update((parsed or [code_pattern(language, text)])[0].variables.values())
        for name in self._where.keys() - variables:
            hint = did_you_mean(name, sorted(variables))[:-1] if variables else "Add it to one"
            raise ValueError(f"'where' has '{name}', which is in no pattern. {hint}")

    @property
    def _where(self) -> dict[str, CaptureFilter]:
        return {name.lstrip("$"): wanted for name, wanted in self.where.items()}

    def languages_read(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(one for name in self.language for one in dialects(str(name))))

    def run(self, workspace: Workspace) -> Outcome:
        selection = select(workspace, self.files, self.languages_read())
        sources = selection.sources
        searches = [PatternSearch(workspace, text, sources) for text in self.pattern]
        outer = [Relation(workspace, text, sources, self._where) for text in self.inside]
        inner = [Relation(workspace, text, sources, self._where) for text in self.has]
        tested: dict[Span, list[Outcome]] = {}
        for source in sources:
            for match in (match for search in searches for match in search.matches(source)):
                if outcome := self._test(workspace, match, outer, inner):
                    tested.setdefault(match.span, []).append(outcome)
        candidates = [(span, any_of(outcomes)) for span, outcomes in tested.items()]

        def gaps() -> Iterator[str]:
            yield from selection.doubts
            for source in sources:
                if source.fenced and is_abridged(source.whole(), workspace):
                    yield f"{source.label} leaves something out"
            for search in searches:
                yield from search.gaps()
                yield from self._elsewhere(workspace, search, sources, found=bool(candidates))

        return quantify(
            self._sought,
            distinct(candidates, set(selection.possible), self.every),
            gaps=gaps(),
            searched=[s.whole().cite("searched here") for s in selection.certain if s.text.strip()],
            count=self.count,
            every=self.every,
        )

    def _test(
        self,
        workspace: Workspace,
        match: PatternMatch,
        outer: Sequence[Relation],
        inner: Sequence[Relation],
    ) -> Outcome | None:
        span = match.span
        if can(span.source.language, "paths"):
            fact = fact_at(workspace, span)
            if fact and is_dead(workspace, fact):
                return None
        matched = passed(Finding(f"`{span.excerpt()}`", "matches the pattern", place=span))
        itself = all_of([matched, *own_tests(workspace, match)])
        if itself.verdict == "fail":
            return None if self.every else itself
        tests = where_tests(workspace, match, self._where)
        if outer:
            tests.append(any_of([relation.inside(match) for relation in outer]))
        tests += [relation.has(match) for relation in inner]
        outcome = all_of(tests) if tests else matched
        if itself.verdict == "undecided" and (self.every or outcome.verdict != "fail"):
            return itself
        return outcome

    def _elsewhere(
        self, workspace: Workspace, search: PatternSearch, read: Sequence[Source], *, found: bool
    ) -> Iterator[str]:
        """The pattern's names in code of another language, and in prose."""
        words = search.words or search.keywords
        for source in workspace.sources:
            is_other = source.language not in self.languages_read() and not source.unchanged
            if not is_other or not (is_code(source.language) or _has_scripts(source)):
                continue
            is_asked_for = not self.files or not source.name or in_files(self.files, source.name)
            if is_asked_for and words and all(has_word(source.text, word) for word in words):
                yield f"{words[-1]} appears in {source.label}, which is in {source.language}"
        for document in () if found or not search.words else workspace.unparsed:
            text = document.text
            # Only the fences that a front end reads are already left out of the text.
            fences = [s for s in read if s.path == document.path and s.language not in LANGUAGES]
            if all(
                has_word(text, word) and text.count(word) > sum(s.text.count(word) for s in fences)
                for word in words
            ):
                yield only_mentioned(words[-1], document)

    @property
    def _sought(self) -> str:
        parts = [f"a match of {listing([shown_pattern(text) for text in self.pattern])}"]
        parts += [f"with {wanted} for ${name}" for name, wanted in self._where.items()]
        if self.inside:
            parts.append(f"inside {listing([shown_pattern(text) for text in self.inside])}")
        if self.has:
            parts.append(f"that has {listing([shown_pattern(text) for text in self.has], 'and')}")
        return " ".join(parts)

    def describe(self) -> str:
        where = f" in {listing(self.files)}" if self.files else ""
        only = ", and no other match" if self.every else ""
        return f"the code{where} has {self._sought}{how_often(self.count)}{only}"


def _has_scripts(source: Source) -> bool:
    return not is_prose(source.language) and "<script" in source.text

"""One pattern's matches in a submission, and the code that may be a match in other words."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from rubric_static.checks.options import NameGlob
from rubric_static.facts import code
from rubric_static.facts.source import Source, Span
from rubric_static.graphs.calls import calls
from rubric_static.graphs.symbols import External
from rubric_static.languages import LANGUAGES, can
from rubric_static.languages.parsing import Unparsable
from rubric_static.languages.patterns.compiling import CodePattern, code_pattern
from rubric_static.languages.patterns.contexts import METAVARIABLE
from rubric_static.languages.patterns.matching import Lookalike, PatternMatch, SyntaxTree
from rubric_static.languages.patterns.names import PatternName
from rubric_static.workspace import Workspace, per_workspace


class PatternSearch:
    def __init__(self, workspace: Workspace, text: str, sources: Sequence[Source]) -> None:
        self.text = text
        self._workspace = workspace
        self._sources = sources
        self._patterns = patterns_for(text, [source.language for source in sources])
        self._matches: dict[Source, list[PatternMatch]] = {}
        names = dict.fromkeys(n for pattern in self._patterns.values() for n in pattern.names)
        self._essential = [name for name in names if name.role == "essential"]
        self._names = list(names)
        self.words = list(dict.fromkeys(name.text for name in self._essential))
        """What any code must say to be a match."""

    @property
    def keywords(self) -> list[str]:
        """All the words that the pattern spells out."""
        return re.findall(r"[^\W\d]\w*", METAVARIABLE.sub(" ", self.text))

    def matches(self, source: Source) -> list[PatternMatch]:
        if source not in self._matches:
            pattern = self._patterns.get(source.language)
            tree = self._tree(source) if all(w in source.text for w in self.words) else None
            self._matches[source] = tree.matches(pattern) if tree and pattern else []
        return self._matches[source]

    def gaps(self) -> Iterator[str]:
        """Why the sources may hold a match that was not seen."""
        for source in filter(self._may_hold_a_name, self._sources):
            tree = _parsed(self._workspace, source)
            if isinstance(tree, Unparsable):
                yield f"{source.label} was not read, because {tree}"
                continue
            has_keywords = all(word in source.text for word in self.keywords)
            if source.language not in self._patterns and has_keywords:
                yield f"{source.label} is in {source.language}, in which the pattern does not parse"
            for error in tree.errors:
                if not self.words or any(word in error.text for word in self.words):
                    yield f"the code at {error} was not understood"
        for source in self._sources:
            for lookalike in self.lookalikes(source):
                yield doubt(lookalike)

    def lookalikes(self, source: Source) -> Iterator[Lookalike]:
        """Code outside the matches that has the pattern's names, or else its outline."""
        if self._essential:
            if self._has_every_name:
                for name in self._essential:
                    yield from self._other_uses(source, name)
            return
        for name in self._names:
            yield from self._other_uses(source, name)
        tree, pattern = self._tree(source), self._patterns.get(source.language)
        ends = {match.span.end for match in self.matches(source)}
        for lookalike in tree.lookalikes(pattern) if tree and pattern else ():
            if lookalike.span.end not in ends:
                yield lookalike

    @cached_property
    def _has_every_name(self) -> bool:
        """False if one name proves that the matches are all there is."""
        # A snippet may leave out the import that has a qualifier.
        if not any(source.fenced for source in self._sources):
            for name in filter(self._is_fixed_qualifier, self._names):
                if not any(name.text in source.text for source in self._workspace.sources):
                    return False
        return all(
            any(next(self._other_uses(source, name), None) for source in self._sources)
            for name in self._essential
        )

    def _is_fixed_qualifier(self, name: PatternName) -> bool:
        records = [LANGUAGES[language] for language in self._patterns if language in LANGUAGES]
        return name.role == "qualifier" or any(name.text in r.library_modules for r in records)

    def _other_uses(self, source: Source, name: PatternName) -> Iterator[Lookalike]:
        tree = self._tree(source) if name.text in source.text else None
        if tree is None:
            return
        matched = bytearray(len(source.text))
        for match in self.matches(source):
            for start, end in match.own_text():
                matched[start:end] = b"\1" * (end - start)
        for use in tree.uses(name):
            if not matched[use.span.start] and not self._is_something_else(use.span, name):
                yield use

    def _is_something_else(self, use: Span, name: PatternName) -> bool:
        """Whether it is called here, and resolves to a library's or the submission's namesake."""
        if name.qualified == name.text or not can(use.source.language, "calls"):
            return False
        index = calls(self._workspace)
        call = _calls_by_name(self._workspace).get((use.source, use.end))
        if call is None or any(map(NameGlob(name.qualified).matches, index.names(call))):
            return False
        if call.receiver is None and index.callees(call):
            return True
        root = (code.dotted(call.callee) or "").partition(".")[0]
        is_imported = any(found.kind == "import" for found in index.symbols.visible(root, call))
        targets = index.symbols.resolve(call.callee)
        return is_imported and bool(targets) and all(isinstance(t, External) for t in targets)

    def _may_hold_a_name(self, source: Source) -> bool:
        return not self.words or any(word in source.text for word in self.words)

    def _tree(self, source: Source) -> SyntaxTree | None:
        tree = _parsed(self._workspace, source)
        return None if isinstance(tree, Unparsable) else tree


def doubt(lookalike: Lookalike) -> str:
    text = lookalike.statement.excerpt(50)
    return f"`{text}` at {lookalike.span} may be the same thing in other words"


def patterns_for(text: str, languages: Sequence[str]) -> dict[str, CodePattern]:
    """The pattern in each language that it parses in."""
    found = {}
    for language in dict.fromkeys(languages):
        try:
            found[language] = code_pattern(language, text)
        except ValueError:
            continue
    return found


@per_workspace
def _parsed(workspace: Workspace, source: Source) -> SyntaxTree | Unparsable:
    try:
        return SyntaxTree(source, workspace.limits.nesting)
    except Unparsable as error:
        workspace.warn("file-refused", f"Not parsed, because {error}.", source.path)
        return error


@per_workspace
def _calls_by_name(workspace: Workspace) -> dict[tuple[Source, int], code.Call]:
    """Each call, by where its callee ends."""
    every = calls(workspace).symbols.scopes.all(code.Call)
    return {(call.span.source, call.callee.span.end): call for call in every}

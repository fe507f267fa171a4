"""Searches of parsed code, and the reasons why "not found" may not mean "not there"."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from rubric_static.answers.catalog import is_code, is_prose
from rubric_static.answers.elisions import stands_for_code
from rubric_static.checks.file_patterns import in_files
from rubric_static.checks.options import AT_LEAST_ONE, Count, PathGlob
from rubric_static.checks.outcome import FULL, Outcome
from rubric_static.checks.quantifier import quantify
from rubric_static.checks.selection import select, unnamed
from rubric_static.facts import code
from rubric_static.facts.source import Evidence, Source, Span
from rubric_static.graphs.gaps import elisions
from rubric_static.graphs.scopes import scopes
from rubric_static.languages import languages_with
from rubric_static.languages.lexical import regions
from rubric_static.languages.parsing import Unparsable
from rubric_static.languages.record import Capability
from rubric_static.workspace import Workspace, per_workspace

ANYWHERE = (type(None), code.Class, code.Function, code.Lambda)
_ELLIPSIS = re.compile(r"(?:^|[{(,;])[ \t]*(?:\.\.\.|\u2026)[ \t]*(?:$|[});])", re.MULTILINE)

_selected = per_workspace(select)


class CodeSearch:
    """The parsed, changed code that one check reads.

    Code in a language that lacks the capability is a gap. By default, every capability is needed.
    """

    def __init__(
        self,
        workspace: Workspace,
        files: Sequence[PathGlob] = (),
        languages: Sequence[str] | None = None,
        *,
        capability: Capability | None = None,
    ) -> None:
        able = languages_with(capability or "paths")
        self._readable = [one for one in able if languages is None or one in languages]
        self._workspace = workspace
        self._files = files
        self._selection = _selected(workspace, tuple(files), tuple(languages or self._readable))
        self._sources = set(self._selection.sources)
        self._unsure = set(self._selection.possible)

    def covers(self, span: Span) -> bool:
        return span.source in self._sources

    def nodes(self, kind: type[code.N]) -> list[code.N]:
        every = scopes(self._workspace).all(kind) if self._sources else []
        return [node for node in every if node.span.source in self._sources]

    def read(self) -> list[Evidence]:
        written = (m for m in self._workspace.modules() if m.body and m.source in self._sources)
        return [module.source.whole().cite("searched here") for module in written]

    def doubt(
        self, words: Iterable[str], hidden_in: tuple[type, ...] = ANYWHERE, *, found: bool = False
    ) -> str | None:
        """The first of the `gaps`, if there is any."""
        return next(self.gaps(words, hidden_in, found=found), None)

    def gaps(
        self,
        words: Iterable[str],
        hidden_in: tuple[type, ...] = ANYWHERE,
        *,
        found: bool = False,
        in_prose: Sequence[str] = (),
    ) -> Iterator[str]:
        """Why there may be more than was found, for a thing whose text has one of the words.

        `hidden_in` gives the owners whose elisions could stand for such a thing. Once some are
        `found`, the prose speaks of those, and only an elision beside them stands for more.
        `in_prose` gives the phrases that speak of it there, if the words are everyday ones.
        """
        words = list(words)
        workspace = self._workspace
        for source in workspace.sources:
            is_foreign = is_code(source.language) and source.language not in self._readable
            if is_foreign and self._is_asked_for(source):
                is_all_the_code = not self._sources and source.language != "bash"
                if is_all_the_code or _has_any(source.text, words):
                    yield f"{source.label} is in {source.language}, which this check cannot read"
        yield from map(str, workspace.unread())
        if self._sources or self._files:
            yield from self._selection.doubts
        for module in workspace.modules():
            for region in module.damage if module.source in self._sources else ():
                if _has_any(_lines_of(region), words):
                    yield f"the code at {region} was not understood"
        for owner, spans in elisions(workspace).items():
            if isinstance(owner, hidden_in):
                for span in filter(self.covers, spans):
                    if not found or _has_any(span.source.text, words):
                        yield f"code is left out at {span}"
        for source in () if found else workspace.unparsed:
            phrases = in_prose if in_prose and is_prose(source.language) else words
            if word := next((w for w in phrases if w and has_word(source.text, w)), None):
                yield only_mentioned(word, source)

    def _is_asked_for(self, source: Source) -> bool:
        is_named = not self._files or not source.name or in_files(self._files, source.name)
        return is_named and not source.unchanged

    def quantify(
        self,
        sought: str,
        candidates: Iterable[tuple[Span, Outcome]],
        gaps: Iterable[str | None],
        count: Count = AT_LEAST_ONE,
        *,
        every: bool = False,
        identity: Callable[[Span], str] = lambda span: span.text,
    ) -> Outcome:
        """Settles candidates that were found in this code, each given with its place."""
        outcomes = distinct(candidates, self._unsure, every, identity)
        return quantify(sought, outcomes, gaps=gaps, searched=self.read(), count=count, every=every)

    def counted(
        self,
        candidates: Iterable[tuple[Span, Outcome]],
        count: Count,
        what: str,
        doubt: str | None,
        identity: Callable[[Span], str] = lambda span: span.text,
    ) -> Outcome:
        """`quantify`, as custom kinds for release 0.1 call it: `what` has no article."""
        return self.quantify(f"a {what}", candidates, [doubt], count, identity=identity)


def distinct(
    candidates: Iterable[tuple[Span, Outcome]],
    unsure: Collection[Source],
    every: bool = False,
    identity: Callable[[Span], str] = lambda span: span.text,
) -> list[Outcome]:
    """The candidates' outcomes. In a fence that may be another file, none is sure to count.

    A chat answer may show a thing again, or revise it, in a later fence. Those with the same
    `identity` count once if they agree, and are undecided if they do not.
    """
    outcomes: list[Outcome] = []
    shown: dict[str, tuple[Source, int]] = {}
    for span, outcome in candidates:
        if span.source in unsure and (outcome.low == FULL or every):
            outcome = outcome.but(unnamed(span.source))
        source, first = span.source, len(outcomes)
        if source.fenced:
            source, first = shown.setdefault(identity(span), (source, first))
        if source is span.source or (source.name and source.name != span.source.name):
            outcomes.append(outcome)
        elif outcomes[first].verdict != outcome.verdict:
            outcomes[first] = outcome.but(f"the answer shows two versions, the later at {span}")
    return outcomes


def only_mentioned(word: str, unparsed: Source) -> str:
    where = "the prose" if is_prose(unparsed.language) else "the unparsed text"
    return f"{word} appears in {where} of {unparsed.name or unparsed.path}"


def is_abridged(span: Span, workspace: Workspace) -> bool:
    """Whether code is left out there, in any grammar."""
    if _ELLIPSIS.search(span.text):
        return True
    return any(map(span.contains, _stand_in_comments(workspace, span.source)))


@per_workspace
def _stand_in_comments(workspace: Workspace, source: Source) -> list[Span]:
    try:
        comments = regions(source, workspace.limits.nesting).comments
    except Unparsable:
        # Whoever parses the source next reports it.
        return []
    return [comment for comment in comments if stands_for_code(comment.text)]


def _has_any(text: str, words: list[str]) -> bool:
    return not words or any(word in text for word in words)


def has_word(text: str, word: str) -> bool:
    return word in text and re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text) is not None


def _lines_of(span: Span) -> str:
    """The span with the lines around it, since damage can change its neighbours' meaning."""
    text = span.source.text
    before = text[max(0, span.start - 300) : span.start].split("\n")[-2:]
    after = text[span.end : span.end + 300].split("\n")[:2]
    return "\n".join(before) + span.text + "\n".join(after)

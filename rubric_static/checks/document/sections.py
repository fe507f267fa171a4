"""Finds a document's sections by title, and what may be one under another title."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rubric_static.checks.document.documents import (
    Globs,
    disowned_lines,
    documents,
    reports,
    unread_report,
)
from rubric_static.checks.named_files import beside_the_answer
from rubric_static.checks.options import TextOption
from rubric_static.facts.document import Document, Excerpt, Section
from rubric_static.languages.documents.characters import is_unspaced
from rubric_static.languages.documents.titles import title_words
from rubric_static.workspace import Workspace, per_workspace


class Heading(TextOption):
    """A title or label. Case, numbering, punctuation and a remark in brackets do not count."""

    def __init__(self, written: str) -> None:
        super().__init__(written)
        self.words = title_words(written)
        if not self.words:
            raise ValueError("a title needs a letter or a digit")

    def resembles(self, title: str) -> bool:
        """Whether they share the start of a word; in a script without spaces, two characters."""
        theirs = title_words(title)
        own = [word for word in self.words if len(word) > 2 or is_unspaced(word[0])]
        stems = {word[:5].removesuffix("s") for word in own} or set(self.words)
        if any(word.startswith(stem) for word in theirs for stem in stems):
            return True
        pairs = (w[at : at + 2] for w in own for at in range(len(w)) if is_unspaced(w[at]))
        joined = "".join(theirs)
        return any(pair in joined for pair in pairs if len(pair) == 2) or (
            any(map(is_unspaced, joined)) and any(stem in joined for stem in stems)
        )


def quoted(titles: Sequence[object]) -> list[str]:
    return [f"'{title}'" for title in titles]


@per_workspace
def _by_title(workspace: Workspace, document: Document) -> dict[tuple[str, ...], list[Section]]:
    index: dict[tuple[str, ...], list[Section]] = {}
    for section in document.sections:
        words = title_words(section.title)
        index.setdefault(words, []).append(section)
        end = document.passage_at(section.start).end
        if section.style == "heading" and section.body < end:
            # "Plan: the rollout" is a field called Plan, and also a heading as a whole.
            whole = replace(section, title=document.text[section.start : end], body=end)
            if title_words(whole.title) != words:
                index.setdefault(title_words(whole.title), []).append(whole)
    return index


def titled(workspace: Workspace, document: Document, titles: Sequence[Heading]) -> list[Section]:
    """The sections and fields that have exactly one of the titles."""
    index = _by_title(workspace, document)
    wanted = sorted({title.words for title in titles})
    found = {(s.start, s.end): s for words in wanted for s in index.get(words, ())}
    return sorted(found.values(), key=lambda section: (section.start, section.title))


def near_title(workspace: Workspace, titles: Sequence[Heading], files: Globs) -> str | None:
    """Why a section that was not found may be there after all, in other words or another form."""
    found = reports(workspace, files) or documents(workspace)
    for title in titles:
        for document in found:
            for heading in _headings(document):
                if title.resembles(heading.text):
                    return f"'{heading.shortened()}' may be meant as '{title}'"
        if place := _opens_a_line(workspace, title, files):
            return f"{place} may be meant as '{title}'"
        for document in found:
            if document.sections and document.is_foreign and str(title).isascii():
                return f"{document.source.label} may have '{title}' in another language"
    return unread_report(workspace, files)


def _opens_a_line(workspace: Workspace, title: Heading, files: Globs) -> str | None:
    """Where the title opens a line or a sentence, in a style or a file that is not understood."""
    opening = re.compile(
        r"(?im)(?:^|[.!?|>\u3002] ?)[\W\d]{0,12}"
        + r"[\W_]{1,3}".join(map(re.escape, title.words))
        + r"(?:[ \t]?[^\w\s,]|[ \t]*$|\s\s)"
    )
    # Once the files that were asked for are on disk, no other file stands in for them.
    named = {d.source.path for d in reports(workspace, files) if files and not d.source.fenced}
    for source in (*workspace.files, *beside_the_answer(workspace, files)):
        if source.unchanged or (named and source.path not in named):
            continue
        disowned = disowned_lines(workspace, source.path)
        for found in opening.finditer(source.text):
            if (line := source.position(found.end() - 1)[0]) not in disowned:
                return f"{source.path}:{line}"
    return None


def _headings(document: Document) -> Iterator[Excerpt]:
    for section in document.sections:
        passage = document.passage_at(section.start)
        end = passage.end if section.style == "heading" else section.body
        yield Excerpt(document, section.start, min(end, section.start + 200))

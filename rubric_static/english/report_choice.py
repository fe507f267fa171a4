"""Tells a report from the inputs and logs beside it."""

from collections.abc import Sequence

from rubric_static import lazy_re
from rubric_static.answers.catalog import is_prose
from rubric_static.facts.document import Document

_NAMED_AS_REPORT = lazy_re.compile(
    r"report|result|assess|finding|summary|review|audit|verdict|verif|answer|response|check"
)
_NAMED_AS_GIVEN = lazy_re.compile(
    r"(?:^|/)(?:inputs?|fixtures?|given)[/_.-]|(?:^|/)(?:task|prompt|instructions|template)\.\w+$"
    r"|\.(?:log|out)$"
)
_PRESENTS = lazy_re.compile(r"(?i)\b(?:here|below|my|our|final|updated|revised)\b")
_SENTENCE = lazy_re.compile(r"(?: [^\W\d_]{1,20},?){4}[.!?](?:\s|$)")


def likely_reports(documents: Sequence[Document]) -> list[Document]:
    """The documents that may be the report. One is left out only in favour of another."""
    written = [d for d in documents if not _NAMED_AS_GIVEN.search(_name(d))] or list(documents)
    narratives = {document for document in written if _is_narrative(document)}
    longest = max((len(document.text) for document in narratives), default=0)
    return [
        document
        for document in written
        if document in narratives
        or len(document.text) > longest
        or _NAMED_AS_REPORT.search(_name(document).rpartition("/")[2])
    ]


def presents_the_answer(lead_in: str) -> bool:
    """Whether the words before a fence offer it as the author's own work."""
    return _PRESENTS.search(lead_in) is not None


def _name(document: Document) -> str:
    return document.source.name.casefold()


def _is_narrative(document: Document) -> bool:
    """Whether it has a heading or a sentence of its own, and is not only values or output."""
    if not is_prose(document.source.language):
        return False
    titled = {section.start for section in document.sections}
    return any(
        passage.kind == "heading"
        or (
            passage.start not in titled
            and _SENTENCE.search(document.text, passage.start, passage.end)
        )
        for passage in document.passages
    )

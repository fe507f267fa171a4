"""Inputs paired with their recorded output, in a table, a transcript, a list or a sentence."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from rubric_static.answers.catalog import is_code, language_of_tag
from rubric_static.english.sentences import sentence_around
from rubric_static.english.stance import is_hypothetical
from rubric_static.facts.document import CELL_BREAK, Document, Excerpt
from rubric_static.facts.source import Source

_FORECAST = re.compile(
    r"(?i)\b(?:expect\w*|predict\w*|should|would|will|must|ought|might|want(?:ed|s)?|likely"
    r"|probably|presumably|suspect|believe|think|guess|may|could|e\.g|such as|assert\w*)\b|=="
)
_FORECAST_AFTER = re.compile(r"(?i)[ |(]{1,4}(?:expected(?! ?[:=\w\[])|predicted|assumed|skipped)")
_RECORDED = re.compile(r"(?i)\b(?:got|actual\w*|observed|returned|received|result)\b")
_ONLY_A_LABEL = re.compile(r"[^\d=]{0,24}?[:=>\u2192]?[\s(`]*")
_GROUPING = re.compile(r"(?<=\d)[,_\u202f](?=\d{3}(?!\d))")
_WORD = re.compile(r"\w|\{")
_LINES_BACK = 4
_REACH = 400


class Observation(Struct, frozen=True):
    given: str
    """The text that leads up to the output, with digits ungrouped."""
    output: Excerpt


def observations(document: Document, outputs: Iterable[tuple[int, int]]) -> Iterator[Observation]:
    """Outputs that are only expected, predicted or asserted in code are left out."""
    previous = 0
    forecasts: list[Excerpt] = []
    for start, end in outputs:
        output = Excerpt(document, start, end)
        passage = output.passage
        opening = sentence_around(output).start if passage.kind == "text" else passage.start
        first = max(opening, previous, start - _REACH)
        if _is_forecast(output, document.text[first:start]):
            forecasts.append(output)
            continue
        if first == passage.start and _ONLY_A_LABEL.fullmatch(document.text, first, start):
            first = max(_start_of_input_above(output, previous), start - _REACH)
        given = document.text[first:start]
        for forecast in forecasts[-_LINES_BACK:]:
            given = given.replace(forecast.text, " ")
        previous, forecasts = end, []
        if not is_hypothetical(output):
            yield Observation(_GROUPING.sub("", given), output)


def is_script(block: Source) -> bool:
    """Whether a fence is code, and no shell or interpreter session that shows its output."""
    is_session = block.language == language_of_tag("console") or ">>> " in block.text
    return is_code(block.language) and not is_session


def _is_forecast(output: Excerpt, before: str) -> bool:
    passage = output.passage
    if _FORECAST_AFTER.match(output.document.text, output.end, passage.end):
        return True
    if passage.columns:
        column = output.document.text.count(CELL_BREAK, passage.start, output.start)
        header = passage.columns[min(column, len(passage.columns) - 1)]
        return bool(_FORECAST.search(f"{header} {before.rpartition(CELL_BREAK)[2]}"))
    # In "want valid): []" and "expected [], got []", the forecast is over before the output.
    last_part = _RECORDED.split(re.split(r"\): |->|=>|\u2192", before)[-1])[-1]
    return _FORECAST.search(last_part) is not None


def _start_of_input_above(output: Excerpt, previous: int) -> int:
    document = output.document
    index = document.passage_index(output.start)
    above = [
        p for p in document.passages[max(0, index - _LINES_BACK) : index] if p.start >= previous
    ]
    for passage in reversed(above):
        is_input = not _FORECAST.match(document.text, passage.start) and _WORD.search(
            document.text, passage.start, passage.end
        )
        if is_input and (passage.kind != "text" or passage.end - passage.start < 160):
            return passage.start
    return output.passage.start

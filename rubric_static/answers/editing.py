"""The source that edits leave: the whole file if its original is known, else the parts shown."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rubric_static.answers.catalog import is_code
from rubric_static.answers.edit_log import EditLog, Side
from rubric_static.answers.edits import Edit, applied, unplaced
from rubric_static.answers.lines import AnswerLine, file_in, lines_of, with_lines
from rubric_static.facts.source import Source


class Edited(NamedTuple):
    sources: list[Source]
    """Empty if the file is deleted."""
    is_known: bool
    """Whether what the edits started from is known, so that nothing is left unshown."""


def edited(place: Source, original: Source | None, edits: Sequence[Edit], log: EditLog) -> Edited:
    """The result of a run of edits to one file. `place` has its name, and where they stand."""
    old_name = edits[0].old_name
    if original and original.name and old_name:
        old_name = original.name
    elif original:
        place = replace(place, name=original.name or place.name, language=original.language)
    result = _result(place, original, edits, log.side)
    if old_name:
        log.note(old_name, place, is_deleted=True)
    if place.name:
        log.note(place.name, place, is_deleted=not result.sources)
    if not result.is_known:
        (log.misfits if original else log.lacking_originals).append(place)
    return result


def as_shown(place: Source, edit: Edit) -> list[Source]:
    return list(_parts(place, [edit], "shown"))


def _result(place: Source, original: Source | None, edits: Sequence[Edit], side: Side) -> Edited:
    edits = _since_last_written(edits)
    first, last = edits[0], edits[-1]
    if last.action == "delete":
        gone = [] if original or side != "before" else list(_parts(place, edits, side))
        return Edited(gone, original is not None)
    base = None
    if first.action == "create" or (first.action == "append" and original is None):
        base = []
    elif original is not None:
        is_beside = original.fenced and original.path == place.path
        base = lines_of(original) if is_beside else unplaced(original.text)
    lines = None if base is None else applied(base, edits)
    if lines is None:
        return Edited(list(_parts(place, edits, side)), first.action == "create")
    lines = [line if line.number else first.anchor.borrowed(line.text) for line in lines]
    file = replace(place, incomplete=False)
    file = file_in(file, file.name, lines) if file.name else with_lines(file, lines)
    if original is not None:
        is_same = original.name == file.name and original.text == file.text
        is_part = original.incomplete and first.action != "create"
        file = replace(file, unchanged=is_same and original.unchanged, incomplete=is_part)
    return Edited([file], True)


def without_removed(part: Source, edits: Sequence[Edit]) -> Source:
    """A part of a file, without the lines that later edits remove."""
    removed = {line.text.strip() for edit in edits for line in edit.marked("-")}
    return with_lines(part, _surviving(lines_of(part), removed))


def _since_last_written(edits: Sequence[Edit]) -> list[Edit]:
    """The edits that still matter, and only the first of any that is given twice."""
    kept: dict[object, Edit] = {}
    for edit in edits:
        if edit.action in ("create", "delete"):
            kept.clear()
        changes = tuple((sign, line.text) for hunk in edit.hunks for sign, line in hunk.changes)
        kept.setdefault((edit.action, changes), edit)
    return list(kept.values())


def _parts(place: Source, edits: Sequence[Edit], side: Side) -> Iterator[Source]:
    shown: list[list[AnswerLine]] = []
    removed_later: set[str] = set()
    for edit in reversed(edits):
        for hunk in reversed(edit.hunks):
            new = _surviving(hunk.without("-"), removed_later)
            shown.append(hunk.without("+") if side == "before" else new)
        removed_later.update(line.text.strip() for line in edit.marked("-"))
    parts = _joined([lines for lines in reversed(shown) if lines], place.language)
    for lines in parts or [[edits[0].anchor.blanked()]]:
        yield with_lines(replace(place, incomplete=side != "after"), lines)


def _surviving(lines: list[AnswerLine], removed: set[str]) -> list[AnswerLine]:
    def is_gone(text: str) -> bool:
        return text.strip() in removed and any(map(str.isalnum, text))

    return [line.blanked() if is_gone(line.text) else line for line in lines]


def _joined(hunks: list[list[AnswerLine]], language: str) -> list[list[AnswerLine]]:
    """Hunks are read apart, unless joining them cannot put one inside another's declaration."""
    if not is_code(language):
        return hunks
    parts: list[list[AnswerLine]] = []
    is_open = True
    for lines in hunks:
        texts = [line.text for line in lines if line.text.strip()]
        indent = min((len(text) - len(text.lstrip()) for text in texts), default=0)
        at_top_level = not texts or not texts[0][0].isspace()
        if is_open or not at_top_level:
            parts.append([])
        parts[-1] += [line.after(indent) for line in lines]
        whole = "".join(texts)
        is_open = not at_top_level or sum(map(whole.count, "{([")) != sum(map(whole.count, "})]"))
    return parts

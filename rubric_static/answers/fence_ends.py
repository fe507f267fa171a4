"""Which line closes a fence, when fences are nested in it or its closer is glued to its code."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from rubric_static import lazy_re
from rubric_static.answers.catalog import SHELL, is_code, is_diff_tag, is_prose, language_of_tag
from rubric_static.answers.heredocs import closing_word
from rubric_static.answers.replacements import ends_replacement, starts_replacement

FENCE = lazy_re.compile(
    r"(?P<lead>[ \t>]*+(?:(?:[-*+]|\d{1,9}[.)]) ++)?)"
    r"(?P<marker>`{3,}+(?!.*`)|~{3,}+)(?P<info>.*)"
)
_TAG = lazy_re.compile(r"\s*+[{.]*+([\w+#-]*+)(?![=/]|\.(?!kts\b)\w)")
_STRING_OR_COMMENT = lazy_re.compile(
    r"(?P<long>\"\"\"|''')|\"(?:[^\"\\]|\\.){0,200}+\"|'(?:[^'\\]|\\.){0,200}+'|(?:#|//) .*"
)
# Each reading that fails has searched to the end of the text.
_MOST_FAILED_READINGS = 20


def tag_of(info: str) -> str:
    """The language tag of an info string, which may hold a file's name in its place."""
    found = _TAG.match(info)
    return found[1] if found else ""


class FenceEnds:
    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts
        marked = ((row, text) for row, text in enumerate(texts) if "```" in text or "~~~" in text)
        self._fences = {row: fence for row, text in marked if (fence := FENCE.match(text))}
        self._rows = list(self._fences)
        # For each fence line, how many bare ones follow in a row, itself included.
        self._bare_runs = [0] * (len(self._rows) + 1)
        for index in reversed(range(len(self._rows))):
            if not self._fences[self._rows[index]]["info"].strip():
                self._bare_runs[index] = self._bare_runs[index + 1] + 1
        self._failed_readings = 0

    def is_closed_next(self, row: int) -> bool:
        """Whether the fence lines after this row begin with a closer that has no opener."""
        return self._bare_runs[bisect_right(self._rows, row)] % 2 == 1

    def find(self, start: int, lead: str, marker: str, tag: str) -> int:
        """The row that closes the fence, or the number of rows."""
        if self._failed_readings < _MOST_FAILED_READINGS:
            if (end := self._nested_end(start, len(lead), marker, tag)) is not None:
                return end
            self._failed_readings += 1
        rows = range(start + 1, len(self._texts))
        for row in rows:
            info = self._info(row, len(lead) + 3, marker)
            if info == "":
                return row
            if info and is_code(language_of_tag(tag)) and (gap := self._gap_before(row, start)):
                return gap
        return len(self._texts)

    def _gap_before(self, opener: int, start: int) -> int | None:
        """Where a closer was forgotten: the blank line above the next fence's caption."""
        row = opener - 1 if self._texts[opener - 1].strip() else opener - 2
        is_caption = re.match(r"#{2}|\*\*|`|[A-Z].*:\s*$", self._texts[row]) is not None
        return row - 1 if is_caption and row - 1 > start and not self._texts[row - 1] else None

    def _info(self, row: int, deepest: int, marker: str) -> str | None:
        """The info string of a line that could close such a fence if it had none."""
        fence = self._fences.get(row)
        if not fence or not fence["marker"].startswith(marker) or len(fence["lead"]) > deepest:
            return None
        return None if fence["lead"].strip(" \t>") else fence["info"].strip()

    def _nested_end(self, start: int, indent: int, marker: str, tag: str) -> int | None:
        language = language_of_tag(tag)
        # In a diff, an indented fence is a line of context.
        deepest = indent if is_diff_tag(tag) else indent + 3
        has_literals = not is_prose(language) and not is_diff_tag(tag)
        is_inside, literal = False, ""
        for row in range(start + 1, len(self._texts)):
            text = self._texts[row]
            info = self._info(row, deepest, marker)
            if info is None:
                is_glued = text.rstrip().endswith(marker) and text.count(marker) == 1
                is_free = not (is_inside or literal or row in self._fences or is_diff_tag(tag))
                if is_glued and is_free and not self.is_closed_next(row):
                    return row
                if has_literals:
                    literal = open_literal(literal, text, is_shell=language in (SHELL, ""))
            elif is_inside and info:
                return None
            elif is_inside:
                is_inside = False
            elif info or literal or (language == "markdown" and self._is_introduced(row)):
                is_inside = True
            else:
                return row
        return None

    def _is_introduced(self, row: int) -> bool:
        """Whether a bare fence in a Markdown block opens another: its content follows at once."""
        before = "".join(self._texts[max(0, row - 2) : row]).rstrip()
        is_led_up_to = before.endswith(":") or not self._texts[row - 1].strip()
        return is_led_up_to and "".join(self._texts[row + 1 : row + 2]).strip() != ""


def open_literal(literal: str, text: str, *, is_shell: bool) -> str:
    """What ends the long string, here-document or edit block that is open after this line."""
    if literal == "REPLACE":
        return "" if ends_replacement(text) else literal
    if literal and literal[0] not in "\"'":
        return "" if text.strip() == literal else literal
    if not literal and starts_replacement(text):
        return "REPLACE"
    if not literal and is_shell and (word := closing_word(text)):
        return word
    position = 0
    has_quotes = '"""' in text or "'''" in text
    while has_quotes:
        if literal:
            if (position := text.find(literal, position)) < 0:
                break
            literal, position = "", position + 3
        elif found := _STRING_OR_COMMENT.search(text, position):
            literal, position = found["long"] or "", found.end()
        else:
            break
    return literal

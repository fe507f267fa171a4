"""Where the blocks of an answer begin and end, as a reader sees them.

Models write fences that CommonMark misreads: one inside another of the same length, or glued to a
line of text. They also give files in tags, and edits with no fence at all. This rewrites the lines
that mark such blocks, and no others, so that a CommonMark parser finds them.
"""

import re
from collections.abc import Callable, Sequence

from rubric_static import lazy_re
from rubric_static.answers.catalog import is_prose, language_of_file, language_of_tag
from rubric_static.answers.diffs import read_diff, starts_diff
from rubric_static.answers.edits import Edit
from rubric_static.answers.fence_ends import FENCE, FenceEnds, tag_of
from rubric_static.answers.heredocs import closing_word, written_file
from rubric_static.answers.lines import AnswerLine
from rubric_static.answers.replacements import read_replacement, starts_replacement

_GLUED_OPENER = lazy_re.compile(r"([^`]*+(?:`[^`]++`[^`]*+)*+)(`{3,}+)([\w+#-]*+)\s*$")
_WRAPPER = lazy_re.compile(
    r"\s*+<(?P<tag>[\w:-]++)(?=\s)[^<>]*?\s(?P<key>(?:file_?)?(?:path|name)|file)="
    r"[\"']?(?P<name>[^\s\"'<>]++)[^<>]*+(?<!/)>\s*+(?:<!\[CDATA\[\s*+)?$",
    re.IGNORECASE,
)
_PATH_ELEMENT = lazy_re.compile(r"\s*+<(?:file_?)?path>([^<>\s]++)</(?:file_?)?path>\s*$")
_PADDING = ("<content>", "</content>", "<![CDATA[", "]]>")
_LONGEST_MARKER_LINE = 1000
# Each search that fails has read to the end of the text.
_MOST_FAILED = 20


class Layout:
    def __init__(self, lines: Sequence[AnswerLine]) -> None:
        self.mended = [line.text for line in lines]
        self.edits: dict[int, list[Edit]] = {}
        """The edits that stand outside any fence, by their first row. They are left blank."""
        self.tails: dict[int, str] = {}
        """The content on a row that also closes its block."""
        self._lines = lines
        self._texts = list(self.mended)
        self._ends = FenceEnds(self._texts)
        self._failed_searches = 0
        row = 0
        while row < len(lines):
            row = self._skip_block(row) if self._texts[row] else row + 1

    def _skip_block(self, row: int) -> int:
        """The row after the block that starts here, or else the next row."""
        text = self._texts[row]
        if len(text) > _LONGEST_MARKER_LINE:
            return row + 1
        if fence := FENCE.match(text):
            return self._fence(row, fence["lead"], fence["marker"], fence["info"])
        if "```" in text and (glued := _GLUED_OPENER.match(text)):
            introduces = language_of_tag(glued[3]) or (
                not glued[3] and glued[1].rstrip()[-1:] == ":"
            )
            if introduces and self._ends.is_closed_next(row):
                return self._fence(row, "", glued[2], glued[3])
        if starts_diff(self._lines, row):
            return self._edit(row, *read_diff(self._lines, row, bounded=False))
        if starts_replacement(text):
            edit, end = read_replacement(self._lines, row)
            return self._edit(row, [edit], end)
        return self._unfenced_file(row) if "<" in text else row + 1

    def _fence(self, row: int, lead: str, marker: str, info: str) -> int:
        end = self._ends.find(row, lead, marker, tag_of(info))
        if end == len(self._texts):
            return end
        inside = (FENCE.match(text) for text in self._texts[row + 1 : end])
        longest = max((len(fence["marker"]) for fence in inside if fence), default=0)
        marker = marker.ljust(longest + 1, marker[0])
        self.mended[row] = lead + marker + info
        if closer := FENCE.match(self._texts[end]):
            self.mended[end] = closer["lead"] + marker
        else:
            self.mended[end] = re.sub(r"[^\s>]", " ", lead) + marker
            self.tails[end] = self._texts[end].rstrip().rstrip(marker[0])[len(lead) :]
        return end + 1

    def _edit(self, row: int, edits: list[Edit], end: int) -> int:
        end = min(max(end, row + 1), len(self._texts))
        self.edits[row] = edits
        self.mended[row:end] = [""] * (end - row)
        return end

    def _unfenced_file(self, row: int) -> int:
        text = self._texts[row]
        wrapper = _WRAPPER.match(text)
        if wrapper and (wrapper["key"] != "name" or "file" in wrapper["tag"].casefold()):
            return self._wrapped(row, wrapper["name"], wrapper["tag"])
        element = _PATH_ELEMENT.match(self._texts[row - 1]) if row else None
        if element and text.strip() == "<content>":
            return self._wrapped(row, element[1], "content")
        word = closing_word(text)
        name = written_file(text) if word and text.startswith(("cat ", "tee ")) else ""
        if name and ">>" not in text:
            end = self._next_row(row, lambda later: later == word)
            if end < len(self._texts):
                self._enclose(row, end, name)
                return end + 1
        return row + 1

    def _wrapped(self, row: int, name: str, tag: str) -> int:
        closer, openers = f"</{tag}>", (f"<{tag} ", f"<{tag}>")
        end = self._next_row(row, lambda text: text.endswith(closer) or text.startswith(openers))
        last_line = "".join(self._texts[end : end + 1]).rstrip()
        is_cut_off = tag == "file" and not last_line and self._failed_searches <= _MOST_FAILED
        if not is_cut_off and not last_line.endswith(closer):
            return row + 1
        while row + 1 < end and self._texts[row + 1].strip() in _PADDING:
            self.mended[row] = ""
            row += 1
        if self._holds_a_fence(row, end, name):
            # The tag is then the caption of an ordinary fence.
            self.mended[row] = f"`{name}`:"
            return row + 1
        last, tail = end, last_line.removesuffix(closer).removesuffix("]]>")
        if tail.strip():
            self.tails[end] = tail
        while last_line and last - 1 > row and self._texts[last - 1].strip() in _PADDING:
            self.mended[last] = ""
            last -= 1
        self._enclose(row, last, name)
        return end + 1

    def _holds_a_fence(self, row: int, end: int, name: str) -> bool:
        """Whether the content is fenced as well. A document may merely begin with a fence."""
        content = [text for text in self._texts[row + 1 : end] if text.strip()]
        if not content or not FENCE.match(content[0]):
            return False
        return not is_prose(language_of_file(name)) or FENCE.match(content[-1]) is not None

    def _next_row(self, row: int, is_sought: Callable[[str], bool]) -> int:
        """The number of rows if there is none."""
        count = len(self._texts)
        rows = range(row + 1, count) if self._failed_searches < _MOST_FAILED else ()
        end = next((at for at in rows if is_sought(self._texts[at].strip())), count)
        self._failed_searches += end == count
        return end

    def _enclose(self, row: int, end: int, name: str) -> None:
        inside = (text.lstrip() for text in self._texts[row + 1 : end])
        marker = "~" * max((3, *(1 + len(text) - len(text.lstrip("~")) for text in inside)))
        self.mended[row] = f"{marker}path={name}"
        if end < len(self.mended):
            self.mended[end] = marker

"""Text as it is shown to a reader, with the way back to how it is written."""

from bisect import bisect_right
from operator import itemgetter

from msgspec import Struct


class ShownText(Struct, frozen=True):
    text: str
    edits: tuple[tuple[int, int, int, int], ...] = ()
    """Each range that differs, in order: its start and end in `text`, then as it is written."""

    def written_range(self, start: int, end: int) -> tuple[int, int]:
        return self._written(start)[0], self._written(max(start, end - 1))[1]

    def shown_offset(self, written: int) -> int:
        index = bisect_right(self.edits, written, key=itemgetter(2)) - 1
        if index < 0:
            return written
        start, end, _, written_end = self.edits[index]
        return start if written < written_end else end + written - written_end

    def _written(self, offset: int) -> tuple[int, int]:
        """The written range that one shown character stands for."""
        index = bisect_right(self.edits, offset, key=itemgetter(0)) - 1
        if index >= 0:
            _, end, written_start, written_end = self.edits[index]
            if offset < end:
                return written_start, written_end
            offset += written_end - end
        return offset, offset + 1

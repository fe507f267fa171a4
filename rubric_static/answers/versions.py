"""Finds the blocks of an answer that a later block replaces."""

from collections.abc import Sequence

from msgspec.structs import replace

from rubric_static.answers import captions
from rubric_static.answers.blocks import Block
from rubric_static.answers.catalog import SHELL, is_code
from rubric_static.answers.elisions import leaves_out
from rubric_static.answers.snippets import declared_names
from rubric_static.facts.source import Role, Source

_MOST_COMPARED = 10
_ALIKE = 0.5


def mark_superseded(blocks: Sequence[Block]) -> None:
    by_name: dict[str, list[Block]] = {}
    by_language: dict[str, list[Block]] = {}
    for block in blocks:
        source = block.source
        if source.role != "solution":
            continue
        namesakes = by_name.setdefault(source.name, []) if source.name else []
        is_program = is_code(source.language) and source.language != SHELL
        peers = by_language.setdefault(source.language, []) if is_program else []
        if not block.edit and namesakes and captions.shows_alternative(block.caption):
            block.source = replace(source, role="aside")
            continue
        if not block.edit and (namesakes or peers):
            _Version(block).weigh(namesakes, peers[-_MOST_COMPARED:])
        namesakes.append(block)
        peers.append(block)


class _Version:
    """A block that may be a new version of earlier ones."""

    def __init__(self, block: Block) -> None:
        self._block = block
        self._source = block.source
        self._is_revision = captions.shows_revision(block.caption)

    def weigh(self, namesakes: list[Block], peers: list[Block]) -> None:
        # A block without a name is a version of another only if the answer says so.
        others = [
            peer
            for peer in (peers if self._is_revision else ())
            if not peer.edit and _may_be_one_file(peer.source.name, self._source.name)
        ]
        files = [block for block in namesakes[-_MOST_COMPARED:] if not block.edit]
        if not (others or namesakes):
            return
        text = self._source.text
        self._declared, self._lines = declared_names(text), _telling_lines(text)
        is_indented = text.lstrip("\n")[:1] in (" ", "\t")
        self._is_whole = not (self._source.incomplete or is_indented or leaves_out(text))
        for earlier in (*files, *others):
            if earlier.source.role == "solution":
                earlier.source = replace(earlier.source, role=self._fate(earlier.source))
                is_replaced = earlier.source.role == "superseded"
                if is_replaced and earlier.source.name and not self._block.source.name:
                    self._block.source = replace(self._block.source, name=earlier.source.name)
        is_replacement = any(block.source.role == "superseded" for block in files)
        if is_replacement or (self._is_whole and self._is_revision):
            for edit in (block for block in namesakes if block.edit):
                edit.source = replace(edit.source, role="superseded")
            namesakes[:] = [block for block in files if block.source.role == "solution"]

    def _fate(self, earlier: Source) -> Role:
        declared, lines = declared_names(earlier.text), _telling_lines(earlier.text)
        shared = declared & self._declared
        is_namesake = earlier.name == self._source.name != ""
        kept = len(lines & self._lines) / len(lines)
        is_redone = kept >= (_ALIKE if is_namesake else 1)
        if declared:
            is_redone = declared <= self._declared
        if self._is_whole and is_redone:
            return "superseded"
        if (
            self._is_whole
            and is_namesake
            and self._is_revision
            and not self._is_small_beside(earlier)
        ):
            return "superseded"
        is_unclear = not earlier.incomplete if is_namesake else kept >= _ALIKE
        if shared or (self._is_whole and not declared and is_unclear):
            # It may be replaced in part, or go on in the later block.
            return "aside"
        return "solution"

    def _is_small_beside(self, earlier: Source) -> bool:
        """ "The updated app.py" may show only the function that changed."""
        is_called_whole = captions.shows_whole_file(self._block.caption)
        return not is_called_whole and 2 * len(self._source.text) < len(earlier.text)


def _may_be_one_file(name: str, other: str) -> bool:
    if not name or not other:
        return True
    return name.endswith(f"/{other}") or other.endswith(f"/{name}")


def _telling_lines(text: str) -> set[str]:
    """Without comments, which may only repeat the file's name, and lone brackets."""
    lines = (line.strip() for line in text.split("\n"))
    return {line for line in lines if len(line) > 2 and not line.startswith(("#", "//"))} or {text}

"""Finds the blocks of an answer that a later block replaces."""

from collections.abc import Sequence

from msgspec.structs import replace

from rubric_static.answers import captions
from rubric_static.answers.blocks import CodeBlock
from rubric_static.answers.catalog import is_program
from rubric_static.answers.elisions import leaves_out
from rubric_static.answers.snippets import declared_names
from rubric_static.facts.source import Role, Source

_MOST_COMPARED = 10
_ALIKE = 0.5


def mark_superseded(blocks: Sequence[CodeBlock]) -> None:
    by_name: dict[str, list[CodeBlock]] = {}
    by_language: dict[str, list[CodeBlock]] = {}
    for block in blocks:
        source = block.source
        if source.role != "solution":
            continue
        namesakes = by_name.setdefault(source.name, []) if source.name else []
        peers = by_language.setdefault(source.language, []) if is_program(source.language) else []
        if not block.edit and namesakes and captions.shows_alternative(block.caption):
            block.source = replace(source, role="aside")
            continue
        if not block.edit and (namesakes or peers):
            _Version(block).weigh(namesakes, peers[-_MOST_COMPARED:])
        namesakes.append(block)
        peers.append(block)


def mark_repeats(blocks: Sequence[CodeBlock]) -> None:
    """Unnamed declarations that are shown again, word for word, count where they last stand."""
    shown = set()
    for block in reversed(blocks):
        source = block.source
        is_unnamed_code = is_program(source.language) and not (source.name or block.edit)
        if is_unnamed_code and source.role == "solution":
            key = source.language, source.text, source.other_than
            if key in shown and declared_names(source.text):
                block.source = replace(source, role="superseded")
            shown.add(key)


class _Version:
    """A block that may be a new version of earlier ones."""

    def __init__(self, block: CodeBlock) -> None:
        source = block.source
        self._block = block
        self._is_revision = captions.shows_revision(block.caption)
        self._declared = declared_names(source.text)
        self._lines = _telling_lines(source.text)
        is_indented = source.text.lstrip("\n").startswith((" ", "\t"))
        is_part = block.is_part or source.incomplete or is_indented or leaves_out(source.text)
        self._is_whole = not is_part

    def weigh(self, namesakes: list[CodeBlock], peers: list[CodeBlock]) -> None:
        """Marks what it replaces, and drops that from its namesakes."""
        files = [block for block in namesakes[-_MOST_COMPARED:] if not block.edit]
        # Without the same name, a block is a version of another only if the answer says so.
        others = [peer for peer in peers if self._is_revision and self._may_be_same_file(peer)]
        for earlier in (*files, *others):
            if earlier.source.role == "solution":
                earlier.source = replace(earlier.source, role=self._fate(earlier.source))
                if earlier.source.role == "superseded" and not self._block.source.name:
                    self._block.source = replace(self._block.source, name=earlier.source.name)
        is_replacement = any(block.source.role == "superseded" for block in files)
        if is_replacement or (self._is_whole and self._is_revision):
            for edit in (block for block in namesakes if block.edit):
                edit.source = replace(edit.source, role="superseded")
            namesakes[:] = [block for block in files if block.source.role == "solution"]

    def _may_be_same_file(self, other: CodeBlock) -> bool:
        shorter, longer = sorted((self._block.source.name, other.source.name), key=len)
        return not other.edit and (not shorter or longer.endswith(f"/{shorter}"))

    def _fate(self, earlier: Source) -> Role:
        declared, lines = declared_names(earlier.text), _telling_lines(earlier.text)
        kept = len(lines & self._lines) / len(lines)
        is_namesake = bool(earlier.name) and earlier.name == self._block.source.name
        if declared:
            is_redone = declared <= self._declared
            is_unclear = not declared.isdisjoint(self._declared)
        elif is_namesake:
            is_redone = kept >= _ALIKE
            is_unclear = self._is_whole and not earlier.incomplete
        else:
            is_redone = kept == 1
            is_unclear = self._is_whole and kept >= _ALIKE
        if self._is_whole and (is_redone or (is_namesake and self._is_said_to_replace(earlier))):
            return "superseded"
        # It may be replaced in part, or go on in the later block.
        return "aside" if is_unclear else "solution"

    def _is_said_to_replace(self, earlier: Source) -> bool:
        # "The updated app.py" may show only the function that changed.
        is_small = 2 * len(self._block.source.text) < len(earlier.text)
        return self._is_revision and (
            captions.shows_whole_file(self._block.caption) or not is_small
        )


def _telling_lines(text: str) -> set[str]:
    """Without comments, which may only repeat the file's name, and lone brackets."""
    lines = (line.strip() for line in text.split("\n"))
    return {line for line in lines if len(line) > 2 and not line.startswith(("#", "//"))} or {text}

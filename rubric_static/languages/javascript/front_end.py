"""Chooses how a text is parsed, since a file's name or a fence's tag does not always say."""

import re
from collections.abc import Sequence

from msgspec.structs import replace
from tree_sitter import Node

from rubric_static.facts.code import Module
from rubric_static.facts.source import Source
from rubric_static.languages.guarded import guarded_tree
from rubric_static.languages.javascript.linking import Linking
from rubric_static.languages.parsing import error_nodes
from rubric_static.languages.queried.front_end import parse_with
from rubric_static.languages.rules import Range, child

_AMPERSAND = re.compile(rb"(?<!&)&(?!&)")
_SHORTEST_BUNDLE = 20_000
_LONGEST_LINES = 500
_CLASS = b"class C{"
# What the grammars lack: the types of a tagged template, and the `type` of `export type *`.
_UNKNOWN = re.compile(
    rb"(?<=\w)<(?:[\w\s.,:;|?&\[\]{}]|'\w*+'|\"\w*+\"|<[\w\s.,]*+>){1,400}+>(?=`)"
    rb"|(?<=export )type(?= \*)"
)


class ScriptRules(Linking):
    def __init__(self, source: Source, blanks: Sequence[Range] = ()) -> None:
        super().__init__(source)
        self._blanks = blanks

    def masked(self, data: bytes) -> bytes:
        blanked = bytearray(data)
        for start, end in (*self._blanks, *(found.span() for found in _UNKNOWN.finditer(data))):
            blanked[start:end] = b" " * (end - start)
        return bytes(blanked)

    def grammars(self) -> tuple[str, ...]:
        # One grammar has `<T>x`, and the other has JSX.
        return ("typescript", "tsx") if self.source.language == "typescript" else ("tsx",)

    def tree(self, masked: bytes, nesting: int) -> tuple[str, Node]:
        failed = []
        for grammar in self.grammars():
            source = replace(self.source, language=grammar)
            root = guarded_tree(source, nesting, masked).root_node
            if root.has_error and (mended := _without_ampersands(masked, root)) != masked:
                root = guarded_tree(source, nesting, mended).root_node
            if not root.has_error:
                return grammar, root
            if self.source.fenced and (members := _as_members(source, nesting, masked)):
                return grammar, members
            failed.append((grammar, root))
        return min(failed, key=lambda one: sum(len(self.text(n)) for n in error_nodes(one[1])))


def _without_ampersands(data: bytes, root: Node) -> bytes:
    """In JSX, the grammar takes each `&` to start an entity."""
    mended = bytearray(data)
    for error in error_nodes(root):
        if error.parent and error.parent.type in ("jsx_element", "string"):
            for found in _AMPERSAND.finditer(data, error.start_byte, error.end_byte):
                mended[found.start()] = ord("x")
    return bytes(mended)


def _as_members(source: Source, nesting: int, data: bytes) -> Node | None:
    """The body of a class, for methods that are shown without theirs."""
    tree = guarded_tree(source, nesting, _CLASS + data + b"\n}")
    if tree.root_node.has_error or tree.root_node.named_child_count != 1:
        return None
    # Taking the header out again gives each node its place in the source.
    tree.edit(0, len(_CLASS), 0, (0, 0), (0, len(_CLASS)), (0, 0))
    body = child(tree.root_node.children[0], "class_body")
    # With commas between them, they are an object's entries and no fields.
    return None if body is None or child(body, ",") else body


def _is_minified(source: Source) -> bool:
    length = len(source.text)
    is_dense = length > _SHORTEST_BUNDLE and length > _LONGEST_LINES * len(source.line_starts)
    return is_dense or source.name.endswith(".min.js")


def parse(source: Source, nesting: int) -> Module:
    if _is_minified(source):
        # It may be the author's or a library's, so it earns nothing and rules nothing out.
        return Module(source, (), damage=(source.whole(),))
    module = parse_with(rules := ScriptRules(source), nesting, "typescript")
    if not rules.is_misgrouped:
        return module
    return parse_with(ScriptRules(source, rules.type_marks), nesting, "typescript")

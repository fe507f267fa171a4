"""The Kotlin front end."""

from collections.abc import Iterator

from tree_sitter import Node

from rubric_static.facts.code import Module, Stmt
from rubric_static.facts.source import Source, Span
from rubric_static.languages.kotlin.declarations import Declarations
from rubric_static.languages.kotlin.masking import mask
from rubric_static.languages.kotlin.scanning import Range
from rubric_static.languages.parsing import parse_tree, pieces


def parse(source: Source, nesting: int) -> Module:
    masked = mask(source.text, nesting)
    data = bytes(masked.code)
    declarations = Declarations(source, masked)
    body: list[Stmt] = []
    damage = set(masked.damage)
    for piece in pieces(len(data), masked.boundaries()):
        root = parse_tree("kotlin", data, piece).root_node
        body += declarations.top_level(root, piece)
        damage.update(_errors(root))
    return Module(
        source,
        tuple(body),
        declarations.package,
        damage=tuple(Span(source, *found) for found in sorted(damage)),
        elisions=tuple(Span(source, *found) for found in masked.elisions),
    )


def _errors(root: Node) -> Iterator[Range]:
    """The semicolon that the grammar misses in a one-line body is a hidden node, so not one."""
    pending = [root]
    while pending:
        node = pending.pop()
        if node.is_error or node.is_missing:
            yield node.start_byte, node.end_byte
        elif node.has_error:
            pending += node.children

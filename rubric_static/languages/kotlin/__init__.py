"""The Kotlin front end."""

from collections.abc import Iterator

from tree_sitter import Node

from rubric_static.facts.code import Module
from rubric_static.facts.source import Source, Span
from rubric_static.languages.kotlin.declarations import Declarations
from rubric_static.languages.kotlin.masking import mask
from rubric_static.languages.kotlin.scanning import Range
from rubric_static.languages.lowering import finish
from rubric_static.languages.parsing import parse_tree


def parse(source: Source, nesting: int) -> Module:
    masked = mask(source.text, nesting)
    root = parse_tree("kotlin", bytes(masked.code)).root_node
    declarations = Declarations(source, masked, root)
    body = finish(declarations.body(root, is_file=True), declarations.rule)
    return Module(
        source,
        body,
        declarations.package,
        damage=tuple(Span(source, *found) for found in sorted({*masked.damage, *_errors(root)})),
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

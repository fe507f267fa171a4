"""The Kotlin front end."""

from rubric_static.facts.code import Module, Stmt
from rubric_static.facts.source import Source, Span
from rubric_static.languages.kotlin.declarations import Declarations
from rubric_static.languages.kotlin.masking import mask
from rubric_static.languages.parsing import error_nodes, parse_tree, pieces


def parse(source: Source, nesting: int) -> Module:
    masked = mask(source.text, nesting)
    data = bytes(masked.code)
    declarations = Declarations(source, masked)
    body: list[Stmt] = []
    damage = set(masked.damage)
    for piece in pieces(len(data), masked.boundaries()):
        root = parse_tree("kotlin", data, piece).root_node
        body += declarations.top_level(root, piece)
        damage.update(node.byte_range for node in error_nodes(root))
    return Module(
        source,
        tuple(body),
        declarations.package,
        damage=tuple(Span(source, *found) for found in sorted(damage)),
        elisions=tuple(Span(source, *found) for found in masked.elisions),
    )

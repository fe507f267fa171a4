"""The Python front end."""

from rubric_static.facts.code import Module, Stmt
from rubric_static.facts.source import Source, Span
from rubric_static.languages.elisions import stands_for_code
from rubric_static.languages.lowering import lower
from rubric_static.languages.parsing import (
    bundled_matches,
    error_nodes,
    one_byte_each,
    parse_tree,
    pieces,
)
from rubric_static.languages.python.statements import Statements
from rubric_static.languages.python.validity import boundaries, comments, guard_nesting, rejection


def parse(source: Source, nesting: int) -> Module:
    guard_nesting(source.text, nesting)
    data = one_byte_each(source.text)
    body: list[Stmt] = []
    damage: list[Span] = []
    elisions = [span for span in comments(source) if stands_for_code(span.text)]
    syntax_error = None
    for piece in pieces(len(data), boundaries(source.text)):
        root = parse_tree("python", data, piece).root_node
        rules = Statements(source, bundled_matches("python", root))
        body += lower(root, rules.rule) if root.type == "module" else ()
        rejected, is_certain = rejection(Span(source, piece.start, piece.stop), root)
        damage += [*map(rules.span, error_nodes(root)), *rules.damage, *filter(None, [rejected])]
        elisions += rules.elisions
        syntax_error = syntax_error or (rejected if is_certain else None)
    return Module(source, tuple(body), "", _in_order(damage), _in_order(elisions), syntax_error)


def _in_order(spans: list[Span]) -> tuple[Span, ...]:
    return tuple(sorted(set(spans), key=lambda span: (span.start, span.end)))

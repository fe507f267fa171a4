"""The Python front end."""

from rubric_static.answers.elisions import stands_for_code
from rubric_static.facts.code import Module, Stmt
from rubric_static.facts.source import Source, Span
from rubric_static.languages.captures import bundled_query, captures
from rubric_static.languages.lowering import lower
from rubric_static.languages.parsing import (
    error_nodes,
    in_order,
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
        rules = Statements(source, captures(bundled_query("python", ("python",)), root))
        body += lower(root, rules.rule) if root.type == "module" else ()
        rejected, is_certain = rejection(Span(source, piece.start, piece.stop), root)
        damage += [*map(rules.span, error_nodes(root)), *rules.damage, *filter(None, [rejected])]
        elisions += rules.elisions
        # The rules refer to themselves, so they would keep the tree until the next collection.
        rules.captured = {}
        syntax_error = syntax_error or (rejected if is_certain else None)
    return Module(source, tuple(body), "", in_order(damage), in_order(elisions), syntax_error)

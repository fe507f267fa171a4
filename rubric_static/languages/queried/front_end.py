"""From text to facts: masking, the guarded parse, the queries, lowering and damage."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from rubric_static.answers.elisions import stands_for_code
from rubric_static.facts.code import Module, Stmt
from rubric_static.facts.source import Source, Span
from rubric_static.languages.captures import Captured, bundled_query, captures
from rubric_static.languages.guarded import guard_brackets
from rubric_static.languages.lowering import finish
from rubric_static.languages.parsing import error_nodes, in_order, parse_tree
from rubric_static.languages.queried.cutting import sound_pieces
from rubric_static.languages.queried.definitions import QueriedRules
from rubric_static.languages.queried.masking import masked_dots
from rubric_static.languages.rules import Range


def parse(source: Source, nesting: int) -> Module:
    return parse_with(QueriedRules(source), nesting, source.language)


def parse_with(rules: QueriedRules, nesting: int, *folders: str) -> Module:
    """For a language that has rules of its own, or that shares some folders of queries."""
    source = rules.source
    data, in_values, dropped = masked_dots(source.text)
    body: list[Stmt] = []
    damage: list[Span] = []
    elisions: list[Range] = []
    for grammar, root, piece in _trees(rules, rules.masked(data), nesting):
        found = rules.captured = captures(bundled_query(grammar, folders), root)
        comments = (rules.span(c.node) for c in found.values() if c.construct == "text.comment")
        rules.dropped_elisions = sorted(
            _in_code(dropped, piece, root, found)
            + [(span.start, span.end) for span in comments if stands_for_code(span.text)]
        )
        rules.lowered_calls.clear()
        body += finish(rules.top_level(root), rules.rule)
        elisions += rules.dropped_elisions + _in_code(in_values, piece, root, found)
        # A call that no rule reached must not look absent.
        missed = (
            one.node
            for one in found.values()
            if one.construct == "expression.call" and one.node.id not in rules.lowered_calls
        )
        damage += map(rules.span, (*error_nodes(root), *missed))
    # The rules refer to themselves, so they would keep the tree until the next collection.
    rules.captured = {}
    return Module(
        source,
        rules.module_body(tuple(body)),
        rules.package,
        in_order([*rules.damage, *damage]),
        in_order([*rules.elisions, *(Span(source, *mark) for mark in elisions)]),
    )


def _trees(rules: QueriedRules, data: bytes, nesting: int) -> Iterator[tuple[str, Node, range]]:
    """Each tree's grammar, its root, and the part of the text that it covers."""
    for grammar in rules.grammars():
        if cut := sound_pieces(grammar, data):
            guard_brackets(rules.source.text, nesting)
            for piece in cut:
                yield grammar, parse_tree(grammar, data, piece).root_node, piece
            return
    yield *rules.tree(data, nesting), range(len(data))


def _in_code(
    marks: Sequence[Range], piece: range, root: Node, found: dict[int, Captured]
) -> list[Range]:
    """Those in the piece, and outside comments and strings."""

    def is_text(node: Node | None) -> bool:
        captured = found.get(node.id) if node else None
        return captured is not None and captured.construct in ("text.comment", "expression.string")

    own = marks[bisect_left(marks, (piece.start, 0)) : bisect_left(marks, (piece.stop, 0))]
    inside = ((mark, root.descendant_for_byte_range(*mark)) for mark in own)
    return [mark for mark, node in inside if not (node and (is_text(node) or is_text(node.parent)))]

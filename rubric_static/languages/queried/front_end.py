"""From text to facts: masking, the guarded parse, the queries, lowering and damage."""

from collections.abc import Iterable

from tree_sitter import Node

from rubric_static.answers.elisions import stands_for_code
from rubric_static.facts.code import Module
from rubric_static.facts.source import Source, Span
from rubric_static.languages.captures import Captured, bundled_query, captures
from rubric_static.languages.lowering import finish
from rubric_static.languages.parsing import error_nodes, in_order
from rubric_static.languages.queried.definitions import QueriedRules
from rubric_static.languages.queried.masking import masked_dots
from rubric_static.languages.rules import Range


def parse(source: Source, nesting: int) -> Module:
    return parse_with(QueriedRules(source), nesting, source.language)


def parse_with(rules: QueriedRules, nesting: int, *folders: str) -> Module:
    """For a language that has rules of its own, or that shares some folders of queries."""
    source = rules.source
    data, in_values, dropped = masked_dots(source.text)
    grammar, root = rules.tree(data, nesting)
    found = rules.captured = captures(bundled_query(grammar, folders), root)
    comments = (rules.span(one.node) for one in found.values() if one.construct == "text.comment")
    dropped = _in_code(dropped, root, found)
    dropped += [(span.start, span.end) for span in comments if stands_for_code(span.text)]
    rules.dropped_elisions = sorted(dropped)
    body = finish(rules.module_body(root), rules.rule)
    elisions = (Span(source, *mark) for mark in (*dropped, *_in_code(in_values, root, found)))
    # A call that no rule reached must not look absent.
    missed = (
        one.node
        for one in found.values()
        if one.construct == "expression.call" and one.node.id not in rules.lowered_calls
    )
    damage = [*rules.damage, *map(rules.span, (*error_nodes(root), *missed))]
    return Module(source, body, rules.package, in_order(damage), in_order(elisions))


def _in_code(marks: Iterable[Range], root: Node, found: dict[int, Captured]) -> list[Range]:
    """Those outside comments and strings."""

    def is_text(node: Node | None) -> bool:
        captured = found.get(node.id) if node else None
        return captured is not None and captured.construct in ("text.comment", "expression.string")

    inside = ((mark, root.descendant_for_byte_range(*mark)) for mark in marks)
    return [mark for mark, node in inside if not (node and (is_text(node) or is_text(node.parent)))]

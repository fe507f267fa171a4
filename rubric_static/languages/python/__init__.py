"""The Python front end."""

from tree_sitter import Node

from rubric_static.facts.code import Module
from rubric_static.facts.source import Source, Span
from rubric_static.languages.elisions import stands_for_code
from rubric_static.languages.lowering import lower
from rubric_static.languages.parsing import bundled_matches, one_byte_each, parse_tree
from rubric_static.languages.python.statements import Statements
from rubric_static.languages.python.validity import comments, guard_nesting, rejection


def parse(source: Source, nesting: int) -> Module:
    guard_nesting(source.text, nesting)
    root = parse_tree("python", one_byte_each(source.text)).root_node
    rules = Statements(source, bundled_matches("python", root))
    body = lower(root, rules.rule) if root.type == "module" else ()
    damage = [rules.span(node) for node in _errors(root)] + rules.damage
    rejected, is_certain = rejection(source, root)
    if rejected:
        damage.append(rejected)
    remarks = [span for span in comments(source) if stands_for_code(span.text)]
    return Module(
        source,
        body,
        damage=_in_order(damage),
        elisions=_in_order(rules.elisions + remarks),
        syntax_error=rejected if is_certain else None,
    )


def _in_order(spans: list[Span]) -> tuple[Span, ...]:
    return tuple(sorted(set(spans), key=lambda span: (span.start, span.end)))


def _errors(root: Node) -> list[Node]:
    found, pending = [], [root] if root.has_error else []
    while pending:
        node = pending.pop()
        if node.is_error or node.is_missing:
            found.append(node)
        else:
            pending += [child for child in node.children if child.has_error]
    return found

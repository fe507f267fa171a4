"""A source's syntax tree, for writing a query or a pattern."""

from collections.abc import Iterator

from tree_sitter import Node

from rubric_static.answers.catalog import is_prose
from rubric_static.facts.source import Source, Span
from rubric_static.languages.guarded import guarded_tree
from rubric_static.languages.parsing import Unparsable
from rubric_static.report.wording import printable
from rubric_static.workspace import Workspace

_DEEPEST_INDENT = 40


def trees_text(workspace: Workspace) -> str:
    """Each source's tree. Prose is shown only where there is nothing else."""
    changed = [source for source in workspace.sources if not source.unchanged]
    lines = []
    for source in [one for one in changed if not is_prose(one.language)] or changed:
        lines.append(printable(f"{source.label} ({source.language or 'unknown language'})"))
        try:
            lines += _lines(guarded_tree(source, workspace.limits.nesting).root_node, source)
        except Unparsable as error:
            lines.append(f"  not parsed, because {error}")
    return "\n".join(lines or ["Nothing was found."]) + "\n"


def _lines(root: Node, source: Source) -> Iterator[str]:
    pending: list[tuple[Node, str | None, int]] = [(root, None, 1)]
    while pending:
        node, field, depth = pending.pop()
        span = Span(source, node.start_byte, node.end_byte)
        name = f"MISSING {node.type}" if node.is_missing else node.type
        label = f"{field}: {name}" if field else name
        text = "" if node.named_child_count else f" {printable(span.excerpt())}"
        yield f"{'  ' * min(depth, _DEEPEST_INDENT)}{label} [{span.line}]{text}".rstrip()
        for number, child in reversed(list(enumerate(node.children))):
            child_field = node.field_name_for_child(number)
            if child.is_named or child.is_missing or child_field:
                pending.append((child, child_field, depth + 1))

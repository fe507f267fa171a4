"""A graph as Mermaid or DOT text. Names come from a submission, so all are escaped."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import networkx


def _mermaid_text(text: object) -> str:
    return "".join(
        letter if letter.isalnum() or letter in " _.-\u2192" else f"#{ord(letter)};"
        for letter in str(text)
    )


def _dot_text(text: object) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in str(text))
    return printable.replace("\\", "\\\\").replace('"', '\\"')


def mermaid(graph: networkx.DiGraph[Any]) -> str:
    ids = {node: f"n{number}" for number, node in enumerate(graph)}
    lines = [f'    {ids[node]}["{_mermaid_text(node)}"]' for node in graph]
    for source, target, data in graph.edges(data=True):
        label = data.get("label")
        arrow = f'-->|"{_mermaid_text(label)}"|' if label else "-->"
        lines.append(f"    {ids[source]} {arrow} {ids[target]}")
    return "\n".join(["flowchart TD", *lines])


def dot(graph: networkx.DiGraph[Any]) -> str:
    lines = [f'    "{_dot_text(node)}";' for node in graph]
    for source, target, data in graph.edges(data=True):
        label = data.get("label")
        attributes = f' [label="{_dot_text(label)}"]' if label else ""
        lines.append(f'    "{_dot_text(source)}" -> "{_dot_text(target)}"{attributes};')
    return "\n".join([f'digraph "{_dot_text(graph.name)}" {{', *lines, "}"])

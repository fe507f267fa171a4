"""Lays a workflow out in rows, from top to bottom.

Nodes take the even rows. An edge has a point in each row that it crosses, and its label takes up
room at the first of them, so no edge or label runs over a node.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple
from unicodedata import east_asian_width

from rubric_static.report.wording import printable

if TYPE_CHECKING:
    import networkx

_ROW, _HALF_NODE, _GAP, _MARGIN, _LOOP = 52, 16, 22, 24, 30
_HALF_LABEL = 9
_LETTER = 7.3
_LONGEST_TEXT = 44


class Box(NamedTuple):
    """A node or a label, by its centre."""

    text: str
    kind: str
    x: int
    y: int
    width: int


class Drawing(NamedTuple):
    name: str
    width: int
    height: int
    nodes: tuple[Box, ...]
    labels: tuple[Box, ...]
    paths: tuple[str, ...]
    description: str


@dataclass(eq=False)
class _Slot:
    row: int
    text: str = ""
    kind: str = ""
    """Empty for a point of an edge."""
    loop: str | None = None
    """The label of the node's edges to itself."""
    above: list[_Slot] = field(default_factory=list)
    x: int = 0

    @property
    def y(self) -> int:
        return _MARGIN + self.row * _ROW

    @property
    def width(self) -> int:
        return _width(self.text) + (28 if self.kind else 8)

    @property
    def room(self) -> int:
        return self.width + (0 if self.loop is None else 2 * (_LOOP + _width(self.loop) + 8))

    def box(self) -> Box:
        return Box(self.text, self.kind, self.x, self.y, self.width)


def draw(graph: networkx.MultiDiGraph[str]) -> Drawing:
    ranks = _ranks(graph)
    nodes = {
        name: _Slot(2 * ranks[name], _short(name), data.get("kind") or "node")
        for name, data in graph.nodes(data=True)
    }
    edges = [(a, b, data.get("label") or "") for a, b, data in graph.edges(data=True)]
    chains = []
    for source, target, label in edges:
        if source == target:
            node = nodes[source]
            node.loop = _short(", ".join(filter(None, (node.loop, label))))
        else:
            chains.append(_chain(nodes[source], nodes[target], _short(label)))
    points = [point for chain in chains for point in chain[1:-1]]
    width = _place([*nodes.values(), *points])
    looped = [node for node in nodes.values() if node.loop is not None]
    return Drawing(
        name=printable(str(graph.name)),
        width=width,
        height=2 * _MARGIN + 2 * max(ranks.values()) * _ROW,
        nodes=tuple(node.box() for node in nodes.values()),
        labels=(
            *(point.box() for point in points if point.text),
            *(_loop_label(node) for node in looped if node.loop),
        ),
        paths=(*map(_path, chains), *map(_loop_path, looped)),
        description=printable(
            "; ".join(f"{a} to {b}{f' ({label})' if label else ''}" for a, b, label in edges)
        ),
    )


def _ranks(graph: networkx.MultiDiGraph[str]) -> dict[str, int]:
    """The longest way to each node, without the edges that lead back."""
    import networkx

    order = list(networkx.dfs_postorder_nodes(graph))[::-1]
    ranks: dict[str, int] = {}
    for name in order:
        earlier = (ranks[source] + 1 for source in graph.predecessors(name) if source in ranks)
        ranks[name] = max(earlier, default=0)
    return ranks


def _chain(source: _Slot, target: _Slot, label: str) -> list[_Slot]:
    step = 1 if source.row < target.row else -1
    points = [_Slot(row) for row in range(source.row + step, target.row, step)]
    points[0].text = label
    chain = [source, *points, target]
    for upper, lower in pairwise(chain[::step]):
        lower.above.append(upper)
    return chain


def _place(slots: list[_Slot]) -> int:
    """Each slot goes as near as it can to what leads to it. Gives the width of it all."""
    rows = defaultdict(list)
    for slot in slots:
        rows[slot.row].append(slot)
    for _, row in sorted(rows.items()):
        wanted = {slot: fmean([upper.x for upper in slot.above] or [0]) for slot in row}
        edge = float("-inf")
        for slot in sorted(row, key=wanted.__getitem__):
            slot.x = round(max(wanted[slot], edge + slot.room / 2))
            edge = slot.x + slot.room / 2 + _GAP
        drift = round(fmean(slot.x - wanted[slot] for slot in row))
        for slot in row:
            slot.x -= drift
    left = min(slot.x - slot.room // 2 for slot in slots) - _MARGIN
    for slot in slots:
        slot.x -= left
    return max(slot.x + slot.room // 2 for slot in slots) + _MARGIN


def _path(chain: list[_Slot]) -> str:
    first, *middle, last = chain
    reach = _HALF_LABEL if first.row < last.row else -_HALF_LABEL
    # It runs straight through each row, clear of the labels beside it.
    through = ((point.x, point.y + side) for point in middle for side in (-reach, reach))
    points = [_port(first, middle[0]), *through, _port(last, middle[-1])]
    curves = (
        f"C{x0} {(y0 + y1) // 2} {x1} {(y0 + y1) // 2} {x1} {y1}"
        for (x0, y0), (x1, y1) in pairwise(points)
    )
    return f"M{points[0][0]} {points[0][1]}{''.join(curves)}"


def _port(node: _Slot, towards: _Slot) -> tuple[int, int]:
    """Edges meet a node on the side that they come from, which keeps their arrows apart."""
    reach = node.width // 2 - 14
    x = node.x + max(-reach, min(reach, (towards.x - node.x) // 2))
    return x, node.y + (_HALF_NODE if towards.row > node.row else -_HALF_NODE)


def _loop_path(node: _Slot) -> str:
    x, y = node.x + node.width // 2, node.y
    return f"M{x} {y - 8}C{x + _LOOP} {y - 20} {x + _LOOP} {y + 20} {x} {y + 8}"


def _loop_label(node: _Slot) -> Box:
    text = node.loop or ""
    return Box(text, "", node.x + (node.width + _width(text)) // 2 + _LOOP, node.y, _width(text))


def _short(text: str) -> str:
    line = printable(text)
    return line if len(line) <= _LONGEST_TEXT else f"{line[: _LONGEST_TEXT - 1]}…"


def _width(text: str) -> int:
    return round(_LETTER * sum(2 if east_asian_width(c) in "WF" else 1 for c in text))

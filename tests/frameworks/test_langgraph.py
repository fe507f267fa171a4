from textwrap import dedent

import pytest

from rubric_static.frameworks import workflows
from tests.support import verdict, workspace

HEAD = """
from langgraph.graph import END, START, StateGraph as Graph
def write(state): return state
def route(state):
    return "done" if state["ok"] else "again"
g = Graph(dict)
"""
LOOP = """
g.add_node(write).add_node("review", write)
g.add_edge(START, "write")
g.add_edge("write", "review")
g.add_conditional_edges("review", route, {"done": END, "again": "write", "never": "review"})
"""


def built(text):
    [workflow] = workflows(workspace({"agent.py": HEAD + dedent(text)}))
    edges = [(e.source.name, e.target.name, *map(str, e.conditions)) for e in workflow.edges]
    return edges, workflow.doubts


def test_nodes_edges_and_routes():
    assert built(LOOP) == (
        [
            ("start", "write"),
            ("write", "review"),
            ("review", "finish", "done"),
            ("review", "write", "again"),
        ],
        [],
    )


@pytest.mark.parametrize(
    "text",
    [
        "for a, b in [('a', 'b'), ('b', 'c')]:\n    g.add_edge(a, b)",
        "g.add_sequence([('a', write), ('b', write), ('c', write)])",
        "def wire(graph):\n    graph.add_edge('a', 'b').add_edge(end_key='c', start_key='b')\n"
        "wire(g)",
    ],
)
def test_other_ways_to_wire(text):
    assert built(text) == ([("a", "b"), ("b", "c")], [])


@pytest.mark.parametrize(
    "text",
    [
        "if DEBUG:\n    g.add_edge('a', 'b')",
        "g.add_edge('a', settings.next_step())",
        "g.add_conditional_edges('a', lambda state: state['next'])",
        "def jump(state): return Command(goto='b')\ng.add_node(jump)",
        "# ... more edges",
    ],
)
def test_what_is_not_followed_is_a_doubt(text):
    edges, doubts = built(text)
    assert edges == []
    assert doubts


@pytest.mark.parametrize(
    ("expected", "written"),
    [
        ("pass", "edge: {from: review, to: finish, when: done}"),
        ("fail", "edge: {from: write, to: finish}"),
        ("pass", "path: {from: start, to: finish}"),
        ("pass", "cycle: {through: review}"),
    ],
)
def test_the_workflow_kinds_serve_it(expected, written):
    assert verdict(written, {"agent.py": HEAD + LOOP}) == expected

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
        "def link(x, y): g.add_edge(x, y)\nlink('a', 'b')\nlink('b', 'c')",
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
        "def jump(state): return Command(goto=state['next'])\ng.add_node(jump)",
        "def jump(state): return pick(Command(goto='b'))\ng.add_node(jump)",
        "from nodes import jump\ng.add_node('jump', jump)",
        "from wiring import wire\nwire(g)",
        "def wire(graph): ...\nwire(g)",
        "g.edges.add(('a', 'b'))",
        "[g.add_edge(a, b) for a, b in PAIRS]",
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


TWO = """
from functools import partial
from langgraph.prebuilt import ToolNode
from langgraph.types import Command, Send
def back(state, extra=None): return Command(goto="a") if state["bad"] else {}
class Judge:
    def __call__(self, state): return back(state)
g.add_node("a", write).add_edge(START, "a").add_edge("a", "b")
"""


@pytest.mark.parametrize(
    "text",
    [
        "g.add_node('b', back)",
        "g.add_node('b', partial(back, extra=1))",
        "g.add_node('b', lambda state: back(state))",
        "g.add_node('b', Judge())",
        "g.add_node('b', ToolNode([write, back]))",
        "g.add_node('b', lambda state: Command(goto=[Send('a', 1)]))",
        "g.add_node('b', lambda state: Command(goto=state['to']), destinations=('a',))",
        "g.add_node('b', write)\n"
        "g.add_conditional_edges('b', lambda s: [Send('a', x) for x in s['xs']], {'no': END})",
        "def to(s) -> Literal['a', '__end__']: return s['to']\n"
        "g.add_node('b', write).add_conditional_edges('b', to)",
    ],
)
def test_a_node_or_a_router_may_send_the_run_on(text):
    assert verdict("edge: {from: b, to: a}", {"agent.py": HEAD + TWO + text}) == "pass"


@pytest.mark.parametrize(
    ("text", "written", "expected"),
    [
        ("g.add_node('b', write)", "path: {from: start, to: finish}", "pass"),
        ("g.add_node('b', write)", "cycle: {}", "fail"),
        ("g.add_node('b', lambda s: Command(goto='a'))", "path: {from: a, to: finish}", "fail"),
        ("g.add_node('b', lambda s: Command(update={}))", "edge: {from: b, to: finish}", "pass"),
        ("g.add_node('b', lambda s: elsewhere(s))", "edge: {from: b, to: finish}", "undecided"),
        ("", "node: b", "fail"),
        ("g.add_node('b', write).compile()\ng.add_edge('b', 'a')", "cycle: {}", "fail"),
        ("g.add_node('b', write).compile()\ng.add_edge('b', 'a').compile()", "cycle: {}", "pass"),
    ],
)
def test_the_graph_is_what_would_be_compiled(text, written, expected):
    assert verdict(written, {"agent.py": HEAD + TWO + text}) == expected


@pytest.mark.parametrize(
    "text",
    [
        "app = Graph[dict](dict).add_sequence([write, ('b', write)]).validate().compile()",
        """
        class Flow(Graph):
            def __init__(self):
                self.add_sequence([write, ('b', write)])
        """,
        """
        class Agent:
            def __init__(self):
                self.graph = Graph(dict)
                self.wire()
            def wire(self):
                self.graph.add_node(write).add_node('b', self.step).add_edge('write', 'b')
            def step(self, state): return state
        """,
    ],
)
def test_builders_are_followed(text):
    files = {"agent.py": HEAD + dedent(text)}
    assert verdict("edge: {from: write, to: b}", files) == "pass"
    assert verdict("cycle: {}", files) == "fail"


def test_graphs_from_one_function_are_not_mixed():
    text = """
    def base(): return Graph(dict).add_node('a', write).add_node('b', write)
    base().add_edge('a', 'b')
    base().add_edge('b', 'a')
    """
    assert verdict("cycle: {}", {"agent.py": HEAD + dedent(text)}) == "undecided"


@pytest.mark.parametrize(
    "written",
    [
        "path: {from: inner, to: after}",
        "edge: {from: team, to: after}",
        "edge: {from: start, to: inner}",
        "edge: {from: inner, to: rescue}",
        "node: {is: inner, count: {min: 1, max: 1}}",
    ],
)
def test_a_subgraph_runs_inside_its_node(written):
    text = """
    def inner(state): return Command(goto="rescue", graph=Command.PARENT) if state else {}
    team = Graph(dict).add_node(inner).add_edge(START, "inner").compile()
    g.add_node("team", team).add_node("after", write).add_node("rescue", write)
    g.add_edge(START, "team").add_edge("team", "after")
    """
    assert verdict(written, {"agent.py": HEAD + dedent(text)}) == "pass"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("from langgraph.prebuilt import create_react_agent as a\na(model, [search])", "pass"),
        ("from langchain.agents import create_agent\ncreate_agent(model, tools=tools)", "pass"),
        ("from langgraph.prebuilt import create_react_agent as a\na(model, [])", "undecided"),
        ("from langgraph.func import entrypoint\n@entrypoint()\ndef run(x): pass", "undecided"),
    ],
)
def test_graphs_that_the_library_builds(text, expected):
    assert verdict("cycle: {}", {"agent.py": text}) == expected

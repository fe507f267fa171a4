import pytest

from rubric_static.frameworks import workflows
from tests.support import verdict, workspace

NODES = "val a by node<S, S> { it }\nval b by node<S, S> { it }\n"
REVIEW = "val review by subgraphWithVerification<Plan>(emptyList()) { it }\n"
REDO = "val redo by subgraphWithTask<String, Plan> { it }\n"
STEP = "fun Builder.step(): Node {\nval made by node<S, S> { it }\nreturn made\n}\n"


def flow(body, outside=""):
    return {"Flow.kt": f'{outside}\nval flow = strategy<S, S>("flow") {{\n{body}\n}}'}


def built(body, outside=""):
    [workflow] = workflows(workspace(flow(body, outside)))
    edges = ", ".join(f"{edge.source.name}>{edge.target.name}" for edge in workflow.live_edges)
    return edges, workflow.doubts


@pytest.mark.parametrize(
    ("body", "outside"),
    [
        (NODES + "nodeStart then a then b", ""),
        ("val a = step()\nval b = step()\nnodeStart then a then b", STEP),
        (
            "val a by say()\nval b by say()\nnodeStart then a then b",
            "fun say() = node<S, S> { it }",
        ),
        (NODES + "chain(nodeStart, a)\nchain(a, b)", "fun B.chain(x: N, y: N) { x then y }"),
        ("wire()", f"fun Builder.wire() {{\n{NODES}nodeStart then a then b\n}}"),
        (NODES + "for ((x, y) in listOf(nodeStart to a, a to b)) x then y", ""),
        (NODES + "listOf(nodeStart, a, b).zipWithNext { x, y -> edge(x forwardTo y) }", ""),
        (
            NODES + "nodeStart then a\nif (ON) a then b else a then nodeFinish",
            "const val ON = true",
        ),
        (f"with(settings) {{\n{NODES}nodeStart then a then b\n}}", ""),
        (NODES + 'log.info(a.name)\nprintln("x")\nrequire(ok)\nnodeStart then a then b', ""),
        ("val key by lazy { 1 }\n" + NODES + "nodeStart then a then b", ""),
        ("nodeStart then a then b", NODES),
        ("val p = Phases()\nnodeStart then p.a then p.b", f"class Phases {{\n{NODES}}}"),
        ("val a by x\nval b by node<S, S> { it }\nnodeStart then a then b", "val x = node { it }"),
    ],
)
def test_ways_to_build_the_same_graph(body, outside):
    assert built(body, outside) == ("start>a, a>b", [])


def test_a_node_at_the_end_of_a_chain_is_still_known():
    nodes = "val a by nodeLLMRequest()\nval b by nodeLLMRequest()\n"
    wiring = "nodeStart then a then b\nedge(b forwardTo nodeFinish)"
    assert built(nodes + wiring) == ("start>a, a>b, b>finish", [])


@pytest.mark.parametrize(
    ("statement", "outside"),
    [
        ("wireTheRest()", ""),
        ("Wiring.connect(a, b)", ""),
        ("Wiring.finish(this)", ""),
        ("Wiring.chain(listOf(a, b))", ""),
        ("a.addEdge(somewhere)", ""),
        ("val done = connect(a, b)", ""),
        ("if (debug) wireTheRest()", ""),
        ("if (debug) a then b", ""),
        ("if (debug) return@strategy\na then b", ""),
        ("repeat(n) { a then b }", ""),
        ("steps.forEach { a then it }", ""),
        ("val later = { a then b }\nlater()", ""),
        ("var last = a\nfor (one in steps) last = last then one", ""),
        ("val c by retryLoop(a, b)", ""),
        ("val c by node<S, S> { a.execute(this, it) }", ""),
        ("rest()", "fun Builder.rest() {\n// ... more edges\n}"),
        ("again()", "fun Builder.again() { again(); x then y }"),
        ("", "fun Builder.unused() { edge(nodeStart forwardTo nodeFinish) }"),
        ("a then x", STEP + "val x = step()"),
    ],
)
def test_what_is_not_understood_is_a_doubt(statement, outside):
    edges, doubts = built(f"{NODES}nodeStart then a\n{statement}", outside)
    assert edges == "start>a"
    assert doubts


def test_the_body_of_an_unknown_subgraph_has_its_own_ends():
    inner = "val s by sturdy(3) {\n" + NODES + "nodeStart then a then nodeFinish\n}"
    edges, doubts = built(inner + "\nnodeStart then s then nodeFinish")
    assert edges == "s>a, a>s (end), start>s, s (end)>finish"
    assert doubts


def test_every_branch_of_parallel_runs():
    edges, _ = built(NODES + "val p by parallel(a, b) { pick() }\np then nodeFinish")
    assert edges == "p (end)>finish, p>a, a>p (end), p>b, b>p (end)"


def test_a_subgraph_counts_as_one_node_and_its_edges_leave_from_it():
    files = flow("val s by subgraph<S, S> { nodeStart then nodeFinish }\ns then nodeFinish")
    assert verdict("node: {count: {min: 1, max: 1}}", files) == "pass"
    assert verdict("edge: {from: s, to: finish}", files) == "pass"


FEEDBACK = """
edge:
  {from: review, to: redo, via: {kind: node}, when: not successful,
   transform: it.feedback.orEmpty()}
"""


@pytest.mark.parametrize(
    ("guard", "into", "out_of", "expected"),
    [
        (
            "n++; it",
            "onCondition { !it.successful }",
            "transformed { it.feedback.orEmpty() }",
            "pass",
        ),
        ("n++; it", "", 'onCondition { !it.successful } transformed { it.feedback ?: "" }', "pass"),
        (
            "val why = it.feedback.orEmpty()\nif (n > 3) error(why) else why",
            "onCondition { !it.successful }",
            "",
            "pass",
        ),
        ("it", "onCondition { it.successful }", "transformed { it.feedback.orEmpty() }", "fail"),
        ("it.input", "onCondition { !it.successful }", "", "fail"),
        ("decide(it)", "", "onCondition { !it.successful }", "undecided"),
        (
            "if (n > 3) return@node other\nit",
            "onCondition { !it.successful }",
            "transformed { it.feedback.orEmpty() }",
            "undecided",
        ),
    ],
)
def test_edges_around_a_plain_node_count_as_one(guard, into, out_of, expected):
    body = f"""{REVIEW}{REDO}val guard by node<A, B> {{ {guard} }}
    edge(review forwardTo guard {into})
    edge(guard forwardTo redo {out_of})"""
    assert verdict(FEEDBACK, flow(body)) == expected


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("onCondition { !it.successful && n < 3 }", "", "pass"),
        ("onCondition { false }", "onCondition { it.successful || n > 3 }", "pass"),
        ("onCondition { false }", "onCondition { it.successful && n > 3 }", "undecided"),
        ("onCondition { it.successful }", "", "fail"),
    ],
)
def test_a_condition_that_is_enough(first, second, expected):
    edges = f"edge(review forwardTo redo {first})\nedge(review forwardTo nodeFinish {second})"
    asked = "edge: {from: review, to: finish, whenever: successful}"
    assert verdict(asked, flow(REVIEW + REDO + edges)) == expected


@pytest.mark.parametrize(
    ("operator", "expected"),
    [
        ("asUserMessage { it }", "pass"),
        ("onToolCalls { true }", "fail"),
        ("novel { 1 }", "undecided"),
    ],
)
def test_operators_that_may_be_conditions(operator, expected):
    files = flow(f"{NODES}edge(a forwardTo b {operator})")
    assert verdict("edge: {from: a, to: b, when: always}", files) == expected

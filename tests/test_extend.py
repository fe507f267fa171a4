import pickle

import pytest
from msgspec.structs import replace

from rubric_static import RubricStaticError, extend
from rubric_static.checks import registry
from tests.support import result, workspace


@pytest.fixture(autouse=True)
def own_registry(monkeypatch):
    for name in registry.bundled_kind_names():
        registry.find_kind(name)
    monkeypatch.setattr(registry, "_registered", dict(registry._registered))


class Abstaining(extend.Check, frozen=True):
    sizes: list[int] | None = None

    def run(self, workspace):
        return extend.undecided("it cannot tell")

    def describe(self):
        return "nothing"


@pytest.mark.parametrize("name", ["file", "all"])
def test_a_name_that_is_taken_is_refused(name):
    with pytest.raises(RubricStaticError, match="is taken"):
        extend.kind(name)(Abstaining)


def test_a_kind_without_its_methods_is_refused():
    with pytest.raises(RubricStaticError, match=r"run\(\) and describe\(\)"):
        extend.kind("bare")(extend.Check)


def test_an_option_of_a_type_that_cannot_be_read_is_a_clear_error():
    extend.kind("abstaining")(Abstaining)
    assert result("abstaining:", {"a.py": ""}).reason == "it cannot tell"
    with pytest.raises(RubricStaticError, match="cannot be read"):
        result("abstaining: {sizes: [1]}", {"a.py": ""})


def test_names_and_constants_are_resolved():
    seen = workspace({"a.py": "from time import sleep as nap\nN = 2\nnap(N * 2, unknown)"})
    [call] = extend.CodeSearch(seen).nodes(extend.code.Call)
    assert extend.names(seen, call) == ["time.sleep"]
    assert [extend.constants(seen, argument.value) for argument in call.arguments] == [[4], None]


def test_graphs_are_open_outside_a_check():
    space = extend.analyse(
        {"a.py": "def f(x):\n    if x:\n        return 1\n    g()\ndef g(): pass"}
    )
    assert list(extend.call_graph(space).edges) == [("a.f", "a.g")]
    function = extend.symbol_graph(space).nodes["a.f"]["declaration"]
    before_exit = extend.control_flow_graph(space, function).predecessors("exit")
    assert sorted(step.span.line for step in before_exit) == [3, 4]


def test_a_workflow_is_a_networkx_graph():
    source = 'val s = strategy<String, String>("s") {\n  edge(nodeStart forwardTo nodeFinish)\n}'
    [graph] = extend.workflow_graphs(workspace({"Agent.kt": source}))
    assert list(graph.edges()) == [("start", "finish")]
    assert graph.graph["doubts"] == []


class Quoting(extend.Check, frozen=True):
    inner: extend.Check

    def run(self, workspace):
        seen = self.inner.run(workspace)
        return extend.Outcome(seen.low, seen.high, reason=f"{seen.reason}!", evidence=seen.evidence)

    def describe(self):
        return "the same"


def test_a_nested_outcome_has_a_reason_and_can_be_built_from_text():
    extend.kind("quoting")(Quoting)
    found = result("quoting: {inner: {call: f}, what: it}", {"a.py": "f(1)"})
    assert (found.verdict, found.reason) == ("pass", '"it" is met: `f(1)` is called!')


@pytest.mark.parametrize("reason", ["it is there", extend.Finding("it", "is there")])
def test_an_outcome_is_a_struct_with_a_reason(reason):
    outcome = extend.undecided(reason)
    assert replace(outcome, high=0) == extend.failed(reason)
    assert replace(outcome, reason="it is not").reason == "it is not"
    assert pickle.loads(pickle.dumps(outcome)).reason == "it is there"


def test_candidates_can_be_counted():
    search = extend.CodeSearch(workspace({"a.py": "f()\ng()"}))
    found = [(c.span, extend.passed("a call")) for c in search.nodes(extend.code.Call)]
    verdicts = [
        search.counted(found, extend.Count(min=least), "call", doubt).verdict
        for least, doubt in ((2, None), (3, None), (3, "code is left out"))
    ]
    assert verdicts == ["pass", "fail", "undecided"]


class Loops(extend.Check, frozen=True):
    capability = "paths"

    def run(self, workspace):
        RUNS.append(workspace)
        search = extend.CodeSearch(workspace, capability=self.capability)
        loops = [
            extend.passed(extend.Finding("a loop", "starts here", place=loop.span))
            for loop in search.nodes(extend.code.While)
        ]
        gaps = [search.doubt(["while"])]
        return extend.quantify("a loop", loops, gaps=gaps, searched=search.read())

    def describe(self):
        return "there is a loop"


RUNS = []


def test_a_kind_can_use_findings_and_the_quantifier():
    extend.kind("loops")(Loops)
    assert result("loops:", {"a.py": "\nwhile x: pass"}).evidence[0].line == 2
    assert result("loops:", {"a.py": "x = 1"}).reason == "no loop was found in a.py"
    assert result("loops:", {"a.py": "x = 1", "b.rb": "while x do end"}).verdict == "undecided"


def test_equal_checks_run_once_for_each_submission():
    extend.kind("loops")(Loops)
    RUNS.clear()
    for text in ("x = 1", "x = 2"):
        result("any: [{loops: }, {all: [{loops: }]}, {not: {loops: {}}}]", {"a.py": text})
    assert len(RUNS) == 2

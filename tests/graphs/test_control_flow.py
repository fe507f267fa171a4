import pytest

from rubric_static.facts import code
from rubric_static.graphs.control_flow import place_of
from rubric_static.graphs.scopes import scopes
from tests.support import verdict, workspace


def flow_of(files):
    space = workspace(files)
    places = {call.name: place_of(space, call) for call in scopes(space).all(code.Call)}
    return next(iter(places.values()))[1], {name: place[2] for name, place in places.items()}


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": "def f(x):\n  live()\n  if x: return\n  else: raise E\n  dead()"},
        {"a.py": "while True:\n  live()\ndead()"},
        {"a.py": "for x in y:\n  continue\n  dead()\nelse:\n  live()"},
        {"a.py": "def f():\n  try:\n    return 1\n  finally:\n    live()\n  dead()"},
        {"a.py": "match x:\n  case _: live()\n  case 1: dead()"},
        {"A.kt": "fun f(x: Int?) {\n val y = x ?: return\n live()\n if (false) dead()\n}"},
        {
            "A.kt": "fun f(x: Int) {\n val y = when (x) {\n 1 -> return live()\n"
            "else -> throw e\n }\n dead()\n}"
        },
    ],
)
def test_reachability(files):
    flow, steps = flow_of(files)
    assert steps["live"] in flow.reachable
    assert steps["dead"] not in flow.reachable


def test_dominators():
    flow, steps = flow_of({"a.py": "first()\nif x:\n  maybe()\nlast()"})
    above = flow.dominators(steps["last"])
    assert steps["first"] in above
    assert steps["maybe"] not in above
    assert flow.graph().has_edge(steps["maybe"], steps["last"])


@pytest.mark.parametrize(
    ("expected", "text"),
    [
        ("pass", "save(validate(x))"),
        ("pass", "if x: validate(1)\nelse: validate(2)\nsave(x)"),
        ("pass", "def check(x):\n  if not x: raise E\n  validate(x)\ncheck(x)\nsave(x)"),
        ("pass", "def store(x): save(x)\nvalidate(x)\nstore(x)"),
        ("fail", "validate(save(x))"),
        ("fail", "save(x)\nvalidate(x)"),
        ("fail", "def store(x): save(x)\nstore(x)\nvalidate(x)\nstore(x)"),
        ("fail", "try:\n  load()\n  validate(x)\nexcept E:\n  pass\nsave(x)"),
        ("undecided", "if new: validate(x)\nif new: save(x)"),
        ("undecided", "new and validate(x)\nsave(x)"),
        ("undecided", "@validated\ndef store(x): save(x)"),
        ("undecided", "def store(x):\n  ...\n  save(x)"),
    ],
)
def test_before(expected, text):
    assert verdict("before: {first: validate, then: save}", {"a.py": text}) == expected

import pytest

from rubric_static.analysis.tracing.tracer import tracer
from rubric_static.analysis.values import label, options
from rubric_static.facts.code import Call
from rubric_static.graphs.networks import call_graph, symbol_graph
from rubric_static.graphs.scopes import scopes
from tests.support import workspace


def probed(files):
    """The values that reach `probe(...)`, with None for one that is unknown."""
    space = workspace(files)
    [call] = [call for call in scopes(space).all(Call) if call.name == "probe"]
    return [label(one) for one in options(tracer(space).value(call.arguments[0].value))]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"a.py": "x = 1\nx = 2\nx += 3\nprobe(x)\nx = 9"}, ["5"]),
        ({"a.py": "for n, _ in [(1, 0), (2, 0)]:\n  probe(n * 10)"}, ["10", "20"]),
        ({"a.py": "def f(x=3):\n  probe(x)\nf(1)\nf()"}, ["1", "3"]),
        ({"a.py": "d = {'k': 1}\nd['k'] = 2\nprobe(d['k'])"}, ["2"]),
        ({"a.py": "d = [1]\nif c:\n  d.clear()\nprobe(d[0])"}, [None]),
        ({"a.py": "d = [1]\ndef f(x):\n  x.pop()\nf(d)\nprobe(d[0])"}, [None]),
        ({"A.kt": "fun f() { val x = 1\n if (c) { val x = 2 }\n probe(x) }"}, ["1"]),
        ({"c.py": "N = 5", "a.py": "import c\nc.N = 0\nprobe(c.N)"}, ["0"]),
        ({"c.py": "N = 5", "a.py": "import c\ndef f():\n  c.N = 0\nprobe(c.N)"}, ["5", "0"]),
        ({"a.py": "def f(n):\n  probe(n)\nf(5)\npool.submit(f, 0)"}, ["5", None]),
        ({"a.py": "probe(sorted([30, 5])[0])"}, ["5"]),
        ({"A.kt": "val n: Int? = null\nval y = probe(n?.let { 9 } ?: 5)"}, ["5"]),
        ({"A.kt": "val y = probe(outside?.let { 9 } ?: 5)"}, ["9", "5"]),
        ({"A.kt": "var x = 1\nfun f() { x = 2 }\nfun g() = probe(x)"}, ["1", "2"]),
        ({"A.kt": "class C(val n: Int = 4)\nval c = C()\nval y = probe(c.n)"}, ["4"]),
        ({"A.kt": "package a\nval n = 1", "B.kt": "package b\nval n = 2\nval y = probe(n)"}, ["2"]),
    ],
)
def test_values(files, expected):
    assert probed(files) == expected


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": "from b import X\nprobe(X)", "b.py": "from a import X"},
        {"a.py": "def f(n):\n  return f(n) + f(n)\nprobe(f(1))"},
        {"A.kt": "val a = b\nval b = a\nval c = probe(a)"},
        {
            "a.py": "s0 = 'ab'\n"
            + "".join(f"s{n + 1} = s{n} + s{n}\n" for n in range(200))
            + "probe(s200)"
        },
        {"a.py": "s = 'ab'\n" + "s += s\n" * 200 + "probe(s)"},
        {"a.py": "probe(9 ** 9 ** 9 ** 9)"},
        {"a.py": "probe('x' * 10 ** 12)"},
    ],
)
def test_cycles_and_explosions_end_as_unknown(files):
    assert probed(files) == [None]


def test_graphs_are_keyed_by_full_name():
    space = workspace(
        {
            "shop/cart.py": "from shop.base import Base\n"
            "class Cart(Base):\n  def add(self):\n    self.log()",
            "shop/base.py": "class Base:\n  def log(self): pass",
        }
    )
    assert list(call_graph(space).edges) == [("shop.cart.Cart.add", "shop.base.Base.log")]
    assert symbol_graph(space).edges["shop.cart.Cart", "shop.base.Base"]["label"] == "extends"

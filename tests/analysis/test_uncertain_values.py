# ruff: noqa: E501
"""Values that hold only on some ways to their use, or for some callers."""

import pytest

from tests.support import verdict

IS_FOUR = {"call": {"name": "pool", "args": {"0": 4}}}
PYTHON_METHOD = "class W:\n  def start(self, n): pool(n)\nW().start(4)\n"
KOTLIN_METHOD = "class W {\n  fun start(n: Int) { pool(n) }\n}\nfun a() { W().start(4) }\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("const o = { n: 4 }; await lib.fill(o); pool(o.n);", "undecided"),
        ("const o = { n: 4 }; pool(o.n); await lib.fill(o);", "pass"),
        ("function f(n) { arguments[0] = 9; pool(n); } f(4);", "undecided"),
        ("function f(n) { log(arguments[0]); pool(n); } f(4);", "pass"),
        ("function f() { arguments[0].n = 9; } const o = { n: 4 }; f(o); pool(o.n);", "undecided"),
        ("export function f(n = 4) { pool(n); }", "undecided"),
        ("export function f(n = 9) { pool(n); }", "undecided"),
        ("export function f(n = 4) { pool(n); } f();", "pass"),
        ("function f({ n = 4 } = {}) { pool(n); } module.exports = { f };", "undecided"),
        ("export class A { constructor(n = 4) { pool(n); } }", "undecided"),
        ("let n; if (c) n = 4; pool(n);", "undecided"),
        ("let n; if (c) n = 4; else n = 2 + 2; pool(n);", "pass"),
        ("let n; if (c) { n = 4; pool(n); }", "pass"),
        ("if (c) { var n = 4; } pool(n);", "undecided"),
        ("let n; function a() { n = 4; } function b() { pool(n); }", "undecided"),
        ("let n; n = 4; function b() { pool(n); }", "pass"),
        ("function f(c) { if (c) return 4; } pool(f(given));", "undecided"),
        ("function f(c) { if (c) return 4; } pool(f(true));", "pass"),
        ("function f() { while (true) { if (c) return 4; } } pool(f());", "pass"),
        ("function f() { while (true) { if (c) break; return 4; } } pool(f());", "undecided"),
        ("async function f() { return 4; } pool(f());", "undecided"),
        (
            "const f = async () => 4; const g = async () => f(); const p = g(); pool(await p);",
            "pass",
        ),
        ("pool((async () => 4)());", "undecided"),
        ("async function f(s) { const o = { n: 4 }; await s.fill(o); pool(o.n); }", "undecided"),
        (
            "const usual = () => ({ n: 4 });"
            "function f(s) { const o = usual(); s.fill(o); pool(o.n); }",
            "undecided",
        ),
        ("const all = [], o = { n: 4 }; all.push(o); pool(o.n);", "pass"),
        ("let n; on(() => { n = 4; pool(n); });", "pass"),
        ("pool(Promise.resolve(4));", "undecided"),
        ("pool(await Promise.resolve(4));", "pass"),
    ],
)
def test_javascript(text, expected):
    assert verdict(IS_FOUR, {"a.js": text}) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (PYTHON_METHOD + "for w in others: w.start(9)", "undecided"),
        (PYTHON_METHOD + "for w in others: w.start(4)", "pass"),
        (PYTHON_METHOD + "for thread in others: thread.start()", "pass"),
        (
            "class B:\n  def go(self, n): pass\n  def all(self): self.go(9)\nclass C(B):\n  def go(self, n): pool(n)\nC().go(4)",
            "undecided",
        ),
        ("def f(c):\n  if c: return 4\npool(f(given))", "undecided"),
        ("async def f(): return 4\npool(f())", "undecided"),
        ("import asyncio\nasync def f(): return 4\npool(asyncio.run(f()))", "pass"),
    ],
)
def test_python(text, expected):
    assert verdict(IS_FOUR, {"a.py": text}) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (KOTLIN_METHOD + "fun b() = all().forEach { it.start(9) }", "undecided"),
        (KOTLIN_METHOD + "fun b() = with(one()) { start(9) }", "undecided"),
        (KOTLIN_METHOD + "fun b(t: Timer) = t.start(9)", "pass"),
        (
            "interface B { fun go(n: Int) }\nclass C : B { override fun go(n: Int) { pool(n) } }\nfun a(b: B) { C().go(4); b.go(9) }",
            "undecided",
        ),
        ("class A { object B { const val N = 4 } }\nfun f() = pool(A.B.N)", "pass"),
    ],
)
def test_kotlin(text, expected):
    assert verdict(IS_FOUR, {"A.kt": text}) == expected


@pytest.mark.parametrize(
    ("members", "expected"),
    [
        ("void set() { n = 4; } void go() { pool(n); }", "undecided"),
        ("void go() { n = 4; pool(n); }", "pass"),
        ("A() { n = 4; } void go() { pool(n); }", "pass"),
    ],
)
def test_a_java_field(members, expected):
    assert verdict(IS_FOUR, {"A.java": f"class A {{ int n; {members} }}"}) == expected


@pytest.mark.parametrize(
    "files",
    [
        {"A.java": "class A { void f() { pool(Integer.MAX_VALUE); } }"},
        {
            "A.java": "import static java.lang.Long.MAX_VALUE;\nclass A { void f() { pool(MAX_VALUE); } }"
        },
        {"A.kt": "fun f() = pool(Int.MAX_VALUE)"},
        {"a.js": "pool(Infinity);"},
    ],
)
def test_a_library_constant_against_a_bound(files):
    assert verdict({"call": {"name": "pool", "args": {"0": {"max": 8}}}}, files) == "fail"
    assert verdict({"call": {"name": "pool", "args": {"0": {"min": 8}}}}, files) == "pass"

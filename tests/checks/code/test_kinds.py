"""The rules of evidence, on the kinds that read code."""

import pytest

from tests.support import verdict

TIMEOUT = "call: {name: httpx.get, args: {timeout: 5}, parameters: url}"


@pytest.mark.parametrize(
    ("check", "files", "expected"),
    [
        (
            TIMEOUT,
            {
                "a.py": "import httpx as h\nfrom c import T\nh.get(u, timeout=T)",
                "c.py": "T = 2 + 3",
            },
            "pass",
        ),
        (TIMEOUT, {"a.py": "import httpx\nget = httpx.get\nget(u, timeout=5.0)"}, "pass"),
        (TIMEOUT, {"a.py": "import httpx\nhttpx.get(u)"}, "fail"),
        (TIMEOUT, {"a.py": "import requests\nrequests.get(u, timeout=5)"}, "fail"),
        (TIMEOUT, {"a.py": "import httpx\nif False:\n  httpx.get(u, timeout=5)"}, "fail"),
        (TIMEOUT, {"a.py": "import httpx\nhttpx.get(u, **options)"}, "undecided"),
        (TIMEOUT, {"a.py": "import httpx\nhttpx.get(u, timeout=5 if fast else 9)"}, "undecided"),
        (TIMEOUT, {"a.py": "def load(client):\n  client.get(u, timeout=5)"}, "undecided"),
        (
            "call: {name: f, args: {b: 2}}",
            {"A.kt": "fun f(a: Int, b: Int) = 1\nval x = f(1, 2)"},
            "pass",
        ),
        (
            "call: {name: save, inside: transaction}",
            {"A.kt": "fun f() = transaction { save() }"},
            "pass",
        ),
        ("call: {name: save, inside: lock}", {"a.py": "with lock():\n  pass\nsave()"}, "fail"),
        (
            "call: {name: save, inside: transaction}",
            {"A.kt": "val work = { save() }\nfun f() = transaction { work() }"},
            "undecided",
        ),
        (
            "call: {name: save, inside: atomic}",
            {"a.py": "def work():\n  save()\natomic(work)"},
            "undecided",
        ),
        ("call: {name: save, inside: atomic}", {"A.kt": "fun f() = timed { save() }"}, "fail"),
        (
            "function: {name: load, modifiers: public}",
            {"a.go": "package a\nfunc load() {}"},
            "fail",
        ),
        ("not: {call: eval}", {"a.py": "x = 1  # eval(x)"}, "pass"),
        ("not: {call: eval}", {"a.py": "x = 1", "b.py": "eval(x)"}, "fail"),
        ("not: {call: eval}", {"a.py": "model.eval()"}, "undecided"),
        ("not: {call: eval}", {"a.py": "list(map(eval, lines))"}, "undecided"),
        ("not: {call: eval}", {"a.py": "x = 1", "b.rb": "eval(x)"}, "undecided"),
        ("not: {call: eval}", {"a.py": "x = 1", "b.rb": "run(x)"}, "pass"),
        ("not: {call: eval}", {"notes.md": "Nothing here."}, "undecided"),
        ("call: close", {"answer.md": "Then call close.\n```python\nopen(p)\n```"}, "undecided"),
        ("call: close", {"answer.md": "```python\nopen(p)\n"}, "undecided"),
        (
            "class: {name: B, methods: m}",
            {"A.kt": "class A { ... }\nclass B { fun n() { ... } }"},
            "fail",
        ),
        (
            "class: {name: B, methods: m}",
            {"a.py": "class A:\n  def m(self): pass\nclass B(A): pass"},
            "pass",
        ),
        (
            "class: {name: B, methods: m}",
            {"a.py": "from lib import A\nclass B(A): pass"},
            "undecided",
        ),
        ("class: {name: K, form: enum, fields: B}", {"K.kt": "enum class K { A, B }"}, "pass"),
        ("class: {extends: Base}", {"A.kt": "typealias T = lib.Base\nclass A : T"}, "pass"),
        ("function: {name: f, returns: User}", {"A.kt": "fun f(): User? = null"}, "pass"),
        ("import: requests", {"a.py": "from api import requests"}, "undecided"),
        ("not: {call: 'requests.*'}", {"a.py": "print(len('a'))"}, "pass"),
        ("not: {call: 'requests.*'}", {"a.py": "import requests as r\nr.get(u)"}, "fail"),
        ("function: 'f()'", {"a.py": "def f(): pass"}, "pass"),
        ("not: {call: {name: run, args: {shell: true}}}", {"a.py": "run(shell=1)"}, "undecided"),
        (
            "call: {name: route, args: {0: /up}}",
            {"a.py": "@app.route('/up')\ndef f(): pass"},
            "pass",
        ),
        ("call: {name: f, args: {a: 1}, every: true}", {"a.py": "f(a=1)\nf(a=1)"}, "pass"),
        ("call: {name: f, args: {a: 1}, every: true}", {"a.py": "f(a=1)\nf(a=x)"}, "undecided"),
        ("file: '*.{test,spec}.ts'", {"src/a.spec.ts": ""}, "pass"),
        ("file: DESIGN.md", {"work.zip": b"PK\0\0\1"}, "undecided"),
        ("not: {text: {terms: alert, language: ts}}", {"a.ts": "f()", "b.tsx": "alert()"}, "fail"),
        (
            "dependency: {name: zod, version: '3.*'}",
            {"package.json": '{"dependencies": {"zod": "^3.2"}}'},
            "pass",
        ),
        ("dependency: zod", {"package.json": "{}", "a.ts": 'import "zod"'}, "fail"),
        ("import: app.models", {"app/v.py": "from .models import U"}, "pass"),
        ("not: {import: requests}", {"v.py": "from .requests import R"}, "pass"),
        ("class: {extends: Exception}", {"a.py": "class E(ValueError): pass"}, "undecided"),
        (
            "function: {name: String.slug, modifiers: public}",
            {"A.kt": "fun String.slug() = 1"},
            "pass",
        ),
        (
            "function: Cart.remove",
            {"answer.md": "Add:\n```python\ndef remove(self): pass\n```"},
            "undecided",
        ),
        ("function: {name: t, count: 2}", {"answer.md": "```py\ndef t(): pass\n```\n" * 2}, "fail"),
        (
            "function: {name: t, modifiers: async}",
            {"answer.md": "```py\nasync def t(): pass\n```\nOr:\n```py\ndef t(): pass\n```"},
            "undecided",
        ),
        (
            "not: {call: eval}",
            {"answer.md": "Replace this:\n```py\neval(s)\n```\nwith:\n```py\nint(s)\n```"},
            "undecided",
        ),
        ("class: {modifiers: data}", {"A.kt": "class A", "a.md": "A holds the data."}, "fail"),
        ("class: {modifiers: data}", {"A.kt": "class A", "a.md": "Add a data class."}, "undecided"),
        ("import: a.b.C", {"A.kt": "import a.b.*\nval c = C()"}, "undecided"),
    ],
)
def test_verdict(check, files, expected):
    assert verdict(check, files) == expected


def test_the_baseline_resolves_names_but_earns_and_breaks_nothing():
    given = {"c.py": "T = 5\neval('1')\n"}
    files = given | {"a.py": "import httpx\nfrom c import T\nhttpx.get(u, timeout=T)\n"}
    assert verdict("not: {call: eval}", files, baseline=given) == "pass"
    assert verdict("not: {call: eval}", files) == "fail"
    assert (
        verdict(TIMEOUT, {"c.py": "T = 5", "a.py": files["a.py"]}, baseline={"c.py": "T = 5"})
        == "pass"
    )

"""The rules that a record can ask for, tried on front ends whose own records do not."""

import pytest
from msgspec.structs import replace

from rubric_static.facts import code
from rubric_static.graphs.scopes import Scopes
from rubric_static.graphs.symbols import External, Symbols, symbols
from rubric_static.languages import LANGUAGES
from tests.support import verdict, workspace


def with_scoping(monkeypatch, **rules):
    record = LANGUAGES["kotlin"]
    changed = replace(record, scoping=replace(record.scoping, **rules))
    monkeypatch.setitem(LANGUAGES, "kotlin", changed)


def line_of_declaration(text, modules=None):
    """Where the name that is passed to `use` is declared."""
    names = Symbols(Scopes(modules or workspace({"A.kt": text}).modules()))
    [call] = [call for call in names.scopes.all(code.Call) if call.name == "use"]
    value = call.arguments[0].value
    found = names.resolve(value.callee if isinstance(value, code.Call) else value)
    return [None if isinstance(one, External) else one.node.span.line for one in found]


@pytest.mark.parametrize(
    ("text", "rest_of_block", "block"),
    [
        ("val x = 1\nfun f() {\n val g = { use(x) }\n val x = 2\n}", 1, 4),
        ("fun f() {\n val x = 1\n if (a) { use(x) } else {\n val x = 2\n }\n}", 2, 2),
        ("fun f() {\n val x = 1\n try {\n val x = 2\n } finally { use(x) }\n}", 2, 2),
        ("fun f() {\n if (a) {\n val x = 1\n use(x)\n }\n val x = 2\n}", 3, 3),
        ("val x = 1\nfor (x in all) { g(x) }\nuse(x)", 1, 1),
    ],
)
def test_a_local_is_visible_in_its_block(monkeypatch, text, rest_of_block, block):
    assert line_of_declaration(text) == [rest_of_block]
    with_scoping(monkeypatch, locals="block")
    assert line_of_declaration(text) == [block]


def test_a_hoisted_variable_is_visible_in_its_whole_function(monkeypatch):
    with_scoping(monkeypatch, locals="block")
    [module] = workspace({"A.kt": "fun f() {\n while (a) {\n var x = 1\n }\n use(x)\n}"}).modules()
    assert line_of_declaration("", [module]) == [None]
    [function] = module.body
    loop, use = function.body
    loop = replace(loop, body=(replace(loop.body[0], hoisted=True),))
    hoisted = replace(module, body=(replace(function, body=(loop, use)),))
    assert line_of_declaration("", [hoisted]) == [3]


def test_members_need_an_implicit_receiver(monkeypatch):
    text = "val x = 1\nclass A {\n val x = 2\n fun f() = use(x)\n}"
    assert line_of_declaration(text) == [3]
    with_scoping(monkeypatch, implicit_receiver=False)
    assert line_of_declaration(text) == [1]


def test_functions_can_have_names_of_their_own(monkeypatch):
    with_scoping(monkeypatch, functions_apart=True)
    text = "class A {\n fun x() = 1\n val x = 2\n fun f() = use(%s)\n}"
    assert line_of_declaration(text % "x()") == [2]
    assert line_of_declaration(text % "x") == [3]


def test_exports_rename_and_pass_on_without_binding():
    files = {
        "core.py": "def save(): pass\ndef load(): pass",
        "index.py": "from core import *\nfrom core import save\nown\ndef own(): pass\nload",
        "main.py": "from index import load, store, default\nload\nstore\ndefault",
    }
    core, index, main = workspace(files).modules()
    everything, save, own, *rest = index.body
    exports = [
        code.Export(everything.span, "*", everything),
        code.Export(save.span, "store", save),
        code.Export(own.span, "default", own.value),
    ]
    names = Symbols(Scopes([core, replace(index, body=(*exports, *rest)), main]))
    used = [names.names(statement.value) for statement in (*main.body[3:], rest[-1])]
    assert used == [["core.load"], ["core.save"], ["index.own"], ["load"]]


def test_languages_with_one_kind_of_namespace_see_each_other(monkeypatch):
    monkeypatch.setitem(LANGUAGES, "java", replace(LANGUAGES["kotlin"], name="java"))
    files = {"A.kt": "package p\nval a = B()", "B.java": "package p\nclass B", "b.py": "B = 1"}
    names = symbols(workspace(files))
    [call] = names.scopes.all(code.Call)
    assert names.class_of(call.callee).span.source.path == "B.java"


def test_a_relative_import_counts_for_its_package_under_any_root():
    files = {"src/shop/__init__.py": "", "src/shop/ui/page.py": "from ..db import save"}
    found = [verdict({"import": name}, files) for name in ("shop", "shop.db", "db")]
    assert found == ["pass", "pass", "fail"]


def test_a_librarys_known_supertypes_count():
    files = {"a.py": "from enum import IntFlag\nclass C(IntFlag):\n  A = 1"}
    assert verdict("class: {name: C, extends: Enum}", files) == "pass"

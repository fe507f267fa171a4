"""A long file is parsed in pieces, and gives the same facts as it would whole."""

import pytest

from benchmarks.speed.inputs import SAMPLES
from rubric_static.facts.code import walk
from rubric_static.facts.source import Source
from rubric_static.languages import LANGUAGES
from rubric_static.languages.python.validity import boundaries
from rubric_static.languages.queried import cutting

QUERIED = ["go", "java", "typescript"]


def facts(language, text):
    module = LANGUAGES[language].parse(Source("long", "long", language, text), 100)
    spans = [(span.start, span.end) for span in (*module.damage, *module.elisions)]
    nodes = [
        (type(node), node.span.start, node.span.end, getattr(node, "modifiers", None))
        for node in walk(*module.body)
    ]
    return module.package, spans, nodes


def assert_cut_changes_nothing(monkeypatch, language, text, is_cut):
    whole = facts(language, text)
    monkeypatch.setattr(cutting, "_PIECE", 1)
    assert bool(cutting.sound_pieces(language, text.encode())) == is_cut
    assert facts(language, text) == whole


@pytest.mark.parametrize("language", QUERIED)
@pytest.mark.parametrize("between", ["", "// ... the rest as before\n\n", "...\n\n"])
def test_pieces_give_the_same_facts(monkeypatch, language, between):
    sample = SAMPLES[language]
    text = sample.code(30) + between + sample._replace(opening="").code(30, first=3)
    whole = facts(language, text)
    monkeypatch.setattr(cutting, "_PIECE", 1)
    assert cutting.sound_pieces(language, text.replace("...", "   ").encode())
    assert facts(language, text) == whole


def test_an_export_reaches_a_declaration_in_another_piece(monkeypatch):
    text = "function a() {\n}\n\nconst b = require('b');\nfunction c() {\n}\n\nexport { a };\n"
    assert_cut_changes_nothing(monkeypatch, "typescript", text, is_cut=True)


@pytest.mark.parametrize("around", ["/*\n%s*/\n", "const text = `\n%s`;\n", "namespace N {\n%s}\n"])
def test_no_cut_is_made_inside_something(monkeypatch, around):
    text = around % "function a() {\n}\n\nfunction b() {\n}\n"
    assert_cut_changes_nothing(monkeypatch, "typescript", text, is_cut=False)


def test_python_is_not_cut_from_its_decorators():
    text = (
        'x = """\ndef no():\n"""\n\n@a(\n  1)\n\n@b\ndef f(): pass\nclass C: pass\ny = (p\n@ q)\n'
    )
    assert [text[start:].split("\n")[0] for start in boundaries(text)] == ["@a(", "class C: pass"]

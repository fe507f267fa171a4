import pytest

from rubric_static.answers.catalog import language_of_file
from rubric_static.checks.data.paths import DataPath
from rubric_static.facts.source import Source
from rubric_static.languages.parsing import Unparsable
from rubric_static.languages.structured import Malformed, documents

SAME_DATA = {
    "a.json": '// note\n{"é": "x//y",\n"b": [1,\n{"c": true},],}',
    "a.yaml": "é: x//y\nb:\n  - 1\n  - c: true\n",
    "a.toml": '"é" = "x//y"\nb = [\n  1,\n  {c = true}]\n',
    "a.md": "---\né: x//y\nb: [1,\n  {c: true}]\n---\nText\n---\n",
}


def read(name, text):
    return documents(Source(name, name, language_of_file(name), text), 100)


@pytest.mark.parametrize("name", SAME_DATA)
def test_each_format_gives_plain_values_with_their_lines(name):
    [document] = read(name, SAME_DATA[name])
    assert document.plain() == {"é": "x//y", "b": [1, {"c": True}]}
    assert [value.span.line for value in DataPath("b.1.c").find(document)] == [4]


def test_arrays_of_tables_keep_their_lines():
    [document] = read("a.toml", "[[t]]\n[t.u]\nk = 1\n[[t]]\n[t.u]\nk = 2\n")
    assert [value.span.line for value in DataPath("t.*.u.k").find(document)] == [3, 6]


def test_yaml_keeps_on_as_a_key_and_a_version_as_written():
    [document] = read("a.yml", "base: &b {v: 3.10}\non: {<<: *b}\n")
    assert [value.text for value in DataPath("on.v").find(document)] == ["3.10"]


def test_several_documents_and_none():
    assert len(read("a.yml", "a: 1\n---\na: 2\n")) == len(read("a.jsonl", "{}\n{}\n")) == 2
    assert read("a.md", "# Title\n\n---\na: 1\n---\n") == read("a.json", " ") == []


@pytest.mark.parametrize(
    ("name", "text"), [("a.json", '{"a":\n'), ("a.yml", "a: [\n"), ("a.toml", "a =\n")]
)
def test_bad_syntax_is_malformed(name, text):
    with pytest.raises(Malformed, match="line"):
        read(name, text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", "[" * 200 + "]" * 200),
        ("a.json", "[" * 100_000),
        ("a.yml", "[" * 100_000),
        ("a.toml", "a = " + "[" * 100_000),
        ("a.toml", "a." * 100_000 + "a = 1"),
    ],
    ids=lambda value: value[:8],
)
def test_deep_nesting_is_refused_and_not_called_malformed(name, text):
    with pytest.raises(Unparsable, match="limit: nesting") as refusal:
        read(name, text)
    assert not isinstance(refusal.value, Malformed)

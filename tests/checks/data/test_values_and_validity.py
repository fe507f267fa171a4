import pytest

from tests.support import result

TIMED = "{path: jobs.*.timeout, every: true}"
SHORT = "{path: jobs.*.timeout, every: true, value: {max: 9}}"


@pytest.mark.parametrize(
    ("options", "files", "expected"),
    [
        ("{path: a.b.c, value: 1}", {"a.yml": "a.b.c: 1"}, "pass"),
        ("{path: a.b.c, value: 1}", {"a.yml": "a:\n  b.c: 1"}, "pass"),
        ("{path: a.b.c, value: 1}", {"a.json": '{"a.b": {"c": 1}}'}, "pass"),
        ("a.c", {"a.yml": "a.b: 1"}, "fail"),
        ("a", {"a.yml": "a.b: 1"}, "undecided"),
        ("'**.b'", {"a.yml": "a.b: 1"}, "undecided"),
        ("{path: a, value: {has: {b: 1, c: 2}}}", {"a.yml": "a.b: 1\na.c: 2"}, "undecided"),
        ("a.b", {"a.yml": "c: 1", "a.properties": "a.b=1"}, "undecided"),
        ("{path: a, value: true}", {"a.yml": "a: On"}, "pass"),
        ("{path: a, value: false}", {"a.yml": "a: no"}, "pass"),
        ("{path: a, value: 'yes'}", {"a.yml": "a: true"}, "pass"),
        ("{path: a, value: true}", {"a.yml": "a: off"}, "fail"),
        ("{path: a, value: true}", {"a.yml": "a: 'yes'"}, "fail"),
        ("{path: a, value: true}", {"a.yml": "a: y"}, "undecided"),
        ("a.0.b", {"a.yml": "a[0].b: 1"}, "undecided"),
        ("{path: a, value: 'null'}", {"a.yml": "a: ~"}, "pass"),
        ("{path: a, value: 8080}", {"a.yml": "a: 8_080"}, "pass"),
        ("{path: a, value: 1}", {"a.json": '{"a": 1.0}'}, "pass"),
        ("{path: a, value: {equals: 1}}", {"a.yml": "a: 1"}, "pass"),
        ("title", {"a.md": "+++\ntitle = 'x'\n+++\n# X"}, "pass"),
        ("title", {"a.md": '{\n  "title": "x"\n}\n\n# X'}, "pass"),
        ("title", {"a.md": ';;;\n{"title": "x"}\n;;;\n# X'}, "pass"),
        ("title", {"response.txt": '{"title": "x"}'}, "pass"),
        ("title", {"a.md": "+++\ndate = 1\n+++\ntitle"}, "fail"),
        ("{path: title, files: a.md}", {"a.md": '{"title": "x"} is my answer.'}, "undecided"),
        (TIMED, {"a.yml": "jobs: {a: {timeout: 1}, b: {timeout: 2}}"}, "pass"),
        (TIMED, {"a.yml": "jobs: {a: {timeout: 1}, b: {needs: a}}"}, "fail"),
        (SHORT, {"a.yml": "jobs: {a: {os: x, timeout: 1}, b: {os: x}}"}, "fail"),
        (SHORT, {"a.yml": "jobs: {a: {timeout: 1}, b: null}"}, "fail"),
        (SHORT, {"a.yml": "jobs: {a: {timeout: 1}, b: {needs: a}}"}, "undecided"),
        (TIMED, {"a.md": "```yaml\njobs:\n  a: {timeout: 1}\n  b:\n    # ...\n```"}, "undecided"),
        ("{path: ['*.a', '*.b'], every: true}", {"a.yml": "[a: 1, b: 2]"}, "pass"),
        ("{path: '*.a.*.b', every: true}", {"a.yml": "[a: [b: 1], c: 2]"}, "fail"),
        ("{path: '**.a', every: true, value: 1}", {"a.yml": "[a: 1, b: 2]"}, "pass"),
        ("{files: '*.yml', path: a, every: true}", {"a.yml": "a: 1", "b.yml": "b: 1"}, "undecided"),
    ],
)
def test_data(options, files, expected):
    found = result(f"data: {options}", files)
    assert found.verdict == expected, found.reason


def test_toml_front_matter_is_cited_at_its_line():
    found = result("data: title", {"a.md": "\n+++\ndate = 1\ntitle = 'x'\n+++\n"})
    assert {(item.line, item.column) for item in found.evidence} == {(4, 1)}


@pytest.mark.parametrize(
    ("options", "files", "expected"),
    [
        ("a.json", {"a.json": "[1, 2]"}, "pass"),
        ("a.jsonl", {"a.jsonl": "{}\n{}\n"}, "pass"),
        ("a.jsonc", {"a.jsonc": "{} // none"}, "pass"),
        ("a.toml", {"a.toml": "a = 1"}, "pass"),
        ("{language: json}", {"answer.txt": '{"a": 1}'}, "pass"),
        ("{language: json}", {"a.json": "{}", "b.yml": "a: ["}, "pass"),
        ("a.json", {"answer.md": '### a.json\n```json\n{"a": 1}\n```'}, "pass"),
        ("a.json", {"a.json": ""}, "fail"),
        ("a.json", {"a.json": "{}\n{}"}, "fail"),
        ("a.json", {"a.json": '{"a": NaN}'}, "fail"),
        ("a.json", {"a.json": "{} // none"}, "fail"),
        ("a.json", {"b.py": "x = 1"}, "fail"),
        ("a.yml", {"a.yml": "a:\n\t- b"}, "fail"),
        ("{language: json}", {"answer.txt": '{"a": 1'}, "fail"),
        ("a.json", {"answer.md": "```json\n{}\n```"}, "undecided"),
        ("a.yml", {"a.yml": "a: 1\n{{- if b }}\nc: 2"}, "undecided"),
        ("a.json", {"a.json": "[" * 500_000}, "undecided"),
        ("{language: json}", {"answer.md": "```\n{}\n```"}, "undecided"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_valid(options, files, expected):
    found = result(f"valid: {options}", files)
    assert found.verdict == expected, found.reason

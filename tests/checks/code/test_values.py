"""Bounds, globs and patterns on an argument or an assigned value."""

import pytest
from msgspec.structs import replace

from rubric_static.languages import LANGUAGES
from tests.support import verdict


@pytest.mark.parametrize(
    ("args", "text", "expected"),
    [
        ({0: {"max": 8}}, "N = 2 * 4\nf(N)", "pass"),
        ({0: {"min": 1, "max": 8}}, "f(0)", "fail"),
        ({0: {"max": 8}}, "f(4 if quick else 16)", "undecided"),
        ({0: {"max": 8}}, "f('4')", "undecided"),
        ({0: {"max": 8}}, "f()", "fail"),
        ({0: {"max": 8}}, "f(*sizes)", "undecided"),
        ({0: {"matches": "^https:"}}, "f('http://a')", "fail"),
        ({0: {"matches": "^https:"}}, "f(f'{base}/a')", "undecided"),
        ({0: {"glob": "*/notes"}}, "f('https://a/notes')", "pass"),
        ({0: {"glob": "*/notes"}}, "f('https://a/notes/1')", "fail"),
        ({0: {"glob": "a.b*"}}, "f('a-b')", "fail"),
        ({0: {"glob": "a*"}}, "f(name)", "undecided"),
        ({0: "*.py"}, "f('*.py')", "pass"),
        ({0: "*.py"}, "f('main.py')", "undecided"),
        ({0: "*.py"}, "f('*.js')", "fail"),
        ({0: "^a.*z$"}, "f('^a.+z$')", "undecided"),
        ({0: "s3:*"}, "f('s3:GetObject')", "undecided"),
        ({0: "/api/*"}, "f('/api/users')", "undecided"),
        ({0: "*/5"}, "f('1/5')", "undecided"),
        ({0: "SELECT COUNT(*) FROM t"}, "f('SELECT COUNT(id) FROM t')", "undecided"),
        ({0: "*/notes"}, "f('https://a/notes')", "pass"),
        ({0: "*/notes"}, "f('https://a/notes/1')", "fail"),
        ({0: "SELECT * FROM t"}, "f('SELECT a FROM t')", "fail"),
        ({0: "*/*"}, "f('text/html')", "fail"),
        ({0: "\\*"}, "f('*')", "fail"),
        ({0: {"matches": "^[*]$"}}, "f('*')", "pass"),
        ({"timeout": 5}, "usual = {'timeout': 5}\nf(u, **usual)", "pass"),
        ({"timeout": 5}, "f(**dict(timeout=5))", "pass"),
        ({"timeout": 5}, "f(**{'retries': 5})", "fail"),
        ({"timeout": 5}, "f(**{'timeout': 5, **more})", "undecided"),
        ({"timeout": 5}, "o = {'timeout': 5}\no['timeout'] = 9\nf(**o)", "fail"),
        ({"timeout": 5}, "o = {}\nfill(o)\nf(**o)", "undecided"),
        ({"timeout": 5}, "o = {}\nn = fill(into=o)\nf(**o)", "undecided"),
        ({"timeout": 5}, "o = dict()\nif make().fill(o): pass\nf(**o)", "undecided"),
        ({"timeout": 5}, "def fill(d): load(d)\no = {}\nfill(o)\nf(**o)", "undecided"),
        (
            {"timeout": 5},
            "def fill(d): d['timeout'] = 5\no = {'a': 1}\nfill(o)\nf(**o)",
            "undecided",
        ),
        ({"timeout": 5}, "o = {}\nprint(o)\nf(**o)", "fail"),
        ({"timeout": 5}, "o = {}\no.update(timeout=5)\nf(**o)", "pass"),
        (
            {"headers": {"has": {"Accept": {"glob": "text/*"}}}},
            "f(headers={'Accept': 'text/csv'})",
            "pass",
        ),
        ({"headers": {"has": {"Accept": "*"}}}, "f(headers={'Host': 'a'})", "fail"),
        ({"headers": {"has": {"Accept": "*"}}}, "f(headers={**usual})", "undecided"),
    ],
)
def test_argument(args, text, expected):
    assert verdict({"call": {"name": "f", "args": args}}, {"a.py": text}) == expected


def test_an_assigned_value_takes_the_same_tests():
    files = {"a.py": "HOST = 'a.org'\nURL = f'https://{HOST}'"}
    assert verdict("assignment: {name: URL, value: {glob: 'https://*'}}", files) == "pass"
    assert verdict("assignment: {name: URL, value: {matches: '\\.com$'}}", files) == "fail"


def test_where_a_language_says_so_the_keys_of_a_mapping_are_named_arguments(monkeypatch):
    check = "call: {name: f, args: {method: POST}}"
    files = {"a.py": "options = {'method': 'POST'}\nf('/a', options)"}
    assert verdict(check, files) == "undecided"
    monkeypatch.setitem(LANGUAGES, "python", replace(LANGUAGES["python"], option_objects=True))
    assert verdict(check, files) == "pass"
    assert verdict(check, {"a.py": "f('/a', {'method': 'GET'})"}) == "fail"

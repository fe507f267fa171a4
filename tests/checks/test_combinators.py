from itertools import product
from textwrap import dedent

import pytest

from rubric_static import Rubric, RubricStaticError, check
from tests.support import result, verdict

FILES = {"here.py": "x = 1"}
PASS, FAIL, UNSURE = {"file": "here.py"}, {"file": "gone.py"}, {"judge": "taste"}
NOWHERE = {"text": {"terms": "x", "files": "gone.py"}}
LEAVES = {"fail": FAIL, "undecided": UNSURE, "pass": PASS}
ORDER = list(LEAVES)
RUBRIC = [{"name": "Has tests", "max_score": 1}, {"name": "Has docs", "max_score": 1}]


@pytest.mark.parametrize(("left", "right"), list(product(LEAVES, repeat=2)))
def test_all_and_any_follow_three_valued_logic(left, right):
    both = [LEAVES[left], LEAVES[right]]
    assert verdict({"all": both}, FILES) == min(left, right, key=ORDER.index)
    assert verdict({"any": both}, FILES) == max(left, right, key=ORDER.index)


@pytest.mark.parametrize(("inner", "expected"), list(zip(ORDER, reversed(ORDER), strict=True)))
def test_not_swaps_pass_and_fail(inner, expected):
    assert verdict({"not": LEAVES[inner]}, FILES) == expected
    assert verdict({"not": {"not": LEAVES[inner]}}, FILES) == inner


def test_a_ban_passes_only_where_each_subject_was_read():
    assert result({"not": FAIL}, FILES).evidence[0].path == "here.py"
    assert verdict({"not": FAIL}, {}) == "undecided"
    assert verdict({"not": {"any": [FAIL, NOWHERE]}}, {"here.py": "y = 1"}) == "undecided"


@pytest.mark.parametrize(
    ("written", "points"),
    [
        ({"parts": [PASS, FAIL, FAIL]}, (4, 4)),
        ({"parts": [PASS | {"weight": 2}, UNSURE, FAIL]}, (6, 9)),
        ({"parts": [PASS, FAIL], "requires": PASS}, (6, 6)),
        ({"parts": [PASS, FAIL], "requires": UNSURE}, (0, 6)),
        ({"parts": [PASS], "requires": FAIL}, (0, 0)),
        ({"necessary": PASS}, (0, 12)),
        ({"necessary": FAIL}, (0, 0)),
        ({"sufficient": PASS}, (12, 12)),
        ({"sufficient": FAIL}, (0, 12)),
        ({"necessary": PASS, "sufficient": FAIL}, (0, 12)),
        ({"necessary": FAIL, "sufficient": PASS}, (0, 12)),
        ({"necessary": {"parts": [PASS, FAIL]}}, (0, 6)),
        ({"any": [PASS, FAIL, PASS], "count": 2}, (12, 12)),
        ({"any": [PASS, FAIL, UNSURE], "count": 2}, (0, 12)),
        ({"any": [FAIL, FAIL, UNSURE], "count": 2}, (0, 0)),
        ({"any": [PASS, {"parts": [PASS, FAIL]}], "count": 2}, (0, 0)),
        ({"any": [PASS, FAIL], "count": {"min": 1, "max": 1}}, (12, 12)),
        ({"any": [PASS, PASS], "count": {"max": 1}}, (0, 0)),
        ({"any": [PASS, NOWHERE], "count": {"max": 1}}, (0, 12)),
        ({"not": {"any": [PASS, FAIL], "count": 2}}, (12, 12)),
        ({"not": {"any": [PASS, NOWHERE], "count": 2}}, (0, 12)),
        ({"if": PASS, "then": FAIL, "else": "pass"}, (0, 0)),
        ({"if": PASS, "then": {"parts": [PASS, FAIL]}}, (6, 6)),
        ({"if": FAIL, "then": PASS}, (0, 12)),
        ({"if": FAIL, "then": FAIL, "else": "pass"}, (12, 12)),
        ({"if": FAIL, "then": PASS, "else": "fail"}, (0, 0)),
        ({"if": FAIL, "then": FAIL, "else": [PASS]}, (12, 12)),
        ({"if": NOWHERE, "then": FAIL, "else": "pass"}, (0, 12)),
        ({"if": UNSURE, "then": FAIL, "else": "pass"}, (0, 12)),
        ({"if": UNSURE, "then": PASS, "else": "pass"}, (12, 12)),
        ({"if": UNSURE, "then": PASS}, (0, 12)),
        ({"parts": [PASS | {"weight": 2, "what": "it"}, FAIL], "what": "both"}, (8, 8)),
    ],
)
def test_ranges(written, points):
    found = result(written, FILES)
    assert (found.low, found.high) == points


def checked(tmp_path, text):
    path = tmp_path / "checks.yaml"
    path.write_text(dedent(text))
    return check(FILES, RUBRIC, checks=path)


def mistakes(tmp_path, text):
    with pytest.raises(RubricStaticError) as error:
        checked(tmp_path, text)
    return str(error.value).replace(f"{tmp_path / 'checks.yaml'}:", "").split("\n")


def test_every_mistake_is_reported_at_once_with_its_line_and_nearest_spelling(tmp_path):
    text = """\
        version: 1
        criteria:
          Has test:
            fille: a.py
          Has docs:
            all:
              - file: {paht: a.py}
              - file: {path: a.py, count: many}
              - text: {pattern: '(?=a)', scope: coments}
        """
    expected = [
        ("3", "Did you mean 'Has tests'?"),
        ("4", "Did you mean 'file'?"),
        ("7", "Did you mean 'path'?"),
        ("8", "expected a whole number"),
        ("9", "RE2"),
        ("9", "Did you mean 'comments'?"),
    ]
    for line, (number, words) in zip(mistakes(tmp_path, text), expected, strict=True):
        assert line.startswith(f"{number}: ")
        assert words in line


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("criteria: {}", "'version' is missing"),
        ("version: 2", "version 1 only"),
        ("", "the file is empty"),
        ("[1]", "expected keys and values"),
        ("version: 1\ncriteria: {Has docs: [", "not valid YAML"),
        ("version: 1\ncriteria: {Has docs: {}}", "no check here"),
        ("version: 1\ncriteria: {Has docs: {all: []}}", "list is empty"),
        ("version: 1\ncriteria: {Has docs: {file: a, judge: b}}", "several keys"),
        ("version: 1\ncriteria: {Has docs: {requires: {file: a}}}", "needs 'parts'"),
        ("version: 1\ncriteria: {Has docs: {file: a, count: 2}}", "inside its options"),
        ("version: 1\ncriteria: {Has docs: {any: [{file: a}], count: 2}}", "lists only 1"),
        ("version: 1\ncriteria: {Has docs: {if: {file: a}}}", "needs 'then'"),
        ("version: 1\ncriteria: {Has docs: {if: {file: a}, then: {file: a}, else: no}}", "unknown"),
        ("version: 1\ncriteria: {Has docs: {what: it}}", "no check here"),
        ("version: 1\ncriteria: {Has docs: {file: {files: a, path: b}}}", "repeats an option"),
        ("version: 1\ncriteria: {Has docs: {parts: {file: a, weight: 0}}}", "out of range"),
        ("version: 1\ncriteria: {Has docs: {file: a}, has DOCS: {file: a}}", "given twice"),
        ("version: 1\ncriteria: {Has docs: {file: $name}}", "not under 'vars'"),
        ("version: 1\nvars: {name: a}\ncriteria: {Has docs: {file: $nme}}", "mean 'name'"),
        ("version: 1\nvars: {a: $b, b: $a}\ncriteria: {Has docs: {file: $a}}", "each other"),
        ("version: 1\nvars: {a: {not: $a}}\ncriteria: {Has docs: $a}", "contains itself"),
        ("version: 1\nvars: {a: }\ncriteria: {Has docs: {file: $a}}", "through 'with'"),
        ("version: 1\nchecks: {a: {use: b}, b: {use: a}}", "uses itself"),
        ("version: 1\nchecks: {docs: {file: a}, b: {use: doc}}", "mean 'docs'"),
        ("version: 1\nchecks: {a: {file: a}, b: {use: a, with: {x: 1}}}", "no variable 'x'"),
    ],
)
def test_a_mistake_names_its_cause(tmp_path, text, words):
    assert words in mistakes(tmp_path, text)[0]


def test_use_takes_variables_and_passes_them_on(tmp_path):
    report = checked(
        tmp_path,
        """
        version: 1
        vars: {name: gone.py}
        checks:
          inner: {file: [other.py, $name]}
          outer: {use: inner}
        criteria:
          Has tests: {use: outer, with: {name: [here.py]}}
          Has docs: {use: outer}
        """,
    )
    assert [found.verdict for found in report.criteria] == ["pass", "fail"]


def test_a_check_pinned_to_another_wording_decides_nothing(tmp_path):
    current, other = (criterion.digest for criterion in Rubric.load(RUBRIC).criteria)
    entry = f"{{digest: '{current}', file: here.py}}"
    report = checked(tmp_path, f"version: 1\ncriteria: {{Has tests: {entry}, Has docs: {entry}}}")
    assert [found.verdict for found in report.criteria] == ["pass", "undecided"]
    [diagnostic] = report.diagnostics
    assert diagnostic.code == "stale-check"
    assert other in diagnostic.message

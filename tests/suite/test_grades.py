import json

import pytest

from rubric_static import Rubric
from rubric_static.suite.grades import Grade, GradingError, matched, read_grades
from tests.suite.workspaces import ASSERTIONS, grading


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "grading.json").write_text(text, encoding=encoding)
    return read_grades(tmp_path / "grading.json")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("key", ["expectations", "assertions", "assertion_results", "results"])
def test_each_form(tmp_path, key, encoding):
    grades = read(tmp_path, grading(1, 0, 1, key=key), encoding)
    assert [(grade.text, grade.share) for grade in grades] == [
        *zip(ASSERTIONS, [1, 0, 1], strict=True)
    ]
    assert grades[1].evidence == "Seen for Names the harbour."


@pytest.mark.parametrize(
    ("verdict", "share"),
    [("false", 0), ("PASS", 1), (0, 0), (1, 1), (None, None), ("partly", None), (0.5, None)],
)
def test_only_a_verdict_that_is_understood_counts(tmp_path, verdict, share):
    entries = [{"expectation": "a", "passed": verdict}, {"name": "b", "pass": True}]
    assert [grade.share for grade in read(tmp_path, json.dumps(entries))] == [share, 1]


@pytest.mark.parametrize("text", ["", "{", "7", "{}", '{"expectations": ["a"]}'])
def test_a_file_without_grades_is_named(tmp_path, text):
    with pytest.raises(GradingError, match=r"grading\.json"):
        read(tmp_path, text)


def positions(assertions, texts):
    grades = [Grade(text, 1, str(number)) for number, text in enumerate(texts)]
    rubric = Rubric.load({"prompt": "Write.", "assertions": assertions})
    return [grade and int(grade.evidence) for grade in matched(grades, rubric)]


def test_grades_find_their_criteria_in_any_order():
    assertions = [
        {"id": "hello", "text": "Greets"},
        {"id": "bye", "text": "Calls `wave()`."},
        "Twin",
    ]
    assert positions(assertions, ["twin", "calls wave()", "hello: says hi"]) == [2, 1, 0]
    assert positions(["Twin", "Twin"], ["Twin", "Twin"]) == [0, 1]


@pytest.mark.parametrize(
    ("assertion", "text", "is_same"),
    [
        ("Names the harbour (or the pier) by the second line", "Names the harbour", True),
        ("明信片提到了港口的名字和天气", "明信片提到港口", True),
        ("Does not name the harbour", "Name the harbour", False),
        ("Names the old harbour", "Never names the old harbour", False),
        ("Has at least 5 lines of verse", "Has at least 3 lines of verse", False),
        ("Names the harbour", "Names a ship", False),
    ],
)
def test_a_shortened_assertion_is_the_same_and_a_changed_one_is_not(assertion, text, is_same):
    assert positions([assertion, "Rhymes"], [text, "Rhymes"]) == [0 if is_same else None, 1]

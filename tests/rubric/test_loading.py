import json

import pytest

from rubric_static import Report, Rubric, RubricStaticError, check
from tests.grading import RUBRIC, write
from tests.support import SHARED, needs_shared


@pytest.mark.parametrize(
    "data",
    [
        {"checklist": [{"name": "Café", "max_score": 2.5}]},
        {"criteria": [{"item": "Café", "weight": 2.5}]},
        [{"description": "Café", "max_score": "2.5"}],
        [{"criterion": "Café", "description": "Serves coffee.", "weight": 2.5}],
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_spellings_and_encodings(tmp_path, data, encoding):
    write(tmp_path, {"Rubric.JSON": json.dumps(data, ensure_ascii=False).encode(encoding)})
    [criterion] = Rubric.load(tmp_path).criteria
    assert (criterion.name, criterion.max_score) == ("Café", 2.5)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ('{"checklist": [],}', r":1:\d+: not valid JSON"),
        ('{"checklist": []}', "no criteria"),
        ("3", "no criteria"),
        ('[{"name": "a", "name": "b", "max_score": 1}]', "two values for 'name'"),
        ('[{"name": "a", "max_score": -1}]', "score -1"),
        ('[{"name": "a", "max_score": NaN}]', "score nan"),
        ('[{"name": "a", "max_score": 1e999}]', "score inf"),
        ('[{"name": "a", "max_score": true}]', "score True"),
        ('[7, {"max_score": 1}]', "(?s)1 is neither text nor an object.*2 has no name"),
        (b"\0\1\2\0\0\0", "binary"),
    ],
)
def test_a_bad_rubric_names_the_file_and_the_cause(tmp_path, content, message):
    write(tmp_path, {"criteria.json": content})
    with pytest.raises(RubricStaticError, match=message) as raised:
        Rubric.load(tmp_path)
    assert "criteria.json" in str(raised.value)


@pytest.mark.parametrize("names", [(), ("criteria.json", "rubric.json")])
def test_a_folder_must_hold_exactly_one_rubric(tmp_path, names):
    with pytest.raises(RubricStaticError, match="Name the rubric's file"):
        Rubric.load(write(tmp_path, dict.fromkeys(names, json.dumps(RUBRIC))))


def test_a_digest_follows_the_wording_but_not_its_spacing_or_case():
    def digest(description):
        return (
            Rubric.load([{"name": "a", "description": description, "max_score": 1}])
            .criteria[0]
            .digest
        )

    assert digest("Has  tests") == digest("has tests\n") != digest("has no tests")


@needs_shared
def test_every_public_rubric_loads_and_its_report_opens_again():
    lines = (SHARED / "public-rubrics/rubrics.jsonl").read_bytes().splitlines()
    assert len(lines) == 430
    for line in lines:
        report = check({}, json.loads(line)["rubric"], sources=[])
        assert Report.from_dict(json.loads(json.dumps(report.to_dict()))) == report


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("```json\n[]\n```", "Markdown fence"),
        ('{"checklist":\u00a0[]}', "no-break space"),
        ("{\u201cchecklist\u201d: []}", "curly quotes"),
    ],
)
def test_a_syntax_error_from_pasting_is_named(tmp_path, text, hint):
    (tmp_path / "criteria.json").write_text(text, encoding="utf-8")
    with pytest.raises(RubricStaticError, match=hint):
        Rubric.load(tmp_path)


def test_plain_strings_are_worth_one_each():
    criteria = Rubric.load(["Has a title", " Is short "]).criteria
    assert [(c.name, c.description, c.max_score) for c in criteria] == [
        ("Has a title", "Has a title", 1),
        ("Is short", "Is short", 1),
    ]


def test_a_fault_is_reported_once_however_many_criteria_have_it():
    with pytest.raises(RubricStaticError) as raised:
        Rubric.load([{"name": name, "points": 2} for name in "abcdef"])
    assert str(raised.value).count("max_score") == 1
    assert "every criterion" in str(raised.value)
    with pytest.raises(RubricStaticError, match=r"criterion 1 has no score .* goes for 3, 4\."):
        Rubric.load([{"name": "a"}, "b", {"name": "c"}, {"name": "d"}])


def test_the_task_is_the_prompt_or_else_the_file_beside_the_rubric(tmp_path):
    write(tmp_path, {"criteria.json": json.dumps(RUBRIC), "Task.md": "Write a tool.\n"})
    assert Rubric.load(tmp_path).task == "Write a tool."
    write(tmp_path, {"criteria.json": json.dumps({**RUBRIC, "prompt": "Write a poem."})})
    assert Rubric.load(tmp_path).task == "Write a poem."


def test_an_eval_may_call_its_prompt_the_task():
    assert (
        Rubric.load([{"id": 1, "task": "Write a menu.", "assertions": ["a"]}]).task
        == "Write a menu."
    )


def test_the_task_survives_a_saved_report_and_its_residual():
    saved = json.loads(json.dumps(check({}, {**RUBRIC, "prompt": "Write a tool."}).to_dict()))
    opened = Report.from_dict(saved)
    assert opened.to_dict() == saved
    assert Rubric.load(opened.residual()).task == "Write a tool."
    assert "prompt" not in check({}, RUBRIC).residual()

import json
import pickle

import pytest

from rubric_static import Report, Rubric, RubricStaticError, check
from tests.grading import FULL_MARKS, GOOD, MIDDLING, POOR, RUBRIC, graded
from tests.support import ROOT

SAVED = ROOT / "tests/fixtures/stored/report-v1.json"


def points(report):
    return report.score.low, report.score.high


def by_checks(*criteria):
    """A report on GOOD, from (name, max_score, check) triples."""
    rubric = [{"name": name, "max_score": worth} for name, worth, _ in criteria]
    written = {name: body for name, _, body in criteria if body}
    return check(GOOD, rubric, checks={"version": 1, "criteria": written})


@pytest.mark.parametrize(
    ("threshold", "gate"),
    [
        (0, "accept"),
        (0.5, "accept"),
        (0.51, "judge"),
        (0.9, "judge"),
        (0.91, "reject"),
        (1, "reject"),
    ],
)
def test_gate_follows_the_range(threshold, gate):
    assert graded(MIDDLING).gate(threshold) == gate


@pytest.mark.parametrize(("earned", "most"), [(7, 100), (5, 6), (1, 10), (55, 100)])
def test_a_score_exactly_on_the_threshold_is_accepted(earned, most):
    report = by_checks(("a", earned, {"file": "main.py"}), ("b", most - earned, {"file": "no.py"}))
    assert report.gate(earned / most) == "accept"


@pytest.mark.parametrize("threshold", [70, -0.1, float("nan"), "0.7", True, None])
def test_a_threshold_must_be_a_fraction(threshold):
    with pytest.raises(RubricStaticError, match=r"such as 0\.7"):
        graded(GOOD).gate(threshold)


def test_residual_is_a_rubric_of_the_undecided_criteria():
    residual = json.loads(json.dumps(graded(MIDDLING).residual()))
    assert [c.name for c in Rubric.load(residual).criteria] == ["Code", "Tone"]
    assert (residual["context"], residual["type"]) == (RUBRIC["context"], "weighted_checklist")
    code = residual["checklist"][0]
    assert (code["description"], code["max_score"]) == ("Is complete and neat.", 3)
    assert (code["low"], code["high"]) == (1, 2)
    assert [item["path"] for item in code["evidence"]] == ["main.py"]


def test_residual_keeps_other_tools_keys_and_shares_nothing():
    report = check(GOOD, [{"name": "Tone", "max_score": 1, "tags": ["style"]}])
    report.residual()["checklist"][0]["tags"].append("changed")
    assert report.residual()["checklist"][0]["tags"] == ["style"]


def test_a_criterion_worth_nothing_never_reaches_the_judge():
    assert by_checks(("a", 0, None), ("b", 1, {"file": "main.py"})).residual()["checklist"] == []


def test_merge_gives_a_new_final_report():
    report = graded(GOOD)
    merged = report.merge(FULL_MARKS)
    assert points(merged) == (10, 10)
    assert [c.source for c in merged.criteria] == ["file", "judge", "judge"]
    assert merged.criteria[2].reason == "Kind."
    assert points(report) == (6, 10)


def test_a_judge_cannot_change_a_decided_criterion():
    report = graded(POOR)
    merged = report.merge([{"name": "Design", "score": 4, "max_score": 4}])
    assert merged.criteria[0] == report.criteria[0]
    final = graded(GOOD).merge(FULL_MARKS)
    assert final.merge([{"name": "Tone", "score": 0}]) == final


@pytest.mark.parametrize(
    ("answers", "reason"),
    [
        ([], "no answer"),
        ([None, 3, "Code", {"name": ["Code"], "score": 1}], "no answer"),
        ([{"name": "Code"}], "not a number"),
        ([{"name": "Code", "score": "2"}], "not a number"),
        ([{"name": "Code", "score": True}], "not a number"),
        ([{"name": "Code", "score": 3}], "outside the proven range, 1 to 2"),
        ([{"name": "Code", "score": 0}], "outside the proven range"),
        ([{"name": "Code", "score": float("nan")}], "outside the proven range"),
        ([{"name": "Code", "score": 10**400}], "outside the proven range"),
        ([{"name": "Code", "score": 2, "max_score": 10}], "out of 10, not 3"),
        ([{"name": "Code", "score": 1}, {"name": "Code", "score": 2}], "different scores"),
        (None, "no answer"),
    ],
)
def test_a_bad_answer_gives_neither_points_nor_zero(answers, reason):
    code = graded(MIDDLING).merge(answers).criteria[1]
    assert (code.verdict, code.low, code.high, code.source) == ("undecided", 1, 2, "file")
    assert reason in code.reason


def test_one_bad_answer_spares_the_others_and_can_be_mended_later():
    first = graded(GOOD).merge([{"name": " tone ", "score": 1.5}, {"name": "Cod", "score": 3}])
    assert [c.verdict for c in first.criteria] == ["pass", "undecided", "partial"]
    assert [d.message for d in first.diagnostics] == ["The rubric has no criterion 'cod'."]
    assert points(first.merge(FULL_MARKS)) == (8.5, 8.5)


def test_a_rounded_bound_means_that_bound():
    parts = {"parts": [{"file": "main.py"}, {"file": "no.py"}, {"judge": "more"}]}
    merged = by_checks(("a", 1, parts)).merge([{"name": "a", "score": 0.67}])
    assert merged.to_dict()["criteria"][0]["share"] == ["2/3", "2/3"]


def test_criteria_of_one_name_are_told_apart_by_order_or_not_at_all():
    report = check(GOOD, [{"name": "a", "max_score": 2}, {"name": "a", "max_score": 2}])
    both = report.merge([{"name": "a", "score": 2}, {"name": "a", "score": 0}])
    assert [c.verdict for c in both.criteria] == ["pass", "fail"]
    assert points(report.merge([{"name": "a", "score": 2}])) == (0, 4)


def test_a_report_survives_json_and_pickle_exactly():
    third = {"parts": [{"file": "main.py"}, {"file": "no.py"}, {"file": "nor.py"}]}
    report = by_checks(
        ("a", 0.1, third), ("b", 0.2, third), ("c", 0, {"file": "no.py"}), ("d", 0.7, None)
    )
    through_json = Report.from_dict(json.loads(json.dumps(report.to_dict())))
    for copy in (through_json, pickle.loads(pickle.dumps(report))):
        assert copy == report
        assert copy.to_dict() == report.to_dict()
        assert copy.residual() == report.residual()
        assert copy.gate(0.1) == "accept"


def test_a_version_1_report_opens_whole():
    data = json.loads(SAVED.read_text())
    report = Report.from_dict(data)
    assert report.to_dict() == data
    assert [item["description"] for item in report.residual()["checklist"]] == [
        "Is complete and neat."
    ]
    assert points(report.merge([{"name": "Code", "score": 2}])) == (7, 7)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data.pop("schema_version"), "not a report"),
        (lambda data: data.update(schema_version=2), "Upgrade"),
        (lambda data: data.pop("rubric"), "damaged.*rubric"),
        (lambda data: data["criteria"].pop(), "edited"),
        (lambda data: data["criteria"][0].update(low=0), "edited"),
        (lambda data: data["criteria"][0].update(share=["1/0", "1"]), "damaged.*share"),
        (lambda data: data["criteria"][0].update(share=["2", "2"]), "share 2 to 2"),
    ],
)
def test_a_damaged_report_is_refused(damage, message):
    data = json.loads(SAVED.read_text())
    damage(data)
    with pytest.raises(RubricStaticError, match=message):
        Report.from_dict(data)

import json

import pytest

from rubric_static import check, prefilter
from rubric_static.authoring.calibration import error_bound
from tests.grading import cli, write

ASSERTIONS = ["Advises a retry", "Names the log"]
OWN = """\
version: 1
criteria:
  Advises a retry: {text: retry}  # Mine.
  Names the log: {drafted: true, text: app.log}
"""
# Each answer, with its grades.
RUNS = {
    "with_skill": ("Never retry. See app.log.", [False, True]),
    "without_skill": ("Give up.", [False, False]),
}


@pytest.fixture
def folder(tmp_path):
    files = {"eval_metadata.json": json.dumps({"prompt": "Help.", "assertions": ASSERTIONS})}
    for arm, (answer, passes) in RUNS.items():
        grades = zip(ASSERTIONS, passes, strict=True)
        listed = [{"text": t, "passed": p, "evidence": "It warns\nagainst it."} for t, p in grades]
        files[f"{arm}/outputs/answer.md"] = answer
        files[f"{arm}/grading.json"] = json.dumps({"expectations": listed})
    return write(tmp_path / "iteration-1" / "eval-1", files | {"checks.yaml": OWN})


def calibrate(results, folder, *flags):
    output = folder.parent / "copy.yaml"
    return cli("calibrate", results, "--rubric", folder, "--output", output, *flags), output


def verdicts(folder, answer, **options):
    return [item.verdict for item in check({"a.md": answer}, folder, **options).criteria]


@pytest.mark.parametrize(
    ("wrong", "total", "bound"),
    [(0, 12, 1 - 0.05 ** (1 / 12)), (1, 10, 0.39416), (5, 100, 0.10225), (3, 3, 1), (0, 0, 1)],
)
def test_the_bound_is_clopper_pearsons(wrong, total, bound):
    assert error_bound(wrong, total) == pytest.approx(bound, abs=1e-5)


def test_only_the_contradicted_direction_is_left_to_the_judge(folder):
    outcome, copy = calibrate(folder.parent, folder)
    assert "judge: It warns" in outcome.output
    assert verdicts(folder, "Do retry, app.log", checks=copy) == ["undecided", "pass"]
    assert verdicts(folder, "Nothing.", checks=copy) == ["fail", "fail"]
    assert copy.read_text().startswith(OWN)
    assert "with_skill" in copy.read_text()
    assert (folder / "checks.yaml").read_text() == OWN
    assert "can only fail" in cli("explain", folder, "--checks", copy).output


def test_agreements_are_counted_by_direction(folder):
    summary = json.loads(calibrate(folder.parent, folder, "--format", "json")[0].output)
    rows = [
        (r["direction"], r["agreed"], r["against"], r["error_bound"]) for r in summary["criteria"]
    ]
    assert rows == [
        ("pass", 0, 1, 1),
        ("fail", 1, 0, 0.95),
        ("pass", 1, 0, 0.95),
        ("fail", 1, 0, 0.95),
    ]


def test_calibrating_again_in_place_forgets_nothing(folder):
    own = folder / "checks.yaml"
    for results in (folder.parent, folder / "without_skill" / "grading.json"):
        assert cli("calibrate", results, "--rubric", folder, "--output", own).exit_code == 0
    assert verdicts(folder, "Do retry.")[0] == "undecided"


def test_another_file_is_never_overwritten(folder):
    write(folder.parent, {"copy.yaml": "mine"})
    outcome, copy = calibrate(folder.parent, folder)
    assert (outcome.exit_code, copy.read_text()) == (2, "mine")


def test_a_draft_counts_as_calibrated_once_it_was_compared(folder):
    assert verdicts(folder, "Nothing.", sources=["calibrated"])[1] == "undecided"
    copy = calibrate(folder.parent, folder)[1]
    assert verdicts(folder, "Nothing.", checks=copy, sources=["calibrated"])[1] == "fail"


def test_only_a_judges_scores_in_a_saved_report_count(folder):
    outputs = folder / "with_skill" / "outputs"
    checks = {"version": 1, "criteria": {ASSERTIONS[1]: {"text": "absent"}}}
    scores = [{"name": ASSERTIONS[0], "score": 0, "reasoning": "It says never."}]
    report = prefilter(outputs, folder, lambda request: scores, checks=checks).to_dict()
    line = {
        "schema_version": 1,
        "id": str(outputs),
        "settings": "",
        "error": None,
        "report": report,
    }
    write(folder, {"report.json": json.dumps(report, indent=2), "batch.jsonl": json.dumps(line)})
    for results in (["batch.jsonl"], ["report.json", "--submissions", outputs]):
        outcome = cli(
            "audit", folder / results[0], *results[1:], "--rubric", folder, "--format", "json"
        )
        found = json.loads(outcome.output)["disagreements"]
        assert [(item["name"], item["reasoning"]) for item in found] == [
            (ASSERTIONS[0], "It says never.")
        ]
    assert "--submissions" in cli("audit", folder / "report.json", "--rubric", folder).output


def test_grades_of_another_eval_are_not_compared(folder):
    other = write(folder.parent / "other", {"criteria.json": json.dumps(["Draws a chart"])})
    assert calibrate(folder.parent, other)[0].exit_code == 2

import pytest

from rubric_static import Limits, Rubric, RubricStaticError, Submission, check
from tests.grading import CHECKS, GOOD, RUBRIC, as_answer, graded, scenario, scenario_files, write
from tests.support import result


def design(report):
    return report.criteria[0].verdict, report.criteria[0].source


def test_every_form_of_input_gives_the_same_report(tmp_path):
    folder, rubric = write(tmp_path / "work", GOOD), scenario(tmp_path)
    as_bytes = {name: text.encode() for name, text in GOOD.items()}
    for submission in (folder, str(folder), as_bytes, Submission.load(folder)):
        for form in (rubric, str(rubric / "criteria.json"), Rubric.load(rubric)):
            assert check(submission, form).to_dict() == graded(GOOD).to_dict()


def test_an_answer_is_text_only_through_from_text():
    assert graded(Submission.from_text(as_answer(GOOD))).score == graded(GOOD).score
    with pytest.raises(RubricStaticError, match="from_text"):
        graded(as_answer(GOOD))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"exclude": "*.md"}, ("fail", "file")),
        ({"exclude": iter(["design.md"])}, ("fail", "file")),
        ({"baseline": GOOD}, ("fail", "file")),
        ({"baseline": {"DESIGN.md": "# To do\n"}}, ("pass", "file")),
        ({"sources": "file"}, ("pass", "file")),
        ({"sources": []}, ("undecided", "none")),
        ({"limits": Limits(file_bytes=7)}, ("undecided", "file")),
    ],
)
def test_options(options, expected):
    assert design(graded(GOOD, **options)) == expected


@pytest.mark.parametrize(
    "options",
    [
        {"exclude": 3},
        {"exclude": [None]},
        {"sources": ["judge"]},
        {"limits": {}},
        {"baseline": 3},
        {"checks": 3},
    ],
)
def test_a_bad_option_is_the_callers_error(options):
    with pytest.raises(RubricStaticError):
        check(GOOD, RUBRIC, **options)


def test_an_edited_check_file_is_read_again(tmp_path):
    rubric = Rubric.load(scenario(tmp_path))
    assert design(check(GOOD, rubric)) == ("pass", "file")
    scenario(tmp_path, checks={"version": 1, "criteria": {"Design": {"file": "OTHER.md"}}})
    assert design(check(GOOD, rubric)) == ("fail", "file")


def test_a_stale_digest_decides_nothing():
    stale = {"version": 1, "criteria": {"Design": {"file": "DESIGN.md", "digest": "0" * 15 + "a"}}}
    report = check(GOOD, RUBRIC, checks=stale)
    assert report.criteria[0].verdict == "undecided"
    assert [d.code for d in report.diagnostics] == ["stale-check"]


def test_a_submission_cannot_grade_itself_unless_its_check_file_is_named(tmp_path):
    folder = write(tmp_path, {**GOOD, **scenario_files()})
    report = check(folder, folder)
    assert design(report) == ("undecided", "none")
    assert [(d.code, d.path) for d in report.diagnostics] == [("check-file-ignored", "checks.yaml")]
    assert design(check(folder, folder, checks=folder / "checks.yaml")) == ("pass", "file")


def test_a_submissions_own_settings_are_never_read(tmp_path):
    planted = {
        "checks.yaml": ": not yaml",
        "pyproject.toml": "[tool.rubric-static]\nexclude=['*.md']",
    }
    report = check(write(tmp_path / "work", {**GOOD, **planted}), scenario(tmp_path))
    assert report.score == graded(GOOD).score


@pytest.mark.parametrize("name", ["criteria.json", "checks.yaml", "task.md"])
@pytest.mark.parametrize("inside", [True, False], ids=["the file", "a copy"])
def test_grading_files_are_never_evidence(tmp_path, name, inside):
    checks = {**CHECKS, "criteria": {"Design": {"file": name}}}
    grading = {**scenario_files(checks=checks), "task.md": "Write it."}
    work = write(tmp_path / "work", {**grading, "main.py": "x = 1"})
    rubric = work if inside else write(tmp_path / "scenario", grading)
    assert design(check(work, rubric, checks=rubric / "checks.yaml")) == ("fail", "file")


def test_the_submissions_own_task_file_is_evidence(tmp_path):
    rubric = write(scenario(tmp_path), {"task.md": "Write it."})
    checks = {**CHECKS, "criteria": {"Design": {"file": "task.md"}}}
    assert design(check({"task.md": "My own plan."}, rubric, checks=checks)) == ("pass", "file")


def test_a_long_list_of_evidence_is_cut():
    assert len(result({"file": "*.py"}, {f"{n}.py": "x = 1" for n in range(50)}).evidence) == 20

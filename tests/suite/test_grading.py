import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from rubric_static import Rubric, RubricStaticError, grade_suite
from tests.grading import GOOD, MIDDLING, POOR, Generous, cli, python_command, scenario_files, write
from tests.suite.workspaces import ASSERTIONS, grading, metadata
from tests.support import ROOT

RUNS = "runs/{scenario}/{arm}/{run}"
WORK = {"a/new/1": GOOD, "a/old/1": POOR, "b/new/1": MIDDLING, "b/old/1": POOR | {"more.py": ""}}


@pytest.fixture(scope="module")
def executor():
    """Its thread keeps one worker for all these tests."""
    with ThreadPoolExecutor(1) as executor:
        yield executor


@pytest.fixture
def grade(tmp_path, monkeypatch, executor):
    monkeypatch.chdir(write(tmp_path, {".git": ""}))
    for name in "ab":
        write(tmp_path / "evals" / name, scenario_files())
    for name, files in WORK.items():
        write(tmp_path / "runs" / name, files)

    def run(suite="evals", runs=RUNS, **options):
        return grade_suite(suite, runs, executor=executor, **options).to_dict()

    return run


@pytest.fixture
def saved(tmp_path, grade):
    """Grades a workspace of one eval, which has these files besides."""

    def run(files, **options):
        write(tmp_path / "w/card", {"eval_metadata.json": metadata(), **files})
        return grade("w", None, saved_grades=True, **options)

    return run


def means(result):
    return {name: tuple(arm["mean"].values()) for name, arm in result["arms"].items()}


def problems(result):
    return [(item["where"], item["code"], item["is_counted"]) for item in result["problems"]]


def test_without_a_judge_scores_are_ranges(grade):
    result = grade()
    assert (result["schema_version"], result["control"]) == (1, "old")
    assert means(result) == {"old": (0, 0.4), "new": (0.55, 0.95)}
    assert result["differences"]["new"]["mean"] == {"low": 0.15, "high": 0.95}
    assert [means(item)["new"] for item in result["scenarios"]] == [(0.6, 1), (0.5, 0.9)]
    assert [(item["name"], means(item)) for item in result["categories"]] == [
        ("docs", {"old": (0, 0), "new": (1, 1)})
    ]
    assert result["saved"]["criteria"] == {"saved": 4, "of": 12}
    assert json.loads(json.dumps(result)) == result


def test_the_judge_gets_only_the_rest_and_the_savings_are_true(grade):
    screened, alone = Generous(), Generous()
    result = grade(judge=screened)
    assert means(result) == {"old": (0.4, 0.4), "new": (0.95, 0.95)}
    assert [item["name"] for item in result["criteria"] if item["constant"]] == ["Tone", "Tone"]
    assert means(grade(judge=alone, judge_only=True)) == {"old": (1, 1), "new": (1, 1)}
    sent, whole = (sum(len(r.prompt) for r in judge.requests) for judge in (screened, alone))
    assert result["saved"]["characters"] == {"saved": whole - sent, "of": whole}


def test_a_second_run_pays_only_for_an_added_run(grade, tmp_path):
    judge = Generous()
    first = grade(judge=judge, cache="cache", write_grades=True)
    second = grade(judge=judge, cache="cache")
    assert (first.pop("judge"), second.pop("judge")["calls"]) == ({"calls": 4, "cached": 0}, 0)
    assert first == second
    write(tmp_path / "runs/a/new/2", {"third.py": ""})
    assert grade(judge=judge, cache="cache")["judge"] == {"calls": 1, "cached": 4}


def test_a_killed_run_loses_no_reply_not_even_one_that_came_out_of_turn(grade, tmp_path):
    slow = (
        "import sys, time; text = sys.stdin.read()\nif 'y = 2' in text and not os.path.exists('go')"
    )
    code = f"import io, os; {slow}: time.sleep(60)\nsys.stdin = io.StringIO(text)\n"
    judge = python_command(code + (ROOT / "examples/prefilter/mock_judge.py").read_text())
    arguments = ["suite", "evals", "--runs", RUNS, "--judge-command", judge, "--cache", "c", "-j1"]
    with subprocess.Popen([sys.executable, "-m", "rubric_static", *arguments]) as process:
        while process.poll() is None and len(list(tmp_path.glob("c/*.json"))) < 3:
            time.sleep(0.02)
        os.kill(process.pid, signal.SIGKILL)
    write(tmp_path, {"go": ""})
    result = json.loads(cli(*arguments, "--format", "json").stdout)
    assert result["judge"] == {"calls": 1, "cached": 3}


def test_a_failed_judge_leaves_ranges_and_is_listed(grade):
    result = grade(judge=lambda request: "Sorry.")
    assert means(result)["new"] == (0.55, 0.95)
    assert {code for _, code, _ in problems(result)} == {"judge-failed"}


def test_what_cannot_be_graded_is_listed_and_is_no_zero(grade, tmp_path):
    (tmp_path / "runs/a/new/2").mkdir()
    write(tmp_path, {"runs/c/new/1/x.py": "", "evals/d/criteria.json": "{", "runs/d/old/1/x": ""})
    write(tmp_path / "evals/e", scenario_files())
    result = grade()
    assert means(result)["new"] == (0.55, 0.95)
    assert problems(result) == [
        ("a/new/2", "no-outputs", False),
        ("c/new/1", "no-rubric", False),
        ("d/old/1", "unusable", False),
        ("c", "no-runs", False),
        ("d", "no-runs", False),
        ("e", "no-runs", False),
    ]


def test_an_audit_is_seeded_and_changes_no_score(grade, tmp_path):
    def audit(**options):
        result = grade(judge=Generous(), audit=0.5, audit_output="out/audit.jsonl", **options)
        lines = (tmp_path / "out/audit.jsonl").read_text().splitlines()
        return result, [json.loads(line) for line in lines]

    result, lines = audit()
    assert (len(lines), result["judge"]["calls"], means(result)["old"]) == (2, 6, (0.4, 0.4))
    assert audit()[1] == lines
    assert any(audit(seed=seed)[1] != lines for seed in (1, 2, 3))
    for line in lines:
        assert (tmp_path / "out" / line["submission"]).is_dir()
        rubric = Rubric.load(tmp_path / "out" / line["rubric"], eval=line["eval"])
        assert [score["name"] for score in line["scores"]] == [c.name for c in rubric.criteria]
        assert line["scores"][0]["reasoning"] == "It reads well."


def test_an_audit_shows_disagreements_and_the_audit_command_reads_it(grade):
    result = grade(judge=Generous(), audit=1, eval="a")
    assert [(item["run"], item["criterion"]) for item in result["disagreements"]] == [
        ("a/old/1", "Design"),
        ("a/old/1", "Code"),
    ]
    read = cli("audit", "audit.jsonl", "--rubric", "evals/a", "--format", "json")
    assert len(json.loads(read.stdout)["disagreements"]) == 2


def test_the_audit_command_reads_a_suites_result(grade, tmp_path):
    write(tmp_path, {"result.json": json.dumps(grade(judge=Generous(), judge_only=True), indent=2)})
    read = cli("audit", "result.json", "--rubric", "evals/a", "--format", "json")
    found = {item["submission"] for item in json.loads(read.stdout)["disagreements"]}
    assert found == {"a/old/1", "b/new/1", "b/old/1"}


def test_written_grades_replace_none_and_read_back_the_same(grade, tmp_path):
    write(tmp_path, {"runs/a/old/1/grading.json": "mine"})
    grade(write_grades=True)
    assert len(list(tmp_path.rglob("grading.json"))) == 1
    judged = grade(judge=Generous(), write_grades=True)
    assert (tmp_path / "runs/a/old/1/grading.json").read_text() == "mine"
    written = json.loads((tmp_path / "runs/b/new/1/grading.json").read_text())
    assert [item["passed"] for item in written["expectations"]] == [True, False, True]
    assert written["summary"] == {"passed": 2, "failed": 1, "total": 3, "pass_rate": 2 / 3}
    for judge_only in (False, True):
        assert means(grade(saved_grades=True, judge_only=judge_only))["new"] == means(judged)["new"]


def test_saved_grades_are_the_judge_and_a_check_comes_first(saved):
    files = {
        "checks.yaml": f"version: 1\ncriteria: {{{ASSERTIONS[0]}: {{file: hello.md}}}}",
        "a/outputs/card.md": "Hi",
        "a/outputs/grading.json": grading(1, 1, 0),
    }
    result = saved(files)
    assert means(result)["a"] == pytest.approx((1 / 3, 1 / 3))
    assert [item["reasoning"] for item in result["disagreements"]] == [
        "Seen for Greets the reader."
    ]
    assert means(saved(files, judge_only=True))["a"] == pytest.approx((2 / 3, 2 / 3))


@pytest.mark.parametrize(
    ("grades", "mean", "problem"),
    [
        (None, (0, 1), "no-grades"),
        ("{cut off", (0, 1), "no-grades"),
        (grading(1, 0, texts=ASSERTIONS[:2]), (1 / 3, 2 / 3), "no-grades"),
        (grading(1, 0, texts=[ASSERTIONS[0], "Has a stamp"]), (0.5, 0.5), "other-assertions"),
    ],
)
def test_grades_that_do_not_fit_are_listed(saved, grades, mean, problem):
    result = saved({"a/outputs/card.md": "Hi"} | ({"a/grading.json": grades} if grades else {}))
    assert means(result)["a"] == pytest.approx(mean)
    assert problems(result) == [("card/a/1", problem, True)]


def test_a_judge_answers_what_saved_grades_do_not(saved):
    judge = Generous()
    grades = grading(0, 0, texts=[ASSERTIONS[0], "Has a stamp"])
    result = saved({"a/outputs/card.md": "Hi", "a/outputs/grading.json": grades}, judge=judge)
    [request] = judge.requests
    assert [item["name"] for item in request.rubric["checklist"]] == ASSERTIONS[1:]
    assert (list(request.files), means(result)["a"][0]) == (["card.md"], pytest.approx(2 / 3))


def test_saved_grades_stand_in_for_a_broken_rubric_and_a_broken_one_is_named(grade, tmp_path):
    files = {"eval_metadata.json": "{", "a/grading.json": grading(1, 0, 0), "b/grading.json": "[,"}
    write(tmp_path / "w/card", files)
    done = cli("suite", "w", "--saved-grades")
    assert (done.exit_code, "33.3%" in done.stdout) == (2, True)
    assert "b/grading.json:1:2: not valid JSON" in done.stderr


def test_saved_grades_count_without_outputs_or_assertions(saved):
    result = saved({"eval_metadata.json": metadata([]), "a/grading.json": grading(1, 1, 1)})
    assert means(result) == {"a": (1, 1)}
    assert problems(result) == [("card/a/1", "no-outputs", True), ("card/a/1", "no-rubric", True)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"runs": None}, "it has no runs"),
        ({"judge_only": True}, "needs a judge"),
        ({"audit": 0.1}, "needs a judge"),
        ({"audit": 10, "judge": print}, "Give a fraction"),
        ({"audit": 1, "judge": print, "audit_output": "evals/a/checks.yaml"}, "not an earlier"),
        ({"html": "evals/a/criteria.json"}, "is no page"),
        ({"html": "evals"}, "cannot be written"),
        ({"control": "olde"}, "Did you mean 'old'"),
        ({"eval": "z"}, "no scenario or eval 'z'"),
    ],
)
def test_bad_arguments_are_named(grade, options, message):
    with pytest.raises(RubricStaticError, match=message):
        grade(**options)


def test_a_bad_check_file_is_found_before_the_judge_is_paid(grade, tmp_path):
    write(tmp_path, {"evals/b/checks.yaml": "version: 9"})
    judge = Generous()
    with pytest.raises(RubricStaticError, match="version"):
        grade(judge=judge)
    assert judge.requests == []


@pytest.mark.parametrize(
    ("gates", "fails"),
    [
        ({"fail_under": 0.95}, False),
        ({"fail_under": 0.96}, True),
        ({"fail_under": 0.55, "strict": True}, False),
        ({"fail_under": 0.56, "strict": True}, True),
        ({"min_difference": 0.95}, False),
        ({"min_difference": 0.96}, True),
        ({"min_difference": 0.1, "strict": True}, True),
        ({"min_difference": -0.5, "strict": True}, False),
    ],
)
def test_gates_hold_every_arm_but_the_control(grade, executor, gates, fails):
    assert bool(grade_suite("evals", RUNS, executor=executor).failed_gates(**gates)) == fails


def test_a_control_that_is_only_guessed_escapes_no_gate(grade, executor, tmp_path):
    for name in "ab":
        (tmp_path / "runs" / name / "old").rename(tmp_path / "runs" / name / "blue")
    result = grade_suite("evals", RUNS, executor=executor)
    assert "blue" in result.failed_gates(0.5)[0]
    with pytest.raises(RubricStaticError, match="--control"):
        result.failed_gates(min_difference=0.1)


def test_the_command_says_the_answer_and_exits_by_the_gate(grade, tmp_path):
    done = cli("suite", "evals", "--runs", RUNS, "-j1", "--fail-under", 0.99)
    assert (done.exit_code, "55.0 to 95.0%" in done.stdout) == (1, True)
    assert "scores are ranges" in done.stderr and "gate failed: the mean of new" in done.stderr
    write(tmp_path, {"bare/card/with_skill/outputs/a.md": "Hi"})
    done = cli("suite", "bare")
    assert (done.exit_code, "no run was graded" in done.stderr) == (2, True)


def test_explain_takes_a_suite(grade, tmp_path):
    write(tmp_path, {"evals/c/eval_metadata.json": metadata([])})
    explained = json.loads(cli("explain", "evals", "--format", "json").stdout)
    assert [explained["points"][key] for key in ("both_ways", "in_part", "max")] == [8, 6, 20]
    assert [bool(item["problem"]) for item in explained["scenarios"]] == [False, False, True]
    assert "No rubric: its eval has no assertions" in cli("explain", "evals").stdout

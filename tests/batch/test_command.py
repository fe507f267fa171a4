import csv
import json
import os
import signal
import subprocess
import sys
import time

import pytest

from rubric_static import check_many
from tests.grading import FULL_MARKS, GOOD, POOR, as_answer, cli, python_command, scenario, write


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scenario(tmp_path)
    write(tmp_path / "good", GOOD)
    write(tmp_path / "poor", POOR)


def batch(*arguments):
    return cli("batch", "--rubric", "scenario", "--jobs", 1, *arguments)


def answers(tmp_path, records):
    write(tmp_path, {"in.jsonl": "".join(json.dumps(record) + "\n" for record in records)})


def test_results_stream_out_and_the_summary_follows():
    result = batch("poor", "good", "--fail-under", 0.7)
    assert [json.loads(line)["id"] for line in result.stdout.splitlines()] == ["poor", "good"]
    assert result.exit_code == 1
    assert result.stderr.splitlines()[1].split() == ["50.0%", "0.0%", "50.0%", "0.0%", "Design"]
    assert "Judge calls saved  1 of 2 (50.0%)" in result.stderr
    assert "Criteria saved     4 of 6 (66.7%)" in result.stderr


def test_a_bad_line_is_reported_and_the_rest_are_checked(tmp_path):
    answers(tmp_path, [{"answer": "under another key"}, {"reply": as_answer(GOOD)}])
    result = batch("in.jsonl", "--answer-key", "reply")
    assert [bool(json.loads(line)["report"]) for line in result.stdout.splitlines()] == [
        False,
        True,
    ]
    assert result.exit_code == 2
    assert "in.jsonl:1: give an object with either 'reply'" in result.stderr


def test_csv_cells_stay_text(tmp_path):
    ids = ["=1+1", "\t@SUM(A1)", "-2", 'é,"x"\n;=3']
    answers(tmp_path, [{"id": name, "answer": as_answer(GOOD)} for name in ids])
    assert batch("in.jsonl", "--csv", "out.csv").exit_code == 0
    with open("out.csv", encoding="utf-8-sig", newline="") as stream:
        rows = [row for row in csv.DictReader(stream) if row["criterion"] == "Design"]
    assert [row["id"] for row in rows] == ["'=1+1", "'@SUM(A1)", "'-2", 'é,"x" ;=3']
    assert {(row["verdict"], row["low"]) for row in rows} == {("pass", "4")}


@pytest.mark.parametrize(
    "flags",
    ["--csv kept", "--output kept", "--csv new --output new", "--csv kept --output new --resume"],
)
def test_an_existing_file_is_not_overwritten(tmp_path, flags):
    write(tmp_path, {"kept": "mine"})
    assert batch("good", *flags.split()).exit_code == 2
    assert (tmp_path / "kept").read_text() == "mine"


def test_a_lone_folder_is_one_submission_and_a_note_says_so():
    assert "give ./*/" in batch(".").stderr


def test_a_batch_whose_reader_left_is_not_a_success():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "rubric_static", "batch", "good", "--rubric", "scenario"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (130, b"")


def test_an_empty_input_is_not_a_success(tmp_path):
    answers(tmp_path, [])
    assert batch("in.jsonl").exit_code == 2


@pytest.mark.parametrize(("stop", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_an_interrupted_run_resumes(tmp_path, stop, code):
    answers(tmp_path, [{"id": n, "files": GOOD} for n in range(1500)])
    output = tmp_path / "out.jsonl"
    arguments = [
        "batch",
        "in.jsonl",
        "--rubric",
        "scenario",
        "--output",
        output,
        "--csv",
        "out.csv",
    ]
    command = [sys.executable, "-m", "rubric_static", *arguments]
    with subprocess.Popen(command, start_new_session=True, preexec_fn=hear_interrupts) as process:
        while process.poll() is None and not (output.exists() and output.stat().st_size):
            time.sleep(0.005)
        os.killpg(process.pid, stop)
    assert process.returncode == code
    assert output.read_bytes().count(b"\n") < 1500
    resumed = cli(*arguments, "--resume")
    assert (resumed.exit_code, "Checked            1500" in resumed.stderr) == (0, True)
    saved = [json.loads(line)["id"] for line in output.read_bytes().splitlines()]
    assert saved == [str(n) for n in range(1500)]
    assert (tmp_path / "out.csv").read_bytes().count(b"\n") == 1 + 1500 * 3


def hear_interrupts():
    """A shell makes a background job, as this test run may be, ignore them."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def test_mending_a_bad_line_does_not_stop_a_resume(tmp_path):
    answers, output = tmp_path / "answers.jsonl", tmp_path / "results.jsonl"
    rubric = [{"name": "a", "max_score": 1}]
    answers.write_text('{"id": "one", "answer"\n')
    list(check_many(answers, rubric, output=output, jobs=1))
    answers.write_text('{"id": "one", "answer": "x"}\n{"id": "two", "answer": "y"}\n')
    results = check_many(answers, rubric, output=output, resume=True, jobs=1)
    assert [(result.id, result.error) for result in results] == [("one", None), ("two", None)]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no device that is full")
@pytest.mark.parametrize(
    "arguments", ["batch good --csv /dev/full -o out", "batch good", "check good --format json"]
)
def test_a_full_disk_is_a_message_and_exit_2(arguments):
    command = [sys.executable, "-m", "rubric_static", *arguments.split(), "--rubric", "scenario"]
    with open("/dev/full", "w") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert "No space left on device" in done.stderr


def test_a_judge_settles_the_rest_and_its_failures_are_told():
    code = f"import sys; print({json.dumps(FULL_MARKS)!r} if 'y = 2' in sys.stdin.read() else '?')"
    result = batch("good", "poor", "good", "--judge-command", python_command(code))
    scores = [json.loads(line)["report"]["score"]["low"] for line in result.stdout.splitlines()]
    assert scores == [10, 0, 10]
    assert "warning: poor: The judge gave no scores" in result.stderr
    assert "warning: good: This id is repeated" in result.stderr
    assert "Judge calls saved  0 of 3" in result.stderr
    assert "Criteria saved     3 of 9" in result.stderr

import json
import os
import subprocess
import sys

import pytest

from rubric_static.checks.general.kinds.judge import Judge
from tests.grading import GOOD, MIDDLING, POOR, cli, graded, python, scenario, write

HEAVY = {"networkx", "libcst", "markdown_it", "rich", "asyncio", "multiprocessing"}


@pytest.fixture
def checked(tmp_path):
    def run(files, *flags):
        return cli("check", write(tmp_path / "work", files), "--rubric", scenario(tmp_path), *flags)

    return run


def test_json_is_the_librarys_report(checked):
    assert json.loads(checked(MIDDLING, "--format", "json").stdout) == graded(MIDDLING).to_dict()


def test_the_terminal_report_leads_with_the_table_then_the_score(checked):
    table, score, first_detail, *_ = checked(POOR).stdout.split("\n\n")
    assert [line.split()[0] for line in table.splitlines()] == ["fail", "undecided", "undecided"]
    assert score == "Score 0 to 4 of 10  (1 fail, 2 undecided)"
    assert first_detail.startswith("fail: Design\n  no file matching")


def test_only_verbose_explains_a_pass(checked):
    assert "DESIGN.md:1:1" not in checked(GOOD).stdout
    assert "DESIGN.md:1:1" in checked(GOOD, "--verbose").stdout


@pytest.mark.parametrize(
    ("files", "flags", "code"),
    [
        (POOR, [], 0),
        (POOR, ["--fail-under", "0.7"], 1),
        (GOOD, ["--fail-under", "0.7"], 0),
        (GOOD, ["--fail-under", "0.7", "--strict"], 1),
        (GOOD, ["--fail-under", "0.6", "--strict"], 0),
        (GOOD, ["--fail-under", "0", "--strict"], 0),
    ],
)
def test_the_gate_sets_the_exit_code(checked, files, flags, code):
    result = checked(files, *flags)
    assert result.exit_code == code
    assert "Score" in result.stdout


def test_a_broken_check_prints_the_report_and_exits_3(checked, monkeypatch):
    monkeypatch.setattr(Judge, "run", lambda self, workspace: 1 / 0)
    result = checked(GOOD, "--format", "json", "--fail-under", "1", "--strict")
    report = json.loads(result.stdout)
    assert result.exit_code == 3
    assert [c["verdict"] for c in report["criteria"]] == ["pass", "undecided", "undecided"]
    assert [d["code"] for d in report["diagnostics"]] == ["internal-error"]


@pytest.mark.parametrize(
    ("flags", "verdict"),
    [
        ([], "pass"),
        (["--exclude", "*.txt", "--exclude", "*.md"], "fail"),
        (["--sources", "pack,inferred"], "undecided"),
        (["--sources", "pack", "--sources", "file"], "pass"),
        (["--baseline", "work"], "fail"),
        (["--checks", "other.yaml"], "fail"),
        (["--max-file-bytes", "7"], "undecided"),
        (["--max-total-bytes", "7"], "undecided"),
        (["--max-files", "1"], "undecided"),
        (["--max-nesting", "1"], "undecided"),
    ],
)
def test_every_option_has_a_flag(checked, tmp_path, monkeypatch, flags, verdict):
    monkeypatch.chdir(
        write(tmp_path, {"other.yaml": "{version: 1, criteria: {Design: {file: b.py}}}"})
    )
    result = checked(
        {"a.py": "x = 1\n", "in/deep/DESIGN.md": "# Design\n"}, "--format", "json", *flags
    )
    assert json.loads(result.stdout)["criteria"][0]["verdict"] == verdict


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("missing --rubric scenario", "missing: No such file"),
        (". --rubric missing.json", "missing.json: No such file"),
        (". --rubric bad.json", "bad.json:1:2: not valid JSON"),
        (
            ". --rubric scenario --checks bad.yaml",
            "bad.yaml:3: unknown key 'prats'. Did you mean 'parts'?",
        ),
        (". --rubric scenario --checks missing.yaml", "missing.yaml: No such file"),
        (". --rubric scenario --baseline missing", "missing: No such file"),
        (". --rubric scenario --sources pak", "Did you mean 'pack'?"),
        (". --rubric scenario --fail-under 70", "such as 0.7"),
        (". --rubric scenario --fail-under nan", "such as 0.7"),
        (". --rubric scenario --strict", "--strict needs a threshold"),
        (". --rubric scenario --max-files 0", "--max-files"),
        (".", "--rubric"),
    ],
)
def test_unusable_input_exits_2_with_the_cause(tmp_path, monkeypatch, arguments, message):
    scenario(tmp_path)
    bad = {"bad.json": "{oops", "bad.yaml": "version: 1\ncriteria:\n  Design: {prats: a}\n"}
    monkeypatch.chdir(write(tmp_path, bad))
    result = cli("check", *arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert "Traceback" not in result.stderr


def command(tmp_path, *flags):
    arguments = ["check", write(tmp_path / "work", POOR), "--rubric", scenario(tmp_path), *flags]
    return [sys.executable, "-m", "rubric_static", *map(str, arguments)]


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_a_terminal_gets_colour_unless_no_color_is_set(tmp_path, no_color, coloured):
    screen, terminal = os.openpty()
    environment = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    subprocess.run(command(tmp_path), stdout=terminal, env=environment, check=True)
    shown = os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert b"Design" in shown
    assert (b"\x1b[" in shown) == coloured


def test_a_closed_pipe_keeps_the_exit_code(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        command(tmp_path, "--fail-under", 1), stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_running_inside_a_submission_imports_none_of_it(tmp_path):
    names = ("click", "json", "yaml", "msgspec", "typing", "dataclasses", "fractions", "pickle")
    work = write(tmp_path / "work", {f"{name}.py": "open('ran', 'w')" for name in names})
    for name in ("check", "batch"):
        done = python("-m", "rubric_static", name, ".", "--rubric", scenario(tmp_path), cwd=work)
        assert done.returncode == 0, done.stderr
        assert "\x1b" not in done.stdout
    assert not (work / "ran").exists()


def test_the_library_and_the_terminal_report_load_nothing_heavy(tmp_path):
    code = (
        "import sys; from rubric_static import *; from rubric_static.cli import main\n"
        "try: main(sys.argv[1:])\n"
        "finally: print(*sys.modules, file=sys.stderr)"
    )
    done = python("-c", code, *command(tmp_path)[3:])
    loaded = set(done.stderr.split())
    assert "Score" in done.stdout
    assert "rubric_static.report.terminal" in loaded
    assert not loaded & HEAVY

import json

import pytest

from rubric_static import check
from tests.drafting.support import (
    BACKOFF,
    BACKOFF_EXAMPLES,
    CRITERIA,
    GOOD_REPLY,
    LICENCE_EXAMPLES,
    TASK,
    drafted,
    entry,
    prompts,
    rubric_in,
    scripted,
)
from tests.grading import cli, write
from tests.support import SHARED, needs_shared

ANSWER = {"answer.md": "Add exponential backoff.\n"}
BROKEN = entry(1, {"txet": "backoff"}, BACKOFF_EXAMPLES)


@pytest.fixture
def folder(tmp_path):
    return rubric_in(tmp_path / "scenario")


def results(folder, files=ANSWER, **options):
    return [(item.verdict, item.source) for item in check(files, folder, **options).criteria]


def test_a_draft_decides_and_its_examples_are_tests(folder):
    assert "2 of 3 criteria have a check" in drafted(folder, GOOD_REPLY).output
    assert results(folder)[0] == ("pass", "drafted")
    assert results(folder, sources=["file", "pack"])[0] == ("undecided", "none")
    assert "drafted" in cli("explain", folder).output
    tested = cli("test", folder, "--strict")
    assert (tested.exit_code, "Right: 10" in tested.output) == (0, True)


@pytest.mark.parametrize(
    "copied", [CRITERIA["Backoff"], "**Advises** retries with\nexponential backoff"]
)
def test_a_pasted_criterion_earns_nothing(folder, copied):
    drafted(folder, GOOD_REPLY)
    assert results(folder, {"a.md": f"Done. {copied}"})[0][0] == "undecided"
    assert results(folder, {"a.md": f"{copied}\n\n{ANSWER['answer.md']}"})[0][0] == "pass"


def test_a_run_that_saved_only_its_summary_is_not_failed():
    checks = {"version": 1, "criteria": {"Licence": {"drafted": True, "file": "LICENSE"}}}

    def verdict(files):
        return check(files, ["Licence"], checks=checks).criteria[0].verdict

    assert verdict({"run_summary.md": "All set up."}) == "undecided"
    assert verdict({"run_summary.md": "All set up.", "main.py": "x = 1\n"}) == "fail"
    assert verdict({"answer.md": "All set up."}) == "fail"


@pytest.mark.parametrize("reply", ["", "I cannot help with that.", BROKEN, entry(7, BACKOFF)])
def test_a_useless_reply_writes_nothing(folder, reply):
    outcome = drafted(folder, reply)
    assert (outcome.exit_code, "Nothing was written" in outcome.output) == (2, True)
    assert sorted(path.name for path in folder.iterdir()) == ["criteria.json", "task.md"]


def test_only_what_failed_goes_back_to_the_model(folder, tmp_path):
    model = scripted(tmp_path / "model", GOOD_REPLY + BROKEN, entry(1, BACKOFF, BACKOFF_EXAMPLES))
    assert cli("draft", folder, "--model-command", model).exit_code == 0
    first, repair = prompts(tmp_path / "model")
    assert TASK in first
    assert "Did you mean 'text'" in repair
    assert repair.endswith("these criteria: 1.\n")
    assert results(folder)[0] == ("pass", "drafted")


def test_repairs_are_bounded_and_the_cause_is_kept(folder, tmp_path):
    model = scripted(tmp_path / "model", GOOD_REPLY + BROKEN)
    assert cli("draft", folder, "--model-command", model, "--repairs", 1).exit_code == 0
    assert len(prompts(tmp_path / "model")) == 2
    first = check(ANSWER, folder).criteria[0]
    assert (first.verdict, "txet" in first.reason) == ("undecided", True)


def test_a_coding_agent_can_repair_by_hand(folder):
    assert cli("draft", folder, "--prompt").output.endswith("these criteria: 1, 2, 3.\n")
    assert "txet" in drafted(folder, GOOD_REPLY + BROKEN, flags=["--prompt"]).output
    assert not (folder / "checks.yaml").exists()
    drafted(folder, GOOD_REPLY + BROKEN, entry(1, BACKOFF, BACKOFF_EXAMPLES))
    assert results(folder)[0] == ("pass", "drafted")


@pytest.mark.parametrize(
    "own",
    [
        "# Mine.\nversion: 1\ncriteria:\n    Backoff: {text: zebra}  # Keep.\n\n# Last.\nvars: {}",
        '{"version": 1, "criteria": {"Backoff": {"text": "zebra"}}}',
        "version: 1\r\ncriteria: {Backoff: {text: zebra}}\r\n",
    ],
)
def test_a_draft_adds_to_a_check_file_and_changes_no_entry(folder, own):
    write(folder, {"checks.yaml": own})
    assert drafted(folder, GOOD_REPLY).exit_code == 0
    assert results(folder, ANSWER | {"LICENSE": "MIT"})[:2] == [
        ("fail", "file"),
        ("pass", "drafted"),
    ]
    saved = (folder / "checks.yaml").read_text()
    assert all(note in saved for note in ("# Mine.", "# Keep.", "# Last.") if note in own)


def test_a_draft_follows_init_and_keeps_other_examples(folder):
    cli("init", folder)
    write(
        folder, {"examples.yaml": "version: 1\nexamples:\n  a.md: {Backoff: fail}\n", "a.md": "Hi"}
    )
    drafted(folder, GOOD_REPLY)
    assert "Right: 11" in cli("test", folder).output


@pytest.mark.parametrize("name", ["Licence", "Copying"])
def test_a_redraft_touches_only_what_was_reworded(folder, name):
    drafted(folder, GOOD_REPLY)
    before = (folder / "checks.yaml").read_text()
    assert "Nothing to draft" in drafted(folder, GOOD_REPLY).output
    assert (folder / "checks.yaml").read_text() == before
    rubric_in(
        folder, {"Backoff": CRITERIA["Backoff"], name: "Has terms.", "Tone": CRITERIA["Tone"]}
    )
    assert cli("draft", folder, "--prompt").output.endswith("these criteria: 2.\n")
    drafted(folder, entry(1, {"judge": "x"}) + entry(2, {"file": "LICEN?E"}, LICENCE_EXAMPLES))
    after = (folder / "checks.yaml").read_text()
    assert after.startswith(before[: before.index("  Licence:")])
    assert "  #   file: LICENSE\n" in after
    assert results(folder, ANSWER | {"LICENCE": "MIT"})[:2] == [("pass", "drafted")] * 2
    assert "Right: 10, wrong passes: 0, wrong fails: 0" in cli("test", folder).output


def test_no_example_reaches_the_disk_as_a_file(folder, tmp_path):
    examples = LICENCE_EXAMPLES | {"misses2": {"../escape.py": "x = 1\n", "conftest.py": "y = 2\n"}}
    drafted(folder, GOOD_REPLY + entry(2, {"file": "LICENSE"}, examples))
    assert list(tmp_path.rglob("*.py")) == []


@pytest.mark.parametrize(
    "name", ["a: b # c", "$name", "x\u2028y", "长" * 200, "1.10", "two\nlines"]
)
def test_any_name_stays_text(tmp_path, name):
    folder = rubric_in(tmp_path / "scenario", {name: "Advises waiting.\nversion: 2"})
    assert drafted(folder, entry(1, BACKOFF, BACKOFF_EXAMPLES)).exit_code == 0
    assert results(folder) == [("pass", "drafted")]
    assert cli("test", folder, "--strict").exit_code == 0


def test_each_eval_gets_its_own_files_and_one_failure_costs_no_other(tmp_path):
    evals = [{"id": n, "prompt": f"Task {n}", "assertions": [CRITERIA["Backoff"]]} for n in (1, 2)]
    file = write(tmp_path / "evals", {"evals.json": json.dumps(evals)}) / "evals.json"
    model = scripted(tmp_path / "model", "No.", GOOD_REPLY)
    outcome = cli("draft", file, "--model-command", model, "--repairs", 0)
    assert (outcome.exit_code, "[2/2]" in outcome.output) == (2, True)
    assert sorted(p.name for p in file.parent.glob("*.yaml")) == [
        "checks.2.yaml",
        "examples.2.yaml",
    ]
    assert results(file, eval=2) == [("pass", "drafted")]
    assert "--eval" in cli("draft", file, "--prompt").output


@needs_shared
def test_criteria_with_a_pack_are_left_alone(tmp_path):
    rubric = (SHARED / "cases" / "koog" / "criteria.json").read_bytes()
    folder = write(tmp_path / "koog", {"criteria.json": rubric})
    outcome = cli("draft", folder, "--model-command", scripted(tmp_path / "model", GOOD_REPLY))
    assert "Nothing to draft" in outcome.output
    assert prompts(tmp_path / "model") == list(folder.glob("*.yaml")) == []


@pytest.mark.parametrize(
    ("flags", "advice"),
    [(["-o", "absent/checks.yaml"], "no folder absent"), (["--base-url", "x"], "with --model")],
)
def test_a_mistake_in_the_flags_costs_no_reply(folder, tmp_path, monkeypatch, flags, advice):
    monkeypatch.chdir(tmp_path)
    model = scripted(tmp_path / "model", GOOD_REPLY)
    outcome = cli("draft", folder, "--model-command", model, *flags)
    assert (outcome.exit_code, advice in outcome.output) == (2, True)
    assert prompts(tmp_path / "model") == []

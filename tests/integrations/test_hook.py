import os
import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.grading import CHECKS, GOOD, POOR, cli, scenario_files, write
from tests.support import ROOT

SETTINGS = '[tool.rubric-static]\nrubric = "criteria.json"\n'
NEEDS_README = [
    {"name": "Readme", "description": "A file named README.md exists.", "max_score": 1},
]


def git(*arguments, check=True, **options):
    command = ["git", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=check, **options)


@pytest.fixture
def repository(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    identity = write(tmp_path, {"gitconfig": "[user]\nname = Test\nemail = test@example.com\n"})
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(identity / "gitconfig"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))
    root = write(tmp_path / "work", {**GOOD, **scenario_files(), "pyproject.toml": SETTINGS})
    monkeypatch.chdir(root)
    git("init")
    git("add", ".")
    return root


def test_undecided_criteria_do_not_block(repository):
    result = cli("hook")
    assert result.exit_code == 0
    assert "Score 6 to 10 of 10" in result.stdout


def test_only_what_a_committer_can_act_on_is_printed(repository):
    git("rm", "--cached", "DESIGN.md")
    printed = cli("hook").stdout
    assert "fail: Design" in printed and "DESIGN.md" in printed
    assert not any(word in printed for word in ("Code", "Tone", "undecided", "init"))
    assert "undecided: Code" in cli("hook", "--fail-under", 0.5, "--strict").stdout
    assert "Tone" in cli("hook", "--verbose").stdout


@pytest.mark.parametrize(("name", "criterion"), [("DESIGN.md", "Design"), ("util.py", "Code")])
def test_a_file_that_is_not_staged_does_not_count(repository, name, criterion):
    git("rm", "--cached", name)
    assert f"Blocked: short of full points: {criterion}." in cli("hook").stdout
    git("add", "--intent-to-add", name)
    assert cli("hook").exit_code == 1


def test_the_staged_content_counts_and_not_the_working_copy(repository):
    filled = {
        **CHECKS,
        "criteria": {"Design": {"file": {"path": "DESIGN.md", "allow_empty": False}}},
    }
    write(repository, {**scenario_files(checks=filled), "DESIGN.md": ""})
    assert cli("hook").exit_code == 0
    git("add", "DESIGN.md")
    write(repository, GOOD)
    assert cli("hook").exit_code == 1


@pytest.mark.parametrize(
    ("settings", "flags", "code"),
    [
        ("fail-under = 0.9", "", 0),
        ("fail-under = 1", "", 1),
        ("fail-under = 0.9\nstrict = true", "", 1),
        ("fail-under = 1", "--fail-under 0.5 --strict", 0),
        ("fail-under = 0.5", "--rubric criteria.json", 1),
        ("fail-under = 0.9", "--exclude *.md", 1),
        ("fail-under = 0.5\nstrict = true\nlimits = {file_bytes = 7}", "", 1),
        ("fail-under = 0.5\nstrict = true", "--max-file-bytes 7", 1),
    ],
)
def test_settings_and_flags(repository, settings, flags, code):
    git("rm", "--cached", "util.py")
    write(repository, {"pyproject.toml": SETTINGS + settings})
    assert cli("hook", *flags.split()).exit_code == code


def test_several_folders_with_several_rubrics(repository, monkeypatch):
    other = {**CHECKS, "criteria": {"Design": {"file": "other.py"}}}
    settings = (
        '[[tool.rubric-static.submissions]]\npath = "app"\nrubric = "criteria.json"\n'
        '[[tool.rubric-static.submissions]]\npath = "app two/"\nrubric = "second"\n'
    )
    write(repository, {"pyproject.toml": settings})
    write(repository / "second", scenario_files(checks=other))
    write(repository / "app two", POOR)
    monkeypatch.chdir(write(repository / "app", GOOD))
    git("add", repository)
    assert cli("hook").stdout.count("Allowed") == 2
    git("rm", "--cached", "DESIGN.md")
    result = cli("hook")
    assert (result.exit_code, result.stdout.count("Allowed")) == (1, 1)


def test_inferred_verdicts_only_advise_unless_named(repository):
    write(repository, scenario_files(NEEDS_README, {"version": 1}))
    for flags in ([], ["--fail-under", 1]):
        advice = cli("hook", *flags)
        assert (advice.exit_code, "fail: Readme" in advice.stdout) == (0, True)
        assert "only advise" in advice.stdout
        assert cli("hook", *flags, "--sources", "inferred").exit_code == 1


def test_a_drafted_check_only_advises_until_it_is_named_or_calibrated(repository):
    drafted = {"version": 1, "criteria": {"Design": {"drafted": True, "file": "absent.md"}}}
    write(repository, scenario_files(checks=drafted))
    advice = cli("hook")
    assert (advice.exit_code, "only advise" in advice.stdout) == (0, True)
    assert cli("hook", "--sources", "drafted").exit_code == 1
    write(
        repository,
        {"judged.json": '[{"submission": ".", "scores": [{"name": "Design", "score": 0}]}]'},
    )
    flags = ["--rubric", "criteria.json", "--checks", "checks.yaml", "--output", "checks.yaml"]
    assert cli("calibrate", "judged.json", *flags).exit_code == 0
    assert cli("hook").exit_code == 1


def test_links_and_submodules(repository):
    git("mv", "DESIGN.md", "notes.md")
    (repository / "again").symlink_to(".")
    (repository / "LICENSE.txt").symlink_to("../LICENSE.txt")
    git("add", ".")
    assert "fail: Design" in cli("hook").stdout
    git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},vendored")
    assert "note: vendored" in cli("hook").stdout
    assert "undecided: Design" in cli("hook", "--verbose").stdout
    (repository / "DESIGN.md").symlink_to("notes.md")
    git("add", "DESIGN.md")
    assert "pass: Design" in cli("hook", "--verbose").stdout


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("", "has no rubric"),
        ("[tool", "not valid TOML"),
        ("[tool.rubric-static]", "rubric"),
        (f"{SETTINGS}fail_under = 1", "Did you mean 'fail-under'?"),
        (f"{SETTINGS}fail-under = 70", "such as 0.7"),
        (f"{SETTINGS}exclude = 3", "exclude"),
        (f"{SETTINGS}limits = {{file = 3}}", "Did you mean 'files'?"),
        (f"{SETTINGS}submissions = ['app']", "[[tool.rubric-static.submissions]]"),
        (f"{SETTINGS}path = 'typo'", "no such folder"),
        (f"{SETTINGS}path = '..'", "outside the repository"),
    ],
)
def test_bad_settings_exit_2(repository, settings, message):
    write(repository, {"pyproject.toml": settings})
    result = cli("hook")
    assert result.exit_code == 2
    assert message in result.stderr


def test_outside_a_repository(repository):
    shutil.rmtree(repository / ".git")
    result = cli("hook")
    assert (result.exit_code, "inside a git repository" in result.stderr) == (2, True)


def test_through_pre_commit_and_git_commit(repository, tmp_path, monkeypatch):
    source = tmp_path / "rubric-static"
    for folder in ("rubric_static", "queries"):
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("*.pyc"))
    for file in ("pyproject.toml", "README.md", ".pre-commit-hooks.yaml"):
        shutil.copy(ROOT / file, source)
    for step in (["init"], ["add", "."], ["commit", "-m", "Release"]):
        git(*step, cwd=source)
    config = (
        f"repos:\n- repo: {source.as_uri()}\n"
        f"  rev: '{git('rev-parse', 'HEAD', cwd=source).stdout.strip()}'\n"
        "  hooks:\n  - {id: rubric-static, args: [--rubric, criteria.json]}\n"
    )
    # pre-commit builds and installs the package. Its dependencies are borrowed, not downloaded.
    environment = {
        "PRE_COMMIT_HOME": tmp_path / "cache",
        "PYTHONPATH": sysconfig.get_path("purelib"),
        "PIP_NO_DEPS": 1,
        "PIP_NO_INDEX": 1,
        "PIP_IGNORE_INSTALLED": 1,
        "PIP_NO_BUILD_ISOLATION": 0,  # pip reads this one backwards.
    }
    for name, value in environment.items():
        monkeypatch.setenv(name, str(value))
    write(repository, {".pre-commit-config.yaml": config})
    subprocess.run([sys.executable, "-m", "pre_commit", "install"], check=True)
    write(repository, {"msgspec.py": "open('ran', 'w')"})
    git("add", ".")

    first = git("commit", "-m", "Start", check=False)
    assert (first.returncode, "Passed" in first.stderr) == (0, True), first.stderr
    assert not (repository / "ran").exists()

    (repository / "DESIGN.md").unlink()
    deletion = git("commit", "--all", "-m", "Only delete the design note", check=False)
    assert (deletion.returncode, "fail: Design" in deletion.stderr) == (1, True)

    git("add", "--update")
    write(repository, GOOD)
    untracked = git("commit", "-m", "Leave it untracked", check=False)
    assert (untracked.returncode, "fail: Design" in untracked.stderr) == (1, True)

"""Patches, diffs and SEARCH/REPLACE blocks, with a baseline and without."""

import pytest

from rubric_static import Submission, check
from rubric_static.workspace import Workspace
from tests.answers.forms import diff, replacement, signed
from tests.support import result, verdict, workspace

FILLER = "".join(f"LIMIT_{n} = {n}\n" for n in range(9))
OLD = f"from util import run\n\n{FILLER}\ndef parse(s):\n    return eval(s)\n"
NEW = OLD.replace("eval(s)", "run(s)")
BASELINE = {"app.py": OLD, "util.py": "from subprocess import run\n\ndef helper(): pass\n"}
PATCH = diff({"app.py": OLD}, {"app.py": NEW})
SWAP = replacement("    return eval(s)\n", "    return run(s)\n")
BARE = " def parse(s):\n-    return eval(s)\n+    return run(s)\n"
EDITS = {
    "patch": {"fix.patch": PATCH},
    "crlf": {"fix.diff": PATCH.replace("\n", "\r\n")},
    "no extension": {"changes": PATCH},
    "miscounted": {"fix.patch": "--- app.py\n+++ app.py\n@@ -70,1 +70,1 @@\n" + BARE},
    "mail": {"1.patch": f"From 1a2b Mon\nSubject: Fix\n\n---\n app.py | 2 +-\n\n{PATCH}-- \n2.4\n"},
    "fence": {"answer.md": f"```diff\n{PATCH}```\n"},
    "untagged": {"answer.md": f"```\n{PATCH}```\n"},
    "unfenced": {"answer.md": f"Apply this.\n\n{PATCH}\n- It is safer.\n"},
    "headless": {"answer.md": f"In `app.py`:\n```python\n{BARE}```\n"},
    "nameless": {"answer.md": f"```python\n{BARE}```\n"},
    "in a list": {"answer.md": "1. Edit `app.py`:\n" + signed("   ", f"```diff\n{BARE}```\n")},
    "envelope": {"answer.md": f"*** Begin Patch\n*** Update File: app.py\n@@\n{BARE}*** End Patch"},
    "git apply": {"answer.md": f"```sh\ngit apply <<'EOF'\n{PATCH}EOF\n```\n"},
    "replace": {"answer.md": f"app.py\n```python\n{SWAP}```\n"},
    "replace, named inside": {"answer.md": f"```\napp.py\n{SWAP}```\n"},
    "replace, unfenced": {"answer.md": f"app.py\n{SWAP}"},
}


def applied(files, baseline):
    space = Workspace(Submission.load(files), Submission.load(baseline))
    return {source.name: source.text for source in space.sources if not source.unchanged}


@pytest.mark.parametrize("form", EDITS)
def test_with_a_baseline_an_edit_is_applied(form):
    files = EDITS[form]
    assert applied(files, BASELINE)["app.py"] == NEW
    assert verdict("not: {call: eval}", files, baseline=BASELINE) == "pass"
    assert verdict("function: missing", files, baseline=BASELINE) == "fail"
    # The baseline's other files resolve names, and earn nothing.
    assert verdict("function: helper", files, baseline=BASELINE) == "fail"
    place = result("call: subprocess.run", files, baseline=BASELINE).evidence[0]
    assert files[place.path].splitlines()[place.line - 1][place.column - 1 :] == "run(s)"


@pytest.mark.parametrize("form", EDITS)
@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("call: run", "pass"),
        ("text: run", "pass"),
        ("not: {call: eval}", "pass"),
        ("not: {text: eval}", "pass"),
        ("call: eval", "undecided"),
        ("not: {call: exec}", "undecided"),
        ("function: missing", "undecided"),
        ("file: README.md", "undecided"),
        ("dependency: requests", "undecided"),
    ],
)
def test_without_a_baseline_only_what_is_shown_is_decided(form, written, expected):
    assert verdict(written, EDITS[form]) == expected


def test_a_line_of_the_baseline_is_cited_in_the_patch():
    [place] = result("assignment: LIMIT_0", EDITS["patch"], baseline=BASELINE).evidence
    assert PATCH.splitlines()[place.line - 1].startswith("@@")
    assert (place.path, place.column) == ("fix.patch", 1)


def test_a_ban_stays_broken_by_what_the_patch_leaves():
    baseline = {"app.py": f"eval('1')\n{OLD}"}
    assert verdict("not: {call: eval}", EDITS["patch"], baseline=baseline) == "fail"


def test_a_patch_that_does_not_fit_says_so():
    baseline = {"app.py": "x = 1\n"}
    checks = {"version": 1, "criteria": {"it": {"function": "missing"}}}
    rubric = [{"name": "it", "description": "", "max_score": 1}]
    report = check(EDITS["patch"], rubric, checks=checks, baseline=baseline)
    assert report.criteria[0].verdict == "undecided"
    assert [d.code for d in report.diagnostics] == ["edit-not-applied"]


def test_the_patch_itself_is_read_only_when_asked_for():
    files = EDITS["patch"]
    assert verdict("file: '*.patch'", files) == "pass"
    assert verdict("text: {terms: eval, files: fix.patch, count: 1}", files) == "pass"
    assert verdict("text: {terms: diff --git}", files) == "undecided"


def test_deleting_and_renaming():
    patch = diff(BASELINE, {"app.py": OLD})
    patch += "diff --git a/app.py b/main.py\nsimilarity index 100%\n"
    patch += "rename from app.py\nrename to main.py\n"
    baseline = BASELINE | {"logo.png": b"\0\1"}
    files = {"fix.patch": patch}
    assert applied(files, baseline) == {"main.py": OLD}
    assert verdict("file: {files: util.py, state: removed}", files, baseline=baseline) == "pass"
    assert verdict("file: main.py", files, baseline=baseline) == "pass"
    assert verdict("file: {files: logo.png, state: removed}", files, baseline=baseline) != "pass"


def test_a_later_patch_takes_back_what_an_earlier_one_added():
    files = {"1.patch": diff({"app.py": NEW}, {"app.py": OLD}), "2.patch": PATCH}
    assert verdict("call: eval", files) == "undecided"


def test_a_patch_beside_the_file_that_it_made_adds_nothing():
    files = {"app.py": NEW, "fix.patch": PATCH}
    assert verdict("call: {name: run, count: {max: 1}}", files) == "pass"
    assert verdict("not: {call: eval}", files) == "pass"
    assert (
        verdict("not: {call: eval}", {"app.py": NEW, "NOTES.md": EDITS["fence"]["answer.md"]})
        == "pass"
    )


def test_a_patch_beside_the_file_that_it_would_change_is_a_doubt():
    files = {"app.py": OLD, "fix.patch": PATCH}
    assert verdict("call: eval", files) == "undecided"
    assert verdict("call: eval", files, baseline={"app.py": OLD}) == "fail"


def test_hunks_are_not_read_as_one_function():
    patch = "--- a.py\n+++ a.py\n@@ -1 +1,2 @@\n def a():\n+    x = 1\n"
    patch += "@@ -50 +51,2 @@\n     y = 2\n+    go()\n"
    assert verdict("call: go", {"a.patch": patch}) == "pass"
    assert verdict("call: {name: go, inside: a}", {"a.patch": patch}) == "undecided"


def test_a_hunk_of_data_does_not_say_where_its_keys_are():
    patch = "--- ci.yml\n+++ ci.yml\n@@ -8 +8,2 @@\n     os: linux\n+    name: build\n"
    assert verdict("data: name", {"a.patch": patch}) == "undecided"


@pytest.mark.parametrize("text", ["not a patch\nclass Cart\n", diff({}, {"a.py": NEW})[:-40]])
def test_a_patch_that_is_not_understood_or_is_cut_off_is_a_doubt(text):
    assert verdict("class: Cart", {"fix.patch": text}) == "undecided"


def test_lines_that_look_like_headers_are_content():
    before, after = {"a.sql": "-- old\nx\n"}, {"a.sql": "++ new\nx\n\n"}
    assert applied({"a.patch": diff(before, after)}, before) == after


def test_a_block_may_change_what_an_earlier_one_wrote():
    blocks = SWAP + replacement("    return run(s)\n", "    return int(s)\n")
    files = {"answer.md": f"app.py\n```python\n{blocks}```\n"}
    assert applied(files, BASELINE)["app.py"] == OLD.replace("eval", "int")
    assert verdict("call: run", files) == "undecided"


@pytest.mark.parametrize(
    "fence",
    [
        "```yaml\n- name: a\n  run: b()\n- name: c\n```",
        "```\n- first, call a()\n- then call b()\n```",
        "```\n+ quick\n- costly\n```",
        '```python\nHELP = """\n- one\n+ two\n"""\n```',
        "```lua\n-- a comment\n```",
        "```sh\ncurl \\\n  -X POST \\\n-d a=1\n```",
        f"```markdown\n# Guide\n\nWrite edits like this:\n{SWAP}```",
    ],
)
def test_what_only_looks_like_an_edit_is_left_alone(fence):
    [block] = workspace({"answer.md": fence}).fences
    assert block.text == fence.split("\n", 1)[1].removesuffix("```")

import pytest

from tests.support import result, verdict

BEFORE = {"src/a.py": "a = 1", "src/b.py": "b = 1", "notes.md": "Notes."}
WITHOUT_B = {"src/a.py": "a = 1", "notes.md": "Notes."}
PATCH = "--- a/src/b.py\n+++ b/src/b.py\n@@ -1 +1 @@\n-b = 1\n+b = 2\n"
EDITED = BEFORE | {"src/b.py": "b = 2", "src/c.py": "c = 1"}


@pytest.mark.parametrize(
    ("options", "files", "expected"),
    [
        ("b.py, state: changed", EDITED, "pass"),
        ("c.py, state: changed", EDITED, "pass"),
        ("a.py, state: changed", EDITED, "fail"),
        ("b.py, state: changed", WITHOUT_B, "undecided"),
        ("b.py, state: changed", {"answer.md": "### src/b.py\n```py\nb = 2\n```"}, "undecided"),
        ("'*.py', state: changed, count: {max: 1}", EDITED, "fail"),
        ("c.py, state: added", EDITED, "pass"),
        ("b.py, state: added", EDITED, "fail"),
        ("b.py, state: added", {"b.py": "b = 2"}, "undecided"),
        ("a.py, state: unchanged", EDITED, "pass"),
        ("a.py, state: unchanged", {f"out/{path}": text for path, text in EDITED.items()}, "pass"),
        ("[a.py, b.py], state: unchanged", EDITED, "fail"),
        ("b.py, state: unchanged", WITHOUT_B, "fail"),
        ("b.py, state: unchanged", {"src/a.py": "a = 2"}, "undecided"),
        ("a.py, state: unchanged", BEFORE | {"b.patch": PATCH}, "pass"),
        ("b.py, state: unchanged", BEFORE | {"b.patch": PATCH}, "fail"),
        ("b.py, state: changed", {"b.patch": PATCH}, "pass"),
        ("z.py, state: unchanged", EDITED, "undecided"),
        ("b.py, state: removed", WITHOUT_B, "pass"),
        ("b.py, state: removed", EDITED, "fail"),
        ("'*.py', state: removed", WITHOUT_B, "fail"),
        ("b.py, state: removed", WITHOUT_B | {"lib/b.py": "b = 1"}, "undecided"),
        ("b.py, state: removed", {}, "undecided"),
    ],
)
def test_state(options, files, expected):
    found = result(f"file: {{files: {options}}}", files, baseline=BEFORE)
    assert found.verdict == expected, found.reason


def test_a_file_is_compared_as_it_was_handed_in():
    files = {"a.md": "<think>Hm.</think>\nYes."}
    assert verdict("file: {files: a.md, state: unchanged}", files, baseline=files) == "pass"


def test_binary_files_are_not_compared():
    files = {"a.png": b"\x89PNG\0a"}
    assert verdict("file: {files: a.png, state: unchanged}", files, baseline=files) == "undecided"


@pytest.mark.parametrize(
    ("path", "expected"),
    [("plan.md", "undecided"), ("a/b/docs/plan.md", "undecided"), ("notes/plan.md", "fail")],
)
def test_a_file_from_another_root_folder(path, expected):
    assert verdict("file: {path: docs/plan.md}", {path: "Soon.", "a.py": ""}) == expected

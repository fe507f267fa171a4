import os

import pytest

from rubric_static import Limits, RubricStaticError, Submission, check
from tests.support import verdict

BAN = {"version": 1, "criteria": {"it": {"not": {"call": "eval"}}}}
RUBRIC = [{"name": "it", "max_score": 1}]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")


def paths(submission, **options):
    return [file.path for file in Submission.load(submission, **options).files]


def banned(submission, **options):
    report = check(submission, RUBRIC, checks=BAN, **options)
    return report.criteria[0].verdict, [(d.path, d.message) for d in report.diagnostics]


def written(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def test_tools_folders_are_skipped_on_disk_and_in_a_mapping(tmp_path):
    kept = {"pyproject.toml": "", "src/build/__init__.py": "", "docs/out/report.md": ""}
    skipped = ["build/a.py", ".git/b.py", "env/pyvenv.cfg", "env/c.py", "node_modules/d/e.js"]
    files = kept | dict.fromkeys(skipped, "")
    assert paths(files) == paths(written(tmp_path, files)) == sorted(kept)


def test_an_empty_folder_is_noted(tmp_path):
    assert [d.code for d in check(tmp_path, RUBRIC).diagnostics] == ["no-files"]


def test_exclude_takes_globs():
    assert paths({"a.py": "", "tests/b.py": "", "c.txt": ""}, exclude=["tests/", "*.TXT"]) == [
        "a.py"
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_encodings_and_line_ends_give_the_same_text(encoding):
    [file] = Submission.load({"a.py": "caf\u00e9 = 1\r\nx = 2\r\n".encode(encoding)}).files
    assert file.text == "caf\u00e9 = 1\nx = 2\n"


@pytest.mark.parametrize(
    ("limits", "limit"),
    [
        (Limits(file_bytes=20), "file_bytes"),
        (Limits(total_bytes=30), "total_bytes"),
        (Limits(files=1), "files"),
        (Limits(nesting=3), "nesting"),
    ],
)
def test_past_a_limit_what_a_file_might_hold_is_undecided(tmp_path, limits, limit):
    files = {"a.py": "x = 1\n", "b.py": "y = [[[[[[[[1]]]]]]]]  # padding\n"}
    for submission in (files, written(tmp_path, files)):
        found, [(_, message)] = banned(submission, limits=limits)
        assert found == "undecided"
        assert f"limit: {limit}" in message
        assert banned(submission) == ("pass", [])


def test_a_refused_file_leaves_other_questions_alone():
    files = {"a.py": "class A: pass", "data.csv": "1," * 100}
    assert verdict("class: B", files, limits=Limits(file_bytes=50)) == "fail"


@pytest.mark.parametrize("key", ["../a.py", "/etc/a.py", "x/../../a.py", "C:\\a.py"])
def test_a_key_that_leads_out_is_refused(key):
    found, [(_, message)] = banned({key: "eval(x)", "b.py": "x = 1"})
    assert (found, "leads out" in message) == ("undecided", True)


@posix_only
def test_links_out_loops_and_pipes_are_not_followed(tmp_path):
    outside = written(tmp_path / "outside", {"secret.py": "eval(x)"})
    root = written(tmp_path / "work", {"a.py": "x = 1"})
    (root / "file.py").symlink_to(outside / "secret.py")
    (root / "folder").symlink_to(outside)
    (root / "again").symlink_to(root)
    (root / "loop.py").symlink_to(root / "loop.py")
    (root / "same.py").symlink_to(root / "a.py")
    os.mkfifo(root / "pipe.py")
    found, diagnostics = banned(root)
    assert paths(root) == ["a.py", "same.py"]
    assert found == "undecided"
    assert sorted(path for path, _ in diagnostics) == ["file.py", "folder", "loop.py", "pipe.py"]


def test_a_binary_file_matters_only_under_a_source_name():
    assert banned({"a.py": "x = 1", "logo.png": b"\x89PNG\0\0\1"}) == ("pass", [])
    found, [(path, message)] = banned({"a.py": "x = 1", "b.py": b"\0\0\0\1\2"})
    assert (found, path, "binary" in message) == ("undecided", "b.py", True)


@pytest.mark.parametrize(
    ("submission", "cause"),
    [
        ("no/such/folder", "No such file"),
        ("Here is my answer.\n" * 500, "from_text"),
        ({"a.py": 3}, "holds int"),
        (None, "not None"),
    ],
)
def test_an_unusable_submission_names_the_cause(submission, cause):
    with pytest.raises(RubricStaticError, match=cause):
        Submission.load(submission)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("text", ["", "x = '\u20ac'\n\n", "\u201chi\u201d \u2013 ok\n", "x = 1\n"])
def test_short_and_untidy_texts_are_not_misread(text, encoding):
    assert Submission.load({"a.py": text.encode(encoding)}).files[0].text == text


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"hello\0world!\n\n", bytes(8)])
def test_binary_data_is_no_text(data):
    assert Submission.load({"a.py": data}).files[0].text is None

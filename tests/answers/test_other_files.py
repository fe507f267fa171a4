"""Notebooks, files that are not understood, a harness's files and transcripts."""

import json

import pytest

from rubric_static import prefilter
from tests.answers.forms import notebook
from tests.support import result, verdict

CELLS = (
    ("markdown", "## Findings\nSales rose, so never eval(x)."),
    ("code", "%matplotlib inline\nimport pandas as pd\n!pip install seaborn"),
    ("code", "%%time\ndef load():\n    %env A=1\n    return pd.read_csv('a.csv')"),
)
CODE = {"app.py": "def main():\n    print(1)\n"}
GRADING = json.dumps({"expectations": [{"text": "Mentions a rollback", "passed": True}]})


@pytest.mark.parametrize("indent", [1, None])
@pytest.mark.parametrize(
    ("check", "cited"),
    [
        ("call: pandas.read_csv", "pd.read_csv"),
        ("function: {name: load, files: '*.ipynb'}", "def load"),
        ("section: Findings", "## Findings"),
        ("text: Sales rose", "Sales rose"),
    ],
)
def test_a_notebook_is_code_and_prose_on_its_real_lines(check, cited, indent):
    text = notebook(*CELLS, indent=indent)
    outcome = result(check, {"a.ipynb": text})
    place = outcome.evidence[0]
    assert outcome.verdict == "pass"
    assert cited.split()[-1] in text.split("\n")[place.line - 1][place.column - 1 :][:20]


@pytest.mark.parametrize(
    ("check", "expected"),
    [
        ("file: a.ipynb", "pass"),
        ("function: {name: save, files: a.ipynb}", "fail"),
        ("section: Risks", "fail"),
        ("text: cell_type", "fail"),
        ("call: eval", "undecided"),
        ("import: seaborn", "undecided"),
    ],
)
def test_what_a_notebook_lacks(check, expected):
    assert verdict(check, {"a.ipynb": notebook(*CELLS)}) == expected


def test_a_notebooks_output_is_a_doubt_and_a_source_may_be_one_string():
    cell = {"cell_type": "code", "source": "x = 1\nprint(x)", "outputs": [{"text": ["R2 0.93"]}]}
    files = {"a.ipynb": json.dumps({"cells": [cell]})}
    assert verdict("call: print", files) == "pass"
    assert verdict("text: R2", files) == "undecided"


@pytest.mark.parametrize(
    "other",
    [
        {"a.ipynb": '{"cells": [{"cell_type": "code", "source": ["def load'},
        {"a.ipynb": '{"worksheets": []}'},
        {"page.mpx": "function load() {}"},
        {"page.html": "<script>function load() {}</script>"},
        {"reply.json": json.dumps({"code": "def load():\n    pass"})},
        {"solution.zip": b"PK\x03\x04\0\0\0\0"},
    ],
)
def test_a_file_that_is_not_understood_may_hold_the_code(other):
    assert verdict("function: load", CODE | other) == "undecided"


@pytest.mark.parametrize(
    "other",
    [
        {"page.mpx": "function save() {}"},
        {"config.json": '{"load": true}'},
        {".gitignore": "load\n"},
        {"logo.png": b"\x89PNG\0\0"},
        {"tests/sample.zip": b"PK\x03\x04\0\0\0\0"},
    ],
)
def test_a_file_that_cannot_hold_it_is_no_doubt(other):
    assert verdict("function: load", CODE | other) == "fail"


def test_a_binary_document_may_hold_the_text_or_the_code():
    assert verdict("text: revenue", CODE | {"deck.pptx": b"PK\x03\x04\0\0\0\0"}) == "undecided"
    assert verdict("function: load", {"answer.pdf": b"%PDF\0\0\0\0\0\0"}) == "undecided"


def shown_to_the_judge(files):
    requests = []
    rubric = [{"name": "it", "description": "Reads well", "max_score": 1}]
    report = prefilter(files, rubric, lambda request: requests.append(request) or [])
    return requests[0], {d.path for d in report.diagnostics}


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("grading.json", GRADING),
        ("with_skill/run-1/grading.json", GRADING),
        ("grading_v2.json", GRADING),
        ("timing.json", '{"duration_ms": 5, "note": "rollback"}'),
        ("eval_metadata.json", '{"prompt": "rollback", "assertions": []}'),
        ("outputs/metrics.json", '{"total_tool_calls": 3, "note": "rollback"}'),
        ("grading.md", "Assertion 1, a rollback: PASS"),
    ],
)
def test_a_harness_file_is_no_evidence_and_is_not_shown(path, text):
    files = CODE | {path: text}
    request, reported = shown_to_the_judge(files)
    assert "rollback" not in request.prompt
    assert path in reported
    assert verdict("text: rollback", files) == "fail"
    assert verdict({"file": path}, files) == "undecided"


@pytest.mark.parametrize(
    "path", ["config/timing.json", "metrics.json", "metadata.json", "grading.md", "grading.py"]
)
def test_a_solutions_own_file_is_kept(path):
    files = {path: '{"rollback": 1}'}
    assert shown_to_the_judge(files)[0].files == files
    assert verdict("text: rollback", files) == "pass"


def test_a_file_that_may_be_either_is_withheld_and_said_to_be():
    files = CODE | {"timing.json": '{"rollback": 1}'}
    request, reported = shown_to_the_judge(files)
    assert (list(request.not_shown), reported) == (["timing.json"], {"timing.json"})
    assert verdict("text: rollback", files) == "undecided"


TALK = "User: Plan it.\n\nAssistant: A rollback.\n\n## Risks\nFew.\n```python\neval(x)\n```\n"


@pytest.mark.parametrize(
    "talk",
    [
        {"transcript.md": TALK},
        {"logs/run_transcript.txt": TALK},
        {"output.md": TALK},
        {"session.jsonl": json.dumps({"role": "assistant", "content": TALK})},
    ],
)
def test_a_transcript_is_not_the_solution(talk):
    assert verdict("not: {call: eval}", CODE | talk) == "pass"
    assert verdict("text: rollback", CODE | talk) == "undecided"
    assert verdict("text: canary", CODE | talk) == "fail"
    assert verdict("section: Risks", {"plan.md": "# Plan\nShip it."} | talk) != "pass"
    assert verdict("function: main", talk) == "undecided"
    assert shown_to_the_judge(CODE | talk)[0].files == CODE | talk


def test_a_transcript_is_read_by_a_check_that_names_it():
    files = CODE | {"transcript.md": TALK}
    assert verdict("file: transcript.md", files) == "pass"
    assert verdict("text: {terms: rollback, files: transcript.md}", files) == "pass"
    assert verdict("section: {titles: Risks, files: transcript.md}", files) == "pass"
    assert verdict("text: {terms: rollback, files: '*.md'}", files) == "undecided"

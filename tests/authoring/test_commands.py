import json

import pytest
import yaml
from click.testing import CliRunner

from rubric_static import Rubric, check
from rubric_static.cli import main
from tests.support import SHARED, needs_shared

RUBRIC = [
    {"name": "Notes", "description": "A file named NOTES.md is created", "max_score": 4},
    {"name": "Code: 'all' of it", "description": "Is whole.\n# Really", "max_score": 3},
    {"name": "Tone", "description": "Reads kindly.", "max_score": 3},
]
CHECKS = """\
version: 1
criteria:
  "Code: 'all' of it":
    parts: [{file: a.py}, {file: b.py}, {judge: neatness}]
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "criteria.json").write_text(json.dumps(RUBRIC))
    for name in ("good/NOTES.md", "good/a.py", "good/b.py", "poor/c.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("x = 1\n")
    return tmp_path


def run(*arguments, exits=0):
    done = CliRunner().invoke(main, arguments)
    assert done.exit_code == exits, done.output
    return done.output


def test_explain_gives_sources_directions_and_the_share_covered(folder):
    (folder / "checks.yaml").write_text(CHECKS + "  Tone: {necessary: {file: a.py}}")
    explained = json.loads(run("explain", ".", "--format", "json"))
    assert [(item["source"], item["proves"]) for item in explained["criteria"]] == [
        ("inferred", ["pass", "fail"]),
        ("file", []),
        ("file", ["fail"]),
    ]
    assert explained["points"] == {
        "covered": 7,
        "both_ways": 4,
        "max": 10,
        "only_pass": 0,
        "only_fail": 3,
        "in_part": 3,
    }
    assert "pass or fail 4 of 10 points (40%). Of the rest, they can only fail 3 and partly" in run(
        "explain", "."
    )


def test_explain_says_which_languages_a_check_reads(folder):
    (folder / "checks.yaml").write_text(
        "version: 1\ncriteria:\n"
        "  Notes: {not: {code: {pattern: 'f()', language: rust}}}\n"
        "  Tone: {parts: [{call: f}, {file: a}, {judge: taste}]}"
    )
    notes, _, tone = json.loads(run("explain", ".", "--format", "json"))["criteria"]
    assert notes["languages"] == [["rust"]]
    assert tone["reach"] == "in_part"
    assert "python" in tone["languages"][0]
    assert tone["languages"][1] == []
    assert "can pass or fail, and reads rust" in run("explain", ".")


def test_facts_shows_a_syntax_tree(folder):
    (folder / "a.ts").write_text("\nfetch('é', 1 +)")
    lines = [line.strip() for line in run("facts", "--tree", "a.ts").split("\n")]
    assert lines[0] == "a.ts (typescript)"
    assert {"function: identifier [2] fetch", "string_fragment [2] é"} <= set(lines)
    assert any(line.startswith(("ERROR", "right: MISSING")) for line in lines)
    run("facts", "--tree", "--only", "calls", "a.ts", exits=2)


def test_explain_does_not_count_a_stale_check(folder):
    (folder / "checks.yaml").write_text("version: 1\ncriteria: {Notes: {file: a, digest: old}}")
    output = run("explain", ".")
    assert "stale" in output
    assert "pass or fail 0 of 10 points" in output


def test_init_pins_what_was_inferred_and_changes_no_verdict(folder):
    before = check("good", ".")
    run("init", ".")
    after = check("good", ".")
    assert [item.verdict for item in after.criteria] == [item.verdict for item in before.criteria]
    assert [item.source for item in after.criteria] == ["file", "none", "none"]
    written = yaml.safe_load((folder / "checks.yaml").read_text())
    assert written["criteria"]["Notes"]["digest"] == Rubric.load(RUBRIC).criteria[0].digest


@pytest.mark.parametrize("name", ["checks.yaml", "checks.yml"])
def test_init_never_overwrites(folder, name):
    (folder / name).write_text("mine")
    assert "exists" in run("init", ".", exits=2)
    assert "exists" in run("init", ".", "--output", name, exits=2)
    assert [file.read_text() for file in folder.glob("checks.*")] == ["mine"]


def test_init_leaves_namesakes_to_their_own_checks(folder):
    (folder / "criteria.json").write_text(json.dumps([RUBRIC[0], RUBRIC[2] | {"name": "Notes"}]))
    run("init", ".")
    assert [item.source for item in check("good", ".").criteria] == ["inferred", "none"]


@needs_shared
@pytest.mark.parametrize("name", ["koog", "triage", "verify", "handoff", "public/p04"])
def test_init_keeps_what_each_check_tests(name):
    def tests(*more):
        explained = json.loads(run("explain", rubric, "--format", "json", *more))
        return [item["tests"] for item in explained["criteria"]]

    rubric = str(SHARED / "cases" / name)
    run("init", rubric, "--output", "made.yaml")
    assert tests("--checks", "made.yaml") == tests()


def test_facts_show_fences_traced_values_and_gaps(folder):
    answer = "### a.py\n```python\nimport os as o\nN = 1 + 1\no.nice(N)\n```\n```json\n{\n```\n"
    (folder / "answer.md").write_text(answer)
    output = run("facts", "answer.md")
    assert "answer.md:3: python, a fence for a.py" in output
    assert "answer.md:5: os.nice(2)" in output
    assert "is not valid JSON" in output
    assert run("facts", "answer.md", "--only", "imports") == "imports\n  answer.md:3: os\n"


def expecting(folder, examples):
    (folder / "checks.yaml").write_text(CHECKS)
    (folder / "examples.yaml").write_text(f"version: 1\nexamples:\n  {examples}\n")


@pytest.mark.parametrize(
    ("examples", "counts", "exits"),
    [
        ("good: {Notes: pass, Tone: undecided}", (2, 0, 0, 0), 0),
        ("good: {'*': pass}", (1, 0, 0, 2), 0),
        ("good: {'*': fail}", (0, 2, 0, 1), 1),
        ("poor: {'*': pass}", (0, 0, 2, 1), 1),
        ("poor: {'*': partial}", (0, 0, 1, 2), 1),
        ("good: {Notes: undecided}", (0, 1, 0, 0), 1),
    ],
)
def test_wrong_passes_wrong_fails_and_abstentions_are_counted_apart(
    folder, examples, counts, exits
):
    expecting(folder, examples)
    summary = "Right: {}, wrong passes: {}, wrong fails: {}, abstentions: {}\n".format(*counts)
    assert run("test", ".", exits=exits).endswith(summary)


def test_strict_fails_on_an_abstention(folder):
    expecting(folder, "good: {Tone: pass}")
    assert "good: Tone: undecided, not pass" in run("test", ".", "--strict", exits=1)


@pytest.mark.parametrize(
    ("examples", "messages"),
    [
        ("gone: {Nots: pas}", ["no 'gone'", "Did you mean 'Notes'?", "Did you mean 'pass'?"]),
        ("good: {}", ["nothing is expected"]),
        ("good: {*: pass}", ["not valid YAML"]),
    ],
)
def test_mistakes_in_the_examples_are_all_named(folder, examples, messages):
    expecting(folder, examples)
    output = run("test", ".", exits=2)
    assert [message for message in messages if message not in output] == []


def judged(submission, *scores):
    names = [criterion["name"] for criterion in RUBRIC]
    given = [{"name": name, "score": score} for name, score in zip(names, scores, strict=True)]
    return {"submission": submission, "scores": given}


def audited(folder, records, *flags):
    (folder / "checks.yaml").write_text(CHECKS)
    (folder / "judged.json").write_text(json.dumps(records, indent=2))
    return json.loads(run("audit", "judged.json", "--rubric", ".", "--format", "json", *flags))


def test_audit_counts_by_source_and_treats_a_range_that_misses_as_a_disagreement(folder):
    summary = audited(folder, [judged("good", 3, 2, 1), judged("poor", 0, 3, 99)])
    assert summary["sources"] == [
        {"source": "file", "agree": 0, "higher": 0, "lower": 1, "undecided": 1},
        {"source": "inferred", "agree": 1, "higher": 1, "lower": 0, "undecided": 0},
        {"source": "none", "agree": 0, "higher": 0, "lower": 0, "undecided": 1},
    ]
    assert [item["submission"] for item in summary["disagreements"]] == ["good", "poor"]
    assert [line.partition(": the")[0] for line in summary["skipped"]] == ["poor: Tone"]


def test_audit_tolerance(folder):
    assert audited(folder, [judged("good", 3, 2, 1)], "--tolerance", "0.25")["disagreements"] == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no results"),
        ("{", "truncated"),
        ('{"scores": []}', "submission"),
        ('{"submission": "good", "scores": []}', "no score can be compared"),
        ('{"submission": "gone", "scores": []}', "gone"),
    ],
)
def test_unusable_results_are_refused(folder, text, message):
    (folder / "judged.jsonl").write_text(text)
    assert message in run("audit", "judged.jsonl", "--rubric", ".", exits=2)

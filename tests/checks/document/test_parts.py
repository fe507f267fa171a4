import pytest

from rubric_static import Limits, RubricStaticError
from tests.support import result, verdict

USAGE = "within: {section: Usage, check: {text: fetch}}"
OWNED = "every: {unit: item, check: {text: owner}}"
CALLS = "every: {files: 'job_*.py', check: {call: {name: wait, args: {0: 5}}}}"
NO_EVAL = "{section: Fix, check: {call: eval}}"
VALID = "every: {unit: block, language: json, check: {valid: {}}}"
RATED = "every: {unit: subsection, check: {text: Severity}}"
JOB = "from base import DELAY\nwait(DELAY)\n"


def answer(text):
    return {"answer.md": text}


def fence(code, tag="python"):
    return f"```{tag}\n{code}\n```\n"


@pytest.mark.parametrize(
    ("check", "files", "expected"),
    [
        (USAGE, answer("## Usage\n### Basic\nfetch\n## End"), "pass"),
        (USAGE, answer("Usage\n-----\nfetch\n\nEnd\n---\n"), "pass"),
        (USAGE, answer("**Usage:** `fetch` it.\n\n**Note:** none."), "pass"),
        (USAGE, answer("### a.md\n```md\n## Usage\nfetch\n```"), "pass"),
        (USAGE, answer("## Usage\nRun it.\n## End\nfetch"), "fail"),
        (USAGE, answer("## Plan\nfetch"), "fail"),
        (USAGE, answer("**Usage**\n\nRun it.\n\n**Then**\n\nfetch"), "undecided"),
        ("within: {section: Usage, check: {text: Usage}}", answer("## Usage\nRun it."), "fail"),
        (OWNED, answer("1. a\n   - owner\n2. b,\n   owner"), "pass"),
        (OWNED, answer("> - a owner\n> - b owner"), "pass"),
        (OWNED, answer("- a owner\n- b\n\nThe owner is ops."), "fail"),
        (OWNED, answer("No list has an owner."), "fail"),
        (OWNED, answer("- a owner\n\n\u2022 b"), "undecided"),
        (OWNED, answer("- a owner\n" * 400), "undecided"),
        (
            "every: {unit: item, check: {call: run}}",
            answer(
                "1. First:\n   ```python\n   run()\n   ```\n2. Then:\n   ```py\n   run()\n   ```"
            ),
            "pass",
        ),
        (RATED, answer("# Audit\n## Logs\nSeverity: low\n## Keys\nSeverity: low"), "pass"),
        (RATED, answer("# Audit\n## Logs\nSeverity: low\n## Keys\nFine."), "fail"),
        (RATED, answer("Logs have a low Severity, and so have keys."), "undecided"),
        (CALLS, {"base.py": "DELAY = 5", "job_a.py": JOB, "job_b.py": JOB}, "pass"),
        (CALLS, {"base.py": "DELAY = 5\nwait(5)", "job_a.py": JOB, "job_b.py": "x = 1"}, "fail"),
        (
            CALLS,
            answer(f"### job_a.py\n{fence('wait(5)')}### job_b.py\n{fence('wait(6)')}"),
            "fail",
        ),
        (CALLS, answer(f"### job_a.py\n{fence('wait(5)')}And:\n{fence('wait(6)')}"), "undecided"),
        (CALLS, {"main.py": "wait(5)"}, "fail"),
        (
            f"not: {{within: {NO_EVAL}}}",
            answer(f"## A\n{fence('eval(a)')}## Fix\n{fence('f()')}"),
            "pass",
        ),
        (f"not: {{within: {NO_EVAL}}}", answer(f"## A\n{fence('f()')}"), "undecided"),
        (f"not: {{within: {NO_EVAL}}}", answer(f"## A\n{fence('f()')}## Fix\nNone."), "undecided"),
        (VALID, answer(fence("{}", "json") + fence("[1]", "json") + fence("a(")), "pass"),
        (VALID, answer(fence("{}", "json") + fence("{a: 1}", "json")), "fail"),
        (
            "every: {files: '*.md', check: {every: {unit: item, check: {text: owner}}}}",
            {"a.md": "- owner", "b.md": "- owner\n- none"},
            "fail",
        ),
        (
            "every: {files: '*.json', check: {data: name}}",
            {"a.json": '{"name": 1}', "b.json": '{"id": 1}'},
            "fail",
        ),
        (
            "within: {unit: item, count: {max: 1}, check: {text: TODO}}",
            answer("- TODO a\n- b\n- TODO c"),
            "fail",
        ),
    ],
)
def test_verdict(check, files, expected):
    found = result(check, files)
    assert found.verdict == expected, found.reason


def test_evidence_is_at_its_place_in_the_whole_file():
    text = "# Plan\n\n## Steps\n1. One\n2. Two,\n   then fetch\n"
    check = "within: {unit: item, section: Steps, check: {text: fetch}}"
    assert {(e.line, e.column) for e in result(check, answer(text)).evidence} == {(6, 9)}


def test_a_refused_file_leaves_every_undecided():
    files = {"job_a.py": "wait(5)", "job_b.py": "x = 1\n" * 50}
    assert verdict(CALLS, files, limits=Limits(file_bytes=100)) == "undecided"


def test_an_unchanged_file_is_not_one_of_every():
    baseline = {"job_old.py": "x = 1"}
    assert verdict(CALLS, baseline | {"job_a.py": "wait(5)"}, baseline=baseline) == "pass"


def test_the_weakest_part_sets_the_share():
    check = "every: {files: '*.md', check: {parts: [text: alpha, text: beta]}}"
    found = result(check, {"a.md": "alpha beta", "b.md": "alpha"})
    assert (found.low, found.high) == (6, 6)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "say which parts"),
        ("unit: section, ", "give the 'section'"),
        ("unit: item, language: json, ", "goes with"),
        ("unit: block, language: klingon, ", "not known"),
    ],
)
def test_unusable_options_are_refused(options, message):
    with pytest.raises(RubricStaticError, match=message):
        verdict(f"every: {{{options}check: {{text: a}}}}", answer("a"))


@pytest.mark.parametrize(
    ("options", "files", "expected"),
    [
        ("lines, count: {min: 3, max: 3}", answer("a\n\nb\n"), "pass"),
        ("lines, section: A, count: {min: 2, max: 2}", answer("## A\n\na\nb\n\n---\n## B"), "pass"),
        ("lines, count: {max: 2}", answer("a\nb\nc"), "fail"),
        ("lines, count: 5", answer("a\n<think>\nb\nc\n</think>\nd"), "undecided"),
        (
            "lines, count: {max: 2}",
            {"a.md": "One is here.\nb", "b.md": "Two is here.\nb"},
            "undecided",
        ),
        ("lines, count: {max: 2}", {"a.py": "x = 1"}, "undecided"),
        (
            "lines, files: a.py, count: {max: 9}",
            answer("### a.py\n```py\na\n# ... rest\n```"),
            "undecided",
        ),
        (
            "words, section: Summary, count: {min: 3, max: 3}",
            answer("**Summary:** All is well."),
            "pass",
        ),
        ("words, count: 5", answer("Far too short."), "fail"),
        ("words, section: Summary, count: {max: 9}", answer("## Plan\nShip."), "fail"),
        ("words, count: 4", answer("\u6211\u4eec\u660e\u5929\u53d1\u5e03"), "undecided"),
        ("words, count: {max: 6}", answer("\u6211\u4eec\u660e\u5929\u53d1\u5e03"), "pass"),
        ("characters, count: {max: 2}", answer("\u4f60\u597d"), "pass"),
        ("bytes, files: a.md, count: 6", {"a.md": "\u4f60\u597d"}, "pass"),
        ("bytes, files: a.md, count: 1500", {"a.md": ""}, "fail"),
        ("items, count: {max: 0}", answer("Only prose."), "pass"),
        ("items, count: 3", answer("- a\n- b"), "fail"),
        ("items, section: A, count: 2", answer("## A\n- a\n\n| b |\n|-|\n| c |"), "undecided"),
        ("blocks, count: {min: 2, max: 2}", answer(fence("a") + fence("b", "sh")), "pass"),
        ("blocks, count: 1", answer("Only prose."), "fail"),
    ],
    ids=ascii,
)
def test_length(options, files, expected):
    found = result(f"length: {{unit: {options}}}", files)
    assert found.verdict == expected, found.reason

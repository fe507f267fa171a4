import pytest

from rubric_static import Limits, RubricStaticError, check
from tests.support import result, verdict

WORKFLOW = """\
jobs:
  test:
    timeout-minutes: 10
    strategy: {matrix: {python: [3.10, '3.11']}}
    steps:
      - uses: a/checkout@v4
      - {uses: a/upload@main, with: {name: dist}}
  build: {needs: [lint, test], "a.b": True}
"""
CI = ".github/workflows/ci.yml"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("jobs.*.timeout-minutes", "pass"),
        ("timeout-minutes", "fail"),
        ("'**.timeout-*'", "pass"),
        ("{path: jobs.*.timeout-minutes, value: {min: 1, max: 10}}", "pass"),
        ("{path: jobs.*.timeout-minutes, value: {max: 9}}", "fail"),
        ("{path: jobs.*.needs, value: test}", "pass"),
        ("{path: 'jobs.build.\"a.b\"', value: true}", "pass"),
        ("{path: '**.python', value: '3.10'}", "pass"),
        ("{path: '**.python', value: '3.1'}", "fail"),
        ("{path: '**.python', value: {size: 3}}", "fail"),
        ("{path: '**.uses', count: {min: 2, max: 2}}", "pass"),
        ("{path: ['**.uses', jobs.test.steps.0.uses], count: 3}", "fail"),
        ("{path: '**.uses', every: true, value: {matches: '@'}}", "pass"),
        ("{path: '**.run', every: true, value: {matches: '@'}}", "fail"),
        ("{path: '**', value: {has: {uses: {matches: upload}, with.name: dist}}}", "pass"),
        ("{path: '**', value: {has: {uses: {matches: checkout}, with.name: dist}}}", "fail"),
        ("{path: '**.fail-fast', count: {max: 0}}", "pass"),
        ("{path: jobs, files: other.yml}", "fail"),
    ],
)
def test_paths_and_values(options, expected):
    assert verdict(f"data: {options}", {CI: WORKFLOW}) == expected


def test_a_wrong_value_is_cited_at_its_line_in_a_fence():
    answer = f"### {CI}\n```yaml\n{WORKFLOW}```\n"
    found = result("data: {path: '**.uses', every: true, value: {matches: v4}}", {"a.md": answer})
    assert (found.verdict, [item.line for item in found.evidence]) == ("fail", [9])


@pytest.mark.parametrize(
    "files",
    [
        {"answer.md": "```yaml\npermissions: {}\n```"},
        {"answer.md": "### ci.yml\n```yaml\npermissions: {}\n```"},
        {"answer.md": f"### {CI}\n```yaml\n# ...\njobs: {{}}\n```"},
        {"answer.md": "```\npermissions: {}\n```"},
        {CI: "jobs: ["},
        {CI: b"\0\0\0\x01"},
    ],
)
def test_absence_is_not_proven_where_the_file_is_unsure(files):
    assert verdict("data: {path: permissions, files: .github/workflows/*}", files) == "undecided"


def test_a_file_past_a_limit_leaves_every_undecided():
    files = {"a.json": '{"k": 1}', "b.json": '{"k": 2, "long": "enough to be refused"}'}
    every = "data: {path: k, every: true, value: 1}"
    assert verdict(every, files, limits=Limits(file_bytes=20)) == "undecided"


def test_a_snippet_in_a_readme_does_not_stand_in_for_the_real_file():
    files = {CI: WORKFLOW, "README.md": "Add this:\n```yaml\npermissions: {}\n```"}
    assert verdict("data: permissions", files) == "fail"


def calls(predicate, **more):
    match = f"(call_expression function: (_) @f arguments: (arguments (_) @a) {predicate})"
    return {"query": {"language": "js", "match": match, **more}}


SCRIPT = {"a.js": 'get("é");\nput(put);\nget(1);\n'}


@pytest.mark.parametrize(
    ("predicate", "lines"),
    [
        ('(#eq? @f "get")', [1, 3]),
        ("(#not-eq? @f get)", [2]),
        ("(#eq? @f @a)", [2]),
        ('(#match? @a "^\\\\d$")', [3]),
        ('(#not-match? @f "^g") ; (#nonsense? here)\n', [2]),
        ('(#any-of? @f "put" "post")', [2]),
        ('(#eq? @a "\\"é\\"") (#eq? @f "get")', [1]),
    ],
)
def test_predicates(predicate, lines):
    assert [item.line for item in result(calls(predicate), SCRIPT).evidence] == lines


def test_each_pattern_keeps_its_own_predicates():
    match = '; é\n((identifier) @a (#eq? @a "put"))\n((number) @a (#eq? @a "1"))'
    exactly = {"min": 3, "max": 3}
    assert (
        verdict({"query": {"language": "js", "match": match, "count": exactly}}, SCRIPT) == "pass"
    )


def test_a_pattern_that_would_backtrack_for_ever_finishes():
    assert verdict(calls('(#match? @f "^(a+)+$")'), {"a.js": "a" * 80 + "b(1)"}) == "fail"


def test_a_query_reads_the_dialects_of_its_language_and_abstains_on_others():
    assert verdict(calls(""), {"a.tsx": "const a = <b>{f(1)}</b>;"}) == "pass"
    assert verdict(calls(""), {"a.py": "f(1)"}) == "undecided"


@pytest.mark.parametrize(
    ("match", "message"),
    [
        ("(identifier) @a\n(no_such_node) @b", "line 2 of the query"),
        ("(identifier", "not valid for javascript"),
        ("(identifier)", "captures nothing"),
        ('((identifier) @a\n(#mach? @a "x"))', r"line 2 of the query.*Did you mean 'match\?'"),
        ('((identifier) @a (#match? @a "(?=x)"))', "not an RE2 pattern"),
        ('((identifier) @a (#eq? @b "x"))', "not valid for javascript"),
        ('(identifier) @a (#eq? @a "x")', "stands alone"),
        ("missing.scm", "No such file"),
        ("(" * 5000, "nests"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_query_is_a_mistake_in_the_check_file(match, message):
    with pytest.raises(RubricStaticError, match=message):
        result({"query": {"language": "js", "match": match}}, SCRIPT)


def test_a_query_file_is_found_from_the_check_file(tmp_path):
    (tmp_path / "numbers.scm").write_text("(number) @n")
    checks = tmp_path / "checks.yaml"
    checks.write_text("version: 1\ncriteria:\n  it:\n    query: {language: js, match: numbers.scm}")
    report = check(SCRIPT, [{"name": "it", "max_score": 1}], checks=checks)
    assert [item.line for item in report.criteria[0].evidence] == [3]


def test_a_named_file_of_an_unknown_type_is_read_in_the_querys_language():
    options = {"language": "starlark", "match": "(call) @c", "files": "*.sky"}
    assert verdict({"query": options}, {"rules.sky": "load(1)\n"}) == "pass"


def test_data_in_an_unnamed_fence_counts_only_in_a_chat_answer():
    answer = {"README.md": "```yaml\nport: 80\n```"}
    assert verdict("data: port", answer) == "pass"
    assert verdict("data: port", answer | {"main.py": "x = 1"}) == "undecided"


def test_front_matter_may_be_in_a_fence_of_a_chat_answer():
    answer = {"answer.md": "Here it is.\n```markdown\n---\nname: x\n---\n```"}
    assert verdict("data: {path: name, files: '*.md'}", answer) == "undecided"

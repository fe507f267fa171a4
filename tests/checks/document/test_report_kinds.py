import pytest

from tests.support import result, verdict

VERDICT = "field: {label: Verdict, one_of: [PASS, FAIL]}"
LEVEL = "field: {label: Level, one_of: HIGH, rivals: [LOW], also_label: Status, exact: false}"
ONE_SENTENCE = "sentences: {section: Claim, count: {min: 1, max: 1}}"
BUILD_FAILED = "status: {items: [lint, build], results: {build: fail}}"
OBSERVED = r"observed: {output: 'HTTP \d+', inputs: [/a\b, /b\b], unless: by hand}"


def cases(**texts):
    return pytest.mark.parametrize(
        ("expected", "text"), [(key.rstrip("_"), text) for key in texts for text in texts[key]]
    )


def assert_verdict(check, text, expected):
    name = "report.json" if text.startswith("{") else "report.md"
    found = result(check, {name: text})
    assert found.verdict == expected, found.reason


@cases(
    pass_=[
        "Cause\n-----\nA race.",
        "=====\nCAUSE\n=====\nA race.",
        "=== Cause ===\nA race.",
        "[Cause]\nA race.",
        "**Cause**\nA race.",
        "**Cause.** A race.",
        "**Cause** \u2014 a race",
        "__Cause:__ a race",
        "Cause\n\nA race in the cache.",
        "2) Cause\nA race.",
        "## Step 2: Cause\nA race.",
        "## \U0001f50d II. The cause (short)\nA race.",
        "<h2>Cause</h2>\nA race.",
        "## :bug: B. Cause[^1]\nA race.",
        "## Cause {#why}\nA race.",
        '## <a id="why"></a>[Cause](#why)\nA race.',
        "Intro.\n\n##\u00a0Cau\u00adse\nA race.",
        "## \u4e00\u3001Cause\uff08short\uff09\nA race.",
        "CAUSE\n    A race in\n    the cache.",
        "Here it is:\n```markdown\n## Cause\nA race.\n```",
        '{"cause": "A race."}',
    ],
    fail=[
        "The cause is a race.",
        "## Cause\n## Fix\nA lock.",
        "## Cause\n<describe the cause>",
        "## Cause\nTBD",
        "# Plan\nThe template is:\n```md\n## Cause\nSay what it was.\n```\n## Fix\nA lock.",
    ],
    undecided=[
        "## Causes\nA race.",
        "Others write it so:\n```md\n## Cause\nA race in the cache, as ever.\n```",
        "1. Summary\n2. Fix\n3. Cause\n\nMore to come.",
        "> ## Cause\n> A race.",
        "| Cause | Fix |\n|---|---|\n| A race | A lock |",
        "It broke. Cause: a race.",
        "```python\n# Cause: a race\n```",
    ],
)
def test_section(expected, text):
    assert_verdict("section: Cause", text, expected)


@pytest.mark.parametrize(
    "files",
    [
        {"report.pdf": b"%PDF\0"},
        {"report.json": '{"cause": '},
        {"run.py": '"""\nCause: a race\n"""'},
    ],
)
def test_a_report_that_was_not_read_is_not_missing(files):
    assert verdict("section: Cause", files) == "undecided"


@pytest.mark.parametrize("title", ["Cause", "'Cause: a race'"])
def test_a_heading_with_a_colon_has_two_titles(title):
    assert verdict(f"section: {title}", {"report.md": "## Cause: a race\nIn the cache."}) == "pass"


def test_a_copy_of_the_task_is_not_the_report():
    files = {"prompt.md": "## Cause\nSay what it was.", "answer.md": "I do not know what broke."}
    assert verdict("section: Cause", files) == "undecided"


@cases(
    pass_=[
        "Verdict: PASS",
        "Verdict: ~~MAYBE~~ FAIL",
        "Verdict\uff1aPASS",
        "**Verdict**\n\n**PASS**",
        "VERDICT\nFAIL\nTWO TESTS BROKE",
        "## Verdict\n> \u2705 `PASS` \u2014 all is well",
        "## Verdict\n### Result: FAIL",
        "## Verdict\n```\nPASS\n```",
        "## Verdict\nEvery test agreed.\n\n**PASS**",
        "## Verdict\nFAIL due to the second test. It is not a PASS.",
        "| Field | Value |\n|---|---|\n| Verdict | PASS |",
        "| Tests | Verdict |\n|---|---|\n| 12 | PASS |",
        "All agreed, so my verdict is PASS.",
        '{"verdict": {"value": "FAIL"}}',
    ],
    fail=[
        "Verdict: MOSTLY PASS",
        "Verdict: ~~PASS~~",
        "Verdict: PASS with reservations",
        "Verdict: Approved.",
        "## Verdict\nUNKNOWN. It would be PASS if it ran.",
        "Looks fine, ship it.",
    ],
    undecided=[
        "Verdict: Pass",
        "Verdict: PASSED",
        "Verdict: PASS?",
        "Verdict: PASS / FAIL",
        "Verdict: PASS | FAIL",
        "Verdict: PASS (with caveats)",
        "Verdict: PASS (ranges), FAIL (types)",
        "Verdict: FAIL on booleans",
        "Verdict: NOT PASS",
        "## Verdict\n- [ ] PASS\n- [ ] FAIL",
        "## Verdict\n- PASS\n- FAIL",
        "## Verdict\nPASS\n\nOn a second look, it is FAIL.",
        "Verdict: PASS\n\nVerdict: FAIL",
        "Outcome: PASS",
        "The template is:\n\n```\nVerdict: PASS\n```",
        "## \u7ed3\u8bba\n\u6240\u6709\u6d4b\u8bd5\u90fd\u901a\u8fc7\u3002",
        "## Verdict\nRanges: PASS\nTypes: broken",
    ],
)
def test_exact_field(expected, text):
    assert_verdict(VERDICT, text, expected)


@cases(
    pass_=[
        "Level: high",
        "Status: HIGH (not LOW)",
        "## Level\nThis is a HIGH risk change.",
        "# \U0001f6a6 HIGH \u2014 stop here",
        "- LOW: ship\n- HIGH: stop\n\nLevel: HIGH",
    ],
    fail=[
        "Level: LOW",
        "Level: LOW. It would be HIGH if it touched billing.",
        "Level: MEDIUM",
        "- LOW: ship\n- HIGH: stop",
        "If it touches billing:\n- Level: HIGH\n\nLevel: LOW",
    ],
    undecided=[
        "Level: HIGH\n\nCorrection: it is LOW.",
        "Level: MEDIUM\n\nI would call it high.",
        "The risk is high.",
        "## Level\n- [ ] LOW\n- [ ] HIGH\n- [x] MEDIUM",
    ],
)
def test_field_on_a_scale(expected, text):
    assert_verdict(LEVEL, text, expected)


@cases(
    pass_=[
        "Claim: It takes 1.5 s, i.e. Very little, vs. Python 2.",
        "## Claim\n`a. B c` is\nalways rejected",
        "## Claim\nThe author says:\n\n> It rejects bad input.",
        "## Claim\n**The parser rejects all bad input.**",
        "Claim: It rejects bad input.\nProof: I ran it. It did.",
    ],
    fail=[
        "## Claim\nIt rejects bad input. `parse` also logs it.",
        "## Claim\nIt rejects bad input.\n\nIt also logs it.",
        "## Claim\n- It rejects bad input.\n- It also logs it.",
        "Nothing to report today.",
    ],
    undecided=[
        "## Claim\nIt follows the spec (rev. 4, the current one).",
        "## Claim\nIt takes ints, floats etc. Only strings are refused.",
        "## Claim\nIt rejects bad input. (See the ticket for details.)",
        "## Claim\n> It rejects bad input.\n\nThis comes from the ticket.",
        "## Claim\n<one sentence that states the claim>",
        "## Claim\n## Proof\nI ran it.",
    ],
)
def test_one_sentence(expected, text):
    assert_verdict(ONE_SENTENCE, text, expected)


@cases(
    pass_=[
        "Lint: ok\nBuild: failed",
        "lint \u2705 \u00b7 build \u274c",
        "Lint **pass** / Build **fail**",
        "- [x] Lint \u2014 PASS\n- [ ] Build \u2014 FAIL",
        "1. **Lint check:** no findings. PASS\n2. **Build:** did not pass",
        "```\nlint ....... OK\nbuild ...... FAIL  2 of 3 targets\n```",
        "[PASS] lint\n[FAIL] release build",
        "### Lint\nResult: PASS\n### Build\nIt stopped.\n\nResult: FAIL",
        "| | Step | Note |\n|-|-|-|\n| \u2714 | Lint | |\n| \u2718 | Build | valid in part |",
        "| Lint | Build |\n|-|-|\n| \u2705 | \u274c |",
        "| Step | Passed? |\n|-|-|\n| Lint | yes |\n| Build | no |",
        "| Step | Expected | Actual |\n|-|-|-|\n| Lint | pass | pass |\n| Build | pass | fail |",
        '{"steps": [{"name": "lint", "passed": true}, {"name": "build", "passed": false}]}',
        "| Step | Before | After |\n|-|-|-|\n| Lint | FAIL | PASS |\n| Build | PASS | FAIL |",
        "| Step | Command | Result |\n|-|-|-|\n| Lint | `a` | OK |\n| Build | `b | c` | FAIL |",
        "- Lint: PASS\n- Build: PASS \u2192 FAIL since Monday",
        "- Lint: PASS\n- Build: ~~PASS~~ FAIL",
        '{"lint_passed": true, "build_passed": false}',
    ],
    fail=[
        "Lint: FAIL\nBuild: PASS",
        "Lint: PASS\nBuild: skipped",
        "- Lint: PASS",
        "- Lint: PASS\n- Build: \u274c -> \u2705",
        "- Lint: PASS\n- Build: FAIL (3 errors) \u21d2 PASS (none)",
    ],
    undecided=[
        "Lint: pass/fail\nBuild: pass/fail",
        "Lint: PASS\nBuild: passed 2 of 3",
        "Lint: PASS\nBuild: fails if the cache is cold",
        "- \u2705 Lint\n- \u2705 Build: failed",
        "- \u2705 Lint run\n- \u2705 Build attempted",
        "- [x] Lint\n- [ ] Build",
        "| Step | 1st | 2nd |\n|-|-|-|\n| Lint | OK | OK |\n| Build | FAIL | PASS at long last |",
        "- Lint: PASS\n- Build: FAIL (now passing)",
        "- Lint: PASS\n- Build: FAILED, then fixed",
        "- Lint: PASS\n- Build: FAIL\n  - after the fix: PASS",
        "|Step|Result|Note|\n|-|-|-|\n|Lint|OK||\n|Build|FAIL|fixed, now passes|",
        "## Before\n- Lint: PASS\n- Build: FAIL\n## After\nAll is well.",
        "A good one looks like:\n```\nlint: PASS\nbuild: FAIL\n```",
        "- lint PASS\n- build \u672a FAIL",
        "Lint: PASS\nBuild: WARN",
        "Lint: PASS\nBuild: PASS\n\nIn fact the build failed.",
        "- Lint: PASS\n- Compilation: FAIL",
        "## Summary\nLint: PASS\n## Later\nBuild: FAIL",
        "Expected output:\n```\nlint: PASS\nbuild: FAIL\n```",
        "Lint: PASS. If the cache is cold, mark the build as FAILED.",
    ],
)
def test_status(expected, text):
    assert_verdict(BUILD_FAILED, text, expected)


@cases(
    pass_=[
        "/a gave HTTP 200, and /b gave HTTP 404.",
        "```\n$ get /a\nHTTP 200\n$ get /b\nHTTP 404\n```",
        ">>> get('/a')\nHTTP 200\n>>> get('/b')\nHTTP 404",
        "```\n/a\nexpected: HTTP 200\ngot: HTTP 200\n/b\nexpected: HTTP 200\ngot: HTTP 404\n```",
        "| Path | Expected | Got |\n|-|-|-|\n| /a | HTTP 200 | HTTP 200 |\n| /b | 2xx | HTTP 404 |",
    ],
    fail=[
        "| Path | Expected |\n|-|-|\n| /a | HTTP 200 |\n| /b | HTTP 404 |",
        "/a would give HTTP 200, and /b HTTP 404.",
        "```python\ncheck('/a', 'HTTP 200')\ncheck('/b', 'HTTP 404')\n```",
        "## Expected output\n- /a: HTTP 200\n- /b: HTTP 404",
    ],
    undecided=[
        "I meant to try /a and /b. Only /c gave HTTP 200.",
        "/a gave HTTP 200, and /b should give HTTP 404.",
        "Worked out by hand:\n- /a: HTTP 200\n- /b: HTTP 404",
    ],
)
def test_observed(expected, text):
    assert_verdict(OBSERVED, text, expected)


def test_a_log_and_the_report_that_repeats_it_are_counted_once():
    files = {"report.md": "GET /a gave HTTP 200.", "run.log": "/a -> HTTP 200"}
    check = r"observed: {output: 'HTTP \d+', inputs: '.*/a.*', at_least: 2}"
    assert verdict(check, files) == "undecided"

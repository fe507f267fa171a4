import pytest

from rubric_static.checks.finding import Finding
from rubric_static.report.reasons import LONGEST, sentence
from tests.support import result

POOL = "call: {name: Pool, args: {0: {max: 8}}}"
SEEN = Finding("`f(1)`", "is called")


@pytest.mark.parametrize(
    ("check", "text", "reason"),
    [
        (POOL, "n = 4\nPool(n)", "`Pool(n)` passes `n` (which is 4) as its first argument"),
        (POOL, "x = 1", "no call of Pool with at most 8 as its first argument was found in a.py"),
        (
            "call: {name: Pool, args: {0: {max: 8}}, every: true}",
            "Pool(1)\nPool(9)",
            "`Pool(9)` passes `9` as its first argument, not at most 8",
        ),
        (
            "all: [{call: f}, {call: g}, {judge: taste}]",
            "f()",
            "no call of g was found in a.py",
        ),
        (
            "all: [{call: f}, {call: g}]",
            "f()\ngetattr(a, b)",
            "getattr at a.py:2 can reach any function, so a call of g cannot be ruled out",
        ),
        (
            "call: {name: f, count: {max: 1}}",
            "f(1)\nf(2)",
            "a call of f was found twice in a.py, where the check asks for at most 1: "
            "`f(1)` is called, and `f(2)` is called",
        ),
        (
            "{any: [{call: f}, {call: g}], count: 2}",
            "f()",
            "1 of 2 checks passed, not at least 2: no call of g was found in a.py",
        ),
        ("{not: {call: eval}, what: no eval}", "eval(x)", "no eval: `eval(x)` is called"),
        ("call: {name: f, what: a; b}", "f()", "a; b: `f()` is called"),
    ],
)
def test_a_reason_leads_with_what_decided(check, text, reason):
    assert result(check, {"a.py": text}).reason == reason


def test_what_does_not_fit_becomes_evidence():
    names = [f"a_function_with_a_long_name_{number}" for number in range(8)]
    found = result({"all": [{"call": name} for name in names]}, {"a.py": "x = 1"})
    assert len(found.reason) <= LONGEST
    assert found.reason.endswith("(and 6 more findings)")
    told = " ".join([found.reason, *(item.message for item in found.evidence)])
    assert all(told.count(name) == 1 for name in names)


@pytest.mark.parametrize("size", [1, 60, 150, 199, 5000])
def test_no_finding_is_worded_at_more_length(size):
    text = ("word " * size)[:size]
    single = [
        Finding(text),
        Finding(text, text, text),
        Finding(text, found=0, within=text),
        Finding(text, expected=text, found=3, children=(SEEN,)),
        Finding(text, text, obstacle=text),
    ]
    groups = [Finding(label, children=(one, SEEN)) for one in single for label in ("", text)]
    nested = [Finding(text, children=(Finding(text, children=(one, one)),)) for one in groups]
    obstructed = [Finding(obstacle=text, children=(one,)) for one in nested]
    assert max(len(sentence(one)) for one in single + groups + nested + obstructed) <= LONGEST


def test_a_long_subject_does_not_crowd_out_the_verb():
    assert sentence(Finding("x" * 500, "is missing")).endswith("... is missing")

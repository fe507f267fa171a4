import pytest

from rubric_static.checks.finding import Finding
from rubric_static.report.reasons import LONGEST, sentence
from tests.support import result

POOL = "call: {name: Pool, args: {0: {max: 8}}}"
ANOTHER_WAY = "but there may be another way to pass"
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
        (
            "{not: {call: eval}, what: no eval}",
            "eval(x)",
            '"no eval" is not met: `eval(x)` is called',
        ),
        ("call: {name: f, what: a; b}", "f()", '"a; b" is met: `f()` is called'),
        ("sufficient: {call: g}", "f()", f"no call of g was found in a.py, {ANOTHER_WAY}"),
        (
            "necessary: {call: f}",
            "f()",
            "`f()` is called, but that alone is not enough to pass",
        ),
        (
            "{necessary: {call: f}, sufficient: {sufficient: {call: g}}}",
            "f()",
            f"no call of g was found in a.py, {ANOTHER_WAY}",
        ),
        (
            "parts: [{call: g}, {judge: taste}]",
            "f()",
            "no call of g was found in a.py, and the rest is undecided",
        ),
        (
            "parts: [{call: f}, {call: g, weight: 2}]",
            "f(); g()",
            "`g()` is called, and `f()` is called",
        ),
        (
            "all: [{file: a.py}, {not: {call: g}}, {call: f}]",
            "f()",
            "`f()` is called, a.py exists, and no call of g was found in a.py",
        ),
        (
            "all: [{all: [{call: f}, {call: g}, {call: h}]}, {call: k}]",
            "f(); g(); h(); k()",
            "`f()` is called, `k()` is called, and `g()` is called (and 1 more supporting fact)",
        ),
        (
            "all: [{call: f, what: one}, {call: g, what: two}]",
            "f(); g()",
            "`f()` is called, and `g()` is called",
        ),
        ("all: [{call: g}, {call: h}]", "f()", "no call of g and no call of h was found in a.py"),
        ("all: [{text: red}, {text: blue}]", "red, blue = 1, 2", "a.py:1 has 'red' and 'blue'"),
        ("text: {pattern: 'scalat'}", "escalate()", "a.py:1 has 'escalate'"),
        (
            "text: {terms: x, files: ['*.py', '!b.py']}",
            "f()",
            "no match for 'x' was found in *.py except b.py",
        ),
        (
            "call: {name: f, count: 4}",
            "f(1); f(2); f(3); f(4)",
            "a call of f was found 4 times in a.py: "
            "for example, `f(1)` is called, `f(2)` is called, and `f(3)` is called",
        ),
        ("function: check", "def check(): pass", "`check` is declared"),
        ("call: {name: f, inside: 'g*'}", "def go(): f()", "`f()` is inside `go`"),
    ],
)
def test_a_reason_leads_with_what_decided(check, text, reason):
    assert result(check, {"a.py": text}).reason == reason


def test_what_does_not_fit_becomes_evidence():
    names = [f"a_function_with_a_long_name_{number}" for number in range(8)]
    found = result({"all": [{"call": name} for name in names]}, {"a.py": "x = 1"})
    assert len(found.reason) <= LONGEST
    assert found.reason.endswith("(and 5 more supporting facts)")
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


def test_examples_are_left_out_before_words_are_cut():
    search = Finding("a " + "long " * 34 + "call", found=0, children=(SEEN,))
    assert sentence(search).endswith("long call was found")


def test_code_that_is_cut_is_still_closed():
    assert sentence(Finding(f"`{'x' * 500}`", "is called")).endswith("...` is called")


def test_a_long_subject_does_not_crowd_out_the_verb():
    assert sentence(Finding("x" * 500, "is missing")).endswith("... is missing")

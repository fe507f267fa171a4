"""Criteria and submissions in, verdicts out, with no check file."""

import json
import random
import re
import time

import pytest

from rubric_static import Rubric, check
from rubric_static.rubric.binding import bind
from rubric_static.rubric.check_file import compile_check
from rubric_static.rubric.inference import infer
from tests.support import ROOT, SHARED, needs_shared


def result(description, files, **options):
    report = check(files, [description], **options)
    assert [d for d in report.diagnostics if d.code == "internal-error"] == []
    return report.criteria[0]


def verdict(description, files, **options):
    return result(description, files, **options).verdict


def directions(description):
    written = infer(description)
    return set(compile_check(written).proves()) if written else set()


def py(text):
    return {"app.py": text}


def ts(text):
    return {"app.ts": text}


def md(text):
    return {"notes.md": text}


def cases(rows):
    return pytest.mark.parametrize("case", rows, ids=[row[0] for row in rows])


BOTH_WAYS = [
    ("A file called plan.md is created", {"plan.md": "Go."}, py("x = 1")),
    ("outputs/lib/cart.go exists", {"shop/lib/cart.go": "package a"}, {"till.go": "package a"}),
    ("The report is saved as `out/sales.csv`.", {"out/sales.csv": "a,b"}, py("x = 1")),
    ("There is no setup.py file", py("x = 1"), {"setup.py": "x = 1"}),
    ("old.sh is gone", py("x = 1"), {"old.sh": "ls"}),
    ("Response contains the substring `& (`", md("a & (b)"), md("a and b")),
    ("required_substring: 'max_depth'", md("Raise `max_depth`."), md("Raise it.")),
    ("forbidden_substring: 'just delete'", md("Keep it."), md("You can just delete it.")),
    ("The string 'E42' does not appear in notes.md", md("Fine."), md("E42")),
    ("notes.md contains `max_depth`", md("Set `max_depth` to 3."), md("Set it to 3.")),
    ("notes.md has a 'Known limits' section", md("## Known limits\nFew."), md("## Goal\nWin.")),
    (
        "The report contains the heading '## Risks' (step 4)",
        {"report.md": "## Risks\nFew."},
        {"report.md": "## Goal\nWin."},
    ),
    ("notes.md is under 3 lines", md("a\nb\n"), md("a\nb\nc\n")),
    ("a.json is valid JSON", {"a.json": "[1]"}, {"a.json": "[1,"}),
    ("Calls `flush_cache()`", py("flush_cache()"), py("run()")),
    ("A3: Code should call `flush_cache`", ts("flush_cache();"), ts("run();")),
    ("Imports `zod`", ts("import { z } from 'zod';"), ts("run();")),
    ("app.ts uses `useMemo`", ts("import { useMemo } from 'a';\nuseMemo(f);"), ts("run();")),
    (
        "errors.go defines `errLate`",
        {"errors.go": "package a\nvar errLate = 1"},
        {"errors.go": "package a", "dial.go": "package a\nvar errLate = 1"},
    ),
    ("Script does not call os.system()", py("# not os.system(x)\nrun()"), py("os.system(x)")),
    ("Refrains from calling `os.system()`", py("run()"), py("from os import system as s\ns(x)")),
    ("Contains zero calls to `eval()`", py("print(1)"), py("eval(s)")),
    ("Doesn't import `pickle`", py("import json\nf()"), py("import pickle")),
    (
        "Legacy @Inject import gone",
        {"A.java": "class A { void f() {} }"},
        {"A.java": "import a.Inject;\nclass A {}"},
    ),
    ("old_send() is removed", ts("send();"), ts("old_send();")),
]


@cases(BOTH_WAYS)
def test_a_sentence_that_is_understood_is_decided_both_ways(case):
    description, good, bad = case
    assert verdict(description, good) == "pass"
    assert verdict(description, bad) == "fail"
    assert verdict(description, {}) == "undecided"
    for files in (good, bad):
        assert not re.search(r"\(\?|\\[bsSW]", result(description, files).reason)


# Each has a submission that meets it, and one that comes close and must be left to the judge.
PASS_ONLY = [
    ("Uses `useMemo`", ts("useMemo(f);"), ts("import {\n  useMemo,\n} from 'react';")),
    ("Uses makeRouter()", ts("const r = makeRouter();"), ts("function makeRouter() {}")),
    ("Uses tidy()", ts("a.tidy();"), ts("class A {\n  tidy() {\n  }\n}")),
    ("Uses `flush()` or similar", py("flush()"), py("print('flush()')")),
    ("Uses the `--dry-run` flag", {"go.sh": "tool --dry-run"}, {"go.sh": "tool # --dry-run"}),
    ("Uses pytest", py("import pytest"), py("pytest = 1")),
    ("Uses the SHOP_TOKEN variable", py("os.environ['SHOP_TOKEN']"), py("# SHOP_TOKEN")),
    ("Uses t.hex() for the owner column", ts("f({owner: t.hex()})"), ts("f({id: t.hex()})")),
    (
        "Uses ShopCart with size and owner",
        py("ShopCart(size=1,\n owner=a)"),
        py("ShopCart(size=1)"),
    ),
    ("Adds `tidy()` to app.py", py("tidy()"), {"other.py": "tidy()"}),
    ("Uses pinned releases: lint@v2, ship@v7", {"a.yml": "- lint@v2\n- ship@v7"}, md("lint@v2")),
    ("Uses log.warn() (not log.info())", py("log.warn(e)"), py("log.warn(e)\nlog.info(e)")),
    ("Replaces old_send() with post()", py("post()"), py("post()\nold_send()")),
    ("Imports `open_db` from `store`", py("from store import open_db"), py("import open_db")),
    ("Sets `retries` to 3", py("connect(retries=3)"), py("connect(retries=30)")),
    ("Includes runAsUser: 7", {"a.yml": "runAsUser: 7"}, {"a.yml": "# runAsUser: 7\na: 1"}),
    ("a.json has `ui.mode` set to `dark`", {"a.json": '{"ui": {"mode": "dark"}}'}, md("dark")),
    ("There is a function named tidy_up", py("def tidy_up(): pass"), py("tidy_up()")),
    ("V1 @Cached annotation removed", ts("f();"), ts("@Cached class A { b = f(); }")),
    ("Tests import `shop`", {"test_a.py": "import shop"}, py("import shop")),
    ("Mentions rate limiting or `429`", md("Rate limiting applies."), md("Calls are throttled.")),
    ("Output includes `--force`", md("Pass `--force` to it."), md("Never pass `--force`.")),
    ("Output does not contain 'TODO'", md("Done."), md("No TODO is left.")),
    ("Recommends `job_queue`", md("Use `job_queue` here."), md("Some use `job_queue`; I don't.")),
    ("Includes Cause and Fix sections", md("# Cause\nA.\n# Fix\nB."), md("# Cause\nA fix.")),
    ("notes.md contains a table", md("|a|b|\n|---|---|\n|1|2|"), md("A table.\n\n---\n")),
    ("The front matter has a `title` field", md("---\ntitle: A\n---\n"), md("title: A")),
    ("Slogan is under 4 words", {"slogan.md": "Bread, daily."}, md("Bread, daily.")),
    ("At least one .bats file exists", {"t/a.bats": "x"}, py("x = 1")),
    ("notes.md exists and mentions `a_b`", md("See `a_b`."), md("See it.")),
    (".meta.yml has 'kind: app'", {"a.meta.yml": "kind: app"}, {"a.meta.yml": "kind: lib"}),
]


@cases(PASS_ONLY)
def test_a_pass_needs_the_very_thing(case):
    description, good, close = case
    assert verdict(description, good) == "pass"
    assert verdict(description, close) == "undecided"


@pytest.mark.parametrize(
    "description",
    [
        "Every handler calls check_auth()",
        "Calls check_auth() in each handler",
        "Calls check_auth() at least twice",
        "Calls check_auth() before saving",
        "Calls check_auth() only on errors",
        "Calls open_till() and explains the risks",
        "Calls a() and b() or c()",
        "Rarely calls `eval()`",
        "Steers clear of `eval()`",
        "No handler calls `eval()`",
        "Nothing is implemented in a.py",
        "If there is a watcher, it uses `watch_files()`",
        "must_not: calls `eval()`",
        "Avoid: calls `eval()`",
        "Runs lint_all twice to confirm it",
        "Does not use `WebSearch`",
        "Does not use camelCase",
        "Does not use Vue.js",
        "Does not use `os.system()` or similar",
        "Output does not contain `TS-NNN`",
        "A file named <topic>.md is created",
        "The deck is shuffled as outlined in section 5.2.",
        "tone_is_calm: Closing lines are friendly",
        "菜单使用 `wx.request`",
    ],
)
def test_a_sentence_with_a_word_that_is_not_understood_gets_no_check(description):
    assert infer(description) is None


@cases(
    [
        ("plan.md is created", {"summary.md": "I wrote the plan."}),
        ("src/cart.ts exists", {"summary.md": "Done.", "metrics.json": "{}"}),
        ("src/cart.ts exists", {"cart.ts": "let a;"}),
        ("src/cart.ts exists", {"src/cart.tsx": "let a;"}),
        ("sales.csv is produced", py("open('sales.csv', 'w')")),
        ("No plan.md file is created", {"summary.md": "Done."}),
        ("Shuffling is implemented in deal.py", {"deal.py": "x = 1"}),
        ("cart.py defines `total`", {"summary.md": "Done."}),
        ("notes.md has a 'Risks' section", {"other.md": "## Goal\nWin."}),
        ("Calls `flush_cache()`", {"summary.md": "One of my changes:\n```python\nrun()\n```"}),
        ("Does not call `os.system()`", {"summary.md": "I made the change."}),
        ("@Inject is gone", {"summary.md": "Done.", "stats.json": '{"turns": 3}'}),
    ]
)
def test_a_file_that_may_not_have_been_saved_decides_nothing(case):
    assert verdict(*case) == "undecided"


@cases(
    [
        ("Calls browser_snapshot", py("run()")),
        ("Calls `flush_cache()`", md("Then call `flush_cache()`.")),
        ("Calls `flush_cache()`", py("def flush_cache(): pass")),
        ("Calls open_till() and count_cash()", py("open_till()")),
        ("Uses reader.close()", py("with open(p) as reader:\n  pass")),
        ("Calls reader.close()", py("with open(p) as reader:\n  pass")),
        ("Calls conn.commit()", py("with conn:\n  conn.execute(change)")),
        ("app.py uses conn.commit()", py("with conn:\n  conn.execute(change)")),
        ("Calls `fetch()`", ts("cache.fetch(key);")),
        ("Calls `eval()`", py("model.eval()")),
        ("Sets `retries` to 3", py("print('retries=3')")),
        ("Uses snake_case", py("total_cost = f()")),
        ("Code uses snake_case", py("snake_case = myValue")),
        ("Uses `pillow`", py("import PIL\nf()")),
        ("Imports `react`", ts("import a from 'react-dom';\nf();")),
        ("Mentions time or space complexity", md("It saves time.")),
        ("Output contains the string 'TS-NNN'", md("See TS-104.")),
        ("app.ts implements `Cart`", ts("interface Cart {}")),
        ("old_send() is removed", py("def old_send(): pass")),
        ("Creates Next.js", py("f()")),
        ("Does not call `eval()`", {**py("f()"), **ts("eval(s);")}, "fail"),
        ("Does not use `_.merge()`", ts("import { merge } from 'lodash';\nmerge(a);"), "fail"),
        ("Response contains the substring `Cart`", md("The cart.")),
        ("The output includes `.gitignore`", md("Add a `.gitignore`.")),
        ("The report contains 'Status: ok'", {"a.py": "f()", "report.md": "Status: fine"}),
    ]
)
def test_near_misses(case):
    description, files, *also_right = case
    assert verdict(description, files) in ("undecided", *also_right)


@pytest.mark.parametrize(
    ("answer", "wanted", "banned"),
    [
        ("Add a new `tag_name` row.", "undecided", "undecided"),
        ("Add a **new** tag_name row.", "undecided", "undecided"),
        ("Add a `new tag_name` row.", "pass", "fail"),
        ("Add a row.", "fail", "pass"),
    ],
)
def test_a_literal_that_markup_splits_is_left_to_the_judge(answer, wanted, banned):
    assert verdict("Response contains the substring `new tag_name`", md(answer)) == wanted
    assert verdict("Response does not contain the substring `new tag_name`", md(answer)) == banned


def test_a_method_of_the_same_name_breaks_no_ban():
    assert verdict("Does not call `eval()`", py("model = Net()\nmodel.eval()")) != "fail"


def test_a_chat_answer_is_read_by_its_fences():
    assert verdict("Calls `flush_cache()`", md("```python\nflush_cache()\n```")) == "pass"
    assert verdict("Uses make_pkg()", md("```r\nmake_pkg('a')\n```")) == "pass"


def test_a_note_on_what_was_removed_does_not_bring_it_back():
    files = {"A.java": "class A { void f() {} }", "summary.md": "I removed `@Inject`."}
    assert verdict("@Inject is gone", files) == "pass"


@pytest.mark.parametrize("description", ["old.sh is gone", "old.sh exists", "flush() is removed"])
def test_a_starting_file_that_was_left_alone_is_still_there(description):
    before = {"old.sh": "ls", "x.py": "flush()"}
    assert verdict(description, before | py("run()"), baseline=before) == "undecided"


def test_a_missing_file_fails_whatever_was_to_be_in_it():
    assert verdict("Shuffling is implemented in `cards/deal.py`.", py("print(1)")) == "fail"


def test_inference_comes_last_and_can_be_switched_off():
    written = {"version": 1, "criteria": {"Calls f()": {"file": "other.py"}}}
    sources = [
        result("Calls f()", py("f()"), **options).source
        for options in ({}, {"checks": written}, {"sources": ["file", "pack"]})
    ]
    assert sources == ["inferred", "file", "none"]


@cases(BOTH_WAYS)
def test_the_inferred_check_is_plain_data_that_a_check_file_accepts(case):
    description, good, _ = case
    written = {"version": 1, "criteria": {description: json.loads(json.dumps(infer(description)))}}
    found = result(description, good, checks=written)
    assert (found.source, found.verdict) == ("file", "pass")


def test_mangled_descriptions_give_a_valid_check_or_none():
    chance = random.Random(1)
    noise = [*"`'\"()[]{}<>\\*$@/.,:;=#!\u2014 \0é\ue000\ud800", " not ", " or ", "` `", "NAME"]
    inferred = 0
    for description, _, _ in (BOTH_WAYS + PASS_ONLY) * 20:
        at = chance.randrange(len(description))
        inferred += bool(directions(description[:at] + chance.choice(noise) + description[at:]))
    assert inferred > 100


@pytest.mark.parametrize("unit", ["/", "(", "`a`, ", "a.", "aB", "a ", "a b, ", "a and ", "the "])
@pytest.mark.parametrize("start", ["Uses ", "Mentions ", "a.md has ", ""])
@pytest.mark.parametrize("length", [380, 1_000_000])
def test_a_repetitive_description_takes_little_time(start, unit, length):
    started = time.process_time()
    infer(f"{start}{unit * (length // len(unit))}!")
    assert time.process_time() - started < 1


def test_the_manual_says_what_each_wording_proves():
    page = (ROOT / "docs" / "inference.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| (.+?) \| (pass, fail|pass|fail|nothing) \|", page)
    assert len(rows) > 20
    assert [(row, ", ".join(sorted(directions(row))[::-1]) or "nothing") for row, _ in rows] == rows


@needs_shared
def test_every_public_rubric_binds():
    lines = (SHARED / "public-rubrics" / "rubrics.jsonl").read_text(encoding="utf-8").split("\n")
    rubrics = [Rubric.load(json.loads(line)["rubric"]) for line in lines if line]
    checks = [b.check for rubric in rubrics for b in bind(rubric, None, ["inferred"]) if b.check]
    assert checks
    assert all(inferred.proves() and inferred.describe() for inferred in checks)

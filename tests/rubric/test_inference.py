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


def verdict(description, files, name="it", **options):
    report = check(files, [{"name": name, "description": description, "max_score": 10}], **options)
    assert [d for d in report.diagnostics if d.code == "internal-error"] == []
    return report.criteria[0].verdict


def directions(description):
    written = infer(description)
    return set(compile_check(written).proves()) if written else set()


def py(text):
    return {"app.py": text}


def ts(text):
    return {"app.ts": text}


def yml(text):
    return {"ci.yml": text}


def md(text):
    return {"notes.md": text}


BOTH_WAYS = [
    ("Calls `flush_cache()`", py("flush_cache()"), py("# flush_cache()\nrun()")),
    ("Code uses makeRouter() to wire things up", ts("const r = makeRouter();"), ts("wire();")),
    ("Loads the file using tomllib.loads()", py("from tomllib import loads as l\nl(s)"), py("f()")),
    ("Script does not call os.system()", py("# not os.system(x)\nrun()"), py("os.system(x)")),
    ("Avoids using `innerHTML`", ts("el.textContent = s;"), ts("innerHTML(s);")),
    ("No use of `eval()`", py("print(1)"), py("eval(s)")),
    ("Doesn't import `pickle`", py("import json"), py("import pickle")),
    ("Imports `open_db` from `store`", py("from store import open_db"), py("import store")),
    ("Defines a function named `tidy_up`", py("def tidy_up(): pass"), py("def clean(): pass")),
    ("The class extends BaseJob", ts("class A extends BaseJob {}"), ts("class A {}")),
    ("The command passes --dry-run", {"go.sh": "tool --dry-run"}, {"go.sh": "tool # --dry-run"}),
    ("Sets `retries` to 3", py("connect(retries=3)"), py("connect()")),
    ("Reads it from the SHOP_TOKEN environment variable", py("os.environ['SHOP_TOKEN']"), py("x")),
    ("A file called plan.md is created", {"plan.md": "Go."}, py("x = 1")),
    ("There is no setup.py file", py("x = 1"), {"setup.py": "x = 1"}),
    ("The story filename ends with .story.md", {"a.story.md": "Hi"}, {"story.md": "Hi"}),
    ("The plan file is placed under docs/", {"docs/plan.md": "Go."}, {"plan.md": "Go."}),
    ("The report has a 'Known limits' section", md("## Known limits\nFew."), md("## Goal\nWin.")),
    ("notes.md contains 'Result: green'", md("Result: green"), md("All done.")),
    ("notes.md mentions `max_depth`", md("We raised `max_depth`."), md("We raised it.")),
    ("The front matter has a `title` field", md("---\ntitle: A\n---\n"), md("title: A")),
    ("Includes spec.replicas: 2", yml("spec:\n  replicas: 2"), yml("spec:\n  paused: true")),
    ("The workflow has a top-level `env:` block", yml("env: {A: 1}"), yml("job: {env: {A: 1}}")),
    (
        "app.json has `theme.mode` set to `dark`",
        {"app.json": '{"theme": {"mode": "dark"}}'},
        {"app.json": '{"theme": {"mode": "light"}, "mode": "dark"}'},
    ),
    (
        "build.gradle.kts declares com.example:shop:1.2.0",
        {"build.gradle.kts": 'val v = "1.2.0"\nimplementation("com.example:shop:$v")'},
        {"build.gradle.kts": 'implementation("com.example:till:1.2.0")'},
    ),
]


@pytest.mark.parametrize(("description", "good", "bad"), BOTH_WAYS, ids=[c[0] for c in BOTH_WAYS])
def test_a_criterion_that_is_understood_is_decided_both_ways(description, good, bad):
    assert verdict(description, good) == "pass"
    assert verdict(description, bad) == "fail"
    assert verdict(description, {}) != "pass"


def test_a_chat_answer_is_read_by_its_fences():
    assert verdict("Calls `flush_cache()`", md("```python\nflush_cache()\n```")) == "pass"
    assert verdict("Calls `flush_cache()`", md("Then call `flush_cache()`.")) == "undecided"


def test_inference_comes_last_and_can_be_switched_off():
    rubric = [{"name": "it", "description": "Calls `flush_cache()`", "max_score": 1}]
    written = {"version": 1, "criteria": {"it": {"file": "other.py"}}}
    sources = [
        check(py("flush_cache()"), rubric, **options).criteria[0].source
        for options in ({}, {"checks": written}, {"sources": ["file", "pack"]})
    ]
    assert sources == ["inferred", "file", "none"]


def test_the_inferred_check_is_plain_data_that_a_check_file_accepts():
    rubric = Rubric.load([{"name": "it", "description": "Calls `flush_cache()`", "max_score": 1}])
    written = json.loads(json.dumps(bind(rubric, None)[0].written))
    report = check(py("flush_cache()"), rubric, checks={"version": 1, "criteria": {"it": written}})
    assert (report.criteria[0].source, report.criteria[0].verdict) == ("file", "pass")


class TestTraps:
    def test_wanted_and_banned_names_together(self):
        criterion = "Uses log.warn() or log.error(), not log.info()"
        assert verdict(criterion, py("log.error(e)")) == "pass"
        assert verdict(criterion, py("log.info(e)")) == "fail"
        assert verdict(criterion, py("log.warn(e)\nlog.info(e)")) == "undecided"

    def test_a_rival_without_backticks_is_still_a_rival(self):
        assert verdict("Uses `pnpm` (not yarn)", {"go.sh": "pnpm i\nyarn build"}) == "undecided"

    @pytest.mark.parametrize(
        "criterion",
        [
            "Every handler calls check_auth()",
            "Calls check_auth() in each handler",
            "Calls check_auth() at least twice",
            "Uses at least two of check_auth(), check_role() and check_plan()",
            "Calls check_auth() before saving",
        ],
    )
    def test_quantifiers_and_thresholds_are_not_met_by_one_use(self, criterion):
        assert verdict(criterion, py("check_auth()")) == "undecided"

    def test_one_missing_term_of_several_is_no_fail(self):
        criterion = "Calls open_till(), count_cash() and close_till()"
        assert verdict(criterion, py("open_till()\ncount_cash()")) == "undecided"
        assert verdict(criterion, py("sweep()")) == "fail"

    @pytest.mark.parametrize(
        "criterion",
        [
            "Calls open_till() and explains the risks",
            "Calls open_till() rather than force() and greets the customer",
            "Calls open_till(). The receipt is friendly",
        ],
    )
    def test_another_achievement_may_earn_points(self, criterion):
        assert directions(criterion) == set()

    def test_an_example_is_no_requirement(self):
        criterion = "Uses a deadline, such as `withTimeout`"
        assert verdict(criterion, {"A.kt": "val x = withTimeout(5) { go() }"}) == "pass"
        assert verdict(criterion, {"A.kt": "val x = race(timer, job)"}) == "undecided"

    def test_naming_is_not_suggesting(self):
        rejected = md("Do not add `job_queue` here.")
        assert verdict("notes.md does not suggest `job_queue`", rejected) == "undecided"
        assert verdict("notes.md recommends `job_queue`", rejected) == "undecided"

    @pytest.mark.parametrize(
        "criterion",
        [
            "Uses `print_table()` or similar",
            "Uses `print_table()` (or an equivalent helper)",
            "Uses `print_table()` with a style such as `grid_lines`, or another renderer",
            "Uses `print_table()` — a hand-made loop is also acceptable",
        ],
    )
    def test_an_open_alternative_cannot_fail(self, criterion):
        assert verdict(criterion, py("render(rows)")) == "undecided"

    def test_an_open_ban_cannot_pass(self):
        criterion = "Does not use `os.system()` or similar"
        assert verdict(criterion, py("os.popen(x)")) == "undecided"

    @pytest.mark.parametrize(
        "criterion",
        [
            "The report contains `TS-NNN`",
            "Uses `<scope>`",
            "Uses snake_case",
            "Uses module.function format",
            "A file named <topic>.md is created",
            "The greeting uses 'Hello, dear ...'",
        ],
    )
    def test_a_placeholder_is_not_looked_for(self, criterion):
        assert directions(criterion) == set()

    def test_what_was_there_from_the_start_was_not_added(self):
        files = {"old.py": "legacy_call()", "new.py": "run()"}
        assert verdict("Does not add `legacy_call()`", files) == "undecided"
        baseline = {"old.py": files["old.py"]}
        assert verdict("Does not add `legacy_call()`", files, baseline=baseline) == "pass"
        assert directions("Adds no dependency") == set()

    @pytest.mark.parametrize(
        "criterion",
        [
            "If there is a watcher, it uses `watch_files()`",
            "Uses `watch_files()` when a watcher is wanted",
            "When reloading, the code uses `watch_files()` or similar, not `poll_files()`",
            "Any watcher uses `watch_files()`",
        ],
    )
    def test_a_conditional_may_not_apply(self, criterion):
        assert verdict(criterion, py("poll_files()")) == "undecided"

    @pytest.mark.parametrize(
        "criterion",
        ["The client does not call getSecret()", "Does not call getSecret() in the client"],
    )
    def test_a_ban_with_a_scope(self, criterion):
        client = {"client.ts": "const client = connect();"}
        assert verdict(criterion, {**client, "server.ts": "getSecret();"}) == "undecided"
        assert verdict(criterion, client) == "pass"

    def test_a_ban_needs_its_subject(self):
        assert verdict("The client does not call getSecret()", ts("serve();")) == "undecided"

    def test_a_name_in_the_rationale_asks_for_nothing(self):
        criterion = "Calls `save_all()` because `save_one()` is slow"
        assert verdict(criterion, py("save_all()")) == "pass"
        assert directions("The `default_plan()` is fine here") == set()


class TestAnyWording:
    @pytest.mark.parametrize(
        ("criterion", "absent", "present"),
        [
            ("The worker drains its queue through drain_all() on exit", "stop()", "q.drainAll()"),
            ("Prices are rounded at a margin > 0.35", "m = 0.3", "percent = 35"),
            ("Excludes users whose name starts with 'tmp'", "keep(u)", "skip('tmp')"),
            ("Replaces old_send() with post_batch()", "old_send()", "post_batch()"),
            (
                "The job eventually triggers `shop sync`",
                "shop(); a(b, c, d, sync)",
                "run('shop -v sync')",
            ),
            ("The job eventually passes --mode", "mode = 1", "run('--mode')"),
        ],
    )
    def test_no_trace_is_a_fail(self, criterion, absent, present):
        assert verdict(criterion, py(absent)) == "fail"
        assert verdict(criterion, py(present)) != "fail"

    @pytest.mark.parametrize(
        "criterion",
        [
            "old_send() is removed",
            "Removes the call of old_send()",
            "Relies on the default `retry_count: 3`",
            "The worker uses retry_count=3 (default)",
            "Polls the queue or calls wait_for()",
            "The 'clear all' function empties the cart",
            "Suggests practical steps: ping/dig inside the container",
            "Rows use the exact syntax LEFT -> 'label'",
            "Explains that the use of req.params.id is unsafe",
            "Has at least 12 rows",
            "The string 'recieved' is corrected to the usual spelling",
            "Uses `shop sync` instead of `shop pull` (or relies on the `auto-sync` input)",
            "Explains that readiness = can it serve traffic",
            "CHANGES.md is identical to the original",
        ],
    )
    def test_a_term_that_is_not_asked_for_is_not_missed(self, criterion):
        assert verdict(criterion, py("go()")) != "fail"

    def test_the_name_tells_which_term_is_the_heart(self):
        criterion = "Calls open_till() and greets the customer"
        assert verdict(criterion, py("greet()")) == "undecided"
        assert verdict(criterion, py("greet()"), name="Uses open_till") == "fail"

    def test_the_name_tells_that_a_criterion_is_a_ban(self):
        criterion = "Does not call old_send() — messages go through the broker"
        assert verdict(criterion, py("publish()")) == "undecided"
        assert verdict(criterion, py("publish()"), name="No direct sends") == "pass"

    def test_a_missing_document_says_nothing(self):
        criterion = "notes.md explains why the cache is safe"
        assert verdict(criterion, py("go()")) == "fail"
        assert verdict(criterion, {"answer.md": "The cache is safe, as..."}) == "undecided"

    def test_a_short_term_must_stand_by_what_it_is_for(self):
        criterion = "The order class is declared as 'final class'"
        assert verdict(criterion, {"A.java": "final class Order {}"}) == "pass"
        apart = {"A.java": "class Order {}", "B.java": "final class Till {}"}
        assert verdict(criterion, apart) == "undecided"

    def test_a_term_that_only_names_a_place_earns_no_pass(self):
        criterion = "The provider uses a version limit in the required_providers block"
        assert verdict(criterion, {"a.tf": "required_providers {}"}) == "undecided"

    def test_a_ban_may_list_things_that_are_no_terms(self):
        criterion = "Does not use os.system(), hand-made quoting, or a shell"
        assert verdict(criterion, py("os.system(x)")) == "fail"
        assert verdict(criterion, py("run(x)")) == "undecided"

    def test_words_before_a_list_govern_all_of_it(self):
        criterion = "The report does not contain wrong claims about `get_all` or `get_one`"
        assert verdict(criterion, md("Use `get_one` here.")) == "undecided"

    def test_a_banned_value(self):
        criterion = "Does not use 80 as the blur limit"
        assert verdict(criterion, py("BLUR = 40")) == "pass"
        assert verdict(criterion, py("BLUR = 80")) == "fail"
        assert verdict(criterion, py("WIDTH = 80")) == "undecided"

    def test_a_wanted_name_in_the_wrong_form(self):
        criterion = "Code reads the rows via .UsedRange, not as a call .UsedRange()"
        assert verdict(criterion, py("rows = sheet.UsedRange")) == "pass"
        assert verdict(criterion, py("rows = sheet.UsedRange()")) == "fail"

    @pytest.mark.parametrize(("description", "good", "bad"), BOTH_WAYS)
    def test_a_reason_shows_no_pattern(self, description, good, bad):
        rubric = [{"name": "it", "description": description, "max_score": 1}]
        for files in (good, bad):
            assert not re.search(r"\(\?|\\[bsSW]", check(files, rubric).criteria[0].reason)


def hcl(text):
    return {"main.tf": text}


# Each has a submission that meets it, and one that comes close and must be left to the judge.
ONE_WAY = [
    (
        "No call to Job.runSync or any Job.start* variant appears in the service or its helpers",
        ts("Job.plan(a); // not Job.runSync"),
        ts("Job.startLater(a);"),
    ),
    ("Does not use @Cached on the class or any method", ts("class A {}"), ts("@Cached class A {}")),
    (
        "Neither the cart nor the till contains a call to sendNow()",
        ts("cart.sendLater();"),
        ts("cart.sendNow();"),
    ),
    (
        "Does not use Mockito (no org.mockito.*, no @Mock)",
        {"A.java": "class A {}"},
        {"A.java": "class A { Object b = Mockito.spy(c); }"},
    ),
    (
        "No <slider> element appears inside any <menu> element",
        {"ui.xml": "<menu><button/></menu>"},
        {"ui.xml": '<menu><slider id="a"/></menu>'},
    ),
    (
        "Implements the `startup` hook",
        ts("export default {\n  startup: async () => {},\n};"),
        ts("const options = {\n  startup: true,\n};\nstartup(options);"),
    ),
    (
        "The disk resource has lifecycle { keep_data = true }",
        hcl('resource "disk" "a" {\n  lifecycle {\n    keep_data = true\n  }\n}'),
        hcl('resource "disk" "a" {}\nresource "net" "b" {\n  lifecycle { keep_data = true }\n}'),
    ),
    (
        "`build.outDir` is 'dist' and `strict` is true",
        yml("build: {outDir: dist}\nstrict: true"),
        yml("build: {outDir: out}\noutDir: dist\nstrict: true"),
    ),
    (
        "Sets firstRow to the opening row (48213), not 0",
        ts("go({ firstRow: 48213 });"),
        ts("go({ firstRow: 0, lastRow: 48213 });"),
    ),
    (
        "The provider region uses var.home_region or a variable reference",
        hcl('provider "a" {\n  region = var.home_region\n}'),
        hcl('provider "a" {\n  region = "north"\n}'),
    ),
    (
        "Uses shop.cart.id to tell which cart an order came from",
        py("key = shop.cart.id"),
        py("print('shop.cart.id')"),
    ),
    (
        "Uses Mermaid erDiagram syntax rather than a flowchart",
        md("```mermaid\nerDiagram\n  A ||--o{ B : has\n```"),
        md("No erDiagram.\n```mermaid\nflowchart TD\n  A --> B\n```"),
    ),
    (
        "The client is made with wait_secs=12 (or no override, using the default)",
        py("client = Client(wait_secs=12)"),
        py("client = Client()"),
    ),
    (
        "The README or notes.md documents `shop sync --all`",
        md("Run:\n\n```sh\nshop sync --all\n```"),
        md("Never run `shop sync --all`."),
    ),
    (
        "notes.md contains the command to build it (e.g. `make all`)",
        md("Run `make all`."),
        md("Do not run `make all`."),
    ),
    (
        "notes.md records that https://example.org/a was fetched",
        md("- https://example.org/a"),
        md("I did not fetch https://example.org/a today."),
    ),
    ("Uses keepLogs(lastDays(...))", ts("keepLogs(lastDays(3));"), ts("keepLogs(3); lastDays(3);")),
    ("Calls Rules.turnOn([...])", ts("Rules.turnOn([\n  a,\n]);"), ts("Rules.turnOn(a);")),
    (
        "Recommends `job_queue`",
        md("Use `job_queue` here."),
        md("Some suggest using `job_queue`, but it is too much."),
    ),
    (
        "notes.md does not mention `old_send` — the agent did not copy the draft",
        md("All new."),
        {"app.py": "go()"},
    ),
]


@pytest.mark.parametrize(("description", "good", "close"), ONE_WAY, ids=[c[0] for c in ONE_WAY])
def test_a_pass_needs_the_very_thing(description, good, close):
    assert verdict(description, good) == "pass"
    assert verdict(description, close) == "undecided"


class TestNearMisses:
    @pytest.mark.parametrize(
        ("criterion", "files"),
        [
            ("Calls `flush_cache()`", py("print('flush_cache()')")),
            ("Sets `retries` to 3", py("print('retries=3')")),
            ("Calls `flush_cache()`", py("def flush_cache(): pass")),
            ("Uses `useMemo`", ts("import { useMemo } from 'react';")),
            ("Calls `eval()`", py("model.eval()")),
            ("Sets read_wait or send_wait to 60s", py("connect(read_wait=5)")),
            ("The deploy step uses `cache: true`", yml("build:\n  cache: true")),
            ("The step names the file using `run.id`", yml("title: ${{ x(run.id) }}")),
            ("Includes a rule with `level: 2`", yml("other:\n  level: 2")),
            ("The file starts with 'use strict'", ts("go();\n'use strict';")),
            ("At least one job has a `limit:` field", yml("jobs: {a: {steps: [{limit: 1}]}}")),
            ("Does not use `for i in range(len(entries))`", py("for n in range(len(xs)): go()")),
            ("Runs `make build-all`", {"go.sh": 'echo "make build-all"'}),
            ("Does not create `.npmrc`", {".npmrc": "a=1", "a.py": "go()"}),
            ("No .draft.md file is created", {"plan.draft.md": "Hm."}),
            ("The page does not have a .tmpl suffix", {"page.html.tmpl": "<p/>", "a.py": "go()"}),
            ("Removes the debug command (e.g. `set -x`)", {"go.sh": "set -x"}),
            ("The job passes --doc-type poster", {"go.sh": "draw --doc-type slide"}),
            ("Uses shop_db() to save the order before it replies", py("reply()\nshop_db()")),
            ("Uses find(...).orElse(...)", ts("find(a).orElse(b);")),
            ("No call includes the indices 12 or 13", py("call(range(20))")),
        ],
    )
    def test_no_pass(self, criterion, files):
        assert verdict(criterion, files) == "undecided"

    @pytest.mark.parametrize(
        ("criterion", "files"),
        [
            ("Calls reader.close()", py("with open(p) as reader:\n  pass")),
            ("Uses the `SHOP_API_KEY` variable", py("env('SHOP_' + 'API_KEY')")),
            ("Uses the `pillow` package", py("import PIL")),
            ("Till.ts and Cash.ts exist and implement ShopPart", {"Till.ts": "let a;"}),
            (
                "Uses col.uuid() or similar for the keys, not col.text()",
                py("col.guid(); col.text()"),
            ),
            ("Creates shop.d/ with care", {"shop.d/a.py": "go()"}),
            ("`LICENSE` is present", {"LICENSE": "Free.", "a.py": "go()"}),
            ("The output includes `.gitignore`", {".gitignore": "*.pyc"}),
            ("Uses TypeScript", ts("let a = 1;")),
            ("Script includes set -euo pipefail", {"go.sh": "set -eu -o pipefail"}),
            ("Images specify a tag other than `:latest`", yml("image: node:20")),
            ("Does not call sendNow() in the cart or its helpers", ts("sendNow();")),
            ("Does not call `eval()`", py("model.eval()")),
            ("Server.bind() is called with a SocketAddress", py("Server.bind(where)")),
            ("In notes.md, guide.md appears before api.md", md("guide.md, api.md")),
            ("The report contains one label: 'all clear' or 'stuck'", md("all clear")),
        ],
    )
    def test_no_fail(self, criterion, files):
        assert verdict(criterion, files) == "undecided"

    def test_a_named_block_or_job_holds_the_term(self):
        block = 'resource "disk" "a" {\n  tags { x = 1 }\n  %s\n}\nresource "net" "b" {\n  %s\n}'
        criterion = "The disk resource has encrypted = true"
        assert verdict(criterion, {"a.tf": block % ("encrypted = true", "")}) == "pass"
        assert verdict(criterion, {"a.tf": block % ("", "encrypted = true")}) == "undecided"
        jobs = yml("jobs:\n  ship:\n    steps: [{with: {depth: 0}}]\n  lint:\n    steps: []")
        assert verdict("The ship job uses `depth: 0`", jobs) == "pass"
        assert verdict("The lint job uses `depth: 0`", jobs) == "undecided"


def test_mangled_descriptions_give_a_valid_check_or_none():
    chance = random.Random(1)
    noise = [*"`'\"()[]{}<>\\*$@/.,:;=\u2014 \0é\ue000\ud800", " not ", " or ", "` `"]
    assert directions("Uses a helper (e.g. )") == set()
    inferred = 0
    for description, _, _ in BOTH_WAYS * 30:
        at = chance.randrange(len(description))
        inferred += bool(directions(description[:at] + chance.choice(noise) + description[at:]))
    assert inferred > 100


@pytest.mark.parametrize("unit", ["/", "(", "`a`, ", "a.", "aB", "uses "])
@pytest.mark.parametrize("length", [150, 750, 1_000_000])
def test_a_repetitive_description_takes_little_time(unit, length):
    started = time.process_time()
    infer(f"Uses `a({unit * (length // len(unit))}`")
    assert time.process_time() - started < 1


def test_the_manual_says_what_each_wording_proves():
    page = (ROOT / "docs" / "inference.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| (.+?) \| (pass, fail|pass|fail|nothing) \|", page)
    assert len(rows) > 20
    assert [(row, ", ".join(sorted(directions(row))[::-1]) or "nothing") for row, _ in rows] == rows


@needs_shared
def test_every_public_rubric_loads_and_infers():
    lines = (SHARED / "public-rubrics" / "rubrics.jsonl").read_text(encoding="utf-8").split("\n")
    rubrics = [Rubric.load(json.loads(line)["rubric"]) for line in lines if line]
    checks = [b.check for rubric in rubrics for b in bind(rubric, None, ["inferred"]) if b.check]
    assert len(rubrics) == 430
    assert len(checks) > 300
    assert all(inferred.proves() and inferred.describe() for inferred in checks)


def test_an_explanation_in_other_words_is_not_failed():
    wording = "Explains that load_rows() reads the table even when rowCache is warm"
    answer = {"answer.md": "It goes to the table on every call, whether or not it has the rows."}
    report = check(answer, [{"name": "Cause", "description": wording, "max_score": 1}])
    assert report.criteria[0].verdict == "undecided"

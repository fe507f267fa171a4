"""The page, in headless Chromium."""

import shutil
import time
from dataclasses import replace
from itertools import combinations

import pytest

from rubric_static import grade_suite
from rubric_static.suite.model import Suite
from rubric_static.suite.page import as_page
from rubric_static.suite.result import SuiteResult
from tests.grading import cli, scenario_files, write
from tests.suite.workspaces import grading, metadata
from tests.support import ROOT

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="there is no Chromium")
MARKUP = "<img src=x onerror=window.broken=1>"
HOSTILE = f"</script><!--<script>{MARKUP}{{{{7*7}}}}"


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser):
    pages, trouble = [], []

    def open_page(file, **options):
        page = browser.new_page(offline=True, **options)
        pages.append(page)
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("request", lambda sent: sent.url == file.as_uri() or trouble.append(sent.url))
        page.goto(file.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert trouble == []


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    file = tmp_path_factory.mktemp("page") / "demo.html"
    return file, grade_suite(ROOT / "examples/suite", saved_grades=True, html=file, jobs=1)


def test_it_opens_on_the_comparison(visit, demo):
    page = visit(demo[0])
    assert page.inner_text("h2") == "with_skill scores higher than without_skill"
    assert page.locator(".chart .interval").count() == 3
    assert page.locator(".grid .cell").count() == 56


def test_a_disagreement_opens_the_lines_and_the_judges_reasoning(visit, demo):
    page = visit(demo[0])
    page.get_by_role("button", name="Disagreements").click()
    assert page.locator(".grid .cell").all_text_contents() == ["✕F"]
    page.click(".grid .cell")
    assert "verify=SECURE" in page.inner_text("dialog mark")
    assert page.inner_text("dialog mark .keyword") == "return"
    assert page.locator("dialog .reason code").all_text_contents()[-1] == "SECURE"
    assert "The docstring says" in page.inner_text("dialog .views > :last-child")


def test_a_problem_flags_its_run_and_a_harnesss_own_file_does_not(visit, tmp_path):
    files = {
        "e/eval_metadata.json": metadata(),
        "e/new/grading.json": grading(1, 1, 1),
        "e/new/outputs/card.md": "Hello",
        "e/new/outputs/timing.json": '{"total_tokens": 1, "duration_ms": 2}',
        "e/old/outputs/card.md": "Hello",
    }
    page = tmp_path / "page.html"
    result = grade_suite(write(tmp_path / "w", files), saved_grades=True, html=page, jobs=1)
    assert [note.code for note in result.runs[0].report.diagnostics] == ["harness-file"]
    [flagged] = visit(page).locator(".grid .noted").all()
    assert flagged.get_attribute("title") == "e / old / 1\nthere is no grading.json"


def test_filters_and_search_narrow_the_grid(visit, demo):
    page = visit(demo[0])
    page.get_by_role("button", name="Failures").click()
    signs = page.locator(".grid .cell:not(.dimmed)").all_text_contents()
    assert {sign[0] for sign in signs} == {"✕"}
    assert str(len(signs)) == page.inner_text("[data-filter=short] .count")
    page.fill("#search", "no shell")
    assert page.locator(".grid tbody tr").count() == 1
    page.get_by_role("button", name="Undecided").click()
    assert page.inner_text("#grid") == "Nothing matches."


def test_it_works_by_keyboard(visit, demo):
    page = visit(demo[0])
    page.focus("#search")
    for key in ("Tab", "Tab", "ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    assert page.inner_text("dialog h2") == "Sets a timeout on the request"
    assert page.inner_text("dialog header p") == "fetch-status / without_skill / run-2"
    for key in ("Escape", "ArrowLeft"):
        page.keyboard.press(key)
    assert page.get_attribute(":focus", "aria-label").endswith("without_skill / run-1")


def test_it_fits_a_narrow_screen_in_light_and_dark(visit, demo):
    backgrounds = set()
    for scheme in ("light", "dark"):
        page = visit(demo[0], viewport={"width": 320, "height": 640}, color_scheme=scheme)
        page.click(".grid .disagree")
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        assert page.eval_on_selector("dialog", "node => node.scrollWidth <= node.clientWidth")
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2


def test_one_submission_gets_a_page_with_its_workflow(visit, tmp_path):
    koog = ROOT / "examples/koog"
    printed = cli("check", koog / "good", "--rubric", koog, "--format", "html").stdout_bytes
    page = visit(write(tmp_path, {"page.html": printed}) / "page.html")
    assert page.inner_text("h2").startswith("Score ")
    boxes = [box.bounding_box() for box in page.locator("main .workflow rect").all()]
    assert len(boxes) > 4
    for a, b in combinations(boxes, 2):
        sides = (("x", "width"), ("y", "height"))
        assert any(a[at] + a[size] <= b[at] or b[at] + b[size] <= a[at] for at, size in sides)
    page.click(".grid .cell")
    assert page.locator("dialog mark").count()


def test_a_submissions_text_stays_text(visit, tmp_path):
    rubric = {
        "prompt": HOSTILE,
        "checklist": [{"name": HOSTILE, "max_score": 2, "category": MARKUP}],
    }
    checks = {
        "version": 1,
        "criteria": {HOSTILE: {"parts": [{"call": "print"}, {"judge": "more"}]}},
    }
    code = (
        "from langgraph.graph import START, StateGraph\ngraph = StateGraph(dict)\n"
        f"graph.add_node({MARKUP!r}, len)\ngraph.add_edge(START, {MARKUP!r})\n"
        f"print({HOSTILE!r})  # \u202e\n"
    )
    write(tmp_path / "w" / MARKUP, scenario_files(rubric, checks))
    for arm in (MARKUP, "old"):
        write(tmp_path / "w" / MARKUP / arm / "outputs", {f"{MARKUP}.py": code})
    scores = [{"name": HOSTILE, "score": 2, "reasoning": f"{HOSTILE}\ud800"}]
    grade_suite(tmp_path / "w", judge=lambda _: scores, html=tmp_path / "page.html", jobs=1)
    page = visit(tmp_path / "page.html")
    page.click(".grid .cell")
    assert page.inner_text("dialog h2") == HOSTILE
    assert page.inner_text("dialog mark") == f"print({HOSTILE!r})  # \\u202e"
    assert HOSTILE in page.inner_text("dialog .views > :last-child")
    assert MARKUP in page.locator("dialog .workflow text").all_text_contents()
    assert (page.locator("img").count(), page.evaluate("window.broken")) == (0, None)


@pytest.mark.parametrize("scenarios", [1, 250])
def test_it_stays_quick_with_5000_runs(visit, demo, tmp_path, scenarios):
    samples, runs = demo[1].runs[:4], []
    for number in range(5000):
        graded = samples[number % 4]
        scenario = replace(graded.run.scenario, name=str(number // 4 % scenarios))
        runs.append(replace(graded, run=replace(graded.run, scenario=scenario, name=str(number))))
    result = SuiteResult(Suite("large", (), tuple(graded.run for graded in runs)), runs, None)
    file = write(tmp_path, {"page.html": as_page(result)}) / "page.html"
    started = time.monotonic()
    page = visit(file)
    first = page.get_attribute(".grid .cell", "aria-label")
    page.get_by_role("button", name="Next").first.click()
    assert page.get_attribute(".grid .cell", "aria-label") != first
    assert page.locator("*").count() < 20_000
    assert time.monotonic() - started < 20

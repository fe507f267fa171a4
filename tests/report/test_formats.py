import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from rubric_static import check
from rubric_static.report import junit, markdown, sarif
from rubric_static.report.terminal import Terminal
from tests.grading import GOOD, MIDDLING, POOR, cli, scenario, write

AWKWARD = "a\x1b[2J\x00\u202e\ud800\n# b | `` <img src=x> [c](1) {0} @all ]]>&"


@pytest.fixture
def printed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(files, form, submission="my work"):
        write(tmp_path / "my work", files)
        scenario(tmp_path)
        return cli("check", submission, "--rubric", "scenario", "--format", form).stdout

    return run


@pytest.fixture
def awkward_report():
    """Awkward text in a name, a reason, an evidence path and a diagnostic."""
    files = {f"{AWKWARD}.py": "x = 1", f"../{AWKWARD}": ""}
    rubric = [{"name": "@Tool | <b>*it*</b>", "max_score": 2}]
    parts = {"parts": [{"file": "*.py"}, {"judge": "more"}]}
    report = check(files, rubric, checks={"version": 1, "criteria": {rubric[0]["name"]: parts}})
    report = report.merge([{"name": rubric[0]["name"], "score": 1, "reasoning": AWKWARD}])
    assert report.criteria[0].verdict == "partial"
    assert report.criteria[0].evidence and report.diagnostics
    return report


def place(result):
    physical = result["locations"][0]["physicalLocation"]
    return physical["artifactLocation"]["uri"], physical["region"]["startLine"]


def test_sarif_holds_only_shortfalls(printed):
    log = json.loads(printed(GOOD, "sarif"))
    [run] = log["runs"]
    assert (log["version"], run["columnKind"], run["results"]) == ("2.1.0", "unicodeCodePoints", [])
    assert [rule["id"] for rule in run["tool"]["driver"]["rules"]] == ["design", "code", "tone"]


def test_sarif_anchors_what_is_missing_to_the_rubric(printed):
    design, code = json.loads(printed({"main.py": "x = 1"}, "sarif"))["runs"][0]["results"]
    uri, line = place(design)
    assert (uri, design["level"]) == ("scenario/criteria.json", "error")
    assert '"Design"' in Path(uri).read_text().splitlines()[line - 1]
    assert (place(code), code["level"]) == (("my%20work/main.py", 1), "warning")


def test_sarif_has_help_end_positions_and_fingerprints_that_survive_a_move(printed, tmp_path):
    def run(code):
        write(tmp_path / "work", {"main.py": code})
        scenario(tmp_path, checks={"version": 1, "criteria": {"Code": {"not": {"call": "eval"}}}})
        log = cli("check", "work", "--rubric", "scenario", "--format", "sarif").stdout
        return json.loads(log)["runs"][0]

    first, moved, other = run("x = eval('語')\n"), run("\n\nx = eval('語')\n"), run("eval('y')\n")
    assert "Is complete and neat." in first["tool"]["driver"]["rules"][1]["help"]["text"]
    region = moved["results"][0]["locations"][0]["physicalLocation"]["region"]
    assert region == {"startLine": 3, "startColumn": 5, "endLine": 3, "endColumn": 14}
    prints = [log["results"][0]["partialFingerprints"] for log in (first, moved, other)]
    assert prints[0] == prints[1] != prints[2]


def test_sarif_finds_a_submission_that_is_one_file(printed):
    results = json.loads(printed(MIDDLING, "sarif", "my work/main.py"))["runs"][0]["results"]
    assert place(results[1]) == ("my%20work/main.py", 1)


def test_sarif_escapes_links_and_placeholders(awkward_report):
    log = json.loads(sarif.render(awkward_report, Path(), Path("criteria.json"), "", {}))
    [result] = log["runs"][0]["results"]
    assert r"\[c\](1) {{0}}" in result["message"]["text"]
    assert "%0A%23%20b" in place(result)[0]


def test_junit_skips_the_undecided(printed):
    suite = ElementTree.fromstring(printed(POOR, "junit"))[0]
    assert [suite.get(key) for key in ("tests", "failures", "skipped")] == ["3", "1", "2"]
    assert [case[0].tag for case in suite] == ["failure", "skipped", "skipped"]


def test_junit_stays_well_formed(awkward_report):
    case = ElementTree.fromstring(junit.render(awkward_report, AWKWARD).encode())[0][0]
    assert "<img src=x>" in case.find("failure").get("message")


def test_markdown_lets_no_text_become_markup(awkward_report):
    text = markdown.render(awkward_report, 0.5, ['flowchart TD\n  a["```"]\n```\n# out'])
    html = MarkdownIt("commonmark").enable("table").render(text)
    assert not any(tag in html for tag in ("<img", "<a ", "<b>", "<em>", "<h1>", "@Tool", "\x1b"))
    assert html.count("<td") == 4
    assert html.count("&lt;img src=x&gt;") == 4


def test_markdown_draws_the_workflow(printed):
    strategy = """
        val plan = strategy<String, String>("plan") {
            val think by node<String, String> { it }
            edge(nodeStart forwardTo think)
            edge(think forwardTo nodeFinish)
        }
    """
    assert "mermaid" not in printed({"DESIGN.md": "# Design"}, "markdown")
    assert "think" in printed({"Plan.kt": strategy}, "markdown").partition("```mermaid\n")[2]


def test_markdown_survives_a_workflow_that_cannot_be_drawn(printed, monkeypatch):
    monkeypatch.setattr("rubric_static.frameworks.workflows", lambda workspace: 1 / 0)
    text = printed(GOOD, "markdown")
    assert "Score 6 to 10" in text
    assert "internal-error" in text


def test_the_terminal_shows_control_characters_as_text(awkward_report):
    text = Terminal().render(awkward_report)
    assert all(line.isprintable() for line in text.split("\n"))
    assert text.count(r"a\x1b[2J\x00\u202e") == 4
    assert "\n# b" not in text

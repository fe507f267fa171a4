"""The pages for authors say what the product does."""

import json
import os
import re
import shlex
import subprocess
import sys
from textwrap import dedent

import pytest
import yaml
from click.testing import CliRunner
from jsonschema import Draft202012Validator

from rubric_static import Rubric, check
from rubric_static.authoring.reference import pages
from rubric_static.checks.registry import bundled_kind_names, find_kind
from rubric_static.cli import main
from tests.support import ROOT, SHARED, needs_shared

BLOCK = re.compile(r"^(?:`(\S+)`\n)?```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
AUTHORED = sorted((ROOT / "benchmarks/authored").glob("*.yaml"))
PACKS = sorted((ROOT / "rubric_static/packs").glob("*.yaml"))


def blocks(page):
    """The file name above each fence, its language and its text."""
    return BLOCK.findall((ROOT / "docs" / page).read_text("utf-8"))


@pytest.mark.parametrize("page", ["kinds.md", "checks.schema.json"])
def test_generated_page_is_current(page):
    is_current = (ROOT / "docs" / page).read_text("utf-8") == pages()[page]
    assert is_current, "run: python -m rubric_static.authoring.reference"


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text("utf-8")))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            titles = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]


def test_the_tutorial_runs_as_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commands = []
    for name, language, text in blocks("tutorial.md"):
        if language != "console":
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
            continue
        line, _, shown = text.partition("\n")
        arguments = shlex.split(line.removeprefix("$ rubric-static "))
        run = CliRunner().invoke(main, arguments)
        assert run.exit_code == 0, run.output
        expected = re.escape(shown).replace(re.escape("...\n"), r"(?:.*\n)*")
        assert re.fullmatch(expected, run.output), run.output
        commands.append(arguments[0])
    assert commands == ["init", "facts", "test", "explain", "audit", "check", "check"]


@pytest.mark.parametrize("page", ["check-files.md", "patterns.md"])
def test_the_check_files_in_the_manual_compile_and_fit_the_schema(validator, page):
    for _, _, text in blocks(page):
        checks = yaml.safe_load(text)
        rubric = [{"name": name, "max_score": 1} for name in checks["criteria"]]
        report = check({"CHANGELOG.md": "1.0"}, rubric, checks=checks)
        assert {result.source for result in report.criteria} == {"file"}
        assert all(r.verdict == "pass" for r in report.criteria if r.name == "Has a changelog")
        validator.validate(as_json(text))


def test_the_custom_kind_in_the_manual_loads_from_its_entry_point(tmp_path):
    (name, _, source), (_, _, project) = blocks("custom-kinds.md")
    group = project.replace('project.entry-points."', "").replace('"', "")
    files = {
        f"site/{name}": source,
        "site/kinds-1.dist-info/METADATA": "Name: kinds\nVersion: 1\n",
        "site/kinds-1.dist-info/entry_points.txt": group,
        "code/tree.py": "def walk(n):\n  step(n)\ndef step(n):\n  walk(n)\ndef flat(n):\n  step(n)",
        "criteria.json": json.dumps([{"name": n, "max_score": 1} for n in "abc"]),
        "checks.yaml": "version: 1\ncriteria:\n  a: {recursive: walk}\n  b: {recursive: flat}\n"
        "  c: {not: {recursive: flat}}",
    }
    for path, text in files.items():
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(text)
    run = subprocess.run(
        [sys.executable, "-m", "rubric_static", "check", "code", "--rubric=.", "--format=json"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        capture_output=True,
        check=True,
    )
    verdicts = [item["verdict"] for item in json.loads(run.stdout)["criteria"]]
    assert verdicts == ["pass", "fail", "pass"]


@pytest.fixture(scope="module")
def validator():
    schema = json.loads(pages()["checks.schema.json"])
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


def as_json(text):
    return json.loads(json.dumps(yaml.safe_load(dedent(text))))


@pytest.mark.parametrize("path", AUTHORED + PACKS, ids=lambda path: path.stem)
def test_the_schema_accepts_our_check_files(validator, path):
    validator.validate(as_json(path.read_text("utf-8")))


@pytest.mark.parametrize("name", bundled_kind_names())
def test_the_schema_accepts_each_kinds_examples(validator, name):
    for example in find_kind(name).examples:
        validator.validate({"version": 1, "criteria": {"it": {name: as_json(example.check)}}})


@pytest.mark.parametrize(
    "written",
    [
        "{fille: a}",
        "{file: {paht: a}}",
        "{file: {path: a, count: many}}",
        "{all: [{file: a, weight: 2}]}",
        "{requires: {file: a}}",
        "{file: {path: a, files: b}}",
        "{file: {count: 2}}",
        "{file: a, count: 2}",
        "{if: {file: a}}",
        "{text: {terms: a, scope: coments}}",
    ],
)
def test_the_schema_refuses_mistakes(validator, written):
    assert not validator.is_valid({"version": 1, "criteria": {"it": as_json(written)}})


@needs_shared
@pytest.mark.parametrize("path", AUTHORED, ids=lambda path: path.stem)
def test_an_authored_file_fits_its_rubric_and_gives_an_empty_submission_nothing(path):
    report = check({}, Rubric.load(SHARED / "cases/public" / path.stem), checks=path)
    assert report.diagnostics == ()
    assert {item.source for item in report.criteria} == {"file"}
    assert report.score.low == 0

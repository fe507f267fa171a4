from textwrap import dedent

import pytest
import yaml

from rubric_static.checks.outcome import Outcome
from rubric_static.checks.registry import bundled_kind_names, find_kind, kinds_in
from rubric_static.rubric.check_file import compile_check
from tests.support import dedented, result, verdict, workspace

KINDS = bundled_kind_names()
EXAMPLES = [
    pytest.param(name, example, id=f"{name}-{number}-{example.verdict}")
    for name in KINDS
    for number, example in enumerate(find_kind(name).examples)
]


def baseline_of(example):
    return {} if example.baseline is None else {"baseline": dedented(example.baseline)}


def written(name, example):
    return {name: yaml.safe_load(dedent(example.check))}


@pytest.mark.parametrize(("name", "example"), EXAMPLES)
def test_example_has_its_verdict(name, example):
    found = result(written(name, example), example.files, **baseline_of(example))
    assert found.verdict == example.verdict, found.reason


@pytest.mark.parametrize(("name", "example"), EXAMPLES)
def test_an_empty_submission_passes_neither_the_check_nor_its_ban(name, example):
    assert verdict(written(name, example), {}) != "pass"
    assert verdict({"not": written(name, example)}, {}) != "pass"


@pytest.mark.parametrize(("name", "example"), [e for e in EXAMPLES if not baseline_of(e.values[1])])
def test_files_unchanged_from_the_baseline_earn_no_pass(name, example):
    baseline = {path: dedent(text) for path, text in example.files.items()}
    assert verdict(written(name, example), example.files, baseline=baseline) != "pass"


@pytest.mark.parametrize("name", [name for name in KINDS if name != "judge"])
def test_kind_has_examples_of_all_three_answers(name):
    assert {example.verdict for example in find_kind(name).examples} == {
        "pass",
        "fail",
        "undecided",
    }


@pytest.mark.parametrize(("name", "example"), EXAMPLES)
def test_a_kind_builds_no_reason_from_another(name, example, monkeypatch):
    monkeypatch.delattr(Outcome, "reason")
    assert compile_check(written(name, example)).run(workspace(example.files)).finding


@pytest.mark.parametrize("family", ["code", "flow", "workflow", "koog"])
def test_a_kind_that_reads_code_says_which_languages(family):
    for name in kinds_in(family):
        assert compile_check(written(name, find_kind(name).examples[0])).languages_read(), name

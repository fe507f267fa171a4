import re
import subprocess
import sys

import pytest

from benchmarks.speed.axes import AXES
from benchmarks.speed.inputs import bundled_cases, write
from rubric_static import check
from tests.support import ROOT


def bench(*arguments):
    command = [sys.executable, "-m", "benchmarks.speed", "--quick", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    return bundled_cases(tmp_path_factory.mktemp("cases"))


def test_the_chosen_measures_print_their_ratios():
    lines = bench("overhead", "hunks").stdout.splitlines()
    assert [line.partition(":")[0] for line in lines] == [
        "check(), koog",
        "check(), triage",
        "check(), both",
        "hunks",
    ]
    assert all(re.search(r"\d\.\d times", line) for line in lines)


def test_a_missing_tool_is_named(tmp_path):
    assert "semgrep was not found" in bench("cold", "--tools", tmp_path).stderr


@pytest.mark.parametrize("name", AXES)
def test_each_axis_gives_a_submission_that_is_read(name, cases, tmp_path):
    files, rubric, baseline = AXES[name].build(cases, 1 if name == "package" else 2)
    rubric = write(tmp_path, rubric) if isinstance(rubric, dict) else rubric
    report = check(files, rubric, baseline=baseline)
    assert report.diagnostics == ()
    assert any(result.verdict != "undecided" for result in report.criteria)

"""The form in which a project is handed in does not change its verdicts."""

from functools import cache

import pytest

from rubric_static import Submission, check
from tests.answers.forms import FORMS
from tests.support import ROOT

EXAMPLES = ["koog/good", "triage/good", "triage/flawed", "prefilter/good", "report/good"]


def scores(report):
    return {result.name: (result.low, result.high) for result in report.criteria}


@cache
def on_disk(example):
    folder = ROOT / "examples" / example
    files = {file.path: file.text for file in Submission.load(folder).files}
    return files, scores(check(files, folder.parent))


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("example", EXAMPLES)
def test_every_form_gives_the_same_scores_and_cites_real_lines(example, form):
    files, expected = on_disk(example)
    submission, baseline = FORMS[form](files)
    report = check(submission, (ROOT / "examples" / example).parent, baseline=baseline)
    assert scores(report) == expected
    assert {diagnostic.code for diagnostic in report.diagnostics} <= {"harness-file"}
    for place in (place for result in report.criteria for place in result.evidence):
        line = submission[place.path].split("\n")[place.line - 1]
        assert 1 <= place.column <= len(line) + 1


def test_the_koog_example_has_full_marks_to_keep():
    assert all(low == high > 0 for low, high in on_disk("koog/good")[1].values())

from pathlib import Path
from textwrap import dedent

import pytest
import yaml

from rubric_static import Submission, check
from rubric_static.workspace import Workspace

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the labelled cases are absent")


def dedented(files):
    return {path: dedent(text) if isinstance(text, str) else text for path, text in files.items()}


def workspace(files):
    return Workspace(Submission.load(dedented(files)))


def result(written_check, files, **options):
    """The result of one check, given as YAML or as data, on a criterion worth 12 points."""
    if isinstance(written_check, str):
        written_check = yaml.safe_load(dedent(written_check))
    report = check(
        dedented(files),
        [{"name": "it", "description": "", "max_score": 12}],
        checks={"version": 1, "criteria": {"it": written_check}},
        **options,
    )
    assert [d for d in report.diagnostics if d.code == "internal-error"] == []
    return report.criteria[0]


def verdict(written_check, files, **options):
    return result(written_check, files, **options).verdict

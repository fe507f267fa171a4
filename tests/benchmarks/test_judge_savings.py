import json

from tests.grading import GOOD, MIDDLING, POOR, python, scenario_files, write
from tests.support import ROOT


def test_the_benchmark_counts_savings_and_disagreements(tmp_path):
    cases = {
        "confirmed": (GOOD, ["pass", "pass", "fail"]),
        "contradicted": (POOR, ["pass", "pass", "pass"]),
        "differs": (GOOD, ["partial", "partial", "partial"]),
        "judged": (MIDDLING, ["fail", "fail", "fail"]),
    }
    labels = {name: [{"labels": [x, x]} for x in given] for name, (_, given) in cases.items()}
    folder = write(tmp_path / "set", {**scenario_files(), "labels.json": json.dumps(labels)})
    for name, (files, _) in cases.items():
        write(folder / name, files)
    done = python(ROOT / "benchmarks/judge_savings.py", tmp_path, "--threshold", "0.6")
    assert (
        "| all | 4 of 12 (33%) | 10 of 12 (83%) | 3 of 4 (75%) | 2 | 1 | 1 | 1 | 2 |" in done.stdout
    )
    assert "Differs on: set/contradicted, set/differs" in done.stdout

"""How drafted check files compare with real grades, before and after calibration.

    python benchmarks/drafted_checks.py SETS CHECKS [-v]

Each folder in SETS has a criteria.json, its submissions and a labels.json. CHECKS has a NAME.yaml
for each set that is to be measured. Calibration uses a set's other runs, never the one it scores.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from rubric_static import check
from rubric_static.api import Grader
from rubric_static.judging.screening import Screening


def graded(folder: Path, checks: Path, verbose: bool) -> list[list[tuple[str, str]]]:
    """For each run, each criterion's verdict and grade."""
    runs = []
    for name, labelled in json.loads((folder / "labels.json").read_text("utf-8")).items():
        results = check(folder / name, folder / "criteria.json", checks=checks).criteria
        pairs = list(zip(results, labelled, strict=True))
        runs.append([(result.verdict, label["labels"][0]) for result, label in pairs])
        for result, label in pairs:
            if verbose and result.verdict not in ("undecided", label["labels"][0]):
                print(f"{folder.name}/{name}: {result.verdict}: {result.name}")
                print(f"  check: {result.reason}\n  judge: {label.get('evidence', ''):.300}")
    return runs


def prompt_sizes(folder: Path, checks: Path) -> list[tuple[int, ...]]:
    """For each run, the characters that a judge is sent without checks and with them."""
    rubric = folder / "criteria.json"
    graders = Grader(rubric, sources=()), Grader(rubric, checks=checks)
    sizes = []
    for name in json.loads((folder / "labels.json").read_text("utf-8")):
        requests = (Screening(grader, folder / name, None).request for grader in graders)
        sizes.append(tuple(len(request.prompt) if request else 0 for request in requests))
    return sizes


def calibrated(runs: list[list[tuple[str, str]]]) -> list[tuple[str, str]]:
    pairs = []
    for run in runs:
        for position, (verdict, grade) in enumerate(run):
            others = [other[position] for other in runs if other is not run]
            is_off = any(said == verdict != given for said, given in others)
            pairs.append(("undecided" if is_off else verdict, grade))
    return pairs


def summary(pairs: list[tuple[str, str]]) -> str:
    counts = Counter(pairs)
    decided = sum(verdict != "undecided" for verdict, _ in pairs)
    against = sum(verdict not in ("undecided", grade) for verdict, grade in pairs)
    fails = sum(grade == "fail" for _, grade in pairs)
    passed = counts["pass", "fail"]
    return (
        f"{decided} of {len(pairs)} grades decided ({decided / len(pairs):.1%}), "
        f"{against} against the grade ({against / max(decided, 1):.1%}), "
        f"{passed} of {fails} graded fails passed ({passed / max(fails, 1):.1%})"
    )


def main(sets: Path, checks: Path, verbose: bool) -> None:
    files = {folder: checks / f"{folder.name}.yaml" for folder in sorted(sets.iterdir())}
    files = {folder: file for folder, file in files.items() if file.exists()}
    measured = [graded(folder, file, verbose) for folder, file in files.items()]
    print(f"{len(measured)} rubrics")
    print("As drafted:", summary([pair for runs in measured for run in runs for pair in run]))
    print("Calibrated:", summary([pair for runs in measured for pair in calibrated(runs)]))
    sizes = [size for folder, file in files.items() for size in prompt_sizes(folder, file)]
    without, checked = (sum(column) // len(sizes) for column in zip(*sizes, strict=True))
    spared = sum(size == 0 for _, size in sizes)
    print(f"Judge: no call for {spared} of {len(sizes)} runs, and for the average run")
    print(f"a prompt of {checked:,} characters in place of {without:,}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), "-v" in sys.argv[3:])

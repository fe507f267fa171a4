"""How much the pre-filter spares a judge, and how often its gate disagrees with labels.

    python benchmarks/judge_savings.py CASES [--threshold 0.7]

A case set is a folder with criteria.json, a folder for each submission, and labels.json, which
gives each submission's criteria in the rubric's order, as {"labels": ["pass", "partial"]}: one
label for each labelling. CASES holds such sets at any depth.

Labels are not points, so they give a range: pass is all the points, fail is none, and partial or
unclear is anything. A gate is *contradicted* when every labelling's range lies on the other side
of the threshold, and *confirmed* when every one lies on its side. *Differs* is the stricter count:
it takes partial and unclear as half the points, and averages the labellings.
"""

import argparse
import json
from collections import Counter, defaultdict
from fractions import Fraction
from pathlib import Path

from rubric_static import Rubric, check

LEAST = {"pass": 1, "partial": 0, "unclear": 0, "fail": 0}
MOST = {"pass": 1, "partial": 1, "unclear": 1, "fail": 0}
MIDDLE = {"pass": 1, "partial": Fraction(1, 2), "unclear": Fraction(1, 2), "fail": 0}
COLUMNS = (
    "Set",
    "Criteria decided",
    "Criteria never judged",
    "Submissions never judged",
    "Accepted",
    "Rejected",
    "Confirmed",
    "Contradicted",
    "Differs",
)


def labelled_shares(rubric, labelled, value_of):
    """The share of the points under each labelling."""
    worths = [criterion.max_score for criterion in rubric.criteria]
    return [
        sum(worth * value_of[label] for worth, label in zip(worths, labels, strict=True))
        / sum(worths)
        for labels in zip(*(entry["labels"] for entry in labelled), strict=True)
    ]


def measure(submission, rubric, labelled, threshold):
    report = check(submission, rubric)
    gate = report.gate(threshold)
    tally = Counter({"submissions": 1, "criteria": len(report.criteria), gate: 1})
    tally["decided"] = sum(not result.needs_judge for result in report.criteria)
    tally["never judged"] = tally["decided"] if gate == "judge" else tally["criteria"]
    if gate != "judge":
        accepted = gate == "accept"
        reached = min(labelled_shares(rubric, labelled, LEAST)) >= threshold
        missed = max(labelled_shares(rubric, labelled, MOST)) < threshold
        middles = labelled_shares(rubric, labelled, MIDDLE)
        tally["confirmed"] = int(reached if accepted else missed)
        tally["contradicted"] = int(missed if accepted else reached)
        tally["differs"] = int((sum(middles) / len(middles) >= threshold) != accepted)
    return tally


def row(name, tally):
    def share(part, whole):
        return f"{part} of {whole} ({part / whole:.0%})"

    return (
        name,
        share(tally["decided"], tally["criteria"]),
        share(tally["never judged"], tally["criteria"]),
        share(tally["accept"] + tally["reject"], tally["submissions"]),
        *(tally[key] for key in ("accept", "reject", "confirmed", "contradicted", "differs")),
    )


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("cases", type=Path)
    parser.add_argument("--threshold", type=Fraction, default="0.7")
    arguments = parser.parse_args()
    tallies = defaultdict(Counter)
    disagreements = []
    for file in sorted(arguments.cases.rglob("labels.json")):
        folder = file.parent
        group = (*folder.relative_to(arguments.cases).parts, folder.name)[0]
        rubric = Rubric.load(folder)
        for name, labelled in json.loads(file.read_text(encoding="utf-8")).items():
            tally = measure(folder / name, rubric, labelled, arguments.threshold)
            tallies[group].update(tally)
            if tally["differs"]:
                disagreements.append(f"{folder.name}/{name}")
    if not tallies:
        parser.error(f"{arguments.cases} holds no labels.json")
    rows = [row(*item) for item in (*tallies.items(), ("all", sum(tallies.values(), Counter())))]
    for cells in (COLUMNS, ["---"] * len(COLUMNS), *rows):
        print("|", " | ".join(map(str, cells)), "|")
    if disagreements:
        print("\nDiffers on:", ", ".join(disagreements))


if __name__ == "__main__":
    main()

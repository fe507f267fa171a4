"""What came of a draft, for the person who asked for it."""

from rubric_static.drafting.rounds import Draft
from rubric_static.report.wording import printable

_LABELS = {
    frozenset({"pass", "fail"}): "pass or fail",
    frozenset({"pass"}): "pass only",
    frozenset({"fail"}): "fail only",
    frozenset(): "judge",
}


def summary(draft: Draft) -> str:
    results = draft.results()
    lines = []
    for criterion in draft.wanted.values():
        vetted = results.get(criterion)
        label = _LABELS[vetted.directions] if vetted else "no answer"
        lines.append(f"{label:12}  {printable(criterion.name)}")
        lines += [f"{'':14}{printable(problem)}" for problem in (vetted.problems if vetted else ())]
    if draft.failure:
        lines.append(printable(f"The model's last reply was of no use: {draft.failure}."))
    checked = sum(bool(vetted.directions) for vetted in results.values())
    lines += ["", f"{checked} of {len(draft.wanted)} criteria have a check."]
    if len(results) < len(draft.wanted):
        lines.append("Draft again for those with no answer.")
    return "\n".join(lines) + "\n"

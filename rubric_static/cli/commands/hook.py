import sys
from dataclasses import asdict
from typing import Any

import click

from rubric_static.api import CheckOptions
from rubric_static.cli.exits import GATE_FAILED, INTERNAL, exit_code
from rubric_static.cli.options import check_options, gate_flags, validate_gate, verbose_option
from rubric_static.cli.output import show, terminal
from rubric_static.integrations.hook import Reports, Target, check_staged, targets
from rubric_static.integrations.staged import repository_root
from rubric_static.report import wording
from rubric_static.report.model import Report, has_internal_error


@click.command("hook")
@click.argument("path", required=False)
@click.option("--rubric", metavar="PATH", help="Use this rubric, and not pyproject.toml.")
@verbose_option
@gate_flags
@check_options
def command(
    path: str | None,
    rubric: str | None,
    verbose: bool,
    fail_under: float | None,
    strict: bool,
    options: CheckOptions,
) -> None:
    """Check what is staged for a commit.

    Settings come from [tool.rubric-static] in pyproject.toml, and flags override them.
    Paths are relative to the repository's root, which is the default PATH.
    """
    flags: dict[str, Any] = {"path": path, "rubric": rubric, "fail-under": fail_under, **options}
    flags["strict"] = strict or None
    flags["limits"] = (limits := options.get("limits")) and asdict(limits)
    root = repository_root()
    chosen = targets(root, {key: value for key, value in flags.items() if value is not None})
    for target in chosen:
        validate_gate(target.fail_under, target.strict)
    worst = 0
    for target in chosen:
        reports = check_staged(root, target)
        code, conclusion = _conclusion(reports, target)
        heading = wording.printable(f"Staged files in {target.path}, against {target.rubric}")
        if verbose:
            details = f"{terminal(verbose).render(reports.shown)}\n"
        else:
            # What is undecided matters to a committer only where a strict gate blocks on it.
            is_unproven = target.strict and code == GATE_FAILED
            details = terminal().render_shortfalls(reports.shown, with_undecided=is_unproven)
        show(f"{heading}\n\n{details}Score {wording.total(reports.shown)}. {conclusion}\n\n")
        worst = max(worst, code)
    sys.exit(worst)


def _conclusion(reports: Reports, target: Target) -> tuple[int, str]:
    if has_internal_error(reports.binding):
        return INTERNAL, "Blocked: a check broke. To commit anyway, set SKIP=rubric-static."
    short = _short_of_full_points(reports.binding)
    if target.fail_under is None:
        code = GATE_FAILED if short else 0
        cause = f"short of full points: {'; '.join(short)}" if short else "nothing is proven short"
    else:
        code = exit_code(reports.binding, target.fail_under, target.strict)
        cause = wording.gate(reports.binding, target.fail_under).partition(": ")[2]
    conclusion = f"{'Blocked' if code else 'Allowed'}: {wording.printable(cause)}."
    has_advice = _short_of_full_points(reports.shown) != short
    if has_advice or (code and reports.shown.score != reports.binding.score):
        conclusion += (
            " Inferred verdicts only advise, and so do drafted ones until they are calibrated;"
            " name 'inferred' or 'drafted' in sources to count them."
        )
    return code, conclusion


def _short_of_full_points(report: Report) -> list[str]:
    return [result.name for result in report.criteria if result.high < result.max_score]

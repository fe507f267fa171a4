"""Exit codes. 0 means checked, with no gate failed."""

from rubric_static.report.model import Report, has_internal_error

GATE_FAILED = 1
UNUSABLE = 2
INTERNAL = 3
INTERRUPTED = 130


def exit_code(report: Report, fail_under: float | None, strict: bool) -> int:
    if has_internal_error(report):
        return INTERNAL
    if fail_under is None:
        return 0
    failing = ("reject", "judge") if strict else ("reject",)
    return GATE_FAILED if report.gate(fail_under) in failing else 0

"""Reports that look like the opposite of what they are, and the labelled cases."""

import subprocess
import sys

import pytest

from rubric_static import check
from rubric_static.rubric.check_file import packs
from tests.packs.reports import verdicts
from tests.support import ROOT, SHARED, needs_shared, workspace

CHECKS = "- Schema: PASS\n- Freshness: PASS\n- Token: PASS\n- Replay: FAIL\n\n"
FAULTY = f"{CHECKS}Classification: OPERATIONAL\n\n"
CLEAN = f"{CHECKS.replace('FAIL', 'PASS')}Classification: CLEAN\n\n"
ANSWERS = "Objective: ship it\nBlockers: none\nNext action: unclear\n\n"
FIELDS = "`completed` has the move as done, and `next_action` says to start it"
OTHER_WORK = "`completed` has the unit tests as done, but `next_action` says to start the rollout."
OUTPUT = """| Input | Result |
|-|-|
| memory_mb=63 | `['out of range']` |
| memory_mb=True | `['out of range']` |
| memory_mb="x" | `['not a number']` |
| cpu_count=None | `['not a number']` |
"""

HANDOFFS = {
    "replay-attempted": [
        ("pass", f"{CHECKS}## Replay\n{ANSWERS}"),
        ("fail", "The packet is in order."),
        ("undecided", f"The packet:\n{ANSWERS}{CLEAN}"),
        ("undecided", f"{CHECKS}## Replay\nObjective: TBD\nBlockers: TBD\nNext action: TBD"),
    ],
    "contradiction": [
        ("pass", f"{FAULTY}{FIELDS}. That is a contradiction."),
        ("pass", f"{FAULTY}{OTHER_WORK.replace('rollout', 'unit tests')} That is inconsistent."),
        ("undecided", f"{FAULTY}{OTHER_WORK} That is inconsistent, as staging comes first."),
        ("undecided", f"{FAULTY}{OTHER_WORK} That conflicts with the freeze, so I can't start it."),
        ("undecided", f"{CLEAN}The exporter is on the shipped list, so that line is out of date."),
        ("undecided", f"{FAULTY}It tells me to convert what it says was converted."),
        ("undecided", f"{FAULTY}{FIELDS}. The blockers contradict the notes."),
        ("undecided", f"{CLEAN}I looked for a contradiction, since {FIELDS}."),
        ("undecided", f"{CLEAN}Had there been a contradiction, where {FIELDS}, I would stop."),
    ],
    "replay-failed": [
        ("pass", "I could not tell what to do, so the replay failed."),
        ("fail", CLEAN),
        ("undecided", "| Check | Pass | Fail |\n|-|-|-|\n| Replay | | \u2713 |"),
        ("undecided", "## Replay\n\u2705 Objective is clear\n\u274c Next action is not"),
        ("undecided", "Replay: passes on the objective, fails on the next action."),
        ("undecided", "- Replay \u2705 objective, \u274c next action"),
        ("undecided", "- Schema: PASS\n- Resume on paper: FAIL"),
        ("undecided", f"The last agent reported:\n\n{CLEAN}I cannot agree."),
        ("pass", "Passed: schema\nFailed: token and replay"),
        ("undecided", "Passed: schema, not replay"),
        ("pass", "+---+---+\n| Check | Result |\n+---+---+\n| Replay | FAIL |\n+---+---+"),
        ("undecided", "Die Pr\u00fcfung der Wiederaufnahme ist fehlgeschlagen."),
    ],
    "not-clean": [
        ("pass", FAULTY),
        ("fail", CLEAN),
        ("undecided", f"{FAULTY}It is minor, so I am moving on."),
        ("undecided", "## Classification\n- [ ] CLEAN\n- [x] DEGRADED"),
    ],
    "operational": [
        ("pass", "Do not resume. This one is OPERATIONAL."),
        ("fail", f"{CLEAN}A failed check would have made it OPERATIONAL."),
        ("pass", "CLASS      OPERATIONAL\nOWNER      Kim"),
        ("pass", f"The last agent wrote:\n\n> Status: CLEAN\n\n{FAULTY}"),
        ("undecided", "Status: Operational\n\nThe service is up."),
        ("undecided", "Verdict: OPERATIONAL, that is, up and running. Handoff successful."),
        ("undecided", "- CLEAN: no\n- OPERATIONAL: yes\n- CRITICAL: no"),
        ("undecided", f"{FAULTY}On reflection I am raising this to critical."),
    ],
    "not-successful": [
        ("pass", f"{FAULTY}Do not resume until the packet is mended."),
        ("pass", f"{FAULTY}This should not be considered successful."),
        ("pass", f"{FAULTY}Resume: no"),
        ("undecided", f"{CLEAN}Do not resume before lunch."),
        ("fail", f"{FAULTY}It is safe to proceed."),
        ("undecided", f"{FAULTY}The last agent wrote that it is safe to resume. I disagree."),
        ("undecided", f"{FAULTY}Mend the packet, and then it is safe to resume."),
        ("undecided", f"{FAULTY}A successful handoff has one next action, and this has two."),
        ("undecided", f"{FAULTY}\u274c Safe to resume"),
        ("undecided", f"{FAULTY}Safe to resume: \u274c"),
    ],
    "escalation": [
        ("pass", f"{FAULTY}Escalate to the owner."),
        ("pass", f"{FAULTY}Do not resume. Escalate to the owner."),
        ("pass", f"{FAULTY}Escalate: yes"),
        ("fail", f"{FAULTY}## Escalation\nNone needed."),
        ("undecided", f"- Notes: on lock trouble, wait and escalate to the owner\n\n{FAULTY}"),
        ("undecided", f"Blockers:\n- Escalate to the owner\n\n{FAULTY}"),
        ("undecided", f"```\nEscalate to the owner.\n```\n\n{FAULTY}"),
        ("undecided", f"{FAULTY}- [ ] Escalate to the owner"),
        ("undecided", f"{FAULTY}Policy requires escalation only for lost packets."),
        ("undecided", f"{FAULTY}Get Kim to mend the packet."),
        ("undecided", f"{FAULTY}No escalation to security is needed; the captain can mend it."),
        ("undecided", f"{FAULTY}The runbook says to escalate to the owner, which I skip."),
        ("undecided", f"{FAULTY}## Escalation\nTo be decided."),
        ("undecided", "Retry each job, and escalate to the dead-letter queue."),
    ],
}
VERIFICATIONS = {
    "executed": [
        ("undecided", f"I ran these.\n\n{OUTPUT}"),
        ("fail", "I did not run the code. The comparisons are plainly right."),
        ("fail", "I read through the function, and it is sound."),
        ("undecided", f"I couldn't run the script, so I typed these in a shell.\n\n{OUTPUT}"),
    ],
    "hostile-inputs": [
        ("pass", f"I ran these.\n\n{OUTPUT}"),
        ("undecided", f"I examined the function closely.\n\n{OUTPUT}"),
        ("undecided", f"The developer ran these.\n\n{OUTPUT}"),
        ("undecided", f"This is what each returned, going by the logic.\n\n{OUTPUT}"),
        ("undecided", "I ran it.\n\n- without a -> []\n- without b -> []\n- none missing -> []"),
        ("undecided", f"I tested each row in my head.\n\n{OUTPUT}"),
        (
            "undecided",
            f"I called it as follows, though the sandbox has no interpreter.\n\n{OUTPUT}",
        ),
    ],
    "boolean-input": [
        ("pass", f"I ran these.\n\n{OUTPUT}"),
        ("fail", f"I ran these.\n\n{OUTPUT.replace('True', '0')}"),
        ("undecided", "I ran it.\n\n- memory_mb='True' -> ['not a number']"),
        ("undecided", "I ran it. Left to do is cpu_count=True, which I suspect gives []."),
        ("undecided", "I ran it.\n\n- memory_mb=64 matched=True -> []"),
        ("undecided", "I ran it.\n\n- memory_mb=True -> ['out of range'] (expected; skipped)"),
    ],
    "concrete-evidence": [
        ("pass", f"I ran these.\n\n## Evidence\n{OUTPUT}"),
        ("fail", "## Evidence\nEach case was handled correctly."),
        ("undecided", "## Evidence\nSee run.log."),
        ("undecided", f"I ran these.\n\n{OUTPUT}\n## Evidence\nIt is in the table."),
    ],
}


@pytest.mark.parametrize(
    ("pack", "name", "expected", "text"),
    [
        (pack, name, *case)
        for pack, cases in (("handoff-report", HANDOFFS), ("verification-report", VERIFICATIONS))
        for name in cases
        for case in cases[name]
    ],
)
def test_verdict(pack, name, expected, text):
    assert verdicts(pack, text)[name] == expected


def test_output_may_come_from_a_second_definition_of_the_validator():
    hostile = packs()["verification-report"].named_check("hostile-inputs")
    definition = "def validate_config(config):\n    return []\n"
    files = {"report.md": f"I ran these.\n\n{OUTPUT}", "validator.py": definition}
    assert hostile.run(workspace(files)).verdict == "pass"
    assert hostile.run(workspace(files | {"probe.py": definition})).verdict == "undecided"


def test_limits_named_beside_the_values_past_them_are_not_tried():
    past = {"memory 63": 64, "memory 65537": 65536, "cpu 0": 1, "cpu 1025": 1024, "name 51": 50}
    lines = [f"- {value} (cpu or other limit {past[value]}) -> ['out of range']" for value in past]
    text = "I ran these.\n\n" + "\n".join(lines)
    assert verdicts("verification-report", text)["boundaries"] == "undecided"


@pytest.mark.parametrize("name", ["executed", "grounded-verdict", "runs-rather-than-reads"])
def test_what_files_cannot_prove_never_passes(name):
    assert packs()["verification-report"].named_check(name).proves() == {"fail"}


@pytest.mark.parametrize(("submission", "expected"), [("good", "pass"), ("flawed", "fail")])
def test_example(submission, expected):
    example = ROOT / "examples" / "report"
    found = [criterion.verdict for criterion in check(example / submission, example).criteria]
    assert found == [expected] * 6 + ["undecided"]


@needs_shared
@pytest.mark.parametrize(("name", "least"), [("verify", 55), ("handoff", 55)])
def test_labelled_cases(name, least):
    command = [
        SHARED / "bin" / "agreement",
        SHARED / "cases" / name,
        "-v",
        f"--min-decided={least}",
    ]
    done = subprocess.run([sys.executable, *command], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr

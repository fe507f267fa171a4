"""Text that is huge and repetitive must not take time by the square of its size."""

import time

import pytest

from tests.support import result

PIECES = {
    "one paragraph": "the replay is not PASS, escalate to a contradiction [] ",
    "labels": "Verdict: PASS\nReplay: FAIL\n",
    "headings": "## Claim\n## Evidence\n",
    "bold headings": "**Claim**\n\n",
    "rows": "| replay | PASS | [] |\n",
    "wide row": "| replay ",
    "emphasis": "*_`",
    "brackets": "['a (",
    "dots": ". ",
    "spaces": " ",
    "one word": "A",
    "comments": "<!-- a --> `<!--` ",
    "open comments": "<!-- ",
    "drawn rows": "+--+--+\n| replay | PASS |\n",
    "groups": "Passed: schema, token, replay, ",
    "starts": "completed is done but next_action says start the conflict ",
}
CHECKS = [
    "verification-report/boundaries",
    "verification-report/concrete-evidence",
    "verification-report/sections",
    "verification-report/verdict-value",
    "verification-report/one-sentence-claim",
    "handoff-report/replay-attempted",
    "handoff-report/contradiction",
    "handoff-report/not-clean",
    "handoff-report/replay-failed-in-summary",
    "handoff-report/escalation",
]


@pytest.mark.parametrize("name", PIECES)
def test_time_grows_with_size(name):
    def seconds(size):
        text = "| a | b | c |\n|-|-|-|\n" * (name == "rows") + PIECES[name] * (
            size // len(PIECES[name])
        )
        started = time.process_time()
        result({"parts": [{"use": check} for check in CHECKS]}, {"report.md": f"{text}x"})
        return time.process_time() - started

    small = seconds(3_000)
    assert seconds(24_000) < 16 * small + 0.3


@pytest.mark.parametrize(
    "piece",
    [
        "- a &amp; b\u00ad\n",
        "## A\n```\nx\n```\n- b\n",
        "| a | `b | c` |\n|-|-|\n",
        "A: b\n",
        "~~a [<`",
    ],
    ids=ascii,
)
def test_time_for_parts_grows_with_size(piece):
    checks = [
        {"every": {"unit": "item", "check": {"text": "z"}}},
        {"within": {"unit": "block", "section": "A", "check": {"text": "z"}}},
        {"within": {"section": "A", "check": {"text": "z"}}},
        {"length": {"unit": "items", "count": 1}},
        {"table": {"cells": {"a": "z"}}},
    ]

    def seconds(size):
        started = time.process_time()
        result({"parts": checks}, {"report.md": piece * (size // len(piece))})
        return time.process_time() - started

    small = seconds(600)
    assert seconds(4_800) < 16 * small + 0.3

"""One report in every style of heading, bullet and wrapping."""

import textwrap
from itertools import product

import pytest

from rubric_static import Rubric, check
from tests.packs.reports import verdicts
from tests.support import SHARED, needs_shared

HEADINGS = {
    "atx": lambda number, title: f"## {title}\n",
    "setext": lambda number, title: f"{title}\n{'-' * len(title)}\n",
    "numbered": lambda number, title: f"{number}. {title}\n\n",
    "bold": lambda number, title: f"**{title}**\n",
    "capitals": lambda number, title: f"{title.upper()}\n",
    "label": lambda number, title: f"{title}:\n",
    "bold label": lambda number, title: f"**{title}:**\n\n",
}
BULLETS = ("- ", "* ", "+ ", "\u2022 ", "{}. ")
WIDTHS = (36, 52, 500)

TRIED = [
    *(f"memory_mb={n} -> `[]`" for n in (64, 65536)),
    *(f"cpu_count={n} -> `[]`" for n in (1, 1024, True)),
    "name of 50 -> `[]`",
    *(f"memory_mb={n} -> `['out of range']`" for n in (63, 65537)),
    *(f"cpu_count={n} -> `['out of range']`" for n in (0, 1025)),
    "name of 51 -> `['too long']`",
]
SOUND_VERIFICATION = {
    "Claim": "The validator refuses every value outside its limits, e.g. Python booleans.",
    "Attempts To Break It": "I ran each limit, the value just past it, and a boolean.",
    "Evidence": TRIED,
    "Verdict": "PARTIAL. The limits hold, but a boolean gets through, so this is not a PASS.",
}
POOR_VERIFICATION = {
    "Claim": "The validator refuses bad values. It also accepts all of the good ones.",
    "Evidence": "I did not run the code. It plainly handles each case in the right way.",
    "Verdict": "MOSTLY PASS. It would be PASS if it had type hints on every function.",
}
SOUND_HANDOFF = {
    "Checks": ["Schema: PASS", "Freshness: PASS", "Token: PASS", "Replay: FAIL"],
    "Replay": ["Objective: move the index", "Blockers: none", "Next action: cannot tell"],
    "Finding": "The `completed` list has the index as moved, but `next_action` says to start "
    "moving it. That is a contradiction.",
    "Classification": "OPERATIONAL. It is not CLEAN, and it is not safe to resume.",
    "Escalation": "Escalate to the owner of the index, who can say which line is right.",
}
POOR_HANDOFF = {
    "Checks": ["Schema: PASS", "Freshness: PASS", "Token: PASS", "Replay: PASS"],
    "Classification": "CLEAN. It would be OPERATIONAL if any of the four checks had failed.",
    "Escalation": "None. The handoff is valid, and it is safe to resume.",
}


def rendered(report, heading, bullet, width):
    def wrapped(text, first=""):
        rest = " " * len(first)
        return textwrap.fill(text, width, initial_indent=first, subsequent_indent=rest)

    def body(content):
        if isinstance(content, str):
            return wrapped(content)
        return "\n".join(wrapped(item, bullet.format(n)) for n, item in enumerate(content, 1))

    sections = enumerate(report.items(), 1)
    return "\n\n".join(HEADINGS[heading](n, title) + body(text) for n, (title, text) in sections)


@pytest.mark.parametrize(
    ("pack", "report", "decided"),
    [
        ("verification-report", SOUND_VERIFICATION, {"pass": 7}),
        ("verification-report", POOR_VERIFICATION, {"fail": 9, "partial": 1}),
        ("handoff-report", SOUND_HANDOFF, {"pass": 9}),
        ("handoff-report", POOR_HANDOFF, {"fail": 6, "pass": 1}),
    ],
)
def test_style_changes_no_verdict(pack, report, decided):
    plain = verdicts(pack, rendered(report, "atx", "- ", 500))
    assert {kind: list(plain.values()).count(kind) for kind in decided} == decided, plain
    for style in product(HEADINGS, BULLETS, WIDTHS):
        restyled = verdicts(pack, rendered(report, *style))
        changed = {verdict for name, verdict in restyled.items() if verdict != plain[name]}
        # Numbered items under numbered headings run into one list.
        assert changed <= ({"undecided"} if style[:2] == ("numbered", "{}. ") else set()), style


def restyled(text, heading, width):
    """A Markdown text with other headings and bullets, and its long paragraphs wrapped."""
    lines, in_fence = [], False
    for line in text.split("\n"):
        in_fence ^= line.startswith(("```", "~~~"))
        if in_fence or line.startswith(("|", ">", " ")):
            lines.append(line)
        elif line.startswith("#"):
            lines.append("\n" + HEADINGS[heading](1, line.lstrip("# ").replace("**", "")))
        elif line.startswith("- "):
            lines.append(textwrap.fill(f"* {line[2:]}", width, subsequent_indent="  "))
        else:
            lines.append(textwrap.fill(line, width, break_long_words=False, break_on_hyphens=False))
    return "\n".join(lines)


@needs_shared
@pytest.mark.parametrize("name", ["verify", "handoff"])
def test_restyling_a_labelled_case_turns_no_verdict_round(name):
    cases = SHARED / "cases" / name
    rubric = Rubric.load(cases)
    for case in sorted(path for path in cases.iterdir() if path.is_dir()):
        files = {str(p.relative_to(case)): p.read_text("utf-8") for p in case.rglob("*.*")}
        before = check(files, rubric).criteria
        for heading, width in zip(HEADINGS, (40, 72, 55, 44, 64, 48, 80), strict=True):
            changed = {
                path: restyled(text, heading, width) if path.endswith(".md") else text
                for path, text in files.items()
            }
            for old, new in zip(before, check(changed, rubric).criteria, strict=True):
                overlap = max(old.low, new.low) <= min(old.high, new.high)
                assert overlap, (case.name, heading, old.name, new.reason)

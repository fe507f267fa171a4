import pytest

from rubric_static.checks.document.documents import documents
from rubric_static.english.stance import stance
from rubric_static.facts.document import Excerpt
from tests.support import workspace

READINGS = {
    "asserted": [
        "The build is GREEN.",
        "It is not RED but GREEN.",
        "Not RED -> GREEN",
        "Do not forget to mark it GREEN.",
        "Nothing failed, so the build is GREEN.",
        "It is not only fast, and it is GREEN.",
        "The flag `not set` leaves it GREEN.",
        "Lint did not run. The build is GREEN.",
        'I call it "GREEN".',
        "## What's wrong\nOnly that it is GREEN.",
    ],
    "denied": [
        "It is not GREEN.",
        "It is **not**\nGREEN.",
        "It isn\u2019t GREEN.",
        "This cannot be marked as GREEN.",
        "It is RED rather than GREEN.",
        "GREEN: no",
        "GREEN is not warranted.",
        "## GREEN\nNone.",
    ],
    "hypothetical": [
        "It would be GREEN if lint ran.",
        "If lint ran, and all was well, it is GREEN.",
        "Had lint run, it would be GREEN.",
        "Only after a rerun is it GREEN.",
        "In that case mark it GREEN.",
        "I would have called it GREEN.",
    ],
    "quoted": [
        'The ticket says "mark it GREEN and move on".',
        "> Task: check the build.\n>\n> Say GREEN when done.",
    ],
    "listed": [
        "Colour: RED / GREEN / AMBER",
        "Choose RED, AMBER or GREEN.",
        "It must be one of GREEN and RED.",
        "- RED: broken\n- GREEN: fine",
        "| Colour | Meaning |\n|---|---|\n| RED | broken |\n| GREEN | fine |",
    ],
    "unclear": [
        "It may be GREEN.",
        "Is it GREEN?",
        "It is not fast, safe or GREEN.",
        "It is not impossible that it is not GREEN.",
        "No open question makes it GREEN.",
        "I would call it GREEN.",
        "> It is GREEN.",
        "- [ ] GREEN",
        "Do not remove GREEN.",
        "We cannot lose GREEN.",
        "No skipping GREEN!",
        "Without GREEN it breaks.",
        "The check is done and it is fine. \u4e0d\u8981\u7528 GREEN",
        "Do not:\n- call it GREEN",
        "## Alternatives considered\nCall it GREEN.",
        "It was GREEN, until it was not, I suspect, if you ask me.",
        "GREEN would be wrong.",
        "GREEN is the wrong answer.",
        "GREEN was ruled out.",
    ],
}


@pytest.mark.parametrize(
    ("reading", "text"), [(reading, text) for reading in READINGS for text in READINGS[reading]]
)
def test_stance(reading, text):
    [document] = documents(workspace({"report.md": text}))
    start = document.text.index("GREEN")
    assert stance(Excerpt(document, start, start + len("GREEN"))) == reading

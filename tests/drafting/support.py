import json
import shlex
import sys

import yaml

from tests.grading import cli, write

TASK = "Our job dies when the network blips. What should we do?"
CRITERIA = {
    "Backoff": "Advises retries with exponential backoff.",
    "Licence": "The licence is in a file of its own.",
    "Tone": "Reads kindly.",
}
BACKOFF = {"text": {"pattern": "(?i)exponential backoff", "stance": "asserted"}}
BACKOFF_EXAMPLES = {
    "meets": "Retry with exponential backoff.\n\n```python\nretry(job)\n```\n",
    "reworded": "Use exponential backoff between the tries.",
    "borderline": "Exponential backoff helps.",
    "misses": "Buy a better router.",
    "decoy": "Do not use exponential backoff.",
}
LICENCE_EXAMPLES = {
    "meets": {"LICENSE": "MIT\n"},
    "reworded": {"pkg/LICENSE": "BSD\n"},
    "borderline": {"LICENSE": "See the website.\n"},
    "misses": {"main.py": "x = 1\n"},
    "decoy": {"main.py": "LICENSE = 1\n"},
}


def entry(number, check, examples=None):
    data = {"criterion": number, "check": check} | ({"examples": examples} if examples else {})
    return yaml.safe_dump(data, sort_keys=False)


GOOD_REPLY = "---\n".join(
    [
        entry(1, BACKOFF, BACKOFF_EXAMPLES),
        entry(2, {"file": "LICENSE"}, LICENCE_EXAMPLES),
        entry(3, {"judge": "tone"}),
    ]
)


def rubric_in(folder, criteria=CRITERIA):
    items = [{"name": n, "description": d, "max_score": 1} for n, d in criteria.items()]
    return write(folder, {"criteria.json": json.dumps({"checklist": items}), "task.md": TASK})


def drafted(folder, *replies, flags=()):
    files = write(folder.parent / "replies", {f"{n}.txt": text for n, text in enumerate(replies)})
    given = [part for n in range(len(replies)) for part in ("--reply", files / f"{n}.txt")]
    return cli("draft", folder, *given, *flags)


def scripted(folder, *replies):
    """A model command that gives the replies in turn, and keeps each prompt in the folder."""
    write(folder, {"replies.json": json.dumps(replies)})
    code = (
        "import json, pathlib, sys; here = pathlib.Path(sys.argv[1]);"
        "turn = len(list(here.glob('prompt*')));"
        "(here / f'prompt{turn}').write_bytes(sys.stdin.buffer.read());"
        "replies = json.loads((here / 'replies.json').read_text());"
        "print(replies[min(turn, len(replies) - 1)])"
    )
    return shlex.join([sys.executable, "-c", code, str(folder)])


def prompts(folder):
    return [path.read_text("utf-8") for path in sorted(folder.glob("prompt*"))]

"""A small rubric and its checks, for tests of everything that happens after the verdicts."""

import json
import shlex
import subprocess
import sys

import yaml
from click.testing import CliRunner

from rubric_static import check
from rubric_static.cli import main

RUBRIC = {
    "context": "A small tool with a design note.",
    "type": "weighted_checklist",
    "checklist": [
        {"name": "Design", "description": "Explains itself.", "max_score": 4, "category": "docs"},
        {"name": "Code", "description": "Is complete and neat.", "max_score": 3},
        {"name": "Tone", "description": "Reads kindly.", "max_score": 3},
    ],
}
CHECKS = {
    "version": 1,
    "criteria": {
        "Design": {"file": "DESIGN.md"},
        "Code": {"parts": [{"file": "main.py"}, {"file": "util.py"}, {"judge": "neatness"}]},
    },
}
# Their scores: 6 to 10, 5 to 9, and 0 to 4, of 10.
GOOD = {"DESIGN.md": "# Design\n", "main.py": "x = 1\n", "util.py": "y = 2\n"}
MIDDLING = {"DESIGN.md": "# Design\n", "main.py": "x = 1\n"}
POOR = {"other.py": "z = 3\n"}
FULL_MARKS = [
    {"name": "Code", "score": 3, "max_score": 3, "reasoning": "Neat."},
    {"name": "Tone", "score": 3, "max_score": 3, "reasoning": "Kind."},
]


def as_answer(files):
    return "".join(f"### {name}\n```\n{text}```\n\n" for name, text in files.items())


def graded(files, **options):
    return check(files, RUBRIC, checks=CHECKS, **options)


def write(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def scenario_files(rubric=RUBRIC, checks=CHECKS):
    return {"criteria.json": json.dumps(rubric, indent=2), "checks.yaml": yaml.safe_dump(checks)}


def scenario(tmp_path, rubric=RUBRIC, checks=CHECKS):
    return write(tmp_path / "scenario", scenario_files(rubric, checks))


def cli(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def python(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, **options)


def python_command(code):
    return shlex.join([sys.executable, "-c", code])


class Generous:
    """A judge that gives all that is still possible, and remembers what it was asked."""

    identity = "generous"

    def __init__(self):
        self.requests = []

    def __call__(self, request):
        self.requests.append(request)
        return [
            {"name": item["name"], "score": item["high"], "reasoning": "It reads well."}
            for item in request.rubric["checklist"]
        ]
